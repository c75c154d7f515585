//! The window's state, driven by actions with no window.

mod files;
mod reopening;
mod scene_takes;
mod takes;

use std::path::PathBuf;
use std::time::Duration;

use super::transport::Controls;
use super::{Action, App, Start, Store};
use crate::app::{results, workspace};
use crate::files::{self as disk, Origin};
use crate::profile::Value;

/// A state with a folder of its own.
pub struct Desk {
    pub state: App,
    pub folder: tempfile::TempDir,
}

pub fn open(scene: &str, folder: &tempfile::TempDir) -> App {
    let (scene, profile) = (Origin::of_argument(scene), Origin::of_argument("balanced"));
    App::new(
        &Start { scene, profile, take: None, pin: None, paused_at: Some(0.0) },
        Store::at(folder.path().join("home")),
        |_| Ok(()),
    )
    .unwrap()
}

/// Ticks until every job is back, with no time passing.
pub fn settle(state: &mut App) {
    for _ in 0..60_000 {
        state.tick(&Controls::default(), 0.0);
        let kept = state.workspace.finish_keeping();
        state.notices.report(kept);
        if !state.workspace.is_busy() && !state.results.is_busy() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("a job never came back");
}

impl Desk {
    pub fn new(scene: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { state: open(scene, &folder), folder }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn apply(&mut self, action: impl Into<Action>) {
        self.state.apply(action);
        self.state.apply(workspace::Action::EndGesture);
        settle(&mut self.state);
    }

    pub fn set(&mut self, path: &str, number: f32) {
        self.apply(workspace::Action::Set(disk::find_setting(path).unwrap(), Value::Number(number)));
    }

    /// Lets enough time pass for two looks at the disk.
    pub fn wait(&mut self) {
        for _ in 0..2 {
            self.state.tick(&Controls::default(), 0.5);
            settle(&mut self.state);
        }
    }

    pub fn radius(&self) -> f32 {
        self.state.workspace.profile().value.collision.sphere_radius
    }

    pub fn error(&self) -> String {
        self.state.notices.error().map(ToString::to_string).unwrap_or_default()
    }
}

#[test]
fn a_drag_is_one_step_to_undo_and_redo() {
    let mut desk = Desk::new("corner");
    desk.set("collision.sphere_radius", 0.3);
    for radius in [0.4, 0.5, 0.6] {
        desk.state.apply(workspace::Action::Set(
            disk::find_setting("collision.sphere_radius").unwrap(),
            Value::Number(radius),
        ));
    }
    let radii = [
        workspace::Action::Undo,
        workspace::Action::Undo,
        workspace::Action::Undo,
        workspace::Action::Redo,
        workspace::Action::Redo,
    ]
    .map(|action| {
        desk.apply(action);
        (desk.radius(), desk.state.workspace.profile().is_unsaved())
    });
    assert_eq!(radii, [(0.3, true), (0.2, false), (0.2, false), (0.3, true), (0.6, true)]);
}

#[test]
fn a_setting_re_runs_the_take_the_lap_the_sweep_and_the_check() {
    let mut desk = Desk::new("corner");
    desk.set("collision.sphere_radius", 0.05);
    let (state, least) = (&desk.state, |points: &[[f32; 2]]| {
        points.iter().map(|point| point[1]).inspect(|d| assert!(d.is_finite())).fold(9.0, f32::min)
    });
    // The wall is 1.2 m behind the spawn, and the take's pitch is 8°.
    let expected = 1.15 / 8_f32.to_radians().cos();
    assert!((state.sight().shown.unwrap().runs[0].least_d() - expected).abs() < 0.002);
    assert!((least(&state.results.lap().unwrap().lines[0].points) - expected).abs() < 0.002);
    assert_eq!(
        state.results.sweep_of(disk::find_setting("collision.sphere_radius").unwrap()).unwrap().lines[0]
            .points
            .len(),
        25
    );
    assert!(state.results.checked().unwrap().failures() > 0);
}

#[test]
fn a_click_on_a_failure_opens_its_scene_take_rate_and_moment() {
    let mut desk = Desk::new("corner");
    desk.apply(workspace::Action::OpenProfile(Origin::of_argument("unity-wall-clip")));
    let checked = desk.state.results.checked().unwrap().clone();
    let elsewhere = |verdict: &&crate::analysis::check::Verdict| {
        checked.origins[verdict.case] != desk.state.workspace.scene().origin && !verdict.failures.is_empty()
    };
    let verdict = checked.verdicts.iter().find(elsewhere).unwrap();
    desk.apply(Action::ShowFailure { case: verdict.case, hz: verdict.hz, t: verdict.failures[0].t });
    assert_eq!(
        (&desk.state.workspace.scene().origin, desk.state.options.hz),
        (&checked.origins[verdict.case], verdict.hz)
    );
    assert!(desk.state.sight().lanes[0].fault.is_some());
}

#[test]
fn an_engines_camera_is_pinned_on_the_rig_of_a_and_follows_it_until_told_otherwise() {
    let mut desk = Desk::new("stairs");
    let lyra = disk::open_profile(&Origin::of_argument("lyra")).unwrap();
    desk.apply(workspace::Action::PinOrigin(Origin::of_argument("lyra")));
    desk.set("rig.distance", 2.5);
    desk.set("lens.fov", 71.0);
    let [a, b] = [0, 1].map(|lane| desk.state.sight().lanes[lane].moment.camera);
    assert_eq!((b.eye, b.fov), (a.eye, 71.0));
    assert_eq!(desk.state.workspace.pinned().unwrap().collision, lyra.collision);
    desk.apply(workspace::Action::MatchRig(false));
    assert_eq!(desk.state.workspace.pinned(), Some(&lyra));
    desk.apply(workspace::Action::PinOrigin(Origin::of_argument("far-mmo")));
    assert!(desk.state.workspace.pinned().unwrap().rig.distance > 5.0);
}

#[test]
fn an_audits_finding_opens_a_take_at_its_place() {
    let mut desk = Desk::new("cramped");
    desk.apply(results::Action::StartAudit);
    let finding = desk.state.results.audited().unwrap().audit.findings[0].clone();
    desk.apply(Action::ShowFinding(0));
    let (sight, playback) = (desk.state.sight(), desk.state.transport.playback());
    assert!(
        sight.lanes[0].moment.row.feet.distance(finding.feet) < 1.5
            && !playback.playing
            && playback.t == finding.worst.t
    );
    assert!(desk.state.options.level.selected.contains(&finding.worst.object));
}

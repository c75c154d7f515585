//! Live play, recording and the timeline.

use glam::Vec2;

use super::{Desk, settle};
use crate::analysis::Moment;
use crate::app::transport::Controls;
use crate::app::{Action, FileTask};
use crate::app::{transport, workspace};
use crate::files::Origin;
use crate::tests::rig::assert_near;

/// Walks, turns, jumps and zooms for `frames` uneven frames of the window.
fn play(desk: &mut Desk, frames: usize) {
    for frame in 0..frames {
        let keys = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y][frame / 25 % 4];
        let controls = Controls {
            keys,
            mouse: Vec2::new(-9.0, 0.4),
            jump: frame == 40,
            wheel: f32::from(frame % 70 == 5),
            ..Controls::default()
        };
        desk.state.tick(&controls, [0.007, 0.02, 0.033][frame % 3]);
    }
}

#[test]
fn a_recording_that_is_saved_and_opened_replays_the_camera_that_was_seen_live() {
    let mut desk = Desk::new("corner");
    play(&mut desk, 30);
    desk.apply(transport::Action::ToggleRecording);
    play(&mut desk, 300);
    let drive = desk.state.transport.drive().unwrap();
    let live: Vec<Moment> =
        drive.moments(0).skip(drive.moments(0).len() - drive.recording().unwrap().len()).cloned().collect();
    assert!(live.iter().any(|moment| moment.camera.limited_by.is_some()));
    desk.apply(transport::Action::ToggleRecording);
    desk.apply(Action::Finish(FileTask::SaveTake, desk.path("mine.csv")));

    let mut other = Desk::new("corner");
    other.apply(Action::OpenFile(desk.path("mine.csv")));
    assert!(other.state.sight().shown.unwrap().runs[0].frames().eq(live.iter().map(|moment| &moment.camera)));
}

#[test]
fn walking_takes_over_from_the_playhead_and_a_setting_acts_on_the_next_frame() {
    let mut desk = Desk::new("doorway");
    desk.apply(transport::Action::Seek(1.0));
    let at_playhead = desk.state.sight().lanes[0].moment.clone();
    desk.state.tick(&Controls { keys: Vec2::NEG_Y, ..Controls::default() }, 0.0);
    assert_eq!(
        desk.state.transport.drive().unwrap().moments(0).last().unwrap().row.feet,
        at_playhead.row.feet
    );
    desk.set("rig.distance", 2.0);
    desk.state.tick(&Controls::default(), 1.0 / 60.0);
    assert_eq!(desk.state.transport.drive().unwrap().moments(0).last().unwrap().camera.distance, 2.0);
}

#[test]
fn the_last_20_seconds_are_kept_across_an_edit_of_the_level_and_a_trim_leaves_the_whole() {
    let mut desk = Desk::new("corner");
    play(&mut desk, 1200);
    let mut scene = desk.state.workspace.scene().value.clone();
    scene.objects.pop();
    desk.apply(workspace::Action::EditScene(Box::new(scene)));
    let last = desk.state.transport.drive().unwrap().moments(0).last().unwrap().row;
    desk.apply(transport::Action::KeepLast);
    assert_near(desk.state.transport.take().seconds() as f32, 20.0, 1e-4);
    assert_eq!(desk.state.transport.take().rows[1200].feet, last.feet);

    let wanted = desk.state.sight().shown.unwrap().runs[0].at(5.0).wanted_distance;
    for action in [
        transport::Action::Seek(5.0),
        transport::Action::MarkIn,
        transport::Action::Seek(7.5),
        transport::Action::MarkOut,
        transport::Action::TrimTake,
        transport::Action::RenameTake("odd".into()),
    ] {
        desk.apply(action);
    }
    let takes: Vec<_> = desk
        .state
        .transport
        .own_takes()
        .iter()
        .map(|own| (own.take.name.as_str(), own.take.rows.len()))
        .collect();
    assert_eq!(takes, [("kept 1", 1201), ("odd", 151)]);
    assert_near(desk.state.sight().shown.unwrap().runs[0].at(0.0).wanted_distance, wanted, 1e-5);
}

#[test]
fn the_playhead_steps_slows_loops_and_finds_the_pop_of_b() {
    let mut desk = Desk::new("corner");
    desk.apply(workspace::Action::PinOrigin(Origin::of_argument("spring-arm")));
    desk.apply(transport::Action::NextFault);
    let (pop, d) =
        (desk.state.transport.playback().t, |desk: &Desk| desk.state.sight().lanes[1].moment.camera.distance);
    assert!(d(&desk) < 1.6);
    desk.apply(transport::Action::StepFrames(-1));
    assert_eq!(d(&desk), 4.0);

    desk.state.options.speed = 0.25;
    desk.apply(transport::Action::TogglePlay);
    desk.state.tick(&Controls::default(), 0.2);
    assert_near(desk.state.transport.playback().t as f32, pop as f32 - 1.0 / 60.0 + 0.05, 1e-5);
    desk.apply(transport::Action::Seek(1e9));
    desk.state.tick(&Controls::default(), 0.1);
    assert_eq!(desk.state.transport.playback().t, 0.0);
}

#[test]
fn the_present_values_can_be_pinned_and_flipped_to_in_live_play() {
    let mut desk = Desk::new("stairs");
    desk.set("rig.distance", 6.0);
    desk.apply(transport::Action::Drive);
    desk.apply(workspace::Action::PinPresent);
    desk.set("rig.distance", 3.0);
    desk.state.tick(&Controls::default(), 0.1);
    settle(&mut desk.state);
    let shown = |desk: &Desk| {
        desk.state.sight().lanes[usize::from(desk.state.options.flipped)].moment.camera.distance
    };
    assert_eq!(shown(&desk), 3.0);
    desk.apply(Action::Flip);
    assert_eq!(shown(&desk), 6.0);
}

#[test]
fn a_camera_that_joins_live_play_has_the_zoom_of_a_even_after_zoom_beyond_the_limits() {
    let mut desk = Desk::new("stairs");
    for (wheel, ticks) in [(-4.0, 20), (1.0, 6), (0.0, 90)] {
        for _ in 0..ticks {
            desk.state.tick(&Controls { wheel, keys: Vec2::X * 0.01, ..Controls::default() }, 0.25);
        }
    }
    desk.apply(workspace::Action::PinPresent);
    let [a, b] = [0, 1].map(|lane| desk.state.sight().lanes[lane].moment.camera.wanted_distance);
    assert!(a < 7.5, "{a}");
    assert_near(b, a, 0.001);
}

#[test]
fn opening_a_take_points_out_a_misspelt_column() {
    let mut desk = Desk::new("corner");
    std::fs::write(desk.path("log.csv"), "t,x,y,z,yaw,pitch,zom\n0,0,0,0,0,0,1").unwrap();
    desk.apply(Action::OpenFile(desk.path("log.csv")));
    assert!(desk.state.notices.warnings()[0].contains("`zoom`?"));
}

#[test]
fn aiming_crouching_swapping_and_recentring_are_recorded_and_replay_as_they_were_seen() {
    let mut desk = Desk::new("keep");
    desk.apply(workspace::Action::OpenProfile(Origin::of_argument("adventure")));
    let (idle, left) = (Controls::default(), Controls { keys: Vec2::NEG_X, ..Controls::default() });
    let mut play =
        |controls: Controls, frames: usize| (0..frames).for_each(|_| desk.state.tick(&controls, 1.0 / 60.0));
    // It has recentred before the recording starts.
    play(left, 150);
    desk.state.apply(transport::Action::ToggleRecording);
    let swap = Controls { swap_side: true, ..idle };
    for (controls, frames) in [
        (Controls { sprint: true, ..left }, 90),
        (Controls { aim: true, ..idle }, 30),
        (swap, 1),
        (Controls { crouch: true, ..left }, 40),
    ] {
        (0..frames).for_each(|_| desk.state.tick(&controls, 1.0 / 60.0));
    }
    let live = desk.state.transport.drive().unwrap().moments(0).last().unwrap().clone();
    desk.apply(transport::Action::ToggleRecording);
    let mut modes: Vec<_> = desk.state.transport.take().rows.iter().map(|row| row.mode.as_str()).collect();
    modes.dedup();
    assert_eq!(modes, ["sprint", "aim", "", "crouch"]);
    assert!(desk.state.transport.take().to_csv().ends_with(",crouch,-1,1.08\n"));
    let replayed = desk.state.sight().shown.unwrap().runs[0].trace.moments.last().unwrap().eye();
    assert!(replayed.distance(live.eye()) < 0.001, "{replayed} and {}", live.eye());
}

//! Handing each action to its owner, and doing what takes more than one.

use std::sync::Arc;

use super::options::{LevelOptions, OutsideCamera, SecondView, Tab};
use super::transport::{On, Place, Playback, Transport};
use super::workspace::{Arrival, Event};
use super::{Action, App, Question, Request, transport};
use crate::analysis::audit::orbit_at;
use crate::files::Result;
use crate::scene::{UNTITLED, is_mesh_path};
use crate::take::{HZ, Stage};

impl App {
    /// Carries `action` out. If it fails, the error is shown and the last good state stays.
    pub fn apply(&mut self, action: impl Into<Action>) {
        let result = self.try_apply(action.into());
        self.notices.report(result);
        self.follow_workspace();
    }

    fn try_apply(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Workspace(action) => self.workspace.apply(action, &mut self.notices)?,
            Action::Transport(action) => self.with_transport(|transport, on| transport.apply(action, on)),
            Action::Results(action) => {
                self.results.apply(
                    action,
                    &self.workspace,
                    &self.transport,
                    &self.options,
                    &mut self.notices,
                );
            }
            Action::SetOptions(options) => self.options = *options,
            Action::Flip if self.workspace.pinned().is_none() => {
                self.notices.tell("Nothing to flip to: press B to pin the present values");
            }
            Action::Flip => self.options.flipped = !self.options.flipped,

            Action::OpenFile(path) => self.open_file(&path)?,
            Action::OpenLog => self.open_log()?,
            Action::RestoreDrafts => {
                self.workspace.restore_drafts(self.transport.own_takes(), &mut self.notices);
            }
            Action::DiscardDrafts => {
                self.workspace.discard_drafts();
                self.transport.discard_unsaved();
                self.notices.tell("Discarded the unsaved work that is not open");
            }
            Action::ShowFailure { case, hz, t } => self.show_failure(case, hz, t),
            Action::ShowFinding(index) => self.show_finding(index),
            Action::MoveTakeTo(scene) => {
                self.transport.move_take(scene.absolute());
                self.workspace.open_scene(&scene, Arrival::At(self.transport.place()));
            }

            Action::Save(which) => self.save(which)?,
            Action::Choose(task) => self.requests.push(Request::ChooseFile(task)),
            Action::FinishAskingFirst(task, path) if path.exists() => {
                let words = format!("{} already exists. Replace it?", path.display());
                self.question = Some(Question { words, task, path });
            }
            Action::Finish(task, path) | Action::FinishAskingFirst(task, path) => {
                self.finish(&task, &path)?;
            }
            Action::CancelQuestion => self.question = None,
            Action::Screenshot => self.requests.push(Request::Screenshot),

            Action::Tell(words) => self.notices.tell(words),
            Action::DismissError => self.notices.dismiss_error(),
            Action::DismissWarnings => self.notices.dismiss_warnings(),
            Action::Quit => self.requests.push(Request::Quit),
        }
        Ok(())
    }

    pub(super) fn with_transport<T>(&mut self, work: impl FnOnce(&mut Transport, &mut On<'_>) -> T) -> T {
        let (workspace, options) = (&self.workspace, &self.options);
        let mut on = On {
            stage: workspace.stage(),
            scene: &workspace.scene().origin,
            profiles: &workspace.profiles(),
            replayed: self.results.replayed_on(workspace.stage()),
            preview: options.preview(&workspace.profile().value),
            options,
            notices: &mut self.notices,
        };
        work(&mut self.transport, &mut on)
    }

    /// Brings the other owners and the options in line with what has happened in the workspace.
    pub(super) fn follow_workspace(&mut self) {
        for event in self.workspace.take_events() {
            match event {
                Event::ProfileOpened => self.options.mode = None,
                Event::Tuned(setting) => self.options.in_hand = Some(setting),
                Event::Pinned => {
                    self.options.flipped = false;
                    if self.workspace.pinned().is_some() && self.options.tab == Tab::Tune {
                        self.options.second_view = SecondView::Other;
                    }
                }
                Event::SceneOpened(arrival) => self.arrive(arrival),
                Event::SceneRebuilt(old) => self.carry_over(&old),
                Event::TakeRenamed(take) => {
                    self.apply(transport::Action::Await(Place { take, ..self.transport.place() }));
                }
                Event::SceneSaved { from } => {
                    self.transport.move_takes(&from, &self.workspace.scene().origin);
                }
            }
        }
        self.options.flipped &= self.workspace.pinned().is_some();
    }

    fn arrive(&mut self, arrival: Arrival) {
        self.results.forget_scene();
        self.unreached = None;
        self.options.level = LevelOptions { grid: self.options.level.grid, ..LevelOptions::default() };
        self.options.outside = OutsideCamera::default();
        match arrival {
            Arrival::At(place) => self.with_transport(|transport, on| transport.go_to(place, on)),
            Arrival::FirstTake => {
                self.options.hz = HZ;
                self.show_set_up_of_bare_mesh();
                self.with_transport(|transport, on| {
                    transport.select_take(on.stage.takes()[0].clone(), Playback::default(), on);
                });
            }
        }
        self.transport.hand_over(self.workspace.stage(), &self.workspace.scene().origin);
    }

    pub(super) fn show_set_up_of_bare_mesh(&mut self) {
        if self.workspace.scene().origin.path().is_some_and(is_mesh_path)
            || self.workspace.scene().value.name.starts_with(UNTITLED)
        {
            (self.options.tab, self.options.second_view) = (Tab::Level, SecondView::Free);
        }
    }

    /// Keeps the take, the playhead and the selection across a rebuild.
    fn carry_over(&mut self, old: &Stage) {
        self.with_transport(|transport, on| transport.carry_over(old, on));
        self.transport.hand_over(self.workspace.stage(), &self.workspace.scene().origin);
        self.options.level.carry_over(old.scene(), self.workspace.stage().scene());
    }

    fn show_failure(&mut self, case: usize, hz: f64, t: f64) {
        let Some(checked) = self.results.checked().filter(|checked| case < checked.cases.len()) else {
            return;
        };
        let (origin, take) = (checked.origins[case].clone(), &checked.cases[case].take);
        let is_own = self.transport.own_takes().iter().any(|own| Arc::ptr_eq(&own.take.0, take));
        let place = Place { take: take.name.clone(), is_own, playback: Playback::paused_at(t) };
        self.options.hz = hz;
        if origin == self.workspace.scene().origin {
            self.with_transport(|transport, on| transport.go_to(place, on));
        } else {
            self.workspace.open_scene(&origin, Arrival::At(place));
        }
    }

    fn show_finding(&mut self, index: usize) {
        let Some(audited) = self.results.audited() else { return };
        let Some(finding) = audited.audit.findings.get(index) else { return };
        let (object, trouble) =
            (audited.stage.scene().name_of(Some(finding.worst.object)), finding.worst.trouble);
        let orbit = || orbit_at(&self.workspace.stage().world, finding.feet);
        let (mut take, moment) = (
            finding.worst.walk.as_deref().map_or_else(orbit, Clone::clone),
            Playback::paused_at(finding.worst.t),
        );
        take.name = format!("audit: {object} at {}", finding.place());
        take.caption = format!("{object}: {}. {}", trouble.describe(finding.worst.amount), trouble.advice());
        // One object may be a whole level, and the view marks the contact anyway.
        let scene = self.workspace.stage().scene();
        let is_small = |id: &_| {
            scene
                .object(*id)
                .is_some_and(|it| it.bounds.extents().length() < 0.5 * scene.bounds.extents().length())
        };
        self.options.level.select(scene.find(object).filter(is_small));
        (self.options.outside, self.options.hz) = (OutsideCamera::default(), HZ);
        self.with_transport(|transport, on| transport.select_take(Arc::new(take), moment, on));
    }
}

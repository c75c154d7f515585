//! The one place where actions change the state.

use std::sync::Arc;

use super::action::Which;
use super::document::Draft;
use super::history::Edit;
use super::jobs::{Job, in_background};
use super::opening::Arrival;
use super::options::{SecondView, Tab};
use super::playback::Playback;
use super::state::{Audited, Request};
use super::{Action, State};
use crate::analysis::Progress;
use crate::analysis::audit::{audit, orbit_at};
use crate::files::{self, Result};
use crate::profile::{Profile, Setting, Value};
use crate::render::Shared;
use crate::scene::SceneFile;

impl State {
    /// Carries `action` out. If it fails, the error is shown and the last good state stays.
    pub fn apply(&mut self, action: Action) {
        if let Err(error) = self.try_apply(action) {
            self.error = Some(error);
        }
    }

    fn try_apply(&mut self, action: Action) -> Result<()> {
        match action {
            Action::Set(setting, value) => self.set(setting, value),
            Action::Revert(setting) => self.set_in_mode(setting, None),
            Action::EditProfile(profile) => self.edit_profile(*profile),
            Action::EditScene(scene) => self.edit_scene(*scene),
            Action::EndGesture => self.history.end_gesture(),
            Action::Undo => self.step_history(true),
            Action::Redo => self.step_history(false),
            Action::SetOptions(options) => self.options = *options,

            Action::OpenProfile(origin) => self.open_profile(&origin)?,
            Action::OpenScene(origin) => self.open_scene(&origin, Arrival::FirstTake),
            Action::OpenFile(path) => self.open_file(&path)?,
            Action::OpenProfileDraft(index) => self.open_profile_draft(index),
            Action::OpenSceneDraft(index) => self.open_scene_draft(index, Arrival::FirstTake),
            Action::RestoreDrafts => self.restore_drafts(),
            Action::DiscardDrafts => self.discard_drafts(),
            Action::Reload { document, from_disk } => self.end_conflict(document, from_disk),

            Action::Pin(profile) => self.pin(profile.map(|profile| *profile)),
            Action::PinOrigin(origin) => self.pin(Some(files::open_profile(&origin)?)),
            Action::PinPresent => {
                let name = format!("{} (pinned)", self.profile.value.name);
                let value = self.profile.value.renamed(name);
                self.pinned_edits
                    .extend(self.profile.draft().map(|draft| Draft { value: value.clone(), ..draft }));
                self.pin(Some(value));
            }
            Action::PinAsExported(target) => {
                self.pin(target.sheet(&self.profile.value).map(|sheet| sheet.as_exported));
                self.previewing = Some(target);
            }
            Action::Flip if self.pinned.is_none() => {
                self.tell("Nothing to flip to: press B to pin the present values");
            }
            Action::Flip => self.options.flipped = !self.options.flipped,

            Action::SelectTake(take) => self.select_take(take, Playback::default()),
            Action::RenameTake(name) => self.rename_take(name),
            Action::TrimTake => self.trim_take(),
            Action::Drive => self.start_driving(),
            Action::Replay => self.stop_driving(),
            Action::ToggleRecording => self.toggle_recording(),
            Action::KeepLast => self.keep_last(),
            Action::TogglePlay => self.playback.toggle(self.take.seconds()),
            Action::Seek(t) => self.playback.t = t.clamp(0.0, self.take.seconds()),
            Action::StepFrames(frames) => self.step_frames(frames),
            Action::NextFault => self.go_to_next_fault(),
            Action::MarkIn => self.mark(true),
            Action::MarkOut => self.mark(false),
            Action::ClearMarks => (self.playback.mark_in, self.playback.mark_out) = (None, None),
            Action::ShowFailure { case, hz, t } => self.show_failure(case, hz, t),

            Action::StartAudit => self.start_audit(),
            Action::CancelAudit => self.cancel_audit(),
            Action::ShowFinding(index) => self.show_finding(index),

            Action::Save(which) => self.save(which)?,
            Action::Choose(task) => self.requests.push(Request::ChooseFile(task)),
            Action::Finish(task, path) => self.finish(&task, &path)?,
            Action::FinishAskingFirst(task, path) => self.finish_asking_first(task, path)?,
            Action::CancelQuestion => self.question = None,
            Action::CancelClip => {
                self.clip = None;
                self.tell("Clip cancelled");
            }
            Action::CancelLoading => self.cancel_loading(),
            Action::Screenshot => self.requests.push(Request::Screenshot),

            Action::Tell(words) => self.tell(words),
            Action::DismissError => self.error = None,
            Action::Quit => self.requests.push(Request::Quit),
        }
        Ok(())
    }

    fn set(&mut self, setting: &'static Setting, value: Value) {
        if !setting.allows(&value) {
            return self.tell(format!("{} must be {}", setting.label, setting.accepts()));
        }
        if let Some(number) = value.as_number().filter(|_| self.edited_mode().is_some()) {
            return self.set_in_mode(setting, Some(number));
        }
        let mut profile = self.profile.value.clone();
        (setting.put)(&mut profile, value);
        if profile.model != self.profile.value.model {
            let model = std::mem::replace(&mut profile.model, self.profile.value.model);
            profile.switch_model(model);
            if profile.timing != self.profile.value.timing {
                self.tell("Clip time and return time were converted, so that moves last as long as before");
            }
        }
        if setting.range().is_some() {
            self.options.in_hand = Some(setting);
        }
        self.edit_profile(profile);
    }

    fn set_in_mode(&mut self, setting: &'static Setting, number: Option<f32>) {
        let mut profile = self.profile.value.clone();
        if let Some(mode) = self.options.mode.and_then(|index| profile.modes.get_mut(index)) {
            mode.put(setting, number);
        }
        self.edit_profile(profile);
    }

    /// An edit that a file could not hold is refused, so that whatever is saved opens again.
    fn edit_profile(&mut self, profile: Profile) {
        if let Err(flaw) = profile.check() {
            self.tell(format!("Not changed: {}", flaw.cause));
        } else if profile != self.profile.value {
            self.history.record(Edit::Profile(Box::new(std::mem::replace(&mut self.profile.value, profile))));
        }
    }

    pub(super) fn edit_scene(&mut self, scene: SceneFile) {
        if scene != self.scene.value {
            self.history.record(Edit::Scene(Box::new(std::mem::replace(&mut self.scene.value, scene))));
            self.watch.stage_is_stale = true;
        }
    }

    pub(super) fn pin(&mut self, profile: Option<Profile>) {
        self.tell(
            profile.as_ref().map_or("B is unpinned".to_owned(), |b| format!("B is {}; F flips", b.name)),
        );
        if profile.is_some() && self.options.tab == Tab::Tune {
            self.options.second_view = SecondView::Other;
        }
        (self.options.flipped, self.previewing) = (false, None);
        self.history.end_gesture();
        self.history.record(Edit::Pinned(std::mem::replace(&mut self.pinned, profile).map(Box::new)));
    }

    fn step_history(&mut self, back: bool) {
        let mut what = String::new();
        let stepped = self.history.step(back, |edit| match edit {
            Edit::Profile(profile) => {
                let both = [&*profile, &self.profile.value];
                let settings =
                    Profile::differences(&both).into_iter().map(|setting| setting.label.to_owned());
                let mut changed =
                    settings.chain(Profile::list_differences(&both).into_iter().map(|row| row.0));
                what = changed.next().unwrap_or("the profile".into());
                Edit::Profile(Box::new(std::mem::replace(&mut self.profile.value, *profile)))
            }
            Edit::Scene(scene) => {
                (what, self.watch.stage_is_stale) = ("the level".into(), true);
                Edit::Scene(Box::new(std::mem::replace(&mut self.scene.value, *scene)))
            }
            Edit::Pinned(pinned) => {
                (what, self.previewing) = ("the pinned profile".into(), None);
                Edit::Pinned(std::mem::replace(&mut self.pinned, pinned.map(|pinned| *pinned)).map(Box::new))
            }
        });
        let (verb, done) = if back { ("undo", "Undid") } else { ("redo", "Redid") };
        self.tell(if stepped { format!("{done} a change to: {what}") } else { format!("Nothing to {verb}") });
    }

    fn end_conflict(&mut self, document: Which, from_disk: bool) {
        self.history.end_gesture();
        match document {
            Which::Profile => self.profile.in_conflict = false,
            Which::Scene => self.scene.in_conflict = false,
        }
        match document {
            Which::Profile if from_disk => self.edit_profile(self.profile.saved.clone()),
            Which::Scene if from_disk => self.edit_scene(self.scene.saved.clone()),
            _ => return self.tell("Kept your edits; saving will replace the file"),
        }
        self.tell("Loaded the file; Undo brings your edits back");
    }

    fn show_failure(&mut self, case: usize, hz: f64, t: f64) {
        let Some(checked) = self.results.check.answer().filter(|checked| case < checked.cases.len()).cloned()
        else {
            return;
        };
        let (origin, take) = (&checked.origins[case], &checked.cases[case].take);
        self.options.hz = hz;
        if *origin == self.scene.origin {
            self.select_take(take.clone(), Playback::paused_at(t));
        } else {
            self.open_scene(origin, Arrival::At(take.clone(), Playback::paused_at(t)));
        }
    }

    fn start_audit(&mut self) {
        self.auditing.iter().for_each(|(progress, _)| progress.cancel());
        let (stage, profile, spacing) =
            (self.stage.clone(), self.profile.value.clone(), self.options.audit_spacing);
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let job = Job::start(move || {
            let audit = in_background(|| audit(&stage, &profile, spacing, &progress))?;
            Some(Audited { stage, profile, audit: Shared(Arc::new(audit)) })
        });
        self.auditing = Some((watched, job));
    }

    pub(super) fn cancel_audit(&mut self) {
        if let Some((progress, _)) = self.auditing.take() {
            progress.cancel();
            self.tell("Audit cancelled");
        }
    }

    fn show_finding(&mut self, index: usize) {
        let Some(audited) = &self.audited else { return };
        let Some(finding) = audited.audit.findings.get(index) else { return };
        let (object, trouble) =
            (audited.stage.scene().name_of(Some(finding.worst.object)), finding.worst.trouble);
        let mut take = orbit_at(&self.stage.world, finding.feet);
        take.name = format!("audit: {object} at {}", finding.place());
        take.caption = format!("{object}: {}. {}", trouble.describe(finding.worst.amount), trouble.advice());
        self.options.selected = self.stage.scene().find(object);
        self.options.outside = super::options::OutsideCamera::default();
        self.select_take(Arc::new(take), Playback::default());
    }
}

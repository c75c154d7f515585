//! Changing the profile, the scene and B, and undoing that.

use super::history::Edit;
use super::{Draft, Event, Follows, Pin, Which, Workspace};
use crate::app::Notices;
use crate::files::Result;
use crate::profile::{Profile, Setting, Value};
use crate::scene::SceneFile;

impl Workspace {
    /// Changes A and B with no step to undo, as the command line does.
    pub fn change_both(&mut self, change: impl Fn(&mut Profile) -> Result<()>) -> Result<()> {
        let b = self.pin.as_mut().map(|pin| &mut pin.own);
        std::iter::once(&mut self.profile.value).chain(b).try_for_each(change)?;
        self.make_b();
        Ok(())
    }

    pub(super) fn set(&mut self, setting: &'static Setting, value: Value, notices: &mut Notices) {
        let mut profile = self.profile.value.clone();
        (setting.put)(&mut profile, value);
        if profile.model != self.profile.value.model {
            let model = std::mem::replace(&mut profile.model, self.profile.value.model);
            profile.switch_model(model);
            if profile.timing != self.profile.value.timing {
                notices
                    .tell("Clip time and return time were converted, so that moves last as long as before");
            }
        }
        self.events.extend(setting.range().map(|_| Event::Tuned(setting)));
        self.edit_profile(profile, notices);
    }

    pub(super) fn set_in_mode(
        &mut self,
        mode: usize,
        setting: &'static Setting,
        number: Option<f32>,
        notices: &mut Notices,
    ) {
        let mut profile = self.profile.value.clone();
        let Some(mode) = profile.modes.get_mut(mode) else { return };
        match number.map(|number| mode.set(setting.path, number)) {
            None => mode.put(setting, None),
            Some(Err(error)) => notices.tell(format!("Not changed: {error}")),
            Some(Ok(())) => {}
        }
        self.edit_profile(profile, notices);
    }

    /// An edit that a file could not hold is refused, so that whatever is saved opens again.
    pub(super) fn edit_profile(&mut self, profile: Profile, notices: &mut Notices) {
        if let Err(flaw) = profile.check() {
            notices.tell(format!("Not changed: {}; {}", flaw.cause, flaw.remedy));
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

    pub(super) fn pin_present(&mut self, notices: &mut Notices) {
        let value = self.profile.value.renamed(format!("{} (pinned)", self.profile.value.name));
        let draft = self.profile.draft().map(|draft| Draft { value: value.clone(), ..draft });
        self.set_pin(
            Some(Pin {
                own: value,
                file: self.profile.origin.path().map(std::path::Path::to_owned),
                follows: Follows::Nothing,
                draft,
            }),
            notices,
        );
    }

    pub(super) fn set_pin(&mut self, pin: Option<Pin>, notices: &mut Notices) {
        notices.tell(pin.as_ref().map_or("B is unpinned".to_owned(), |pin| {
            let rig = if pin.follows == Follows::Rig { ", on A's rig and lens" } else { "" };
            format!("B is {}{rig}; F flips", pin.beside(&self.profile.value).name)
        }));
        self.events.push(Event::Pinned);
        self.history.end_gesture();
        self.history.record(Edit::Pinned(std::mem::replace(&mut self.pin, pin).map(Box::new)));
    }

    /// Takes up the B of an earlier window, with no step to undo. Edits that were kept as B's are no draft any more.
    pub fn resume_pin(&mut self, pin: Option<Pin>) {
        self.profile_drafts.retain(|draft| pin.as_ref().is_none_or(|pin| pin.own != draft.value));
        self.pin = pin;
        self.make_b();
    }

    pub(super) fn step_history(&mut self, back: bool, notices: &mut Notices) {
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
                what = "the pinned profile".into();
                Edit::Pinned(std::mem::replace(&mut self.pin, pinned.map(|pinned| *pinned)).map(Box::new))
            }
        });
        let (verb, done) = if back { ("undo", "Undid") } else { ("redo", "Redid") };
        notices.tell(if stepped {
            format!("{done} a change to: {what}")
        } else {
            format!("Nothing to {verb}")
        });
    }

    pub(super) fn end_conflict(&mut self, document: Which, from_disk: bool, notices: &mut Notices) {
        self.history.end_gesture();
        match document {
            Which::Profile => self.profile.in_conflict = false,
            Which::Scene => self.scene.in_conflict = false,
        }
        match document {
            Which::Profile if from_disk => self.edit_profile(self.profile.saved.clone(), notices),
            Which::Scene if from_disk => self.edit_scene(self.scene.saved.clone()),
            _ => return notices.tell("Kept your edits; saving will replace the file"),
        }
        notices.tell("Loaded the file; Undo brings your edits back");
    }
}

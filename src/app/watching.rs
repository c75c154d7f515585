//! Keeping up with the disk: reloading files that change, and storing unsaved work.

use super::State;
use super::document::{Draft, OnDisk};
use super::history::Edit;
use super::state::OwnTake;
use super::store::{Remembered, Unsaved, UnsavedTake};
use crate::files::{self, Result, Stamp};
use crate::profile::Profile;
use crate::scene::SceneFile;
use crate::take::Take;

/// Seconds between looks at the disk.
const INTERVAL: f64 = 0.4;
/// A running recording is stored again each time that it has grown by this many frames.
const RECORDING_FRAMES: usize = 300;

/// The unsaved work as it was last stored, in a form that is quick to compare.
type Stored = (Vec<Draft<Profile>>, Vec<Draft<SceneFile>>, Vec<OwnTake>, usize);

pub struct Watch {
    next_look: f64,
    /// The scene was edited, or a mesh changed, since the stage was built.
    pub stage_is_stale: bool,
    /// The meshes as last seen, if they had changed by then, and whether a rebuild was tried for that.
    changed_meshes: Option<(Vec<Stamp>, bool)>,
    stored: Option<Stored>,
    remembered: Remembered,
}

impl Watch {
    pub fn new(remembered: &Remembered) -> Self {
        Self {
            next_look: 0.0,
            stage_is_stale: false,
            changed_meshes: None,
            stored: None,
            remembered: remembered.clone(),
        }
    }

    pub fn scene_replaced(&mut self) {
        (self.stage_is_stale, self.changed_meshes) = (false, None);
    }
}

impl State {
    pub(super) fn watch_disk(&mut self) {
        if self.clock < self.watch.next_look {
            return;
        }
        self.watch.next_look = self.clock + INTERVAL;
        self.look_at_meshes();
        let results = [self.look_at_profile(), self.look_at_scene(), self.store_unsaved_work()];
        self.error = results.into_iter().find_map(Result::err).or(self.error.take());
    }

    fn look_at_profile(&mut self) -> Result<()> {
        if let OnDisk::Reloaded(before) = self.profile.look_at_file(files::open_profile)? {
            self.reloaded(Edit::Profile(Box::new(before)), &self.profile.origin.to_string());
        }
        Ok(())
    }

    fn look_at_scene(&mut self) -> Result<()> {
        if let OnDisk::Reloaded(before) = self.scene.look_at_file(SceneFile::open)?
            && (before != self.scene.value || self.error.is_some())
        {
            self.watch.stage_is_stale = true;
            self.reloaded(Edit::Scene(Box::new(before)), &self.scene.origin.to_string());
        }
        Ok(())
    }

    fn reloaded(&mut self, before: Edit, name: &str) {
        self.history.end_gesture();
        self.history.record(before);
        self.history.end_gesture();
        self.error = None;
        self.tell(format!("Reloaded {name}"));
    }

    /// A mesh is read again once it has stopped changing, since an exporter takes a while to write it.
    fn look_at_meshes(&mut self) {
        let loaded = self.stage.scene().geometry.iter().flat_map(|geometry| &geometry.files);
        let changed: Vec<_> =
            loaded.filter(|stamp| !stamp.is_current()).map(|stamp| Stamp::of(&stamp.path)).collect();
        match &mut self.watch.changed_meshes {
            _ if changed.is_empty() => self.watch.changed_meshes = None,
            Some((seen, tried)) if *seen == changed => {
                if !std::mem::replace(tried, true) {
                    self.watch.stage_is_stale = true;
                    self.tell(format!("Reloading {}", changed[0].path.display()));
                }
            }
            other => *other = Some((changed, false)),
        }
    }

    /// B, if it was pinned from edits that are now nowhere else.
    fn pinned_draft(&self) -> Option<Draft<Profile>> {
        let draft = self.pinned_edits.as_ref().filter(|draft| self.pinned.as_ref() == Some(&draft.value))?;
        let same = |other: &Profile| Profile::differences(&[other, &draft.value]).is_empty();
        (!same(&self.profile.value) && !same(&self.profile.saved)).then(|| draft.clone())
    }

    /// Makes the next store write everything, even if it has been tried before.
    pub(super) fn forget_what_is_stored(&mut self) {
        self.watch.stored = None;
    }

    /// Writes what has changed to Boomlab's own folder. A failure is reported once for each change.
    pub fn store_unsaved_work(&mut self) -> Result<()> {
        let recording = self.drive.as_ref().and_then(|drive| drive.recording.as_ref());
        let now: Stored = (
            self.profile_drafts
                .iter()
                .cloned()
                .chain(self.pinned_draft())
                .chain(self.profile.draft())
                .collect(),
            self.scene_drafts.iter().cloned().chain(self.scene.draft()).collect(),
            self.own_takes.iter().filter(|own| own.file.is_none()).cloned().collect(),
            recording.map_or(0, |rows| rows.len() / RECORDING_FRAMES),
        );
        if self.watch.stored.as_ref() != Some(&now) {
            let mut takes: Vec<_> =
                now.2.iter().map(|own| UnsavedTake::new(own.scene.clone(), &own.take)).collect();
            let running =
                recording.filter(|_| now.3 > 0).map(|rows| Take::new("interrupted recording", rows.clone()));
            takes.extend(running.map(|take| UnsavedTake::new(self.scene.origin.clone(), &take)));
            let unsaved = Unsaved { profiles: now.0.clone(), scenes: now.1.clone(), takes };
            self.watch.stored = Some(now);
            self.store.set_unsaved(&unsaved).map_err(|error| {
                error.remedy("unsaved work cannot be kept; save it yourself before quitting")
            })?;
        }
        self.remembered.preferences.clone_from(&self.options.preferences);
        if self.watch.remembered != self.remembered {
            self.watch.remembered = self.remembered.clone();
            self.store.set_remembered(&self.remembered)?;
        }
        Ok(())
    }
}

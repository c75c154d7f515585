//! Keeping unsaved work and preferences in Boomlab's own folder, without stalling the window.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::Workspace;
use super::bookmark::Bookmark;
use super::document::Draft;
use super::store::{Remembered, Store, Unsaved, UnsavedTake};
use crate::app::jobs::Job;
use crate::app::options::Preferences;
use crate::app::transport::{self, OwnTake};
use crate::files::Result;
use crate::profile::Profile;
use crate::scene::SceneFile;
use crate::take::Take;

/// A running recording is stored again each time that it has grown by this many frames.
const RECORDING_FRAMES: usize = 300;

/// What is in no file of the designer's, in a form that is quick to compare.
#[derive(Clone, PartialEq)]
struct Work {
    profiles: Vec<Draft<Profile>>,
    scenes: Vec<Draft<SceneFile>>,
    takes: Vec<OwnTake>,
    /// The length of a running recording, in units of `RECORDING_FRAMES`.
    recorded: usize,
}

/// What the other owners have to keep.
pub struct Keepsakes<'a> {
    pub takes: transport::Unsaved<'a>,
    pub preferences: &'a Preferences,
    pub bookmark: Option<Bookmark>,
}

pub struct Autosave {
    store: Arc<Mutex<Store>>,
    /// What was last handed to the store, whether or not it could be written.
    work: Option<Work>,
    remembered: Remembered,
    bookmark: Option<Bookmark>,
    writing: Option<Job<Result<()>>>,
}

impl Autosave {
    pub fn new(store: Store, remembered: Remembered) -> Self {
        Self { store: Arc::new(Mutex::new(store)), work: None, remembered, bookmark: None, writing: None }
    }

    /// Waits up to `wait` for a write to end, and gives its result.
    pub fn collect(&mut self, wait: Duration) -> Result<()> {
        let Some(result) = self.writing.as_ref().and_then(|job| job.poll(wait)) else { return Ok(()) };
        self.writing = None;
        result?
    }
}

impl Workspace {
    /// Waits for a write to end.
    #[cfg(test)]
    pub fn finish_keeping(&mut self) -> Result<()> {
        self.autosave.collect(Duration::MAX)
    }

    /// Starts to write what has changed. A failure is reported once for each change.
    pub fn keep(&mut self, others: Keepsakes<'_>) -> Result<()> {
        self.autosave.collect(Duration::ZERO)?;
        if self.autosave.writing.is_none() {
            self.start_writing(others);
        }
        Ok(())
    }

    /// Writes everything, even what has been tried before, and waits for it.
    pub fn keep_now(&mut self, others: Keepsakes<'_>) -> Result<()> {
        let _superseded = self.autosave.collect(Duration::MAX);
        self.autosave.work = None;
        self.start_writing(others);
        self.autosave.collect(Duration::MAX)
    }

    fn start_writing(&mut self, Keepsakes { takes, preferences, bookmark }: Keepsakes<'_>) {
        let now = Work {
            profiles: self
                .profile_drafts
                .iter()
                .cloned()
                .chain(self.pinned_draft())
                .chain(self.profile.draft())
                .collect(),
            scenes: self.scene_drafts.iter().cloned().chain(self.scene.draft()).collect(),
            takes: takes.takes.clone(),
            recorded: takes.recording.len() / RECORDING_FRAMES,
        };
        self.remembered.preferences.clone_from(preferences);
        let work = (self.autosave.work.as_ref() != Some(&now)).then(|| now.clone());
        let remembered = (self.autosave.remembered != self.remembered).then(|| self.remembered.clone());
        let bookmark = bookmark.filter(|bookmark| self.autosave.bookmark.as_ref() != Some(bookmark));
        if work.is_none() && remembered.is_none() && bookmark.is_none() {
            return;
        }
        let running =
            (now.recorded > 0).then(|| Take::new("interrupted recording", takes.recording.to_vec()));
        let (scene, store) = (self.scene.origin.clone(), self.autosave.store.clone());
        (self.autosave.work, self.autosave.remembered) = (Some(now), self.remembered.clone());
        self.autosave.bookmark = bookmark.clone().or(self.autosave.bookmark.take());
        self.autosave.writing = Some(Job::start(move || {
            let mut store = store.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some(Work { profiles, scenes, takes, .. }) = work {
                let takes = takes.iter().map(|own| UnsavedTake::new(own.scene.clone(), &own.take));
                let takes = takes.chain(running.map(|take| UnsavedTake::new(scene, &take))).collect();
                store.set_unsaved(&Unsaved { profiles, scenes, takes }).map_err(|error| {
                    error.remedy("unsaved work cannot be kept; save it yourself before quitting")
                })?;
            }
            // A bookmark holds no work, so one that cannot be written is not worth an error.
            let _ = bookmark.map(|bookmark| store.set_bookmark(&bookmark));
            remembered.map_or(Ok(()), |remembered| store.set_remembered(&remembered))
        }));
    }

    /// B, if it was pinned from edits that are now nowhere else.
    fn pinned_draft(&self) -> Option<Draft<Profile>> {
        let draft = self.pin.as_ref()?.draft.as_ref()?;
        let same = |other: &Profile| {
            let both = [other, &draft.value];
            Profile::differences(&both).is_empty() && Profile::list_differences(&both).is_empty()
        };
        (!same(&self.profile.value) && !same(&self.profile.saved)).then(|| draft.clone())
    }
}

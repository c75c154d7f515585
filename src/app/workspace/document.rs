//! A profile or scene that is being edited, and its file.

use serde::{Deserialize, Serialize};

use crate::files::{Opened, Origin, Result, Stamp};

#[derive(Clone, Debug)]
pub struct Document<T> {
    pub origin: Origin,
    pub value: T,
    /// What the origin held when it was last read or written.
    pub saved: T,
    /// What looked wrong with the file when it was last read.
    pub warning: Option<String>,
    stamp: Option<Stamp>,
    /// The file, as stamped, could not be read.
    is_broken: bool,
    /// The file changed while there were unsaved edits, and the designer has not yet chosen.
    pub in_conflict: bool,
}

/// Unsaved edits of a document that is not open now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft<T> {
    pub origin: Origin,
    pub value: T,
    /// What the origin held when the edits were made.
    pub saved: T,
}

/// What a look at the file found.
pub enum OnDisk<T> {
    Unchanged,
    /// The file changed and was reloaded. This is the document's earlier value.
    Reloaded(T),
    Conflict,
}

impl<T: Clone + PartialEq> Document<T> {
    pub fn open(origin: &Origin, read: impl FnOnce(&Origin) -> Result<Opened<T>>) -> Result<Self> {
        let origin = origin.absolute();
        let stamp = origin.path().map(Stamp::of);
        let Opened { value, warning } = read(&origin)?;
        Ok(Self { saved: value.clone(), value, origin, warning, stamp, is_broken: false, in_conflict: false })
    }

    /// Takes a draft up again. If its file has changed meanwhile, or cannot be read, the two are in conflict.
    pub fn resume(draft: Draft<T>, read: impl FnOnce(&Origin) -> Result<Opened<T>>) -> Self {
        let (stamp, on_disk) = (draft.origin.path().map(Stamp::of), read(&draft.origin).ok());
        let (on_disk, warning) = on_disk.map_or((None, None), |opened| (Some(opened.value), opened.warning));
        let in_conflict = draft.origin.path().is_some_and(std::path::Path::exists)
            && on_disk.as_ref() != Some(&draft.saved);
        Self {
            is_broken: in_conflict && on_disk.is_none(),
            saved: on_disk.unwrap_or(draft.saved),
            origin: draft.origin,
            value: draft.value,
            warning,
            stamp,
            in_conflict,
        }
    }

    pub fn is_unsaved(&self) -> bool {
        self.value != self.saved
    }

    pub fn draft(&self) -> Option<Draft<T>> {
        self.is_unsaved().then(|| Draft {
            origin: self.origin.clone(),
            value: self.value.clone(),
            saved: self.saved.clone(),
        })
    }

    /// Whether saving to its file would replace something that the designer has not seen.
    pub fn file_is_newer(&self) -> bool {
        let unseen = |stamp: &Stamp| (self.is_broken || !stamp.is_current()) && stamp.path.exists();
        self.in_conflict || self.stamp.as_ref().is_some_and(unseen)
    }

    pub fn mark_saved(&mut self, origin: &Origin) {
        self.origin = origin.absolute();
        self.mark_written(self.value.clone());
    }

    /// Notes that its file has just been made to hold `saved`.
    pub fn mark_written(&mut self, saved: T) {
        self.stamp = self.origin.path().map(Stamp::of);
        (self.saved, self.warning, self.is_broken, self.in_conflict) = (saved, None, false, false);
    }

    /// Reads the file again if it changed. A broken file is reported once, and changes nothing.
    pub fn look_at_file(&mut self, read: impl FnOnce(&Origin) -> Result<Opened<T>>) -> Result<OnDisk<T>> {
        let Some(stamp) = self.stamp.as_mut().filter(|stamp| !stamp.is_current()) else {
            return Ok(OnDisk::Unchanged);
        };
        *stamp = Stamp::of(&stamp.path);
        let new = read(&self.origin);
        self.is_broken = new.is_err();
        let (Opened { value: new, warning }, had_edits) = (new?, self.is_unsaved());
        self.warning = warning;
        let same_as_before = std::mem::replace(&mut self.saved, new) == self.saved;
        Ok(match (had_edits && self.is_unsaved(), same_as_before) {
            (true, true) => OnDisk::Unchanged,
            (true, false) => {
                self.in_conflict = true;
                OnDisk::Conflict
            }
            (false, _) => {
                self.in_conflict = false;
                OnDisk::Reloaded(std::mem::replace(&mut self.value, self.saved.clone()))
            }
        })
    }
}

//! The scenes that are checked though they are not on show.

use std::sync::{Arc, LazyLock, OnceLock};

use super::{Draft, Workspace};
use crate::app::Notices;
use crate::files::{Origin, Result, Stamp};
use crate::render::Shared;
use crate::scene::{BUILT_IN, SceneFile};
use crate::take::Stage;

/// The most scenes on the shelf. Each keeps its meshes in memory, and is replayed after every edit.
const MOST_SHELVED: usize = 8;

/// A scene that is not open, but whose takes the check still replays.
#[derive(Clone, PartialEq)]
pub struct Shelved {
    pub origin: Origin,
    /// Its unsaved state, if it has one.
    edited: Option<Shared<SceneFile>>,
    stamp: Option<Stamp>,
    stage: Shared<OnceLock<Result<Arc<Stage>>>>,
}

impl Shelved {
    fn loaded(origin: &Origin, stage: &Shared<Stage>) -> Self {
        Self { stage: Shared(Arc::new(Ok(stage.0.clone()).into())), ..Self::unread(origin.clone(), &[]) }
    }

    fn unread(origin: Origin, drafts: &[Draft<SceneFile>]) -> Self {
        let edited =
            drafts.iter().rfind(|draft| draft.origin == origin).map(|draft| Arc::new(draft.value.clone()));
        Self {
            stamp: origin.path().map(Stamp::of),
            origin,
            edited: edited.map(Shared),
            stage: Shared(Arc::default()),
        }
    }

    fn is_stale(&self) -> bool {
        let parts = self.stage.get().into_iter().flatten().flat_map(|stage| stage.stamps());
        self.stamp.iter().chain(parts).any(|stamp| !stamp.is_current())
    }

    /// Loads it on first use, so it is for a job to call.
    pub fn stage(&self) -> Result<Arc<Stage>> {
        let load = || match &self.edited {
            Some(file) => Stage::load(SceneFile::clone(file), None),
            None => Stage::open(&self.origin),
        };
        self.stage.get_or_init(|| load().map(|stage| Arc::new(stage.with_tour(None)))).clone()
    }
}

impl Workspace {
    /// The check's scenes but for the open one: those that have been open, newest first, and the built-in ones.
    pub fn other_scenes(&self) -> Vec<Shelved> {
        static BUILT_INS: LazyLock<[Shelved; BUILT_IN.len()]> =
            LazyLock::new(|| BUILT_IN.map(|(name, _)| Shelved::unread(Origin::BuiltIn(name.into()), &[])));
        let as_shipped =
            BUILT_INS.iter().filter(|it| self.shelf.iter().all(|other| other.origin != it.origin));
        self.shelf.iter().chain(as_shipped).filter(|it| it.origin != self.scene.origin).cloned().collect()
    }

    pub fn shelf(&self) -> impl Iterator<Item = &Origin> {
        self.shelf.iter().map(|shelved| &shelved.origin)
    }

    /// Shelves `origins` as they are in their drafts, or else in their files.
    pub fn fill_shelf(&mut self, origins: Vec<Origin>) {
        let unread = origins.into_iter().map(|origin| Shelved::unread(origin, &self.scene_drafts));
        self.shelf = unread.take(MOST_SHELVED).collect();
    }

    /// Has the shelved scenes whose files have changed read again.
    pub(super) fn look_at_shelf(&mut self) {
        for shelved in self.shelf.iter_mut().filter(|shelved| shelved.is_stale()) {
            *shelved = Shelved::unread(shelved.origin.clone(), &self.scene_drafts);
        }
    }

    /// Shelves the open scene, whose `stage` is about to give way to that of `next`.
    pub(super) fn shelve(&mut self, stage: &Shared<Stage>, next: &Origin, notices: &mut Notices) {
        let origin = &self.scene.origin;
        self.shelf.retain(|shelved| shelved.origin != *origin && shelved.origin != *next);
        if origin != next && (origin.path().is_some() || self.scene.is_unsaved()) {
            self.shelf.insert(0, Shelved::loaded(origin, stage));
            if let Some(oldest) = self.shelf.drain(MOST_SHELVED.min(self.shelf.len())..).next() {
                notices.warn(format!(
                    "{} has left the check, which holds the last {MOST_SHELVED} scenes",
                    oldest.origin
                ));
            }
        }
    }
}

//! The profile and the scene as documents: edits and undo, B, drafts, and their files.

mod autosave;
mod bookmark;
mod document;
mod editing;
mod history;
mod opening;
mod pin;
mod saving;
mod shelf;
mod store;
mod take_files;
mod watching;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::Notices;
use super::transport::OwnTake;
use crate::export::Target;
use crate::files::{self, Opened, Origin, Result};
use crate::profile::{Profile, Setting, Value};
use crate::render::Shared;
use crate::scene::SceneFile;
use crate::take::Stage;
use autosave::Autosave;
pub use autosave::Keepsakes;
pub use bookmark::Bookmark;
pub use document::{Document, Draft};
use history::History;
pub use opening::Arrival;
use opening::Loading;
pub use pin::{Follows, Pin};
pub use shelf::Shelved;
pub use store::Store;
use store::{Remembered, remember};
use watching::Watch;

#[derive(Clone)]
pub enum Action {
    Set(&'static Setting, Value),
    /// Sets an override in the mode with this index, or with `None` takes it away.
    Override {
        mode: usize,
        setting: &'static Setting,
        number: Option<f32>,
    },
    EditProfile(Box<Profile>),
    EditScene(Box<SceneFile>),
    /// The drag or the typing is over, so the next edit is a new step to undo.
    EndGesture,
    Undo,
    Redo,

    OpenProfile(Origin),
    OpenScene(Origin),
    NewScene,
    OpenProfileDraft(usize),
    OpenSceneDraft(usize),
    CancelLoading,
    /// Ends a conflict with a file that changed, by taking the file or by keeping the edits.
    Reload {
        document: Which,
        from_disk: bool,
    },

    Unpin,
    PinOrigin(Origin),
    PinPresent,
    /// Pins what survives an export, and keeps it in step with A.
    PinAsExported(Target),
    /// Whether B has A's rig and lens, or its own.
    MatchRig(bool),

    AddTakeFile(PathBuf),
    RenameTakeFile(PathBuf, String),
    RemoveTakeFile(PathBuf),
    /// Leaves a scene that is not on show out of the check.
    Unshelve(Origin),
}

/// The two things that are edited and saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Profile,
    Scene,
}

/// What has happened here that the other owners have to follow.
pub enum Event {
    ProfileOpened,
    /// A slider of the base was moved.
    Tuned(&'static Setting),
    /// B was pinned or unpinned.
    Pinned,
    SceneOpened(Arrival),
    /// The stage was built again after an edit. This was the one before.
    SceneRebuilt(Shared<Stage>),
    SceneSaved {
        from: Origin,
    },
    /// The take on show has been given this name, which it has once the stage is rebuilt.
    TakeRenamed(String),
}

pub struct Workspace {
    profile: Document<Profile>,
    pin: Option<Pin>,
    /// B, as `pin` makes it beside the present A.
    pinned: Option<Profile>,
    scene: Document<SceneFile>,
    /// The scene as last loaded. It trails an edit by a frame or two.
    stage: Shared<Stage>,
    shelf: Vec<Shelved>,
    profile_drafts: Vec<Draft<Profile>>,
    scene_drafts: Vec<Draft<SceneFile>>,
    /// There is work left from last time, and the designer has not said what to do with it.
    offers_recovery: bool,
    history: History,
    loading: Option<Loading>,
    remembered: Remembered,
    autosave: Autosave,
    watch: Watch,
    events: Vec<Event>,
}

impl Workspace {
    /// It takes over the unsaved work that ended windows left in `store`, and hands on their takes.
    pub fn open(
        scene: &Origin,
        profile: &Origin,
        mut store: Store,
        notices: &mut Notices,
    ) -> Result<(Self, Vec<OwnTake>)> {
        let profile = Document::open(profile, files::read_profile)?;
        let scene = Document::open(scene, SceneFile::open)?;
        let stage = Shared(Arc::new(Stage::load(scene.value.clone(), None)?.with_tour(None)));
        notices.warn_of(stage.take_warnings());
        let (remembered, left) = (store.remembered(), store.adopt_unsaved(notices));
        let own = |left: &store::UnsavedTake| {
            Some(OwnTake { scene: left.scene.clone(), take: Shared(Arc::new(left.take().ok()?)), file: None })
        };
        let takes: Vec<_> = left.takes.iter().filter_map(own).collect();
        let mut workspace = Self {
            offers_recovery: !(left.profiles.is_empty() && left.scenes.is_empty() && takes.is_empty()),
            profile,
            pinned: None,
            pin: None,
            shelf: Vec::new(),
            scene,
            stage,
            profile_drafts: left.profiles,
            scene_drafts: left.scenes,
            history: History::default(),
            loading: None,
            autosave: Autosave::new(store, remembered.clone()),
            remembered,
            watch: Watch::default(),
            events: Vec::new(),
        };
        workspace.note_open_files();
        Ok((workspace, takes))
    }

    pub fn apply(&mut self, action: Action, notices: &mut Notices) -> Result<()> {
        match action {
            Action::Set(setting, value) => self.set(setting, value, notices),
            Action::Override { mode, setting, number } => self.set_in_mode(mode, setting, number, notices),
            Action::EditProfile(profile) => self.edit_profile(*profile, notices),
            Action::EditScene(scene) => self.edit_scene(*scene),
            Action::EndGesture => self.history.end_gesture(),
            Action::Undo => self.step_history(true, notices),
            Action::Redo => self.step_history(false, notices),

            Action::OpenProfile(origin) => {
                self.replace_profile(Document::open(&origin, files::read_profile)?, notices);
            }
            Action::OpenScene(origin) => self.open_scene(&origin, Arrival::FirstTake),
            Action::NewScene => self.new_scene(),
            Action::OpenProfileDraft(index) => self.open_profile_draft(index, notices),
            Action::OpenSceneDraft(index) => self.open_scene_draft(index, Arrival::FirstTake),
            Action::CancelLoading => self.cancel_loading(notices),
            Action::Reload { document, from_disk } => self.end_conflict(document, from_disk, notices),

            Action::Unpin => self.set_pin(None, notices),
            Action::PinOrigin(origin) => {
                let Opened { value, warning } = files::read_profile(&origin)?;
                notices.warn_of(warning);
                self.set_pin(
                    Some(Pin { file: origin.path().map(files::absolute), ..Pin::of(value) }),
                    notices,
                );
            }
            Action::PinPresent => self.pin_present(notices),
            Action::PinAsExported(target) => {
                self.set_pin(
                    Some(Pin {
                        own: self.profile.value.clone(),
                        follows: Follows::Export(target),
                        draft: None,
                        file: None,
                    }),
                    notices,
                );
            }
            Action::MatchRig(matches) => {
                let follows = if matches { Follows::Rig } else { Follows::Nothing };
                self.set_pin(self.pin.clone().map(|pin| Pin { follows, ..pin }), notices);
            }

            Action::AddTakeFile(path) => self.add_take_file(&path, notices)?,
            Action::RenameTakeFile(path, name) => self.rename_take_file(&path, &name, notices)?,
            Action::RemoveTakeFile(path) => self.remove_take_file(&path, notices)?,
            Action::Unshelve(origin) => self.shelf.retain(|shelved| shelved.origin != origin),
        }
        self.make_b();
        Ok(())
    }

    /// Takes in a scene that has loaded, and looks at the disk now and then. Returns whether it did look, which is
    /// the time to [`keep`](Self::keep) unsaved work too.
    pub fn tick(&mut self, notices: &mut Notices) -> bool {
        let collected = self.collect_scene(Duration::ZERO, notices);
        notices.report(collected);
        let looked = self.watch_disk(notices);
        if self.loading.is_none() && std::mem::take(&mut self.watch.stage_is_stale) {
            self.rebuild_stage();
        }
        if looked {
            self.make_b();
        }
        looked
    }

    fn make_b(&mut self) {
        self.pinned = self.pin.as_ref().map(|pin| pin.beside(&self.profile.value));
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn is_busy(&self) -> bool {
        self.loading.is_some() || self.watch.stage_is_stale
    }

    pub fn profile(&self) -> &Document<Profile> {
        &self.profile
    }

    pub fn pin(&self) -> Option<&Pin> {
        self.pin.as_ref()
    }

    pub fn pinned(&self) -> Option<&Profile> {
        self.pinned.as_ref()
    }

    /// A, and B if one is pinned.
    pub fn profiles(&self) -> Vec<Profile> {
        std::iter::once(&self.profile.value).chain(self.pinned()).cloned().collect()
    }

    pub fn scene(&self) -> &Document<SceneFile> {
        &self.scene
    }

    pub fn stage(&self) -> &Shared<Stage> {
        &self.stage
    }

    pub fn profile_drafts(&self) -> &[Draft<Profile>] {
        &self.profile_drafts
    }

    pub fn scene_drafts(&self) -> &[Draft<SceneFile>] {
        &self.scene_drafts
    }

    pub fn offers_recovery(&self) -> bool {
        self.offers_recovery
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn loading(&self) -> Option<&Loading> {
        self.loading.as_ref()
    }

    pub fn remembered(&self) -> &Remembered {
        &self.remembered
    }

    pub fn remember_take(&mut self, path: &Path) {
        remember(&mut self.remembered.takes, path);
    }

    /// Adds the open files to the recent ones.
    fn note_open_files(&mut self) {
        self.profile.origin.path().into_iter().for_each(|path| remember(&mut self.remembered.profiles, path));
        self.scene.origin.path().into_iter().for_each(|path| remember(&mut self.remembered.scenes, path));
    }
}

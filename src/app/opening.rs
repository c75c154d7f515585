//! Opening profiles, scenes and takes. What was unsaved becomes a draft, so nothing has to be confirmed.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::State;
use super::document::Document;
use super::history::Edit;
use super::jobs::Job;
use super::options::{OutsideCamera, SecondView, Tab};
use super::playback::Playback;
use super::store::remember;
use crate::files::{self, FileKind, Origin, Result};
use crate::profile::Profile;
use crate::render::Shared;
use crate::scene::{SceneFile, is_mesh_path};
use crate::take::{HZ, Stage, Take};

/// What to show once a scene is open.
pub enum Arrival {
    FirstTake,
    At(Arc<Take>, Playback),
}

/// A scene that is being read and built. The open one stays until that has worked.
pub struct Loading {
    pub name: String,
    /// The clock at its start.
    pub since: f64,
    /// `None` when the open scene is only being rebuilt.
    arrival: Option<Arrival>,
    job: Job<Result<(Document<SceneFile>, Stage)>>,
}

impl State {
    pub(super) fn open_file(&mut self, path: &Path) -> Result<()> {
        let origin = Origin::File(path.to_owned());
        match if is_mesh_path(path) { FileKind::Scene } else { FileKind::of(path)? } {
            FileKind::Profile => self.open_profile(&origin)?,
            FileKind::Scene => self.open_scene(&origin, Arrival::FirstTake),
            FileKind::Take => {
                let take = Take::read(path)?;
                self.tell(format!("Opened {origin}: {:.1} s", take.seconds()));
                self.add_take(Arc::new(take), Some(files::absolute(path)));
                remember(&mut self.remembered.takes, path);
                self.error = None;
            }
        }
        Ok(())
    }

    pub(super) fn open_profile(&mut self, origin: &Origin) -> Result<()> {
        let document = Document::open(origin, files::open_profile)?;
        self.replace_profile(document);
        Ok(())
    }

    pub(super) fn open_profile_draft(&mut self, index: usize) {
        if index < self.profile_drafts.len() {
            let draft = self.profile_drafts.remove(index);
            self.replace_profile(Document::resume(draft, files::open_profile));
        }
    }

    fn replace_profile(&mut self, document: Document<Profile>) {
        let left = std::mem::replace(&mut self.profile, document).draft();
        let kept = if left.is_some() { "; your unsaved changes are kept in the Profile menu" } else { "" };
        self.profile_drafts.extend(left);
        self.options.mode = None;
        self.history.forget(|edit| matches!(edit, Edit::Profile(_)));
        self.error = None;
        self.note_open_files();
        self.tell(format!("Opened {}{kept}", self.profile.origin));
    }

    pub(super) fn open_scene(&mut self, origin: &Origin, arrival: Arrival) {
        let opened = origin.clone();
        self.load(origin, Some(arrival), move || Document::open(&opened, SceneFile::open));
    }

    pub(super) fn open_scene_draft(&mut self, index: usize, arrival: Arrival) {
        if let Some(draft) = self.scene_drafts.get(index).cloned() {
            self.load(&draft.origin.clone(), Some(arrival), move || {
                Ok(Document::resume(draft, SceneFile::open))
            });
        }
    }

    /// Builds the open scene again, after an edit or a change to one of its meshes.
    pub(super) fn rebuild_stage(&mut self) {
        let scene = self.scene.clone();
        self.load(&self.scene.origin.clone(), None, move || Ok(scene));
    }

    fn load(
        &mut self,
        origin: &Origin,
        arrival: Option<Arrival>,
        read: impl FnOnce() -> Result<Document<SceneFile>> + Send + 'static,
    ) {
        // A rebuild that this replaces is still owed, should this fail.
        self.watch.stage_is_stale |= self.loading.as_ref().is_some_and(|loading| loading.arrival.is_none());
        let earlier = self.stage.clone();
        let job = Job::start(move || {
            let document = read()?;
            let stage = Stage::load(document.value.clone(), Some(&earlier))?;
            stage.takes();
            Ok((document, stage))
        });
        self.loading = Some(Loading { name: origin.to_string(), since: self.clock, arrival, job });
    }

    pub(super) fn cancel_loading(&mut self) {
        if let Some(loading) = self.loading.take() {
            if loading.arrival.is_none() {
                // The panels go back to the level that the views still show.
                self.history.end_gesture();
                self.edit_scene(self.stage.scene().file.clone());
                self.watch.stage_is_stale = false;
            }
            self.tell(format!("Stopped loading {}", loading.name));
        }
    }

    pub(super) fn collect_scene(&mut self) -> Result<()> {
        let Some(result) = self.loading.as_ref().and_then(|loading| loading.job.poll(Duration::ZERO)) else {
            return Ok(());
        };
        let arrival = self.loading.take().and_then(|loading| loading.arrival);
        let (document, stage) = result??;
        let old = std::mem::replace(&mut self.stage, Shared(Arc::new(stage)));
        self.error = None;
        match arrival {
            Some(arrival) => self.arrive(document, arrival),
            None => self.carry_over(&old),
        }
        Ok(())
    }

    /// Keeps the take, the playhead and the selection across a rebuild.
    fn carry_over(&mut self, old: &Stage) {
        if old.takes().iter().any(|take| Arc::ptr_eq(take, &self.take.0)) {
            let takes = self.stage.takes();
            self.take =
                Shared(takes.iter().find(|take| take.name == self.take.name).unwrap_or(&takes[0]).clone());
        }
        let (scene, selected) = (self.stage.scene(), self.options.selected);
        // An id that is new to the scene is that of an object that was just added.
        let same_objects = old.scene().objects.len() == scene.objects.len();
        if let Some(object) = selected.and_then(|id| old.scene().object(id)).filter(|_| !same_objects) {
            self.options.selected = scene.find(&object.name);
        }
    }

    fn arrive(&mut self, document: Document<SceneFile>, arrival: Arrival) {
        self.stop_driving();
        self.cancel_audit();
        self.scene_drafts
            .retain(|draft| (&draft.origin, &draft.value) != (&document.origin, &document.value));
        let left = std::mem::replace(&mut self.scene, document).draft();
        let kept = if left.is_some() { "; your unsaved level is kept in the Scene menu" } else { "" };
        self.scene_drafts.extend(left);
        self.history.forget(|edit| matches!(edit, Edit::Scene(_)));
        (self.audited, self.options.selected, self.options.outside) = (None, None, OutsideCamera::default());
        self.options.zone = None;
        self.watch.scene_replaced();
        match arrival {
            Arrival::At(take, playback) => self.select_take(take, playback),
            Arrival::FirstTake => {
                self.options.hz = HZ;
                self.select_take(self.stage.takes()[0].clone(), Playback::default());
            }
        }
        self.note_open_files();
        self.show_set_up_of_bare_mesh();
        self.tell(format!("Opened {}{kept}", self.scene.origin));
    }

    pub(super) fn show_set_up_of_bare_mesh(&mut self) {
        if self.scene.origin.path().is_some_and(is_mesh_path) {
            (self.options.tab, self.options.second_view) = (Tab::Level, SecondView::Free);
        }
    }

    /// Adds the open files to the recent ones.
    pub(super) fn note_open_files(&mut self) {
        self.profile.origin.path().into_iter().for_each(|path| remember(&mut self.remembered.profiles, path));
        self.scene.origin.path().into_iter().for_each(|path| remember(&mut self.remembered.scenes, path));
    }

    pub(super) fn restore_drafts(&mut self) {
        self.offers_recovery = false;
        self.open_profile_draft(self.profile_drafts.len().wrapping_sub(1));
        let scene = self.scene_drafts.last().map(|draft| &draft.origin);
        let take = self
            .own_takes
            .iter()
            .rfind(|own| own.file.is_none() && scene.is_none_or(|scene| *scene == own.scene))
            .cloned();
        let arrival = take
            .as_ref()
            .map_or(Arrival::FirstTake, |own| Arrival::At(own.take.0.clone(), Playback::default()));
        match take {
            _ if !self.scene_drafts.is_empty() => self.open_scene_draft(self.scene_drafts.len() - 1, arrival),
            Some(own) => self.open_scene(&own.scene, arrival),
            None => {}
        }
    }

    /// Drops the unsaved work that is not open.
    pub(super) fn discard_drafts(&mut self) {
        (self.profile_drafts, self.scene_drafts) = (Vec::new(), Vec::new());
        self.own_takes.retain(|own| own.file.is_some() || own.take == self.take);
        self.offers_recovery = false;
        self.tell("Discarded the unsaved work that is not open");
    }
}

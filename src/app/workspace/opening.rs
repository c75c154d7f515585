//! Opening profiles, scenes and takes. What was unsaved becomes a draft, so nothing has to be confirmed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::history::Edit;
use super::{Document, Event, Workspace};
use crate::app::Notices;
use crate::app::jobs::Job;
use crate::app::transport::{OwnTake, Place, Playback};
use crate::files::{self, Origin, Result};
use crate::profile::Profile;
use crate::render::Shared;
use crate::scene::{SceneFile, UNTITLED};
use crate::take::Stage;

/// What to show once a scene is open.
pub enum Arrival {
    FirstTake,
    At(Place),
}

/// A scene that is being read and built. The open one stays until that has worked.
pub struct Loading {
    pub name: String,
    pub since: Instant,
    /// `None` when the open scene is only being rebuilt.
    arrival: Option<Arrival>,
    job: Job<Result<(Document<SceneFile>, Stage)>>,
}

impl Workspace {
    pub(super) fn open_profile_draft(&mut self, index: usize, notices: &mut Notices) {
        if index < self.profile_drafts.len() {
            let draft = self.profile_drafts.remove(index);
            self.replace_profile(Document::resume(draft, files::read_profile), notices);
        }
    }

    pub(super) fn replace_profile(&mut self, document: Document<Profile>, notices: &mut Notices) {
        let left = std::mem::replace(&mut self.profile, document).draft();
        let kept = if left.is_some() { "; your unsaved changes are kept in the Profile menu" } else { "" };
        self.profile_drafts.extend(left);
        self.events.push(Event::ProfileOpened);
        self.history.forget(|edit| matches!(edit, Edit::Profile(_)));
        notices.dismiss_error();
        self.note_open_files();
        notices.tell(format!("Opened {}{kept}", self.profile.origin));
    }

    /// Opens the scene as it was left: with its unsaved edits, if it has any.
    pub fn open_scene(&mut self, origin: &Origin, arrival: Arrival) {
        let opened = origin.absolute();
        let draft = self.scene_drafts.iter().rposition(|draft| draft.origin == opened);
        if opened == self.scene.origin && self.scene.is_unsaved() {
            let scene = self.scene.clone();
            return self.load(origin, Some(arrival), move || Ok(scene));
        } else if let Some(index) = draft {
            return self.open_scene_draft(index, arrival);
        }
        self.load(origin, Some(arrival), move || Document::open(&opened, SceneFile::open));
    }

    pub(super) fn new_scene(&mut self) {
        let mut origins =
            (1..=self.scene_drafts.len() + 2).map(|number| Origin::BuiltIn(format!("{UNTITLED} {number}")));
        let is_free = |origin: &Origin| {
            *origin != self.scene.origin && self.scene_drafts.iter().all(|draft| draft.origin != *origin)
        };
        if let Some(origin) = origins.find(is_free) {
            self.open_scene(&origin, Arrival::FirstTake);
        }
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
            let stage = Stage::load(document.value.clone(), Some(&earlier))?.with_tour(Some(&earlier));
            stage.takes();
            Ok((document, stage))
        });
        self.loading = Some(Loading { name: origin.to_string(), since: Instant::now(), arrival, job });
    }

    pub(super) fn cancel_loading(&mut self, notices: &mut Notices) {
        if let Some(loading) = self.loading.take() {
            if loading.arrival.is_none() {
                // The panels go back to the level that the views still show.
                self.history.end_gesture();
                self.edit_scene(self.stage.scene().file.clone());
                self.watch.stage_is_stale = false;
            }
            notices.tell(format!("Stopped loading {}", loading.name));
        }
    }

    /// Whether another scene is on its way.
    pub fn is_opening(&self) -> bool {
        self.loading.as_ref().is_some_and(|loading| loading.arrival.is_some())
    }

    /// Takes in a scene that has loaded within `wait`.
    pub fn collect_scene(&mut self, wait: Duration, notices: &mut Notices) -> Result<()> {
        let Some(result) = self.loading.as_ref().and_then(|loading| loading.job.poll(wait)) else {
            return Ok(());
        };
        let arrival = self.loading.take().and_then(|loading| loading.arrival);
        let (document, stage) = result??;
        let old = std::mem::replace(&mut self.stage, Shared(Arc::new(stage)));
        notices.dismiss_error();
        match arrival {
            Some(arrival) => {
                notices.warn_of(self.stage.take_warnings());
                self.shelve(&old, &document.origin, notices);
                self.arrive(document, arrival, notices);
            }
            None => self.events.push(Event::SceneRebuilt(old)),
        }
        Ok(())
    }

    fn arrive(&mut self, document: Document<SceneFile>, arrival: Arrival, notices: &mut Notices) {
        self.scene_drafts
            .retain(|draft| (&draft.origin, &draft.value) != (&document.origin, &document.value));
        let left = std::mem::replace(&mut self.scene, document).draft();
        let left = left.filter(|left| Some(left) != self.scene.draft().as_ref());
        let kept = if left.is_some() { "; your unsaved level is kept in the Scene menu" } else { "" };
        self.scene_drafts.extend(left);
        self.history.forget(|edit| matches!(edit, Edit::Scene(_)));
        self.watch.scene_replaced();
        self.events.push(Event::SceneOpened(arrival));
        self.note_open_files();
        notices.tell(format!("Opened {}{kept}", self.scene.origin));
    }

    /// Opens the latest drafts, and the latest of `takes` that is unsaved and goes with them.
    pub fn restore_drafts(&mut self, takes: &[OwnTake], notices: &mut Notices) {
        self.offers_recovery = false;
        self.open_profile_draft(self.profile_drafts.len().wrapping_sub(1), notices);
        let scene = self.scene_drafts.last().map(|draft| &draft.origin);
        let take =
            takes.iter().rfind(|own| own.file.is_none() && scene.is_none_or(|scene| *scene == own.scene));
        let start = |own: &OwnTake| Place {
            take: own.take.name.clone(),
            is_own: true,
            playback: Playback::default(),
        };
        let arrival = take.map(start).map_or(Arrival::FirstTake, Arrival::At);
        self.make_b();
        match take {
            _ if !self.scene_drafts.is_empty() => self.open_scene_draft(self.scene_drafts.len() - 1, arrival),
            Some(own) => self.open_scene(&own.scene, arrival),
            None => {}
        }
    }

    /// Stops offering the work that comes with `scene`: its draft, and those of `takes` that are in its menu.
    pub fn offer_only_what_is_not_open(&mut self, scene: &Origin, takes: &[OwnTake]) {
        let unsaved_takes = takes.iter().filter(|own| own.file.is_none()).map(|own| &own.scene);
        let mut scenes = self.scene_drafts.iter().map(|draft| &draft.origin).chain(unsaved_takes);
        self.offers_recovery = !self.profile_drafts.is_empty() || scenes.any(|other| other != scene);
    }

    /// Drops the drafts that are not open.
    pub fn discard_drafts(&mut self) {
        (self.profile_drafts, self.scene_drafts, self.offers_recovery) = (Vec::new(), Vec::new(), false);
        self.fill_shelf(self.shelf().filter(|origin| origin.path().is_some()).cloned().collect());
    }
}

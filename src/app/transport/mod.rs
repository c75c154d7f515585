//! The takes and the playhead, live play, and recording.

mod controls;
mod drive;
mod playback;
mod recording;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Notices, Options};
use crate::analysis::{Preview, Run};
use crate::files::{self, Origin, Result, is_same_file};
use crate::profile::Profile;
use crate::render::Shared;
use crate::take::{Row, Stage, Take};
pub use controls::Controls;
pub use drive::Drive;
pub use playback::Playback;

#[derive(Clone)]
pub enum Action {
    SelectTake(Arc<Take>),
    /// Renames a take that is not one of its scene's, as the next action closes one.
    RenameTake(String),
    CloseTake,
    TrimTake,
    /// Goes there once the stage that is being built has the take.
    Await(Place),
    Drive,
    Replay,
    ToggleRecording,
    KeepLast,
    TogglePlay,
    /// Moves the playhead to this many seconds into the take.
    Seek(f64),
    StepFrames(i32),
    NextFault,
    MarkIn,
    MarkOut,
    ClearMarks,
}

/// The scene and the profiles that the transport plays with.
pub struct On<'a> {
    pub stage: &'a Shared<Stage>,
    pub scene: &'a Origin,
    /// A, and B if one is pinned.
    pub profiles: &'a [Profile],
    /// Their latest replay on this stage, if there is one yet.
    pub replayed: &'a [Arc<Run>],
    pub preview: Preview,
    pub options: &'a Options,
    pub notices: &'a mut Notices,
}

/// A take that was recorded or opened, and is not one of its scene's.
#[derive(Clone, PartialEq)]
pub struct OwnTake {
    pub scene: Origin,
    pub take: Shared<Take>,
    pub file: Option<PathBuf>,
}

/// A moment of a take, in a form that outlasts the take's stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub take: String,
    /// The take was recorded or opened, and is not one of its scene's.
    pub is_own: bool,
    pub playback: Playback,
}

/// The takes that are in no file, and the rows of a running recording.
pub struct Unsaved<'a> {
    pub takes: Vec<OwnTake>,
    pub recording: &'a [Row],
}

pub struct Transport {
    take: Shared<Take>,
    own_takes: Vec<OwnTake>,
    playback: Playback,
    /// Live play, in place of the replay.
    drive: Option<Drive>,
    awaited: Option<Place>,
}

impl Transport {
    pub fn new(take: Arc<Take>, own_takes: Vec<OwnTake>) -> Self {
        Self { take: Shared(take), own_takes, playback: Playback::default(), drive: None, awaited: None }
    }

    pub fn apply(&mut self, action: Action, on: &mut On<'_>) {
        match action {
            Action::SelectTake(take) => self.select_take(take, Playback::default(), on),
            Action::RenameTake(name) => self.rename_take(name),
            Action::CloseTake => {
                self.own_takes.retain(|own| own.take != self.take);
                self.select_take(on.stage.takes()[0].clone(), Playback::default(), on);
            }
            Action::Await(place) => self.awaited = Some(place),
            Action::TrimTake => self.trim_take(on),
            Action::Drive => self.start_driving(on),
            Action::Replay => self.stop_driving(on),
            Action::ToggleRecording => self.toggle_recording(on),
            Action::KeepLast => self.keep_last(on),
            Action::TogglePlay => self.playback.toggle(self.take.seconds()),
            Action::Seek(t) => self.playback.t = t.clamp(0.0, self.take.seconds()),
            Action::StepFrames(frames) => self.playback.step(frames, on.options.hz, self.take.seconds()),
            Action::NextFault => self.go_to_next_fault(on),
            Action::MarkIn | Action::MarkOut if self.drive.is_some() => {}
            Action::MarkIn => self.playback.mark_in_here(),
            Action::MarkOut => self.playback.mark_out_here(),
            Action::ClearMarks => (self.playback.mark_in, self.playback.mark_out) = (None, None),
        }
    }

    pub fn tick(&mut self, controls: &Controls, seconds: f64, on: &mut On<'_>) {
        if controls.moves(&on.options.preferences) {
            self.start_driving(on);
        }
        let Some(drive) = &mut self.drive else {
            let by = seconds.min(0.25) * on.options.speed;
            return self.playback.advance(by, self.take.seconds(), on.options.looping);
        };
        drive.adopt(
            on.stage,
            on.profiles,
            usize::from(on.options.flipped),
            Preview { pitch: None, ..on.preview },
        );
        drive.advance(controls, &on.options.preferences, on.profiles, seconds);
        if drive.is_full() {
            self.stop_driving(on);
        }
    }

    pub fn select_take(&mut self, take: Arc<Take>, playback: Playback, on: &mut On<'_>) {
        self.stop_driving(on);
        (self.take, self.playback) = (Shared(take), playback);
    }

    /// Goes to `place` on the open scene, or to its first take if there is no such place.
    pub fn go_to(&mut self, place: Place, on: &mut On<'_>) {
        let own = self.own_takes.iter().rev().filter(|own| place.is_own && own.scene == *on.scene);
        let mut takes = own.map(|own| &own.take.0).chain(on.stage.takes());
        match takes.find(|take| take.name == place.take).cloned() {
            Some(take) if place.playback.is_sound() => self.select_take(take, place.playback, on),
            _ => self.select_take(on.stage.takes()[0].clone(), Playback::default(), on),
        }
    }

    pub fn place(&self) -> Place {
        Place {
            take: self.take.name.clone(),
            is_own: self.own_take().is_some(),
            playback: self.playback.clone(),
        }
    }

    /// Lists a take under the open scene, and plays it.
    pub fn add_take(&mut self, take: Arc<Take>, on: &mut On<'_>) {
        on.notices.warn_of(take.named_warning());
        self.list_take(on.scene.clone(), take.clone());
        self.select_take(take, Playback::default(), on);
        self.hand_over(on.stage, on.scene);
    }

    pub fn list_take(&mut self, scene: Origin, take: Arc<Take>) {
        self.own_takes.retain(|own| take.file.is_none() || own.file != take.file || own.scene != scene);
        self.own_takes.push(OwnTake { scene, file: take.file.clone(), take: Shared(take) });
    }

    /// Lists the present take under `scene`, in place of the one that it was opened on.
    pub fn move_take(&mut self, scene: Origin) {
        self.own_takes.retain(|own| own.take != self.take);
        self.list_take(scene, self.take.0.clone());
    }

    /// Lets go of the takes whose files have become takes of their `scene`.
    pub fn hand_over(&mut self, stage: &Stage, scene: &Origin) {
        self.own_takes.retain(|own| {
            let file = own.file.as_deref().filter(|_| own.scene == *scene);
            let is_it =
                |take: &&Arc<Take>| take.file.as_deref().zip(file).is_some_and(|(a, b)| is_same_file(a, b));
            let Some(filed) = stage.takes().iter().find(is_it) else { return true };
            if self.take == own.take {
                self.take = Shared(filed.clone());
            }
            false
        });
    }

    fn rename_take(&mut self, name: String) {
        if let Some(own) = self.own_takes.iter_mut().find(|own| own.take == self.take) {
            own.take = Shared(Arc::new(Take { name, ..Take::clone(&own.take) }));
            self.take = own.take.clone();
        }
    }

    pub fn save_take(&mut self, path: &Path) -> Result<()> {
        files::save(path, self.take.to_csv().as_bytes())?;
        self.rename_take(files::stem(path));
        if let Some(own) = self.own_takes.iter_mut().find(|own| own.take == self.take) {
            own.file = Some(files::absolute(path));
        }
        Ok(())
    }

    /// Goes to the place that was awaited or, if the take is one of the `old` stage's, on with its namesake.
    pub fn carry_over(&mut self, old: &Stage, on: &mut On<'_>) {
        let takes = on.stage.takes();
        if let Some(place) = self.awaited.take_if(|place| takes.iter().any(|take| take.name == place.take)) {
            self.go_to(place, on);
        } else if old.takes().iter().any(|take| Arc::ptr_eq(take, &self.take.0)) {
            self.take =
                Shared(takes.iter().find(|take| take.name == self.take.name).unwrap_or(&takes[0]).clone());
        }
    }

    /// Lists the takes of a scene under the file that it was saved to.
    pub fn move_takes(&mut self, from: &Origin, to: &Origin) {
        self.own_takes.iter_mut().filter(|own| own.scene == *from).for_each(|own| own.scene = to.clone());
    }

    /// Drops the takes that are in no file, but for the one that is open.
    pub fn discard_unsaved(&mut self) {
        self.own_takes.retain(|own| own.file.is_some() || own.take == self.take);
    }

    pub fn unsaved(&self) -> Unsaved<'_> {
        let takes = self.own_takes.iter().filter(|own| own.file.is_none()).cloned().collect();
        Unsaved { takes, recording: self.drive.as_ref().and_then(Drive::recording).unwrap_or_default() }
    }

    pub fn take(&self) -> &Shared<Take> {
        &self.take
    }

    pub fn own_takes(&self) -> &[OwnTake] {
        &self.own_takes
    }

    /// The present take, if it is not one of its scene's.
    pub fn own_take(&self) -> Option<&OwnTake> {
        self.own_takes.iter().find(|own| own.take == self.take)
    }

    pub fn playback(&self) -> &Playback {
        &self.playback
    }

    pub fn drive(&self) -> Option<&Drive> {
        self.drive.as_ref()
    }

    pub fn is_moving(&self) -> bool {
        self.drive.is_some() || self.playback.playing
    }
}

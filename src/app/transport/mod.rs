//! The takes and the playhead, live play, and recording.

mod controls;
mod drive;
mod playback;
mod recording;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Notices, Options};
use crate::analysis::{Preview, Run};
use crate::files::{self, Origin, Result};
use crate::profile::Profile;
use crate::render::Shared;
use crate::take::{Row, Stage, Take};
pub use controls::Controls;
pub use drive::Drive;
pub use playback::Playback;

#[derive(Clone)]
pub enum Action {
    SelectTake(Arc<Take>),
    RenameTake(String),
    TrimTake,
    Drive,
    Replay,
    ToggleRecording,
    KeepLast,
    TogglePlay,
    /// Seconds into the take.
    Seek(f64),
    StepFrames(i32),
    NextFault,
    MarkIn,
    MarkOut,
    ClearMarks,
}

/// What the transport plays on.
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
}

impl Transport {
    pub fn new(take: Arc<Take>, own_takes: Vec<OwnTake>) -> Self {
        Self { take: Shared(take), own_takes, playback: Playback::default(), drive: None }
    }

    pub fn apply(&mut self, action: Action, on: &mut On<'_>) {
        match action {
            Action::SelectTake(take) => self.select_take(take, Playback::default(), on),
            Action::RenameTake(name) => self.rename_take(name),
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

    /// Lists a take under the open scene, and plays it.
    pub fn add_take(&mut self, take: Arc<Take>, file: Option<PathBuf>, on: &mut On<'_>) {
        if let Some(warning) = &take.warning {
            on.notices.tell(warning);
        }
        self.own_takes.retain(|own| file.is_none() || own.file != file || own.scene != *on.scene);
        self.own_takes.push(OwnTake { scene: on.scene.clone(), take: Shared(take.clone()), file });
        self.select_take(take, Playback::default(), on);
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

    /// If the take is one of the `old` stage's, goes on with its namesake on the `new`.
    pub fn carry_over(&mut self, old: &Stage, new: &Stage) {
        if old.takes().iter().any(|take| Arc::ptr_eq(take, &self.take.0)) {
            let takes = new.takes();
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

//! A clip or a review pack on its way to its files.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Results;
use crate::app::Notices;
use crate::app::jobs::{Job, in_background};
use crate::files::Result;
use crate::render::Surfaces;
use crate::render::clip::{self, Prepared, Recording};
use crate::render::report::{self, Folder, Headway, Pack};

/// How much of each of the window's frames goes to a clip. GL has one thread, so the two take turns.
const SLICE: Duration = Duration::from_millis(45);

pub struct Output {
    pub path: PathBuf,
    phase: Phase,
    /// The clips that are still to come, last first, and how many there were.
    waiting: Vec<clip::Order>,
    clip_count: usize,
    /// The review pack that the clips are for, if they are for one.
    folder: Option<Folder>,
}

enum Phase {
    Analysing(Analysis),
    Preparing(Job<Result<Prepared>>),
    Rendering(Box<Recording>),
    Finishing(Job<Result<()>>),
    Publishing(Job<Result<PathBuf>>),
}

/// The part of a pack that needs no GL. Dropping it stops it.
struct Analysis(Arc<Headway>, Job<Result<Pack>>);

impl Drop for Analysis {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Output {
    pub fn share_done(&self) -> f32 {
        let of_clip = match &self.phase {
            Phase::Analysing(analysis) => return report::BEFORE_CLIPS * analysis.0.share(),
            Phase::Preparing(_) => 0.0,
            Phase::Rendering(recording) => recording.share_done(),
            Phase::Finishing(_) => 1.0,
            Phase::Publishing(_) => return 1.0,
        };
        let of_clips = ((self.clip_count - self.waiting.len() - 1) as f32 + of_clip) / self.clip_count as f32;
        if self.folder.is_some() {
            report::BEFORE_CLIPS + (1.0 - report::BEFORE_CLIPS) * of_clips
        } else {
            of_clips
        }
    }

    /// A job can be cancelled until its files are being put in place.
    pub fn can_be_cancelled(&self) -> bool {
        match self.phase {
            Phase::Finishing(_) => self.folder.is_some(),
            Phase::Publishing(_) => false,
            _ => true,
        }
    }

    /// The next clip, or else putting the pack in place, or else nothing.
    fn next_phase(&mut self) -> Option<Phase> {
        let clip = self.waiting.pop().map(|clip| Phase::Preparing(Job::start(move || clip.prepare())));
        clip.or_else(|| {
            self.folder.take().map(|folder| Phase::Publishing(Job::start(move || folder.publish())))
        })
    }

    /// Does a slice of the work. Returns itself unless it is done.
    fn advanced(mut self, surfaces: &mut Surfaces) -> Result<Option<Self>> {
        let next = match &mut self.phase {
            Phase::Analysing(analysis) => {
                let Some(pack) = analysis.1.poll(Duration::ZERO) else { return Ok(Some(self)) };
                let Pack { clips, folder } = pack??;
                (self.clip_count, self.waiting, self.folder) = (clips.len(), clips, Some(folder));
                self.next_phase()
            }
            Phase::Preparing(job) => {
                let Some(prepared) = job.poll(Duration::ZERO) else { return Ok(Some(self)) };
                Some(Phase::Rendering(Box::new(Recording::start(prepared??)?)))
            }
            Phase::Rendering(recording) => {
                let until = Instant::now() + SLICE;
                while !recording.is_done() && recording.has_room() && Instant::now() < until {
                    recording.render_frame(surfaces)?;
                }
                return Ok(Some(self.finishing_if_rendered()));
            }
            Phase::Finishing(job) => {
                let Some(finished) = job.poll(Duration::ZERO) else { return Ok(Some(self)) };
                finished??;
                self.next_phase()
            }
            Phase::Publishing(job) => {
                let Some(page) = job.poll(Duration::ZERO) else { return Ok(Some(self)) };
                page??;
                None
            }
        };
        Ok(next.map(|phase| Self { phase, ..self }))
    }

    fn finishing_if_rendered(self) -> Self {
        let phase = match self.phase {
            Phase::Rendering(recording) if recording.is_done() => {
                let encoder = recording.into_encoder();
                Phase::Finishing(Job::start(move || encoder.finish()))
            }
            phase => phase,
        };
        Self { phase, ..self }
    }
}

impl Results {
    pub fn order_clip(&mut self, order: clip::Order) {
        let (path, phase) = (order.path.clone(), Phase::Preparing(Job::start(move || order.prepare())));
        self.output = Some(Output { path, phase, waiting: Vec::new(), clip_count: 1, folder: None });
    }

    pub fn order_report(&mut self, order: report::Order) {
        let (path, headway) = (order.folder.clone(), Arc::new(Headway::default()));
        let watched = headway.clone();
        let job = Job::start(move || in_background(|| order.prepare(&headway)));
        let phase = Phase::Analysing(Analysis(watched, job));
        self.output = Some(Output { path, phase, waiting: Vec::new(), clip_count: 0, folder: None });
    }

    /// Does a slice of the work. An error ends it, and leaves no file.
    pub fn advance_output(&mut self, surfaces: &mut Surfaces, notices: &mut Notices) -> Result<()> {
        let Some(output) = self.output.take() else { return Ok(()) };
        let (path, is_pack) = (output.path.clone(), matches!(output.phase, Phase::Publishing(_)));
        self.output = output.advanced(surfaces)?;
        if self.output.is_none() {
            self.pack = is_pack.then(|| path.join(report::INDEX)).or(self.pack.take());
            notices.tell(format!("Saved {}", path.display()));
        }
        Ok(())
    }
}

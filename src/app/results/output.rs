//! A clip on its way to its file.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Results;
use crate::app::Notices;
use crate::app::jobs::Job;
use crate::files::Result;
use crate::render::Surfaces;
use crate::render::clip::{Order, Prepared, Recording};

/// How much of each of the window's frames goes to a clip. GL has one thread, so the two take turns.
const SLICE: Duration = Duration::from_millis(45);

pub struct Output {
    pub path: PathBuf,
    phase: Phase,
}

enum Phase {
    Preparing(Job<Result<Prepared>>),
    Rendering(Box<Recording>),
    Finishing(Job<Result<()>>),
}

impl Output {
    pub fn share_done(&self) -> f32 {
        match &self.phase {
            Phase::Preparing(_) => 0.0,
            Phase::Rendering(recording) => recording.share_done(),
            Phase::Finishing(_) => 1.0,
        }
    }

    pub fn can_be_cancelled(&self) -> bool {
        !matches!(self.phase, Phase::Finishing(_))
    }
}

impl Results {
    pub fn order_clip(&mut self, order: Order) {
        self.output = Some(Output {
            path: order.path.clone(),
            phase: Phase::Preparing(Job::start(move || order.prepare())),
        });
    }

    /// Does a slice of the work. An error ends it, and leaves no file.
    pub fn advance_output(&mut self, surfaces: &mut Surfaces, notices: &mut Notices) -> Result<()> {
        let Some(Output { path, phase }) = self.output.take() else { return Ok(()) };
        let phase = match phase {
            Phase::Preparing(job) => match job.poll(Duration::ZERO) {
                Some(prepared) => Phase::Rendering(Box::new(Recording::start(prepared??)?)),
                None => Phase::Preparing(job),
            },
            Phase::Rendering(recording) if recording.is_done() => {
                let encoder = recording.into_encoder();
                Phase::Finishing(Job::start(move || encoder.finish()))
            }
            Phase::Rendering(mut recording) => {
                let until = Instant::now() + SLICE;
                while !recording.is_done() && recording.has_room() && Instant::now() < until {
                    recording.render_frame(surfaces)?;
                }
                Phase::Rendering(recording)
            }
            Phase::Finishing(job) => match job.poll(Duration::ZERO) {
                Some(result) => return result?.map(|()| notices.tell(format!("Saved {}", path.display()))),
                None => Phase::Finishing(job),
            },
        };
        self.output = Some(Output { path, phase });
        Ok(())
    }
}

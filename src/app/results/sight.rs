//! The cameras of A and B as they are now.

use std::sync::Arc;

use super::{Results, Seen, Shown};
use crate::analysis::{Moment, Run};
use crate::app::{Options, Transport, Workspace};
use crate::profile::Profile;
use crate::render::overlay::TRAIL_FRAMES;

/// What the views, plots and scores show on one frame of the window.
#[derive(Default)]
pub struct Sight {
    /// The runs of the take, or of the latest live play.
    pub shown: Option<Arc<Shown>>,
    /// A, and B if one is pinned. It is empty until the first replay is back.
    pub lanes: Vec<Seen>,
    /// Which camera the game view shows: 0 for A, and 1 for B.
    pub main: usize,
    /// The playhead, in seconds into the runs.
    pub t: f64,
}

impl Results {
    pub fn sight(&self, workspace: &Workspace, transport: &Transport, options: &Options) -> Sight {
        let live = self.live.answer().filter(|_| transport.drive().is_some());
        let Some(shown) = live.or(self.replay.answer()) else { return Sight::default() };
        let (place, playback) = (|moment: &Moment| (moment.eye(), moment.row.cut), transport.playback());
        let seen = |(lane, profile): (usize, Profile)| {
            let run: &Run = shown.runs.get(lane).unwrap_or(&shown.runs[0]);
            if let Some(drive) = transport.drive() {
                let trail = drive.moments(lane).rev().take(TRAIL_FRAMES).rev().map(place).collect();
                let fault = live.and_then(|_| run.recent_fault(run.marks.len() - 1, 0.3));
                return Seen { stage: drive.stage().clone(), profile, moment: drive.now(lane), trail, fault };
            }
            let frame = run.trace.index_at(playback.t);
            Seen {
                stage: shown.stage.clone(),
                profile: run.profile.clone(),
                moment: if playback.playing {
                    run.trace.at(playback.t)
                } else {
                    run.trace.moments[frame].clone()
                },
                trail: run.trace.moments[frame.saturating_sub(TRAIL_FRAMES)..=frame]
                    .iter()
                    .map(place)
                    .collect(),
                fault: run.recent_fault(frame, if playback.playing { 0.3 * options.speed } else { 0.0 }),
            }
        };
        let lanes: Vec<_> = workspace.profiles().into_iter().enumerate().map(seen).collect();
        let is_live = transport.drive().is_some();
        Sight {
            main: usize::from(options.flipped).min(lanes.len() - 1),
            lanes,
            t: if is_live { shown.runs[0].trace.seconds() } else { playback.t },
            shown: Some(shown.clone()),
        }
    }
}

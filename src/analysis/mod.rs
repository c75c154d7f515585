//! Replaying a take to a trace, and everything that is worked out from traces.

pub mod audit;
pub mod check;
mod curves;
mod diagnosis;
mod fit;
mod follower;
mod marks;
mod moment;
pub mod picture;
pub mod play;
mod poise;
mod progress;
mod pull_ins;
mod reason;
mod scores;
mod trace;
pub mod walks;

use std::sync::Arc;

use rayon::prelude::*;

use crate::camera::ObjectId;
use crate::physics::World;
use crate::profile::{Profile, Setting};
pub use crate::scene::{Better, Score};
use crate::take::Take;
pub use curves::{Lap, LapPoint, Orbit, ideal};
pub use diagnosis::{Diagnosis, diagnose};
pub use fit::misfit;
pub use follower::{Follower, Preview, missing_modes};
pub use marks::{Fault, Marks, PullIn};
pub use moment::{Detail, Moment};
#[cfg(test)]
pub use poise::Poise;
pub use progress::Progress;
pub use reason::reason;
pub use scores::Scores;
pub use trace::{Trace, take_of};

/// The screen's width over its height, unless told otherwise.
pub const ASPECT: f32 = 16.0 / 9.0;

/// One profile on one take: what its camera did, and how well.
pub struct Run {
    pub profile: Profile,
    pub trace: Trace,
    /// The faults of each moment of the trace.
    pub marks: Vec<Marks>,
    pub scores: Scores,
}

/// How a take is replayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Replay {
    pub hz: f64,
    pub aspect: f32,
    pub detail: Detail,
    pub preview: Preview,
}

impl Default for Replay {
    fn default() -> Self {
        Self { hz: crate::take::HZ, aspect: ASPECT, detail: Detail::Frames, preview: Preview::default() }
    }
}

impl Run {
    /// The latest grave fault within `seconds` up to `frame`, and its age as a share of that time.
    pub fn recent_fault(&self, frame: usize, seconds: f64) -> Option<(f32, Fault)> {
        let frames = (seconds * self.trace.hz) as usize + 1;
        let mut latest_first = self.marks[..=frame].iter().rev().take(frames).enumerate();
        latest_first.find_map(|(age, marks)| Some((age as f32 / frames as f32, marks.grave_fault()?)))
    }

    /// What set the boom's length on `frame`, or what had just let go of it.
    pub fn limited_by(&self, frame: usize) -> Option<ObjectId> {
        let on = |frame: usize| self.trace.moments[frame].camera.limited_by;
        on(frame).or_else(|| on(frame.checked_sub(1)?))
    }

    /// The first frame that shows the fault behind `score` best.
    pub fn worst_frame(&self, score: Score) -> usize {
        scores::worst_frame(score, &self.trace, &self.marks)
    }

    /// Scores a trace that `profile` made.
    pub fn of_trace(world: &World, profile: &Profile, trace: Trace, aspect: f32) -> Self {
        let mut marks = marks::of_trace(world, profile, &trace, aspect);
        pull_ins::mark(&trace, &mut marks);
        Self { profile: profile.clone(), scores: Scores::new(&trace, &marks), trace, marks }
    }
}

impl Replay {
    pub fn run(&self, world: &World, take: &Take, profile: &Profile) -> Run {
        let trace = Trace::followed_by(
            Follower::previewing(self.preview),
            world,
            profile,
            take.frames(self.hz),
            self.hz,
            self.detail,
        );
        Run::of_trace(world, profile, trace, self.aspect)
    }

    /// Several profiles on one take, in parallel.
    pub fn run_all(&self, world: &World, take: &Take, profiles: &[Profile]) -> Vec<Arc<Run>> {
        profiles.par_iter().map(|profile| Arc::new(self.run(world, take, profile))).collect()
    }

    /// The scores with one setting at each of `values`, each beside the value that the setting could take.
    pub(crate) fn sweep(
        &self,
        world: &World,
        take: &Take,
        profile: &Profile,
        setting: &Setting,
        values: &[f32],
    ) -> Vec<(f32, Scores)> {
        let score = |&value: &f32| {
            let value = setting.value_near(value);
            let (number, mut profile) = (value.as_number().unwrap_or_default(), profile.clone());
            (setting.put)(&mut profile, value);
            (number, self.run(world, take, &profile).scores)
        };
        values.par_iter().map(score).collect()
    }
}

/// `steps` short numbers from the first of `span` to the last, both included.
pub fn evenly([from, to]: [f32; 2], steps: usize) -> Vec<f32> {
    let value = |step: usize| {
        let share = step as f64 / (steps - 1).max(1) as f64;
        (((f64::from(from) * (1.0 - share) + f64::from(to) * share) * 1e6).round() / 1e6) as f32
    };
    (0..steps).map(value).collect()
}

//! Replaying a take to a trace, and everything that is worked out from traces.

pub mod audit;
pub mod check;
mod curves;
mod marks;
mod progress;
mod reason;
mod scores;
#[cfg(test)]
pub mod tests;
mod trace;
pub mod walks;

use std::sync::Arc;

use rayon::prelude::*;

use crate::physics::World;
use crate::profile::{Profile, Setting};
use crate::take::Take;
pub use curves::{Lap, LapPoint, Orbit, ideal};
pub use marks::Marks;
pub use progress::Progress;
pub use reason::reason;
pub use scores::{Better, Score, Scores};
pub use trace::{Detail, Follower, Moment, Trace, state_name};

/// The screen's width over its height, unless told otherwise.
pub const ASPECT: f32 = 16.0 / 9.0;

/// One profile on one take: what its camera did, and how well.
pub struct Run {
    pub profile: Profile,
    pub trace: Trace,
    /// One for each moment of the trace.
    pub marks: Vec<Marks>,
    pub scores: Scores,
}

/// How a take is replayed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Replay {
    pub hz: f64,
    pub aspect: f32,
    pub detail: Detail,
}

impl Default for Replay {
    fn default() -> Self {
        Self { hz: crate::take::HZ, aspect: ASPECT, detail: Detail::Frames }
    }
}

impl Run {
    /// Scores a trace that `profile` made.
    pub fn of_trace(world: &World, profile: &Profile, trace: Trace, aspect: f32) -> Self {
        let marks = marks::of_trace(world, profile, &trace, aspect);
        Self { profile: profile.clone(), scores: Scores::new(&trace, &marks), trace, marks }
    }
}

impl Replay {
    pub fn run(&self, world: &World, take: &Take, profile: &Profile) -> Run {
        let trace = Trace::record(world, profile, take.frames(self.hz), self.hz, self.detail);
        Run::of_trace(world, profile, trace, self.aspect)
    }

    /// Several profiles on one take, in parallel.
    pub fn run_all(&self, world: &World, take: &Take, profiles: &[Profile]) -> Vec<Arc<Run>> {
        profiles.par_iter().map(|profile| Arc::new(self.run(world, take, profile))).collect()
    }

    /// The scores at `steps` values of one setting, evenly from the first of `span` to the last.
    pub fn sweep(
        &self,
        world: &World,
        take: &Take,
        profile: &Profile,
        setting: &Setting,
        [from, to]: [f32; 2],
        steps: usize,
    ) -> Vec<(f32, Scores)> {
        let score = |step: usize| {
            let share = step as f64 / (steps - 1).max(1) as f64;
            let exact = f64::from(from) * (1.0 - share) + f64::from(to) * share;
            let value = setting.value_near(((exact * 1e6).round() / 1e6) as f32);
            let (number, mut profile) = (value.as_number().unwrap_or_default(), profile.clone());
            (setting.put)(&mut profile, value);
            (number, self.run(world, take, &profile).scores)
        };
        (0..steps).into_par_iter().map(score).collect()
    }
}

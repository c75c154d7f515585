//! The limits on the boom: the safe distance, and early warning of what will shorten it.

mod ahead;
mod fan;
mod flanks;
mod futures;
mod movers;

use super::blocker::Passing;
use super::forecast::Forecast;
use super::level::Level;
use super::limit::{Limit, Limits, Rule};
use super::pose::Risen;
use super::probes::Probes;
use super::tuning::{ARRIVED, DODGE_TIME};
use crate::profile::{Aim, MOST_WHISKERS};
use ahead::Watch;

/// The present frame, as the whiskers need it.
pub(super) struct Present<'a> {
    pub forecast: &'a Forecast<'a>,
    pub risen: &'a Risen,
    pub blockers: &'a Passing,
    /// The boom's length before this frame's move.
    pub length: f32,
    pub wanted: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Whiskers {
    /// For how long an occluder has hidden the character, within its grace.
    hidden_seconds: f32,
    /// When the most urgent occluder of the last frame is due. A whisker stays on it, so that a thin one is not lost.
    due_in: Option<f32>,
    movers: movers::Rota,
}

impl Whiskers {
    pub fn limits(&mut self, level: &Level<'_>, now: &Present<'_>, probes: &mut Probes, dt: f32) -> Limits {
        let (whiskers, timing) = (&level.profile.whiskers, &level.profile.timing);
        let count = whiskers.count.min(MOST_WHISKERS) as usize;
        let mut limits = Limits::new(self.after_grace(level, now, dt).at_least(level.least_length()));
        if count > 0 && whiskers.aim != Aim::Ahead && timing.occlusion_grace == 0.0 {
            limits.ease_to = fan::limit(level, now, limits.hard, count, probes);
            limits.ceiling = limits.ease_to;
        }
        if count > 0 && whiskers.aim != Aim::FromCamera && timing.clip_time > 0.0 {
            let mut watch = Watch::new(level, now, &mut limits, probes);
            self.due_in = futures::expected(&mut watch, count, self.due_in.map(|seconds| seconds - dt));
            self.movers.watch(&mut watch, count);
            if whiskers.guard_angle > 0.0 && timing.occlusion_grace == 0.0 {
                futures::guards(&mut watch, count);
                flanks::limit(level, now, &mut limits);
            }
        }
        if let Some(limit) = now.forecast.pose.make_way {
            limits.add_ceiling(limit);
            limits.add_rush(((now.length - limit.distance) * 3.0 / DODGE_TIME).min(now.wanted), limit);
        }
        limits
    }

    /// The safe distance, or the present length while an occluder is still allowed to hide the character.
    fn after_grace(&mut self, level: &Level<'_>, now: &Present<'_>, dt: f32) -> Limit {
        let (safe, grace) = (now.risen.safe, level.profile.timing.occlusion_grace);
        let hidden = safe.distance < now.length - ARRIVED * now.wanted;
        self.hidden_seconds = if hidden { self.hidden_seconds + dt } else { 0.0 };
        if hidden && grace > 0.0 && self.hidden_seconds <= grace {
            safe.at(now.length).by(Rule::Grace)
        } else {
            safe
        }
    }
}

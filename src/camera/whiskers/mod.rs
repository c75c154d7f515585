//! Stage 4: early warning of occluders.

mod ahead;
mod fan;
mod forecast;
mod guard;
mod movers;
mod samples;

use super::CollisionWorld;
use super::boom::{Boom, Look};
use super::frame::Limit;
use super::level::Level;
use super::motion::Motion;
use super::pivot::Placed;
use super::probes::Probes;
use crate::profile::{Aim, MOST_WHISKERS};
use forecast::Forecast;

/// The present frame, as the whiskers need it.
pub(super) struct Present<'a> {
    pub placed: Placed,
    pub look: Look,
    pub boom: Boom,
    pub motion: &'a Motion,
    /// The boom's length before this frame's move.
    pub length: f32,
    pub wanted: f32,
    /// The longest that the boom may be this frame.
    pub safe: Limit,
}

/// What the timing should aim for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    /// Ease in to this over the clip time.
    pub ease_to: Limit,
    /// Do not return past this. It is never beyond `ease_to`.
    pub ceiling: Limit,
    pub rush: Option<Rush>,
}

/// A pull-in with a deadline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rush {
    /// The speed that just meets it, in m/s.
    pub speed: f32,
    pub seconds_left: f32,
    pub limit: Limit,
}

impl Goal {
    pub fn add_rush(&mut self, rush: Rush) {
        if rush.speed > self.rush.map_or(0.0, |fastest| fastest.speed) {
            self.rush = Some(rush);
        }
    }
}

pub(super) fn goal<W: CollisionWorld + ?Sized>(
    level: &Level<'_, W>,
    now: &Present<'_>,
    probes: &mut Probes,
) -> Goal {
    let (whiskers, timing) = (&level.profile.whiskers, &level.profile.timing);
    let count = whiskers.count.min(MOST_WHISKERS) as usize;
    // With grace, being hidden is no reason to move, so only what the eye itself would run into counts.
    let patient = timing.occlusion_grace > 0.0;
    let mut goal = Goal { ease_to: now.safe, ceiling: now.safe, rush: None };
    if count > 0 && whiskers.aim != Aim::Ahead && !patient {
        goal.ease_to = fan::goal(level, now, count, probes);
        goal.ceiling = goal.ease_to;
    }
    if count > 0 && whiskers.aim != Aim::FromCamera && timing.clip_time > 0.0 {
        let forecast = Forecast::new(level, now, timing.clip_time.max(guard::SECONDS));
        if !now.motion.is_at_rest() {
            ahead::warn(&forecast, count, patient, &mut goal, probes);
        }
        if !patient {
            movers::warn(&forecast, count, &mut goal, probes);
        }
        if whiskers.guard_angle > 0.0 && !patient {
            guard::warn(&forecast, &mut goal, probes);
        }
    }
    goal
}

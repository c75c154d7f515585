//! Models of Cinemachine 3's `ThirdPersonFollow` and `Deoccluder`.

use super::{Eased, Step, stopped_by};
use crate::camera::limit::{Limit, Rule};
use crate::camera::spring::blend;
use crate::camera::{Hit, Sweep};

/// Cinemachine's damping leaves 1% of a gap after its time, which is this many time constants.
const TIME_CONSTANTS: f32 = 4.605;

/// The most that its `SmoothingTime` can be, in seconds.
const LONGEST_HOLD: f32 = 2.0;

/// How much shorter than the wanted distance the boom is. That, and not the length, is what is damped.
#[derive(Clone, Debug, Default)]
pub(super) struct Correction {
    metres: f32,
    occluded_seconds: f32,
    /// The nearest approach of this occlusion, and the seconds since.
    nearest: Option<(Limit, f32)>,
}

impl Correction {
    pub fn third_person_follow(&mut self, step: &Step<'_>) -> Eased {
        self.damp(step, step.safe)
    }

    pub fn deoccluder(&mut self, step: &mut Step<'_>) -> Eased {
        let (collision, timing) = (&step.level.profile.collision, &step.level.profile.timing);
        let (radius, dt) = (collision.sphere_radius, step.dt.unwrap_or(0.0));
        let start = collision.ignore_within + radius;
        let hit = step.cast(Sweep::new(
            step.boom.at(start),
            step.boom.direction,
            step.wanted - radius - start,
            radius,
        ));

        // What the sphere starts in stops it at once, unless its centre is already past the surface.
        let overlap = step.level.nearest(step.boom.at(start), radius, step.level.occluders);
        let faces_it = |hit: &Hit| {
            hit.distance > 0.0 && step.boom.direction.dot(hit.normal.into()) < 0.0 && start < step.wanted
        };
        let hit = overlap.filter(faces_it).map(|hit| Hit { distance: 0.0, ..hit }).or(hit);

        self.occluded_seconds = match (hit, step.dt) {
            (None, _) => 0.0,
            (Some(_), None) => timing.occlusion_grace,
            (Some(_), Some(dt)) => self.occluded_seconds + dt,
        };
        let hit = hit.filter(|_| self.occluded_seconds >= timing.occlusion_grace);
        let mut goal = hit.map_or(Limit::wanted(step.wanted), |hit| stopped_by(hit, start + hit.distance));

        self.nearest = match self.nearest {
            Some((nearest, seconds)) if hit.is_none() || nearest.distance <= goal.distance => {
                Some((nearest, seconds + dt))
            }
            _ => hit.map(|_| (goal, 0.0)),
        };
        let is_held = |&(_, seconds): &(Limit, f32)| seconds < timing.hold_time.min(LONGEST_HOLD);
        if let Some((nearest, _)) =
            self.nearest.filter(is_held).filter(|(nearest, _)| nearest.distance < goal.distance)
        {
            goal = nearest.by(Rule::HoldTime);
        }
        self.nearest = self.nearest.filter(|nearest| hit.is_some() || is_held(nearest));
        self.damp(step, goal)
    }

    fn damp(&mut self, step: &Step<'_>, goal: Limit) -> Eased {
        let timing = &step.level.profile.timing;
        let needed = step.wanted - goal.distance;
        let seconds = if needed > self.metres { timing.clip_time } else { timing.return_time };
        self.metres += (needed - self.metres) * step.dt.map_or(1.0, |dt| blend(seconds / TIME_CONSTANTS, dt));
        Eased { length: (step.wanted - self.metres).max(0.0), goal }
    }
}

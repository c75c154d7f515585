//! A model of `ProtectCameraFromWallClip` from Unity's Standard Assets.

use glam::Vec3;

use super::{Eased, Step, stopped_by};
use crate::camera::Sweep;
use crate::camera::limit::Limit;
use crate::camera::probes::{Probe, ProbeKind};

#[derive(Clone, Debug, Default)]
pub(super) struct WallClip {
    length: f32,
    /// Shared by the pull-in and the return.
    speed: f32,
}

impl WallClip {
    pub fn advance(&mut self, step: &mut Step<'_>) -> Eased {
        let (profile, boom, wanted) = (step.level.profile, step.boom, step.wanted);
        let radius = profile.collision.sphere_radius;
        let nose = boom.at(-radius);
        let overlaps = step.level.nearest(nose, radius, step.level.occluders).is_some();
        step.probes.push(Probe { kind: ProbeKind::Overlap, from: nose, to: nose, radius, hit: overlaps });
        let sweep = if overlaps {
            // The fallback starts on the wrong side, as the script's does: it misses the last three radii of the
            // boom, and can hit things in front of the pivot.
            Sweep::new(boom.at(-2.0 * radius), boom.direction, wanted - radius, 0.0)
        } else {
            Sweep::new(nose, boom.direction, wanted + radius, radius)
        };
        let goal = step.cast(sweep).map_or(Limit::wanted(wanted), |hit| {
            // The contact point and not the sphere's centre, so the camera comes to rest on the wall's surface.
            let contact = sweep.at(hit.distance) - Vec3::from(hit.normal) * sweep.radius;
            stopped_by(hit, (contact - boom.pivot).dot(boom.direction))
        });
        let seconds =
            if self.length > goal.distance { profile.timing.clip_time } else { profile.timing.return_time };
        match step.dt {
            Some(dt) => self.smooth_damp(goal.distance, seconds, dt),
            None => self.length = goal.distance,
        }
        let clamp = |length: f32| length.max(profile.collision.closest_distance).min(wanted);
        self.length = clamp(self.length);
        Eased { length: self.length, goal: Limit { distance: clamp(goal.distance), ..goal } }
    }

    fn smooth_damp(&mut self, goal: f32, seconds: f32, dt: f32) {
        let omega = 2.0 / seconds.max(0.0001);
        let u = omega * dt;
        let decay = 1.0 / (1.0 + u + 0.48 * u * u + 0.235 * u * u * u);
        let gap = self.length - goal;
        let push = (self.speed + omega * gap) * dt;
        let new_gap = (gap + push) * decay;
        (self.length, self.speed) = if new_gap * gap > 0.0 {
            (goal + new_gap, (self.speed - omega * push) * decay)
        } else {
            (goal, 0.0)
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn smooth_damp_gives_unitys_figures() {
        let mut clip = WallClip { length: 4.0, speed: 0.0 };
        for expected in [3.5646, 2.8416, 2.2145, 1.7613, 1.4615, 1.2731] {
            clip.smooth_damp(1.0, 0.05, 1.0 / 60.0);
            assert!((clip.length - expected).abs() < 1e-4, "{} is not {expected}", clip.length);
        }
    }
}

//! Stepping round something slim, with the view direction unchanged.
//!
//! The eye keeps to one side of the object. If the object walks on through the camera's place, the eye swings
//! over it or round it to the other side, so that it is neither pushed along nor snapped across.

use std::f32::consts::PI;

use glam::Vec3;

use super::Overlap;
use crate::camera::ObjectId;
use crate::camera::boom::Boom;
use crate::camera::eye::free_share;
use crate::camera::level::{Excluded, Level};
use crate::camera::pose::Risen;
use crate::camera::spring::Spring;
use crate::camera::tuning::{DODGE_TIME, SKIN, STAYED_FREE};
use crate::camera::world::Layers;

/// The farthest that the eye leaves the boom, in metres.
pub(super) fn farthest(level: &Level<'_>) -> f32 {
    1.2 * level.size() + 2.0 * level.profile.collision.sphere_radius
}

#[derive(Clone, Copy, Debug)]
struct Passing {
    object: ObjectId,
    /// +1 if the eye is on the object's right, or is swinging away from there; −1 for its left.
    side: f32,
    /// The middle of the object, in metres to the right of the boom.
    middle: f32,
    /// How far a swing has got, from 0 to 1, and which way round it goes.
    swing: Option<(f32, Vec3)>,
}

/// The eye's offset from the boom.
#[derive(Clone, Debug, Default)]
pub(super) struct Sidestep {
    offset: [Spring; 3],
    passing: Option<Passing>,
}

impl Sidestep {
    pub fn object(&self) -> Option<ObjectId> {
        self.passing.map(|passing| passing.object)
    }

    fn offset(&self) -> Vec3 {
        Vec3::from_array(self.offset.map(|spring| spring.value))
    }

    pub fn is_at_rest(&self) -> bool {
        self.offset() == Vec3::ZERO
    }

    /// The offset that keeps an eye at `distance` out of slim objects. `None` if there is no way round.
    pub fn advance(&mut self, level: &Level<'_>, risen: &Risen, distance: f32, dt: f32) -> Option<Vec3> {
        let (boom, eye) = (&risen.boom, risen.boom.at(distance));
        // The eye tries to keep this much room beyond its sphere. Easing uses it up.
        let room = 0.2 * level.size();
        let near = level.nearest(eye + self.offset(), boom.radius + 2.0 * room, Layers::SLIM);
        let goal = near
            .filter(|_| level.can_spare(14))
            .and_then(|near| self.goal(level, risen, distance, near.object, boom.radius + room, dt));
        self.passing.take_if(|_| goal.is_none());
        let (goal, seconds) = goal.map_or((Vec3::ZERO, STAYED_FREE), |goal| (goal, DODGE_TIME / 2.0));
        let mut offset =
            Vec3::from_array(std::array::from_fn(|axis| self.offset[axis].follow(goal[axis], seconds, dt)));
        for _ in 0..2 {
            let Some(hit) = near.and_then(|_| level.nearest(eye + offset, boom.radius, Layers::SLIM)) else {
                break;
            };
            offset += Vec3::from(hit.normal) * (boom.radius - hit.distance + SKIN);
        }
        offset = offset.clamp_length_max(farthest(level));
        offset *= free_share(level, boom, eye, offset, Some(Layers::SOLID));
        // A push from a mesh's surface may lead into it, so the place is judged from the pivot, which is outside.
        let (direction, length) = (eye + offset - boom.pivot).normalize_and_length();
        if Overlap::new(level, Boom { direction, ..*boom }, length, Layers::SLIM)
            .obstruction(length)
            .is_some()
        {
            *self = Self::default();
            return None;
        }
        for (spring, value) in self.offset.iter_mut().zip(offset.to_array()) {
            spring.value = value;
        }
        Some(offset)
    }

    /// Where the eye should be to pass `object` with `radius` of room, if that lies across the camera's place.
    fn goal(
        &mut self,
        level: &Level<'_>,
        risen: &Risen,
        distance: f32,
        object: ObjectId,
        radius: f32,
        dt: f32,
    ) -> Option<Vec3> {
        let Risen { boom, look, .. } = risen;
        let (eye, right, far) = (boom.at(distance), look.right(), farthest(level) + 2.0 * radius);
        let mut others = Excluded::new();
        let mut edge = |side: f32| {
            let inward = |level: &Level<'_>| {
                level.sweep(eye + right * side * far, right * -side, 2.0 * far, radius, Layers::SLIM)
            };
            Some(side * (far - level.sweep_for(|hit| hit == object, &mut others, inward)?.distance))
        };
        let (left_edge, right_edge) = (edge(-1.0)?, edge(1.0)?);
        let (middle, half_width) =
            (f32::midpoint(left_edge, right_edge), (right_edge - left_edge) / 2.0 + SKIN);
        // The least offset on a side: none, if the object is not in the way.
        let beside = |side: f32| side * (side * middle + half_width).max(0.0);
        let fits = |offset: Vec3| {
            level.can_spare(9) && free_share(level, boom, eye, offset, Some(Layers::SOLID)) == 1.0
        };

        let mut passing = self.passing.filter(|passing| passing.object == object).unwrap_or_else(|| {
            let nearer = if middle > 0.0 { -1.0 } else { 1.0 };
            let side = if fits(right * beside(nearer)) { nearer } else { -nearer };
            Passing { object, side, middle, swing: None }
        });
        let (here, there) = (beside(passing.side), beside(-passing.side));
        if passing.swing.is_none() && here.abs() > there.abs() + 0.8 * half_width && fits(right * there) {
            let apex = right * middle + look.up() * half_width;
            let over = level.nearest(eye + apex, radius / 2.0 + boom.radius / 2.0, Layers::SLIM).is_none()
                && fits(apex);
            passing.swing = Some((0.0, if over { look.up() } else { -boom.direction }));
        }
        let mut goal = right * here;
        if let Some((progress, via)) = &mut passing.swing {
            *progress += dt / STAYED_FREE + (middle - passing.middle).abs() / (2.0 * half_width);
            let (sin, cos) = (progress.min(1.0) * PI).sin_cos();
            goal = right * (there + (here - there) * (1.0 + cos) / 2.0) + *via * half_width * sin;
            if *progress >= 1.0 {
                (passing.side, passing.swing) = (-passing.side, None);
            }
        }
        self.passing = Some(Passing { middle, ..passing });
        Some(goal)
    }
}

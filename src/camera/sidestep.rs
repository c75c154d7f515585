//! Stepping round something slim, with the view direction unchanged.
//!
//! The eye keeps to one side of the object. If the object walks on through the camera's place, the eye swings
//! over it or round it to the other side, so that it is neither pushed along nor snapped across.

use std::f32::consts::PI;

use glam::Vec3;

use super::boom::{Boom, Look};
use super::level::{Level, SKIN};
use super::pivot::{BARRIERS, reach};
use super::spring::Spring;
use super::world::Layers;
use super::{CollisionWorld, ObjectId};

/// Room, in metres, that the eye tries to keep beyond its sphere. Easing uses it up.
const ROOM: f32 = 0.2;
/// The farthest that the eye leaves the boom, in metres beyond twice the sphere's radius.
const FARTHEST: f32 = 1.2;
const STEP_SECONDS: f32 = 0.2;
const SWING_SECONDS: f32 = 0.6;

#[derive(Clone, Copy, Debug)]
struct Passing {
    object: ObjectId,
    /// +1 if the eye is on the object's right, or is swinging away from there; −1 for its left.
    side: f32,
    /// The middle of the object, in metres to the right of the boom.
    middle: f32,
    swing: Option<Swing>,
}

#[derive(Clone, Copy, Debug)]
struct Swing {
    /// From 0 to 1.
    progress: f32,
    via: Vec3,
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

    /// The offset that keeps an eye at `distance` out of slim objects. `None` if walls leave no way round.
    pub fn advance<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        boom: &Boom,
        look: Look,
        distance: f32,
        dt: f32,
    ) -> Option<Vec3> {
        let eye = boom.at(distance);
        let before = Vec3::from_array(self.offset.map(|spring| spring.value));
        let near = level.nearest(eye + before, boom.radius + 2.0 * ROOM, Layers::SLIM);
        if near.is_none() && before == Vec3::ZERO {
            self.passing = None;
            return Some(Vec3::ZERO);
        }
        let goal = near.and_then(|near| self.goal(level, boom, look, eye, near.object, dt));
        if goal.is_none() {
            self.passing = None;
        }
        let (goal, seconds) = goal.map_or((Vec3::ZERO, SWING_SECONDS), |goal| (goal, STEP_SECONDS));
        let mut offset =
            Vec3::from_array(std::array::from_fn(|axis| self.offset[axis].follow(goal[axis], seconds, dt)));

        let touching = |offset: Vec3| level.nearest(eye + offset, boom.radius, Layers::SLIM);
        for _ in 0..3 {
            let Some(hit) = touching(offset) else { break };
            offset += Vec3::from(hit.normal) * (boom.radius - hit.distance + SKIN);
        }
        offset = within_walls(level, boom, eye, offset.clamp_length_max(FARTHEST + 2.0 * boom.radius));
        if touching(offset).is_some() {
            *self = Self::default();
            return touching(Vec3::ZERO).is_none().then_some(Vec3::ZERO);
        }
        for (spring, value) in self.offset.iter_mut().zip(offset.to_array()) {
            spring.value = value;
        }
        Some(offset)
    }

    /// Where the eye should be to pass `object`, if that lies across the camera's place.
    fn goal<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        boom: &Boom,
        look: Look,
        eye: Vec3,
        object: ObjectId,
        dt: f32,
    ) -> Option<Vec3> {
        let (right, radius) = (look.right(), boom.radius + ROOM);
        let far = 2.0 * (FARTHEST + radius);
        let edge = |side: f32| {
            let hit = level.only(object).sweep(
                eye + right * side * far,
                right * -side,
                2.0 * far,
                radius,
                Layers::SLIM,
            )?;
            Some(side * (far - hit.distance))
        };
        let (left_edge, right_edge) = (edge(-1.0)?, edge(1.0)?);
        let (middle, half_width) =
            (f32::midpoint(left_edge, right_edge), (right_edge - left_edge) / 2.0 + SKIN);
        // The least offset on a side: none, if the object is not in the way.
        let beside = |side: f32| side * (side * middle + half_width).max(0.0);
        let fits = |offset: Vec3| within_walls(level, boom, eye, offset) == offset;

        let mut passing = self.passing.filter(|passing| passing.object == object).unwrap_or_else(|| {
            let nearer = if middle > 0.0 { -1.0 } else { 1.0 };
            let side = if fits(right * beside(nearer)) { nearer } else { -nearer };
            Passing { object, side, middle, swing: None }
        });
        let (here, there) = (beside(passing.side), beside(-passing.side));
        if passing.swing.is_none() && here.abs() > there.abs() + 0.8 * half_width && fits(right * there) {
            let clear = |via: &Vec3| {
                let apex = right * middle + *via * half_width;
                level.nearest(eye + apex, boom.radius, Layers::SLIM).is_none() && fits(apex)
            };
            let via = [look.up(), -boom.direction, boom.direction].into_iter().find(clear);
            passing.swing = Some(Swing { progress: 0.0, via: via.unwrap_or(-boom.direction) });
        }
        let mut goal = right * here;
        if let Some(swing) = &mut passing.swing {
            swing.progress += dt / SWING_SECONDS + (middle - passing.middle).abs() / (2.0 * half_width);
            let (sin, cos) = (swing.progress.min(1.0) * PI).sin_cos();
            goal = right * (there + (here - there) * (1.0 + cos) / 2.0) + swing.via * half_width * sin;
            if swing.progress >= 1.0 {
                (passing.side, passing.swing) = (-passing.side, None);
            }
        }
        self.passing = Some(Passing { middle, ..passing });
        Some(goal)
    }
}

/// As much of `offset` as leaves the eye clear of walls and solids, with the character in sight.
fn within_walls<W: CollisionWorld + ?Sized>(
    level: &Level<'_, W>,
    boom: &Boom,
    eye: Vec3,
    offset: Vec3,
) -> Vec3 {
    let (direction, length) = offset.normalize_and_length();
    // The eye may be resting on a wall, and a sweep that starts in touch with one would not see it.
    let free = reach(level, eye, direction, length, (boom.radius - 2.0 * SKIN).max(0.0));
    let allowed = |offset: &Vec3| {
        let (sight, distance) = (eye + *offset - boom.pivot).normalize_and_length();
        level.nearest(eye + *offset, boom.radius - 3.0 * SKIN, BARRIERS).is_none()
            && level.sweep(boom.pivot, sight, distance, boom.radius / 4.0, Layers::WALL).is_none()
    };
    let offset = if free < length { direction * free } else { offset };
    [offset, offset * 0.75, offset * 0.5, offset * 0.25].into_iter().find(allowed).unwrap_or(Vec3::ZERO)
}

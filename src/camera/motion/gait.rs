//! How the character is moving.

use glam::Vec3;

use crate::camera::spring::{Smoothed, blend};
use crate::camera::tuning::WALK_FILTER;

/// How the character has been moving. Its speeds are in m/s.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gait {
    over_the_ground: Smoothed,
    /// Upward speed, filtered slowly so that steps read as a slope, and quickly for jumps.
    climb: f32,
    rise: f32,
    size: f32,
}

impl Gait {
    pub fn observe(&mut self, walked: Vec3, size: f32, dt: f32) {
        self.size = size;
        if dt < 1e-6 {
            return;
        }
        let velocity = walked / dt;
        self.over_the_ground.feed(velocity.with_y(0.0), WALK_FILTER, dt);
        self.climb += (velocity.y - self.climb) * blend(10.0 * WALK_FILTER, dt);
        self.rise += (velocity.y - self.rise) * blend(WALK_FILTER, dt);
    }

    fn speed(&self) -> f32 {
        self.over_the_ground.value.length()
    }

    /// The velocity less any jump or fall, which is whatever is steeper than stairs.
    pub fn velocity(&self) -> Vec3 {
        let steepest = 0.8 * self.speed();
        self.over_the_ground.value.with_y(self.climb.clamp(-steepest, steepest))
    }

    /// The character's own velocity, scaled to what it would be at a person's size.
    pub fn stride(&self) -> Vec3 {
        self.velocity() / self.size.max(1e-3)
    }

    pub fn changes_height(&self) -> bool {
        self.rise.abs().max(self.climb.abs()) > 0.1 * self.size
    }

    pub fn upward_speed(&self) -> f32 {
        self.rise
    }

    /// How fast the path bends about Y, in radians a second. A jolt from a wall is no bend, so it is bounded.
    pub fn bend(&self) -> f32 {
        let Smoothed { value: velocity, change, .. } = self.over_the_ground;
        (velocity.cross(change).y / (velocity.length_squared() + self.size * self.size)).clamp(-3.0, 3.0)
    }
}

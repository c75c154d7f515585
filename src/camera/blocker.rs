//! The blocker that the character is passing through, which the camera ignores.

use glam::Vec3;

use super::ObjectId;
use super::level::Level;
use super::world::Layers;

/// A blocker is ignored from when it touches the sphere at the pivot until it is a radius clear of it again. Without
/// that gap, a swimmer who bobs at the water's surface would switch it on and off.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Passing(Option<ObjectId>);

impl Passing {
    pub fn advance(&mut self, level: &Level<'_>, pivot: Vec3) -> Self {
        let radius = level.profile.collision.sphere_radius;
        let near = level.nearest(pivot, 2.0 * radius, Layers::BLOCKER);
        self.0 = near.filter(|hit| hit.distance < radius || Some(hit.object) == self.0).map(|hit| hit.object);
        *self
    }

    pub fn object(self) -> Option<ObjectId> {
        self.0
    }

    /// The blocker that will still be ignored when the pivot has come to `pivot`.
    pub fn from(mut self, level: &Level<'_>, pivot: Vec3) -> Option<ObjectId> {
        self.0?;
        self.advance(level, pivot).0
    }
}

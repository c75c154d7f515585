//! The blockers that the character is passing through, which the camera ignores.

use arrayvec::ArrayVec;
use glam::Vec3;

use super::ObjectId;
use super::level::Level;
use super::world::Layers;

/// A blocker is ignored from when it touches the sphere at the pivot until it is a radius clear of it again. Without
/// that gap, a swimmer who bobs at the water's surface would switch it on and off.
#[derive(Clone, Debug, Default)]
pub(super) struct Passing(ArrayVec<ObjectId, MOST>);

/// The most blockers that are passed at once: as many as meet at the corner of a box of them.
const MOST: usize = 3;

impl Passing {
    pub fn advance(&mut self, level: &Level<'_>, pivot: Vec3) -> &Self {
        *self = self.at(level, pivot);
        self
    }

    pub fn objects(&self) -> &[ObjectId] {
        &self.0
    }

    /// Those that will be ignored when the pivot has come to `pivot`. With none now, a forecast expects none.
    pub fn later(&self, level: &Level<'_>, pivot: Vec3) -> Self {
        if self.0.is_empty() { Self::default() } else { self.at(level, pivot) }
    }

    fn at(&self, level: &Level<'_>, pivot: Vec3) -> Self {
        let (radius, mut passing) = (level.profile.collision.sphere_radius, Self::default());
        while !passing.0.is_full()
            && let Some(hit) = level.excluding(&passing.0).nearest(pivot, 2.0 * radius, Layers::BLOCKER)
            && (hit.distance < radius || self.0.contains(&hit.object))
        {
            passing.0.push(hit.object);
        }
        passing
    }
}

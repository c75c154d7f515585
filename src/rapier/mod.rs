//! [`CollisionWorld`] for a rapier 0.36 world.
//!
//! It walks rapier's own tree of colliders, but finds contacts itself, in double precision. Rapier's sphere
//! sweeps are off by centimetres against shapes 100 m across, and that shows as jitter.

mod convex;
mod queries;
mod shapes;
mod tree;
#[cfg(feature = "sandbox")]
mod wide;

use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::prelude::{Collider, ColliderHandle, QueryPipeline};

use crate::camera::{CollisionWorld, Filter, Hit, Mover, ObjectId, Surface, Sweep, Vector};
pub(crate) use queries::{Colliders, PosedShape};
pub(crate) use tree::Tree;
#[cfg(feature = "sandbox")]
pub(crate) use wide::WideTree;

/// A rapier world as the camera sees it. It is cheap to make, so make one each frame.
///
/// Rapier finds nothing until its world has been stepped once.
pub struct RapierWorld<'a, F> {
    pipeline: QueryPipeline<'a>,
    surface_of: F,
}

impl<'a, F: Fn(ColliderHandle, &'a Collider) -> Option<Surface<'a>>> RapierWorld<'a, F> {
    /// Sees the colliders that pass the filter of `pipeline`. `surface_of` gives each its layer and tags, or
    /// `None` to leave it out, as it should for the character and for sensors.
    pub fn new(pipeline: QueryPipeline<'a>, surface_of: F) -> Self {
        Self { pipeline, surface_of }
    }
}

impl From<ColliderHandle> for ObjectId {
    fn from(handle: ColliderHandle) -> Self {
        let (index, generation) = handle.into_raw_parts();
        Self(u64::from(generation) << 32 | u64::from(index))
    }
}

impl From<ObjectId> for ColliderHandle {
    fn from(id: ObjectId) -> Self {
        Self::from_raw_parts(id.0 as u32, (id.0 >> 32) as u32)
    }
}

impl<'a, F: Fn(ColliderHandle, &'a Collider) -> Option<Surface<'a>>> Colliders for RapierWorld<'a, F> {
    fn tree(&self) -> &impl Tree {
        self.pipeline.bvh
    }

    fn shape(&self, leaf: u32, filter: &Filter<'_>) -> Option<PosedShape<'_>> {
        let (collider, handle) = self.pipeline.colliders.get_unknown_gen(leaf)?;
        let seen = filter.accepts(handle.into(), (self.surface_of)(handle, collider)?)
            && self.pipeline.filter.test(self.pipeline.bodies, handle, collider);
        seen.then(|| PosedShape { id: handle.into(), pose: *collider.position(), shape: collider.shape() })
    }
}

impl<'a, F: Fn(ColliderHandle, &'a Collider) -> Option<Surface<'a>>> CollisionWorld for RapierWorld<'a, F> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        self.first_contact(sweep, filter)
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        self.nearest_surface(point.into(), reach, filter)
    }

    fn movers(&self, point: Vector, reach: f32, filter: &Filter<'_>, report: &mut dyn FnMut(Mover)) {
        let QueryPipeline { bvh, bodies, colliders, .. } = self.pipeline;
        if bodies.is_empty() {
            return;
        }
        let mover = |leaf| {
            let body =
                bodies.get(colliders.get_unknown_gen(leaf)?.0.parent()?).filter(|body| body.is_moving())?;
            let mover = Mover::new(self.shape(leaf, filter)?.id, body.linvel());
            Some(mover.with_spin(body.center_of_mass(), body.angvel() * 1_f32.to_degrees()))
        };
        let region = Aabb::from_half_extents(point.into(), Vec3::splat(reach));
        bvh.intersect_aabb(&region).filter_map(mover).for_each(report);
    }
}

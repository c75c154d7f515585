//! A small rapier world of what lies round the character.
//!
//! Rapier's sweeps are off by decimetres against shapes hundreds of metres across, and far from the origin. So
//! the controller is given only the pieces within reach, cut to size and centred on the character.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::parry::shape::{SharedShape, TriMesh, TypedShape};
use rapier3d::prelude::{ColliderBuilder, ColliderSet, QueryFilter, QueryPipeline, RigidBodySet};

use super::WorldAt;
use crate::scene::Object;

/// Cuts are made this many metres out of reach, so that the character never meets one.
const BEYOND_REACH: f32 = 0.5;

pub(super) struct Nearby {
    colliders: ColliderSet,
    bodies: RigidBodySet,
    tree: Bvh,
    pub any_moving: bool,
}

impl Nearby {
    /// What stops the character within `reach` of `centre`, with `centre` as the origin.
    pub fn gather(world: WorldAt<'_>, centre: Vec3, reach: Vec3) -> Self {
        let region = Aabb::from_half_extents(Vec3::ZERO, reach);
        let (mut colliders, mut any_moving) = (ColliderSet::new(), false);
        for (_, object, pose) in world.only(Object::stops_the_character).objects_near(centre, reach) {
            let pose = Pose::from_parts(pose.translation - centre, pose.rotation);
            let count = colliders.len();
            add_pieces(&mut colliders, &object.shape, &pose, &region);
            any_moving |= object.moves && colliders.len() > count;
        }
        let bounds = colliders
            .iter()
            .map(|(handle, collider)| (handle.into_raw_parts().0 as usize, collider.compute_aabb()));
        Self {
            tree: Bvh::from_iter(BvhBuildStrategy::Binned, bounds),
            colliders,
            bodies: RigidBodySet::new(),
            any_moving,
        }
    }

    pub fn pipeline(&self) -> QueryPipeline<'_> {
        QueryPipeline {
            dispatcher: &DefaultQueryDispatcher,
            bvh: &self.tree,
            bodies: &self.bodies,
            colliders: &self.colliders,
            filter: QueryFilter::default(),
        }
    }
}

fn add_pieces(colliders: &mut ColliderSet, shape: &SharedShape, pose: &Pose, region: &Aabb) {
    let local = region.transform_by(&pose.inverse());
    let Some(kept) = shape.compute_local_aabb().intersection(&local.loosened(BEYOND_REACH)) else { return };
    let piece = match shape.as_typed_shape() {
        TypedShape::Compound(whole) => {
            for leaf in whole.bvh().intersect_aabb(&local) {
                let (at, part) = &whole.shapes()[leaf as usize];
                add_pieces(colliders, part, &(pose * at), region);
            }
            return;
        }
        TypedShape::Cuboid(_) => {
            let half = kept.half_extents();
            ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose.prepend_translation(kept.center()))
        }
        TypedShape::TriMesh(mesh) => match cut_mesh(mesh, pose, &local, &region.loosened(BEYOND_REACH)) {
            Some(piece) => ColliderBuilder::new(piece),
            None => return,
        },
        _ => ColliderBuilder::new(shape.clone()).position(*pose),
    };
    colliders.insert(piece);
}

/// The triangles of `mesh` that touch `local`, posed, and cut to `region`.
fn cut_mesh(mesh: &TriMesh, pose: &Pose, local: &Aabb, region: &Aabb) -> Option<SharedShape> {
    let (mut vertices, mut indices, mut polygon) = (Vec::new(), Vec::new(), Vec::new());
    for leaf in mesh.bvh().intersect_aabb(local) {
        polygon.clear();
        polygon.extend(mesh.triangle(leaf).vertices().map(|corner| pose * corner));
        if !polygon.iter().all(|&corner| region.contains_local_point(corner)) {
            region.clip_polygon(&mut polygon);
        }
        let first = vertices.len() as u32;
        let has_area =
            |&i: &usize| (polygon[i - 1] - polygon[0]).cross(polygon[i] - polygon[0]).length() > 1e-7;
        indices.extend(
            (2..polygon.len()).filter(has_area).map(|i| [first, first + i as u32 - 1, first + i as u32]),
        );
        vertices.extend_from_slice(&polygon);
    }
    SharedShape::trimesh(vertices, indices).ok()
}

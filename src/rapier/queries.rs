//! The camera's two queries over a tree of posed shapes.

use glam::{DVec3, Vec3, Vec3A};
use rapier3d::math::Pose;
use rapier3d::parry::partitioning::{Bvh, TraversalAction};
use rapier3d::parry::shape::Shape;

use super::convex::{Contact, Path};
use super::shapes;
use crate::camera::{Filter, Hit, ObjectId, Sweep};

/// Boxes in a tree are single precision, so they are widened by this, in metres.
const ROUNDING: f32 = 0.002;

pub(crate) struct PosedShape<'a> {
    pub id: ObjectId,
    pub pose: Pose,
    pub shape: &'a dyn Shape,
}

/// Shapes in a tree of bounding boxes.
pub(crate) trait Colliders {
    fn tree(&self) -> &Bvh;

    /// The shape at a leaf of the tree, if `filter` accepts it.
    fn shape(&self, leaf: u32, filter: &Filter<'_>) -> Option<PosedShape<'_>>;

    fn first_contact(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        let path = Path {
            origin: Vec3::from(sweep.origin).as_dvec3(),
            direction: Vec3::from(sweep.direction).as_dvec3(),
            length: sweep.length.into(),
            radius: sweep.radius.into(),
        };
        along_path(self.tree(), &path, |leaf, path| {
            let posed = self.shape(leaf, filter)?;
            Some((shapes::sweep(posed.shape, &posed.pose, path)?, posed.id))
        })
        .map(hit)
    }

    fn nearest_surface(&self, point: Vec3, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        let point = point.as_dvec3();
        near_point(self.tree(), point, reach.into(), |leaf, reach| {
            let posed = self.shape(leaf, filter)?;
            Some((shapes::nearest(posed.shape, &posed.pose, point, reach)?, posed.id))
        })
        .map(hit)
    }
}

fn hit((contact, object): (Contact, ObjectId)) -> Hit {
    Hit::new(contact.distance as f32, contact.normal.as_vec3(), object)
}

/// The first contact that `test` finds among the leaves along `path`. It is given the path up to the best so far.
#[inline]
pub(super) fn along_path<T>(
    tree: &Bvh,
    path: &Path,
    mut test: impl FnMut(u32, &Path) -> Option<(Contact, T)>,
) -> Option<(Contact, T)> {
    let origin = path.origin.as_vec3a();
    let direction = path.direction.as_vec3a();
    // Never infinite, which would give NaN for a box that starts exactly at the origin.
    let per_metre = direction.abs().max(Vec3A::splat(1e-20)).copysign(direction).recip();
    let reach = path.radius as f32 + ROUNDING;
    let (low, high) = (origin + reach, origin - reach);
    let (mut path, mut first) = (*path, None);
    let mut length = path.length as f32;
    tree.traverse(|node| {
        let (a, b) =
            ((Vec3A::from(node.mins()) - low) * per_metre, (Vec3A::from(node.maxs()) - high) * per_metre);
        if a.min(b).max_element().max(0.0) > a.max(b).min_element().min(length) {
            return TraversalAction::Prune;
        }
        if let Some(found) = node.leaf_data().and_then(|leaf| test(leaf, &path)) {
            path.length = found.0.distance;
            length = path.length as f32;
            first = Some(found);
        }
        TraversalAction::Continue
    });
    first
}

/// The nearest contact that `test` finds among the leaves within `reach`. It is given the best distance so far.
#[inline]
pub(super) fn near_point<T>(
    tree: &Bvh,
    point: DVec3,
    mut reach: f64,
    mut test: impl FnMut(u32, f64) -> Option<(Contact, T)>,
) -> Option<(Contact, T)> {
    let point = point.as_vec3a();
    let mut nearest = None;
    tree.traverse(|node| {
        let outside =
            (Vec3A::from(node.mins()) - point).max(point - Vec3A::from(node.maxs())).max(Vec3A::ZERO);
        if outside.length_squared() > (reach.max(0.0) as f32 + ROUNDING).powi(2) {
            return TraversalAction::Prune;
        }
        if let Some(found) = node.leaf_data().and_then(|leaf| test(leaf, reach))
            && found.0.distance < reach
        {
            reach = found.0.distance;
            nearest = Some(found);
        }
        TraversalAction::Continue
    });
    nearest
}

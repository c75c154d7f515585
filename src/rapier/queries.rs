//! The camera's two queries over a tree of posed shapes.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::shape::Shape;

use super::convex::{Contact, Path};
use super::shapes;
use super::tree::Tree;
use crate::camera::{Filter, Hit, ObjectId, Sweep};

pub(crate) struct PosedShape<'a> {
    pub id: ObjectId,
    pub pose: Pose,
    pub shape: &'a dyn Shape,
}

/// Shapes in a tree of bounding boxes.
pub(crate) trait Colliders {
    fn tree(&self) -> &impl Tree;

    /// The shape at a leaf of the tree, if `filter` accepts it.
    fn shape(&self, leaf: u32, filter: &Filter<'_>) -> Option<PosedShape<'_>>;

    fn first_contact(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        let path = Path {
            origin: Vec3::from(sweep.origin).as_dvec3(),
            direction: Vec3::from(sweep.direction).as_dvec3(),
            length: sweep.length.into(),
            radius: sweep.radius.into(),
        };
        self.tree()
            .along_path(&path, |leaf, path| {
                let posed = self.shape(leaf, filter)?;
                Some((shapes::sweep(posed.shape, &posed.pose, path)?, posed.id))
            })
            .map(hit)
    }

    fn nearest_surface(&self, point: Vec3, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        let point = point.as_dvec3();
        self.tree()
            .near_point(point, reach.into(), |leaf, reach| {
                let posed = self.shape(leaf, filter)?;
                Some((shapes::nearest(posed.shape, &posed.pose, point, reach)?, posed.id))
            })
            .map(hit)
    }
}

fn hit((contact, object): (Contact, ObjectId)) -> Hit {
    Hit::new(contact.distance as f32, contact.normal.as_vec3(), object)
}

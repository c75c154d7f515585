//! One solid or one piece of a mesh, and its triangles.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::shape::{SharedShape, TypedShape};

/// Sides of a round shape, as it is drawn.
const SIDES: u32 = 24;

#[derive(Clone)]
pub struct Part {
    pub shape: SharedShape,
    /// Its node's name if the file gives one, and that of the OBJ object that the node is a group of.
    pub(super) node: Option<String>,
    pub(super) outer: Option<String>,
    /// Its node is the file's only one, and has the file's name or none.
    pub(super) goes_by_entry: bool,
    /// Tells the parts of a split mesh apart.
    pub(super) mark: Option<String>,
    pub(super) is_whole_node: bool,
}

impl Part {
    /// The surface, for drawing and for finding floors.
    pub fn triangles(&self) -> Vec<[Vec3; 3]> {
        triangles(&self.shape, &Pose::IDENTITY)
    }
}

fn triangles(shape: &SharedShape, pose: &Pose) -> Vec<[Vec3; 3]> {
    let corners = |vertices: &[Vec3], indices: &[[u32; 3]]| {
        indices.iter().map(|triangle| triangle.map(|index| pose * vertices[index as usize])).collect()
    };
    let (vertices, indices) = match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => return corners(mesh.vertices(), mesh.indices()),
        TypedShape::Compound(whole) => {
            return whole.shapes().iter().flat_map(|(at, part)| triangles(part, &(pose * at))).collect();
        }
        TypedShape::Cuboid(cuboid) => cuboid.to_trimesh(),
        TypedShape::Cylinder(cylinder) => cylinder.to_trimesh(SIDES),
        TypedShape::Capsule(capsule) => capsule.to_trimesh(SIDES, SIDES / 2),
        TypedShape::Ball(ball) => ball.to_trimesh(SIDES, SIDES / 2),
        TypedShape::ConvexPolyhedron(hull) => hull.to_trimesh(),
        _ => return Vec::new(),
    };
    corners(&vertices, &indices)
}

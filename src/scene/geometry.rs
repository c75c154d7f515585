//! A scene's shapes as rapier shapes and as triangles.

use std::path::{Path, PathBuf};

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::{SharedShape, TypedShape};
use rayon::prelude::*;

use super::format::{Shape, UpAxis};
use super::import;
use crate::files::{self, Error, Result, Stamp};

/// Sides of a round shape, as it is drawn.
const SIDES: u32 = 24;

/// What one entry of a scene is made of, in its own space. Scenes share it for as long as it does not change.
pub struct Geometry {
    pub shape: Shape,
    /// One for a simple shape; one for each node of a mesh.
    pub parts: Vec<Part>,
    /// As in the file, before any clean-up.
    pub triangle_count: usize,
    /// The files that it was read from.
    pub files: Vec<Stamp>,
}

pub struct Part {
    /// The node's name, where it has one of its own.
    pub name: Option<String>,
    pub shape: SharedShape,
}

impl Geometry {
    pub fn new(shape: &Shape) -> Result<Self> {
        let solid = match *shape {
            Shape::Mesh { ref path, scale, up } => return Self::of_mesh(path, scale, up),
            Shape::Box { size: [x, y, z] } => SharedShape::cuboid(x / 2.0, y / 2.0, z / 2.0),
            Shape::Cylinder { radius, height } => SharedShape::cylinder(height / 2.0, radius),
            Shape::Capsule { radius, height } => {
                SharedShape::capsule_y((height / 2.0 - radius).max(0.0), radius)
            }
            Shape::Sphere { radius } => SharedShape::ball(radius),
            Shape::Ramp { size } => ramp(size.into())?,
            Shape::Stairs { size, steps } => stairs(size.into(), steps),
        };
        let part = Part { name: None, shape: solid };
        Ok(Self {
            shape: shape.clone(),
            triangle_count: part.triangles().len(),
            parts: vec![part],
            files: Vec::new(),
        })
    }

    /// Whether a mesh is so tall and so wide that its units are probably centimetres: a room 2 m high measures 200.
    pub fn looks_like_centimetres(&self) -> bool {
        let bounds =
            self.parts.iter().map(|part| part.shape.compute_local_aabb()).reduce(|a, b| a.merged(&b));
        bounds.is_some_and(|bounds| bounds.extents().min_element() >= 180.0)
    }

    fn of_mesh(path: &Path, scale: f32, up: UpAxis) -> Result<Self> {
        // Stamped before reading, so that a file that changes meanwhile is read again.
        let first = Stamp::of(path);
        let model = import::load(path)?;
        let place = |v: Vec3| scale * if up == UpAxis::Z { Vec3::new(v.x, v.z, -v.y) } else { v };
        if model.bounds.iter().any(|&corner| place(corner).abs().max_element() > 1e7) {
            let cause = format!("at a scale of {scale} the mesh reaches beyond 10,000 km");
            return Err(Error::new(cause).in_file(path.display()).remedy("lower its `scale`"));
        }
        let unnamed = model.nodes.len() == 1 && model.nodes[0].name == files::stem(path);
        let parts = model.nodes.into_par_iter().map(|node| {
            let shape = SharedShape::trimesh(node.vertices.into_iter().map(place).collect(), node.triangles)
                .map_err(|error| {
                    Error::new(format!("cannot use node `{}`: {error}", node.name)).in_file(path.display())
                })?;
            Ok(Part { name: (!unnamed).then_some(node.name), shape })
        });
        Ok(Self {
            shape: Shape::Mesh { path: PathBuf::from(path), scale, up },
            parts: parts.collect::<Result<_>>()?,
            triangle_count: model.triangles_in_file,
            files: std::iter::once(first)
                .chain(model.files.iter().skip(1).map(|file| Stamp::of(file)))
                .collect(),
        })
    }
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

fn ramp(size: Vec3) -> Result<SharedShape> {
    let corners = [(-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
        .into_iter()
        .flat_map(|(y, z)| [-1.0, 1.0].map(|x| Vec3::new(x, y, z) * size / 2.0));
    let faces = [[0, 2, 3], [0, 3, 1], [2, 4, 5], [2, 5, 3], [0, 1, 5], [0, 5, 4], [0, 4, 2], [1, 3, 5]];
    SharedShape::convex_mesh(corners.collect(), &faces).ok_or_else(|| {
        Error::new(format!("a ramp of size {size} is too thin")).remedy("make it thicker, or use a Box")
    })
}

fn stairs(size: Vec3, steps: u32) -> SharedShape {
    let (rise, tread) = (size.y / steps as f32, size.z / steps as f32);
    let step = |index: u32| {
        let height = rise * (index + 1) as f32;
        let centre = Vec3::new(0.0, (height - size.y) / 2.0, size.z / 2.0 - tread * (index as f32 + 0.5));
        (Pose::from_translation(centre), SharedShape::cuboid(size.x / 2.0, height / 2.0, tread / 2.0))
    };
    SharedShape::compound((0..steps).map(step).collect())
}

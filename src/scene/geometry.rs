//! A scene's shapes as rapier shapes and as triangles.

use std::path::{Path, PathBuf};

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::shape::SharedShape;
use rayon::prelude::*;

use super::format::{Shape, UpAxis};
use super::hints::{Hint, hints};
use super::part::Part;
use super::{colliders, import, split};
use crate::files::{self, Error, Result, Stamp};

/// What one entry of a scene is made of, in its own space. Scenes share it for as long as it does not change.
#[derive(Clone)]
pub struct Geometry {
    pub shape: Shape,
    /// One for a simple shape; one for each node of a mesh, or for each connected part if it is split.
    pub parts: Vec<Part>,
    /// The number of triangles in the file, before any clean-up.
    pub triangle_count: usize,
    /// The files that it was read from.
    pub files: Vec<Stamp>,
    pub hints: Vec<Hint>,
    pub warnings: Vec<String>,
    /// If the mesh has collision meshes: how many of its nodes the game would not collide with.
    pub scenery: Option<usize>,
}

impl Geometry {
    /// The geometry of `shape`. A mesh is left whole, even if it asks to be split.
    pub fn new(shape: &Shape) -> Result<Self> {
        let solid = match *shape {
            Shape::Mesh { ref path, scale, up, colliders, .. } => {
                return Self::of_mesh(path, scale, up, colliders);
            }
            Shape::Box { size: [x, y, z] } => SharedShape::cuboid(x / 2.0, y / 2.0, z / 2.0),
            Shape::Cylinder { radius, height } => SharedShape::cylinder(height / 2.0, radius),
            Shape::Capsule { radius, height } => {
                SharedShape::capsule_y((height / 2.0 - radius).max(0.0), radius)
            }
            Shape::Sphere { radius } => SharedShape::ball(radius),
            Shape::Ramp { size } => ramp(size.into())?,
            Shape::Stairs { size, steps } => stairs(size.into(), steps),
        };
        let part = Part {
            shape: solid,
            node: None,
            outer: None,
            goes_by_entry: true,
            mark: None,
            is_whole_node: true,
        };
        Ok(Self {
            shape: shape.clone(),
            triangle_count: part.triangles().len(),
            parts: vec![part],
            files: Vec::new(),
            hints: Vec::new(),
            warnings: Vec::new(),
            scenery: None,
        })
    }

    /// This whole mesh in its connected parts, unless there would be more than `most`.
    pub(super) fn split(&self, most: usize) -> Option<Self> {
        let mut shape = self.shape.clone();
        let Shape::Mesh { scale, split, .. } = &mut shape else { return None };
        *split = true;
        Some(Self { parts: split::split(&self.parts, *scale, most)?, shape, ..self.clone() })
    }

    fn of_mesh(path: &Path, scale: f32, up: UpAxis, colliders: bool) -> Result<Self> {
        // Stamped before reading, so that a file that changes meanwhile is read again.
        let first = Stamp::of(path);
        let model = import::load(path)?;
        let place = |v: Vec3| scale * if up == UpAxis::Z { Vec3::new(v.x, v.z, -v.y) } else { v };
        if model.bounds.iter().any(|&corner| place(corner).abs().max_element() > 1e7) {
            let cause = format!("at a scale of {scale} the mesh reaches beyond 10,000 km");
            return Err(Error::new(cause).in_file(path.display()).remedy("lower its `scale`"));
        }
        let goes_by_entry = model.nodes.len() == 1 && model.nodes[0].name == files::stem(path);
        let collides = colliders::collides(
            model.nodes.iter().map(|node| [Some(node.name.as_str()), node.outer.as_deref()]),
        );
        let is_used = |index: usize| !colliders || collides.as_ref().is_none_or(|collides| collides[index]);
        let parts =
            model.nodes.into_par_iter().enumerate().filter(|(index, _)| is_used(*index)).map(|(_, node)| {
                let shape =
                    SharedShape::trimesh(node.vertices.into_iter().map(place).collect(), node.triangles)
                        .map_err(|error| {
                            Error::new(format!("cannot use node `{}`: {error}", node.name))
                                .in_file(path.display())
                        })?;
                let name = (node.is_named || !goes_by_entry).then_some(node.name);
                Ok(Part {
                    shape,
                    node: name,
                    outer: node.outer,
                    goes_by_entry,
                    mark: None,
                    is_whole_node: true,
                })
            });
        let (parts, mut warnings) = (parts.collect::<Result<Vec<_>>>()?, model.warnings);
        if colliders && collides.is_none() {
            warnings.push("has no node that is named as a collision mesh, so all of it is used".into());
        }
        Ok(Self {
            shape: Shape::Mesh { path: PathBuf::from(path), scale, up, split: false, colliders },
            hints: hints(&parts, up),
            scenery: collides.map(|collides| collides.iter().filter(|&&does| !does).count()),
            parts,
            warnings,
            triangle_count: model.triangles_in_file,
            files: std::iter::once(first)
                .chain(model.files.iter().skip(1).map(|file| Stamp::of(file)))
                .collect(),
        })
    }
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

//! The camera's view of a scene: a tree of its walls, cut into pieces, and a tree of everything else.
//!
//! An exported level is often many meshes whose boxes overlap, one for each material. A sweep through them would
//! search each one's own tree, so their triangles share one.

use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{Shape, Triangle};

use crate::camera::Layer;
use crate::rapier::WideTree;
use crate::scene::Object;

/// Meshes are cut up, smallest first, until there are this many pieces. The trees are built again whenever a layer
/// changes, which must stay quick.
const MOST_PIECES: usize = 100_000;

/// An object, or one triangle of it.
pub(super) struct Piece {
    pub object: u32,
    pub triangle: Option<Triangle>,
}

pub(super) struct Pieces {
    pub tree: WideTree,
    pub pieces: Vec<Piece>,
}

impl Pieces {
    /// The visible occluders, and the rest. `bounds` has each object's box.
    pub fn walls_and_others(objects: &[Object], bounds: &[Aabb]) -> [Self; 2] {
        let triangles =
            |index: usize| objects[index].shape.as_trimesh().map_or(0, |mesh| mesh.indices().len());
        let is_wall = |&index: &usize| objects[index].layer == Layer::Occluder && objects[index].visible;
        let (mut walls, others): (Vec<_>, Vec<_>) = (0..objects.len()).partition(is_wall);
        walls.sort_by_key(|&index| triangles(index));
        [(walls, true), (others, false)].map(|(indices, cuts)| {
            let (mut pieces, mut boxes) = (Vec::new(), Vec::new());
            for index in indices {
                let (object, fits) = (&objects[index], pieces.len() + triangles(index) <= MOST_PIECES);
                if let Some(mesh) = object.shape.as_trimesh().filter(|_| cuts && fits && !object.moves) {
                    boxes.extend(mesh.triangles().map(|triangle| triangle.compute_aabb(&object.pose)));
                    pieces.extend(
                        mesh.triangles().map(|it| Piece { object: index as u32, triangle: Some(it) }),
                    );
                } else {
                    boxes.push(bounds[index]);
                    pieces.push(Piece { object: index as u32, triangle: None });
                }
            }
            Self { tree: WideTree::new(&boxes), pieces }
        })
    }
}

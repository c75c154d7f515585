//! Scenes: their format, the built-in ones, and mesh import.

mod assemble;
mod body;
mod cheap;
mod colliders;
mod fields;
mod filing;
mod format;
mod geometry;
mod groups;
mod hints;
mod import;
mod layers;
mod limits;
mod part;
mod score;
mod script;
mod split;
mod suggest;
#[cfg(test)]
mod tests;
mod validate;

use std::sync::Arc;

use glam::{EulerRot, Quat, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::shape::SharedShape;

use crate::camera::{Layer, ObjectId};
use crate::files::Result;
use assemble::make_geometry;
pub use body::{Body, Spawn};
pub use cheap::Cheap;
pub use format::{Entry, LayerRule, SceneFile, Shape, UpAxis};
pub use geometry::Geometry;
pub use hints::Hint;
pub use import::is_mesh_path;
pub use layers::NodeKeys;
use layers::Rules;
pub use limits::LIMIT;
pub use part::Part;
pub use score::{Better, Score};
pub use script::{Script, Step};
pub use suggest::{Change, suggest};
pub use validate::{COORDINATE, MAX_OBJECTS, MAX_ZONES, SCALE, SIZE};

/// The scenes inside the binary, by name.
pub const BUILT_IN: [(&str, &str); 8] = [
    ("corner", include_str!("../../scenes/corner.ron")),
    ("clutter", include_str!("../../scenes/clutter.ron")),
    ("stairs", include_str!("../../scenes/stairs.ron")),
    ("pillars", include_str!("../../scenes/pillars.ron")),
    ("doorway", include_str!("../../scenes/doorway.ron")),
    ("street", include_str!("../../scenes/street.ron")),
    ("cramped", include_str!("../../scenes/cramped.ron")),
    ("keep", include_str!("../../scenes/keep.ron")),
];

/// A new scene is called this, with a number if need be.
pub const UNTITLED: &str = "untitled";

/// A scene with its meshes read and its layers worked out.
pub struct Scene {
    pub file: SceneFile,
    /// One for each entry of the file.
    pub geometry: Vec<Arc<Geometry>>,
    /// An object's id is its index here.
    pub objects: Vec<Object>,
    /// For each rule of the file, how many objects it is the first to match.
    pub rule_matches: Vec<usize>,
    /// Round all objects, moving ones at their start.
    pub bounds: Aabb,
    /// What looks wrong, but does not keep it from opening.
    pub warnings: Vec<String>,
}

/// One thing that the camera can name.
pub struct Object {
    pub name: String,
    pub layer: Layer,
    pub visible: bool,
    /// The index of its entry in the file, and of its part in that entry's geometry.
    pub entry: usize,
    pub part: usize,
    pub shape: SharedShape,
    /// Where it is at time zero.
    pub pose: Pose,
    pub bounds: Aabb,
    /// A rule or its key in `nodes` gave it its layer.
    pub has_chosen_layer: bool,
    pub moves: bool,
}

impl Object {
    pub fn is_mesh(&self) -> bool {
        self.shape.as_trimesh().is_some()
    }

    pub fn is_blocker(&self) -> bool {
        self.layer == Layer::Occluder && !self.visible
    }

    pub fn stops_the_character(&self) -> bool {
        self.layer != Layer::Ghost && !self.is_blocker()
    }
}

impl Entry {
    /// Where the entry is at `scene_t` seconds.
    pub fn pose_at(&self, scene_t: f64) -> Pose {
        Pose::from_parts(self.position_at(scene_t), Self::turn_by(self.rotation))
    }

    /// The turn that an entry's `rotation` stands for.
    pub fn turn_by(degrees: [f32; 3]) -> Quat {
        let [x, y, z] = degrees.map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, y, x, z)
    }

    pub fn position_at(&self, scene_t: f64) -> Vec3 {
        self.position_and_velocity(scene_t).0
    }

    /// The entry's velocity at `scene_t` seconds, in m/s.
    pub fn velocity_at(&self, scene_t: f64) -> Vec3 {
        self.position_and_velocity(scene_t).1
    }

    fn position_and_velocity(&self, scene_t: f64) -> (Vec3, Vec3) {
        let Some(&(period, last)) = self.path.last() else { return (self.position.into(), Vec3::ZERO) };
        let t = if period > 0.0 { scene_t.rem_euclid(period.into()) as f32 } else { 0.0 };
        match self.path.partition_point(|key| key.0 <= t) {
            0 => (self.path[0].1.into(), Vec3::ZERO),
            next if next == self.path.len() => (last.into(), Vec3::ZERO),
            next => {
                let [(start, from), (end, to)] =
                    [next - 1, next].map(|key| (self.path[key].0, Vec3::from(self.path[key].1)));
                (from.lerp(to, (t - start) / (end - start)), (to - from) / (end - start))
            }
        }
    }
}

impl Scene {
    /// Reads the meshes of `file`, except those that `earlier` has and that have not changed on disk.
    pub fn load<'a>(file: SceneFile, earlier: impl IntoIterator<Item = &'a Self>) -> Result<Self> {
        let (geometry, mut warnings) =
            make_geometry(&file, earlier.into_iter().flat_map(|scene| &scene.geometry))?;
        let (rules, mut rule_matches, mut objects) =
            (Rules::new(&file.rules), vec![0; file.rules.len()], Vec::new());
        for (index, (entry, made)) in file.objects.iter().zip(&geometry).enumerate() {
            let (keys, pose) = (NodeKeys::new(entry), entry.pose_at(0.0));
            warnings.extend(keys.strays(&made.parts));
            objects.extend(made.parts.iter().enumerate().map(|(part_index, part)| {
                let (bounds, own) = (exact_bounds(&part.shape, &pose), keys.own_layer(part));
                let rule =
                    rules.first(entry, part, bounds.extents()).inspect(|&rule| rule_matches[rule] += 1);
                Object {
                    name: part.shown_name(entry),
                    layer: own
                        .or(rule.map(|rule| file.rules[rule].layer))
                        .or(entry.layer)
                        .unwrap_or_default(),
                    has_chosen_layer: if made.files.is_empty() {
                        own.is_none() && rule.is_some()
                    } else {
                        own.is_some() || rule.is_some()
                    },
                    visible: entry.visible,
                    entry: index,
                    part: part_index,
                    shape: part.shape.clone(),
                    pose,
                    bounds,
                    moves: entry.path.len() > 1,
                }
            }));
        }
        let bounds = objects.iter().map(|object| object.bounds).reduce(|a, b| a.merged(&b));
        Ok(Self {
            bounds: bounds.unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO)),
            file,
            geometry,
            objects,
            rule_matches,
            warnings,
        })
    }

    /// Whether both have meshes, and the very same ones in the same places, split or not.
    pub fn has_the_meshes_of(&self, other: &Self) -> bool {
        let meshes = |scene: &Self| -> Vec<_> {
            let all = scene.geometry.iter().zip(scene.file.objects.iter());
            let meshes = all.filter(|(_, entry)| matches!(entry.shape, Shape::Mesh { .. }));
            meshes
                .map(|(geometry, entry)| (entry.shape.unsplit(), geometry.files.clone(), entry.pose_at(0.0)))
                .collect()
        };
        let own = meshes(self);
        !own.is_empty() && own == meshes(other)
    }

    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(id.0 as usize)
    }

    /// The first object called `name`.
    pub fn find(&self, name: &str) -> Option<ObjectId> {
        self.objects.iter().position(|object| object.name == name).map(|index| ObjectId(index as u64))
    }

    /// The name of `id`, or nothing.
    pub fn name_of(&self, id: Option<ObjectId>) -> &str {
        id.and_then(|id| self.object(id)).map_or("", |object| &object.name)
    }

    /// Where `object` is at `scene_t` seconds.
    pub fn pose_of(&self, object: &Object, scene_t: f64) -> Pose {
        if !object.moves {
            return object.pose;
        }
        Pose::from_parts(self.file.objects[object.entry].position_at(scene_t), object.pose.rotation)
    }

    pub fn part_of(&self, object: &Object) -> &Part {
        &self.geometry[object.entry].parts[object.part]
    }

    /// The triangles of `object`, where it is at time zero.
    pub fn faces_of<'a>(&self, object: &'a Object) -> impl Iterator<Item = [Vec3; 3]> + use<'a> {
        self.part_of(object).triangles().into_iter().map(|face| face.map(|corner| object.pose * corner))
    }

    pub fn triangle_count(&self) -> usize {
        self.geometry.iter().map(|geometry| geometry.triangle_count).sum()
    }
}

fn exact_bounds(shape: &SharedShape, pose: &Pose) -> Aabb {
    match shape.as_trimesh() {
        Some(mesh) => Aabb::from_points(mesh.vertices().iter().map(|&vertex| pose * vertex)),
        None => shape.compute_aabb(pose),
    }
}

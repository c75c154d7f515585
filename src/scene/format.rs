//! A scene as it is written in RON.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Cheap;
use super::body::{Body, Spawn};
use super::fields::{bare, is_default};
use super::limits::Limits;
use super::script::Script;
use crate::camera::{Layer, Zone};
use crate::files;

/// The newest scene format.
pub(super) const VERSION: u32 = 2;

/// Everything that a scene file says. Paths of meshes and takes are absolute here, and relative to the file on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scene", default, deny_unknown_fields)]
pub struct SceneFile {
    pub(super) version: u32,
    pub name: String,
    /// Found on a floor if left out.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub spawn: Option<Spawn>,
    #[serde(skip_serializing_if = "is_default")]
    pub character: Body,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<LayerRule>,
    pub objects: Cheap<Vec<Entry>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub zones: Vec<Zone>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub takes: Vec<Script>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub take_files: Vec<PathBuf>,
    #[serde(skip_serializing_if = "is_default")]
    pub limits: Limits,
}

impl Default for SceneFile {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: String::new(),
            spawn: None,
            character: Body::default(),
            rules: Vec::new(),
            objects: Cheap::default(),
            zones: Vec::new(),
            takes: Vec::new(),
            take_files: Vec::new(),
            limits: Limits::default(),
        }
    }
}

/// Gives a layer to objects whose name matches a pattern with `*` and `?`, that have a tag, or that are narrow.
/// All that are given must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LayerRule {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub name: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub tag: String,
    /// It matches only objects that are under this many metres across, along both X and Z.
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub narrower_than: Option<f32>,
    pub layer: Layer,
}

/// One item of `objects`. A mesh becomes one object for each of its nodes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(default)]
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "bare")]
    pub layer: Option<Layer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(default = "yes", skip_serializing_if = "Clone::clone")]
    pub visible: bool,
    pub shape: Shape,
    #[serde(default, skip_serializing_if = "is_default")]
    pub position: [f32; 3],
    /// Degrees about X, Y and Z, applied Z first, then X, then Y.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rotation: [f32; 3],
    /// Seconds and position: linear, repeating, and in place of `position`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<(f32, [f32; 3])>,
    /// Layers for single nodes of a mesh, by name. Names that the mesh has lost are kept, in case they return.
    #[serde(default, skip_serializing_if = "is_default")]
    pub nodes: Cheap<BTreeMap<String, Layer>>,
}

/// Sizes are whole extents in metres, about the object's position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    Box {
        size: [f32; 3],
    },
    Cylinder {
        radius: f32,
        height: f32,
    },
    Capsule {
        radius: f32,
        height: f32,
    },
    Sphere {
        radius: f32,
    },
    /// A wedge that rises towards −Z.
    Ramp {
        size: [f32; 3],
    },
    /// Square steps that rise towards −Z.
    Stairs {
        size: [f32; 3],
        steps: u32,
    },
    Mesh {
        path: PathBuf,
        #[serde(default = "one")]
        scale: f32,
        #[serde(default, skip_serializing_if = "is_default")]
        up: UpAxis,
        /// Each connected part is an object of its own.
        #[serde(default, skip_serializing_if = "is_default")]
        split: bool,
        /// Only the nodes that the game would collide with are used, as their names say.
        #[serde(default, skip_serializing_if = "is_default")]
        colliders: bool,
    },
}

impl Shape {
    /// A whole mesh, in metres and with Y up.
    pub fn mesh(path: impl Into<PathBuf>) -> Self {
        Self::Mesh { path: path.into(), scale: 1.0, up: UpAxis::Y, split: false, colliders: false }
    }

    #[must_use]
    pub fn unsplit(&self) -> Self {
        let mut whole = self.clone();
        if let Self::Mesh { split, .. } = &mut whole {
            *split = false;
        }
        whole
    }
}

/// The axis that points up in a mesh file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum UpAxis {
    #[default]
    Y,
    Z,
}

fn yes() -> bool {
    true
}

fn one() -> f32 {
    1.0
}

impl Entry {
    pub fn new(name: impl Into<String>, layer: Layer, shape: Shape, position: [f32; 3]) -> Self {
        Self {
            name: name.into(),
            layer: Some(layer),
            tags: Vec::new(),
            visible: true,
            shape,
            position,
            rotation: [0.0; 3],
            path: Vec::new(),
            nodes: Cheap::default(),
        }
    }
}

impl SceneFile {
    pub fn new(name: impl Into<String>, objects: Vec<Entry>) -> Self {
        Self { name: name.into(), objects: objects.into(), ..Self::default() }
    }

    /// A floor, and a spawn on it.
    pub fn blank(name: &str) -> Self {
        let floor =
            Entry::new("floor", Layer::Occluder, Shape::Box { size: [30.0, 1.0, 30.0] }, [0.0, -0.5, 0.0]);
        Self { spawn: Some(Spawn::default()), ..Self::new(name, vec![floor]) }
    }

    /// A scene of one mesh, all of it `Occluder`.
    pub fn of_mesh(path: &Path) -> Self {
        let name = files::stem(path);
        let shape = Shape::mesh(files::absolute(path));
        Self::new(name.clone(), vec![Entry::new(name, Layer::Occluder, shape, [0.0; 3])])
    }

    /// `stem` and the lowest number after it that no entry has.
    pub fn unused_name(&self, stem: &str) -> String {
        let numbers: HashSet<usize> = self
            .objects
            .iter()
            .filter_map(|entry| entry.name.strip_prefix(stem)?.trim_start().parse().ok())
            .collect();
        format!("{stem} {}", (1..=numbers.len() + 1).find(|number| !numbers.contains(number)).unwrap_or(1))
    }

    pub(super) fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let meshes = self.objects.iter_mut().filter_map(|entry| match &mut entry.shape {
            Shape::Mesh { path, .. } => Some(path),
            _ => None,
        });
        meshes.chain(&mut self.take_files)
    }
}

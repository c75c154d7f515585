//! A scene as it is written in RON.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

use super::Cheap;
use super::limits::Limits;
use super::script::Script;
use crate::camera::{Layer, Zone};
use crate::files::{self, Error, Result, Source};

/// The newest scene format.
const VERSION: u32 = 2;
const MAX_BYTES: u64 = 32 << 20;

/// Everything that a scene file says. Paths of meshes and takes are absolute here, and relative to the file on disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Scene", default, deny_unknown_fields)]
pub struct SceneFile {
    version: u32,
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

/// Where the character's feet start, and its facing in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spawn {
    pub position: [f32; 3],
    pub facing: f32,
}

/// The character's size in metres, and its speeds in m/s.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    pub height: f32,
    pub radius: f32,
    pub step_height: f32,
    pub jump_height: f32,
    pub walk_speed: f32,
    pub sprint_speed: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            height: 1.8,
            radius: 0.35,
            step_height: 0.4,
            jump_height: 1.1,
            walk_speed: 3.5,
            sprint_speed: 7.0,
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

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Writes an optional field with no `Some(..)`.
#[expect(clippy::ref_option, reason = "serde passes the field by reference")]
pub(super) fn bare<T: Serialize, S: Serializer>(
    value: &Option<T>,
    out: S,
) -> std::result::Result<S::Ok, S::Error> {
    match value {
        Some(value) => value.serialize(out),
        None => out.serialize_none(),
    }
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

    pub fn read(path: &Path) -> Result<Self> {
        let mut scene = Self::parse(&Source::read(path, MAX_BYTES)?)?;
        let file = files::absolute(path);
        for named in scene.paths() {
            // A scene saved by hand on Windows has backslashes.
            *named = file.with_file_name("").join(named.to_string_lossy().replace('\\', "/"));
        }
        if scene.name.is_empty() {
            scene.name = files::stem(path);
        }
        Ok(scene)
    }

    pub fn parse(source: &Source) -> Result<Self> {
        let mut scene: Self = files::parse_ron(source, "Scene", VERSION)?;
        super::validate::check(&scene, source)?;
        for (index, entry) in scene.objects.iter_mut().enumerate().filter(|(_, entry)| entry.name.is_empty())
        {
            entry.name = format!("object {}", index + 1);
        }
        // What an older version lacks is off, so no value changes.
        Ok(Self { version: VERSION, ..scene })
    }

    /// The text of this scene for a file at `path`, with one object a line.
    pub fn to_ron(&self, path: &Path) -> Result<String> {
        let mut scene = Self { version: VERSION, ..self.clone() };
        // Real paths, since `..` from a linked folder does not lead back the way one came.
        let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let folder = real(&files::absolute(path).with_file_name(""));
        for named in scene.paths() {
            let located = real(&named.with_file_name("")).join(named.file_name().unwrap_or_default());
            if let Some(relative) = pathdiff::diff_paths(located, &folder) {
                *named = relative.to_string_lossy().replace('\\', "/").into();
            }
        }
        let style = ron::ser::PrettyConfig::new().depth_limit(2).new_line("\n");
        let text = ron::ser::to_string_pretty(&scene, style)
            .map_err(|error| Error::new(format!("cannot write the scene: {error}")))?;
        Ok(format!("Scene{text}\n"))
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

    fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let meshes = self.objects.iter_mut().filter_map(|entry| match &mut entry.shape {
            Shape::Mesh { path, .. } => Some(path),
            _ => None,
        });
        meshes.chain(&mut self.take_files)
    }
}

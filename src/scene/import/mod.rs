//! Reads glTF, GLB and OBJ files into named triangle meshes. Materials and textures are never opened.

mod builder;
mod gltf;
mod obj;
mod polygon;
mod source;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use glam::Vec3;

use crate::files::{Error, Result};
use builder::Builder;
use source::{Format, Source};

/// The most triangles in one model, with every instance counted.
pub const MAX_TRIANGLES: usize = 10_000_000;
/// The most bytes in a mesh file, its external buffers and what they unpack to, all together.
pub const MAX_FILE_BYTES: u64 = 2 << 30;
/// Enough for the most triangles with no corner shared.
const MAX_VERTICES: usize = 3 * MAX_TRIANGLES;
/// The most nodes or groups in one model.
const MAX_NODES: usize = 1_000_000;
/// At this distance from the origin, neighbouring `f32` values are a whole unit apart.
const MAX_COORDINATE: f64 = 1e7;

/// The geometry of a mesh file, in the file's own units and axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The parts, in the order of the file. Never empty.
    pub nodes: Vec<Node>,
    /// The count before clean-up: a face of n corners is n − 2, zero-area ones included.
    pub triangles_in_file: usize,
    /// The lowest and highest corner of the box around those triangles.
    pub bounds: [Vec3; 2],
    /// Every file read, for live reload: the mesh first, then its external buffers.
    pub files: Vec<PathBuf>,
    /// What looks wrong with the file. Each is the rest of a sentence that starts with the file's name.
    pub warnings: Vec<String>,
}

/// One named part, in the file's own world space: transforms are applied, and mirrored parts keep
/// their outward winding. It has no zero-area or non-finite triangles and no unused vertices.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// Unique in the model. Repeats of a name get " (2)", " (3)" and so on, in the order of the file.
    pub name: String,
    /// The name is the file's own, and no stand-in.
    pub is_named: bool,
    /// The name of the OBJ object that it is a group of.
    pub outer: Option<String>,
    /// The corners of the triangles.
    pub vertices: Vec<Vec3>,
    /// Indices into `vertices`. Never empty.
    pub triangles: Vec<[u32; 3]>,
}

/// Whether the extension is a mesh format's, in any case. That includes formats that [`load`] refuses,
/// so that it can say how to convert them.
pub fn is_mesh_path(path: &Path) -> bool {
    Format::by_extension(path).is_some()
}

/// Reads a glTF, GLB or OBJ file. Buffers are never fetched from a URL.
///
/// # Errors
///
/// If the file is unreadable, damaged, in another format, beyond a limit or without triangles.
pub fn load(path: &Path) -> Result<Model> {
    read(path).map_err(|error| error.in_file(path.display()))
}

fn read(path: &Path) -> Result<Model> {
    let source = Source::new(path);
    let (format, bytes) = source.read_mesh()?;
    let mut builder = Builder::new(&crate::files::stem(path));
    match format {
        Format::Gltf => gltf::read(bytes, &source, &mut builder)?,
        Format::Obj => obj::read(&bytes, &mut builder)?,
        Format::Other(name) => return Err(source::unsupported(name)),
    }
    builder.finish(source.into_files())
}

/// An error that only a fresh copy of the file can mend.
fn damaged(cause: impl Into<String>) -> Error {
    Error::new(cause).remedy("the file is damaged or incomplete: export or copy it again")
}

/// Refuses more than `limit` of `things`.
fn check_limit(count: usize, limit: usize, things: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::new(format!("the model has at least {count} {things}, and the limit is {limit}"))
        .remedy("export the collision or greybox mesh, or one part of the level at a time"))
}

/// Runs another crate's decoder on untrusted data, and turns its error or panic into ours.
fn guarded<T, E: std::fmt::Display>(
    data: &str,
    decode: impl FnOnce() -> std::result::Result<T, E>,
) -> Result<T> {
    match catch_unwind(AssertUnwindSafe(decode)) {
        Ok(result) => result.map_err(|error| damaged(format!("cannot decode {data}: {error}"))),
        Err(_) => Err(damaged(format!("cannot decode {data}: the decoder gave up"))),
    }
}

//! Reads files within the size limit, and tells what they really are.

use std::cell::{Cell, RefCell};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::{MAX_FILE_BYTES, damaged};
use crate::files::{Error, Result};

/// A mesh format.
#[derive(Clone, Copy)]
pub enum Format {
    /// JSON or binary.
    Gltf,
    Obj,
    /// One that is recognised but not read, by name.
    Other(&'static str),
}

impl Format {
    pub fn by_extension(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gltf" | "glb" => Self::Gltf,
            "obj" => Self::Obj,
            "fbx" => Self::Other("FBX"),
            "blend" | "blend1" => Self::Other("Blender"),
            "dae" => Self::Other("COLLADA"),
            "stl" => Self::Other("STL"),
            "ply" => Self::Other("PLY"),
            "usd" | "usda" | "usdc" | "usdz" => Self::Other("USD"),
            "3ds" | "max" => Self::Other("3ds Max"),
            "ma" | "mb" => Self::Other("Maya"),
            "c4d" => Self::Other("Cinema 4D"),
            "skp" => Self::Other("SketchUp"),
            "abc" => Self::Other("Alembic"),
            "3mf" => Self::Other("3MF"),
            "x3d" | "wrl" => Self::Other("X3D and VRML"),
            _ => return None,
        })
    }

    /// Sees through a renamed file.
    fn by_content(bytes: &[u8]) -> Option<Self> {
        let signatures = [
            ("glTF", Self::Gltf),
            ("{", Self::Gltf),
            ("Kaydara FBX", Self::Other("FBX")),
            ("; FBX", Self::Other("FBX")),
            ("BLENDER", Self::Other("Blender")),
        ];
        signatures.into_iter().find(|(start, _)| bytes.starts_with(start.as_bytes())).map(|found| found.1)
    }
}

/// The refusal of a [`Format::Other`].
pub fn unsupported(format: &str) -> Error {
    Error::new(format!("{format} files are not supported"))
        .remedy("export the level as GLB, glTF or OBJ; in Blender, use File > Export > glTF 2.0")
}

/// A mesh file and those it refers to, which share one allowance of [`MAX_FILE_BYTES`].
pub struct Source<'a> {
    mesh: &'a Path,
    files: RefCell<Vec<PathBuf>>,
    bytes_spent: Cell<u64>,
}

impl<'a> Source<'a> {
    pub fn new(mesh: &'a Path) -> Self {
        Self { mesh, files: RefCell::default(), bytes_spent: Cell::new(0) }
    }

    /// The path of a file that the mesh names.
    pub fn beside_mesh(&self, name: &str) -> PathBuf {
        self.mesh.with_file_name(name)
    }

    /// Reads the mesh file itself.
    pub fn read_mesh(&self) -> Result<(Format, Vec<u8>)> {
        let by_extension = Format::by_extension(self.mesh);
        if let Some(Format::Other(name)) = by_extension {
            return Err(unsupported(name));
        }
        let bytes = self.read(self.mesh, "the mesh file", "check the path, or choose the file again")?;
        let format = Format::by_content(&bytes).or(by_extension).ok_or_else(|| {
            Error::new("this is not a glTF, GLB or OBJ file").remedy("choose a .gltf, .glb or .obj file")
        })?;
        Ok((format, bytes))
    }

    /// Reads a file, which errors call `what`.
    pub fn read(&self, path: &Path, what: &str, remedy_if_missing: &str) -> Result<Vec<u8>> {
        let unreadable = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => Error::new(format!("{what} is missing")).remedy(remedy_if_missing),
            _ => Error::new(format!("cannot read {what}: {error}"))
                .remedy("check that you may read it, and that no other program is writing it"),
        };
        let metadata = fs::metadata(path).map_err(unreadable)?;
        if !metadata.is_file() {
            let kind = if metadata.is_dir() { "a folder" } else { "a device or pipe" };
            return Err(Error::new(format!("{what} is {kind}, not a file")).remedy(remedy_if_missing));
        }
        self.spend(metadata.len())?;
        let bytes = fs::read(path).map_err(unreadable)?;
        if bytes.is_empty() {
            return Err(damaged(format!("{what} is empty")));
        }
        if bytes.starts_with(b"version https://git-lfs") {
            return Err(Error::new(format!("{what} is a Git LFS pointer, not the data itself"))
                .remedy("run `git lfs install` and `git lfs pull` in its repository"));
        }
        self.files.borrow_mut().push(path.to_owned());
        Ok(bytes)
    }

    /// Takes `bytes` from the allowance. Call it before allocating them.
    pub fn spend(&self, bytes: u64) -> Result<()> {
        let total = self.bytes_spent.get().saturating_add(bytes);
        if total > MAX_FILE_BYTES {
            let (size, limit) = (total.div_ceil(1 << 20), MAX_FILE_BYTES >> 20);
            return Err(Error::new(format!(
                "the model takes at least {size} MiB, and the limit is {limit} MiB"
            ))
            .remedy("export it without textures, or one part of the level at a time"));
        }
        self.bytes_spent.set(total);
        Ok(())
    }

    /// Every file read, once each, with the mesh first.
    pub fn into_files(self) -> Vec<PathBuf> {
        let mut files = self.files.into_inner();
        if let Some(buffers) = files.get_mut(1..) {
            buffers.sort();
        }
        files.dedup();
        files
    }
}

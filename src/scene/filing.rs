//! Reading a scene from its file, and writing it back.

use std::path::Path;

use super::format::{SceneFile, VERSION};
use super::{BUILT_IN, UNTITLED, is_mesh_path};
use crate::files::{self, Error, Opened, Origin, Result, Source};

const MAX_BYTES: u64 = 32 << 20;

impl SceneFile {
    /// A built-in scene, a scene file or a bare mesh.
    pub fn open(origin: &Origin) -> Result<Opened<Self>> {
        let value = match origin {
            Origin::BuiltIn(name) if name.starts_with(UNTITLED) => Self::blank(name),
            Origin::BuiltIn(name) => Self::parse(&Source::built_in("scene", name, &BUILT_IN)?)?,
            Origin::File(path) if is_mesh_path(path) => Self::of_mesh(path),
            Origin::File(path) => return Self::read(path),
        };
        Ok(Opened { value, warning: None })
    }

    pub fn read(path: &Path) -> Result<Opened<Self>> {
        let source = Source::read(path, MAX_BYTES)?;
        let mut scene = Self::parse(&source)?;
        let file = files::absolute(path);
        for named in scene.paths() {
            // A scene saved by hand on Windows has backslashes.
            *named = file.with_file_name("").join(named.to_string_lossy().replace('\\', "/"));
        }
        if scene.name.is_empty() {
            scene.name = files::stem(path);
        }
        Ok(Opened { value: scene, warning: source.warning })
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
}

//! Telling what a file holds, when the designer has only said to open it.

use std::path::Path;

use super::{Error, Result, Source};

const MAX_BYTES: u64 = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Profile,
    Scene,
    Take,
}

impl FileKind {
    /// By its extension, and for RON by its type name or else its fields.
    pub fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "csv" | "tsv" | "txt" => Ok(Self::Take),
            "ron" => {
                let source = Source::read(path, MAX_BYTES)?;
                let code = source.text.lines().map(|line| line.split("//").next().unwrap_or_default());
                let mut words = code
                    .flat_map(|line| line.split('"').step_by(2))
                    .flat_map(|part| part.split(|letter: char| !letter.is_alphanumeric()));
                let kind = words.find_map(|word| match word {
                    "Scene" | "objects" | "spawn" => Some(Self::Scene),
                    "Profile" => Some(Self::Profile),
                    _ => None,
                });
                Ok(kind.unwrap_or(Self::Profile))
            }
            _ => Err(Error::new("Boomlab does not know this kind of file")
                .in_file(path.display())
                .remedy("open a profile or scene (.ron), a take (.csv) or a mesh (.gltf, .glb, .obj)")),
        }
    }
}

/// Whether the RON file at `path` has comments, which saving over it would drop.
pub fn has_comments(path: &Path) -> bool {
    let commented =
        |line: &str| line.split('"').step_by(2).any(|code| code.contains("//") || code.contains("/*"));
    Source::read(path, MAX_BYTES).is_ok_and(|source| source.text.lines().any(commented))
}

//! Telling what a file holds, when the designer has only said to open it.

use std::path::Path;

use super::tokens::tokens;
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
                let kind = tokens(&source.text).find_map(|token| match token.text {
                    "Scene" | "objects" | "spawn" => Some(Self::Scene),
                    "Profile" => Some(Self::Profile),
                    _ => None,
                });
                Ok(kind.unwrap_or(Self::Profile))
            }
            _ => Err(Error::new(if path.is_dir() {
                "this is a folder"
            } else {
                "Boomlab does not know this kind of file"
            })
            .in_file(path.display())
            .remedy("open a profile or scene (.ron), a take (.csv) or a mesh (.gltf, .glb, .obj)")),
        }
    }
}

/// Whether the RON file at `path` has comments, which saving over it would drop.
pub fn has_comments(path: &Path) -> bool {
    Source::read(path, MAX_BYTES).is_ok_and(|Source { text, .. }| {
        let mut end = 0;
        let mut gaps = tokens(&text).map(|token| std::mem::replace(&mut end, token.span().end)..token.start);
        gaps.any(|gap| !text[gap].trim().is_empty()) || !text[end..].trim().is_empty()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_are_told_from_code() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file.ron");
        for (text, kind, commented) in [
            ("/* for the Scene\nwith objects */ (rig: (distance: 3))", FileKind::Profile, true),
            (r#"(notes: "a \" Scene // here")"#, FileKind::Profile, false),
            ("(name: \"Profile\", objects: []) // last", FileKind::Scene, true),
        ] {
            std::fs::write(&path, text).unwrap();
            assert_eq!((FileKind::of(&path).unwrap(), has_comments(&path)), (kind, commented), "{text}");
        }
    }
}

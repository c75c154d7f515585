//! Where a profile, scene or take comes from, and whether its file has changed.

use std::fmt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Error, Result, Source, nearest_name};

/// A name inside the binary, or a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Origin {
    BuiltIn(String),
    File(PathBuf),
}

impl Origin {
    /// An argument with an extension or a path separator is a file.
    pub fn of_argument(argument: impl AsRef<Path>) -> Self {
        let path = argument.as_ref();
        match path.to_str() {
            Some(name) if path.extension().is_none() && !name.contains(['/', '\\']) => {
                Self::BuiltIn(name.to_owned())
            }
            _ => Self::File(path.to_owned()),
        }
    }

    /// The same origin, from whatever folder the program is started in.
    #[must_use]
    pub fn absolute(&self) -> Self {
        self.path().map_or_else(|| self.clone(), |path| Self::File(absolute(path)))
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::BuiltIn(_) => None,
            Self::File(path) => Some(path),
        }
    }
}

impl fmt::Display for Origin {
    /// The name alone, with no folder.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(name) => f.write_str(name),
            Self::File(path) => path.file_name().unwrap_or(path.as_os_str()).display().fmt(f),
        }
    }
}

impl Source {
    /// The text called `name` in a table of built-in things of one `kind`.
    pub fn built_in(kind: &str, name: &str, table: &[(&str, &str)]) -> Result<Self> {
        match table.iter().find(|(known, _)| *known == name) {
            Some((_, text)) => Ok(Self::new(name, *text)),
            None => Err(unknown_name(kind, name, &table.iter().map(|(known, _)| *known).collect::<Vec<_>>())),
        }
    }
}

/// The error for a `name` that is none of the `known` things of one `kind`.
pub fn unknown_name(kind: &str, name: &str, known: &[&str]) -> Error {
    let list = format!("choose one of {}", known.join(", "));
    Error::new(format!("there is no {kind} called `{name}`")).remedy(
        match nearest_name(name, known.iter().copied()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if Path::new(name).is_file() => format!("for the file of that name, write ./{name}"),
            None => list,
        },
    )
}

/// A file as it was at one time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub path: PathBuf,
    /// When it was written, and its length. `None` if it was not there.
    seen: Option<(SystemTime, u64)>,
}

impl Stamp {
    pub fn of(path: &Path) -> Self {
        let seen = path.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
        Self { path: path.to_owned(), seen }
    }

    pub fn is_current(&self) -> bool {
        *self == Self::of(&self.path)
    }
}

/// A file's name, without its folder and extension.
pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// `path` from the root, so that it still holds when the program is started in another folder.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

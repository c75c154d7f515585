//! The take files of a scene, and the scene of a take file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Take;
use crate::files::{self, Error, Origin, Result, Stamp, is_same_file};
use crate::scene::{SceneFile, is_mesh_path};

/// The most that the take files of one scene may weigh together.
const MOST_BYTES: u64 = 256 << 20;
/// The most scene files that are read in looking for a take's own.
const MOST_CANDIDATES: usize = 200;

/// One of a scene's `take_files`. One that cannot be read costs only itself.
#[derive(Clone)]
pub struct Filed {
    pub stamp: Stamp,
    pub take: Result<Arc<Take>>,
}

impl Filed {
    /// Reads `paths`, except those that `earlier` has and that have not changed on disk.
    pub(super) fn read_all(paths: &[PathBuf], earlier: &[Self]) -> Vec<Self> {
        let mut bytes = 0;
        let read = |path: &PathBuf| {
            bytes += path.metadata().map_or(0, |file| file.len());
            let known = earlier
                .iter()
                .find(|known| known.stamp.path == *path && known.take.is_ok() && known.stamp.is_current());
            known.cloned().unwrap_or_else(|| {
                let stamp = Stamp::of(path);
                let take = if bytes > MOST_BYTES {
                    Err(Error::new(format!(
                        "the scene's take files are over {} MiB together",
                        MOST_BYTES >> 20
                    )))
                } else {
                    Take::read(path).map(Arc::new)
                };
                Self { stamp, take }
            })
        };
        paths.iter().map(read).collect()
    }

    /// Why it is left out, if it is.
    pub fn complaint(&self) -> Option<String> {
        let cause = self.take.as_ref().err()?.cause();
        Some(format!("the take file {} is left out: {cause}", self.stamp.path.display()))
    }
}

/// The level that the take file at `path` seems to be for: a scene that lists it, among `recent` or in its folder or
/// the one above, or else a scene or mesh beside it with whose name its own starts.
pub fn home_of(path: &Path, recent: &[PathBuf]) -> Option<Origin> {
    let path = files::absolute(path);
    let entries =
        path.ancestors().skip(1).take(2).flat_map(|folder| folder.read_dir().into_iter().flatten().flatten());
    let near: Vec<_> = entries.take(50 * MOST_CANDIDATES).map(|entry| entry.path()).collect();
    let is_ron = |file: &&PathBuf| file.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("ron"));
    let lists_it = |file: &&PathBuf| {
        SceneFile::read(file)
            .is_ok_and(|scene| scene.value.take_files.iter().any(|it| is_same_file(it, &path)))
    };
    let name = files::stem(&path);
    let is_namesake = |file: &&PathBuf| {
        let rest = name.strip_prefix(&files::stem(file)).filter(|_| file.parent() == path.parent());
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
            && (is_mesh_path(file) || (is_ron(file) && SceneFile::read(file).is_ok()))
    };
    let listing = recent.iter().chain(&near).filter(is_ron).take(MOST_CANDIDATES).find(lists_it);
    listing
        .or_else(|| {
            near.iter().filter(is_namesake).max_by_key(|file| (files::stem(file).len(), is_ron(file)))
        })
        .cloned()
        .map(Origin::File)
}

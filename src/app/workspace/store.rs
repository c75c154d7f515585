//! What outlasts the window: preferences, recent files, the bookmark, and work that was not saved.

use std::fs::File;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::bookmark::Bookmark;
use super::document::Draft;
use crate::app::Notices;
use crate::app::options::Preferences;
use crate::files::{self, Error, Origin, Result, Source};
use crate::profile::Profile;
use crate::scene::SceneFile;
use crate::take::Take;

const MOST_RECENT: usize = 12;
/// The largest file of preferences or bookmark, and of unsaved work.
const SMALL_BYTES: u64 = 4 << 20;
const UNSAVED_BYTES: u64 = 1 << 30;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Remembered {
    pub preferences: Preferences,
    /// The files that were opened lately, newest first.
    pub profiles: Vec<PathBuf>,
    pub scenes: Vec<PathBuf>,
    pub takes: Vec<PathBuf>,
}

/// Puts `path` first in a list of recent files.
pub fn remember(recent: &mut Vec<PathBuf>, path: &Path) {
    let path = files::absolute(path);
    recent.retain(|known| *known != path);
    recent.insert(0, path);
    recent.truncate(MOST_RECENT);
}

/// Work that is in no file of the designer's. The newest of each kind comes last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Unsaved {
    pub profiles: Vec<Draft<Profile>>,
    pub scenes: Vec<Draft<SceneFile>>,
    pub takes: Vec<UnsavedTake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UnsavedTake {
    pub scene: Origin,
    name: String,
    csv: String,
}

impl Unsaved {
    /// Whether all of it can be read. If not, its file is set aside, so that nothing in it is lost.
    fn is_whole(&self) -> bool {
        self.takes.iter().all(|take| take.take().is_ok())
            && self.profiles.iter().all(|draft| draft.value.check().is_ok())
    }
}

impl UnsavedTake {
    pub fn new(scene: Origin, take: &Take) -> Self {
        Self { scene, name: take.name.clone(), csv: take.to_csv() }
    }

    pub fn take(&self) -> Result<Take> {
        Take::parse(&self.name, &Source::new(&self.name, &self.csv))
    }
}

/// Boomlab's own folder. Each window has a file there for its unsaved work, and holds a lock beside it for as
/// long as it lives. So a file with no lock on it was left by a window that ended, however it ended.
pub struct Store {
    folder: PathBuf,
    own: PathBuf,
    lock: Option<File>,
    /// Files whose work this window has taken over, with their locks.
    adopted: Vec<(PathBuf, File)>,
}

impl Store {
    /// In `BOOMLAB_HOME` if that is set, else where the system keeps an application's data.
    pub fn of_user() -> Self {
        let usual = || {
            etcetera::choose_base_strategy()
                .map_or_else(|_| std::env::temp_dir(), |user| user.data_dir())
                .join("boomlab")
        };
        Self::at(std::env::var_os("BOOMLAB_HOME").map_or_else(usual, PathBuf::from))
    }

    pub fn at(folder: PathBuf) -> Self {
        let own = folder.join(format!("unsaved-{:016x}.ron", fastrand::u64(..)));
        Self { folder, own, lock: None, adopted: Vec::new() }
    }

    /// Preferences that cannot be read are not worth an error, and start afresh.
    pub fn remembered(&self) -> Remembered {
        read(&self.folder.join("preferences.ron"), SMALL_BYTES).unwrap_or_default()
    }

    pub fn set_remembered(&self, remembered: &Remembered) -> Result<()> {
        self.write(&self.folder.join("preferences.ron"), remembered)
    }

    /// `None` on a first run. One that cannot be read holds no work, and is passed over.
    pub fn bookmark(&self) -> Option<Bookmark> {
        read(&self.folder.join("bookmark.ron"), SMALL_BYTES)
    }

    pub fn set_bookmark(&self, bookmark: &Bookmark) -> Result<()> {
        self.write(&self.folder.join("bookmark.ron"), bookmark)
    }

    /// Takes over what ended windows left. Their files stay until this window has written its own.
    pub fn adopt_unsaved(&mut self, notices: &mut Notices) -> Unsaved {
        let files = self.folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut left: Vec<_> = files
            .filter(|path| {
                files::stem(path).starts_with("unsaved-") && path.extension() == Some("ron".as_ref())
            })
            .collect();
        left.sort_by_key(|path| path.metadata().and_then(|file| file.modified()).ok());
        let mut all = Unsaved::default();
        for path in left {
            let Some(lock) = lock(&path) else { continue };
            if let Some(unsaved) = read::<Unsaved>(&path, UNSAVED_BYTES).filter(Unsaved::is_whole) {
                all.profiles.extend(unsaved.profiles);
                all.scenes.extend(unsaved.scenes);
                all.takes.extend(unsaved.takes);
                self.adopted.push((path, lock));
            } else if path.exists() {
                let aside = path.with_extension("damaged");
                let kept = if std::fs::rename(&path, &aside).is_ok() { aside } else { path };
                notices.warn(format!(
                    "Unsaved work from an earlier window is damaged, and cannot be restored. Its text is in {}",
                    kept.display()
                ));
            }
        }
        all
    }

    pub fn set_unsaved(&mut self, unsaved: &Unsaved) -> Result<()> {
        if *unsaved == Unsaved::default() {
            self.adopted.extend(self.lock.take().map(|lock| (self.own.clone(), lock)));
        } else {
            let _ = std::fs::create_dir_all(&self.folder);
            self.lock = self.lock.take().or_else(|| lock(&self.own));
            self.write(&self.own, unsaved)?;
        }
        for (path, lock) in self.adopted.drain(..) {
            let _ = std::fs::remove_file(&path);
            drop(lock);
            let _ = std::fs::remove_file(path.with_extension("lock"));
        }
        Ok(())
    }

    fn write(&self, path: &Path, value: &impl Serialize) -> Result<()> {
        let _ = std::fs::create_dir_all(&self.folder);
        let text =
            ron::to_string(value).map_err(|error| Error::new(error.to_string()).in_file(path.display()))?;
        files::save(path, text.as_bytes())
    }
}

fn lock(path: &Path) -> Option<File> {
    File::create(path.with_extension("lock")).ok().filter(|file| file.try_lock().is_ok())
}

fn read<T: serde::de::DeserializeOwned>(path: &Path, max_bytes: u64) -> Option<T> {
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.from_str(&Source::read(path, max_bytes).ok()?.text).ok()
}

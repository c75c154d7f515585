//! A pack's files are drafted in a temporary folder, and only put in place once all are there.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::files::{self, Error, Result, Source};

pub const INDEX: &str = "index.html";
/// Lists the pack's files with their checksums. A later pack replaces only what is still as it is listed.
const MANIFEST: &str = ".boomlab-pack";
const MANIFEST_BYTES: u64 = 1 << 20;
const PARTS: [&str; 3] = ["plots", "clips", "profiles"];

pub struct Folder {
    drafts: TempDir,
    goal: PathBuf,
    inputs: Vec<PathBuf>,
}

impl Folder {
    pub(super) fn new(goal: &Path, inputs: &[PathBuf]) -> Result<Self> {
        let failed = |error| Error::writing(goal, &error);
        let folder = Self {
            drafts: tempfile::tempdir().map_err(failed)?,
            goal: goal.to_owned(),
            inputs: inputs.to_vec(),
        };
        PARTS.iter().try_for_each(|part| fs::create_dir(folder.draft(part))).map_err(failed)?;
        if goal.exists() && !goal.is_dir() {
            return Err(Error::new("this is a file, and a review pack is a folder")
                .in_file(goal.display())
                .remedy("choose another name"));
        }
        folder.may_replace(INDEX, &folder.untouched_files()).map(|()| folder)
    }

    /// Where the file `name` of the pack is drafted.
    pub(super) fn draft(&self, name: &str) -> PathBuf {
        self.drafts.path().join(name)
    }

    /// The files of an earlier pack that nobody has changed since, each with its line of the manifest.
    fn untouched_files(&self) -> BTreeMap<String, String> {
        let is_in_pack = |name: &str| {
            let is_plain = |name: &str| !name.starts_with('.') && !name.contains(['/', '\\', ':']);
            name == INDEX
                || name.split_once('/').is_some_and(|(part, name)| PARTS.contains(&part) && is_plain(name))
        };
        let untouched = |line: &str| {
            let name = line.split_once(' ').map(|(_, name)| name).filter(|name| is_in_pack(name))?;
            let now = line_for(name, &fs::read(self.goal.join(name)).ok()?);
            (now.trim_end() == line).then(|| (name.to_owned(), now))
        };
        Source::read(&self.goal.join(MANIFEST), MANIFEST_BYTES)
            .map(|source| source.text)
            .unwrap_or_default()
            .lines()
            .filter_map(untouched)
            .collect()
    }

    fn may_replace(&self, name: &str, untouched: &BTreeMap<String, String>) -> Result<()> {
        files::spare(&self.inputs, Some(&self.goal.join(name)))?;
        if self.goal.join(name).exists() && !untouched.contains_key(name) {
            let cause = "this would be replaced, and is not as an earlier review pack left it";
            return Err(Error::new(cause)
                .in_file(self.goal.join(name).display())
                .remedy("choose another folder"));
        }
        Ok(())
    }

    /// Puts the pack in place, page last, and returns the page's path. Other files in the folder stay.
    pub fn publish(self) -> Result<PathBuf> {
        let in_part = |part: &'static str| {
            let entries = self.draft(part).read_dir().into_iter().flatten().flatten();
            entries.map(move |entry| format!("{part}/{}", entry.file_name().display()))
        };
        // A path such as `new/../pack` leads nowhere until its folders are made, and would pass every check.
        fs::create_dir_all(&self.goal).map_err(|error| Error::writing(&self.goal, &error))?;
        let (earlier, mut drafts) = (self.untouched_files(), Vec::new());
        for name in PARTS.into_iter().flat_map(in_part).chain([INDEX.to_owned()]) {
            self.may_replace(&name, &earlier)?;
            let bytes = fs::read(self.draft(&name)).map_err(|error| Error::writing(&self.goal, &error))?;
            drafts.push((name, bytes));
        }
        let put = |name: &str, bytes: &[u8]| {
            let path = self.goal.join(name);
            fs::create_dir_all(path.with_file_name("")).map_err(|error| Error::writing(&path, &error))?;
            files::save(&path, bytes)
        };
        // Both packs are listed meanwhile, so that one that is cut short can be replaced too.
        let manifest: String = drafts.iter().map(|(name, bytes)| line_for(name, bytes)).collect();
        put(MANIFEST, (earlier.values().cloned().collect::<String>() + &manifest).as_bytes())?;
        drafts.iter().try_for_each(|(name, bytes)| put(name, bytes))?;
        for stale in earlier.keys().filter(|name| drafts.iter().all(|draft| draft.0 != **name)) {
            let path = self.goal.join(stale);
            if files::spare(&self.inputs, Some(&path)).is_ok() {
                let _ = fs::remove_file(path);
            }
        }
        put(MANIFEST, manifest.as_bytes()).map(|()| self.goal.join(INDEX))
    }
}

fn line_for(name: &str, bytes: &[u8]) -> String {
    format!("{:08x} {name}\n", crc32fast::hash(bytes))
}

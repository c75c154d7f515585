//! A pack's files are drafted in a temporary folder, and only put in place once all are there.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::files::{self, Error, Result};

pub const INDEX: &str = "index.html";
/// Marks a page as ours, so that a later pack may replace it and what it links to.
pub(super) const MARK: &str = r#"<meta name="generator" content="Boomlab review pack">"#;
const PARTS: [&str; 3] = ["plots", "clips", "profiles"];

pub struct Folder {
    drafts: TempDir,
    goal: PathBuf,
}

impl Folder {
    pub(super) fn new(goal: &Path) -> Result<Self> {
        let failed = |error| Error::writing(goal, &error);
        let folder = Self { drafts: tempfile::tempdir().map_err(failed)?, goal: goal.to_owned() };
        PARTS.iter().try_for_each(|part| fs::create_dir(folder.draft(part))).map_err(failed)?;
        if goal.exists() && !goal.is_dir() {
            return Err(Error::new("this is a file, and a review pack is a folder")
                .in_file(goal.display())
                .remedy("choose another name"));
        }
        folder.may_replace(INDEX, &folder.earlier_files()).map(|()| folder)
    }

    /// Where the file `name` of the pack is drafted.
    pub(super) fn draft(&self, name: &str) -> PathBuf {
        self.drafts.path().join(name)
    }

    /// The files of a pack that is in the folder already: its page, and what that links to.
    fn earlier_files(&self) -> Vec<String> {
        let page = fs::read_to_string(self.goal.join(INDEX)).ok().filter(|page| page.contains(MARK));
        let is_ours = |link: &&str| {
            let is_plain = |name: &str| !name.starts_with('.') && !name.contains(['/', '\\', ':']);
            link.split_once('/').is_some_and(|(part, name)| PARTS.contains(&part) && is_plain(name))
        };
        page.iter()
            .flat_map(|page| page.split('"').filter(is_ours).chain([INDEX]))
            .map(String::from)
            .collect()
    }

    fn may_replace(&self, name: &str, earlier: &[String]) -> Result<()> {
        if self.goal.join(name).exists() && !earlier.iter().any(|known| known == name) {
            let cause = "this is no part of an earlier review pack, and would be replaced";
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
        let names: Vec<_> = PARTS.into_iter().flat_map(in_part).chain([INDEX.to_owned()]).collect();
        let earlier = self.earlier_files();
        names.iter().try_for_each(|name| self.may_replace(name, &earlier))?;
        for name in &names {
            let path = self.goal.join(name);
            let bytes = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::read(self.draft(name)));
            files::save(&path, &bytes.map_err(|error| Error::writing(&path, &error))?)?;
        }
        for stale in earlier.iter().filter(|name| !names.contains(name)) {
            let _ = fs::remove_file(self.goal.join(stale));
        }
        Ok(self.goal.join(INDEX))
    }
}

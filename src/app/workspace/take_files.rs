//! Adding, renaming and removing the take files of the open scene.

use std::path::{Path, PathBuf};

use super::history::Edit;
use super::{Event, Which, Workspace, remember};
use crate::app::Notices;
use crate::files::{self, Error, Result, is_same_file};

impl Workspace {
    pub fn add_take_file(&mut self, path: &Path, notices: &mut Notices) -> Result<()> {
        let path = files::absolute(path);
        let rest = self.change_take_files(true, |listed| {
            if !listed.iter().any(|known| is_same_file(known, &path)) {
                listed.push(path.clone());
            }
        })?;
        notices.tell(format!("{} is now a take of {}{rest}", files::stem(&path), self.scene.value.name));
        Ok(())
    }

    pub(super) fn remove_take_file(&mut self, path: &Path, notices: &mut Notices) -> Result<()> {
        let rest =
            self.change_take_files(true, |listed| listed.retain(|known| !is_same_file(known, path)))?;
        notices.tell(format!("Removed {} from the scene, and left its file alone{rest}", files::stem(path)));
        Ok(())
    }

    pub fn replace_take_file(&mut self, lost: &Path, found: &Path, notices: &mut Notices) -> Result<()> {
        let rest = self.change_take_files(true, |listed| {
            listed
                .iter_mut()
                .filter(|known| *known == lost)
                .for_each(|known| *known = files::absolute(found));
        })?;
        notices.tell(format!("The scene now has {}{rest}", found.display()));
        Ok(())
    }

    /// A take is named by its file, so this renames the file.
    pub(super) fn rename_take_file(&mut self, path: &Path, name: &str, notices: &mut Notices) -> Result<()> {
        let refuse = |cause: String| Err(Error::new(cause).remedy("choose another name"));
        if let Some(letter) =
            name.chars().find(|letter| letter.is_control() || r#"/\:*?"<>|"#.contains(*letter))
        {
            return refuse(format!(
                "a take is named by its file, and a file's name cannot have {letter:?} in it"
            ));
        }
        let to = path.with_file_name(name).with_added_extension(path.extension().unwrap_or("csv".as_ref()));
        if name.is_empty() || name.starts_with('.') {
            return refuse("a take's name cannot be empty, or start with a dot".into());
        } else if self.stage.takes().iter().any(|take| take.name == name) {
            return refuse(format!("the scene has a take called {name:?} already"));
        } else if to.exists() && !is_same_file(path, &to) {
            return refuse(format!("{} exists already", to.display()));
        } else if matches!(self.own_file(Which::Scene), Some((_, Some(_))))
            && self.scene.saved.take_files.iter().any(|it| it == path)
        {
            let cause =
                "the scene's file has comments or has changed on disk, so it would go on naming the old take";
            return Err(Error::new(cause).remedy("save the scene first"));
        }
        std::fs::rename(path, &to).map_err(|error| Error::writing(&to, &error))?;
        let rename = |listed: &mut Vec<PathBuf>| {
            listed.iter_mut().filter(|known| *known == path).for_each(|known| known.clone_from(&to));
        };
        let rest = self.change_take_files(false, rename).inspect_err(|_| drop(std::fs::rename(&to, path)))?;
        self.scene_drafts.iter_mut().for_each(|draft| rename(&mut draft.value.take_files));
        // Undo cannot bring the old file back, so no step may name it.
        self.history.amend(|edit| {
            if let Edit::Scene(scene) = edit {
                rename(&mut scene.take_files);
            }
        });
        self.remembered.takes.retain(|known| known != path);
        remember(&mut self.remembered.takes, &to);
        self.events.push(Event::TakeRenamed(name.to_owned()));
        notices.tell(format!(
            "Renamed the take's file to {}{rest}",
            to.file_name().unwrap_or_default().display()
        ));
        Ok(())
    }

    /// Changes the list in the open scene and, where that loses nothing, in the scene's file. Other edits stay
    /// unsaved. Returns the words for what is left to do. If the file cannot be written, nothing changes.
    fn change_take_files(
        &mut self,
        can_be_undone: bool,
        change: impl Fn(&mut Vec<PathBuf>),
    ) -> Result<&'static str> {
        let (mut edited, mut saved) = (self.scene.value.clone(), self.scene.saved.clone());
        change(&mut edited.take_files);
        change(&mut saved.take_files);
        let mut rest = "; save the scene, so that `boomlab check` sees it too";
        if let Some((path, None)) = self.own_file(Which::Scene) {
            files::save(&path, saved.to_ron(&path)?.as_bytes())?;
            self.scene.mark_written(saved);
            rest = "";
        }
        self.history.end_gesture();
        if can_be_undone {
            self.edit_scene(edited);
        } else {
            self.scene.value = edited;
        }
        self.watch.stage_is_stale = true;
        Ok(rest)
    }
}

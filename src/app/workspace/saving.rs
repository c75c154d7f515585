//! Writing the profile and the scene.

use std::path::{Path, PathBuf};

use super::history::Edit;
use super::{Event, Which, Workspace};
use crate::files::{self, Origin, Result, is_same_file};
use crate::scene::is_mesh_path;

/// What a document is called once it is saved at `path`. In a new file it takes the file's name, or it would stand
/// beside its `origin` under the same one, unless the designer has just named it.
fn name_in(path: &Path, origin: &Origin, name: &str, saved_name: &str) -> String {
    let is_new = !origin.path().is_some_and(|own| is_same_file(own, path));
    if is_new && name == saved_name { files::stem(path) } else { name.to_owned() }
}

impl Workspace {
    /// The document's own file, and what to ask before replacing it. A preset, a built-in scene and a bare mesh have none.
    pub fn own_file(&self, which: Which) -> Option<(PathBuf, Option<String>)> {
        let (origin, newer) = match which {
            Which::Profile => (&self.profile.origin, self.profile.file_is_newer()),
            Which::Scene => (&self.scene.origin, self.scene.file_is_newer()),
        };
        let path = origin.path().filter(|path| !is_mesh_path(path))?;
        let doubt = if newer {
            Some("has changed on disk since it was opened")
        } else {
            files::has_comments(path).then_some("has comments, which saving drops")
        };
        Some((path.to_owned(), doubt.map(|doubt| format!("{origin} {doubt}. Replace it?"))))
    }

    pub fn save(&mut self, which: Which, path: &Path) -> Result<()> {
        match which {
            Which::Profile => self.save_profile(path)?,
            Which::Scene => self.save_scene(path)?,
        }
        self.note_open_files();
        self.make_b();
        Ok(())
    }

    fn save_profile(&mut self, path: &Path) -> Result<()> {
        let mut profile = self.profile.value.clone();
        profile.name = name_in(path, &self.profile.origin, &profile.name, &self.profile.saved.name);
        files::save(path, profile.to_ron().as_bytes())?;
        let old_name = &self.profile.value.name;
        self.history.amend(|edit| match edit {
            Edit::Profile(earlier) if earlier.name == *old_name => earlier.name.clone_from(&profile.name),
            _ => {}
        });
        self.profile.value = profile;
        self.profile.mark_saved(&Origin::File(path.to_owned()));
        Ok(())
    }

    fn save_scene(&mut self, path: &Path) -> Result<()> {
        // A spawn that was found is written down, so that a change to the mesh does not move it.
        let mut scene = self.scene.value.clone();
        if self.stage.scene().file == scene {
            scene.spawn.get_or_insert(self.stage.spawn);
        }
        scene.name = name_in(path, &self.scene.origin, &scene.name, &self.scene.saved.name);
        files::save(path, scene.to_ron(path)?.as_bytes())?;
        self.history.amend(|edit| {
            if let Edit::Scene(earlier) = edit {
                earlier.name.clone_from(&scene.name);
            }
        });
        self.watch.stage_is_stale |= scene.name != self.scene.value.name;
        self.shelf.retain(|shelved| shelved.origin.path() != Some(&files::absolute(path)));
        self.events.push(Event::SceneSaved { from: self.scene.origin.clone() });
        self.scene.value = scene;
        self.scene.mark_saved(&Origin::File(path.to_owned()));
        Ok(())
    }
}

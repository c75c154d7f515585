//! Writing the profile and the scene.

use std::path::{Path, PathBuf};

use super::{Event, Which, Workspace};
use crate::files::{self, Origin, Result};
use crate::scene::is_mesh_path;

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
        Ok(())
    }

    fn save_profile(&mut self, path: &Path) -> Result<()> {
        let mut profile = self.profile.value.clone();
        // Or it would stand beside the preset that it came from, under the same name.
        if self.profile.origin.path().is_none() && profile.name == self.profile.saved.name {
            profile.name = files::stem(path);
        }
        files::save(path, profile.to_ron().as_bytes())?;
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
        files::save(path, scene.to_ron(path)?.as_bytes())?;
        self.events.push(Event::SceneSaved { from: self.scene.origin.clone() });
        self.scene.value = scene;
        self.scene.mark_saved(&Origin::File(path.to_owned()));
        Ok(())
    }
}

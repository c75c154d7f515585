//! Writing files from the window.

use std::path::{Path, PathBuf};

use super::action::Which;
use super::jobs::Job;
use super::state::{Clip, ClipPhase, Question, Request};
use super::store::remember;
use super::{FileTask, State};
use crate::export::plots;
use crate::files::{self, Origin, Result};
use crate::render::clip::Order;
use crate::scene::is_mesh_path;

impl State {
    /// Saves to the document's own file. A preset, a built-in scene and a bare mesh have none.
    pub(super) fn save(&mut self, which: Which) -> Result<()> {
        let (origin, newer) = match which {
            Which::Profile => (&self.profile.origin, self.profile.file_is_newer()),
            Which::Scene => (&self.scene.origin, self.scene.file_is_newer()),
        };
        let task = FileTask::Save(which);
        let Some(path) = origin.path().filter(|path| !is_mesh_path(path)).map(Path::to_owned) else {
            self.requests.push(Request::ChooseFile(task));
            return Ok(());
        };
        let words = if newer {
            format!("{origin} has changed on disk since it was opened. Replace it?")
        } else if files::has_comments(&path) {
            format!("{origin} has comments, which saving drops. Replace it?")
        } else {
            return self.finish(&task, &path);
        };
        self.question = Some(Question { words, task, path });
        Ok(())
    }

    pub(super) fn finish_asking_first(&mut self, task: FileTask, path: PathBuf) -> Result<()> {
        if !path.exists() {
            return self.finish(&task, &path);
        }
        self.question =
            Some(Question { words: format!("{} already exists. Replace it?", path.display()), task, path });
        Ok(())
    }

    pub(super) fn finish(&mut self, task: &FileTask, path: &Path) -> Result<()> {
        self.question = None;
        let origin = Origin::File(path.to_owned());
        match task {
            FileTask::Open => return self.open_file(path),
            FileTask::Pin => {
                self.pin(Some(files::open_profile(&origin)?));
                return Ok(());
            }
            FileTask::Clip => return self.order_clip(path),
            FileTask::Save(Which::Profile) => self.save_profile(&origin, path)?,
            FileTask::Save(Which::Scene) => self.save_scene(&origin, path)?,
            FileTask::SaveTake => self.save_take(path)?,
            FileTask::Export(target) => {
                files::save(path, target.text(&self.profile.value).as_bytes())?;
                self.options.dialog = None;
            }
            FileTask::SavePlot(chart) => chart.save(path)?,
            FileTask::SaveHeatMap => {
                let Some(audited) = &self.audited else { return Ok(()) };
                let scene = audited.stage.scene();
                plots::heat_map(
                    format!("{} on {}", audited.profile.name, scene.file.name),
                    &audited.audit,
                    scene,
                )
                .save(path)?;
            }
        }
        self.error = None;
        self.note_open_files();
        self.tell(format!("Saved {}", path.display()));
        Ok(())
    }

    fn save_profile(&mut self, origin: &Origin, path: &Path) -> Result<()> {
        let mut profile = self.profile.value.clone();
        // Or it would stand beside the preset that it came from, under the same name.
        if self.profile.origin.path().is_none() && profile.name == self.profile.saved.name {
            profile.name = files::stem(path);
        }
        files::save(path, profile.to_ron().as_bytes())?;
        self.profile.value = profile;
        self.profile.mark_saved(origin);
        Ok(())
    }

    fn save_scene(&mut self, origin: &Origin, path: &Path) -> Result<()> {
        // A spawn that was found is written down, so that a change to the mesh does not move it.
        let mut scene = self.scene.value.clone();
        if self.stage.scene().file == scene {
            scene.spawn.get_or_insert(self.stage.spawn);
        }
        files::save(path, scene.to_ron(path)?.as_bytes())?;
        for own in self.own_takes.iter_mut().filter(|own| own.scene == self.scene.origin) {
            own.scene = origin.absolute();
        }
        self.scene.value = scene;
        self.scene.mark_saved(origin);
        Ok(())
    }

    fn save_take(&mut self, path: &Path) -> Result<()> {
        files::save(path, self.take.to_csv().as_bytes())?;
        self.rename_take(files::stem(path));
        if let Some(own) = self.own_takes.iter_mut().find(|own| own.take == self.take) {
            own.file = Some(files::absolute(path));
        }
        remember(&mut self.remembered.takes, path);
        Ok(())
    }

    fn order_clip(&mut self, path: &Path) -> Result<()> {
        let (options, mut profiles) = (&self.options.clip, self.profiles());
        for origin in options.extra.iter().flatten() {
            profiles.push(files::open_profile(origin)?);
        }
        let (from, to) = self.playback.span(self.take.seconds());
        let (stage, take) = (self.stage.0.clone(), self.take.0.clone());
        let order = Order {
            stage,
            take,
            profiles,
            path: path.to_owned(),
            size: options.size,
            fps: None,
            from,
            to,
            views: options.views,
            replay: self.replay(),
        };
        let phase = ClipPhase::Preparing(Job::start(move || order.prepare()));
        self.clip = Some(Clip { path: path.to_owned(), share_done: 0.0, phase });
        self.options.dialog = None;
        Ok(())
    }
}

//! What the file dialogs lead to: opening and saving, by whichever owner has the thing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::workspace::{self, Pin, Which};
use super::{App, FileTask, Question, Request};
use crate::analysis::Replay;
use crate::camera::Layer;
use crate::export::Target;
use crate::files::{self, FileKind, Origin, Result};
use crate::render::clip::Order;
use crate::render::report;
use crate::scene::{Entry, Shape, is_mesh_path};
use crate::take::Take;

impl App {
    pub(super) fn open_file(&mut self, path: &Path) -> Result<()> {
        let origin = Origin::File(path.to_owned());
        match if is_mesh_path(path) { FileKind::Scene } else { FileKind::of(path)? } {
            FileKind::Profile => {
                self.workspace.apply(workspace::Action::OpenProfile(origin), &mut self.notices)
            }
            FileKind::Scene => self.workspace.apply(workspace::Action::OpenScene(origin), &mut self.notices),
            FileKind::Take => {
                let take = Arc::new(Take::read(path)?);
                self.notices.dismiss_error();
                self.notices.tell(format!("Opened {origin}: {:.1} s", take.seconds()));
                self.workspace.remember_take(path);
                self.with_transport(|transport, on| transport.add_take(take, on));
                Ok(())
            }
        }
    }

    pub(super) fn open_log(&mut self) -> Result<()> {
        let (path, conversion) = self.options.log.clone();
        let take = Take::read_log(&path, &conversion)?;
        if self.transport.own_take().is_some_and(|own| own.file == Some(files::absolute(&path))) {
            self.apply(super::transport::Action::CloseTake);
        }
        let take = Arc::new(Take { name: format!("{} converted", take.name), file: None, ..take });
        self.notices.dismiss_error();
        self.options.dialog = None;
        self.with_transport(|transport, on| transport.add_take(take, on));
        Ok(())
    }

    /// Saves to the document's own file. A preset, a built-in scene and a bare mesh have none.
    pub(super) fn save(&mut self, which: Which) -> Result<()> {
        let task = FileTask::Save(which);
        match self.workspace.own_file(which) {
            None => self.requests.push(Request::ChooseFile(task)),
            Some((path, None)) => self.finish(&task, &path)?,
            Some((path, Some(words))) => self.question = Some(Question { words, task, path }),
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, task: &FileTask, path: &Path) -> Result<()> {
        self.question = None;
        let spared = match task {
            FileTask::Export(Target::Ron) | FileTask::Save(Which::Profile) => self.level_files(),
            FileTask::Save(Which::Scene) => self.profile_files(),
            FileTask::Export(_) | FileTask::SavePlot(_) | FileTask::SaveHeatMap | FileTask::Clip => {
                [self.level_files(), self.profile_files()].concat()
            }
            _ => Vec::new(),
        };
        files::spare(&spared, Some(path))?;
        match task {
            FileTask::Open => return self.open_file(path),
            FileTask::Pin => {
                let pin = workspace::Action::PinOrigin(Origin::File(path.to_owned()));
                return self.workspace.apply(pin, &mut self.notices);
            }
            FileTask::AddMesh => {
                let mut scene = self.workspace.scene().value.clone();
                let entry = Entry::new(
                    scene.unused_name(&files::stem(path)),
                    Layer::Occluder,
                    Shape::mesh(files::absolute(path)),
                    [0.0; 3],
                );
                scene.objects.push(entry);
                return self
                    .workspace
                    .apply(workspace::Action::EditScene(Box::new(scene)), &mut self.notices);
            }
            FileTask::FindTake(lost) => {
                return self.workspace.replace_take_file(lost, path, &mut self.notices);
            }
            FileTask::ConvertLog => {
                (self.options.dialog, self.options.log.0) =
                    (Some(super::options::Dialog::Log), path.to_owned());
                return Ok(());
            }
            FileTask::Clip => return self.order_clip(path),
            FileTask::Save(which) => self.workspace.save(*which, path)?,
            FileTask::SaveTake => return self.save_take(path),
            FileTask::Report => {
                self.order_report(path);
                return Ok(());
            }
            FileTask::Export(target) => {
                target.save(&self.workspace.profile().value, path)?;
                self.options.dialog = None;
            }
            FileTask::SavePlot(chart) => chart.save(path)?,
            FileTask::SaveHeatMap => self.results.save_heat_map(path)?,
        }
        self.notices.dismiss_error();
        self.notices.tell(format!("Saved {}", path.display()));
        Ok(())
    }

    /// The open scene's file, its meshes and its take files.
    fn level_files(&self) -> Vec<PathBuf> {
        let parts = self.workspace.stage().stamps().map(|stamp| stamp.path.clone());
        parts.chain(self.workspace.scene().origin.path().map(Path::to_owned)).collect()
    }

    /// The files of A and B.
    fn profile_files(&self) -> Vec<PathBuf> {
        let pinned = self.workspace.pin().and_then(|pin| pin.file.clone());
        self.workspace.profile().origin.path().map(Path::to_owned).into_iter().chain(pinned).collect()
    }

    /// A saved take joins its scene, unless it is a copy of one that is there under that name.
    fn save_take(&mut self, path: &Path) -> Result<()> {
        self.transport.save_take(path)?;
        self.workspace.remember_take(path);
        self.notices.dismiss_error();
        self.notices.tell(format!("Saved {}", path.display()));
        let is_there = self.workspace.stage().takes().iter().any(|take| take.name == files::stem(path));
        if is_there && self.transport.own_take().is_none() {
            return Ok(());
        }
        self.workspace.add_take_file(path, &mut self.notices)
    }

    /// A pack of A and B, on every take of the open scene.
    fn order_report(&mut self, folder: &Path) {
        let (stage, profiles) = (self.workspace.stage(), self.workspace.profiles());
        let own = self.transport.own_takes().iter().filter(|own| own.scene == self.workspace.scene().origin);
        let audited = self.results.audited().filter(|it| it.stage == *stage && it.profile == profiles[0]);
        self.results.order_report(report::Order {
            inputs: [self.level_files(), self.profile_files()].concat(),
            stage: stage.0.clone(),
            takes: stage.takes().iter().chain(own.map(|own| &own.take.0)).cloned().collect(),
            audit: audited.map(|audited| audited.audit.0.clone()),
            profiles,
            folder: folder.to_owned(),
            replay: Replay { hz: self.options.hz, aspect: self.options.aspect, ..Replay::default() },
            with_clips: true,
        });
    }

    fn order_clip(&mut self, path: &Path) -> Result<()> {
        let (options, mut profiles) = (&self.options.clip, self.workspace.profiles());
        for origin in options.extra.iter().flatten() {
            let extra = files::read_profile(origin)?;
            self.notices.warn_of(extra.warning);
            profiles.push(Pin::of(extra.value).beside(&profiles[0]));
        }
        let (take, replay) = (self.transport.take().0.clone(), self.options.replay(&profiles[0]));
        let (from, to) = self.transport.playback().span(take.seconds());
        let (stage, path) = (self.workspace.stage().0.clone(), path.to_owned());
        let (size, views) = (options.size, options.views);
        self.results.order_clip(Order {
            stage,
            take,
            profiles,
            path,
            size,
            fps: None,
            from,
            to,
            views,
            replay,
        });
        self.options.dialog = None;
        Ok(())
    }
}

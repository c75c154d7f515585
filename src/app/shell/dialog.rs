//! The file dialog.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui_file_dialog::{DialogState, FileDialog};

use crate::app::workspace::Which;
use crate::app::{Action, App, FileTask};

#[derive(Default)]
pub struct Chooser {
    open: Option<(FileDialog, FileTask, &'static [&'static str])>,
    /// The name of the folder that a review pack gets, inside the one that is chosen.
    pack_name: String,
    pub last_folder: Option<PathBuf>,
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

impl Chooser {
    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub fn open(&mut self, task: FileTask, app: &App) {
        let (profile, scene) = (&app.workspace.profile().value.name, &app.workspace.scene().value.name);
        let take = &app.transport.take().name;
        let moment = if scene == take { take.clone() } else { format!("{scene} {take}") };
        // The first extension is added to a name that has none of them.
        let (title, name, extensions): (_, &str, &[&str]) = match &task {
            FileTask::Open => (
                "Open a profile, scene, mesh or take",
                "",
                &["ron", "csv", "tsv", "txt", "gltf", "glb", "obj", "fbx"],
            ),
            FileTask::AddMesh => ("Add a mesh to the scene", "", &["gltf", "glb", "obj"]),
            FileTask::FindTake(_) => ("Find the take", "", &["csv", "tsv", "txt"]),
            FileTask::ConvertLog => ("Choose the game's log", "", &["csv", "tsv", "txt"]),
            FileTask::Pin => ("Pin a profile as B", "", &["ron"]),
            FileTask::Save(Which::Profile) => ("Save the profile", profile, &["ron"]),
            FileTask::Save(Which::Scene) => ("Save the scene", scene, &["ron"]),
            FileTask::SaveTake => ("Save the take", &app.transport.take().name, &["csv"]),
            FileTask::Export(target) => ("Export the profile", profile, target.extensions()),
            FileTask::SavePlot(chart) => ("Save the plot, as .png or .svg", &chart.title, &["png", "svg"]),
            FileTask::SaveHeatMap => ("Save the heat map, as .png or .svg", scene, &["png", "svg"]),
            FileTask::Clip if app.options.clip.extension == "gif" => {
                ("Save the clip", &moment, &["gif", "mp4"])
            }
            FileTask::Clip => ("Save the clip", &moment, &["mp4", "gif"]),
            FileTask::Report => ("Choose where the review pack's folder goes", scene, &["html"]),
        };
        // The dialog selects the stem by its length in bytes, so a wider letter would take the dot with it.
        let name = name.replace('α', "alpha");
        let words: Vec<_> = name
            .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .filter(|word| !word.is_empty())
            .collect();
        let stem = words.join("-").to_lowercase();
        let beside_scene = app
            .workspace
            .scene()
            .origin
            .path()
            .and_then(Path::parent)
            .filter(|_| matches!(task, FileTask::Save(Which::Scene) | FileTask::SaveTake));
        let folder = beside_scene
            .map(Path::to_owned)
            .or_else(|| self.last_folder.clone())
            .or_else(|| std::env::current_dir().ok());
        let mut dialog = FileDialog::new()
            // A window's id is otherwise its title, and two with one id take each other's clicks.
            .id("file dialog")
            .title(title)
            .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO)
            .initial_directory(folder.unwrap_or_default())
            .default_file_name(&format!("{stem}.{}", extensions[0]))
            .add_file_filter("Boomlab's files", Arc::new(|path| has_extension(path, extensions)))
            .default_file_filter("Boomlab's files");
        match task {
            _ if task.reads_its_file() => dialog.pick_file(),
            FileTask::Report => dialog.pick_directory(),
            _ => dialog.save_file(),
        }
        self.pack_name = format!("{stem}-review");
        self.open = Some((dialog, task, extensions));
    }

    pub fn show(&mut self, context: &egui::Context) -> Option<Action> {
        let state = self.open.as_mut()?.0.update(context).state();
        let (_, task, extensions) = self.open.take_if(|_| state != DialogState::Open)?;
        let DialogState::Picked(path) = state else { return None };
        let is_folder = matches!(task, FileTask::Report);
        self.last_folder = if is_folder { Some(path.clone()) } else { path.parent().map(Path::to_owned) };
        let stem = path.with_extension("");
        // The dialog has asked about replacing the name that it gave, but not about any other.
        Some(match task {
            _ if task.reads_its_file() => Action::Finish(task, path),
            FileTask::Report if path.ends_with(&self.pack_name) => Action::FinishAskingFirst(task, path),
            FileTask::Report => Action::FinishAskingFirst(task, path.join(&self.pack_name)),
            _ if !has_extension(&path, extensions) => {
                Action::FinishAskingFirst(task, path.with_added_extension(extensions[0]))
            }
            // Typing replaces only the stem of the name that is offered, so `curve.svg` comes back as `curve.svg.png`.
            _ if has_extension(&stem, extensions) => Action::FinishAskingFirst(task, stem),
            _ => Action::Finish(task, path),
        })
    }
}

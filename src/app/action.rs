//! Everything that a designer can ask for.

use std::path::PathBuf;

use super::options::Options;
use super::workspace::Which;
use super::{results, transport, workspace};
use crate::export::Target;
use crate::export::chart::Chart;
use crate::files::Origin;
use crate::render::Shared;

/// An owner's action, or one that takes several owners.
#[derive(Clone)]
pub enum Action {
    Workspace(workspace::Action),
    Transport(transport::Action),
    Results(results::Action),
    SetOptions(Box<Options>),
    Flip,

    /// A profile, scene, mesh or take, by what the file holds.
    OpenFile(PathBuf),
    /// The log of the options, converted as they say.
    OpenLog,
    /// Opens the work that was left unsaved last time.
    RestoreDrafts,
    DiscardDrafts,
    /// Opens the moment at which a case of the check fails.
    ShowFailure {
        case: usize,
        hz: f64,
        t: f64,
    },
    ShowFinding(usize),
    /// Opens a scene, and the present take on it.
    MoveTakeTo(Origin),

    /// Saves to the document's own file, or asks for one.
    Save(Which),
    /// Asks for a file for the task.
    Choose(FileTask),
    /// Carries the task out, replacing whatever is at the path.
    Finish(FileTask, PathBuf),
    /// Asks first, if that would replace a file.
    FinishAskingFirst(FileTask, PathBuf),
    CancelQuestion,
    Screenshot,

    Tell(String),
    DismissError,
    DismissWarnings,
    Quit,
}

impl From<workspace::Action> for Action {
    fn from(action: workspace::Action) -> Self {
        Self::Workspace(action)
    }
}

impl From<transport::Action> for Action {
    fn from(action: transport::Action) -> Self {
        Self::Transport(action)
    }
}

impl From<results::Action> for Action {
    fn from(action: results::Action) -> Self {
        Self::Results(action)
    }
}

/// Something that needs a file.
#[derive(Clone)]
pub enum FileTask {
    Open,
    Pin,
    AddMesh,
    ConvertLog,
    /// Finds the take file that the scene has at this path.
    FindTake(PathBuf),
    Save(Which),
    SaveTake,
    Export(Target),
    SavePlot(Shared<Chart>),
    SaveHeatMap,
    Clip,
    /// Writes a review pack into the folder.
    Report,
}

impl FileTask {
    /// Whether the file that is chosen is read, and not written.
    pub fn reads_its_file(&self) -> bool {
        matches!(self, Self::Open | Self::Pin | Self::AddMesh | Self::ConvertLog | Self::FindTake(_))
    }
}

/// Something to confirm before a file is replaced.
pub struct Question {
    pub words: String,
    pub task: FileTask,
    pub path: PathBuf,
}

pub enum Request {
    ChooseFile(FileTask),
    Screenshot,
    Quit,
}

//! Everything that a designer can ask for.

use std::path::PathBuf;
use std::sync::Arc;

use super::options::Options;
use crate::export::Target;
use crate::export::chart::Chart;
use crate::files::Origin;
use crate::profile::{Profile, Setting, Value};
use crate::render::Shared;
use crate::scene::SceneFile;
use crate::take::Take;

#[derive(Clone)]
pub enum Action {
    /// In the mode that is being edited, if there is one and the setting is a number.
    Set(&'static Setting, Value),
    /// Takes an override out of the mode that is being edited.
    Revert(&'static Setting),
    EditProfile(Box<Profile>),
    EditScene(Box<SceneFile>),
    /// The drag or the typing is over, so the next edit is a new step to undo.
    EndGesture,
    Undo,
    Redo,
    SetOptions(Box<Options>),

    OpenProfile(Origin),
    OpenScene(Origin),
    /// A profile, scene, mesh or take, by what the file holds.
    OpenFile(PathBuf),
    OpenProfileDraft(usize),
    OpenSceneDraft(usize),
    /// Opens the work that was left unsaved last time.
    RestoreDrafts,
    DiscardDrafts,
    /// Ends a conflict with a file that changed, by taking the file or by keeping the edits.
    Reload {
        document: Which,
        from_disk: bool,
    },

    Pin(Option<Box<Profile>>),
    PinOrigin(Origin),
    PinPresent,
    /// Pins what survives an export, and keeps it in step with A.
    PinAsExported(Target),
    Flip,

    SelectTake(Arc<Take>),
    RenameTake(String),
    TrimTake,
    Drive,
    Replay,
    ToggleRecording,
    KeepLast,
    TogglePlay,
    /// Seconds into the take.
    Seek(f64),
    StepFrames(i32),
    NextFault,
    MarkIn,
    MarkOut,
    ClearMarks,
    /// Opens the moment at which a case of the check fails.
    ShowFailure {
        case: usize,
        hz: f64,
        t: f64,
    },

    StartAudit,
    CancelAudit,
    ShowFinding(usize),

    /// Saves to the document's own file, or asks for one.
    Save(Which),
    /// Asks for a file for the task.
    Choose(FileTask),
    /// Carries the task out, replacing whatever is at the path.
    Finish(FileTask, PathBuf),
    /// Asks first, if that would replace a file.
    FinishAskingFirst(FileTask, PathBuf),
    CancelQuestion,
    CancelClip,
    CancelLoading,
    Screenshot,

    Tell(String),
    DismissError,
    Quit,
}

/// The two things that are edited and saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Which {
    Profile,
    Scene,
}

/// Something that needs a file.
#[derive(Clone)]
pub enum FileTask {
    Open,
    Pin,
    Save(Which),
    SaveTake,
    Export(Target),
    SavePlot(Shared<Chart>),
    SaveHeatMap,
    Clip,
}

//! Everything that the window knows.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::FileTask;
use super::autosave::Autosave;
use super::document::{Document, Draft};
use super::drive::Drive;
use super::history::History;
use super::jobs::Job;
use super::opening::Loading;
use super::options::{Options, Tab};
use super::playback::Playback;
use super::results::{Results, Shown};
use super::store::{Remembered, Store};
use super::watching::Watch;
use crate::analysis::audit::Audit;
use crate::analysis::{Moment, Progress};
use crate::export::Target;
use crate::files::{self, Error, Origin, Result};
use crate::profile::{Mode, Profile};
use crate::render::Shared;
use crate::render::clip::Prepared;
use crate::render::overlay::TRAIL_FRAMES;
use crate::scene::SceneFile;
use crate::take::{Stage, Take};

/// What the command line asks the window to open.
pub struct Start {
    pub scene: Origin,
    pub profile: Origin,
    pub take: Option<Origin>,
    pub pin: Option<Origin>,
    /// Seconds into the take.
    pub paused_at: Option<f64>,
}

pub struct State {
    pub profile: Document<Profile>,
    /// B.
    pub pinned: Option<Profile>,
    /// The unsaved edits that have been pinned. Undo can make any of them B again.
    pub pinned_edits: Vec<Draft<Profile>>,
    /// B is A as exported to this engine.
    pub previewing: Option<Target>,
    pub scene: Document<SceneFile>,
    /// The scene as last loaded. It trails an edit by a frame or two.
    pub stage: Shared<Stage>,
    pub take: Shared<Take>,
    pub own_takes: Vec<OwnTake>,
    pub profile_drafts: Vec<Draft<Profile>>,
    pub scene_drafts: Vec<Draft<SceneFile>>,
    /// There is work left from last time, and the designer has not said what to do with it.
    pub offers_recovery: bool,
    pub history: History,

    pub playback: Playback,
    /// Live play, in place of the replay.
    pub drive: Option<Drive>,
    pub options: Options,
    pub remembered: Remembered,
    pub results: Results,

    pub loading: Option<Loading>,
    pub auditing: Option<(Arc<Progress>, Job<Option<Audited>>)>,
    pub audited: Option<Audited>,
    pub clip: Option<Clip>,
    pub question: Option<Question>,
    /// What only the window can carry out.
    pub requests: Vec<Request>,

    pub error: Option<Error>,
    /// Words on what just happened, and the clock at that time.
    pub notice: Option<(String, f64)>,
    /// Seconds since the window opened.
    pub clock: f64,
    pub(super) autosave: Autosave,
    pub(super) watch: Watch,
}

/// A take that was recorded or opened, and not scripted.
#[derive(Clone, PartialEq)]
pub struct OwnTake {
    pub scene: Origin,
    pub take: Shared<Take>,
    pub file: Option<PathBuf>,
}

#[derive(Clone)]
pub struct Audited {
    /// Whose objects it names.
    pub stage: Shared<Stage>,
    pub profile: Profile,
    pub audit: Shared<Audit>,
}

/// A clip on its way to its file.
pub struct Clip {
    pub path: PathBuf,
    pub share_done: f32,
    pub phase: ClipPhase,
}

pub enum ClipPhase {
    Preparing(Job<Result<Prepared>>),
    Rendering,
    Finishing(Job<Result<()>>),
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

/// One profile's camera as it is now.
pub struct Seen {
    pub stage: Shared<Stage>,
    pub profile: Profile,
    pub moment: Moment,
    /// The eye's latest places, oldest first, each with whether it follows a cut.
    pub trail: Vec<(glam::Vec3, bool)>,
    /// A fault on this frame or, in motion, just before it; and how much its mark has faded.
    pub fault: Option<(f32, crate::analysis::Fault)>,
}

impl State {
    pub fn new(start: &Start, mut store: Store) -> Result<Self> {
        let profile = Document::open(&start.profile, files::open_profile)?;
        let scene = Document::open(&start.scene, SceneFile::open)?;
        let stage = Shared(Arc::new(Stage::load(scene.value.clone(), None)?));
        let (remembered, left) = (store.remembered(), store.adopt_unsaved());
        let own_takes: Vec<_> = left
            .takes
            .iter()
            .filter_map(|left| {
                Some(OwnTake {
                    scene: left.scene.clone(),
                    take: Shared(Arc::new(left.take().ok()?)),
                    file: None,
                })
            })
            .collect();
        let mut state = Self {
            take: Shared(stage.take(start.take.as_ref())?),
            offers_recovery: !(left.profiles.is_empty() && left.scenes.is_empty() && own_takes.is_empty()),
            profile,
            pinned: None,
            pinned_edits: Vec::new(),
            previewing: None,
            scene,
            stage,
            own_takes,
            profile_drafts: left.profiles,
            scene_drafts: left.scenes,
            history: History::default(),
            playback: Playback::default(),
            drive: None,
            options: Options::new(remembered.preferences.clone()),
            watch: Watch::default(),
            autosave: Autosave::new(store, remembered.clone()),
            remembered,
            results: Results::default(),
            loading: None,
            auditing: None,
            audited: None,
            clip: None,
            question: None,
            requests: Vec::new(),
            error: None,
            notice: None,
            clock: 0.0,
        };
        if let Some(path) = start.take.as_ref().and_then(Origin::path) {
            state.add_take(state.take.0.clone(), Some(files::absolute(path)));
        }
        state.note_open_files();
        if start.take.is_none() {
            state.show_set_up_of_bare_mesh();
        }
        if let Some(origin) = &start.pin {
            state.pin(Some(files::open_profile(origin)?));
        }
        state.playback = start.paused_at.map_or_else(Playback::default, Playback::paused_at);
        state.ask_for_replay(Duration::MAX);
        Ok(state)
    }

    /// A, and B if one is pinned.
    pub fn profiles(&self) -> Vec<Profile> {
        std::iter::once(&self.profile.value).chain(&self.pinned).cloned().collect()
    }

    /// The mode that the sliders edit and the view previews.
    pub fn edited_mode(&self) -> Option<&Mode> {
        self.profile.value.modes.get(self.options.mode?).filter(|_| self.options.tab == Tab::Tune)
    }

    /// The runs that the plots and scores show: of the take, or of the latest live play.
    pub fn runs(&self) -> Option<&Shown> {
        let live = self.results.live.answer().filter(|_| self.drive.is_some());
        live.or(self.results.replay.answer()).map(Arc::as_ref)
    }

    /// The lane of the game view: 0 for A, 1 for B.
    pub fn main_lane(&self) -> usize {
        usize::from(self.options.flipped && self.pinned.is_some())
    }

    /// The camera of A, or for `lane` 1 of B.
    pub fn seen(&self, lane: usize) -> Option<Seen> {
        let place = |moment: &Moment| (moment.eye(), moment.row.cut);
        let runs = self.runs()?;
        let run = runs.runs.get(lane).or(runs.runs.first())?;
        if let Some(drive) = &self.drive {
            return Some(Seen {
                stage: drive.stage.clone(),
                profile: self.pinned.as_ref().filter(|_| lane == 1).unwrap_or(&self.profile.value).clone(),
                moment: drive.now(lane),
                trail: drive.moments(lane).rev().take(TRAIL_FRAMES).rev().map(place).collect(),
                fault: self.results.live.answer().and_then(|_| run.recent_fault(run.marks.len() - 1, 0.3)),
            });
        }
        let (playing, frame) = (self.playback.playing, run.trace.index_at(self.playback.t));
        Some(Seen {
            stage: runs.stage.clone(),
            profile: run.profile.clone(),
            moment: if playing { run.trace.at(self.playback.t) } else { run.trace.moments[frame].clone() },
            trail: run.trace.moments[frame.saturating_sub(TRAIL_FRAMES)..=frame].iter().map(place).collect(),
            fault: run.recent_fault(frame, if playing { 0.3 * self.options.speed } else { 0.0 }),
        })
    }

    /// The recorded and opened takes of the open scene.
    pub fn own_takes_here(&self) -> impl Iterator<Item = &OwnTake> {
        self.own_takes.iter().filter(|own| own.scene == self.scene.origin)
    }

    /// The present take, if it is not a scripted one.
    pub fn own_take(&self) -> Option<&OwnTake> {
        self.own_takes.iter().find(|own| own.take == self.take)
    }

    pub fn tell(&mut self, words: impl Into<String>) {
        self.notice = Some((words.into(), self.clock));
    }

    /// Whether anything moves or is being worked on, so that the window must not idle.
    pub fn is_lively(&self) -> bool {
        let jobs = self.loading.is_some()
            || self.auditing.is_some()
            || self.clip.is_some()
            || self.results.is_busy();
        jobs || self.drive.is_some() || self.playback.playing
    }
}

//! The background jobs and what they have found: replays, plots, the check, the audit and clips.

mod fit;
mod level;
mod output;
mod questions;
mod seen;
mod sight;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::jobs::{Job, Latest, in_background};
use super::{Notices, Options, Transport, Workspace};
use crate::analysis::audit::{Audit, NO_FLOOR, audit};
use crate::analysis::{Progress, Run};
use crate::export::chart::Chart;
use crate::export::plots;
use crate::files::{Error, Result};
use crate::profile::{Profile, Setting};
use crate::render::Shared;
use crate::take::{Stage, Take, Temper};
use fit::FitQuestion;
pub use fit::Stray;
use level::LevelJobs;
pub use level::Suggested;
pub use output::Output;
use questions::{CheckQuestion, LapQuestion, ReplayQuestion, Swept, TimePlot};
pub use questions::{Checked, Shown};
pub use seen::Seen;
pub use sight::Sight;

/// How long a frame waits for a re-run, so that a quick one shows in the same frame as the slider.
const PATIENCE: Duration = Duration::from_millis(8);
/// Live play is scored once in this many frames.
const LIVE_FRAMES: u64 = 6;

#[derive(Clone, Copy)]
pub enum Action {
    StartAudit,
    CancelAudit,
    CancelOutput,
    /// Stops saying that the take is for another level, and where the review pack is.
    DismissStray,
    DismissPack,
    Suggest,
    DismissSuggestion,
    MakeTour(Temper),
}

#[derive(Clone)]
pub struct Audited {
    /// The stage that was audited. The findings name its objects.
    pub stage: Shared<Stage>,
    pub profile: Profile,
    pub audit: Shared<Audit>,
}

#[derive(Default)]
pub struct Results {
    replay: Latest<(ReplayQuestion, TimePlot), Shown>,
    /// The plot of live play, which is asked for again on each new frame of it.
    live: Latest<(u64, TimePlot), Shown>,
    lap: Latest<LapQuestion, Shared<Chart>>,
    sweep: Latest<(ReplayQuestion, &'static Setting), Swept>,
    check: Latest<CheckQuestion, Checked>,
    auditing: Option<(Arc<Progress>, Job<Option<Audited>>)>,
    audited: Option<Audited>,
    level: LevelJobs,
    output: Option<Output>,
    /// The page of the review pack that was last written.
    pack: Option<PathBuf>,
    fit: Latest<FitQuestion, Option<Stray>>,
    /// The take that the designer wants on this level, whatever it is for.
    welcome: Option<Shared<Take>>,
}

impl Results {
    pub fn apply(
        &mut self,
        action: Action,
        workspace: &Workspace,
        transport: &Transport,
        options: &Options,
        notices: &mut Notices,
    ) {
        match action {
            Action::StartAudit => self.start_audit(workspace, options.audit_spacing),
            Action::CancelAudit => {
                self.stop_auditing();
                notices.tell("Audit cancelled");
            }
            Action::CancelOutput => {
                self.output = None;
                notices.tell("Cancelled; nothing was written");
            }
            Action::DismissStray => {
                self.welcome =
                    self.fit.answer().and_then(|stray| Some(stray.as_ref().as_ref()?.question.take.clone()));
            }
            Action::Suggest => self.level.suggest(workspace, transport),
            Action::DismissSuggestion => self.level.dismiss_suggestion(),
            Action::MakeTour(temper) => {
                notices.tell("Finding a route…");
                self.level.make_tour(workspace.stage().clone(), temper);
            }
            Action::DismissPack => self.pack = None,
        }
    }

    /// Takes in every answer that is back, also to questions that are no longer asked. Returns whether an audit was
    /// among them.
    pub fn collect(&mut self, notices: &mut Notices) -> Result<bool> {
        self.replay.collect()?;
        self.live.collect()?;
        self.lap.collect()?;
        self.sweep.collect()?;
        self.check.collect()?;
        self.fit.collect()?;
        self.level.collect()?;
        let Some(result) = self.auditing.as_ref().and_then(|(_, job)| job.poll(Duration::ZERO)) else {
            return Ok(false);
        };
        self.auditing = None;
        let Some(audited) = result? else { return Ok(false) };
        if audited.audit.spots.is_empty() {
            return Err(Error::new(NO_FLOOR).remedy("place the spawn on the Level tab"));
        }
        notices.tell(audited.audit.summary());
        self.audited = Some(audited);
        Ok(true)
    }

    /// Asks again for whatever has changed.
    pub fn refresh(&mut self, workspace: &Workspace, transport: &Transport, options: &Options) {
        if let Some(drive) = transport.drive() {
            let question = (drive.frame() / LIVE_FRAMES, TimePlot::new(options));
            if self.live.would_start(&question) {
                let (stage, traces, aspect) =
                    (drive.stage().clone(), drive.traces(&workspace.profiles()), options.aspect);
                self.live.ask(question, Duration::ZERO, move |(_, plot)| {
                    Shown::of_traces(stage, traces, aspect, plot)
                });
            }
        } else {
            self.live = Latest::default();
            self.ask_for_replay(workspace, transport, options, PATIENCE);
        }
        if let Some(seen) = self.sight(workspace, transport, options).lanes.first() {
            self.lap.ask(
                LapQuestion::new(seen, workspace.profiles(), options.lap_speed),
                Duration::ZERO,
                LapQuestion::answer,
            );
        }
        if let Some(setting) =
            options.in_hand.filter(|_| transport.drive().is_none() && options.mode.is_none())
        {
            // The setting's own value is left out of the question, so that dragging its slider sweeps only once.
            let mut profile = workspace.profile().value.clone();
            (setting.put)(&mut profile, (setting.get)(&workspace.profile().saved));
            let question = ReplayQuestion {
                profiles: vec![profile],
                ..ReplayQuestion::new(workspace, transport, options)
            };
            self.sweep.ask((question, setting), Duration::ZERO, Swept::new);
        }
        let (stage, scene) = (workspace.stage().clone(), workspace.scene().origin.clone());
        let question = FitQuestion { stage, scene, take: transport.take().clone() };
        if self.fit.would_start(&question) {
            let recent = workspace.remembered().scenes.clone();
            self.fit.ask(question, Duration::ZERO, move |question| question.answer(&recent));
        }
        self.check.ask(
            CheckQuestion::new(workspace, transport, options.aspect),
            Duration::ZERO,
            CheckQuestion::answer,
        );
    }

    pub fn ask_for_replay(
        &mut self,
        workspace: &Workspace,
        transport: &Transport,
        options: &Options,
        wait: Duration,
    ) {
        let question = (ReplayQuestion::new(workspace, transport, options), TimePlot::new(options));
        self.replay.ask(question, wait, Shown::of_replay);
    }

    fn start_audit(&mut self, workspace: &Workspace, spacing: f32) {
        self.stop_auditing();
        let (stage, profile) = (workspace.stage().clone(), workspace.profile().value.clone());
        let progress = Arc::new(Progress::default());
        let watched = progress.clone();
        let job = Job::start(move || {
            let audit = in_background(|| audit(&stage, &profile, spacing, &progress))?;
            Some(Audited { stage, profile, audit: Shared(Arc::new(audit)) })
        });
        self.auditing = Some((watched, job));
    }

    fn stop_auditing(&mut self) {
        if let Some((progress, _)) = self.auditing.take() {
            progress.cancel();
        }
    }

    /// Drops every result that belongs to the scene that was open before.
    pub fn forget_scene(&mut self) {
        self.level.forget();
        self.stop_auditing();
        self.audited = None;
    }

    pub fn save_heat_map(&self, path: &Path) -> Result<()> {
        let Some(Audited { stage, profile, audit }) = &self.audited else { return Ok(()) };
        plots::heat_map(format!("{} on {}", profile.name, stage.scene().file.name), audit, stage.scene())
            .save(path)
    }

    pub fn is_busy(&self) -> bool {
        let replays = self.replay.is_busy() || self.live.is_busy() || self.lap.is_busy();
        replays
            || self.sweep.is_busy()
            || self.check.is_busy()
            || self.fit.is_busy()
            || self.level.is_busy()
            || self.auditing.is_some()
    }

    /// The latest runs of A and B on the take, unless they were on another stage.
    pub fn replayed_on(&self, stage: &Shared<Stage>) -> &[Arc<Run>] {
        self.replay.answer().filter(|shown| shown.stage == *stage).map_or(&[], |shown| &shown.runs)
    }

    pub fn lap(&self) -> Option<&Shared<Chart>> {
        self.lap.answer().map(Arc::as_ref)
    }

    pub fn sweep_of(&self, setting: &Setting) -> Option<&Shared<Chart>> {
        self.sweep.answer().filter(|swept| swept.setting == setting).map(|swept| &swept.chart)
    }

    pub fn is_sweeping(&self) -> bool {
        self.sweep.is_busy()
    }

    pub fn checked(&self) -> Option<&Checked> {
        self.check.answer().map(Arc::as_ref)
    }

    pub fn is_checking(&self) -> bool {
        self.check.is_busy()
    }

    /// The share of a running audit that is done.
    pub fn auditing(&self) -> Option<f32> {
        self.auditing.as_ref().map(|(progress, _)| progress.share())
    }

    pub fn audited(&self) -> Option<&Audited> {
        self.audited.as_ref()
    }

    /// What says that `take` is for another level than `stage`, unless that has been dismissed.
    pub fn stray(&self, stage: &Shared<Stage>, take: &Shared<Take>) -> Option<&Stray> {
        let stray = self.fit.answer()?.as_ref().as_ref().filter(|_| self.welcome.as_ref() != Some(take))?;
        (stray.question.stage == *stage && stray.question.take == *take).then_some(stray)
    }

    pub fn pack(&self) -> Option<&Path> {
        self.pack.as_deref()
    }

    pub fn output(&self) -> Option<&Output> {
        self.output.as_ref()
    }
}

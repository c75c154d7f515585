//! What is worked out from the present scene, take and profiles: each question, and its answer.

use std::sync::Arc;

use super::Seen;
use crate::analysis::check::{Case, Verdict, check};
use crate::analysis::{Detail, Lap, Orbit, Replay, Run, Trace, missing_modes};
use crate::app::jobs::in_background;
use crate::app::transport::OwnTake;
use crate::app::workspace::Shelved;
use crate::app::{Options, Transport, Workspace};
use crate::export::chart::Chart;
use crate::export::plots::{self, Quantity};
use crate::files::Origin;
use crate::profile::{Kind, Profile, Setting};
use crate::render::Shared;
use crate::take::{ModeName, Row, Stage, Take};

const SWEEP_STEPS: usize = 25;
/// Whiskers are kept for drawing in takes up to this many frames. They are most of a trace's memory.
const MOST_FRAMES_WITH_PROBES: f64 = 40_000.0;

#[derive(Clone, PartialEq)]
pub struct ReplayQuestion {
    pub stage: Shared<Stage>,
    pub take: Shared<Take>,
    /// A, and B if one is pinned.
    pub profiles: Vec<Profile>,
    pub replay: Replay,
}

#[derive(Clone, Copy, PartialEq)]
pub struct TimePlot {
    pub quantity: Quantity,
    pub ideal_speed: Option<f32>,
}

impl ReplayQuestion {
    pub fn new(workspace: &Workspace, transport: &Transport, options: &Options) -> Self {
        let (stage, take) = (workspace.stage().clone(), transport.take().clone());
        Self {
            stage,
            take,
            profiles: workspace.profiles(),
            replay: options.replay(&workspace.profile().value),
        }
    }
}

impl TimePlot {
    pub fn new(options: &Options) -> Self {
        Self { quantity: options.quantity, ideal_speed: options.show_ideal.then_some(options.ideal_speed) }
    }
}

/// Profiles on one take, with the stage whose objects they name.
pub struct Shown {
    pub stage: Shared<Stage>,
    pub runs: Vec<Arc<Run>>,
    pub chart: Shared<Chart>,
    /// Warnings of modes that the take selects and A lacks.
    pub missing_modes: Vec<String>,
}

impl Shown {
    fn new(stage: Shared<Stage>, take_name: &str, runs: Vec<Arc<Run>>, plot: TimePlot) -> Self {
        let title = format!("d(t) on {}: {take_name}", stage.scene().file.name);
        Self {
            chart: Shared(Arc::new(plots::over_time(title, &runs, plot.quantity, plot.ideal_speed))),
            stage,
            runs,
            missing_modes: Vec::new(),
        }
    }

    pub fn of_replay((question, plot): (ReplayQuestion, TimePlot)) -> Self {
        let ReplayQuestion { stage, take, profiles, replay } = question;
        let detail = if take.seconds() * replay.hz <= MOST_FRAMES_WITH_PROBES {
            Detail::Probes
        } else {
            Detail::Frames
        };
        let runs = Replay { detail, ..replay }.run_all(&stage.world, &take, &profiles);
        Self {
            missing_modes: missing_modes(stage.scene(), &take, &profiles[0]),
            ..Self::new(stage, &take.name, runs, plot)
        }
    }

    /// Scores traces that were made live.
    pub fn of_traces(
        stage: Shared<Stage>,
        traces: Vec<(Profile, Trace)>,
        aspect: f32,
        plot: TimePlot,
    ) -> Self {
        let run = |(profile, trace)| Arc::new(Run::of_trace(&stage.world, &profile, trace, aspect));
        let runs = traces.into_iter().map(run).collect();
        Self::new(stage, "live play", runs, plot)
    }
}

#[derive(Clone, PartialEq)]
pub struct LapQuestion {
    pub stage: Shared<Stage>,
    pub profiles: Vec<Profile>,
    pub orbit: Orbit,
}

impl LapQuestion {
    /// A lap round the character of `seen`, at `speed` °/s.
    pub fn new(seen: &Seen, profiles: Vec<Profile>, speed: f32) -> Self {
        // Rounded, so that a character that all but stands still does not ask again on every frame.
        let round = |value: f32, per_unit: f32| (value * per_unit).round() / per_unit;
        let (row, asked) = (seen.moment.row, seen.moment.camera.asked);
        let moves = seen.stage.scene().objects.iter().any(|object| object.moves);
        let around = Row {
            feet: row.feet.map(|metres| round(metres, 100.0)),
            facing: row.facing.round(),
            pitch: asked.look.pitch.round(),
            mode: ModeName::new(seen.moment.mode(&seen.profile)),
            side: row.side,
            body_height: row.body_height.map(|metres| round(metres, 20.0).max(0.05)),
            zoom: round(asked.zoom, 50.0),
            scene_t: if moves { (row.scene_t * 15.0).round() / 15.0 } else { 0.0 },
            ..Row::default()
        };
        Self { stage: seen.stage.clone(), profiles, orbit: Orbit { around, speed, step: 1.0 } }
    }

    pub fn answer(self) -> Shared<Chart> {
        let laps: Vec<Lap> =
            self.profiles.iter().map(|profile| self.orbit.lap(&self.stage.world, profile)).collect();
        let named: Vec<_> = self.profiles.iter().map(|profile| profile.name.as_str()).zip(&laps).collect();
        let title = format!("d(α) on {} at {}°/s", self.stage.scene().file.name, self.orbit.speed);
        Shared(Arc::new(plots::d_alpha(title, &named)))
    }
}

pub struct Swept {
    pub setting: &'static Setting,
    pub chart: Shared<Chart>,
}

impl Swept {
    pub fn new((question, setting): (ReplayQuestion, &'static Setting)) -> Self {
        let ReplayQuestion { stage, take, profiles, replay } = question;
        let span = setting.range().map_or([0.0; 2], |range| [*range.start(), *range.end()]);
        let values: Vec<_> = match setting.kind {
            Kind::Count { most } => (0..=most).map(|count| count as f32).collect(),
            // Closer together at the low end, where the useful values are.
            _ if span[0] >= 0.0 => (0..SWEEP_STEPS)
                .map(|step| span[0] + (span[1] - span[0]) * (step as f32 / (SWEEP_STEPS - 1) as f32).powi(2))
                .collect(),
            _ => crate::analysis::evenly(span, SWEEP_STEPS),
        };
        let rows = in_background(|| replay.sweep(&stage.world, &take, &profiles[0], setting, &values));
        let title = format!("{} on {}: {}", profiles[0].name, stage.scene().file.name, take.name);
        Self { setting, chart: Shared(Arc::new(plots::sweep(title, setting, &rows, take.seconds()))) }
    }
}

#[derive(Clone, PartialEq)]
pub struct CheckQuestion {
    profile: Profile,
    aspect: f32,
    open: (Origin, Shared<Stage>),
    others: Vec<Shelved>,
    /// The takes that were recorded or opened, each on its scene.
    own_takes: Vec<OwnTake>,
}

/// Every take of the built-in scenes and of those that have been opened, whichever is on show.
#[derive(Clone, Default)]
pub struct Checked {
    pub cases: Vec<Case>,
    /// The scene of each case.
    pub origins: Vec<Origin>,
    pub verdicts: Vec<Verdict>,
    /// Why a scene or a take file was not checked.
    pub complaints: Vec<String>,
}

impl CheckQuestion {
    pub fn new(workspace: &Workspace, transport: &Transport, aspect: f32) -> Self {
        Self {
            profile: workspace.profile().value.clone(),
            aspect,
            open: (workspace.scene().origin.clone(), workspace.stage().clone()),
            others: workspace.other_scenes(),
            own_takes: transport.own_takes().to_vec(),
        }
    }

    pub fn answer(self) -> Checked {
        let mut checked = Checked::default();
        let others = self.others.iter().map(|other| (&other.origin, other.stage()));
        for (origin, stage) in [(&self.open.0, Ok(self.open.1.0.clone()))].into_iter().chain(others) {
            match stage {
                Ok(stage) => {
                    let own = self.own_takes.iter().filter(|own| own.scene == *origin);
                    let own = own.map(|own| Case { stage: stage.clone(), take: own.take.0.clone() });
                    checked.cases.extend(Case::all_of(&stage).chain(own));
                    checked.origins.resize(checked.cases.len(), origin.clone());
                    checked
                        .complaints
                        .extend(stage.complaints().iter().map(|words| format!("{origin}: {words}")));
                }
                Err(error) => checked.complaints.push(format!("{origin} is left out: {}", error.cause())),
            }
        }
        Checked {
            verdicts: in_background(|| check(&checked.cases, &self.profile, &[], self.aspect)),
            ..checked
        }
    }
}

impl Checked {
    pub fn failures(&self) -> usize {
        self.verdicts.iter().filter(|verdict| !verdict.failures.is_empty()).count()
    }
}

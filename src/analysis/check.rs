//! Every take at three frame rates, against limits.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Better, Replay, Run, Score, Scores, picture};
use crate::profile::Profile;
use crate::scene::Scene;
use crate::take::{HZ, Stage, Take};

/// The frame rates at which every take is replayed.
pub const RATES: [f64; 3] = [30.0, 60.0, 144.0];

/// The worst value that a score may have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bound {
    pub score: Score,
    pub value: f32,
}

/// No clipped frame and no hidden time, unless a scene or a flag says otherwise.
pub const DEFAULT_BOUNDS: [Bound; 2] =
    [Bound { score: Score::ClippedFrames, value: 0.0 }, Bound { score: Score::HiddenSeconds, value: 0.0 }];

/// A take, and the stage to play it on.
#[derive(Clone)]
pub struct Case {
    pub stage: Arc<Stage>,
    pub take: Arc<Take>,
}

/// How one case did at one frame rate.
#[derive(Clone)]
pub struct Verdict {
    /// The index of the case.
    pub case: usize,
    pub hz: f64,
    pub scores: Scores,
    pub failures: Vec<Failure>,
    /// What makes the picture bad, of the scores that have no bound. It is judged at 60 Hz only.
    pub concerns: Vec<Failure>,
}

/// A broken bound, and the moment that shows it best.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub bound: Bound,
    pub value: f32,
    pub t: f64,
    pub object: String,
}

impl Case {
    /// The takes of `stage`.
    pub fn all_of(stage: &Arc<Stage>) -> impl Iterator<Item = Self> {
        stage.takes().iter().map(|take| Self { stage: stage.clone(), take: take.clone() })
    }
}

/// Replays every case at each of `RATES`, in that order. It is held to `overrides`, else to its scene's limits.
pub fn check(cases: &[Case], profile: &Profile, overrides: &[Bound], aspect: f32) -> Vec<Verdict> {
    let jobs: Vec<_> = (0..cases.len()).flat_map(|case| RATES.map(|hz| (case, hz))).collect();
    let judge = |(case, hz): (usize, f64)| {
        let Case { stage, take } = &cases[case];
        let run = Replay { hz, aspect, ..Replay::default() }.run(&stage.world, take, profile);
        let limits = &stage.scene().file.limits;
        let bound = |score: Score| {
            let among =
                |bounds: &[Bound]| bounds.iter().find(|bound| bound.score == score).map(|bound| bound.value);
            Some(Bound { score, value: among(overrides).or(limits.of(score)).or(among(&DEFAULT_BOUNDS))? })
        };
        let failures = Score::ALL
            .into_iter()
            .filter_map(bound)
            .filter_map(|bound| failure(&run, stage.scene(), bound))
            .collect();
        let tolerated =
            picture::tolerated(take.seconds()).filter(|&(score, _)| hz == HZ && bound(score).is_none());
        let concerns = tolerated
            .filter_map(|(score, value)| failure(&run, stage.scene(), Bound { score, value }))
            .collect();
        Verdict { case, hz, scores: run.scores, failures, concerns }
    };
    jobs.into_par_iter().map(judge).collect()
}

fn failure(run: &Run, scene: &Scene, bound: Bound) -> Option<Failure> {
    let (score, value) = (bound.score, run.scores[bound.score]);
    if if score.better() == Better::Lower { value <= bound.value } else { value >= bound.value } {
        return None;
    }
    let frame = run.worst_frame(score);
    let (moment, marks) = (&run.trace.moments[frame], &run.marks[frame]);
    let object = match score {
        Score::ClippedFrames => marks.clipped,
        Score::HiddenSeconds => marks.hidden,
        Score::ObscuredSeconds => marks.obscured,
        Score::SolidJumps => marks.solid_jump,
        Score::LargestSwing => moment.camera.stepping_round.or(run.limited_by(frame)),
        _ => run.limited_by(frame),
    };
    Some(Failure { bound, value, t: moment.row.t, object: scene.name_of(object).to_owned() })
}

impl Failure {
    /// The score and its value, as people read them.
    pub fn in_words(&self) -> String {
        let score = self.bound.score;
        format!("{} {} {}", score.label(), score.show(self.value), score.unit()).trim_end().to_owned()
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Bound { score, value: limit } = self.bound;
        write!(f, "{} {} (limit {limit}) at {:.2} s", score.key(), score.show(self.value), self.t)?;
        if self.object.is_empty() { Ok(()) } else { write!(f, ": {}", self.object) }
    }
}

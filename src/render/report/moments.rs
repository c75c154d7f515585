//! Choosing the moments that a review has to see.

use std::sync::Arc;

use crate::analysis::{Fault, Run, Score};
use crate::scene::Scene;

/// The moment of one take at which one profile does worst.
pub(super) struct Worst {
    pub take: usize,
    pub profile: usize,
    pub t: f64,
    pub what: &'static str,
    pub object: String,
    /// The kind of fault, gravest first, and then its amount.
    rank: (usize, f32),
}

impl Worst {
    /// One for each of `runs`, which are on the take with the index `take`. With no fault, it is the largest step.
    pub fn of<'a>(take: usize, runs: &'a [Arc<Run>], scene: &'a Scene) -> impl Iterator<Item = Self> + 'a {
        let kinds = [
            (Score::ClippedFrames, Fault::Clip.words()),
            (Score::HiddenSeconds, Fault::Hidden.words()),
            (Score::Snaps, Fault::Snap.words()),
            (Score::CoveredSeconds, "The character covers the view"),
            (Score::NeedlessPullIns, Fault::NeedlessPullIn.words()),
            (Score::LargestStep, "The quickest move"),
        ];
        runs.iter().enumerate().filter(|(_, run)| run.marks.len() > 1).map(move |(profile, run)| {
            let kind = kinds.iter().position(|kind| run.scores[kind.0] > 0.0).unwrap_or(kinds.len() - 1);
            let (score, what) = kinds[kind];
            let score = if score == Score::Snaps { Score::LargestStep } else { score };
            let frame = run.worst_frame(score);
            let marks = &run.marks[frame];
            let object = scene.name_of(marks.clipped.or(marks.hidden).or(run.limited_by(frame))).to_owned();
            Self {
                take,
                profile,
                t: frame as f64 / run.trace.hz,
                what,
                object,
                rank: (kind, run.scores[score]),
            }
        })
    }
}

/// Up to `most` of `all`, worst first, with each profile's worst among them and no moment twice.
pub(super) fn the_worst(mut all: Vec<Worst>, most: usize) -> Vec<Worst> {
    let by_rank = |a: &Worst, b: &Worst| a.rank.0.cmp(&b.rank.0).then(b.rank.1.total_cmp(&a.rank.1));
    all.sort_by(by_rank);
    let mut chosen: Vec<Worst> = Vec::new();
    while chosen.len() < most {
        all.retain(|it| chosen.iter().all(|other| other.take != it.take || (other.t - it.t).abs() > 1.0));
        let of_a_new_profile =
            all.iter().position(|it| chosen.iter().all(|other| other.profile != it.profile));
        let Some(next) = of_a_new_profile.or((!all.is_empty()).then_some(0)) else { break };
        chosen.push(all.remove(next));
    }
    chosen.sort_by(by_rank);
    chosen
}

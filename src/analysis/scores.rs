//! A trace boiled down to a few numbers.

use serde_json::{Map, Value};

use super::marks::PullIn;
use super::{Marks, Moment, Score, Trace};

/// A boom this many metres short of the safe distance lags.
const LAG: f32 = 0.1;
/// A turn of `d` by more than this many metres is a reversal.
const REVERSAL: f32 = 0.05;
/// The eye's height is compared with its average over this many seconds.
const RIPPLE_WINDOW: f64 = 0.25;

/// Every score of one trace.
#[derive(Clone, Debug, PartialEq)]
pub struct Scores {
    values: [f32; Score::ALL.len()],
}

impl std::ops::Index<Score> for Scores {
    type Output = f32;

    fn index(&self, score: Score) -> &f32 {
        &self.values[score as usize]
    }
}

impl Scores {
    pub(super) fn new(trace: &Trace, marks: &[Marks]) -> Self {
        let count = |score| shares(score, trace, marks).filter(|&share| share > 0.0).count() as f64;
        let values = Score::ALL.map(|score| match score {
            Score::ClippedFrames
            | Score::Pops
            | Score::Reversals
            | Score::Snaps
            | Score::PullIns
            | Score::NeedlessPullIns => count(score) as f32,
            Score::Travel => shares(score, trace, marks).map(f64::from).sum::<f64>() as f32,
            Score::SolidJumps => {
                let outward =
                    trace.moments.windows(2).map(|pair| pair[1].camera.distance > pair[0].camera.distance);
                let mut jumps: Vec<_> = marks[1..]
                    .iter()
                    .zip(outward)
                    .map(|(marks, outward)| marks.solid_jump.map(|solid| (solid, outward)))
                    .collect();
                jumps.dedup();
                jumps.iter().flatten().count() as f32
            }
            Score::HiddenSeconds
            | Score::ObscuredSeconds
            | Score::LagSeconds
            | Score::RushedSeconds
            | Score::CrowdedSeconds
            | Score::CoveredSeconds
            | Score::TurnedSeconds => (count(score) / trace.hz) as f32,
            Score::LargestStep | Score::LargestSwing => shares(score, trace, marks).fold(0.0, f32::max),
            Score::RoomKept => {
                let kept: f64 = trace.moments.iter().map(|moment| f64::from(moment.camera.distance)).sum();
                let safe: f64 = marks.iter().map(|marks| f64::from(marks.safe_distance)).sum();
                if safe > 0.0 { (kept / safe) as f32 } else { 1.0 }
            }
            Score::HeightRipple => {
                let squares: f64 = shares(score, trace, marks).map(|metres| f64::from(metres).powi(2)).sum();
                (squares / marks.len() as f64).sqrt() as f32
            }
        });
        Self { values }
    }

    /// A value for files: counts are whole, and the rest have six decimals at most.
    pub fn json(&self, score: Score) -> Value {
        if score.decimals() == 0 {
            (self[score] as u64).into()
        } else {
            ((f64::from(self[score]) * 1e6).round() / 1e6).into()
        }
    }

    pub fn to_json(&self) -> Map<String, Value> {
        Score::ALL.into_iter().map(|score| (score.key().to_owned(), self.json(score))).collect()
    }
}

pub(super) fn worst_frame(score: Score, trace: &Trace, marks: &[Marks]) -> usize {
    shares(score, trace, marks).enumerate().min_by(|a, b| b.1.total_cmp(&a.1)).map_or(0, |(frame, _)| frame)
}

/// How much each frame adds to a score. It is greatest on the frame that shows the fault best.
fn shares<'a>(score: Score, trace: &'a Trace, marks: &'a [Marks]) -> Box<dyn Iterator<Item = f32> + 'a> {
    let shots = trace.moments.chunk_by(|_, next| !next.row.cut);
    let of_frame: fn((&Moment, &Marks)) -> f32 = match score {
        Score::Reversals => return Box::new(shots.flat_map(reversals).map(f32::from)),
        Score::HeightRipple => return Box::new(shots.flat_map(|shot| ripple(shot, trace.hz))),
        Score::Snaps => return starts(marks, |marks| marks.snapping),
        Score::PullIns => return starts(marks, |marks| marks.pull_in.is_some()),
        Score::NeedlessPullIns => return starts(marks, |marks| marks.pull_in == Some(PullIn::Needless)),
        Score::Travel => |(_, marks)| marks.own_move.abs(),
        Score::RushedSeconds => |(_, marks)| marks.own_move.abs() * f32::from(marks.rushed),
        Score::CrowdedSeconds => {
            |(moment, marks)| (marks.arm_distance - moment.camera.distance) * f32::from(marks.crowded)
        }
        Score::CoveredSeconds => |(_, marks)| marks.covered.into(),
        Score::TurnedSeconds => |(_, marks)| marks.turned.into(),
        Score::ClippedFrames => |(_, marks)| marks.clipped.is_some().into(),
        Score::HiddenSeconds => |(_, marks)| marks.hidden.is_some().into(),
        Score::ObscuredSeconds => |(_, marks)| marks.obscured.is_some().into(),
        Score::SolidJumps => |(_, marks)| marks.solid_jump.is_some().into(),
        Score::LargestStep => |(_, marks)| marks.step,
        Score::Pops => |(_, marks)| marks.step * f32::from(marks.pop),
        Score::LargestSwing => |(_, marks)| marks.swing,
        Score::LagSeconds | Score::RoomKept => |(moment, marks)| {
            let short_by = marks.safe_distance - moment.camera.distance;
            short_by * f32::from(short_by > LAG)
        },
    };
    Box::new(trace.moments.iter().zip(marks).map(of_frame))
}

/// One for the first frame of each stretch of frames that `is` holds for.
fn starts(marks: &[Marks], is: fn(&Marks) -> bool) -> Box<dyn Iterator<Item = f32> + '_> {
    let before = std::iter::once(false).chain(marks.iter().map(is));
    Box::new(marks.iter().zip(before).map(move |(marks, before)| (is(marks) && !before).into()))
}

/// For each frame, whether `d` has just turned round.
fn reversals(shot: &[Moment]) -> impl Iterator<Item = bool> {
    let first = shot[0].camera.distance;
    // The extremes since the last turn, and whether `d` is growing.
    let (mut low, mut high, mut growing) = (first, first, None);
    shot.iter().map(move |moment| {
        let d = moment.camera.distance;
        (low, high) = (low.min(d), high.max(d));
        let turned = if growing != Some(true) && d > low + REVERSAL {
            true
        } else if growing != Some(false) && d < high - REVERSAL {
            false
        } else {
            return false;
        };
        (low, high) = (d, d);
        growing.replace(turned).is_some()
    })
}

/// For each frame, the metres between the eye's height and its average. Near the ends the window shrinks on both
/// sides, so that a steady climb has no ripple.
fn ripple(shot: &[Moment], hz: f64) -> impl Iterator<Item = f32> {
    let height = move |moment: &Moment| f64::from(moment.camera.eye.y) - f64::from(shot[0].camera.eye.y);
    let mut sums = vec![0.0];
    for moment in shot {
        sums.push(sums[sums.len() - 1] + height(moment));
    }
    shot.iter().enumerate().map(move |(index, moment)| {
        let half = ((RIPPLE_WINDOW * hz / 2.0) as usize).min(index).min(shot.len() - 1 - index);
        (height(moment) - (sums[index + half + 1] - sums[index - half]) / (2 * half + 1) as f64).abs() as f32
    })
}

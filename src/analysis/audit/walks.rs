//! The audit's walks: short tours from all over the floor, and what goes wrong on them.

use std::sync::Arc;

use glam::Vec3;

use super::{Fault, Trouble};
use crate::analysis::{ASPECT, Detail, Marks, PullIn, Run, Trace};
use crate::physics::{Routes, World};
use crate::profile::Profile;
use crate::take::{HZ, Temper, Tour};

/// One walk for this many of the character's heights squared of floor, which passes each square metre about twice.
const FLOOR_EACH: f32 = 7.0;
const COUNT: (usize, usize) = (8, 600);
const SECONDS: f64 = 12.0;
/// A walk's goals are chosen among this many footholds nearest to its start.
const RANGE: usize = 5000;
/// A screen that is covered for less, in seconds, is passing.
const COVERED_FOR: f32 = 0.5;

pub(super) fn count(area: f32, height: f32) -> usize {
    ((area / (FLOOR_EACH * height * height)) as usize).clamp(COUNT.0, COUNT.1)
}

/// The faults of walk number `seed` from the foothold `start`, each with where the character then is.
pub(super) fn inspect(
    world: &World,
    profile: &Profile,
    routes: &Routes<'_>,
    start: u32,
    seed: u64,
) -> Vec<(Vec3, Fault)> {
    let take =
        Arc::new(Tour { seed, seconds: SECONDS, temper: Temper::Calm }.from(world, routes, start, RANGE));
    let trace = Trace::record(world, profile, take.frames(HZ), HZ, Detail::Frames);
    let faults = stretches(
        &Run::of_trace(world, profile, trace, ASPECT),
        &[Trouble::Needless, Trouble::Covered, Trouble::Snap, Trouble::Clip],
    );
    let placed = |fault: Fault| {
        (take.rows[(fault.t * HZ).round() as usize].feet, Fault { walk: Some(take.clone()), ..fault })
    };
    faults.into_iter().map(placed).collect()
}

/// One fault for each stretch of `run` that has one of `troubles`.
pub(super) fn stretches(run: &Run, troubles: &[Trouble]) -> Vec<Fault> {
    let (frames, mut faults): (Vec<_>, _) = ((0..run.marks.len()).collect(), Vec::new());
    for &trouble in troubles {
        let has_it = |frame: usize| {
            let Marks { clipped, hidden, snapping, covered, pull_in, .. } = run.marks[frame];
            match trouble {
                Trouble::Needless => pull_in == Some(PullIn::Needless),
                Trouble::Covered => covered,
                Trouble::Snap => snapping,
                _ => clipped.or(hidden).is_some(),
            }
        };
        for stretch in frames.chunk_by(|&a, &b| has_it(a) == has_it(b)).filter(|stretch| has_it(stretch[0])) {
            let moves =
                stretch.iter().map(|&frame| run.marks[frame].own_move.abs().max(run.marks[frame].swing));
            let (frame, amount) = match trouble {
                Trouble::Needless => (
                    stretch[stretch.len() / 2],
                    stretch.iter().map(|&frame| -run.marks[frame].own_move).sum(),
                ),
                Trouble::Covered => (stretch[stretch.len() / 2], stretch.len() as f32 / HZ as f32),
                Trouble::Snap => (stretch[0], moves.fold(0.0, f32::max)),
                _ => (stretch[0], stretch.len() as f32),
            };
            let marks = &run.marks[frame];
            let limiting = || [frame].iter().chain(stretch).find_map(|&frame| run.limited_by(frame));
            let object =
                marks.clipped.or(marks.hidden).filter(|_| trouble == Trouble::Clip).or_else(limiting);
            let object = object.filter(|_| trouble != Trouble::Covered || amount >= COVERED_FOR);
            faults.extend(object.map(|object| Fault {
                trouble,
                object,
                amount,
                walk: None,
                t: frame as f64 / HZ,
            }));
        }
    }
    faults
}

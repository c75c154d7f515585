//! Finding the pull-ins of a trace, and which of them were for nothing.

use std::ops::RangeInclusive;

use super::marks::{Marks, PullIn};
use super::{Moment, Trace};

/// A fall of `d` by this share of the wanted distance is a pull-in, and a rise of as much ends one.
const DIP: f32 = 0.25 / 4.0;
/// A pull-in was needed if the wall came within this many seconds of its lowest point.
const LATEST: f64 = 1.0;

/// Marks the frames of each pull-in.
pub(super) fn mark(trace: &Trace, marks: &mut [Marks]) {
    let mut start = 0;
    for shot in trace.moments.chunk_by(|_, next| !next.row.cut) {
        for fall in falls(shot, &marks[start..start + shot.len()]) {
            let (top, low) = (start + fall.start(), start + fall.end());
            let d = |frame: usize| trace.moments[frame].camera.distance;
            let until = (low + (LATEST * trace.hz).round() as usize).min(marks.len() - 1);
            let asked_for =
                marks[top..=until].iter().any(|marks| marks.arm_distance <= f32::midpoint(d(top), d(low)));
            let pull_in = if asked_for { PullIn::Needed } else { PullIn::Needless };
            marks[top + 1..=low].iter_mut().for_each(|marks| marks.pull_in = Some(pull_in));
        }
        start += shot.len();
    }
}

/// The frames from the top to the lowest point of each fall, with the player's zoom and jumps across solids left out.
fn falls(shot: &[Moment], marks: &[Marks]) -> Vec<RangeInclusive<usize>> {
    let (mut falls, mut d) = (Vec::new(), 0.0_f64);
    // The highest and the lowest point of the present dip, each as a frame's index and the boom's length then.
    let (mut top, mut low) = ((0, d), None::<(usize, f64)>);
    for (frame, (moment, marks)) in shot.iter().zip(marks).enumerate() {
        d += f64::from(marks.own_move);
        let dip = f64::from(DIP * moment.camera.wanted_distance);
        // A tenth of a millimetre at 4 m. A smaller change counts as none.
        let noise = dip / 2500.0;
        match low {
            Some((lowest, length)) if d >= length + dip => {
                falls.push(top.0..=lowest);
                (top, low) = ((frame, d), None);
            }
            Some((_, length)) if d < length - noise => low = Some((frame, d)),
            None if d >= top.1 - noise => top = (frame, d),
            None if d <= top.1 - dip => low = Some((frame, d)),
            _ => {}
        }
    }
    falls.extend(low.map(|(lowest, _)| top.0..=lowest));
    falls
}

//! The audit's orbit on one spot.

use glam::Vec3;

use super::walks::stretches;
use super::{Fault, Spot, Trouble};
use crate::analysis::{ASPECT, Detail, Marks, Run, Score, Trace};
use crate::camera::ObjectId;
use crate::physics::{World, most_open_yaw};
use crate::profile::Profile;
use crate::take::{HZ, Row, Take};

/// The orbit's speed, in °/s.
const ORBIT_SPEED: f32 = 120.0;
const ORBIT_PITCH: f32 = 10.0;
/// A boom that an obstacle leaves shorter than this many metres, or the closest distance, is cramped.
const CRAMPED_LENGTH: f32 = 1.0;
/// A spot is cramped if that holds for this share of the lap. Standing beside one wall gives less than half.
const CRAMPED_SHARE: f32 = 0.5;
/// Solids form a row if they hide the character for this many seconds and metres, with no gap over so many seconds.
const ROW: (f32, f32, f32) = (0.6, 2.0, 0.09);

/// The orbit that the audit makes at `feet`.
pub fn orbit_at(world: &World, feet: Vec3) -> Take {
    let yaw = most_open_yaw(world, feet);
    let seconds = f64::from(360.0 / ORBIT_SPEED);
    let row = |frame: usize| {
        let t = frame as f64 / HZ;
        // It gets up to speed over half a second, as a hand would.
        let turned = if t < 0.5 { t * t } else { t - 0.25 } as f32 * ORBIT_SPEED;
        Row { t, scene_t: t, feet, facing: yaw, yaw: yaw + turned, pitch: ORBIT_PITCH, ..Row::default() }
    };
    Take::new("audit orbit", (0..=((seconds + 0.25) * HZ) as usize).map(row).collect())
}

pub(super) fn inspect(world: &World, profile: &Profile, feet: Vec3, square: [f32; 2]) -> Spot {
    let trace = Trace::record(world, profile, orbit_at(world, feet).frames(HZ), HZ, Detail::Frames);
    let run = Run::of_trace(world, profile, trace, ASPECT);
    let frames = || run.trace.moments.iter().zip(&run.marks);
    let fault = |trouble, object: Option<ObjectId>, amount, frame: usize| {
        Some(Fault { trouble, object: object?, amount, walk: None, t: frame as f64 / HZ })
    };

    let least = CRAMPED_LENGTH.max(profile.collision.closest_distance).min(profile.rig.distance - 0.01);
    let cramping: Vec<_> = frames()
        .filter(|(_, marks)| marks.safe_distance < least)
        .map(|(moment, _)| moment.camera.limited_by)
        .collect();
    let share = cramping.len() as f32 / run.marks.len() as f32;
    let tightest = (0..run.marks.len())
        .min_by(|&a, &b| run.marks[a].safe_distance.total_cmp(&run.marks[b].safe_distance))
        .unwrap_or(0);
    let cramped = fault(Trouble::Cramped, commonest(cramping.into_iter().flatten()), share, tightest)
        .filter(|_| share >= CRAMPED_SHARE);
    let worst = run.worst_frame(Score::Pops);
    let pop = fault(Trouble::Pop, run.limited_by(worst), run.marks[worst].step, worst)
        .filter(|_| run.marks[worst].pop);
    let clipping = || run.marks.iter().filter_map(|marks| marks.clipped.or(marks.hidden));
    let first_clip = run.marks.iter().position(|marks| marks.clipped.or(marks.hidden).is_some()).unwrap_or(0);
    let clip = fault(Trouble::Clip, commonest(clipping()), clipping().count() as f32, first_clip);

    let room = run.marks.iter().map(|marks| marks.safe_distance).sum::<f32>() / run.marks.len() as f32;
    let faults = [cramped, longest_row(world, &run), pop, clip]
        .into_iter()
        .flatten()
        .chain(stretches(&run, &[Trouble::Covered]))
        .collect();
    Spot { square, feet, room: (room / profile.rig.distance).min(1.0), faults }
}

/// The longest time for which a row of solids hides the character. One pillar, however near, is no row.
fn longest_row(world: &World, run: &Run) -> Option<Fault> {
    let (least_seconds, least_metres, longest_gap) = ROW;
    let hiding: Vec<_> = run
        .marks
        .iter()
        .enumerate()
        .filter_map(|(index, marks): (_, &Marks)| Some((index, marks.obscured?)))
        .collect();
    let where_it_hides = |index: usize| {
        let moment = &run.trace.moments[index];
        let (sight, length) = (moment.eye() - moment.pivot()).normalize_and_length();
        let solids = world
            .at(moment.row.scene_t)
            .only(|object| object.visible && object.layer != crate::camera::Layer::Ghost);
        moment.pivot()
            + sight * solids.cast(moment.pivot(), sight, length, 0.0).map_or(0.0, |hit| hit.distance)
    };
    let rows = hiding.chunk_by(|a, b| (b.0 - a.0 - 1) as f32 <= longest_gap * HZ as f32).filter_map(|row| {
        let (first, last) = (row[0].0, row[row.len() - 1].0);
        let seconds = (last - first + 1) as f32 / HZ as f32;
        let is_row =
            seconds >= least_seconds && where_it_hides(first).distance(where_it_hides(last)) >= least_metres;
        let object = commonest(row.iter().map(|(_, object)| *object)).filter(|_| is_row)?;
        Some(Fault {
            trouble: Trouble::Obscured,
            object,
            amount: seconds,
            walk: None,
            t: row[row.len() / 2].0 as f64 / HZ,
        })
    });
    rows.max_by(|a, b| a.amount.total_cmp(&b.amount))
}

fn commonest(objects: impl Iterator<Item = ObjectId>) -> Option<ObjectId> {
    let mut objects: Vec<_> = objects.collect();
    objects.sort_unstable();
    objects.chunk_by(PartialEq::eq).max_by_key(|same| same.len()).map(|same| same[0])
}

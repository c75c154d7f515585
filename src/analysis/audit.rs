//! A level's trouble spots: one orbit at every place that the character can reach.

use std::collections::HashMap;

use glam::{IVec2, IVec3, Vec3};
use rayon::prelude::*;

use super::{Detail, Marks, Progress, Run, Score, Trace};
use crate::camera::ObjectId;
use crate::physics::{World, most_open_yaw, reachable_floor};
use crate::profile::Profile;
use crate::take::{HZ, Row, Stage, Take};

/// The most spots in one audit. The nearest to the spawn come first.
const MAX_SPOTS: usize = 20_000;
/// The most places on the floor that are walked to: 80,000 m² at the finest walk.
const MAX_FOOTHOLDS: usize = 1_280_000;
/// The floor is walked on a grid at least this fine, in metres, so that doors and stairs are found.
const FINEST_WALK: f32 = 0.25;
/// The orbit's speed, in °/s.
const ORBIT_SPEED: f32 = 120.0;
const ORBIT_PITCH: f32 = 10.0;
/// A boom that an obstacle leaves shorter than this many metres, or the closest distance, is cramped.
const CRAMPED_LENGTH: f32 = 1.0;
/// A spot is cramped if that holds for this share of the lap. Standing beside one wall gives less than half.
const CRAMPED_SHARE: f32 = 0.5;
/// Solids form a row if they hide the character for this many seconds and metres, with no gap over so many seconds.
const ROW: (f32, f32, f32) = (0.6, 2.0, 0.09);

/// A kind of trouble, from the mildest to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Trouble {
    Cramped,
    Obscured,
    Pop,
    Clip,
}

impl Trouble {
    pub const ALL: [Self; 4] = [Self::Cramped, Self::Obscured, Self::Pop, Self::Clip];

    pub fn key(self) -> &'static str {
        ["cramped", "obscured", "pop", "clip"][self as usize]
    }

    /// What it means, with the way to cure it.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Cramped => {
                "The camera has under a metre for half of a lap or more. Widen the place, or make its clutter Solid."
            }
            Self::Obscured => "A row of solids hides the character for much of the lap. Put a blocker there.",
            Self::Pop => "The boom jumps. Make the object Solid or Slim, or add whiskers.",
            Self::Clip => {
                "The camera cuts into it, or it hides the character. Check the sphere and the hard limit."
            }
        }
    }

    /// How bad one spot's `amount` is.
    pub fn describe(self, amount: f32) -> String {
        match self {
            Self::Cramped => format!("{:.0}% of the lap", amount * 100.0),
            Self::Obscured => format!("hidden for {amount:.1} s"),
            Self::Pop => format!("a step of {amount:.2} m"),
            Self::Clip => format!("{amount:.0} frames"),
        }
    }
}

/// One trouble at one spot. `amount` is as `Trouble::describe` reads it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fault {
    pub trouble: Trouble,
    pub object: ObjectId,
    pub amount: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// The middle of the square of floor that it stands for: x and z.
    pub square: [f32; 2],
    pub feet: Vec3,
    /// Mean safe distance over the wanted one.
    pub room: f32,
    /// In the order of `Trouble::ALL`.
    pub faults: Vec<Fault>,
}

/// One object's trouble of one kind, in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// At the spot where it is worst.
    pub worst: Fault,
    pub feet: Vec3,
    pub spots: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Audit {
    /// Metres between spots.
    pub spacing: f32,
    pub spots: Vec<Spot>,
    /// Worst first.
    pub findings: Vec<Finding>,
    /// All of the floor that the character can reach was covered.
    pub is_complete: bool,
}

impl Finding {
    /// Where it is, in whole metres.
    pub fn place(&self) -> String {
        let IVec3 { x, y, z } = self.feet.round().as_ivec3();
        format!("{x}, {y}, {z}")
    }
}

/// Why an audit has no spots.
pub const NO_FLOOR: &str = "there is no floor under the spawn";

/// What to say of an audit that is not complete.
pub const INCOMPLETE: &str =
    "only the floor nearest to the spawn was covered; move the spawn to audit the rest";

impl Audit {
    pub fn spots_with(&self, trouble: Trouble) -> usize {
        self.spots.iter().filter(|spot| spot.faults.iter().any(|fault| fault.trouble == trouble)).count()
    }

    pub fn summary(&self) -> String {
        let counts = Trouble::ALL.map(|trouble| format!("{} {}", self.spots_with(trouble), trouble.key()));
        format!("{} spots, {} m apart: {}", self.spots.len(), self.spacing, counts.join(", "))
    }
}

/// Orbits `profile` at spots `spacing` metres apart. `None` if it was cancelled.
pub fn audit(stage: &Stage, profile: &Profile, spacing: f32, progress: &Progress) -> Option<Audit> {
    let (world, every) = (&stage.world, (spacing / FINEST_WALK).ceil() as i32);
    let floor = reachable_floor(world, stage.spawn.position.into(), spacing / every as f32);
    let mut is_complete = true;
    // The foothold nearest to the middle of each square, so that a corridor between two grid lines is not missed.
    let (mut places, mut index_of) = (Vec::<(i32, Vec3)>::new(), HashMap::new());
    for (walked, foothold) in floor.take_while(|_| !progress.is_cancelled()).enumerate() {
        if walked == MAX_FOOTHOLDS || places.len() == MAX_SPOTS {
            is_complete = false;
            break;
        }
        let square = (foothold.cell + every / 2).div_euclid(IVec2::splat(every));
        let off_middle = (foothold.cell - square * every).length_squared();
        let on_this_floor = |index: &&usize| (places[**index].1.y - foothold.feet.y).abs() < spacing.max(1.5);
        let floors: &mut Vec<usize> = index_of.entry(square).or_default();
        match floors.iter().find(on_this_floor) {
            Some(&index) if off_middle < places[index].0 => places[index] = (off_middle, foothold.feet),
            Some(_) => {}
            None => {
                floors.push(places.len());
                places.push((off_middle, foothold.feet));
            }
        }
    }
    progress.expect(places.len());
    let spot = |&(_, feet): &(i32, Vec3)| {
        let start = Vec3::from(stage.spawn.position);
        let square = start + ((feet - start) / spacing + 0.01).round() * spacing;
        progress.tick().then(|| inspect(world, profile, feet, [square.x, square.z]))
    };
    let spots: Vec<_> = places.par_iter().map(spot).collect::<Option<_>>()?;
    (!progress.is_cancelled()).then(|| Audit { spacing, findings: rank(&spots, spacing), spots, is_complete })
}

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

fn inspect(world: &World, profile: &Profile, feet: Vec3, square: [f32; 2]) -> Spot {
    let trace = Trace::record(world, profile, orbit_at(world, feet).frames(HZ), HZ, Detail::Frames);
    let run = Run::of_trace(world, profile, trace, super::ASPECT);
    let frames = || run.trace.moments.iter().zip(&run.marks);
    let fault = |trouble, object: Option<ObjectId>, amount| Some(Fault { trouble, object: object?, amount });

    let least = CRAMPED_LENGTH.max(profile.collision.closest_distance).min(profile.rig.distance - 0.01);
    let cramping: Vec<_> = frames()
        .filter(|(_, marks)| marks.safe_distance < least)
        .map(|(moment, _)| moment.camera.limited_by)
        .collect();
    let share = cramping.len() as f32 / run.marks.len() as f32;
    let cramped = fault(Trouble::Cramped, commonest(cramping.into_iter().flatten()), share)
        .filter(|_| share >= CRAMPED_SHARE);
    let worst = run.worst_frame(Score::Pops);
    let pop =
        fault(Trouble::Pop, run.limited_by(worst), run.marks[worst].step).filter(|_| run.marks[worst].pop);
    let clipping = || run.marks.iter().filter_map(|marks| marks.clipped.or(marks.hidden));
    let clip = fault(Trouble::Clip, commonest(clipping()), clipping().count() as f32);

    let room = run.marks.iter().map(|marks| marks.safe_distance).sum::<f32>() / run.marks.len() as f32;
    let faults = [cramped, longest_row(world, &run), pop, clip].into_iter().flatten().collect();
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
        Some(Fault { trouble: Trouble::Obscured, object, amount: seconds })
    });
    rows.max_by(|a, b| a.amount.total_cmp(&b.amount))
}

fn commonest(objects: impl Iterator<Item = ObjectId>) -> Option<ObjectId> {
    let mut objects: Vec<_> = objects.collect();
    objects.sort_unstable();
    objects.chunk_by(PartialEq::eq).max_by_key(|same| same.len()).map(|same| same[0])
}

/// One finding for each patch of neighbouring spots with the same trouble from the same object, since a whole
/// level may be one object. The worst trouble comes first, and within it the most widespread.
fn rank(spots: &[Spot], spacing: f32) -> Vec<Finding> {
    let cell = |spot: &Spot| (spot.feet / Vec3::new(spacing, 3.0, spacing) / 2.0).floor().as_ivec3();
    let faults = || spots.iter().flat_map(|spot| spot.faults.iter().map(move |fault| (spot, *fault)));
    let mut left: HashMap<_, Vec<_>> = HashMap::new();
    for (spot, fault) in faults() {
        left.entry((fault.trouble, fault.object, cell(spot))).or_default().push((spot.feet, fault));
    }
    let mut findings = Vec::new();
    for (spot, fault) in faults() {
        let (mut patch, mut cells) = (Vec::new(), vec![cell(spot)]);
        while let Some(at) = cells.pop() {
            if let Some(here) = left.remove(&(fault.trouble, fault.object, at)) {
                patch.extend(here);
                cells.extend((0..27).map(|i| at + IVec3::new(i % 3, i / 3 % 3, i / 9) - 1));
            }
        }
        let worst = patch.iter().max_by(|a, b| a.1.amount.total_cmp(&b.1.amount));
        findings.extend(worst.map(|&(feet, worst)| Finding { worst, feet, spots: patch.len() }));
    }
    findings.sort_by_key(|finding| std::cmp::Reverse((finding.worst.trouble, finding.spots)));
    findings
}

//! A level's trouble spots: an orbit at every place that the character can reach, and walks between them.

mod findings;
mod orbit;
mod trouble;
mod walks;

use std::collections::HashMap;
use std::sync::Arc;

use glam::{IVec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::Progress;
use crate::camera::ObjectId;
use crate::physics::{Floor, Patch, Routes, unreached};
use crate::profile::Profile;
use crate::take::{Stage, Take};
pub use findings::Finding;
pub use orbit::orbit_at;
pub use trouble::Trouble;

/// The most spots in one audit. The nearest to the spawn come first.
const MAX_SPOTS: usize = 20_000;
/// The most places on the floor that are walked to: 80,000 m² at the finest walk.
const MAX_FOOTHOLDS: usize = 1_280_000;
/// A walk takes about as long as this many orbits.
const WALK_WORK: usize = 20;

/// Why an audit has no spots.
pub const NO_FLOOR: &str = "there is no floor under the spawn";
/// What to say of an audit that is not complete.
pub const INCOMPLETE: &str =
    "only the floor nearest to the spawn was covered; move the spawn to audit the rest";

/// One trouble at one spot. `amount` is as `Trouble::describe` reads it.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub trouble: Trouble,
    pub object: ObjectId,
    pub amount: f32,
    /// The walk on which the fault shows, or `None` for the spot's orbit.
    pub walk: Option<Arc<Take>>,
    /// Seconds into that walk or orbit.
    pub t: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// The middle of the square of floor that it stands for: x and z.
    pub square: [f32; 2],
    pub feet: Vec3,
    /// Mean safe distance over the wanted one.
    pub room: f32,
    /// The worst of each trouble, in the order of `Trouble::ALL`.
    pub faults: Vec<Fault>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Audit {
    /// Metres between spots.
    pub spacing: f32,
    pub spots: Vec<Spot>,
    pub walks: usize,
    /// The trouble spots, worst first.
    pub findings: Vec<Finding>,
    /// All of the floor that the character can reach was covered.
    pub is_complete: bool,
    /// The patches of floor that the character cannot reach, largest first.
    pub unreached: Vec<Patch>,
}

impl Audit {
    pub fn spots_with(&self, trouble: Trouble) -> usize {
        self.spots.iter().filter(|spot| spot.faults.iter().any(|fault| fault.trouble == trouble)).count()
    }

    pub fn summary(&self) -> String {
        use Trouble::{Clip, Covered, Cramped, Needless, Obscured, Pop, Snap};
        let counts = [Cramped, Obscured, Pop, Clip, Snap, Covered, Needless]
            .map(|trouble| format!("{} {}", self.spots_with(trouble), trouble.key()));
        format!(
            "{} spots, {} m apart: {}",
            self.spots.len(),
            (self.spacing * 1000.0).round() / 1000.0,
            counts.join(", ")
        )
    }

    /// The area of floor that the character cannot reach, in m².
    pub fn unreached_area(&self) -> f32 {
        self.unreached.iter().fold(0.0, |sum, patch| sum + patch.area)
    }

    /// How much floor was not reached, and where the largest patches are.
    pub fn unreached_words(&self) -> Option<String> {
        let place =
            |Patch { area, feet, .. }: &Patch| format!("{area:.0} m² round {}", feet.round().as_ivec3());
        let places: Vec<_> = self.unreached.iter().take(3).map(place).collect();
        let more = if self.unreached.len() > 3 {
            format!("; and {} more", self.unreached.len() - 3)
        } else {
            String::new()
        };
        (!places.is_empty()).then(|| {
            format!(
                "{:.0} m² of floor was not reached from the spawn: {}{more}",
                self.unreached_area(),
                places.join("; ")
            )
        })
    }
}

/// The spots' footholds, by the square of floor that each stands for.
struct Squares {
    footholds: Vec<u32>,
    by_square: HashMap<IVec2, Vec<usize>>,
}

impl Squares {
    /// Takes the foothold nearest to the middle of each square, so that a corridor between two grid lines is not missed.
    fn new(floor: &Floor, every: i32, spacing: f32) -> Self {
        let mut squares = Self { footholds: Vec::new(), by_square: HashMap::new() };
        for (index, foothold) in (0..).zip(&floor.footholds) {
            let square = (foothold.cell + every / 2).div_euclid(IVec2::splat(every));
            let chosen = |spot: usize| &floor.footholds[squares.footholds[spot] as usize];
            let off_middle = |cell: IVec2| (cell - square * every).length_squared();
            let floors = squares.by_square.entry(square).or_default();
            match floors
                .iter()
                .find(|&&spot| (chosen(spot).feet.y - foothold.feet.y).abs() < spacing.max(1.5))
            {
                Some(&spot) if off_middle(foothold.cell) < off_middle(chosen(spot).cell) => {
                    squares.footholds[spot] = index;
                }
                None if squares.footholds.len() <= MAX_SPOTS => {
                    floors.push(squares.footholds.len());
                    squares.footholds.push(index);
                }
                _ => {}
            }
        }
        squares
    }
}

/// Tries `profile` at spots `spacing` metres apart. `None` if it was cancelled.
pub fn audit(stage: &Stage, profile: &Profile, spacing: f32, progress: &Progress) -> Option<Audit> {
    let (world, start) = (&stage.world, Vec3::from(stage.spawn.position));
    let every = (spacing / Floor::fine_spacing(world)).ceil() as i32;
    let most = MAX_FOOTHOLDS.min(MAX_SPOTS * (every * every) as usize);
    let floor =
        Floor::walk(world, start, spacing / every as f32, |count| count < most && !progress.is_cancelled());
    let (routes, mut squares) = (Routes::new(&floor), Squares::new(&floor, every, spacing));
    let is_complete = floor.is_whole && squares.footholds.len() <= MAX_SPOTS;
    squares.footholds.truncate(MAX_SPOTS);
    let area = floor.footholds.len() as f32 * floor.spacing.powi(2);
    let walks = walks::count(area, world.scene.file.character.height).min(floor.footholds.len() / 8);
    progress.expect(squares.footholds.len() + WALK_WORK * walks);

    let square_of = |feet: Vec3| ((feet - start) / spacing + 0.01).xz().round();
    let spot = |&foothold: &u32| {
        let feet = floor.footholds[foothold as usize].feet;
        progress.tick().then(|| {
            orbit::inspect(world, profile, feet, (start.xz() + square_of(feet) * spacing).to_array())
        })
    };
    let mut spots: Vec<_> = squares.footholds.par_iter().map(spot).collect::<Option<_>>()?;
    let walk = |index: usize| {
        let from = (index * floor.footholds.len() / walks) as u32;
        (0..WALK_WORK)
            .all(|_| progress.tick())
            .then(|| walks::inspect(world, profile, &routes, from, index as u64))
    };
    for (feet, fault) in
        (0..walks).into_par_iter().map(walk).collect::<Option<Vec<_>>>()?.into_iter().flatten()
    {
        let around = (0..9).filter_map(|i| {
            squares.by_square.get(&(square_of(feet).as_ivec2() + IVec2::new(i % 3, i / 3) - 1))
        });
        let near = around.flatten().copied().filter(|&spot| spot < spots.len());
        if let Some(spot) =
            near.min_by(|&a, &b| spots[a].feet.distance(feet).total_cmp(&spots[b].feet.distance(feet)))
        {
            spots[spot].faults.push(fault);
        }
    }
    for Spot { faults, .. } in &mut spots {
        faults.sort_by(|a, b| a.trouble.cmp(&b.trouble).then(b.amount.total_cmp(&a.amount)));
        faults.dedup_by_key(|fault| fault.trouble);
    }
    let (findings, unreached) = (findings::rank(&spots, spacing), unreached(world, &floor));
    (!progress.is_cancelled()).then_some(Audit { spacing, spots, walks, findings, is_complete, unreached })
}

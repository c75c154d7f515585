//! Recorded play on real levels: a folder of takes, and a profile's figures over them.

use std::cell::Cell;
use std::error::Error;
use std::path::Path;

use rayon::prelude::*;

use super::{Replay, Run, Score};
use crate::camera::{Camera, CollisionWorld, Filter, Hit, Input, Mover, Sweep, Vector};
use crate::files::Origin;
use crate::physics::World;
use crate::profile::Profile;
use crate::take::{HZ, Stage, Take};

/// A take and the level that it was played on.
pub struct Recording {
    pub group: String,
    pub stage: Stage,
    pub take: Take,
}

impl Recording {
    /// Those that `takes.list` in `folder` names, in the columns `group`, `level` and `take`.
    ///
    /// # Errors
    ///
    /// If the list, or a file in it, cannot be read.
    pub fn all_in(folder: &Path) -> Result<Vec<Self>, Box<dyn Error>> {
        let open = |row: csv::Result<(String, String, String)>| -> Result<Self, Box<dyn Error>> {
            let (group, level, take) = row?;
            let stage = Stage::open(&Origin::File(folder.join(level)))?;
            Ok(Self { group, stage, take: Take::read(&folder.join(take))? })
        };
        csv::Reader::from_path(folder.join("takes.list"))?.deserialize().map(open).collect()
    }
}

/// `profile` on the rig and the lens that every camera is compared on, so that only the collision differs.
pub fn on_the_common_rig(mut profile: Profile) -> Profile {
    let rig = &mut profile.rig;
    (rig.distance, rig.pivot_height, rig.shoulder_offset, rig.follow_time) = (4.0, 1.6, 0.0, 0.0);
    (profile.collision.sphere_radius, profile.lens.fov) = (0.2, 60.0);
    profile
}

/// One profile's scores over several takes.
#[derive(Clone, Debug)]
pub struct Figures {
    totals: [f32; Score::ALL.len()],
    seconds: f32,
    /// Mean `d` over a plain spring arm's.
    pub kept: f32,
}

impl Figures {
    pub const HEADER: &str = "Clipped frames | Hidden (s) | Snaps a minute | Needless pull-ins a minute | \
                              Travel (m a minute) | Rushed | Crowded | Covered | Turned | Room kept";

    pub fn new<'a>(recordings: impl Iterator<Item = &'a Recording>, profile: &Profile) -> Self {
        let replay = |it: &Recording| Replay::default().run(&it.stage.world, &it.take, profile);
        Self::of_runs(&recordings.collect::<Vec<_>>().into_par_iter().map(replay).collect::<Vec<_>>())
    }

    pub fn of_runs(runs: &[Run]) -> Self {
        let d = runs.iter().flat_map(|run| &run.trace.moments).map(|it| f64::from(it.camera.distance));
        let arm = runs.iter().flat_map(|run| &run.marks).map(|it| f64::from(it.arm_distance));
        Self {
            totals: Score::ALL.map(|score| runs.iter().map(|run| run.scores[score]).sum()),
            seconds: runs.iter().map(|run| run.marks.len() as f64 / run.trace.hz).sum::<f64>() as f32,
            kept: (d.sum::<f64>() / arm.sum::<f64>()) as f32,
        }
    }

    pub fn total(&self, score: Score) -> f32 {
        self.totals[score as usize]
    }

    pub fn a_minute(&self, score: Score) -> f32 {
        self.total(score) * 60.0 / self.seconds
    }

    /// A score that is counted in seconds, as a percentage of the time played.
    pub fn per_cent(&self, score: Score) -> f32 {
        self.total(score) * 100.0 / self.seconds
    }
}

/// The cells under [`Figures::HEADER`].
impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} | {:.1} | ", self.total(Score::ClippedFrames), self.total(Score::HiddenSeconds))?;
        let [snaps, needless, travel] =
            [Score::Snaps, Score::NeedlessPullIns, Score::Travel].map(|score| self.a_minute(score));
        write!(f, "{snaps:.1} | {needless:.1} | {travel:.0} | ")?;
        for score in
            [Score::RushedSeconds, Score::CrowdedSeconds, Score::CoveredSeconds, Score::TurnedSeconds]
        {
            write!(f, "{:.1}% | ", self.per_cent(score))?;
        }
        write!(f, "{:.2}", self.kept)
    }
}

/// How many queries each update of a replay makes.
pub fn queries(world: &World, take: &Take, profile: &Profile) -> Vec<u32> {
    let mut camera = Camera::new();
    let update = |row: crate::take::Row| {
        let counting = Counting { world: world.at(row.scene_t), queries: Cell::new(0) };
        let input = Input::new(row.feet, row.yaw, row.pitch).with_cut(row.cut);
        camera.update(profile, &counting, input, 1.0 / HZ as f32);
        counting.queries.get()
    };
    take.frames(HZ).map(update).collect()
}

struct Counting<W> {
    world: W,
    queries: Cell<u32>,
}

impl<W> Counting<W> {
    fn counted(&self) -> &W {
        self.queries.update(|count| count + 1);
        &self.world
    }
}

impl<W: CollisionWorld> CollisionWorld for Counting<W> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        self.counted().sweep(sweep, filter)
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        self.counted().nearest(point, reach, filter)
    }

    fn movers(&self, point: Vector, reach: f32, filter: &Filter<'_>, report: &mut dyn FnMut(Mover)) {
        self.counted().movers(point, reach, filter, report);
    }
}

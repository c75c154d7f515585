//! Seeded walks through random buildings: places that no profile was tuned for.

use std::f32::consts::{PI, TAU};

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::{Replay, Score};
use crate::camera::Layer;
use crate::physics::{Walk, World};
use crate::profile::Profile;
use crate::scene::{Entry, Scene, SceneFile, Shape, Spawn};
use crate::take::{HZ, Intent, Player, Row, Stage, Take};

const FRAMES: usize = 20 * HZ as usize;
const SPEED: f32 = 3.5;

/// How steadily a random walk's mouse moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    /// Eased turns of up to 110° in about a second.
    Clean,
    /// The same, with a tremor of up to 0.3° and input that arrives in bursts of one to four frames.
    Noisy,
}

/// A world, and 20 s of walking through it at 3.5 m/s.
pub struct RandomWalk {
    pub world: World,
    pub take: Take,
}

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

impl RandomWalk {
    /// On three seeds in four the path passes the buildings at 0.5 to 1.2 m. On the fourth it runs into them, and
    /// the character slides along their walls.
    pub fn new(seed: u64, mouse: Mouse) -> Self {
        let rng = &mut Rng::with_seed(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let velocities = curving_velocities(rng);
        let path: Vec<_> = velocities
            .iter()
            .scan(Vec2::ZERO, |at, velocity| Some(std::mem::replace(at, *at + *velocity / HZ as f32)))
            .collect();
        let bumps = seed % 4 == 3;
        let clearance = between(rng, 0.5, 1.2);
        let world = buildings(rng, &path, if bumps { &path[..1] } else { &path }, clearance);

        let mut rows: Vec<_> = if bumps {
            let mut player = Player::new(Row::default(), Spawn::default());
            let walk = |velocity| Intent { walk: Walk { velocity, ..Walk::default() }, ..Intent::default() };
            velocities.iter().map(|&velocity| player.step(&world, walk(velocity))).collect()
        } else {
            let row = |(frame, at): (usize, &Vec2)| Row {
                t: frame as f64 / HZ,
                feet: Vec3::new(at.x, 0.0, at.y),
                ..Row::default()
            };
            path.iter().enumerate().map(row).collect()
        };
        let mut looks = eased_turns(rng);
        if mouse == Mouse::Noisy {
            roughen(rng, &mut looks);
        }
        for (row, look) in rows.iter_mut().zip(looks) {
            (row.yaw, row.pitch) = look.into();
        }
        Self { world, take: Take::new(format!("walk {seed}"), rows) }
    }
}

/// The same kind of walk through any level, from its spawn. The character turns away when a wall stops it.
pub fn ramble(stage: &Stage, seed: u64) -> Take {
    let rng = &mut Rng::with_seed(seed);
    let mut player = Player::new(Row { feet: stage.spawn.position.into(), ..Row::default() }, stage.spawn);
    let (velocities, looks, mut detour) = (curving_velocities(rng), eased_turns(rng), 0.0);
    let row = |(velocity, look): (Vec2, Vec2)| {
        let (from, velocity) = (player.row().feet, Vec2::from_angle(detour).rotate(velocity));
        let row = player
            .step(&stage.world, Intent { walk: Walk { velocity, ..Walk::default() }, ..Intent::default() });
        if row.feet.distance(from) < 0.5 * SPEED / HZ as f32 {
            detour += 0.1;
        }
        Row { yaw: look.x, pitch: look.y, ..row }
    };
    Take::new("ramble", velocities.into_iter().zip(looks).map(row).collect())
}

fn curving_velocities(rng: &mut Rng) -> Vec<Vec2> {
    let waves = [(); 2].map(|()| (between(rng, 0.2, 0.7), between(rng, 0.3, 1.4), between(rng, 0.0, TAU)));
    let mut heading = between(rng, 0.0, TAU);
    let velocity = |frame: usize| {
        let t = frame as f32 / HZ as f32;
        heading +=
            waves.iter().map(|(size, rate, phase)| size * (rate * t + phase).sin()).sum::<f32>() / HZ as f32;
        Vec2::from_angle(heading) * SPEED
    };
    (0..=FRAMES).map(velocity).collect()
}

/// Turned buildings near `path`, none within `clearance` metres of `kept_clear`.
fn buildings(rng: &mut Rng, path: &[Vec2], kept_clear: &[Vec2], clearance: f32) -> World {
    let mut objects = vec![Entry::new(
        "ground",
        Layer::Occluder,
        Shape::Box { size: [400.0, 1.0, 400.0] },
        [0.0, -0.5, 0.0],
    )];
    let count = if kept_clear.len() == 1 { rng.usize(8..16) } else { rng.usize(30..70) };
    while objects.len() <= count {
        let centre =
            path[rng.usize(..path.len())] + Vec2::from_angle(between(rng, 0.0, TAU)) * between(rng, 2.0, 8.0);
        let size = Vec3::new(between(rng, 2.0, 9.0), between(rng, 3.0, 8.0), between(rng, 2.0, 9.0));
        let turn = between(rng, 0.0, PI);
        let gap = |at: &Vec2| {
            (Vec2::from_angle(turn).rotate(*at - centre).abs() - size.xz() / 2.0).max(Vec2::ZERO).length()
        };
        if kept_clear.iter().all(|at| gap(at) > clearance) {
            let (name, shape) = (format!("building {}", objects.len()), Shape::Box { size: size.to_array() });
            let building = Entry::new(name, Layer::Occluder, shape, [centre.x, size.y / 2.0, centre.y]);
            objects.push(Entry { rotation: [0.0, turn.to_degrees(), 0.0], ..building });
        }
    }
    let scene = Scene::load(SceneFile::new("buildings", objects), None);
    World::new(scene.unwrap_or_else(|error| unreachable!("boxes always load: {error}")))
}

/// Yaw and pitch for each frame.
fn eased_turns(rng: &mut Rng) -> Vec<Vec2> {
    let mut look = Vec2::new(between(rng, 0.0, 360.0), between(rng, 5.0, 20.0));
    let mut looks = Vec::new();
    while looks.len() <= FRAMES {
        looks.extend(std::iter::repeat_n(look, rng.usize(20..150)));
        let to = Vec2::new(look.x + between(rng, -110.0, 110.0), between(rng, 5.0, 20.0));
        let frames = rng.usize(50..75);
        let shares = (1..=frames).map(|frame| frame as f32 / frames as f32);
        looks.extend(shares.map(|share| look.lerp(to, share * share * (3.0 - 2.0 * share))));
        look = to;
    }
    looks
}

fn roughen(rng: &mut Rng, looks: &mut [Vec2]) {
    let mut rest = looks;
    while !rest.is_empty() {
        let (burst, after) = rest.split_at_mut(rng.usize(1..=4).min(rest.len()));
        burst.fill(burst[0] + Vec2::new(between(rng, -0.3, 0.3), between(rng, -0.3, 0.3)));
        rest = after;
    }
}

/// How one profile did over many walks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub walks: usize,
    pub clipped_frames: f32,
    pub hidden_seconds: f32,
    pub walks_with_a_pop: usize,
    /// Each walk's largest step in metres, from least to greatest.
    pub largest_steps: Vec<f32>,
    pub mean_room_kept: f32,
    pub mean_reversals: f32,
}

impl Tally {
    pub fn new(walks: &[RandomWalk], profile: &Profile) -> Self {
        let all: Vec<_> = walks
            .par_iter()
            .map(|walk| Replay::default().run(&walk.world, &walk.take, profile).scores)
            .collect();
        let each = |score| all.iter().map(move |scores| scores[score]);
        let mut largest_steps: Vec<_> = each(Score::LargestStep).collect();
        largest_steps.sort_by(f32::total_cmp);
        Self {
            walks: all.len(),
            clipped_frames: each(Score::ClippedFrames).sum(),
            hidden_seconds: each(Score::HiddenSeconds).sum(),
            walks_with_a_pop: each(Score::Pops).filter(|&pops| pops > 0.0).count(),
            largest_steps,
            mean_room_kept: each(Score::RoomKept).sum::<f32>() / all.len() as f32,
            mean_reversals: each(Score::Reversals).sum::<f32>() / all.len() as f32,
        }
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let step = |share: f32| self.largest_steps[((self.walks - 1) as f32 * share) as usize];
        write!(
            f,
            "{} walks: {} clipped frames, {:.2} s hidden, a pop in {}; largest step {:.3} m (median), {:.3} (95%), {:.3} (worst); \
             room kept {:.3}; {:.1} reversals a walk",
            self.walks,
            self.clipped_frames,
            self.hidden_seconds,
            self.walks_with_a_pop,
            step(0.5),
            step(0.95),
            step(1.0),
            self.mean_room_kept,
            self.mean_reversals
        )
    }
}

/// The share of frames, over all walks, on which `d` at `hz` is within `metres` of `d` at 60 Hz.
pub fn agreement(walks: &[RandomWalk], profile: &Profile, hz: f64, metres: f32) -> f32 {
    let count = |walk: &RandomWalk| {
        let trace =
            |hz| super::Trace::record(&walk.world, profile, walk.take.frames(hz), hz, super::Detail::Frames);
        let (usual, other) = (trace(HZ), trace(hz));
        let close = other.moments.iter().filter(|moment| {
            (usual.at(moment.row.t).camera.distance - moment.camera.distance).abs() <= metres
        });
        (close.count(), other.moments.len())
    };
    let (close, all) = walks.par_iter().map(count).reduce(|| (0, 0), |a, b| (a.0 + b.0, a.1 + b.1));
    close as f32 / all as f32
}

//! The floor that the character can walk to.

use std::collections::HashMap;

use glam::{IVec2, Vec3, Vec3Swizzles};

use super::character::STEEPEST_DEGREES;
use super::{World, WorldAt};
use crate::camera::{CollisionWorld, Filter};
use crate::scene::{Body, Object};

/// The deepest drop, in metres, that still counts as a way on.
const DEEPEST_DROP: f32 = 3.0;

/// A place to stand, on a grid whose cell 0, 0 is the start.
#[derive(Clone, Copy, Debug)]
pub struct Foothold {
    pub cell: IVec2,
    pub feet: Vec3,
}

/// The four ways on from a foothold. Opposite ones differ by two.
const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
const NO_WAY: u32 = u32::MAX;

/// The footholds that can be walked to from one place, and the steps between them. Floors above one another each
/// have their own. Jumps are not tried.
pub struct Floor {
    pub start: Vec3,
    /// Metres between footholds.
    pub spacing: f32,
    /// The places where the character can stand, nearest to the start first.
    pub footholds: Vec<Foothold>,
    /// All the reachable floor was covered, since the walk was not cut short.
    pub is_whole: bool,
    steps: Vec<[u32; 4]>,
    by_cell: HashMap<(IVec2, i32), u32>,
    /// Two footholds of one cell are at least this many metres apart.
    storey: f32,
}

impl Floor {
    /// A spacing that finds the doors and stairs that the level's character fits.
    pub fn fine_spacing(world: &World) -> f32 {
        world.scene.file.character.radius / 1.4
    }

    /// Spreads from `start` for as long as `goes_on` says, which is told how many footholds there are.
    pub fn walk(world: &World, start: Vec3, spacing: f32, goes_on: impl Fn(usize) -> bool) -> Self {
        let (body, world) = (world.scene.file.character, obstacles(world));
        let mut floor = Self {
            start,
            spacing,
            footholds: Vec::new(),
            is_whole: true,
            steps: Vec::new(),
            by_cell: HashMap::new(),
            storey: body.height / 2.0,
        };
        floor_under(world, start + Vec3::Y * body.step_height.max(0.02 * body.height), 100.0)
            .map(|feet| floor.add(IVec2::ZERO, feet));
        while let Some(&here) = floor.footholds.get(floor.steps.len()) {
            if !goes_on(floor.footholds.len()) {
                floor.is_whole = false;
                break;
            }
            let steps = WAYS.map(|way| {
                let cell = here.cell + way;
                let beside = Vec3::new(
                    start.x + cell.x as f32 * spacing,
                    here.feet.y,
                    start.z + cell.y as f32 * spacing,
                );
                let feet = step_to(world, &body, here.feet, beside)?;
                floor
                    .find(cell, feet.y)
                    .or_else(|| has_headroom(world, &body, feet).then(|| floor.add(cell, feet)))
            });
            floor.steps.push(steps.map(|step| step.unwrap_or(NO_WAY)));
        }
        floor
    }

    fn add(&mut self, cell: IVec2, feet: Vec3) -> u32 {
        self.by_cell.insert((cell, (feet.y / self.storey).floor() as i32), self.footholds.len() as u32);
        self.footholds.push(Foothold { cell, feet });
        self.footholds.len() as u32 - 1
    }

    /// The foothold of `cell` at about this height.
    pub fn find(&self, cell: IVec2, y: f32) -> Option<u32> {
        let storey = (y / self.storey).floor() as i32;
        let mut near =
            [0, -1, 1].into_iter().filter_map(|up| self.by_cell.get(&(cell, storey + up)).copied());
        near.find(|&index| (self.footholds[index as usize].feet.y - y).abs() < self.storey)
    }

    /// The foothold nearest to `feet`, if there is one within three cells.
    pub fn nearest(&self, feet: Vec3) -> Option<u32> {
        let cell = ((feet - self.start).xz() / self.spacing).round().as_ivec2();
        let off = |index: &u32| self.footholds[*index as usize].feet.distance(feet);
        let around = (0..49).filter_map(|i| self.find(cell + IVec2::new(i % 7, i / 7) - 3, feet.y));
        around.min_by(|a, b| off(a).total_cmp(&off(b)))
    }

    /// Where a step leads in one of four ways, each a quarter turn from the last.
    pub fn next(&self, foothold: u32, way: usize) -> Option<u32> {
        Some(self.steps.get(foothold as usize)?[way]).filter(|&next| next != NO_WAY)
    }
}

/// What the character stands on and walks into, apart from things that come and go.
pub(super) fn obstacles(world: &World) -> WorldAt<'_> {
    world.at(0.0).only(|object: &Object| object.stops_the_character() && !object.moves)
}

fn step_to(world: WorldAt<'_>, body: &Body, from: Vec3, beside: Vec3) -> Option<Vec3> {
    let (heading, length) = (beside - from).normalize_and_length();
    let knee = Vec3::Y * (body.step_height + length / 2.0);
    if world.cast(from + knee, heading, length, 0.0).is_some() {
        return None;
    }
    let feet = floor_under(world, beside + knee, knee.y + DEEPEST_DROP)?;
    // The knee is raised to clear slopes, and would also clear a ledge that is too high to step on.
    let highest = (1.02 * body.step_height).max(length * STEEPEST_DEGREES.to_radians().tan());
    let by_two_steps = || {
        floor_under(world, from.midpoint(beside) + knee, knee.y)
            .is_some_and(|half| (half.y - from.y).max(feet.y - half.y) <= highest)
    };
    (feet.y - from.y <= highest || by_two_steps()).then_some(feet)
}

fn floor_under(world: WorldAt<'_>, point: Vec3, depth: f32) -> Option<Vec3> {
    let hit = world.cast(point, Vec3::NEG_Y, depth, 0.0)?;
    (hit.normal.y >= STEEPEST_DEGREES.to_radians().cos()).then(|| point - Vec3::Y * hit.distance)
}

/// Whether the character fits at `feet`, above what it could step over.
pub(super) fn has_headroom(world: WorldAt<'_>, body: &Body, feet: Vec3) -> bool {
    let radius = 0.9 * body.radius;
    let top = body.height - radius;
    let bottom = (body.step_height + 2.0 * radius).min(top);
    let waist = feet + Vec3::Y * bottom;
    world.nearest(waist.into(), radius, &Filter::ALL).is_none()
        && world.cast(waist, Vec3::Y, top - bottom, radius).is_none()
        && world.cast(feet + Vec3::Y * 0.02, Vec3::Y, bottom, 0.0).is_none()
}

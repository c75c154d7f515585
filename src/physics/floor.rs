//! The floor that the character can walk to.

use std::collections::{HashSet, VecDeque};

use glam::{IVec2, Vec3};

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

/// Every foothold on a grid of `spacing` metres that can be walked to from `start`, nearest first. Floors above
/// one another each have their own. Jumps are not tried.
pub fn reachable_floor(world: &World, start: Vec3, spacing: f32) -> impl Iterator<Item = Foothold> {
    let (body, world) = (world.scene.file.character, obstacles(world));
    let storey = move |feet: Vec3| (feet.y / (body.height / 2.0)).floor() as i32;
    let first = floor_under(world, start + Vec3::Y * body.step_height, 100.0);
    let mut queue: VecDeque<_> = first.map(|feet| Foothold { cell: IVec2::ZERO, feet }).into_iter().collect();
    let mut seen: HashSet<_> = first.map(|feet| (IVec2::ZERO, storey(feet))).into_iter().collect();
    std::iter::from_fn(move || {
        let here = queue.pop_front()?;
        for step in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
            let cell = here.cell + step;
            let beside =
                Vec3::new(start.x + cell.x as f32 * spacing, here.feet.y, start.z + cell.y as f32 * spacing);
            if !seen.contains(&(cell, storey(beside)))
                && let Some(feet) = step_to(world, &body, here.feet, beside)
                && seen.insert((cell, storey(feet)))
            {
                queue.push_back(Foothold { cell, feet });
            }
        }
        Some(here)
    })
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
    has_headroom(world, body, feet).then_some(feet)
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

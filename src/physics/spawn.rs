//! Finding a good place to start in a level that names none.

use glam::Vec3;
use rayon::prelude::*;

use super::floor::{has_headroom, obstacles, reachable_floor};
use super::{World, WorldAt};
use crate::camera::Look;
use crate::scene::Spawn;

/// How many level triangles are tried, and from how many of the best the floor is then walked.
const TRIED: usize = 1500;
const WALKED: usize = 16;
/// Floor is walked on a grid of this many metres, up to this many footholds.
const WALK: (f32, usize) = (0.5, 2500);

/// A place on a floor with headroom: in the open, among the level's walls and not on its roof, and from where
/// much of the level can be reached. With no floor at all, it is the middle of the level's top.
pub fn find_spawn(world: &World) -> Spawn {
    let (body, solid) = (&world.scene.file.character, obstacles(world));
    let (facing_up, facing_down) = level_spots(world);
    // Triangles face up on a floor and down on a ceiling, unless the file has them all the wrong way round.
    let standable = |spots: Vec<Vec3>| -> Vec<_> {
        let stride = spots.len().div_ceil(TRIED).max(1);
        let spots = spots.into_iter().step_by(stride).filter(|&feet| has_headroom(solid, body, feet));
        spots.map(|feet| (appeal(solid, feet, body.height), feet)).collect()
    };
    let mut spots = standable(facing_up);
    if spots.is_empty() {
        spots = standable(facing_down);
    }
    spots.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut apart: Vec<(f32, Vec3)> = Vec::new();
    for spot in spots {
        if apart.len() < WALKED && apart.iter().all(|other| other.1.distance(spot.1) > 3.0) {
            apart.push(spot);
        }
    }
    let walked = apart.into_par_iter().map(|(appeal, feet)| {
        let footholds = reachable_floor(world, feet, WALK.0).take(WALK.1).count();
        // The lower of two equal places, since a ledge reaches the floor but the floor does not reach the ledge.
        (appeal * (footholds as f32).sqrt() / (1.0 + 0.02 * (feet.y - world.scene.bounds.mins.y)), feet)
    });
    let bounds = world.scene.bounds;
    let best = walked.collect::<Vec<_>>().into_iter().max_by(|a, b| a.0.total_cmp(&b.0));
    let feet = best.map_or(bounds.center().with_y(bounds.maxs.y), |(_, feet)| feet);
    Spawn { position: feet.to_array(), facing: most_open_yaw(world, feet) }
}

/// The yaw, to 15°, at which a camera has most room behind `feet`.
pub fn most_open_yaw(world: &World, feet: Vec3) -> f32 {
    let head = feet + Vec3::Y * 0.9 * world.scene.file.character.height;
    let room = |yaw: f32| {
        world.at(0.0).cast(head, Look::new(yaw, 10.0).direction(), 6.0, 0.0).map_or(6.0, |hit| hit.distance)
    };
    let around = |yaw: f32| room(yaw - 15.0) + 2.0 * room(yaw) + room(yaw + 15.0);
    (0..24).rev().map(|i| i as f32 * 15.0).max_by(|&a, &b| around(a).total_cmp(&around(b))).unwrap_or(0.0)
}

/// Points on the level triangles that face up, and on those that face down. Big triangles give several.
fn level_spots(world: &World) -> (Vec<Vec3>, Vec<Vec3>) {
    let (mut up, mut down) = (Vec::new(), Vec::new());
    let scene = &world.scene;
    for object in scene.objects.iter().filter(|object| object.stops_the_character() && !object.moves) {
        for triangle in scene.geometry[object.entry].parts[object.part].triangles() {
            let [a, b, c] = triangle.map(|corner| object.pose * corner);
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            if normal.y.abs() < 0.9 {
                continue;
            }
            let spots = if normal.y > 0.0 { &mut up } else { &mut down };
            let middle = (a + b + c) / 3.0;
            spots.push(middle);
            if twice_area > 4.0 {
                spots.extend(
                    [a, b, c]
                        .into_iter()
                        .flat_map(|corner| [middle.lerp(corner, 0.4), middle.lerp(corner, -0.45)]),
                );
            }
        }
    }
    (up, down)
}

/// How good a start `feet` is: floor all round, no wall close by, and walls farther off.
fn appeal(world: WorldAt<'_>, feet: Vec3, height: f32) -> f32 {
    let chest = feet + Vec3::Y * 0.75 * height;
    let (mut floor, mut walls, mut nearest_wall) = (0.0, 0.0, 3.0_f32);
    for i in 0..12 {
        let heading = Look::new(i as f32 * 30.0, 0.0).direction();
        if let Some(wall) = world.cast(chest, heading, 40.0, 0.0) {
            walls += 1.0;
            nearest_wall = nearest_wall.min(wall.distance);
        }
        let drop = world.cast(chest + heading * 1.5, Vec3::NEG_Y, height, 0.0);
        if drop.is_some_and(|hit| (hit.distance - 0.75 * height).abs() < 0.3) {
            floor += 1.0;
        }
    }
    (1.0_f32 + floor).powi(2) * (4.0 + walls) * nearest_wall
}

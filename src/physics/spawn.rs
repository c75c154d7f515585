//! Finding a good place to start in a level that names none.

use glam::Vec3;
use rayon::prelude::*;

use super::floor::{Floor, has_headroom, obstacles};
use super::region::Outlook;
use super::{World, WorldAt};
use crate::camera::Look;
use crate::scene::Spawn;

/// How many places are tried, and from how many of the best the floor is then walked.
const TRIED: usize = 1500;
const WALKED: usize = 24;
/// Floor is walked on a grid of this many of the character's radii, up to this many footholds.
const WALK: (f32, usize) = (1.0, 1500);
/// So many of the best that were cut short there are then walked up to so many footholds.
const FINAL: (usize, usize) = (6, 15_000);

/// A place on a floor with headroom: in the open, among the level's walls and not on its roof or inside them, and
/// from where much of the level can be reached. With no floor at all, it is the middle of the level's top.
pub fn find_spawn(world: &World) -> Spawn {
    let (body, solid, bounds) = (&world.scene.file.character, obstacles(world), world.scene.bounds);
    let spots = level_spots(world).into_par_iter().filter(|&feet| has_headroom(solid, body, feet));
    let mut spots: Vec<_> = spots.map(|feet| (appeal(solid, feet, body.height), feet)).collect();
    spots.sort_by(|a, b| b.0.total_cmp(&a.0));
    // Roofed and open places take turns, or a town of solid blocks would use up every walk.
    let (roofed, open): (Vec<_>, Vec<_>) = spots
        .into_iter()
        .partition(|(_, feet)| solid.cast(feet + Vec3::Y * body.height, Vec3::Y, 1e4, 0.0).is_some());
    let (mut turns, mut tried) = ([roofed, open], Vec::new());
    for _ in 0..WALKED / 2 {
        let walk = |spots: &Vec<(f32, Vec3)>| {
            let &(appeal, feet) = spots.first()?;
            let floor = Floor::walk(world, feet, WALK.0 * body.radius, |count| count < WALK.1);
            // The lower of two equal places, since a ledge reaches the floor but the floor does not reach the ledge.
            Some((appeal * worth(world, &floor) / (1.0 + 0.02 * (feet.y - bounds.mins.y)), floor))
        };
        for (score, floor) in turns.par_iter().filter_map(walk).collect::<Vec<_>>() {
            tried.push((score, floor.start, floor.is_whole));
            // A lower place is still tried, even if it was reached from this one.
            let is_covered = |feet: Vec3| {
                feet == floor.start
                    || (floor.nearest(feet).is_some() && feet.y > floor.start.y - body.step_height)
            };
            for spots in &mut turns {
                spots.retain(|spot| !is_covered(spot.1));
            }
        }
    }
    tried.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut best = None::<(f32, Vec3)>;
    for &(score, feet, is_whole) in tried.iter().take(FINAL.0) {
        let with =
            |count: usize| if is_whole { score } else { score * count.min(FINAL.1) as f32 / WALK.1 as f32 };
        if best.is_none_or(|best| with(FINAL.1) > best.0) {
            let score =
                with(Floor::walk(world, feet, WALK.0 * body.radius, |count| count < FINAL.1).footholds.len());
            best = best.filter(|best| best.0 >= score).or(Some((score, feet)));
        }
    }
    let feet = best.map_or(bounds.center().with_y(bounds.maxs.y), |(_, feet)| feet);
    Spawn { position: feet.to_array(), facing: most_open_yaw(world, feet) }
}

/// How much `floor` looks like the part of a level that is played in.
fn worth(world: &World, floor: &Floor) -> f32 {
    let places: Vec<_> = floor.footholds.iter().map(|foothold| foothold.feet).collect();
    let outlook = Outlook::from(world, &places);
    // A closed, empty cell is a block's inside or a void, unless the only other choice is its roof. One chimney makes
    // no roof a place to play in.
    let kind = match () {
        () if outlook.is_a_bare_cell() && outlook.from_behind > 0.5 => 0.0005,
        () if outlook.is_a_bare_cell() => 0.01,
        () => 0.001 + (outlook.walled / 0.3).min(1.0).powi(2) * (0.5 + outlook.winding),
    };
    // Winding counts for less than that, since a file may have it all the wrong way round.
    kind * (1.0 - 0.85 * outlook.from_behind) * (places.len() as f32).sqrt()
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

/// Points on the level triangles, a mesh's whichever way they face: half spread by area, and half by count, so that neither a
/// plain nor a detailed room takes them all.
fn level_spots(world: &World) -> Vec<Vec3> {
    let scene = &world.scene;
    let fixed = scene.objects.par_iter().filter(|object| object.stops_the_character() && !object.moves);
    let level = fixed.flat_map_iter(|object| {
        scene.faces_of(object).filter_map(|[a, b, c]| {
            let (normal, twice_area) = (b - a).cross(c - a).normalize_and_length();
            (if object.is_mesh() { normal.y.abs() } else { normal.y } >= 0.9)
                .then_some(([a, b, c], f64::from(twice_area)))
        })
    });
    let level: Vec<_> = level.collect();
    let (total, mut due, mut spots) = (level.iter().map(|face| face.1).sum::<f64>(), 0.5, Vec::new());
    for &([a, b, c], area) in &level {
        due += TRIED as f64 / 2.0 * (area / total + 1.0 / level.len() as f64);
        for index in 0..due as usize {
            // The triangle's middle, and then an even scatter, folded back into it.
            let [u, v] =
                [0.754_877_7, 0.569_840_3].map(|step: f32| (1.0 / 3.0 + step * index as f32).fract());
            let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
            spots.push(a + (b - a) * u + (c - a) * v);
        }
        due = due.fract();
    }
    spots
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

//! What kind of place a stretch of floor is: one to play in, the inside of a block, or a roof.

use glam::Vec3;
use rapier3d::parry::query::{Ray, RayCast};

use super::floor::{has_headroom, obstacles};
use super::{World, WorldAt};
use crate::camera::{Hit, Look};

/// How far a wall is looked for, in the character's heights.
const SIGHT: f32 = 25.0;
/// The most places of a region that are looked from.
const LOOKOUTS: usize = 12;

/// What is seen from a stretch of floor. Each is a share, from 0 to 1.
pub(super) struct Outlook {
    /// The share of level rays that meet a wall.
    pub walled: f32,
    /// The share of upward rays that meet a ceiling.
    pub roofed: f32,
    /// The share of hits that are on a mesh's back face, as all are from inside a block.
    pub from_behind: f32,
    /// The share of its pairs of places that cannot see each other.
    pub winding: f32,
}

impl Outlook {
    pub fn from(world: &World, places: &[Vec3]) -> Self {
        let (height, solid) = (world.scene.file.character.height, obstacles(world));
        let eyes: Vec<_> = places
            .iter()
            .step_by(places.len().div_ceil(LOOKOUTS).max(1))
            .map(|feet| feet + Vec3::Y * 0.75 * height)
            .collect();
        let (mut walls, mut roofs, mut seen, mut backs, mut hidden) = (0, 0, 0, 0, 0);
        for (index, &eye) in eyes.iter().enumerate() {
            let level =
                (0..12).map(|turn| Look::new(30.0 * turn as f32 + 2.5 * index as f32, 0.0).direction());
            for way in level.chain([Vec3::Y, Vec3::NEG_Y]) {
                let Some(hit) = solid.cast(eye, way, 40.0 * SIGHT * height, 0.0) else { continue };
                (roofs, walls) = (roofs + usize::from(way == Vec3::Y), walls + usize::from(way.y == 0.0));
                (seen, backs) = (seen + 1, backs + usize::from(is_from_behind(world, eye, way, hit)));
            }
            let is_hidden = |other: &&Vec3| {
                let (way, length) = (**other - eye).normalize_and_length();
                length > 0.0 && solid.cast(eye, way, length, 0.0).is_some()
            };
            hidden += eyes[..index].iter().filter(is_hidden).count();
        }
        let share = |count: usize, of: usize| count as f32 / of.max(1) as f32;
        Self {
            walled: share(walls, 12 * eyes.len()),
            roofed: share(roofs, eyes.len()),
            from_behind: share(backs, seen),
            winding: share(2 * hidden, eyes.len() * eyes.len().saturating_sub(1)),
        }
    }

    /// Closed all round, and with nothing in it.
    pub fn is_a_bare_cell(&self) -> bool {
        self.walled == 1.0 && self.roofed == 1.0 && self.winding == 0.0
    }
}

fn is_from_behind(world: &World, eye: Vec3, way: Vec3, hit: Hit) -> bool {
    let faces_away = || {
        let object = world.scene.object(hit.object)?;
        let (mesh, ray) = (object.shape.as_trimesh()?, Ray::new(eye, way).inverse_transform_by(&object.pose));
        Some(mesh.is_backface(
            mesh.cast_local_ray_and_get_normal(&ray, 1.01 * hit.distance + 0.01, false)?.feature,
        ))
    };
    faces_away().unwrap_or(false)
}

/// Every place to stand on the upright line through `top`, down to the level's bottom, highest first.
pub(super) fn places_under(world: &World, solid: WorldAt<'_>, top: Vec3) -> Vec<Vec3> {
    const MOST_SURFACES: usize = 64;
    let (body, bottom) = (&world.scene.file.character, world.scene.bounds.mins.y - 1.0);
    let (mut places, mut from) = (Vec::new(), top);
    // The top of a wall is no floor.
    let is_wide = |feet: Vec3| {
        let has_floor = |way: Vec3| {
            solid
                .cast(feet + (way + 1.2 * Vec3::Y) * body.radius, Vec3::NEG_Y, 2.4 * body.radius, 0.0)
                .is_some()
        };
        [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z].into_iter().all(has_floor)
    };
    for _ in 0..MOST_SURFACES {
        let Some(hit) = solid.cast(from, Vec3::NEG_Y, from.y - bottom, 0.0).filter(|_| from.y > bottom)
        else {
            break;
        };
        from.y -= hit.distance;
        if hit.distance > 0.0 && hit.normal.y >= 0.7 && has_headroom(solid, body, from) && is_wide(from) {
            places.push(from);
        }
        // Nothing within a body's height under a surface can be stood on.
        from.y -= 0.9 * body.height;
    }
    places
}

//! Being carried by a lift or a train.

use glam::Vec3;

use super::World;
use crate::camera::ObjectId;
use crate::scene::{Body, Object};

/// What the character last stood on, if that moves. It is kept through a jump, so that one lands where it began.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ride(Option<ObjectId>);

impl Ride {
    /// Looks for what is under `feet`, which are on the ground.
    pub fn board(&mut self, world: &World, scene_t: f64, feet: Vec3, body: &Body) {
        let (solid, radius) = (world.at(scene_t).only(Object::stops_the_character), body.radius / 2.0);
        let floor = solid.cast(feet + Vec3::Y * body.radius, Vec3::NEG_Y, body.radius, radius);
        self.0 =
            floor.map(|floor| floor.object).filter(|&id| world.scene.object(id).is_some_and(|it| it.moves));
    }

    /// How far it carries a character at `feet` in the `dt` seconds up to `scene_t`. A fixed wall sweeps the rider off.
    pub fn carries(&mut self, world: &World, scene_t: f64, feet: Vec3, body: &Body, dt: f32) -> Vec3 {
        let Some(object) = self.0.and_then(|id| world.scene.object(id)) else { return Vec3::ZERO };
        let (entry, before) = (&world.scene.file.objects[object.entry], scene_t - f64::from(dt));
        let (direction, length) =
            (entry.position_at(scene_t) - entry.position_at(before)).normalize_and_length();
        // A path that starts again jumps, and leaves its rider behind.
        let fastest = entry.velocity_at(before).length().max(entry.velocity_at(scene_t).length());
        if length > 2.0 * fastest * dt + 0.01 {
            self.0 = None;
            return Vec3::ZERO;
        }
        let fixed = world.at(scene_t).only(|object| object.stops_the_character() && !object.moves);
        let wall =
            fixed.cast(feet + Vec3::Y * (body.step_height + body.radius), direction, length, body.radius);
        direction * wall.map_or(length, |wall| (wall.distance - 0.01).max(0.0))
    }
}

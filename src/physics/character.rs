//! A capsule on rapier's kinematic controller.

use glam::{Vec2, Vec3};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::math::Pose;
use rapier3d::parry::shape::Capsule;

use super::nearby::Nearby;
use super::ride::Ride;
use super::{World, WorldAt};
use crate::camera::{blend, shortest_turn};
use crate::scene::{Body, Object, Spawn};

/// Gravity in m/s², as games have it: stronger than Earth's.
const GRAVITY: f32 = 20.0;
const FASTEST_FALL: f32 = 50.0;
/// The time constants, in seconds, of getting up to speed and of turning to face the way.
const SPEED_UP: f32 = 0.08;
const TURN: f32 = 0.07;
/// The gap, in metres, that the controller keeps round the capsule.
const OFFSET: f32 = 0.01;
/// A crouch leaves this share of the height, and takes this many seconds.
const CROUCHED: f32 = 0.6;
const CROUCH_TIME: f32 = 0.25;
/// The character has fallen off the world this many metres below its lowest point.
const FALLEN: f32 = 15.0;
pub(super) const STEEPEST_DEGREES: f32 = 50.0;

/// What the player asks of the character for one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Walk {
    /// Over the ground: x and z, in m/s.
    pub velocity: Vec2,
    pub jump: bool,
    /// The facing to turn to, in degrees, if it is not the way of the walk.
    pub face: Option<f32>,
    pub crouch: bool,
}

#[derive(Clone, Debug)]
pub struct Character {
    pub feet: Vec3,
    /// Degrees; 0 looks along −Z.
    pub facing: f32,
    /// Its present height in metres. `None` when it stands up straight.
    pub height: Option<f32>,
    /// It was asked to crouch, or has no room to stand up.
    pub is_crouching: bool,
    velocity: Vec3,
    grounded: bool,
    ride: Ride,
}

impl Character {
    pub fn at(spawn: Spawn) -> Self {
        Self {
            feet: spawn.position.into(),
            facing: spawn.facing,
            height: None,
            is_crouching: false,
            velocity: Vec3::ZERO,
            grounded: false,
            ride: Ride::default(),
        }
    }

    pub fn with_height(self, height: Option<f32>) -> Self {
        Self { height, ..self }
    }

    pub fn has_fallen_off(&self, world: &World) -> bool {
        self.feet.y < world.scene.bounds.mins.y - FALLEN
    }

    pub fn step(&mut self, world: &World, scene_t: f64, walk: Walk, dt: f32) {
        let standing = &world.scene.file.character;
        self.feet += self.ride.carries(world, scene_t, self.feet, standing, dt);
        self.crouch(world.at(scene_t), standing, walk.crouch, dt);
        let height = self.height.unwrap_or(standing.height);
        self.walk(
            world,
            scene_t,
            &Body { height, radius: standing.radius.min(height / 2.0), ..*standing },
            walk,
            dt,
        );
        if self.grounded {
            self.ride.board(world, scene_t, self.feet, standing);
        }
    }

    /// Sinks if `asked` to, and else rises if there is room to stand.
    fn crouch(&mut self, world: WorldAt<'_>, body: &Body, asked: bool, dt: f32) {
        let radius = 0.9 * body.radius.min(CROUCHED * body.height / 2.0);
        let overhead = || {
            let (solid, low) = (world.only(Object::stops_the_character), 1.2 * radius + OFFSET);
            solid.cast(self.feet + Vec3::Y * low, Vec3::Y, body.height - low - radius, radius)
        };
        self.is_crouching = asked || (self.height.is_some() && overhead().is_some());
        let (height, most) =
            (self.height.unwrap_or(body.height), (1.0 - CROUCHED) * body.height * dt / CROUCH_TIME);
        let height =
            if self.is_crouching { (height - most).max(CROUCHED * body.height) } else { height + most };
        self.height = (height < body.height).then_some(height);
    }

    fn walk(&mut self, world: &World, scene_t: f64, body: &Body, walk: Walk, dt: f32) {
        let wish = Vec3::new(walk.velocity.x, self.velocity.y, walk.velocity.y);
        self.velocity = self.velocity.lerp(wish, blend(SPEED_UP, dt));
        if walk.velocity == Vec2::ZERO && self.velocity.with_y(0.0).length() < 0.02 {
            self.velocity = Vec3::Y * self.velocity.y;
        }
        let way =
            (walk.velocity != Vec2::ZERO).then(|| (-walk.velocity.x).atan2(-walk.velocity.y).to_degrees());
        if let Some(heading) = walk.face.or(way) {
            self.facing += shortest_turn(self.facing, heading) * blend(TURN, dt);
        }
        let rise_before = match (self.grounded, walk.jump) {
            (true, true) => (2.0 * GRAVITY * body.jump_height).sqrt(),
            (true, false) => 0.0,
            (false, _) => self.velocity.y,
        };
        // On the ground the controller's own snap keeps it down; gravity there would drag it off the edges of steps.
        let falling = !self.grounded || walk.jump;
        self.velocity.y = if falling { (rise_before - GRAVITY * dt).max(-FASTEST_FALL) } else { 0.0 };
        let wanted = self.velocity.with_y(f32::midpoint(rise_before, self.velocity.y)) * dt;

        // A little clear of the floor: a sweep that grazes it can report a wall, and the capsule then hops.
        let centre = self.feet + Vec3::Y * (body.height / 2.0 + 1.3 * OFFSET);
        let reach = Vec3::new(2.0 * body.radius, body.height / 2.0 + body.step_height, 2.0 * body.radius);
        let nearby = Nearby::gather(world.at(scene_t), centre, reach + wanted.length() + 0.1);
        let (controller, pipeline) = (controller(body), nearby.pipeline());
        let capsule = Capsule::new_y(body.height / 2.0 - body.radius, body.radius);
        let go = |from: Vec3, by: Vec3| {
            controller.move_shape(dt, &pipeline, &capsule, &Pose::from_translation(from), by, |_| {})
        };
        // The controller pushes the capsule out of a moving object only when asked to move by zero, so that is done
        // first.
        let pushed = if nearby.any_moving { go(Vec3::ZERO, Vec3::ZERO).translation } else { Vec3::ZERO };
        let mut moved = go(pushed, wanted);
        if !falling
            && moved.translation.dot(wanted) < 0.5 * wanted.length_squared()
            && self.faces_a_step(world.at(scene_t), body, wanted)
        {
            // The controller's own step gives up on some edges, by the angle at which the capsule meets them.
            let straight = KinematicCharacterController {
                slide: false,
                snap_to_ground: None,
                autostep: None,
                ..controller
            };
            let on = |from: Vec3, by| {
                from + straight
                    .move_shape(dt, &pipeline, &capsule, &Pose::from_translation(from), by, |_| {})
                    .translation
            };
            let lift = Vec3::Y * (body.step_height + OFFSET);
            let over = on(on(on(pushed, lift), wanted), -lift) - pushed;
            if over.dot(wanted) > moved.translation.dot(wanted) {
                (moved.translation, moved.grounded) = (over, true);
            }
        }

        if wanted != Vec3::ZERO || moved.translation.length() > OFFSET / 2.0 {
            self.feet += moved.translation;
        }
        self.feet += pushed;
        self.grounded =
            moved.grounded && self.velocity.y <= 0.0 && (!falling || moved.translation.y > wanted.y / 2.0);
        if self.velocity.y > 0.0 && moved.translation.y < wanted.y / 2.0 {
            self.velocity.y = 0.0;
        }
        if self.grounded {
            self.stand_level(world.at(scene_t), body);
        }
    }

    /// Whether there is a floor just ahead that is higher, and low enough to step onto.
    fn faces_a_step(&self, world: WorldAt<'_>, body: &Body, heading: Vec3) -> bool {
        let (solid, heading) = (world.only(Object::stops_the_character), heading.normalize_or_zero());
        let knee = self.feet + Vec3::Y * (body.step_height + OFFSET);
        let is_step = |ahead: f32| {
            let floor = solid.cast(knee + heading * ahead, Vec3::NEG_Y, body.step_height, 0.0);
            solid.cast(knee, heading, ahead, 0.0).is_none()
                && floor.is_some_and(|floor| floor.normal.y >= STEEPEST_DEGREES.to_radians().cos())
        };
        [0.8, 1.15, 1.6].into_iter().any(|radii| is_step(radii * body.radius))
    }

    /// Takes the millimetres of noise in the controller's height out, where the floor is level.
    fn stand_level(&mut self, world: WorldAt<'_>, body: &Body) {
        let above = self.feet + Vec3::Y * (body.radius + OFFSET);
        let floor =
            world.only(Object::stops_the_character).cast(above, Vec3::NEG_Y, 8.0 * OFFSET, body.radius);
        if let Some(floor) = floor.filter(|floor| floor.normal.y > 0.9999) {
            self.feet.y += OFFSET - floor.distance;
        }
    }
}

fn controller(body: &Body) -> KinematicCharacterController {
    KinematicCharacterController {
        offset: CharacterLength::Absolute(OFFSET),
        autostep: Some(CharacterAutostep {
            max_height: CharacterLength::Absolute(body.step_height),
            min_width: CharacterLength::Absolute(0.1),
            include_dynamic_bodies: true,
        }),
        snap_to_ground: Some(CharacterLength::Absolute(body.step_height)),
        max_slope_climb_angle: STEEPEST_DEGREES.to_radians(),
        min_slope_slide_angle: STEEPEST_DEGREES.to_radians(),
        ..KinematicCharacterController::default()
    }
}

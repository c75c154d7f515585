//! The boom as it will be a little later.

use glam::{Quat, Vec3};

use super::Present;
use crate::camera::CollisionWorld;
use crate::camera::boom::Boom;
use crate::camera::level::{Level, SKIN};
use crate::camera::pivot::{BARRIERS, reach};

/// The path is swept in this many straight legs, so that it can bend.
const LEGS: usize = 3;
/// A character whose head is this many metres from a wall may be touching it.
const TOUCHING: f32 = 0.45;
/// With no floor within this many metres the character is in the air, and falls at this many m/s².
const AIRBORNE: f32 = 0.45;
const GRAVITY: f32 = 15.0;
/// Each leg may end at a wall and go on along it.
const MOST_KNOTS: usize = 2 * LEGS + 1;

pub(super) struct Forecast<'a, W: ?Sized> {
    pub level: &'a Level<'a, W>,
    pub now: &'a Present<'a>,
    /// Where the head will be, by seconds from now. It stays at the last one.
    knots: [(f32, Vec3); MOST_KNOTS],
    knot_count: usize,
    /// The character is being steered into a wall, and sliding along it.
    pub is_pushing: bool,
}

impl<'a, W: CollisionWorld + ?Sized> Forecast<'a, W> {
    /// Carries the character on for `seconds`, round its bend or through its jump, and along any wall that it meets.
    pub fn new(level: &'a Level<'a, W>, now: &'a Present<'a>, seconds: f32) -> Self {
        let mut forecast = Self {
            level,
            now,
            knots: [(0.0, now.placed.head); MOST_KNOTS],
            knot_count: 1,
            is_pushing: false,
        };
        let mut velocity = now.motion.velocity();
        let off_the_ground =
            || level.sweep(now.placed.feet + Vec3::Y * 0.1, Vec3::NEG_Y, AIRBORNE, 0.0, BARRIERS).is_none();
        let fall_speed = now.motion.fall_speed().filter(|_| off_the_ground());
        if velocity == Vec3::ZERO && fall_speed.is_none() {
            return forecast;
        }
        let leg_seconds = seconds / LEGS as f32;
        let push = forecast.push_into_wall(velocity);
        forecast.is_pushing = push.is_some();
        let bend = if forecast.is_pushing { 0.0 } else { now.motion.bend() };
        let half_bend = Quat::from_rotation_y(bend * leg_seconds / 2.0);
        velocity += push.unwrap_or_default();
        for leg in 1..=LEGS {
            velocity = half_bend * velocity;
            let until = leg as f32 * leg_seconds;
            if let Some(fall_speed) = fall_speed {
                // The head trails the feet, and will have made that up by the first leg's end.
                let trailing = now.placed.feet.y + level.profile.rig.pivot_height - now.placed.head.y;
                let catching_up = if leg == 1 { trailing / leg_seconds } else { 0.0 };
                velocity.y = catching_up - fall_speed - GRAVITY * (until - leg_seconds / 2.0);
            }
            let walk = forecast.above_the_floor(velocity, leg_seconds);
            if let Some(normal) = forecast.walk(walk, until) {
                forecast.walk(walk - normal * walk.dot(normal).min(0.0) + normal * SKIN, until);
            }
            velocity = half_bend * velocity;
        }
        forecast
    }

    /// A character that has slowed to slide along a wall is being steered into it, and will slip round its end.
    fn push_into_wall(&self, velocity: Vec3) -> Option<Vec3> {
        let (placed, lost_speed) = (&self.now.placed, self.now.motion.lost_speed());
        if lost_speed == 0.0 || placed.open > TOUCHING {
            return None;
        }
        let normal = Vec3::from(self.level.nearest(placed.head, TOUCHING, BARRIERS)?.normal);
        (normal.y.abs() < 0.3 && velocity.dot(normal).abs() < 0.4 * velocity.length())
            .then(|| -normal * lost_speed)
    }

    /// `velocity`, with a descent ending where the floor does.
    fn above_the_floor(&self, velocity: Vec3, seconds: f32) -> Vec3 {
        if velocity.y > -0.1 {
            return velocity;
        }
        let height = self.level.profile.rig.pivot_height;
        let above = self.knots[self.knot_count - 1].1 + velocity.with_y(0.0) * seconds;
        let floor = self.level.sweep(above, Vec3::NEG_Y, height - velocity.y * seconds, 0.0, BARRIERS);
        floor.map_or(velocity, |floor| velocity.with_y((height - floor.distance).min(0.0) / seconds))
    }

    /// Adds a knot at the time `until`, or earlier at a barrier, whose normal it then returns.
    fn walk(&mut self, velocity: Vec3, until: f32) -> Option<Vec3> {
        let (since, from) = self.knots[self.knot_count - 1];
        let (heading, speed) = velocity.normalize_and_length();
        // A sweep stops the head a skin short, so that the next one does not start in the wall.
        let radius = (self.now.placed.room - SKIN * self.knot_count as f32).max(0.0);
        let hit = self.level.sweep(from, heading, speed * (until - since), radius, BARRIERS);
        let seconds = hit.map_or(until - since, |hit| hit.distance / speed);
        self.knots[self.knot_count] = (since + seconds, from + velocity * seconds);
        self.knot_count += 1;
        hit.map(|hit| hit.normal.into())
    }

    fn head_in(&self, seconds: f32) -> Vec3 {
        let knots = &self.knots[..self.knot_count];
        match knots.windows(2).find(|pair| seconds < pair[1].0) {
            Some(&[(start, from), (end, to)]) => from + (to - from) * ((seconds - start) / (end - start)),
            _ => knots[knots.len() - 1].1,
        }
    }

    /// The boom in `seconds`, had the player also turned by `extra_yaw` degrees and stepped `extra_right` metres.
    pub fn boom_in(&self, seconds: f32, extra_yaw: f32, extra_right: f32) -> Boom {
        let Present { placed, look, motion, boom, .. } = self.now;
        let turn = motion.turn_in(seconds);
        let look = look.turned(turn.x + extra_yaw, turn.y);
        let mut pivot = self.head_in(seconds);
        let room = (placed.room - SKIN * (self.knot_count - 1) as f32).max(0.0);
        let offset = placed.shoulder + extra_right;
        if offset != 0.0 {
            let side = look.right() * offset.signum();
            let surely_free = pivot.distance(placed.head) + offset.abs() + room < placed.open;
            pivot += side
                * if surely_free { offset.abs() } else { reach(self.level, pivot, side, offset.abs(), room) };
        }
        // Beside a solid the path was swept with less than the sphere, so there the sphere has to be fitted anew.
        if room < boom.radius {
            return self.level.boom(pivot, look.direction());
        }
        Boom { pivot, direction: look.direction(), radius: boom.radius }
    }
}

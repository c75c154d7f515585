//! Where the pivot and the boom may be a little later.

use arrayvec::ArrayVec;
use glam::{Quat, Vec2, Vec3};

use super::boom::{Boom, Look};
use super::level::{BARRIERS, Level};
use super::motion::Motion;
use super::pose::Pose;
use super::tuning::{AVOID_TIME, BEND_LIFE, DODGE_TIME, GRAVITY, SKIN};

/// The path is swept in this many straight legs, so that it can bend.
const LEGS: usize = 3;

/// The character carried on round its bend or through its jump, and along any wall that it meets.
pub(super) struct Forecast<'a> {
    pub pose: &'a Pose,
    pub motion: &'a Motion,
    /// Degrees of yaw that avoiding a wall is about to add.
    avoiding: f32,
    /// Where the head will be, by seconds from now. It stays at the last one. A leg that meets a wall has two.
    knots: ArrayVec<(f32, Vec3), { 2 * LEGS + 1 }>,
}

impl<'a> Forecast<'a> {
    pub fn new(level: &Level<'_>, pose: &'a Pose, motion: &'a Motion, avoiding: f32) -> Self {
        let mut forecast = Self { pose, motion, avoiding, knots: ArrayVec::from_iter([(0.0, pose.head)]) };
        let velocity = motion.gait.velocity();
        if velocity == Vec3::ZERO && !motion.airborne {
            return forecast;
        }
        let bend = motion.gait.bend();
        let leg_seconds = level.profile.timing.clip_time.max(DODGE_TIME) / LEGS as f32;
        for leg in 1..=LEGS {
            let (until, middle) = (leg as f32 * leg_seconds, (leg as f32 - 0.5) * leg_seconds);
            let bent = bend * BEND_LIFE * (1.0 - (-middle / BEND_LIFE).exp());
            let mut way = Quat::from_rotation_y(bent) * velocity * leg_seconds;
            if motion.airborne {
                way.y = forecast.height_in_flight(level, until) - forecast.last().1.y;
            }
            let way = forecast.above_the_floor(level, way);
            if let Some((left, normal)) = forecast.walk(level, way, until) {
                let slide = left - normal * left.dot(normal).min(0.0);
                forecast.walk(level, slide + normal * SKIN, until);
            }
        }
        forecast
    }

    pub fn is_at_rest(&self) -> bool {
        self.motion.is_at_rest() && self.pose.outlook.is_none() && self.avoiding.abs() < 0.5
    }

    fn last(&self) -> (f32, Vec3) {
        self.knots[self.knots.len() - 1]
    }

    /// The head's height after `seconds` more of a jump or a fall. It does not rise: where a jump would cost room, the
    /// pivot stays down.
    fn height_in_flight(&self, level: &Level<'_>, seconds: f32) -> f32 {
        let flown = (self.motion.gait.upward_speed() - GRAVITY * level.size() * seconds / 2.0) * seconds;
        let change = self.motion.feet.y + level.profile.rig.pivot_height + flown - self.pose.head.y;
        self.pose.head.y + change.min(0.0)
    }

    /// `way`, with a descent ending where the floor does.
    fn above_the_floor(&self, level: &Level<'_>, way: Vec3) -> Vec3 {
        if way.y > -0.02 * level.size() {
            return way;
        }
        let (above, height) = (self.last().1 + way.with_y(0.0), level.profile.rig.pivot_height);
        let floor = level.sweep(above, Vec3::NEG_Y, height - way.y, 0.0, BARRIERS);
        floor.map_or(way, |floor| way.with_y((height - floor.distance).min(0.0)))
    }

    /// Adds a knot at the time `until`. If a barrier makes it earlier, returns what is left of `way`, and its normal.
    fn walk(&mut self, level: &Level<'_>, way: Vec3, until: f32) -> Option<(Vec3, Vec3)> {
        let (since, from) = self.last();
        let (share, normal) = level.reach(from, way, self.room(), BARRIERS);
        self.knots.push((since + (until - since) * share, from + way * share));
        Some((way * (1.0 - share), normal?))
    }

    /// The sphere that is free all along the path. Each leg takes a skin off it, so that none starts in contact.
    pub fn room(&self) -> f32 {
        (self.pose.room - SKIN * (self.knots.len() - 1) as f32).max(0.0)
    }

    pub fn head_in(&self, seconds: f32) -> Vec3 {
        match self.knots.windows(2).find(|pair| seconds < pair[1].0) {
            Some(&[(start, from), (end, to)]) => from + (to - from) * ((seconds - start) / (end - start)),
            _ => self.last().1,
        }
    }

    /// The look and the boom that are expected in `seconds`.
    pub fn expected(&self, level: &Level<'_>, seconds: f32) -> (Look, Boom) {
        self.boom_at(level, seconds, self.motion.hand.turn_in(seconds))
    }

    /// The look and the boom in `seconds`, after `turn` degrees of yaw and pitch and as much of any blend as is due.
    pub fn boom_at(&self, level: &Level<'_>, seconds: f32, turn: Vec2) -> (Look, Boom) {
        let (rig, head, from) = (&level.profile.rig, self.head_in(seconds), self.pose.look);
        let look = Look::new(
            from.yaw + turn.x + self.avoiding * (2.0 * seconds / AVOID_TIME).min(1.0),
            (from.pitch + turn.y).max(rig.min_pitch).min(rig.max_pitch),
        );
        let place = Vec2::X * self.pose.shoulder;
        let place =
            self.pose.outlook.map_or(place, |end| place.lerp(end.place, (seconds / end.seconds).min(1.0)));
        let mut pivot = head;
        if place != Vec2::ZERO {
            let way = look.right() * place.x + Vec3::Y * place.y;
            pivot += way * level.reach(head, way, self.room(), BARRIERS).0;
        }
        let radius = level.profile.collision.sphere_radius.min(self.room());
        (look, Boom { pivot, direction: look.direction(), radius })
    }
}

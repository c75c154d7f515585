//! Stage 1: the pivot follows the character, and is never in or behind a wall.

use glam::Vec3;

use super::CollisionWorld;
use super::boom::{Boom, Look};
use super::frame::Limit;
use super::level::{Level, SKIN};
use super::spring::Spring;
use super::whiskers::{Goal, Present, Rush};
use super::world::Layers;
use crate::profile::Rig;

/// Room, in metres, that a pivot which was stopped keeps beyond the sphere. With none, the slightest turn
/// towards the wall would collapse the boom.
pub(super) const MARGIN: f32 = 0.085;
/// What neither the character nor the pivot passes through.
pub(super) const BARRIERS: Layers = Layers::WALL.with(Layers::SOLID);
/// How far ahead, in seconds, the shoulder looks for a wall, and how long it takes to tuck in.
const TUCK_SECONDS: f32 = 0.35;

/// The fastest, in m/s, that the boom comes in to make way for the pivot.
const MAKING_WAY: f32 = 4.0;
/// The most metres by which the pivot trails in height, so that a long fall keeps the character on the screen.
const MOST_HEIGHT_LAG: f32 = 1.0;

/// The eased position of the character's feet.
#[derive(Clone, Debug)]
pub(super) struct Follow {
    last_feet: Vec3,
    /// Kept as a lag and not as a position, so that it is as precise far from the origin as near it.
    lag: [Spring; 3],
}

impl Follow {
    pub fn at(feet: Vec3) -> Self {
        Self { last_feet: feet, lag: [Spring::default(); 3] }
    }

    /// Where the pivot would be with no shoulder offset and no walls.
    pub fn head(&mut self, rig: &Rig, feet: Vec3, dt: f32) -> Vec3 {
        let moved = feet - std::mem::replace(&mut self.last_feet, feet);
        let seconds = [rig.follow_time, rig.height_time, rig.follow_time];
        let lag = Vec3::from_array(std::array::from_fn(|axis| {
            // Half of the move before easing and half after, as if it had been spread over the frame.
            let spring = &mut self.lag[axis];
            let half = if seconds[axis] > dt { moved[axis] / 2.0 } else { 0.0 };
            spring.value -= moved[axis] - half;
            spring.follow(0.0, seconds[axis], dt);
            spring.value -= half;
            if axis == 1 {
                spring.value = spring.value.clamp(-MOST_HEIGHT_LAG, MOST_HEIGHT_LAG);
            }
            spring.value
        }));
        feet + lag + Vec3::Y * rig.pivot_height
    }
}

/// Where the pivot is this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placed {
    pub feet: Vec3,
    /// The pivot without its shoulder offset.
    pub head: Vec3,
    /// Metres to the camera's right.
    pub shoulder: f32,
    pub pivot: Vec3,
    /// The radius of a sphere at `head` that touches no barrier: at most the profile's and the margin.
    pub room: f32,
    /// No barrier is nearer to `head` than this.
    pub open: f32,
    /// The way that the pivot still has to go, now that what held it back has passed.
    pub to_recover: Vec3,
}

/// The pivot's state between frames.
#[derive(Clone, Debug)]
pub(super) struct Pivot {
    follow: Follow,
    /// Metres by which the head is held back towards the body.
    duck: Spring,
    /// Metres by which the shoulder offset is shortened.
    tuck: Spring,
    /// For the boom to make way.
    waiting: bool,
}

impl Pivot {
    pub fn at(feet: Vec3) -> Self {
        Self { follow: Follow::at(feet), duck: Spring::default(), tuck: Spring::default(), waiting: false }
    }

    pub fn place<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        feet: Vec3,
        look: Look,
        velocity: Vec3,
        dt: f32,
    ) -> Placed {
        let rig = &level.profile.rig;
        let return_time = (!self.waiting).then_some(level.profile.timing.return_time);
        let radius = level.profile.collision.sphere_radius + MARGIN;
        let body = feet + Vec3::Y * (rig.pivot_height / 2.0).clamp(0.3, 0.9);
        let wanted_head = self.follow.head(rig, feet, dt);
        let (neck, neck_length) = (wanted_head - body).normalize_and_length();

        let in_the_open = level.nearest(wanted_head, neck_length + radius, BARRIERS).is_none();
        let short_by = if in_the_open {
            0.0
        } else {
            neck_length - reach(level, body, neck, neck_length, level.fitting_radius(body, radius, BARRIERS))
        };
        let duck = give_way(&mut self.duck, short_by, short_by, return_time, dt).min(neck_length);
        let head = wanted_head - neck * duck;
        let room = if in_the_open { radius } else { level.fitting_radius(head, radius, BARRIERS) };

        let (side, offset) = (look.right() * rig.shoulder_offset.signum(), rig.shoulder_offset.abs());
        let short_from = |from| offset - reach(level, from, side, offset, room);
        let (short_now, mut short_soon) = (short_from(head), 0.0);
        if offset > 0.0 && velocity != Vec3::ZERO {
            let (heading, speed) = velocity.normalize_and_length();
            let way = reach(level, head, heading, speed * TUCK_SECONDS, room);
            short_soon = short_from(head + heading * way).max(short_from(head + heading * way / 2.0));
        }
        let tuck = give_way(&mut self.tuck, short_now, short_soon, return_time, dt).min(offset);
        let shoulder = (offset - tuck) * rig.shoulder_offset.signum();
        let open = if in_the_open { neck_length + radius - duck } else { room };
        let to_recover = neck * (duck - short_by) + side * (tuck - short_now.max(short_soon)).max(0.0);
        Placed { feet, head, shoulder, pivot: head + look.right() * shoulder, room, open, to_recover }
    }

    /// Rising behind a beam, or moving out past a wall's end, would swing the boom into it. So the pivot waits
    /// for the boom to clear it; and if the character stops first, the boom comes in to make way.
    pub fn make_way<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        now: &Present<'_>,
        goal: &mut Goal,
    ) {
        let Present { placed, boom, length, safe, motion, .. } = now;
        self.waiting = false;
        if placed.to_recover.length() < 0.01 {
            return;
        }
        let on_the_way = |share: f32| {
            level.safe_distance(
                &level.boom(placed.pivot + placed.to_recover * share, boom.direction),
                safe.distance,
            )
        };
        let limit = [0.33, 0.67, 1.0]
            .map(on_the_way)
            .into_iter()
            .fold(*safe, Limit::min)
            .at_least(level.least_length());
        self.waiting = limit.distance < length.min(safe.distance) - 0.05;
        if motion.velocity() == Vec3::ZERO {
            goal.ceiling = goal.ceiling.min(limit);
            goal.add_rush(Rush {
                speed: ((length - limit.distance) * 8.0).min(MAKING_WAY),
                seconds_left: 1.0,
                limit,
            });
        }
    }
}

impl Placed {
    pub fn boom<W: CollisionWorld + ?Sized>(&self, level: &Level<'_, W>, look: Look) -> Boom {
        let radius = level.profile.collision.sphere_radius;
        if self.room > radius + SKIN {
            return Boom { pivot: self.pivot, direction: look.direction(), radius };
        }
        level.boom(self.pivot, look.direction())
    }
}

/// How far, up to `length`, a sphere gets before it is a skin short of a barrier.
pub(super) fn reach<W: CollisionWorld + ?Sized>(
    level: &Level<'_, W>,
    from: Vec3,
    direction: Vec3,
    length: f32,
    radius: f32,
) -> f32 {
    level
        .sweep(from, direction, length, radius, BARRIERS)
        .map_or(length, |hit| (hit.distance - SKIN).max(0.0))
}

/// Gives way by `now` at once and by `soon` in good time, and eases back afterwards if given a `return_time`.
fn give_way(spring: &mut Spring, now: f32, soon: f32, return_time: Option<f32>, dt: f32) -> f32 {
    let goal = now.max(soon);
    match if goal > spring.value { Some(TUCK_SECONDS) } else { return_time } {
        Some(seconds) => _ = spring.advance(goal, seconds, dt),
        None => spring.speed = 0.0,
    }
    if spring.value < now {
        *spring = Spring::at(now);
    }
    spring.value
}

//! Letting the pivot move as the rig asks, but no faster than the boom can make way.
//!
//! A shoulder swap in a door, or standing up under a beam, swings the whole boom into a wall. So the pivot waits for
//! the pull-in, and then catches up.

use glam::{Vec2, Vec3};

use crate::camera::boom::Boom;
use crate::camera::follow::Intent;
use crate::camera::level::{BARRIERS, Level};
use crate::camera::limit::Limit;
use crate::camera::spring::blend;
use crate::camera::tuning::{DODGE_TIME, FASTEST, SKIN};

/// The shoulder offset is in `x` and the pivot's height in `y`, in metres.
#[derive(Clone, Debug, Default)]
pub(super) struct Shift {
    last_asked: Option<Vec2>,
    /// What has been asked for and not yet granted.
    owed: Vec2,
}

impl Shift {
    /// `intent` with what is granted, and the length that the boom has to come in to for the rest. `pivot` and
    /// `length` are the last frame's, with the pivot carried along by the character.
    pub fn advance(
        &mut self,
        level: &Level<'_>,
        intent: &Intent,
        pivot: Vec3,
        length: f32,
        dt: f32,
    ) -> (Intent, Option<Limit>) {
        let asked = intent.place;
        let change = asked - self.last_asked.replace(asked).unwrap_or(asked);
        if (change, self.owed) == (Vec2::ZERO, Vec2::ZERO) {
            return (*intent, None);
        }
        let catch_up = (self.owed * blend(DODGE_TIME / 4.0, dt))
            .clamp_length_max(0.25 * FASTEST * level.profile.rig.distance * dt);
        let step = change + if self.owed.length() < SKIN { self.owed } else { catch_up };
        let boom = level.boom(pivot, intent.look.direction());
        let way = intent.look.right() * step.x + Vec3::Y * step.y;
        let moved = Boom { pivot: pivot + way * level.reach(pivot, way, boom.radius, BARRIERS).0, ..boom };
        // A shortening at under half the speed of the fastest pull-in is not worth the wait.
        let costs_room = |limit: &Limit| {
            let room = level.contact(&boom, length, level.walls()).map_or(length, |hit| hit.distance);
            limit.distance < room - 0.5 * FASTEST * level.profile.rig.distance * dt - SKIN
        };
        let in_the_way = level
            .contact(&moved, length, level.walls())
            .map(|hit| Limit::occluder(hit.distance, hit.object).at_least(level.least_length()))
            .filter(costs_room);
        self.owed += if in_the_way.is_some() { change } else { change - step };
        let granted =
            Intent { head: intent.head - Vec3::Y * self.owed.y, place: asked - self.owed, ..*intent };
        (granted, in_the_way)
    }
}

//! How far the pivot's lead has to shorten in front of a wall.

use glam::Vec3;

use super::Need;
use crate::camera::follow::Intent;
use crate::camera::level::{BARRIERS, Level};
use crate::camera::motion::Motion;
use crate::camera::tuning::{DODGE_TIME, PIVOT_MARGIN};

pub(super) fn need(level: &Level<'_>, intent: &Intent, motion: &Motion) -> Need {
    if intent.lead == Vec3::ZERO {
        return Need::default();
    }
    let padded = level.profile.collision.sphere_radius * (1.0 + PIVOT_MARGIN);
    let room = level.fitting_radius(intent.head, padded, BARRIERS);
    let short_by =
        |from: Vec3| (1.0 - level.reach(from, intent.lead, room, BARRIERS).0) * intent.lead.length();
    let way = motion.gait.velocity() * DODGE_TIME;
    let later = intent.head + way * level.reach(intent.head, way, room, BARRIERS).0;
    Need { now: short_by(intent.head), soon: short_by(later) }
}

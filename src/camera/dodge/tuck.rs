//! How far the shoulder offset has to shorten beside a wall, a pillar or a passer-by.

use super::Need;
use super::duck::Ducked;
use crate::camera::follow::Intent;
use crate::camera::level::{BARRIERS, Level};
use crate::camera::motion::Motion;
use crate::camera::tuning::DODGE_TIME;
use crate::camera::world::Layers;

pub(super) fn need(level: &Level<'_>, intent: &Intent, motion: &Motion, neck: &Ducked) -> Need {
    if intent.place.x == 0.0 {
        return Need::default();
    }
    let layers = BARRIERS.with(Layers::SLIM);
    let room = level.fitting_radius(neck.head, neck.room, Layers::SLIM);
    let way = motion.gait.velocity() * DODGE_TIME;
    let way = way * level.reach(neck.head, way, room, layers).0;
    // `share` is of the dodge time.
    let short_by = |share: f32| {
        let seconds = share * DODGE_TIME;
        let look = intent.look.turned(motion.hand.speed_in(seconds).x * seconds, 0.0);
        let (reached, _) = level.reach(neck.head + way * share, look.right() * intent.place.x, room, layers);
        (1.0 - reached) * intent.place.x.abs()
    };
    let soon = if motion.is_at_rest() { 0.0 } else { short_by(0.33).max(short_by(0.67)).max(short_by(1.0)) };
    Need { now: short_by(0.0), soon }
}

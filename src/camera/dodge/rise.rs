//! Climbing over the character's head where a wall or a solid leaves less room than the closest distance.

use super::{Dodge, Need, Pace};
use crate::camera::boom::{Boom, Look, STEEPEST_PITCH};
use crate::camera::forecast::Forecast;
use crate::camera::level::Level;
use crate::camera::limit::{Beyond, Limit};
use crate::camera::pose::{Pose, Risen};
use crate::camera::props::Overlap;
use crate::camera::tuning::{DODGE_TIME, SKIN};
use crate::camera::world::Layers;
use crate::profile::WhenCramped;

#[derive(Clone, Debug, Default)]
pub(crate) struct Rise {
    /// Degrees of pitch added to the player's.
    degrees: Dodge,
    /// The solid that it rose for. The boom stays short until it has come down, or it would return over the
    /// solid's top and then sink into it.
    solid: Option<Limit>,
}

impl Rise {
    /// `safe` is the safe distance along the player's own look.
    pub fn advance(
        &mut self,
        level: &Level<'_>,
        pose: &Pose,
        forecast: &Forecast<'_>,
        safe: Limit,
        wanted: f32,
        dt: f32,
    ) -> Risen {
        let (closest, clip_time) = (level.profile.collision.closest_distance, level.profile.timing.clip_time);
        let (mut room, mut needed) = (safe, 0.0);
        if level.profile.collision.when_cramped == WhenCramped::Rise {
            room = room_on(level, &pose.boom, safe);
            let (mut look, mut boom, mut least) = (pose.look, pose.boom, room);
            if !forecast.is_at_rest() {
                let (look_soon, soon) = forecast.expected(level, DODGE_TIME.min(clip_time));
                let room_soon = room_on(level, &soon, level.safe_distance(&soon, wanted));
                if room_soon.distance < room.distance {
                    (look, boom, least) = (look_soon, soon, room_soon);
                }
            }
            needed = degrees_needed(level, &boom, look, least);
        }
        let pace = Pace { give: DODGE_TIME.min(clip_time), wait: 0.0, back: Some(clip_time) };
        let rise = self.degrees.advance(Need { now: 0.0, soon: needed }, pace, dt);
        self.solid =
            if room.beyond == Beyond::Solid { Some(room) } else { self.solid.filter(|_| rise > 2.0) };
        let keeps = if needed > 0.0 { closest } else { level.least_length() };
        if rise == 0.0 {
            return Risen { look: pose.look, boom: pose.boom, safe, keeps };
        }
        let look = pose.look.turned(0.0, rise);
        let boom = Boom { direction: look.direction(), ..pose.boom };
        // It rises to keep the closest distance, and not to gain more.
        let safe = self.solid.unwrap_or(room).at_least(closest).min(level.safe_distance(&boom, wanted));
        Risen { look, boom, safe, keeps }
    }
}

/// `safe`, or the near face of a solid if that is within the closest distance and there is no place beyond it.
fn room_on(level: &Level<'_>, boom: &Boom, safe: Limit) -> Limit {
    let closest = level.profile.collision.closest_distance;
    let in_front_of_a_solid = || {
        let face = level.sweep(
            boom.pivot,
            boom.direction,
            closest.min(safe.distance),
            boom.radius,
            Layers::SOLID,
        )?;
        let overlap = Overlap::new(level, *boom, safe.distance, Layers::SOLID);
        let blocked = [1.0, 0.5].iter().all(|share| {
            overlap.obstruction(face.distance + (safe.distance - face.distance) * share).is_some()
        });
        blocked.then(|| Limit::solid(face.distance, face.object))
    };
    in_front_of_a_solid().unwrap_or(safe)
}

/// The least extra pitch that makes room for the closest distance. Zero if there is room already, or none above
/// either. `room` is what `look` leaves.
fn degrees_needed(level: &Level<'_>, boom: &Boom, look: Look, room: Limit) -> f32 {
    let closest = level.profile.collision.closest_distance;
    if room.distance >= closest - SKIN {
        return 0.0;
    }
    let layers = if room.beyond == Beyond::Solid { level.walls().with(Layers::SOLID) } else { level.walls() };
    let has_room = |rise: f32| {
        level
            .contact(&Boom { direction: look.turned(0.0, rise).direction(), ..*boom }, closest, layers)
            .is_none()
    };
    let step = (STEEPEST_PITCH - look.pitch) / 4.0;
    let Some(mut enough) = (1..=4_u8).map(|i| f32::from(i) * step).find(|&rise| has_room(rise)) else {
        return 0.0;
    };
    let mut too_little = enough - step;
    while enough - too_little > 0.25 && level.can_spare(1) {
        let middle = f32::midpoint(too_little, enough);
        *(if has_room(middle) { &mut enough } else { &mut too_little }) = middle;
    }
    enough
}

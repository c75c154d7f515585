//! Climbing over the character's head where a wall or a solid leaves less room than the closest distance.

use super::CollisionWorld;
use super::boom::{Boom, Look, STEEPEST_PITCH};
use super::frame::{Limit, Rule};
use super::level::{Level, SKIN};
use super::overlap::Overlap;
use super::spring::Spring;
use super::world::Layers;
use crate::profile::WhenCramped;

const COARSE_STEPS: usize = 6;
const HALVINGS: usize = 9;
/// A boom that is risen by fewer degrees than this has come down.
const DOWN: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(super) struct Rise {
    /// Degrees of pitch added to the player's.
    degrees: Spring,
    /// The solid that it rose for. The boom stays short until it has come down, or it would return over the
    /// solid's top and then sink into it.
    solid: Option<Limit>,
}

impl Rise {
    /// The risen look and boom, and the longest that this boom may be, from the player's own.
    pub fn advance<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        look: Look,
        boom: Boom,
        safe: Limit,
        wanted: f32,
        dt: f32,
    ) -> (Look, Boom, Limit) {
        let rises = level.profile.collision.when_cramped == WhenCramped::Rise;
        let room = if rises { room(level, &boom, safe) } else { safe };
        let needed = if rises { needed(level, &boom, look, room) } else { 0.0 };
        let rise = self.degrees.advance(needed, level.profile.timing.clip_time, dt);
        self.solid = if room.rule == Rule::Overlap { Some(room) } else { self.solid.filter(|_| rise > DOWN) };
        if rise == 0.0 {
            return (look, boom, safe);
        }
        let look = look.turned(0.0, rise);
        let boom = Boom { direction: look.direction(), ..boom };
        // It rises to keep the closest distance, and not to gain more.
        (
            look,
            boom,
            self.solid
                .unwrap_or(room)
                .at_least(level.profile.collision.closest_distance)
                .min(level.safe_distance(&boom, wanted)),
        )
    }
}

/// `safe`, or the near face of a solid if that is within the closest distance and there is no place beyond it.
fn room<W: CollisionWorld + ?Sized>(level: &Level<'_, W>, boom: &Boom, safe: Limit) -> Limit {
    let closest = level.profile.collision.closest_distance;
    let in_front_of_a_solid = || {
        level.sweep(boom.pivot, boom.direction, closest.min(safe.distance), boom.radius, Layers::SOLID)?;
        let overlap = Overlap { world: level.world(), filter: level.filter(Layers::SOLID), boom: *boom };
        overlap.farthest_free(safe.distance).filter(|free| free.distance < closest)
    };
    in_front_of_a_solid().unwrap_or(safe)
}

/// The least extra pitch, in degrees, that makes room for the closest distance. Zero if there is room already,
/// or none above either. `room` is what the player's own `look` leaves.
fn needed<W: CollisionWorld + ?Sized>(level: &Level<'_, W>, boom: &Boom, look: Look, room: Limit) -> f32 {
    let closest = level.profile.collision.closest_distance;
    if room.distance >= closest - SKIN {
        return 0.0;
    }
    let has_room = |rise: f32| {
        let risen = Boom { direction: look.turned(0.0, rise).direction(), ..*boom };
        let meets_a_solid =
            || level.sweep(risen.pivot, risen.direction, closest, risen.radius, Layers::SOLID).is_some();
        level.safe_distance(&risen, closest).distance >= closest
            && !(room.rule == Rule::Overlap && meets_a_solid())
    };
    let step = (STEEPEST_PITCH - look.pitch) / COARSE_STEPS as f32;
    let Some(mut enough) = (1..=COARSE_STEPS).map(|i| i as f32 * step).find(|&rise| has_room(rise)) else {
        return 0.0;
    };
    let mut too_little = enough - step;
    for _ in 0..HALVINGS {
        let middle = f32::midpoint(too_little, enough);
        *(if has_room(middle) { &mut enough } else { &mut too_little }) = middle;
    }
    enough
}

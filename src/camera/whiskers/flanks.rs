//! The flanks: the boom turned a quarter to each side, where the character is going.
//!
//! Between walls, a restless hand soon swings a long boom into one. So the camera does not return there, only to come
//! in again. The flanks never pull it in.

use glam::Vec2;

use super::Present;
use crate::camera::level::Level;
use crate::camera::limit::{Beyond, Limit, Limits, Rule};
use crate::camera::tuning::{ARRIVED, FLANK_FLOOR};

pub(super) fn limit(level: &Level<'_>, now: &Present<'_>, limits: &mut Limits) {
    let (hand, timing) = (&now.forecast.motion.hand, &level.profile.timing);
    let floor = timing.hold_floor.max(FLANK_FLOOR) * now.wanted;
    let given_back = (1.0 - hand.wariness()) * now.wanted;
    let turn = hand.turn_in(timing.clip_time);
    for side in [-90.0, 90.0] {
        let worth = limits.ceiling.distance - ARRIVED * now.wanted;
        if worth <= now.length.max(floor + given_back) || !level.can_spare(2) {
            return;
        }
        let (_, boom) = now.forecast.boom_at(level, timing.clip_time, turn + Vec2::X * side);
        if let Some(hit) = level.contact(&boom, worth - given_back, level.occluders) {
            let distance = (hit.distance.max(floor) + given_back).max(now.length);
            limits.add_ceiling(Limit { distance, beyond: Beyond::Wait, why: Rule::Flank, object: None });
        }
    }
}

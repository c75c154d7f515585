//! Waiting in front of a solid, so that neither a fence nor a sway throws the camera to and fro.

use crate::camera::limit::Limit;
use crate::camera::tuning::{ARRIVED, SKIN, STAYED_FREE};

#[derive(Clone, Copy, Debug)]
pub(super) struct Wait {
    /// The place that the boom keeps to.
    pub rest: Limit,
    /// Seconds since a solid pressed on the camera there, and since one stood where the camera wants to be.
    since_pressed: f32,
    since_obstructed: f32,
}

impl Wait {
    /// `rest` is the free place in front of a solid that stands where a boom of `length` wants to be, if one does.
    pub fn advance(wait: Option<Self>, rest: Option<Limit>, length: f32, dt: f32) -> Option<Self> {
        let older = wait.map(|wait| Self {
            since_pressed: wait.since_pressed + dt,
            since_obstructed: wait.since_obstructed + dt,
            ..wait
        });
        let Some(rest) = rest else { return older.filter(|wait| wait.since_obstructed < STAYED_FREE) };
        let kept = older.filter(|wait| wait.since_pressed < STAYED_FREE);
        let pressed = rest.distance < length + if kept.is_some() { 8.0 * ARRIVED * length } else { -SKIN };
        Some(Self {
            rest: kept.map_or(rest, |kept| rest.min(kept.rest)),
            since_pressed: if pressed { 0.0 } else { kept.map_or(STAYED_FREE, |kept| kept.since_pressed) },
            since_obstructed: 0.0,
        })
    }
}

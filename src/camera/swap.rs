//! Taking the other shoulder while the player's own is tight.

use super::Side;
use super::forecast::Forecast;
use super::level::{BARRIERS, Level};
use super::tuning::{DODGE_TIME, STAYED_FREE};

/// A side is tight if it has room for less than this share of the shoulder offset.
const TIGHT: f32 = 0.75;

#[derive(Clone, Debug, Default)]
pub(super) struct Swap {
    /// The side that is taken in place of the player's.
    pub to: Option<Side>,
    /// For how long the other choice has been the better.
    seconds: f32,
}

impl Swap {
    /// `offset` is the shoulder offset that the rig is bound for, with any swap in it.
    pub fn advance(
        &mut self,
        level: &Level<'_>,
        forecast: &Forecast<'_>,
        chosen: Side,
        offset: f32,
        dt: f32,
    ) {
        if !level.profile.assist.swap_shoulder || offset == 0.0 || self.to == Some(chosen) {
            return *self = Self::default();
        }
        if !level.can_spare(4) {
            return;
        }
        // Now and soon, so that a post or a door frame is no reason to swap.
        let room = |offset: f32| {
            let way = forecast.pose.look.right() * offset;
            [0.0, DODGE_TIME]
                .map(|soon| level.reach(forecast.head_in(soon), way, forecast.room(), BARRIERS).0)
        };
        let is_tight = room(offset).iter().all(|&share| share < TIGHT);
        let other_is_better = (is_tight || self.to.is_some()) && room(-offset) == [1.0; 2];
        self.seconds = if other_is_better { self.seconds + dt } else { 0.0 };
        if self.seconds > if is_tight { DODGE_TIME / 2.0 } else { 2.0 * STAYED_FREE } {
            *self = Self { to: self.to.is_none().then(|| chosen.other()), seconds: 0.0 };
        }
    }
}

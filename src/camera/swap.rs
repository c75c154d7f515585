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
    /// For how many seconds the shoulder that is not in use has been the better one.
    seconds: f32,
    /// The player's side on the last frame, and whether they have swapped to it since it was last open. If so, it stays.
    chosen: Option<Side>,
    insisted: bool,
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
        let swapped = self.chosen.replace(chosen).is_some_and(|last| last != chosen);
        if !level.profile.assist.swap_shoulder || offset == 0.0 || swapped {
            return *self = Self { chosen: Some(chosen), insisted: swapped, ..Self::default() };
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
        self.insisted &= is_tight || forecast.pose.outlook.is_some();
        let other_is_better = !self.insisted && (is_tight || self.to.is_some()) && room(-offset) == [1.0; 2];
        self.seconds = if other_is_better { self.seconds + dt } else { 0.0 };
        if self.seconds > if is_tight { DODGE_TIME / 2.0 } else { 2.0 * STAYED_FREE } {
            (self.to, self.seconds) = (self.to.is_none().then(|| chosen.other()), 0.0);
        }
    }
}

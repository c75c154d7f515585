//! The wanted distance, and the player's zoom against the automatic moves.

use super::boom::Boom;
use super::length::Length;
use super::level::Level;
use super::limit::Beyond;
use super::tuning::ARRIVED;
use super::{Input, State};
use crate::profile;

/// The player's zoom, kept as an offset so that a change to the profile's distance acts at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zoom {
    offset: f32,
    /// The wanted distance on the last frame.
    last_wanted: f32,
}

/// How the distance that the player has zoomed to becomes the wanted one: `fixed + gain · chosen`, in metres.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    /// The profile's own distance, and the least and most that can be chosen.
    pub base: f32,
    pub min: f32,
    pub max: f32,
    pub closest: f32,
    /// The part that comes from modes with a distance of their own.
    pub fixed: f32,
    pub gain: f32,
    /// False in such a mode, where a zoom would change the base unseen.
    pub takes_zoom: bool,
}

impl Span {
    /// The span of a profile's `base` distance, before any mode or pitch curve scales it.
    pub fn new(base: f32, zoom: &profile::Zoom, closest: f32) -> Self {
        let (min, max) = (zoom.min.min(base).max(closest), zoom.max.max(base).max(closest));
        Self { base, min, max, closest, fixed: 0.0, gain: 1.0, takes_zoom: true }
    }

    fn wanted(&self, chosen: f32) -> f32 {
        (self.fixed + self.gain * chosen).max(self.closest)
    }
}

/// What a frame's zoom did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Zoomed {
    pub wanted: f32,
    /// The boom's length after the zoom.
    pub length: f32,
    pub ignored: bool,
}

impl Zoom {
    fn chosen(self, span: &Span) -> f32 {
        (span.base + self.offset).max(span.min).min(span.max)
    }

    pub fn wanted(self, span: &Span) -> f32 {
        span.wanted(self.chosen(span))
    }

    /// Metres from the profile's distance to the chosen one.
    pub fn reached(self, span: &Span) -> f32 {
        self.chosen(span) - span.base
    }

    /// Changes the chosen distance by `metres`, within its limits.
    pub fn add(&mut self, span: &Span, metres: f32) {
        // Against a mode's own limit, the base's choice is left as it is.
        let chosen = (self.chosen(span) + metres).max(span.min).min(span.max);
        if chosen != self.chosen(span) {
            self.offset = chosen - span.base;
        }
    }

    /// Applies the zoom of `input` to `boom`, which has `length`. A free boom follows any change of the wanted
    /// distance with no easing of its own, so blends and curves take just the time that they are given.
    pub fn apply(
        &mut self,
        level: &Level<'_>,
        span: &Span,
        boom: &Boom,
        length: &Length,
        input: &Input,
    ) -> Zoomed {
        let (d, metres) = (length.metres(), input.zoom);
        let safe = |wanted| level.safe_distance(boom, wanted).distance;
        // Zoom acts as if the boom were free in a blend, when only a solid limits it, or when a guard does and the
        // zoom is outward.
        let state = match (length.explained().beyond, length.state()) {
            _ if span.fixed > 0.0 => State::Free,
            (Beyond::Solid, _) => State::Free,
            (Beyond::Risk, _) if metres > 0.0 => State::Free,
            (Beyond::Risk, State::PullingIn) => State::Blocked,
            (_, state) => state,
        };
        let moved_to = match state {
            _ if metres == 0.0 => Some(d),
            _ if !span.takes_zoom && !input.cut => None,
            State::Free => {
                self.add(span, metres);
                Some(d)
            }
            State::PullingIn => None,
            _ => self.go_on_from(span, d, metres, safe),
        };
        let wanted = self.wanted(span);
        let grown = wanted - std::mem::replace(&mut self.last_wanted, wanted);
        // Only as far as the wall, or a camera with no hard limit would be zoomed through it.
        let follows = length.state() == State::Free && grown > 0.0;
        let length = if follows { safe(d + grown).max(d) } else { moved_to.unwrap_or(d) };
        Zoomed { wanted, length: length.min(wanted), ignored: moved_to.is_none() }
    }

    /// Makes the length that is `metres` on from `d` the wanted one. `None` if there is no room to act, since that
    /// would only lose the distance that the player chose.
    fn go_on_from(&mut self, span: &Span, d: f32, metres: f32, safe: impl Fn(f32) -> f32) -> Option<f32> {
        let (min, max) = (span.wanted(span.min), span.wanted(span.max));
        let least_room = 5.0 * ARRIVED * span.base;
        let length = if metres < 0.0 {
            (d > min).then(|| (d + metres).max(min))?
        } else {
            let room = safe(d + metres.max(2.0 * least_room)) - d;
            (room >= least_room).then(|| (d + metres.min(room)).min(max))?
        };
        self.offset = (length.max(min) - span.fixed) / span.gain - span.base;
        Some(length)
    }
}

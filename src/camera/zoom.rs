//! The wanted distance, and the player's zoom against the automatic moves.

use super::State;
use super::boom::Boom;
use super::length::Length;
use super::level::Level;
use super::limit::Beyond;
use super::tuning::ARRIVED;
use crate::profile::Profile;

/// The player's zoom, kept as an offset so that a change to the profile's distance acts at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zoom {
    offset: f32,
    /// The wanted distance on the last frame.
    last_wanted: f32,
}

/// What a frame's zoom did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Zoomed {
    pub wanted: f32,
    /// The boom's length after it.
    pub length: f32,
    pub ignored: bool,
}

impl Zoom {
    /// The wanted distance, which is at least `closest`.
    pub fn wanted(self, profile: &Profile, closest: f32) -> f32 {
        let (min, max) = limits(profile, closest);
        (profile.rig.distance + self.offset).max(min).min(max)
    }

    /// Changes the wanted distance by `metres`, within its limits.
    pub fn add(&mut self, profile: &Profile, closest: f32, metres: f32) {
        if metres != 0.0 {
            let (min, max) = limits(profile, closest);
            self.offset = (self.wanted(profile, closest) + metres).max(min).min(max) - profile.rig.distance;
        }
    }

    /// Applies `metres` of zoom to `boom`, which has `length`.
    pub fn apply(&mut self, level: &Level<'_>, boom: &Boom, length: &Length, metres: f32) -> Zoomed {
        let (profile, closest, d) =
            (level.profile, level.profile.collision.closest_distance, length.metres());
        let safe = |wanted| level.safe_distance(boom, wanted).distance;
        // Zoom acts as if the boom were free when only a solid limits it, or when a guard does and the zoom is outward.
        let state = match (length.explained().beyond, length.state()) {
            (Beyond::Solid, _) => State::Free,
            (Beyond::Risk, _) if metres > 0.0 => State::Free,
            (Beyond::Risk, State::PullingIn) => State::Blocked,
            (_, state) => state,
        };
        let moved_to = match state {
            _ if metres == 0.0 => Some(d),
            State::Free => {
                self.add(profile, closest, metres);
                Some(d)
            }
            State::PullingIn => None,
            _ => self.go_on_from(profile, d, metres, safe),
        };
        let wanted = self.wanted(profile, closest);
        let grown = wanted - std::mem::replace(&mut self.last_wanted, wanted);
        // Only as far as the wall, or a camera with no hard limit would be zoomed through it.
        let follows = length.state() == State::Free && grown > 0.0;
        let length = if follows { safe(d + grown).max(d) } else { moved_to.unwrap_or(d) };
        Zoomed { wanted, length: length.min(wanted), ignored: moved_to.is_none() }
    }

    /// Makes the length that is `metres` on from `d` the wanted one. `None` if there is no room to act, since that
    /// would only lose the distance that the player chose.
    fn go_on_from(
        &mut self,
        profile: &Profile,
        d: f32,
        metres: f32,
        safe: impl Fn(f32) -> f32,
    ) -> Option<f32> {
        let (min, max) = limits(profile, profile.collision.closest_distance);
        let least_room = 5.0 * ARRIVED * profile.rig.distance;
        let length = if metres < 0.0 {
            (d > min).then(|| (d + metres).max(min))?
        } else {
            let room = safe(d + metres.max(2.0 * least_room)) - d;
            (room >= least_room).then(|| (d + metres.min(room)).min(max))?
        };
        self.offset = length.max(min) - profile.rig.distance;
        Some(length)
    }
}

fn limits(profile: &Profile, closest: f32) -> (f32, f32) {
    let distance = profile.rig.distance;
    (profile.zoom.min.min(distance).max(closest), profile.zoom.max.max(distance).max(closest))
}

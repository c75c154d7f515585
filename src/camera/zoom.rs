//! Stage 2: the wanted distance, and the player's zoom against the automatic moves.

use super::State;
use crate::profile::Profile;

/// Less room than this, in metres, is no room: a zoom into it would only lose the distance that the player chose.
const LEAST_ROOM: f32 = 0.05;

/// The player's zoom, kept as an offset so that a change to the profile's distance acts at once.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Zoom {
    offset: f32,
}

/// What a frame's zoom did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Zoomed {
    /// The wanted distance changed as asked, or no zoom was asked for.
    Freely,
    /// The zoom went on from the boom's present length, to this one.
    To(f32),
    Ignored,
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

    /// Applies `metres` of zoom to a boom of `length` that an occluder has put in `state`. `safe` gives the safe
    /// distance for a wanted one.
    pub fn apply(
        &mut self,
        profile: &Profile,
        metres: f32,
        state: State,
        length: f32,
        safe: impl FnOnce(f32) -> f32,
    ) -> Zoomed {
        let closest = profile.collision.closest_distance;
        if metres == 0.0 || state == State::Free {
            self.add(profile, closest, metres);
            return Zoomed::Freely;
        }
        if state == State::PullingIn {
            return Zoomed::Ignored;
        }
        let (min, max) = limits(profile, closest);
        let new_length = if metres < 0.0 {
            if length <= min {
                return Zoomed::Ignored;
            }
            (length + metres).max(min)
        } else {
            let room = safe(length + metres.max(2.0 * LEAST_ROOM)) - length;
            if room < LEAST_ROOM {
                return Zoomed::Ignored;
            }
            (length + metres.min(room)).min(max)
        };
        self.offset = new_length.max(min) - profile.rig.distance;
        Zoomed::To(new_length)
    }
}

fn limits(profile: &Profile, closest: f32) -> (f32, f32) {
    let distance = profile.rig.distance;
    (profile.zoom.min.min(distance).max(closest), profile.zoom.max.max(distance).max(closest))
}

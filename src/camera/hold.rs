//! Waiting before a return: while the player orbits, and after a pull-in.

use super::State;
use super::length::Length;
use super::limit::{Beyond, Later, Limit, Limits, Rule};
use super::motion::Hand;
use super::tuning::ARRIVED;
use crate::profile::Profile;

#[derive(Clone, Debug, Default)]
pub(super) struct Hold {
    /// Seconds left of the wait after an orbit, and of the wait after a pull-in.
    after_orbit: f32,
    after_pull_in: f32,
    /// A return started with no hold on it. It runs to its end, since a hold that stopped it would make stairs.
    released: bool,
}

impl Hold {
    /// Lowers the ceiling to the hold's floor, or to the present length if that is more, while the boom has to wait.
    pub fn apply(
        &mut self,
        profile: &Profile,
        hand: &Hand,
        length: &Length,
        wanted: f32,
        limits: &mut Limits,
        dt: f32,
    ) {
        let timing = &profile.timing;
        self.released = length.state() == State::Returning
            && (self.released || self.after_orbit.max(self.after_pull_in) == 0.0);
        // Solids have a wait of their own.
        let is_solid = length.explained().beyond == Beyond::Solid;
        if matches!(length.state(), State::PullingIn | State::Blocked) && !is_solid {
            self.after_pull_in = timing.hold_time;
        }
        // The filter reports the end of an orbit late, so that much of the delay has passed already.
        let orbiting = hand.speed() > timing.hold_orbit_speed;
        let delay = (timing.return_delay - 2.0 * hand.filter_seconds()).max(1e-6);
        self.after_orbit = if orbiting { delay } else { (self.after_orbit - dt).max(0.0) };
        self.after_pull_in = (self.after_pull_in - dt).max(0.0);
        if self.released || self.after_orbit.max(self.after_pull_in) == 0.0 {
            return;
        }
        // No hold keeps the camera in the character's head.
        let distance =
            (timing.hold_floor * wanted).max(profile.collision.closest_distance).max(length.metres());
        if distance < limits.ceiling.distance - ARRIVED * wanted {
            let why = if self.after_pull_in > self.after_orbit { Rule::HoldTime } else { Rule::OrbitHold };
            let seconds = self.after_orbit.max(self.after_pull_in);
            limits.after_hold = Some(Later { distance: limits.ceiling.distance, seconds });
            limits.ceiling = Limit { distance, beyond: Beyond::Wait, why, object: None };
        } else {
            limits.add_ceiling(limits.ceiling.at(distance));
        }
    }
}

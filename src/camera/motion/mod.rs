//! What the player and the level are doing: the first stage, on which every forecast rests.

mod gait;
mod hand;
mod movers;

use glam::Vec3;

use super::Input;
use super::boom::Look;
use super::level::{BARRIERS, Level};
use super::tuning::KNEE;
pub(super) use gait::Gait;
pub(super) use hand::Hand;
pub(super) use movers::Movers;

/// The character's and the look's motion. The character's is measured against whatever it rides on.
#[derive(Clone, Debug)]
pub(super) struct Motion {
    pub hand: Hand,
    pub gait: Gait,
    pub movers: Movers,
    pub feet: Vec3,
    /// The velocity, in m/s, of the lift or train that the character rides on.
    pub carried_at: Vec3,
    /// How far the character has moved by itself since the last frame.
    pub walked: Vec3,
    /// The character is in a jump or a fall.
    pub airborne: bool,
}

impl Motion {
    pub fn at_rest(input: &Input) -> Self {
        Self {
            hand: Hand::at_rest(Look::new(input.yaw, input.pitch)),
            gait: Gait::default(),
            movers: Movers::default(),
            feet: input.feet.into(),
            carried_at: Vec3::ZERO,
            walked: Vec3::ZERO,
            airborne: false,
        }
    }

    pub fn observe(&mut self, level: &Level<'_>, input: &Input, look: Look, wanted: f32, dt: f32) -> &Self {
        let (feet, knee) = (Vec3::from(input.feet), KNEE * level.size());
        let moved = feet - std::mem::replace(&mut self.feet, feet);
        self.movers.gather(level, feet, wanted);
        // It is looked for as far down as a jump goes, since a character that jumps in a train still rides it.
        let floor = (moved.y != 0.0 || self.airborne || !self.movers.is_empty())
            .then(|| level.sweep(feet + Vec3::Y * knee, Vec3::NEG_Y, 6.0 * knee, 0.0, BARRIERS));
        self.carried_at =
            floor.flatten().map_or(Vec3::ZERO, |floor| self.movers.velocity_of(floor.object, feet));
        self.walked = if input.cut { Vec3::ZERO } else { moved - self.carried_at * dt };
        if input.cut {
            self.hand = Hand::at_rest(look);
        }
        self.hand.observe(look, dt);
        self.gait.observe(self.walked, level.size(), dt);
        // A rise that is steeper than any stairs is a jump from its first frame.
        let leaping = self.walked.y > 0.5 * self.walked.with_y(0.0).length() + dt * level.size();
        let height = floor.map_or(0.0, |floor| floor.map_or(f32::INFINITY, |floor| floor.distance - knee));
        self.airborne = self.gait.changes_height()
            && height > if leaping || self.airborne { 0.1 * knee } else { 0.8 * knee };
        self
    }

    pub fn is_at_rest(&self) -> bool {
        self.hand.is_at_rest() && self.gait.velocity() == Vec3::ZERO && !self.airborne
    }
}

//! How much of each mode is in the rig.
//!
//! It keeps weights and not values, so an edit to the profile acts at once, even in mid-blend.

use arrayvec::ArrayVec;

use super::glide::Glide;
use crate::profile::{Mode, ModeId, Profile};

#[derive(Clone, Debug)]
pub(super) struct Blend {
    /// The last is the mode that is being blended to.
    weights: ArrayVec<(ModeId, Glide), 16>,
}

impl Blend {
    pub fn at(mode: ModeId) -> Self {
        Self { weights: ArrayVec::from_iter([(mode, Glide::at(1.0))]) }
    }

    pub fn goal(&self) -> ModeId {
        self.weights[self.weights.len() - 1].0
    }

    pub fn seconds_left(&self) -> f32 {
        self.weights[0].1.seconds_left
    }

    pub fn advance(&mut self, profile: &Profile, goal: ModeId, dt: f32) {
        if goal != self.goal() {
            let seconds =
                profile.mode(goal).or(profile.mode(self.goal())).map_or(0.0, |mode| mode.blend_time);
            // With no room left, the oldest mode goes, whose weight has been falling the longest.
            let known = self.weights.iter().position(|weight| weight.0 == goal);
            let removed = known.or(self.weights.is_full().then_some(0)).map(|at| self.weights.remove(at).1);
            self.weights.push((goal, removed.filter(|_| known.is_some()).unwrap_or_default()));
            for (mode, weight) in &mut self.weights {
                weight.head_for(f32::from(*mode == goal), seconds);
            }
        }
        self.weights.iter_mut().for_each(|(_, weight)| weight.advance(dt));
        if self.seconds_left() == 0.0 {
            *self = Self::at(goal);
        }
    }

    /// Each mode, or `None` for the base, with its share. The shares add up to one.
    pub fn shares<'a>(&'a self, profile: &'a Profile) -> impl Iterator<Item = (Option<&'a Mode>, f32)> {
        let weight = |glide: &Glide| glide.value().max(1e-9);
        let total: f32 = self.weights.iter().map(|(_, glide)| weight(glide)).sum();
        self.weights.iter().map(move |(mode, glide)| (profile.mode(*mode), weight(glide) / total))
    }

    /// The profile's numbers with the modes blended in.
    pub fn settings(&self, profile: &Profile) -> Profile {
        let mut settings = profile.settings_alone();
        for (setting, _) in self.shares(profile).filter_map(|(mode, _)| mode).flat_map(Mode::overrides) {
            let own = (setting.get)(profile).as_number().unwrap_or_default();
            let value =
                self.mean(profile, |mode| mode.and_then(|mode| mode.get(setting.path)).unwrap_or(own));
            (setting.put)(&mut settings, setting.value_near(value));
        }
        settings
    }

    /// The mean of `value` over the modes, by their shares.
    pub fn mean(&self, profile: &Profile, value: impl Fn(Option<&Mode>) -> f32) -> f32 {
        self.shares(profile).map(|(mode, share)| value(mode) * share).sum()
    }
}

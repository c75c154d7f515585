//! How the character carries itself, for drawing it.

use glam::Vec3;

use crate::camera::blend;

/// The speed of a full run, in m/s for a person's size, and the metres of two steps at a crawl and at that run.
const RUN: f32 = 7.0;
const CYCLE: (f32, f32) = (1.1, 3.6);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Poise {
    /// How many times both legs have swung.
    pub phase: f32,
    /// The way of the walk, as long as the stride's share of a full run's.
    pub swing: Vec3,
    /// How far the arms are raised to aim, from 0 to 1.
    pub aim: f32,
}

impl Poise {
    /// `stride` is the character's own velocity, in m/s for a person's size.
    pub(super) fn advance(&mut self, stride: Vec3, is_aiming: bool, dt: f32) {
        let (way, speed) = stride.with_y(0.0).normalize_and_length();
        let share = (speed / RUN).min(1.0);
        self.phase = (self.phase + speed * dt / (CYCLE.0 + (CYCLE.1 - CYCLE.0) * share)).fract();
        let goal = if speed > 0.0 { way * share.sqrt() } else { Vec3::ZERO };
        self.swing += (goal - self.swing) * blend(0.06, dt);
        self.aim += (f32::from(is_aiming) - self.aim) * blend(0.06, dt);
    }

    pub(super) fn towards(self, next: Self, share: f32) -> Self {
        Self { phase: self.phase + (next.phase - self.phase).rem_euclid(1.0) * share, ..self }
    }
}

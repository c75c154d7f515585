//! The hand on the mouse or the stick: how fast it turns the view, and how far to trust that it will go on.

use glam::Vec2;

use crate::camera::boom::{Look, shortest_turn};
use crate::camera::spring::{Smoothed, blend};
use crate::camera::tuning::{
    EVEN_FILTER, JUST_NOW, LATELY, LET_GO, RESTLESS_LATELY, RESTLESS_NOW, ROUGH_FILTER, TURN_LEAD, TURN_LIFE,
    WARY_FROM,
};

/// Yaw is in `x` and pitch in `y`.
#[derive(Clone, Debug)]
pub(crate) struct Hand {
    last_look: Look,
    /// How fast the player turns the view, in °/s.
    speed: Smoothed,
    /// Recent means of the raw speed, and of how far it strays from a short average. Their ratio is near 0 for even
    /// input, and near 1 for a tremor or for bursts.
    mean_speed: f32,
    mean_stray: f32,
    short_average: Vec2,
    /// Means of how fast the speed changes, in °/s².
    change_now: f32,
    change_lately: f32,
    still_seconds: f32,
}

impl Hand {
    pub fn at_rest(look: Look) -> Self {
        Self {
            last_look: look,
            speed: Smoothed::default(),
            mean_speed: 0.0,
            mean_stray: 0.0,
            short_average: Vec2::ZERO,
            change_now: 0.0,
            change_lately: 0.0,
            still_seconds: 0.0,
        }
    }

    pub fn observe(&mut self, look: Look, dt: f32) {
        if dt < 1e-6 {
            return;
        }
        let last = std::mem::replace(&mut self.last_look, look);
        let raw = Vec2::new(shortest_turn(last.yaw, look.yaw), look.pitch - last.pitch) / dt;
        let memory = blend(LATELY / 4.0, dt);
        self.mean_speed += (raw.length() - self.mean_speed) * memory;
        self.mean_stray += (raw.distance(self.short_average) - self.mean_stray) * memory;
        self.short_average += (raw - self.short_average) * blend(EVEN_FILTER * 2.0, dt);
        self.speed.feed(raw.extend(0.0), self.filter_seconds(), dt);
        self.still_seconds = if raw.length() < 0.01 { self.still_seconds + dt } else { 0.0 };
        let change = self.speed.change.length();
        self.change_now += (change - self.change_now) * blend(JUST_NOW, dt);
        self.change_lately += (change - self.change_lately) * blend(LATELY, dt);
    }

    /// Takes the next `degrees` of yaw for no turn of the hand's.
    pub fn overlook(&mut self, degrees: f32) {
        self.last_look.yaw += degrees;
    }

    /// Whether there has been no look input for a good while.
    pub fn has_let_go(&self) -> bool {
        self.still_seconds > LET_GO
    }

    /// The time constant that the input needs. This is the one remedy for a noisy mouse, and an even one pays nothing.
    pub fn filter_seconds(&self) -> f32 {
        let roughness = self.mean_stray / (self.mean_speed + 1.0);
        EVEN_FILTER + (ROUGH_FILTER - EVEN_FILTER) * (2.0 * roughness - 0.6).clamp(0.0, 1.0)
    }

    pub fn is_at_rest(&self) -> bool {
        self.speed() == 0.0
    }

    /// How fast the player turns the view, in °/s.
    pub fn speed(&self) -> f32 {
        self.speed.value.length()
    }

    /// How restless the hand is: 0 if it is still or turns steadily, and 1 where half the trust is left.
    fn restlessness(&self) -> f32 {
        self.change_now / RESTLESS_NOW + self.change_lately / RESTLESS_LATELY
    }

    /// How little a forecast of the player's turn can be trusted: 0 for full trust, and towards 1 for none.
    pub fn doubt(&self) -> f32 {
        self.restlessness() / (1.0 + self.restlessness())
    }

    /// How far to fear walls that only a new turn would meet, from 0 to 1. It ends once the hand has let go.
    pub fn wariness(&self) -> f32 {
        (self.doubt() / WARY_FROM).min(2.0 - self.still_seconds / LET_GO).clamp(0.0, 1.0)
    }

    /// The degrees of yaw and pitch that the present turn is expected to cover in `seconds`. It dies away, the sooner
    /// the more restless the hand has been.
    pub fn turn_in(&self, seconds: f32) -> Vec2 {
        let fading = self.restlessness() / TURN_LIFE;
        let span = if fading > 0.01 { (1.0 - (-fading * seconds).exp()) / fading } else { seconds };
        self.speed_in(seconds) * span
    }

    /// The speed that the turn is heading for within `seconds`, if it does not die away.
    pub fn speed_in(&self, seconds: f32) -> Vec2 {
        let (speed, change) = (self.speed.value.truncate(), self.speed.change.truncate());
        let soon = speed + change * TURN_LEAD.min(seconds);
        // A turn that is slowing comes to a stop, and does not go back.
        Vec2::select((soon * speed).cmpgt(Vec2::ZERO), soon, Vec2::ZERO)
    }
}

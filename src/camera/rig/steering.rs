//! The turns that the rig adds to the player's look: pitch limits and recentring.

use glam::{Vec2, Vec3};

use super::Report;
use crate::camera::Input;
use crate::camera::boom::{Look, shortest_turn};
use crate::camera::spring::blend;
use crate::camera::tuning::{AT_THE_CAMERA, RECENTRE_TIME};
use crate::profile::Profile;

/// Yaw is in `x` and pitch in `y`, in degrees.
#[derive(Clone, Debug)]
pub(super) struct Steering {
    last_own: Vec2,
    /// The player's look at the last input. A slow turn adds up to one, at any frame rate.
    last_moved_to: Vec2,
    /// What has been added to the player's look so far.
    added: Vec2,
    /// The speed of the recentring, and the one that it would have with no wall in the way, in °/s.
    speed: Vec2,
    pub wished: Vec2,
    /// Seconds since the player last looked round.
    pub idle_seconds: f32,
}

impl Steering {
    pub fn new(input: &Input) -> Self {
        Self {
            last_own: Vec2::new(input.yaw, input.pitch),
            last_moved_to: Vec2::new(input.yaw, input.pitch),
            wished: Vec2::ZERO,
            added: Vec2::ZERO,
            speed: Vec2::ZERO,
            idle_seconds: 0.0,
        }
    }

    /// Unless the profile `steers_pitch`, the view's pitch is the player's own.
    pub fn advance(
        &mut self,
        settings: &Profile,
        steers_pitch: bool,
        input: &Input,
        report: Report,
        dt: f32,
    ) -> Look {
        let own = Vec2::new(input.yaw, input.pitch);
        let last = std::mem::replace(&mut self.last_own, own);
        let since = |last: Vec2| Vec2::new(shortest_turn(last.x, own.x), shortest_turn(last.y, own.y));
        let turned = since(last);
        self.added.x += report.handed_over;
        // An angle that has been through a log or a wrap at 360° is only good to a thousandth of a degree.
        if since(self.last_moved_to).abs().max_element() > 1e-3 {
            (self.idle_seconds, self.speed, self.last_moved_to) = (0.0, Vec2::ZERO, own);
        } else {
            self.idle_seconds += dt;
        }
        let view = Vec2::new(
            own.x + self.added.x,
            if steers_pitch { last.y + self.added.y + turned.y } else { own.y },
        );
        self.wished = self.recentring(settings, input, view, report.stride.with_y(0.0));
        let wished = self.wished * Vec2::new(if report.recentring_costs_room { 0.2 } else { 1.0 }, 1.0);
        // A quarter of the time makes it critically damped.
        self.speed += (wished - self.speed) * blend(RECENTRE_TIME / 4.0, dt);
        let step = self.speed * Vec2::new(1.0, f32::from(steers_pitch)) * dt.min(RECENTRE_TIME);

        // What a limit cuts off is forgotten, so the view answers at once when the player turns back.
        let pitch = (view.y + step.y).max(settings.rig.min_pitch).min(settings.rig.max_pitch);
        self.added = Vec2::new((self.added.x + step.x) % 360.0, pitch - own.y);
        Look::new(own.x + self.added.x, pitch)
    }

    /// The speed that recentring asks for.
    fn recentring(&self, settings: &Profile, input: &Input, view: Vec2, stride: Vec3) -> Vec2 {
        let assist = &settings.assist;
        if assist.recentre_speed == 0.0 || self.idle_seconds <= assist.recentre_wait || stride.length() < 0.1
        {
            return Vec2::ZERO;
        }
        let heading = (-stride.x).atan2(-stride.z).to_degrees();
        let behind = shortest_turn(view.x, input.facing.unwrap_or(heading));
        let (from, to) = AT_THE_CAMERA;
        let against = shortest_turn(view.x, heading).abs().max(shortest_turn(view.x + behind, heading).abs());
        let away = ((to - against) / (to - from)).clamp(0.0, 1.0);
        let rest = assist.rest_pitch.max(settings.rig.min_pitch).min(settings.rig.max_pitch);
        let speed =
            (Vec2::new(behind, rest - view.y) / RECENTRE_TIME).clamp_length_max(assist.recentre_speed);
        speed * Vec2::new(away, 1.0) * stride.length().min(1.0)
    }
}

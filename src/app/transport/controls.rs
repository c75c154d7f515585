//! From keys, mouse and sticks to what the player asks of the character.

use glam::{Vec2, Vec3Swizzles};

use crate::app::options::Preferences;
use crate::camera::{Look, blend};
use crate::physics::Walk;
use crate::scene::Body;
use crate::take::{HZ, Intent, ModeName};

/// The share of the walking speed that is left when aiming or crouching.
const CAREFUL: f32 = 0.55;
const METRES_PER_NOTCH: f32 = 0.5;
/// The zoom's speed under a held button, in m/s.
const HELD_ZOOM: f32 = 4.0;
/// A notch of the wheel is spread with this time constant, in seconds, and at no more than this speed, in m/s.
const ZOOM_GLIDE: (f32, f32) = (0.08, 9.0);

/// The devices over one frame of the window. Right and forward are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate buttons")]
pub struct Controls {
    /// What the walking keys ask for, to the right and forward, each from −1 to 1.
    pub keys: Vec2,
    pub sprint: bool,
    pub aim: bool,
    pub crouch: bool,
    pub jump: bool,
    pub swap_side: bool,
    /// Counts that the mouse moved while it was turning the camera.
    pub mouse: Vec2,
    /// Notches of the wheel. Forward zooms in.
    pub wheel: f32,
    pub walk_stick: Vec2,
    pub look_stick: Vec2,
    /// Zoom from a held button, from −1 for in to 1 for out.
    pub held_zoom: f32,
}

impl Controls {
    /// Whether the player wants to take over from a replay.
    pub fn moves(&self, preferences: &Preferences) -> bool {
        let pushed = |stick| shaped(stick, preferences.dead_zone.max(0.3), 1.0) != Vec2::ZERO;
        self.aim
            || self.crouch
            || self.swap_side
            || self.keys != Vec2::ZERO
            || pushed(self.walk_stick)
            || pushed(self.look_stick)
    }
}

/// A stick's travel with a round dead zone taken out, and the rest raised to `power`.
fn shaped(stick: Vec2, dead_zone: f32, power: f32) -> Vec2 {
    let travel = ((stick.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0);
    stick.normalize_or_zero() * travel.powf(power)
}

/// Input that has arrived but that no fixed frame has used yet.
#[derive(Clone, Debug, Default)]
pub struct Pending {
    /// Degrees of yaw and of pitch.
    look: Vec2,
    zoom: f32,
    jump: bool,
    swap_side: bool,
}

impl Pending {
    pub fn add(&mut self, controls: &Controls, preferences: &Preferences, seconds: f32) {
        let stick = shaped(controls.look_stick, preferences.dead_zone, preferences.response_curve);
        let look = controls.mouse * preferences.mouse_degrees_per_count
            + stick * preferences.stick_degrees_per_second * seconds;
        // Looking right swings the camera to the left of the character, and looking up lowers it.
        self.look -= look * Vec2::new(1.0, if preferences.invert_y { -1.0 } else { 1.0 });
        self.zoom += controls.held_zoom * HELD_ZOOM * seconds - controls.wheel * METRES_PER_NOTCH;
        self.jump |= controls.jump;
        self.swap_side ^= controls.swap_side;
    }

    /// The intent for one frame, of `frames_left` that share what is pending. Walking is relative to `yaw`.
    pub fn spend(
        &mut self,
        controls: &Controls,
        preferences: &Preferences,
        body: &Body,
        yaw: f32,
        frames_left: u32,
    ) -> Intent {
        let look = self.look / frames_left as f32;
        let (dt, (glide, fastest)) = ((1.0 / HZ) as f32, ZOOM_GLIDE);
        let zoom = if self.zoom.abs() < 0.005 {
            self.zoom
        } else {
            (self.zoom * blend(glide, dt)).clamp(-fastest * dt, fastest * dt)
        };
        self.look -= look;
        self.zoom -= zoom;

        let push =
            (controls.keys + shaped(controls.walk_stick, preferences.dead_zone, 1.0)).clamp_length_max(1.0);
        let view = Look::new(yaw, 0.0);
        let (mode, speed) = match controls {
            Controls { aim: true, .. } => (ModeName::AIM, CAREFUL * body.walk_speed),
            Controls { crouch: true, .. } => (ModeName::CROUCH, CAREFUL * body.walk_speed),
            Controls { sprint: true, .. } if push != Vec2::ZERO => (ModeName::SPRINT, body.sprint_speed),
            _ => (ModeName::BASE, body.walk_speed),
        };
        let velocity = (view.right() * push.x - view.direction() * push.y).xz() * speed;
        let walk = Walk {
            velocity,
            jump: std::mem::take(&mut self.jump),
            face: controls.aim.then_some(yaw),
            crouch: controls.crouch,
        };
        Intent {
            walk,
            turn: look.x,
            tilt: look.y,
            zoom,
            mode,
            swap_side: std::mem::take(&mut self.swap_side),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_second(controls: Controls, preferences: &Preferences, yaw: f32) -> Intent {
        let mut pending = Pending::default();
        pending.add(&controls, preferences, 1.0);
        pending.spend(&controls, preferences, &Body::default(), yaw, 1)
    }

    #[test]
    fn walking_is_relative_to_the_camera_and_no_faster_on_a_diagonal() {
        let walk = |keys, yaw| {
            one_second(Controls { keys, ..Controls::default() }, &Preferences::default(), yaw).walk.velocity
        };
        assert!(walk(Vec2::Y, 0.0).abs_diff_eq(Vec2::new(0.0, -3.5), 1e-5));
        assert!(walk(Vec2::Y, 90.0).abs_diff_eq(Vec2::new(-3.5, 0.0), 1e-5));
        assert!(walk(Vec2::X, 0.0).abs_diff_eq(Vec2::new(3.5, 0.0), 1e-5));
        assert!((walk(Vec2::ONE, 0.0).length() - 3.5).abs() < 1e-5);
    }

    #[test]
    fn the_look_stick_has_a_dead_zone_a_curve_and_a_top_speed() {
        let preferences = Preferences {
            dead_zone: 0.2,
            response_curve: 2.0,
            stick_degrees_per_second: 200.0,
            ..Preferences::default()
        };
        for (travel, degrees) in [(0.19, 0.0), (0.6, -50.0), (1.0, -200.0), (1.4, -200.0)] {
            let turn = one_second(
                Controls { look_stick: Vec2::X * travel, ..Controls::default() },
                &preferences,
                0.0,
            )
            .turn;
            assert!((turn - degrees).abs() < 1e-3, "{travel} gave {turn}");
        }
    }

    #[test]
    fn the_mouse_follows_its_sensitivity_and_can_be_inverted() {
        let up = Controls { mouse: Vec2::new(0.0, 100.0), ..Controls::default() };
        let preferences = Preferences { mouse_degrees_per_count: 0.25, ..Preferences::default() };
        assert_eq!(one_second(up, &preferences, 0.0).tilt, -25.0);
        assert_eq!(one_second(up, &Preferences { invert_y: true, ..preferences }, 0.0).tilt, 25.0);
    }

    #[test]
    fn a_spin_of_the_wheel_zooms_all_the_way_without_a_pop() {
        let (mut pending, preferences) = (Pending::default(), Preferences::default());
        pending.add(&Controls { wheel: -8.0, ..Controls::default() }, &preferences, 0.0);
        let steps: Vec<_> = (0..120)
            .map(|_| pending.spend(&Controls::default(), &preferences, &Body::default(), 0.0, 1).zoom)
            .collect();
        assert!((steps.iter().sum::<f32>() - 4.0).abs() < 1e-4);
        assert!(steps.iter().all(|&step| step < 0.25));
    }
}

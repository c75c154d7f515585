//! The player's mouse and right stick.

use godot::classes::input::MouseMode;
use godot::classes::{
    DisplayServer, Input, InputEvent, InputEventKey, InputEventMouseButton, InputEventMouseMotion,
};
use godot::global::{JoyAxis, Key, MouseButton};
use godot::prelude::*;

const DEAD_ZONE: f32 = 0.15;
const METRES_PER_NOTCH: f32 = 0.5;
/// A notch of the wheel is spread with this time constant, in seconds.
const ZOOM_GLIDE: f32 = 0.08;

/// Input that no tick has used yet.
#[derive(Default)]
pub struct Hand {
    /// The mouse's counts to the right and down.
    mouse: Vector2,
    zoom: f32,
}

impl Hand {
    /// If it `captures`, a click takes the mouse and Esc frees it.
    pub fn feel(&mut self, event: &Gd<InputEvent>, captures: bool) {
        let mut input = Input::singleton();
        if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>() {
            // With no display there is no pointer to capture.
            let is_captured = input.get_mouse_mode() == MouseMode::CAPTURED
                || DisplayServer::singleton().get_name() == "headless";
            if is_captured || input.is_mouse_button_pressed(MouseButton::RIGHT) {
                // In the screen's own counts, so that a stretched viewport does not change the feel.
                let counts = motion.get_screen_relative();
                self.mouse += if counts == Vector2::ZERO { motion.get_relative() } else { counts };
            }
        } else if let Ok(button) = event.clone().try_cast::<InputEventMouseButton>()
            && button.is_pressed()
        {
            match button.get_button_index() {
                MouseButton::WHEEL_UP => self.zoom -= METRES_PER_NOTCH,
                MouseButton::WHEEL_DOWN => self.zoom += METRES_PER_NOTCH,
                MouseButton::LEFT if captures => input.set_mouse_mode(MouseMode::CAPTURED),
                _ => {}
            }
        } else if captures
            && event.clone().try_cast::<InputEventKey>().is_ok_and(|key| key.get_keycode() == Key::ESCAPE)
        {
            input.set_mouse_mode(MouseMode::VISIBLE);
        }
    }

    /// The degrees that the player looked right and down over a tick, and the metres of zoom.
    pub fn spend(&mut self, degrees_per_count: f32, stick_speed: f32, dt: f32) -> (Vector2, f32) {
        let input = Input::singleton();
        let of_pad = |pad: i64| {
            Vector2::new(
                input.get_joy_axis(pad as i32, JoyAxis::RIGHT_X),
                input.get_joy_axis(pad as i32, JoyAxis::RIGHT_Y),
            )
        };
        let stick = of_pad(input.get_connected_joypads().front().unwrap_or(0));
        let travel = ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0);
        let zoom =
            if self.zoom.abs() < 0.005 { self.zoom } else { self.zoom * (1.0 - (-dt / ZOOM_GLIDE).exp()) };
        self.zoom -= zoom;
        (
            std::mem::take(&mut self.mouse) * degrees_per_count
                + stick.normalized_or_zero() * travel * travel * stick_speed * dt,
            zoom,
        )
    }
}

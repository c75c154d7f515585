//! The keyboard, the mouse, the pads and dropped files, read once a frame.

use glam::Vec2;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::drops::Drops;
use super::keys::{self, Chord};
use super::pad::{self, Pad};
use crate::app::panels::Attention;
use crate::app::transport::Controls;
use crate::app::{Action, App};

/// What the wheel reports for one notch.
pub const WHEEL_NOTCH: f32 = if cfg!(target_os = "linux") {
    1.0
} else if cfg!(target_os = "windows") {
    120.0
} else {
    10.0
};

/// The events of one frame. They are taken one by one, since a quick key may be up again by the frame's end.
#[derive(Default)]
struct Events {
    chords: Vec<Chord>,
    wheel: f32,
    lost_focus: bool,
    any: bool,
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        self.any = true;
        if !repeat || matches!(key, KeyCode::Left | KeyCode::Right | KeyCode::Z | KeyCode::Y) {
            self.chords.push(Chord { key, ctrl: held.ctrl || held.logo, shift: held.shift });
        }
    }

    fn mouse_wheel_event(&mut self, _: f32, forward: f32) {
        self.wheel += forward / WHEEL_NOTCH;
        self.any = true;
    }

    fn window_minimized_event(&mut self) {
        self.lost_focus = true;
    }

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.any = true;
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.any = true;
    }
}

pub struct Devices {
    subscriber: usize,
    pads: pad::Source,
    pad: Pad,
    drops: Drops,
    last_mouse: Vec2,
    /// Keys that went down as part of a shortcut or of typing, and so do not walk until they have been up.
    muted: Vec<KeyCode>,
    pub mouse_is_captured: bool,
}

/// One frame's input.
pub struct Reading {
    pub controls: Controls,
    pub actions: Vec<Action>,
    pub any: bool,
}

impl Devices {
    pub fn new() -> Self {
        let subscriber = utils::register_input_subscriber();
        Self {
            subscriber,
            pads: pad::Source::new(),
            pad: Pad::default(),
            drops: Drops::listen(),
            last_mouse: Vec2::ZERO,
            muted: Vec::new(),
            mouse_is_captured: false,
        }
    }

    pub fn modifiers() -> egui::Modifiers {
        let either = |left, right| input::is_key_down(left) || input::is_key_down(right);
        let ctrl = either(KeyCode::LeftControl, KeyCode::RightControl);
        let mac_cmd = cfg!(target_os = "macos") && either(KeyCode::LeftSuper, KeyCode::RightSuper);
        let (shift, alt) =
            (either(KeyCode::LeftShift, KeyCode::RightShift), either(KeyCode::LeftAlt, KeyCode::RightAlt));
        egui::Modifiers {
            alt,
            ctrl,
            shift,
            mac_cmd,
            command: if cfg!(target_os = "macos") { mac_cmd } else { ctrl },
        }
    }

    /// `attention` is what the panels claimed, so that typing never moves the character and dragging a slider
    /// never turns the camera.
    pub fn read(&mut self, app: &App, attention: Attention) -> Reading {
        let mut events = Events::default();
        utils::repeat_all_miniquad_input(&mut events, self.subscriber);
        let told = self.pads.events().filter_map(|event| self.pad.feed(event));
        let mut actions: Vec<_> = told.map(|words| Action::Tell(words.into())).collect();
        actions.extend(self.drops.take().map(Action::OpenFile));
        if input::is_quit_requested() {
            actions.push(Action::Quit);
        }

        let mut controls = self.pad.controls();
        let pressed = |key| events.chords.iter().any(|chord| chord.key == key && !chord.ctrl);
        self.muted.extend(
            events.chords.iter().filter(|chord| chord.ctrl || attention.typing).map(|chord| chord.key),
        );
        self.muted.retain(|&key| input::is_key_down(key));
        if !attention.typing {
            let held =
                |key| f32::from(pressed(key) || (input::is_key_down(key) && !self.muted.contains(&key)));
            controls.keys =
                Vec2::new(held(KeyCode::D) - held(KeyCode::A), held(KeyCode::W) - held(KeyCode::S));
            controls.sprint |=
                input::is_key_down(KeyCode::LeftShift) || input::is_key_down(KeyCode::RightShift);
            controls.aim |= held(KeyCode::Q) > 0.0
                || (self.mouse_is_captured && input::is_mouse_button_down(MouseButton::Right));
            controls.crouch |= held(KeyCode::C) > 0.0;
            controls.swap_side |= pressed(KeyCode::X);
            controls.jump |= pressed(KeyCode::Space);
            actions.extend(events.chords.iter().filter_map(|&chord| keys::action_for(chord, app)));
        }

        let mouse = Vec2::from(input::mouse_position()) * macroquad::window::screen_dpi_scale();
        let moved = mouse - std::mem::replace(&mut self.last_mouse, mouse);
        if self.mouse_is_captured || attention.looking {
            controls.mouse = moved * Vec2::new(1.0, -1.0);
        }
        if self.mouse_is_captured || attention.over_game_view {
            controls.wheel = events.wheel;
        }
        if pressed(KeyCode::Escape) && app.options.fills_window && !self.mouse_is_captured {
            actions.push(keys::toggle_fill(app));
        }
        let released = pressed(KeyCode::Escape)
            || events.lost_focus
            || app.transport.drive().is_none()
            || attention.typing
            || app.options.dialog.is_some();
        self.mouse_is_captured = (self.mouse_is_captured || attention.clicked_game_view) && !released;
        input::set_cursor_grab(self.mouse_is_captured);
        Reading {
            any: events.any || controls.moves(&app.options.preferences) || !actions.is_empty(),
            controls,
            actions,
        }
    }
}

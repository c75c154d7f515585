//! The keyboard, the mouse, the pads and dropped files, read once a frame.

use glam::Vec2;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::drops::Drops;
use super::keyboard::{Keyboard, Press};
use super::pad::{self, Pad};
use super::pointer::Pointer;
use super::typing::Typing;
use crate::app::keys::{self, Chord};
use crate::app::panels::Attention;
use crate::app::transport::Controls;
use crate::app::{Action, App};

/// What the wheel reports for one notch. macOS reports the points to scroll, of which a wheel's line is ten,
/// and the panels scroll 52 for a notch.
pub const WHEEL_NOTCH: f32 = if cfg!(target_os = "linux") {
    1.0
} else if cfg!(target_os = "windows") {
    120.0
} else {
    52.0
};
/// The places of the keys that play. On some layouts a shortcut's letter is in one of them, and then needs Alt.
const PLAYING: [KeyCode; 7] =
    [KeyCode::W, KeyCode::A, KeyCode::S, KeyCode::D, KeyCode::Q, KeyCode::C, KeyCode::X];

/// The events of one frame, as they are handed out.
struct Events<'a> {
    devices: &'a mut Devices,
    wheel: f32,
    lost_focus: bool,
    any: bool,
}

impl EventHandler for Events<'_> {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, key: KeyCode, held: KeyMods, repeat: bool) {
        self.any = true;
        self.devices.keyboard.key_down(key, held, repeat);
        self.devices.typing.key_down(key, held);
    }

    fn key_up_event(&mut self, _: KeyCode, held: KeyMods) {
        self.devices.typing.key_up(held);
    }

    fn char_event(&mut self, typed: char, held: KeyMods, _: bool) {
        self.devices.typing.character(typed, held);
        self.devices.keyboard.character(typed);
    }

    fn mouse_wheel_event(&mut self, _: f32, forward: f32) {
        self.wheel += forward / WHEEL_NOTCH;
        self.any = true;
    }

    fn window_minimized_event(&mut self) {
        self.lost_focus = true;
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.any = true;
        self.devices.pointer.feel(Vec2::new(x, y), self.devices.mouse_is_captured);
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.any = true;
    }
}

pub struct Devices {
    subscriber: usize,
    keyboard: Keyboard,
    /// The keys that went down on this frame.
    presses: Vec<Press>,
    typing: Typing,
    pointer: Pointer,
    pads: pad::Source,
    pad: Pad,
    drops: Drops,
    /// The places of keys that went down as part of a shortcut or of typing, and so do not walk until they have been up.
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
            keyboard: Keyboard::new(),
            presses: Vec::new(),
            typing: Typing::default(),
            pointer: Pointer::default(),
            muted: Vec::new(),
            mouse_is_captured: false,
        }
    }

    /// Corrects what egui was told of this frame's keys. It learns of Shift and Ctrl only with the next key, so a click
    /// would go without them.
    pub fn correct(&mut self, input: &mut egui::InputState) {
        input.modifiers = Self::modifiers();
        self.typing.correct(&mut input.events, &self.presses, macroquad::miniquad::window::clipboard_get);
    }

    fn modifiers() -> egui::Modifiers {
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
        let subscriber = self.subscriber;
        let mut events = Events { devices: self, wheel: 0.0, lost_focus: false, any: false };
        utils::repeat_all_miniquad_input(&mut events, subscriber);
        let Events { wheel, lost_focus, any, .. } = events;
        self.presses = self.keyboard.take_presses();
        let told = self.pads.events().filter_map(|event| self.pad.feed(event));
        let mut actions: Vec<_> = told.map(|words| Action::Tell(words.into())).collect();
        actions.extend(self.drops.take().map(Action::OpenFile));
        if input::is_quit_requested() {
            actions.push(Action::Quit);
        }

        let mut controls = self.pad.controls();
        let is_chord = |press: &Press| press.has_ctrl() || press.held.alt;
        let pressed = |place| {
            self.presses.iter().any(|press| press.place == place && !press.is_repeat && !is_chord(press))
        };
        self.muted.extend(
            self.presses.iter().filter(|press| is_chord(press) || attention.typing).map(|press| press.place),
        );
        self.muted.retain(|&place| self.keyboard.is_down(place));
        if !attention.typing {
            let held =
                |key| f32::from(pressed(key) || (self.keyboard.is_down(key) && !self.muted.contains(&key)));
            controls.keys =
                Vec2::new(held(KeyCode::D) - held(KeyCode::A), held(KeyCode::W) - held(KeyCode::S));
            controls.sprint |=
                input::is_key_down(KeyCode::LeftShift) || input::is_key_down(KeyCode::RightShift);
            controls.aim |= held(KeyCode::Q) > 0.0
                || (self.mouse_is_captured && input::is_mouse_button_down(MouseButton::Right));
            controls.crouch |= held(KeyCode::C) > 0.0;
            controls.swap_side |= pressed(KeyCode::X);
            controls.jump |= pressed(KeyCode::Space);
        }
        // A screenshot is the one shortcut that a text field has no use for.
        let free = self.presses.iter().filter(|press| !attention.typing || press.key == KeyCode::F12);
        actions.extend(free.filter_map(|press| keys::action_for(shortcut(press)?, app)));

        let moved = self.pointer.take_move();
        if self.mouse_is_captured || attention.looking {
            controls.mouse = moved * Vec2::new(1.0, -1.0);
        }
        if self.mouse_is_captured || attention.over_game_view {
            controls.wheel = wheel;
        }
        if pressed(KeyCode::Escape) && app.options.fills_window && !self.mouse_is_captured {
            actions.push(keys::toggle_fill(app));
        }
        let released = pressed(KeyCode::Escape)
            || lost_focus
            || app.transport.drive().is_none()
            || attention.typing
            || app.options.dialog.is_some();
        self.mouse_is_captured = (self.mouse_is_captured || attention.clicked_game_view) && !released;
        input::set_cursor_grab(self.mouse_is_captured);
        Reading {
            any: any || controls.moves(&app.options.preferences) || !actions.is_empty(),
            controls,
            actions,
        }
    }
}

/// The chord that `press` is, unless it plays, or is the repeat of a key that should act once.
fn shortcut(press: &Press) -> Option<Chord> {
    let plays = PLAYING.contains(&press.place) && !press.has_ctrl() && !press.held.alt;
    let may_repeat = matches!(press.key, KeyCode::Left | KeyCode::Right | KeyCode::Z | KeyCode::Y);
    (!plays && (may_repeat || !press.is_repeat)).then(|| Chord {
        key: press.key,
        ctrl: press.has_ctrl(),
        shift: press.held.shift,
    })
}

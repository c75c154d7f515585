//! The keyboard, the mouse, the pads and dropped files, read once a frame.

use glam::Vec2;
use macroquad::input::{self, KeyCode, MouseButton, utils};
use macroquad::miniquad::{EventHandler, KeyMods};

use super::drops::Drops;
use super::keyboard::{Keyboard, Press};
use super::pad::{self, Pad};
use super::pointer::Pointer;
use crate::app::keys::{self, Chord};
use crate::app::panels::Attention;
use crate::app::transport::Controls;
use crate::app::{Action, App};

/// What the wheel reports for one notch. macOS reports points, and the panels scroll 52 of those for a notch.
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
/// The letters that egui's text fields and the panels take with Ctrl, besides those of the clipboard.
const PANEL_KEYS: [(KeyCode, egui::Key); 4] = [
    (KeyCode::A, egui::Key::A),
    (KeyCode::D, egui::Key::D),
    (KeyCode::Y, egui::Key::Y),
    (KeyCode::Z, egui::Key::Z),
];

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
    }

    fn char_event(&mut self, typed: char, _: KeyMods, _: bool) {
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
            pointer: Pointer::default(),
            muted: Vec::new(),
            mouse_is_captured: false,
        }
    }

    /// Corrects what egui was told of this frame's keys. It learns of Shift and Ctrl only with the next key, so a click
    /// would go without them, and it takes miniquad's names of keys for their letters.
    pub fn correct(&self, input: &mut egui::InputState) {
        input.modifiers = Self::modifiers();
        input.events.retain(|event| match event {
            egui::Event::Key { key, modifiers, .. } => !(modifiers.command && key.name().len() == 1),
            _ => true,
        });
        for press in self.presses.iter().filter(|press| press.has_ctrl() && !press.held.alt) {
            let modifiers =
                egui::Modifiers { shift: press.held.shift, ..input.modifiers | egui::Modifiers::COMMAND };
            let keys = PANEL_KEYS.into_iter().filter(|known| known.0 == press.key);
            input.events.extend(keys.map(|(_, key)| egui::Event::Key {
                key,
                physical_key: None,
                pressed: true,
                repeat: false,
                modifiers,
            }));
            // The clipboard's keys are added only where egui's back end has missed them.
            let event = match press.key {
                KeyCode::C => Some(egui::Event::Copy),
                KeyCode::X => Some(egui::Event::Cut),
                KeyCode::V => macroquad::miniquad::window::clipboard_get().map(egui::Event::Text),
                _ => None,
            };
            if let Some(event) = event.filter(|event| !input.events.contains(event)) {
                input.events.push(event);
            }
        }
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
            actions.extend(self.presses.iter().filter_map(|press| keys::action_for(shortcut(press)?, app)));
        }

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

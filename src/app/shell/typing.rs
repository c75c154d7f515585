//! Correcting the keys that egui's back end hands on.
//!
//! It takes miniquad's name of a key for its letter, which on other layouts is wrong. It also judges a character by the
//! modifiers of the key event before, and on X11 that types the letter of Ctrl+A and drops the first letter after it.

use egui::{Event, Modifiers};
use macroquad::input::KeyCode;
use macroquad::miniquad::KeyMods;

use super::keyboard::Press;

/// The letters that egui's text fields and the panels take with Ctrl, besides those of the clipboard.
const PANEL_KEYS: [(KeyCode, egui::Key); 4] = [
    (KeyCode::A, egui::Key::A),
    (KeyCode::D, egui::Key::D),
    (KeyCode::Y, egui::Key::Y),
    (KeyCode::Z, egui::Key::Z),
];

#[derive(Default)]
pub struct Typing {
    /// The back end believes that Ctrl is down, and so drops characters.
    drops_characters: bool,
    /// This frame's characters that it has dropped in error, and those that it has passed on in error.
    lost: String,
    stray: Vec<String>,
    /// How often it has pasted on this frame.
    pastes: usize,
}

impl Typing {
    pub fn key_down(&mut self, key: KeyCode, held: KeyMods) {
        self.key_up(held);
        let has_command = if cfg!(target_os = "macos") { held.logo } else { held.ctrl };
        self.pastes += usize::from(key == KeyCode::V && has_command);
    }

    pub fn key_up(&mut self, held: KeyMods) {
        self.drops_characters = held.ctrl || (cfg!(target_os = "macos") && held.logo);
    }

    pub fn character(&mut self, typed: char, held: KeyMods) {
        // Windows reports AltGr as Ctrl and Alt.
        let is_text = !(held.ctrl || held.logo) || (cfg!(windows) && held.alt);
        match (is_text && !typed.is_control(), self.drops_characters) {
            (true, true) => self.lost.push(typed),
            (false, false) => self.stray.push(typed.into()),
            _ => {}
        }
    }

    /// Takes the back end's chords out of `events`, and puts in those of `presses`.
    pub fn correct(
        &mut self,
        events: &mut Vec<Event>,
        presses: &[Press],
        clipboard: impl Fn() -> Option<String>,
    ) {
        self.stray.extend((0..std::mem::take(&mut self.pastes)).filter_map(|_| clipboard()));
        for text in self.stray.drain(..).map(Event::Text) {
            if let Some(at) = events.iter().position(|event| *event == text) {
                events.remove(at);
            }
        }
        events.retain(|event| match event {
            Event::Key { key, modifiers, .. } => !(modifiers.command && key.name().len() == 1),
            _ => !matches!(event, Event::Copy | Event::Cut),
        });
        let chord = |press: &Press| match press.key {
            KeyCode::C => Some(Event::Copy),
            KeyCode::X => Some(Event::Cut),
            KeyCode::V => clipboard().map(Event::Paste),
            code => {
                let (_, key) = PANEL_KEYS.into_iter().find(|known| known.0 == code)?;
                let modifiers = Modifiers { shift: press.held.shift, ..Modifiers::COMMAND };
                Some(Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers })
            }
        };
        let chords = presses.iter().filter(|press| press.has_ctrl() && !press.held.alt).filter_map(chord);
        let lost = (!self.lost.is_empty()).then(|| Event::Text(std::mem::take(&mut self.lost)));
        events.splice(..0, chords.chain(lost));
    }
}

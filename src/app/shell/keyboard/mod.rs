//! The keyboard on any layout. Walking goes by where a key is, and shortcuts by the letter on it.
//!
//! miniquad names a key by its place on Windows and macOS, and the character that follows gives its letter. On X11 it
//! names only the letter, and none at all on a Russian layout, so there Boomlab listens for itself.

#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use macroquad::input::{self, KeyCode as Key};
use macroquad::miniquad::KeyMods;

/// The letter keys of a US keyboard, from A to Z, each with the scan code of its place.
const LETTERS: [(Key, u8); 26] = [
    (Key::A, 30),
    (Key::B, 48),
    (Key::C, 46),
    (Key::D, 32),
    (Key::E, 18),
    (Key::F, 33),
    (Key::G, 34),
    (Key::H, 35),
    (Key::I, 23),
    (Key::J, 36),
    (Key::K, 37),
    (Key::L, 38),
    (Key::M, 50),
    (Key::N, 49),
    (Key::O, 24),
    (Key::P, 25),
    (Key::Q, 16),
    (Key::R, 19),
    (Key::S, 31),
    (Key::T, 20),
    (Key::U, 22),
    (Key::V, 47),
    (Key::W, 17),
    (Key::X, 45),
    (Key::Y, 21),
    (Key::Z, 44),
];

/// One key going down.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    /// The key that a US keyboard has in its place.
    pub place: Key,
    /// The key of the Latin letter that it types. A key of another script goes by its place.
    pub key: Key,
    pub held: KeyMods,
    pub is_repeat: bool,
}

impl Press {
    /// Ctrl, or Cmd on macOS.
    pub fn has_ctrl(&self) -> bool {
        self.held.ctrl || self.held.logo
    }

    /// This press, given the character that it typed.
    fn typing(self, typed: char) -> Self {
        let key = match typed.to_ascii_lowercase() {
            letter @ 'a'..='z' => LETTERS[letter as usize - 'a' as usize].0,
            // With Ctrl, Windows and macOS give a letter's number in the alphabet.
            code @ '\u{1}'..='\u{1a}' if self.held.ctrl && !matches!(self.place, Key::Tab | Key::Enter) => {
                LETTERS[code as usize - 1].0
            }
            sign if sign.is_ascii_punctuation() => Key::Unknown,
            _ => self.key,
        };
        Self { key, ..self }
    }
}

pub struct Keyboard {
    /// What miniquad has reported since the last frame.
    presses: Vec<Press>,
    /// `None` if it could not start, as on Wayland. miniquad's keys are then used.
    #[cfg(target_os = "linux")]
    listener: Option<x11::Listener>,
}

impl Keyboard {
    /// Call it once the window is open.
    pub fn new() -> Self {
        Self {
            presses: Vec::new(),
            #[cfg(target_os = "linux")]
            listener: x11::Listener::start().ok(),
        }
    }

    pub fn key_down(&mut self, place: Key, held: KeyMods, is_repeat: bool) {
        #[cfg(windows)]
        let key = windows::letter_in(place);
        #[cfg(not(windows))]
        let key = place;
        self.presses.push(Press { place, key, held, is_repeat });
    }

    pub fn character(&mut self, typed: char) {
        if let Some(press) = self.presses.last_mut() {
            *press = press.typing(typed);
        }
    }

    /// The presses since the last call. A quick key may be up again by now.
    pub fn take_presses(&mut self) -> Vec<Press> {
        let presses = std::mem::take(&mut self.presses);
        #[cfg(target_os = "linux")]
        if let Some(listener) = &mut self.listener {
            return listener.take_presses();
        }
        presses
    }

    /// Whether the key in this place is down.
    #[cfg_attr(
        not(target_os = "linux"),
        expect(clippy::unused_self, reason = "only X11 keeps keys of its own")
    )]
    pub fn is_down(&self, place: Key) -> bool {
        #[cfg(target_os = "linux")]
        if let Some(listener) = &self.listener {
            return listener.is_down(place);
        }
        input::is_key_down(place)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_goes_by_its_latin_letter_and_else_by_its_place() {
        for (layout, place, ctrl, typed, key) in [
            ("German, on Windows", Key::Y, true, '\u{1a}', Key::Z),
            ("French, on Windows", Key::Q, true, '\u{1}', Key::A),
            ("French, on macOS", Key::W, false, 'z', Key::Z),
            ("French", Key::M, false, ',', Key::Unknown),
            ("Dvorak, with Shift", Key::O, false, 'R', Key::R),
            ("Russian", Key::R, false, 'к', Key::R),
            ("any", Key::Space, false, ' ', Key::Space),
            ("any, on macOS", Key::Left, false, '\u{f702}', Key::Left),
            ("any", Key::Enter, true, '\n', Key::Enter),
        ] {
            let press =
                Press { place, key: place, held: KeyMods { ctrl, ..KeyMods::default() }, is_repeat: false };
            assert_eq!(press.typing(typed).key, key, "{layout}: {typed:?}");
        }
    }
}

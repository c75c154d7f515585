//! The window's key events, on an X11 connection of our own. They have the key's place, which miniquad drops.

use macroquad::input::KeyCode as Key;
use macroquad::miniquad::KeyMods;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _, PerClientFlag};
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt as _, EventMask, KeyButMask, KeyPressEvent,
};
use x11rb::rust_connection::RustConnection;

use super::{LETTERS, Press};
use crate::app::shell::own_window::{Result, own_window};

/// X11's code for a key is its scan code plus this.
const CODE_OFFSET: u8 = 8;
/// The other keys that the shortcuts use, by their keysyms.
const NAMED: [(Key, u32); 7] = [
    (Key::Space, 0x20),
    (Key::Escape, 0xff1b),
    (Key::Home, 0xff50),
    (Key::Left, 0xff51),
    (Key::Right, 0xff53),
    (Key::F1, 0xffbe),
    (Key::F12, 0xffc9),
];

pub struct Listener {
    x: RustConnection,
    /// The codes of the keys that are down.
    down: Vec<u8>,
}

impl Listener {
    pub fn start() -> Result<Self> {
        let (x, screen) = x11rb::connect(None)?;
        let window = own_window(&x, x.setup().roots[screen].root)?;
        // With XKB, events say which layout is in use, and a key that repeats is not reported as released.
        x.xkb_use_extension(1, 0)?.reply()?;
        let (repeats, none) = (PerClientFlag::DETECTABLE_AUTO_REPEAT, xkb::BoolCtrl::default());
        x.xkb_per_client_flags(xkb::ID::USE_CORE_KBD.into(), repeats, repeats, none, none, none)?.reply()?;
        let events = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        x.change_window_attributes(window, &ChangeWindowAttributesAux::new().event_mask(events))?.check()?;
        Ok(Self { x, down: Vec::new() })
    }

    pub fn take_presses(&mut self) -> Vec<Press> {
        let mut presses = Vec::new();
        while let Ok(Some(event)) = self.x.poll_for_event() {
            match event {
                Event::KeyPress(event) => {
                    let is_repeat = self.down.contains(&event.detail);
                    self.down.extend((!is_repeat).then_some(event.detail));
                    presses.extend(self.press(&event, is_repeat));
                }
                Event::KeyRelease(event) => self.down.retain(|&code| code != event.detail),
                Event::FocusOut(_) => self.down.clear(),
                _ => {}
            }
        }
        presses
    }

    /// Whether the letter key in this place is down. It is always false for other keys.
    pub fn is_down(&self, place: Key) -> bool {
        self.down.iter().any(|&code| letter_at(code) == Some(place))
    }

    /// The key's meaning is asked for each time, since the layout may have been changed.
    fn press(&self, event: &KeyPressEvent, is_repeat: bool) -> Option<Press> {
        let keysyms = self.x.get_keyboard_mapping(event.detail, 1).ok()?.reply().ok()?.keysyms;
        // Bits 13 and 14 number the layout. Only the first two have a fixed place among the keysyms.
        let is_second_layout = u16::from(event.state) >> 13 & 3 == 1;
        let keysym = *keysyms.get(2).filter(|&&keysym| is_second_layout && keysym != 0).or(keysyms.first())?;
        let named = NAMED.into_iter().find(|named| named.1 == keysym).map(|named| named.0);
        let place = letter_at(event.detail).or(named).unwrap_or(Key::Unknown);
        let has = |modifier| event.state.contains(modifier);
        let held = KeyMods {
            shift: has(KeyButMask::SHIFT),
            ctrl: has(KeyButMask::CONTROL),
            alt: has(KeyButMask::MOD1),
            logo: has(KeyButMask::MOD4),
        };
        let press = Press { place, key: place, held, is_repeat };
        // The keysyms of Latin letters and signs are their ASCII codes.
        Some(u8::try_from(keysym).map_or(press, |typed| press.typing(typed.into())))
    }
}

/// The letter that a US keyboard has on the key with this code.
fn letter_at(code: u8) -> Option<Key> {
    LETTERS.into_iter().find(|letter| letter.1 + CODE_OFFSET == code).map(|letter| letter.0)
}

//! The letters of Windows' layout, for the keys that type no character: with Alt, or a sign with Ctrl.
#![expect(unsafe_code, reason = "only Windows knows the layout")]

use macroquad::input::KeyCode as Key;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VSC_TO_VK, MapVirtualKeyW};

use super::LETTERS;

/// The key that the layout has where a US keyboard has `place`. It only looks up the places of letters.
pub fn letter_in(place: Key) -> Key {
    let Some((_, scan_code)) = LETTERS.into_iter().find(|letter| letter.0 == place) else { return place };
    // SAFETY: it takes and gives plain numbers. The virtual key of a letter is its capital's ASCII code.
    let virtual_key = unsafe { MapVirtualKeyW(scan_code.into(), MAPVK_VSC_TO_VK) };
    LETTERS.get(virtual_key.wrapping_sub('A'.into()) as usize).map_or(Key::Unknown, |letter| letter.0)
}

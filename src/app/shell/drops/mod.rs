//! Files dropped on the window.
//!
//! On X11 miniquad takes only plain paths, which few file managers offer. On Windows it reports no drop, and
//! panics on a folder. So on those two Boomlab listens for itself.

#[cfg(target_os = "linux")]
mod x11;

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, channel};

pub struct Drops(Receiver<PathBuf>);

impl Drops {
    /// Call it on the window's thread, once the window is open.
    pub fn listen() -> Self {
        #[cfg_attr(not(any(windows, target_os = "linux")), expect(unused_variables))]
        let (sender, receiver) = channel();
        #[cfg(windows)]
        super::hook::listen(sender);
        // If that fails, as it does on Wayland, miniquad's own drops remain.
        #[cfg(target_os = "linux")]
        std::thread::spawn(move || x11::listen(&sender).ok());
        Self(receiver)
    }

    /// What was dropped since the last call.
    pub fn take(&self) -> impl Iterator<Item = PathBuf> {
        let from_miniquad = macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path);
        from_miniquad.chain(self.0.try_iter())
    }
}

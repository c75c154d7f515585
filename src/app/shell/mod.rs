//! The real window: its loop, the devices, the keys, drops and file dialogs.

mod controls_file;
mod devices;
mod dialog;
mod drops;
pub mod keys;
pub mod pad;
mod stopwatch;
mod window;

#[cfg(test)]
pub use dialog::Chooser;
pub use window::run;

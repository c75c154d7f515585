//! The real window: its loop, the devices, drops and file dialogs.

mod controls_file;
mod devices;
mod dialog;
mod drops;
#[cfg(windows)]
mod hook;
mod keyboard;
#[cfg(target_os = "linux")]
mod own_window;
mod pad;
mod pointer;
mod stopwatch;
mod typing;
mod window;

#[cfg(test)]
pub use dialog::Chooser;
pub use window::run;

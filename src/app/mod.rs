//! The window: state, actions, undo and input.
//!
//! Panels read the [`State`] and return [`Action`]s, and `apply` is the one place that changes it. Only `window`,
//! `devices` and `drops` touch macroquad, so everything else is tested without a display.

mod action;
mod apply;
mod autosave;
mod controls;
mod devices;
mod dialog;
mod document;
mod drive;
mod drops;
mod history;
mod jobs;
mod keys;
mod opening;
mod options;
mod pad;
mod panels;
mod playback;
mod recording;
mod results;
mod saving;
mod state;
mod stopwatch;
mod store;
#[cfg(test)]
pub mod tests;
mod tick;
mod watching;
mod window;

use action::{Action, FileTask};
pub use state::{Start, State};
pub use store::Store;
pub use window::run;

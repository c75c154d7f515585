//! The window.
//!
//! Three owners hold its state, each with private fields and actions of its own: the [`workspace`], the
//! [`transport`] and the [`results`]. The `panels` are given the parts that they show, and return actions. [`App`]
//! hands each action to its owner, and does what takes more than one. Only the `shell` touches macroquad, so all
//! else is tested without a display.

mod action;
mod filing;
mod jobs;
mod keys;
mod notices;
mod options;
mod panels;
mod reopening;
mod results;
mod routing;
mod shell;
mod starting;
#[cfg(test)]
pub mod tests;
mod tick;
mod transport;
mod workspace;

use action::{Action, FileTask, Question, Request};
use notices::Notices;
use options::Options;
use results::Results;
pub use shell::run;
pub use starting::Start;
use transport::Transport;
pub use workspace::Store;
use workspace::Workspace;

pub struct App {
    workspace: Workspace,
    transport: Transport,
    results: Results,
    options: Options,
    notices: Notices,
    question: Option<Question>,
    /// Where the window was left, if that could not be opened. The bookmark keeps it until another scene is.
    unreached: Option<(crate::files::Origin, transport::Place)>,
    /// The window's width and height in points. `None` until the shell has drawn a frame.
    window_size: Option<[u32; 2]>,
    /// What only the shell can carry out.
    requests: Vec<Request>,
}

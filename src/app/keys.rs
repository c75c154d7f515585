//! The keys, declared once for the keyboard and for the list under F1.

use macroquad::input::KeyCode as Key;

use crate::app::options::{Dialog, Options};
use crate::app::workspace::Which;
use crate::app::{Action, App, FileTask};
use crate::app::{transport, workspace};

/// A key, with or without Ctrl (Cmd on macOS) and Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub ctrl: bool,
    pub shift: bool,
}

#[derive(Clone, Copy)]
pub struct Shortcut {
    pub chord: Chord,
    pub label: &'static str,
    pub does: &'static str,
    pub action: fn(&App) -> Option<Action>,
}

const fn plain(
    key: Key,
    label: &'static str,
    does: &'static str,
    action: fn(&App) -> Option<Action>,
) -> Shortcut {
    Shortcut { chord: Chord { key, ctrl: false, shift: false }, label, does, action }
}

const fn ctrl(
    key: Key,
    label: &'static str,
    does: &'static str,
    action: fn(&App) -> Option<Action>,
) -> Shortcut {
    Shortcut { chord: Chord { key, ctrl: true, shift: false }, label, does, action }
}

const fn shifted(shortcut: Shortcut) -> Shortcut {
    Shortcut { chord: Chord { shift: true, ..shortcut.chord }, ..shortcut }
}

fn toggle(app: &App, dialog: Dialog) -> Action {
    let dialog = (app.options.dialog != Some(dialog)).then_some(dialog);
    Action::SetOptions(Box::new(Options { dialog, ..app.options.clone() }))
}

pub fn toggle_fill(app: &App) -> Action {
    Action::SetOptions(Box::new(Options { fills_window: !app.options.fills_window, ..app.options.clone() }))
}

/// Whether this build can read gamepads.
pub const READS_PADS: bool = cfg!(any(not(target_os = "linux"), feature = "gamepad"));

/// The controls that are not shortcuts.
pub const CONTROLS: [(&str, &str); 12] = [
    ("W A S D", "Walk; takes over from a replay"),
    ("Shift, Space", "Sprint, jump"),
    ("Q, or the right button", "Aim while held; the button once the mouse is captured"),
    ("C, X", "Crouch while held; swap shoulders"),
    (
        "Other layouts",
        "Those keys go by their place on a US keyboard, and shortcuts by letter; add Alt to one that clashes",
    ),
    ("Click the game view", "Capture the mouse and look round; Esc releases it"),
    ("Right-drag the game view", "Look round without capturing"),
    ("Wheel", "Zoom"),
    ("Drag the outside view", "Turn it; right-drag pans, and a double click resets it"),
    ("Wheel on the timeline or d(t)", "Zoom both; right-drag pans, and a double click shows the whole take"),
    ("Delete, Ctrl+D", "On the Level tab, delete or duplicate the selected shapes"),
    ("Gamepad", "A jumps, B sprints, X crouches, Y swaps, the left trigger aims, bumpers zoom"),
];

pub const SHORTCUTS: [Shortcut; 22] = [
    plain(Key::T, "T", "Switch between live play and the replay", |app| {
        Some(
            if app.transport.drive().is_some() {
                transport::Action::Replay
            } else {
                transport::Action::Drive
            }
            .into(),
        )
    }),
    plain(Key::R, "R", "Start or stop recording a take", |_| Some(transport::Action::ToggleRecording.into())),
    plain(Key::K, "K", "Keep the last 20 s of live play as a take", |_| {
        Some(transport::Action::KeepLast.into())
    }),
    plain(Key::B, "B", "Pin the present values as B", |_| Some(workspace::Action::PinPresent.into())),
    plain(Key::F, "F", "Flip between A and B", |_| Some(Action::Flip)),
    plain(Key::G, "G", "Fill the window with the game view, or go back", |app| Some(toggle_fill(app))),
    plain(Key::Space, "Space", "Play or pause the replay", |app| {
        app.transport.drive().is_none().then_some(transport::Action::TogglePlay.into())
    }),
    plain(Key::Left, "Left", "One frame back", |_| Some(transport::Action::StepFrames(-1).into())),
    plain(Key::Right, "Right", "One frame on", |_| Some(transport::Action::StepFrames(1).into())),
    plain(Key::Home, "Home", "Go to the start", |_| Some(transport::Action::Seek(0.0).into())),
    plain(Key::N, "N", "Go to the next snap, clip, needless pull-in or crowded stretch", |_| {
        Some(transport::Action::NextFault.into())
    }),
    plain(Key::I, "I", "Mark the start of the part to loop, trim or clip", |_| {
        Some(transport::Action::MarkIn.into())
    }),
    plain(Key::O, "O", "Mark its end", |_| Some(transport::Action::MarkOut.into())),
    ctrl(Key::Z, "Ctrl+Z", "Undo", |_| Some(workspace::Action::Undo.into())),
    ctrl(Key::Y, "Ctrl+Y", "Redo", |_| Some(workspace::Action::Redo.into())),
    shifted(ctrl(Key::Z, "Ctrl+Shift+Z", "Redo", |_| Some(workspace::Action::Redo.into()))),
    ctrl(Key::O, "Ctrl+O", "Open a profile, scene, mesh or take", |_| Some(Action::Choose(FileTask::Open))),
    ctrl(Key::S, "Ctrl+S", "Save the profile; on the Level tab, the scene", |app| {
        Some(Action::Save(if app.options.tab == crate::app::options::Tab::Level {
            Which::Scene
        } else {
            Which::Profile
        }))
    }),
    ctrl(Key::E, "Ctrl+E", "Export", |app| Some(toggle(app, Dialog::Export))),
    ctrl(Key::Q, "Ctrl+Q", "Quit; unsaved work is kept for next time", |_| Some(Action::Quit)),
    plain(Key::F12, "F12", "Save a screenshot", |_| Some(Action::Screenshot)),
    plain(Key::F1, "F1", "Show or hide this list", |app| Some(toggle(app, Dialog::Keys))),
];

/// The action for `chord`. Shift is also the sprint key, so it only counts together with Ctrl.
pub fn action_for(chord: Chord, app: &App) -> Option<Action> {
    let chord = Chord { shift: chord.shift && chord.ctrl, ..chord };
    (SHORTCUTS.iter().find(|shortcut| shortcut.chord == chord)?.action)(app)
}

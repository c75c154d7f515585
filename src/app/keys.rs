//! The keys, declared once for the keyboard and for the list under F1.

use macroquad::input::KeyCode as Key;

use super::action::Which;
use super::options::{Dialog, Options};
use super::{Action, FileTask, State};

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
    pub action: fn(&State) -> Option<Action>,
}

const fn plain(
    key: Key,
    label: &'static str,
    does: &'static str,
    action: fn(&State) -> Option<Action>,
) -> Shortcut {
    Shortcut { chord: Chord { key, ctrl: false, shift: false }, label, does, action }
}

const fn ctrl(
    key: Key,
    label: &'static str,
    does: &'static str,
    action: fn(&State) -> Option<Action>,
) -> Shortcut {
    Shortcut { chord: Chord { key, ctrl: true, shift: false }, label, does, action }
}

const fn shifted(shortcut: Shortcut) -> Shortcut {
    Shortcut { chord: Chord { shift: true, ..shortcut.chord }, ..shortcut }
}

fn toggle(state: &State, dialog: Dialog) -> Action {
    let dialog = (state.options.dialog != Some(dialog)).then_some(dialog);
    Action::SetOptions(Box::new(Options { dialog, ..state.options.clone() }))
}

/// The controls that are not shortcuts.
pub const CONTROLS: [(&str, &str); 10] = [
    ("W A S D", "Walk; takes over from a replay"),
    ("Shift, Space", "Sprint, jump"),
    ("Q, or the right button", "Aim while held; the button once the mouse is captured"),
    ("C, X", "Crouch while held; swap shoulders"),
    ("Click the game view", "Capture the mouse and look round; Esc releases it"),
    ("Right-drag the game view", "Look round without capturing"),
    ("Wheel", "Zoom"),
    ("Drag the outside view", "Turn it; right-drag pans, and a double click resets it"),
    ("Delete", "On the Level tab, delete the selected blocker or box"),
    ("Gamepad", "A jumps, B sprints, X crouches, Y swaps, the left trigger aims, bumpers zoom"),
];

pub const SHORTCUTS: [Shortcut; 21] = [
    plain(Key::T, "T", "Switch between live play and the replay", |state| {
        Some(if state.drive.is_some() { Action::Replay } else { Action::Drive })
    }),
    plain(Key::R, "R", "Start or stop recording a take", |_| Some(Action::ToggleRecording)),
    plain(Key::K, "K", "Keep the last 20 s of live play as a take", |_| Some(Action::KeepLast)),
    plain(Key::B, "B", "Pin the present values as B", |_| Some(Action::PinPresent)),
    plain(Key::F, "F", "Flip between A and B", |_| Some(Action::Flip)),
    plain(Key::Space, "Space", "Play or pause the replay", |state| {
        state.drive.is_none().then_some(Action::TogglePlay)
    }),
    plain(Key::Left, "Left", "One frame back", |_| Some(Action::StepFrames(-1))),
    plain(Key::Right, "Right", "One frame on", |_| Some(Action::StepFrames(1))),
    plain(Key::Home, "Home", "Go to the start", |_| Some(Action::Seek(0.0))),
    plain(Key::N, "N", "Go to the next snap, clip, needless pull-in or crowded stretch", |_| {
        Some(Action::NextFault)
    }),
    plain(Key::I, "I", "Mark the start of the part to loop, trim or clip", |_| Some(Action::MarkIn)),
    plain(Key::O, "O", "Mark its end", |_| Some(Action::MarkOut)),
    ctrl(Key::Z, "Ctrl+Z", "Undo", |_| Some(Action::Undo)),
    ctrl(Key::Y, "Ctrl+Y", "Redo", |_| Some(Action::Redo)),
    shifted(ctrl(Key::Z, "Ctrl+Shift+Z", "Redo", |_| Some(Action::Redo))),
    ctrl(Key::O, "Ctrl+O", "Open a profile, scene, mesh or take", |_| Some(Action::Choose(FileTask::Open))),
    ctrl(Key::S, "Ctrl+S", "Save the profile; on the Level tab, the scene", |state| {
        Some(Action::Save(if state.options.tab == super::options::Tab::Level {
            Which::Scene
        } else {
            Which::Profile
        }))
    }),
    ctrl(Key::E, "Ctrl+E", "Export", |state| Some(toggle(state, Dialog::Export))),
    ctrl(Key::Q, "Ctrl+Q", "Quit; unsaved work is kept for next time", |_| Some(Action::Quit)),
    plain(Key::F12, "F12", "Save a screenshot", |_| Some(Action::Screenshot)),
    plain(Key::F1, "F1", "Show or hide this list", |state| Some(toggle(state, Dialog::Keys))),
];

/// The action for `chord`. Shift is also the sprint key, so it only counts together with Ctrl.
pub fn action_for(chord: Chord, state: &State) -> Option<Action> {
    let chord = Chord { shift: chord.shift && chord.ctrl, ..chord };
    (SHORTCUTS.iter().find(|shortcut| shortcut.chord == chord)?.action)(state)
}

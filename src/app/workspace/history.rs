//! Undo and redo.

use super::Pin;
use crate::profile::Profile;
use crate::scene::SceneFile;

const MOST_STEPS: usize = 200;

/// A value to go back, or forward, to.
#[derive(Clone, Debug)]
pub enum Edit {
    Profile(Box<Profile>),
    Scene(Box<SceneFile>),
    Pinned(Option<Box<Pin>>),
}

#[derive(Debug, Default)]
pub struct History {
    undo: Vec<Edit>,
    redo: Vec<Edit>,
    in_gesture: bool,
}

impl History {
    /// Notes the value from before an edit. The edits of one drag are one step.
    pub fn record(&mut self, before: Edit) {
        let same_kind = self
            .undo
            .last()
            .is_some_and(|last| std::mem::discriminant(last) == std::mem::discriminant(&before));
        if !(self.in_gesture && same_kind) {
            self.undo.push(before);
            self.undo.drain(..self.undo.len().saturating_sub(MOST_STEPS));
        }
        self.redo.clear();
        self.in_gesture = true;
    }

    pub fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes one step back or forward. `swap` puts an edit's value in place, and returns the one that it replaced.
    pub fn step(&mut self, back: bool, swap: impl FnOnce(Edit) -> Edit) -> bool {
        self.in_gesture = false;
        let (from, to) =
            if back { (&mut self.undo, &mut self.redo) } else { (&mut self.redo, &mut self.undo) };
        from.pop().map(|edit| to.push(swap(edit))).is_some()
    }

    /// Changes every step, for what has happened outside them and cannot be undone.
    pub fn amend(&mut self, change: impl Fn(&mut Edit)) {
        self.undo.iter_mut().chain(&mut self.redo).for_each(change);
    }

    /// Forgets the steps of a document that is no longer open.
    pub fn forget(&mut self, belongs_to_it: fn(&Edit) -> bool) {
        self.undo.retain(|edit| !belongs_to_it(edit));
        self.redo.retain(|edit| !belongs_to_it(edit));
    }
}

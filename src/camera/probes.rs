//! The queries of the last update that are worth drawing.

use glam::Vec3;

use crate::profile::MOST_WHISKERS;

/// What a probe was for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ProbeKind {
    /// A whisker, or the cast of an engine's model.
    #[default]
    Whisker,
    /// A whisker to the side, against a sudden turn.
    Guard,
    /// A ray whose hit does nothing.
    Idle,
    /// An overlap test at `from`.
    Overlap,
}

/// One query, from where it started to where it stopped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Probe {
    pub kind: ProbeKind,
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
    pub hit: bool,
}

/// Both kinds of whisker at their highest count, and the guards.
const CAPACITY: usize = 2 * MOST_WHISKERS as usize + 16;

/// A list that never allocates.
#[derive(Clone, Debug)]
pub(super) struct Probes {
    items: [Probe; CAPACITY],
    len: usize,
}

impl Default for Probes {
    fn default() -> Self {
        Self { items: [Probe::default(); CAPACITY], len: 0 }
    }
}

impl Probes {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn push(&mut self, probe: Probe) {
        if let Some(slot) = self.items.get_mut(self.len) {
            *slot = probe;
            self.len += 1;
        }
    }

    pub fn as_slice(&self) -> &[Probe] {
        &self.items[..self.len]
    }
}

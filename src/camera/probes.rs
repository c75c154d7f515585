//! The queries of the last update that are worth drawing.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::profile::MOST_WHISKERS;

/// What a probe was for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ProbeKind {
    /// A whisker, or the cast of an engine's model.
    #[default]
    Whisker,
    /// A whisker into a future that is possible but not expected.
    Guard,
    /// A ray that is only drawn: what it hits does not move the camera.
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

/// Room for both kinds of whisker at their highest count, and for the guards.
const CAPACITY: usize = 4 * MOST_WHISKERS as usize;

/// A list that never allocates. What does not fit is not drawn.
#[derive(Clone, Debug, Default)]
pub(super) struct Probes(ArrayVec<Probe, CAPACITY>);

impl Probes {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn push(&mut self, probe: Probe) {
        let _ = self.0.try_push(probe);
    }

    pub fn as_slice(&self) -> &[Probe] {
        &self.0
    }
}

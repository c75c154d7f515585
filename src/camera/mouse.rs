//! What a real mouse adds to the look that the player means.

use super::spring::blend;

/// Time constant, in seconds, of forgetting the size of a tremor.
const TREMOR_MEMORY: f32 = 1.0;
/// A to and fro of more degrees than this is meant.
const WIDEST_TREMOR: f32 = 0.6;
/// A look that stands still for less than this many seconds is waiting for the next burst of input.
const LONGEST_BURST: f32 = 0.1;
/// Input counts as even again after this many seconds with no such pause.
const BURST_MEMORY: f32 = 0.4;

/// Takes a hand's tremor out of one axis of the look, as play in a gear would. The play is as wide as the tremor
/// has lately been, so a steady hand gets none, and no delay.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tremor {
    /// Degrees to each side.
    play: f32,
    /// Where the look is within the play.
    slack: f32,
    last_turn: f32,
    seconds_since_turn: f32,
}

impl Tremor {
    /// The part of a frame's `turn` that is meant.
    pub fn steady(&mut self, turn: f32, dt: f32) -> f32 {
        self.play *= 1.0 - blend(TREMOR_MEMORY, dt);
        self.seconds_since_turn += dt;
        if turn * self.last_turn < 0.0 && self.seconds_since_turn < LONGEST_BURST {
            self.play = self.play.max(turn.abs().min(self.last_turn.abs())).min(WIDEST_TREMOR);
        }
        if turn != 0.0 {
            (self.last_turn, self.seconds_since_turn) = (turn, 0.0);
        }
        // The play shrinks with time, but that alone is no turn.
        let before = self.slack.clamp(-self.play, self.play);
        self.slack = (before + turn).clamp(-self.play, self.play);
        if self.slack == before + turn { 0.0 } else { before + turn - self.slack }
    }
}

/// Tells whether the look arrives in bursts, so that one frame says nothing of its speed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bursts {
    seconds_still: f32,
    /// Since the end of the last short pause.
    seconds_even: f32,
}

impl Bursts {
    pub const NONE: Self = Self { seconds_still: f32::INFINITY, seconds_even: f32::INFINITY };

    pub fn observe(&mut self, turned: bool, dt: f32) {
        let ends_a_pause = turned && self.seconds_still > 0.0 && self.seconds_still < LONGEST_BURST;
        self.seconds_even = if ends_a_pause { 0.0 } else { self.seconds_even + dt };
        self.seconds_still = if turned { 0.0 } else { self.seconds_still + dt };
    }

    pub fn lately(self) -> bool {
        self.seconds_even < BURST_MEMORY
    }
}

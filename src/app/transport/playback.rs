//! The playhead.

use serde::{Deserialize, Serialize};

/// Where a replay stands. Times are seconds into the take.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    pub t: f64,
    pub playing: bool,
    /// The part that loops, and that a trim or a clip keeps.
    pub mark_in: Option<f64>,
    pub mark_out: Option<f64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { t: 0.0, playing: true, mark_in: None, mark_out: None }
    }
}

impl Playback {
    pub fn paused_at(t: f64) -> Self {
        Self { t, playing: false, ..Self::default() }
    }

    /// Whether its times could be those of a take.
    pub fn is_sound(&self) -> bool {
        [Some(self.t), self.mark_in, self.mark_out].into_iter().flatten().all(|t| t.is_finite() && t >= 0.0)
    }

    /// The marked part of a take of `seconds`.
    pub fn span(&self, seconds: f64) -> (f64, f64) {
        let end = self.mark_out.unwrap_or(seconds).min(seconds);
        (self.mark_in.unwrap_or(0.0).min(end), end)
    }

    pub fn mark_in_here(&mut self) {
        (self.mark_in, self.mark_out) = (Some(self.t), self.mark_out.filter(|&out| out > self.t));
    }

    pub fn mark_out_here(&mut self) {
        (self.mark_in, self.mark_out) = (self.mark_in.filter(|&mark| mark < self.t), Some(self.t));
    }

    /// Pauses, some `frames` on at `hz`, in a take of `seconds`.
    pub fn step(&mut self, frames: i32, hz: f64, seconds: f64) {
        let frame = (self.t * hz + 1e-3).floor() + f64::from(frames);
        (self.t, self.playing) = ((frame / hz).clamp(0.0, seconds), false);
    }

    pub fn is_marked(&self) -> bool {
        self.mark_in.is_some() || self.mark_out.is_some()
    }

    pub fn advance(&mut self, by: f64, seconds: f64, looping: bool) {
        let (start, end) = self.span(seconds);
        if self.playing {
            self.t = (self.t + by).max(start);
            if self.t > end {
                (self.t, self.playing) = if looping { (start, true) } else { (end, false) };
            }
        }
        self.t = self.t.clamp(0.0, seconds);
    }

    pub fn toggle(&mut self, seconds: f64) {
        let (start, end) = self.span(seconds);
        self.playing = !self.playing;
        if self.playing && self.t >= end {
            self.t = start;
        }
    }
}

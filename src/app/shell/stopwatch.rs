//! Where a frame's time goes, printed if `BOOMLAB_FRAME_TIMES` is set.

use std::io::Write;
use std::time::Instant;

const FRAMES_PER_LINE: u32 = 200;

/// The parts of a frame, in their order.
#[derive(Clone, Copy)]
pub enum Part {
    State,
    Panels,
    /// Culling the scene and listing its draws.
    Culling,
    /// Everything inside GL, and waiting for the display.
    Gl,
}

pub struct Stopwatch {
    prints: bool,
    last: Instant,
    seconds: [f64; 4],
    frames: u32,
}

impl Stopwatch {
    pub fn new() -> Self {
        Self {
            prints: std::env::var_os("BOOMLAB_FRAME_TIMES").is_some(),
            last: Instant::now(),
            seconds: [0.0; 4],
            frames: 0,
        }
    }

    /// Counts the time since the last call towards `part`.
    pub fn lap(&mut self, part: Part) {
        self.seconds[part as usize] +=
            std::mem::replace(&mut self.last, Instant::now()).elapsed().as_secs_f64();
    }

    pub fn end_frame(&mut self) {
        self.lap(Part::Gl);
        self.frames += 1;
        if self.frames == FRAMES_PER_LINE {
            let [state, panels, culling, gl] =
                self.seconds.map(|seconds| 1e3 * seconds / f64::from(FRAMES_PER_LINE));
            if self.prints {
                let _ = writeln!(
                    std::io::stderr(),
                    "ms a frame: state {state:.2}, panels {panels:.2}, culling {culling:.2}, GL and waiting {gl:.2}"
                );
            }
            (self.seconds, self.frames) = ([0.0; 4], 0);
        }
    }
}

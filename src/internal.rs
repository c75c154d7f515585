//! The way in for the binary and the benchmarks. It is no part of the API, and may change in any release.

pub use crate::analysis::audit::audit;
pub use crate::analysis::play::{Figures, Recording, on_the_common_rig, queries};
pub use crate::analysis::walks::{Mouse, RandomWalk, Tally, agreement, ramble};
pub use crate::analysis::{Detail, Progress, Replay, Score};
pub use crate::cli::main;
pub use crate::files::{Origin, PRESETS, open_profile};
pub use crate::scene::{BUILT_IN, suggest};
pub use crate::take::{ModeName, Row, Stage, Take, Temper, Tour};

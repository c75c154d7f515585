//! The way in for the binary and the benchmarks. It is no part of the API, and may change in any release.

pub use crate::analysis::walks::{Mouse, RandomWalk, Tally, agreement, ramble};
pub use crate::analysis::{Detail, Replay};
pub use crate::cli::main;
pub use crate::files::{Origin, open_profile};
pub use crate::scene::BUILT_IN;
pub use crate::take::{Row, Stage, Take};

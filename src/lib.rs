//! x

// The profile and the camera declare a few things that only the sandbox reads.
#![cfg_attr(not(feature = "sandbox"), allow(dead_code))]

pub mod camera;
pub mod profile;
#[cfg(feature = "rapier")]
pub mod rapier;

#[cfg(feature = "sandbox")]
mod analysis;
#[cfg(feature = "sandbox")]
mod app;
#[cfg(feature = "sandbox")]
mod cli;
#[cfg(feature = "sandbox")]
mod export;
#[cfg(feature = "sandbox")]
mod files;
#[cfg(feature = "sandbox")]
mod physics;
#[cfg(feature = "sandbox")]
mod render;
#[cfg(feature = "sandbox")]
mod scene;
#[cfg(feature = "sandbox")]
mod take;
#[cfg(all(test, feature = "sandbox"))]
mod tests;

/// The way in for the binary and the benchmarks. It is no part of the API, and may change in any release.
#[cfg(feature = "sandbox")]
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::main;
}

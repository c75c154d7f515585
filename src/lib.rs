//! A third-person camera that sees walls coming, tuned in the Boomlab sandbox.
//!
//! With default features off, the crate is a [`Profile`](profile::Profile) and a [`Camera`](camera::Camera). The
//! camera asks your level two questions, through [`CollisionWorld`](camera::CollisionWorld). The `rapier` feature
//! answers them for a rapier world, and a third about what moves.
//!
//! ```
//! use boomlab::camera::{Camera, CollisionWorld, Filter, Hit, Input, Layer, ObjectId, Surface, Sweep, Vector};
//! use boomlab::profile::Profile;
//!
//! /// A level with one wall, which fills everything beyond z = 2.
//! struct Level;
//! const WALL: ObjectId = ObjectId(1);
//!
//! impl CollisionWorld for Level {
//!     fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
//!         let gap = 2.0 - sweep.radius - sweep.origin.z;
//!         let distance = gap / sweep.direction.z;
//!         let hits = gap >= 0.0 && sweep.direction.z > 0.0 && distance <= sweep.length;
//!         let seen = filter.accepts(WALL, Surface::new(Layer::Occluder));
//!         (hits && seen).then(|| Hit::new(distance, [0.0, 0.0, -1.0], WALL))
//!     }
//!
//!     fn nearest(&self, point: Vector, reach: f32, filter: &Filter) -> Option<Hit> {
//!         let distance = 2.0 - point.z;
//!         let seen = filter.accepts(WALL, Surface::new(Layer::Occluder));
//!         (distance < reach && seen).then(|| Hit::new(distance, [0.0, 0.0, -1.0], WALL))
//!     }
//! }
//!
//! // In a game, this is the text of a profile that a designer exported.
//! let profile = Profile::from_ron("Profile(rig: (distance: 4.0), collision: (sphere_radius: 0.2))")?;
//! let mut camera = Camera::new();
//!
//! // Once a frame, after the character has moved: its feet, then the player's yaw and pitch in degrees.
//! let frame = camera.update(&profile, &Level, Input::new([0.0, 0.0, 0.0], 0.0, 0.0), 1.0 / 60.0);
//!
//! // Draw from `frame.eye` along `frame.forward()`, with `frame.fov` and `frame.near_plane`.
//! // Here the camera stops one radius short of the wall.
//! assert!((frame.eye.z - 1.8).abs() < 0.001);
//! assert_eq!(frame.limited_by, Some(WALL));
//! # Ok::<(), boomlab::profile::ProfileError>(())
//! ```
//!
//! Units are metres, seconds and degrees. Space is right-handed with Y up, as in glTF.

// The profile and the camera declare a few things that only the sandbox reads.
#![cfg_attr(not(feature = "sandbox"), allow(dead_code))]

pub mod camera;
pub mod profile;
#[cfg(feature = "rapier")]
pub mod rapier;

#[cfg(feature = "sandbox")]
#[doc(hidden)]
mod analysis;
#[cfg(feature = "sandbox")]
mod app;
#[cfg(feature = "sandbox")]
mod cli;
#[cfg(feature = "sandbox")]
mod export;
#[cfg(feature = "sandbox")]
#[doc(hidden)]
mod files;
#[cfg(feature = "sandbox")]
mod physics;
#[cfg(feature = "sandbox")]
mod render;
#[cfg(feature = "sandbox")]
mod scene;
#[cfg(feature = "sandbox")]
#[doc(hidden)]
mod take;
#[cfg(test)]
#[cfg(feature = "sandbox")]
mod tests;

#[cfg(feature = "sandbox")]
#[doc(hidden)]
pub mod internal;

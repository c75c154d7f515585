//! A scene as a collision world, the character that walks it, and the floor that it can reach.

mod character;
mod floor;
mod nearby;
mod pieces;
mod region;
mod ride;
mod routes;
mod spawn;
#[cfg(test)]
mod tests;
mod unreached;
mod world;

pub use character::{Character, Walk};
pub use floor::Floor;
#[cfg(test)]
pub use floor::Foothold;
pub use routes::Routes;
pub use spawn::{find_spawn, most_open_yaw};
pub use unreached::{Patch, unreached};
pub use world::{World, WorldAt};

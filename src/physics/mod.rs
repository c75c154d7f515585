//! A scene as a collision world, the character that walks it, and the floor that it can reach.

mod character;
mod floor;
mod nearby;
mod pieces;
mod ride;
mod spawn;
#[cfg(test)]
mod tests;
mod world;

pub use character::{Character, Walk};
#[cfg(test)]
pub use floor::Foothold;
pub use floor::reachable_floor;
pub use spawn::{find_spawn, most_open_yaw};
pub use world::{World, WorldAt};

//! Where the dodges have put the pivot and the boom, as the later stages are told it.

use glam::{Vec2, Vec3};

use super::boom::{Boom, Look};
use super::limit::Limit;
use super::rig::Outlook;

/// Where the pivot is this frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pose {
    /// The boom along the player's own look.
    pub boom: Boom,
    pub look: Look,
    /// The pivot without its shoulder offset, once any duck that has begun is done.
    pub head: Vec3,
    /// The radius of a sphere at `head` that touches no barrier: at most the profile's and the margin.
    pub room: f32,
    /// The pivot's present offset, in metres to the camera's right.
    pub shoulder: f32,
    /// The shoulder offset and the height that the rig has been granted.
    pub granted: Vec2,
    /// If a blend is on its way: the shoulder offset that it ends with, and how far it will lift the pivot.
    pub outlook: Option<Outlook>,
    /// How far the dodges have moved the pivot from where the player asked for it.
    pub moved: Vec3,
    /// What the boom has to come in to before the pivot can move on or go back.
    pub make_way: Option<Limit>,
}

/// The boom that the camera is on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Risen {
    pub look: Look,
    pub boom: Boom,
    /// The longest that this boom may be without meeting an occluder.
    pub safe: Limit,
    /// The length that the rise will keep, so that no whisker need ask for less.
    pub keeps: f32,
}

//! One moment of a take.

use glam::Vec3;

use super::ModeName;
use crate::camera::Side;

/// What the player was doing at one time. Angles are in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Row {
    /// Seconds since the take's first row.
    pub t: f64,
    /// The clock that moving objects follow, in seconds.
    pub scene_t: f64,
    /// The character's feet.
    pub feet: Vec3,
    /// Where the character looks: 0 is along −Z.
    pub facing: f32,
    /// The take's file has no facing, and the one above is only its default.
    pub facing_unknown: bool,
    /// The boom's direction about Y: 0 puts the camera on +Z.
    pub yaw: f32,
    /// The boom's height angle: positive raises the camera.
    pub pitch: f32,
    /// The running total of metres asked for, positive outward.
    pub zoom: f32,
    /// Whether this row was reached by a teleport.
    pub cut: bool,
    /// The mode that the player has chosen.
    pub mode: ModeName,
    pub side: Side,
    /// The character's present height in metres. `None` is standing.
    pub body_height: Option<f32>,
}

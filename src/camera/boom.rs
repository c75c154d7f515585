//! The boom's direction, and the conventions for angles.

use glam::Vec3;

/// The steepest pitch, in degrees. At 90 the view would have no defined roll.
pub(crate) const STEEPEST_PITCH: f32 = 89.0;

/// The direction of the boom, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Look {
    pub yaw: f32,
    pub pitch: f32,
}

impl Look {
    pub fn new(yaw: f32, pitch: f32) -> Self {
        Self { yaw, pitch: pitch.clamp(-STEEPEST_PITCH, STEEPEST_PITCH) }
    }

    pub fn turned(self, yaw: f32, pitch: f32) -> Self {
        Self::new(self.yaw + yaw, self.pitch + pitch)
    }

    /// The unit vector from the pivot to the camera.
    pub fn direction(self) -> Vec3 {
        let (sin_yaw, cos_yaw) = self.yaw.to_radians().sin_cos();
        let (sin_pitch, cos_pitch) = self.pitch.to_radians().sin_cos();
        Vec3::new(sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch)
    }

    /// The camera's right, which is level.
    pub fn right(self) -> Vec3 {
        let (sin, cos) = self.yaw.to_radians().sin_cos();
        Vec3::new(cos, 0.0, -sin)
    }

    /// The camera's up.
    pub fn up(self) -> Vec3 {
        self.direction().cross(self.right())
    }
}

/// The turn from `from` to `to` the short way round, in degrees.
pub(crate) fn shortest_turn(from: f32, to: f32) -> f32 {
    let turn = to - from;
    if turn.abs() <= 180.0 { turn } else { (turn + 180.0).rem_euclid(360.0) - 180.0 }
}

/// The line that the camera moves on, and the sphere that fits at its start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Boom {
    pub pivot: Vec3,
    pub direction: Vec3,
    /// The profile's sphere radius, or less where a wall is nearer to the pivot than that.
    pub radius: f32,
}

impl Boom {
    pub fn at(&self, distance: f32) -> Vec3 {
        self.pivot + self.direction * distance
    }
}

//! What goes into one update.

use glam::Vec3;

use super::Vector;
use crate::profile::ModeId;

/// Which shoulder the camera looks over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    /// The one that the profile gives.
    #[default]
    Own,
    /// Its mirror image.
    Other,
}

impl Side {
    /// The side after a swap.
    #[must_use]
    pub fn other(self) -> Self {
        if self == Self::Own { Self::Other } else { Self::Own }
    }

    pub(crate) fn sign(self) -> f32 {
        if self == Self::Own { 1.0 } else { -1.0 }
    }
}

/// What the player did this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// The character's feet.
    pub feet: Vector,
    /// Degrees about Y; 0 puts the camera on +Z, and 90 on +X.
    pub yaw: f32,
    /// Degrees; positive raises the camera. Clamped to ±89, unless the profile has pitch limits or recentring: those
    /// go by its changes, so do not clamp it yourself.
    pub pitch: f32,
    /// Metres of zoom asked for since the last update, positive outward. It acts at once, so spread the notches
    /// of a wheel over a few frames.
    pub zoom: f32,
    /// The character was teleported: restart in place, with no easing.
    pub cut: bool,
    pub(super) mode: ModeId,
    pub(super) side: Side,
    pub(super) facing: Option<f32>,
    /// The body's height over its standing height.
    pub(super) stance: f32,
}

impl Input {
    /// A frame of a standing character, in the profile's base, with no zoom and no cut.
    pub fn new(feet: impl Into<Vector>, yaw: f32, pitch: f32) -> Self {
        Self {
            feet: feet.into(),
            yaw,
            pitch,
            zoom: 0.0,
            cut: false,
            mode: ModeId::BASE,
            side: Side::Own,
            facing: None,
            stance: 1.0,
        }
    }

    /// Adds `metres` of zoom, positive outward.
    #[must_use]
    pub fn with_zoom(self, metres: f32) -> Self {
        Self { zoom: metres, ..self }
    }

    /// Marks whether this frame follows a teleport.
    #[must_use]
    pub fn with_cut(self, cut: bool) -> Self {
        Self { cut, ..self }
    }

    /// Selects the mode called `name`, for as long as it is passed. An empty name, or one that the profile lacks, is
    /// the base.
    #[must_use]
    pub fn with_mode(self, name: &str) -> Self {
        Self { mode: ModeId::of(name), ..self }
    }

    /// Selects the shoulder.
    #[must_use]
    pub fn with_side(self, side: Side) -> Self {
        Self { side, ..self }
    }

    /// Says where the character faces, as the yaw that is right behind it. Without this, recentring goes by the way
    /// that it moves.
    #[must_use]
    pub fn with_facing(self, degrees: f32) -> Self {
        Self { facing: Some(degrees), ..self }
    }

    /// Says how tall the character is at `present`, and when `standing`, in metres. The pivot's height scales with it.
    #[must_use]
    pub fn with_body_height(self, present: f32, standing: f32) -> Self {
        Self { stance: present / standing, ..self }
    }

    /// This input, with anything that is not a finite number taken from `last`.
    pub(super) fn or(self, last: &Self) -> Self {
        let finite = |value: f32, fallback| if value.is_finite() { value } else { fallback };
        Self {
            feet: if Vec3::from(self.feet).is_finite() { self.feet } else { last.feet },
            yaw: finite(self.yaw, last.yaw),
            pitch: finite(self.pitch, last.pitch),
            zoom: finite(self.zoom, 0.0),
            facing: self.facing.filter(|degrees| degrees.is_finite()),
            stance: finite(self.stance, last.stance).clamp(0.05, 20.0),
            ..self
        }
    }
}

//! Zones: boxes in a level that select a mode.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Vector;

/// An upright box in which the camera is in a mode, unless the player has chosen one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Zone {
    /// The name shown in the sandbox.
    #[serde(default)]
    pub name: String,
    /// The name of the mode that the camera takes inside it.
    pub mode: String,
    /// The centre, in metres.
    #[serde(default)]
    pub position: [f32; 3],
    /// The whole extents, in metres.
    pub size: [f32; 3],
}

impl Zone {
    /// A zone for `mode`, named after it.
    pub fn new(mode: &str, position: [f32; 3], size: [f32; 3]) -> Self {
        Self { name: mode.to_owned(), mode: mode.to_owned(), position, size }
    }

    fn holds(&self, point: Vec3, margin: f32) -> bool {
        (point - Vec3::from(self.position)).abs().cmple(Vec3::from(self.size) / 2.0 + margin).all()
    }
}

/// Which zone a character is in. Make a new one after a teleport.
#[derive(Clone, Debug, Default)]
pub struct ZoneTracker {
    inside: Option<usize>,
}

impl ZoneTracker {
    /// The smallest of `zones` that holds the knees of a character who stands `height` metres tall.
    ///
    /// A zone is only left a quarter of that height beyond its edge, so standing on the edge does not flicker.
    pub fn update<'a>(
        &mut self,
        zones: &'a [Zone],
        feet: impl Into<Vector>,
        height: f32,
    ) -> Option<&'a Zone> {
        let (knees, last) = (Vec3::from(feet.into()) + Vec3::Y * height / 6.0, self.inside);
        let holding =
            (0..zones.len()).filter(|&at| zones[at].holds(knees, f32::from(last == Some(at)) * height / 4.0));
        let volume = |at: usize| Vec3::from(zones[at].size).element_product();
        self.inside = holding
            .min_by(|&a, &b| volume(a).total_cmp(&volume(b)).then((last == Some(b)).cmp(&(last == Some(a)))));
        zones.get(self.inside?)
    }
}

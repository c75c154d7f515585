//! The character: its size, its speeds and where it starts.

use serde::{Deserialize, Serialize};

/// Where the character's feet start, and its facing in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spawn {
    pub position: [f32; 3],
    pub facing: f32,
}

/// The character's size in metres, and its speeds in m/s.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Body {
    pub height: f32,
    pub radius: f32,
    pub step_height: f32,
    pub jump_height: f32,
    pub walk_speed: f32,
    pub sprint_speed: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self {
            height: 1.8,
            radius: 0.35,
            step_height: 0.4,
            jump_height: 1.1,
            walk_speed: 3.5,
            sprint_speed: 7.0,
        }
    }
}

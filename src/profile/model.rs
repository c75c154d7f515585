//! Which camera a profile runs.

use super::value::{Choice, Field, Kind, Value, choices};

choices! {
    /// Which camera runs: ours, or a model of an engine's own.
    pub enum Model {
        /// Looks ahead, eases, and never passes a wall.
        Boomlab,
        /// A model of Godot's `SpringArm3D` and Unreal's spring arm: one sweep, snapping in and out.
        SpringArm,
        /// A model of Unity's `ProtectCameraFromWallClip` script, which eases through walls.
        UnityWallClip,
        /// A model of Cinemachine 3's `ThirdPersonFollow`.
        CinemachineFollow,
        /// A model of Cinemachine 3's `Deoccluder`, pulling the camera forward.
        CinemachineDeoccluder,
        /// A model of the camera in Unreal's Lyra sample, with its six side rays.
        Lyra,
    }
}

//! One frame of a trace.

use glam::Vec3;

use super::poise::Poise;
use crate::camera::{Frame, Look, Probe, shortest_turn};
use crate::profile::{ModeId, POP_SPEED, Profile};
use crate::take::{HZ, ModeName, Row};

/// One frame: what the player did, and what the camera made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub row: Row,
    pub camera: Frame,
    pub poise: Poise,
    /// The queries of this frame, for drawing. Empty unless the trace has [`Detail::Probes`].
    pub(crate) probes: Box<[Probe]>,
}

/// How much a trace keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Frames,
    /// Each frame and its queries, so that the whiskers can be drawn.
    Probes,
}

impl Moment {
    pub fn eye(&self) -> Vec3 {
        self.camera.eye.into()
    }

    /// The angle from the character's facing to the boom: 0° in front, 180° behind.
    pub fn alpha(&self) -> f32 {
        self.row.alpha_at(self.camera.asked.look.yaw + self.camera.avoided)
    }

    /// The boom's direction without any rise. The safe distance is along it.
    pub(crate) fn level_look(&self) -> Look {
        self.camera.asked.look.turned(self.camera.avoided, 0.0)
    }

    /// The settings of `profile`, with the pivot's height and the sphere that were in force.
    pub(crate) fn settings(&self, profile: &Profile) -> Profile {
        let (mut settings, asked) = (profile.settings_alone(), &self.camera.asked);
        settings.rig.pivot_height = asked.place.y;
        (settings.collision.sphere_radius, settings.collision.closest_distance) =
            (asked.sphere_radius, asked.closest_distance);
        settings
    }

    /// The name of the mode that `profile` is in; empty for the base.
    pub fn mode<'a>(&self, profile: &'a Profile) -> &'a str {
        self.camera.mode(profile).map_or("", |mode| &mode.name)
    }

    /// Whether the player is aiming, or a mode called `aim` is being previewed.
    pub fn is_aiming(&self) -> bool {
        self.row.mode == ModeName::AIM || self.camera.asked.mode == ModeId::of(ModeName::AIM.as_str())
    }

    /// The pivot on the character, whatever the framing or a step round something has added.
    pub fn pivot(&self) -> Vec3 {
        Vec3::from(self.camera.pivot) - self.camera.offset
    }

    /// The moment `share` of the way to `next`, for drawing between frames. A cut or a jump across a solid is
    /// not smoothed, since the camera was never in between.
    pub fn towards(&self, next: &Self, share: f32) -> Self {
        let (from, to) = (&self.camera, &next.camera);
        let blended = (to.wanted_distance - from.wanted_distance).abs();
        if next.row.cut || (to.distance - from.distance).abs() - blended > POP_SPEED / HZ as f32 {
            return self.clone();
        }
        let mut camera = *from;
        camera.eye = self.eye().lerp(next.eye(), share).into();
        camera.pivot = Vec3::from(from.pivot).lerp(to.pivot.into(), share).into();
        camera.yaw += shortest_turn(from.yaw, to.yaw) * share;
        camera.pitch += (to.pitch - from.pitch) * share;
        camera.distance += (to.distance - from.distance) * share;
        camera.fov += (to.fov - from.fov) * share;
        camera.offset = from.offset.lerp(to.offset, share);
        camera.near_plane = from.near_plane.min(to.near_plane);
        Self {
            row: self.row.towards(&next.row, share.into()),
            camera,
            poise: self.poise.towards(next.poise, share),
            probes: self.probes.clone(),
        }
    }
}

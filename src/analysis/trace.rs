//! What one profile's camera did on one take, frame by frame.

use std::fmt::Write;

use glam::Vec3;

use super::Follower;
use super::poise::Poise;
use crate::camera::{Frame, Look, Probe, State, shortest_turn};
use crate::files::csv_text;
use crate::physics::World;
use crate::profile::{ModeId, POP_SPEED, Profile};
use crate::scene::Scene;
use crate::take::{HZ, ModeName, Row, Take};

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
    /// Also the whiskers, for drawing.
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

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Frames a second.
    pub hz: f64,
    /// The frames in order. There is always at least one.
    pub moments: Vec<Moment>,
}

/// The rows of `moments` as a take of their own, which starts with the zoom and the view that had been reached by then.
pub fn take_of<'a>(name: &str, moments: impl Iterator<Item = &'a Moment>) -> Take {
    let (mut zoom, mut turned) = (None, None);
    let row = |Moment { row, camera, .. }: &Moment| {
        let zoom = *zoom.get_or_insert(camera.asked.zoom - row.zoom);
        let added = (camera.asked.look.yaw - row.yaw, camera.asked.look.pitch - row.pitch);
        // A cut forgets what recentring had added.
        let (yaw, pitch) = if row.cut { *turned.insert(added) } else { *turned.get_or_insert(added) };
        Row { zoom: row.zoom + zoom, yaw: row.yaw + yaw, pitch: row.pitch + pitch, ..*row }
    };
    Take::new(name, moments.map(row).collect())
}

impl Trace {
    /// Runs a fresh camera over `frames`.
    pub fn record(
        world: &World,
        profile: &Profile,
        frames: impl Iterator<Item = Row>,
        hz: f64,
        detail: Detail,
    ) -> Self {
        Self::followed_by(Follower::default(), world, profile, frames, hz, detail)
    }

    pub fn followed_by(
        mut follower: Follower,
        world: &World,
        profile: &Profile,
        frames: impl Iterator<Item = Row>,
        hz: f64,
        detail: Detail,
    ) -> Self {
        Self { hz, moments: frames.map(|row| follower.follow(world, profile, row, hz, detail)).collect() }
    }

    /// The last frame at or before `t` seconds from the start.
    pub fn index_at(&self, t: f64) -> usize {
        ((t * self.hz + 1e-3) as usize).min(self.moments.len() - 1)
    }

    /// The moment at `t` seconds from the start, between frames if need be.
    pub fn at(&self, t: f64) -> Moment {
        let index = self.index_at(t);
        let share = (t * self.hz - index as f64).clamp(0.0, 1.0) as f32;
        self.moments[index].towards(self.moments.get(index + 1).unwrap_or(&self.moments[index]), share)
    }

    pub fn seconds(&self) -> f64 {
        (self.moments.len() - 1) as f64 / self.hz
    }

    pub fn to_csv(&self, scene: &Scene, profile: &Profile) -> String {
        let mut csv = String::from(
            "t,alpha,d,d_safe,d_wanted,pivot_x,pivot_y,pivot_z,camera_x,camera_y,camera_z,yaw,pitch,state,limited_by,fov,mode,character_opacity\n",
        );
        for moment @ Moment { row, camera, .. } in &self.moments {
            let Frame { distance, safe_distance, wanted_distance, pivot, eye, yaw, pitch, .. } = *camera;
            let _ = write!(csv, "{:.6},{:.4},", row.t, moment.alpha());
            for metres in
                [distance, safe_distance, wanted_distance, pivot.x, pivot.y, pivot.z, eye.x, eye.y, eye.z]
            {
                let _ = write!(csv, "{metres:.5},");
            }
            let limited_by = csv_text(scene.name_of(camera.limited_by));
            let _ = write!(csv, "{yaw:.4},{pitch:.4},{},{limited_by},", state_name(camera.state));
            let _ = writeln!(
                csv,
                "{:.4},{},{:.4}",
                camera.fov,
                csv_text(moment.mode(profile)),
                camera.character_opacity
            );
        }
        csv
    }
}

/// A state as a trace file spells it.
fn state_name(state: State) -> &'static str {
    match state {
        State::Free => "free",
        State::PullingIn => "pulling_in",
        State::Blocked => "blocked",
        State::Holding => "holding",
        State::Returning => "returning",
    }
}

//! What one profile's camera did on one take, frame by frame.

use std::fmt::Write;

use glam::Vec3;

use crate::camera::{Camera, Frame, Input, Probe, State, shortest_turn};
use crate::files::csv_text;
use crate::physics::World;
use crate::profile::{POP_SPEED, Profile};
use crate::scene::Scene;
use crate::take::{HZ, Row, Take};

/// One frame: what the player did, and what the camera made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Moment {
    pub row: Row,
    pub camera: Frame,
    /// Empty unless asked for.
    pub(crate) probes: Box<[Probe]>,
}

/// How much a trace keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Frames,
    /// Also the whiskers, for drawing.
    Probes,
}

/// A camera that is fed the rows of a take. Replays and live play both go through it.
#[derive(Clone, Debug, Default)]
pub struct Follower {
    camera: Camera,
    zoom_so_far: f32,
    last_scene_t: Option<f64>,
}

impl Follower {
    /// A camera that will start on the row of `moment` with the zoom that `profile` had reached there. The row's
    /// running total will not do, since it counts zoom that was ignored or beyond the limits.
    pub fn joining_at(moment: &Moment, profile: &Profile) -> Self {
        Self { zoom_so_far: moment.row.zoom - moment.zoom_reached(profile), ..Self::default() }
    }

    pub fn follow(&mut self, world: &World, profile: &Profile, row: Row, hz: f64, detail: Detail) -> Moment {
        let zoom = row.zoom - std::mem::replace(&mut self.zoom_so_far, row.zoom);
        let input = Input::new(row.feet, row.yaw, row.pitch).with_zoom(zoom).with_cut(row.cut);
        // A take's scene clock may stand still, as in a pause, or run slow. What moves then does so too.
        let last_scene_t = self.last_scene_t.replace(row.scene_t).filter(|_| !row.cut);
        let world =
            world.at(row.scene_t).running_at(last_scene_t.map_or(0.0, |last| (row.scene_t - last) * hz));
        let camera = self.camera.update(profile, &world, input, (1.0 / hz) as f32);
        Moment {
            row,
            camera,
            probes: if detail == Detail::Probes { self.camera.probes().into() } else { Box::default() },
        }
    }
}

impl Moment {
    pub fn eye(&self) -> Vec3 {
        self.camera.eye.into()
    }

    /// Metres by which zoom has changed the wanted distance of `profile`.
    pub fn zoom_reached(&self, profile: &Profile) -> f32 {
        self.camera.wanted_distance - profile.rig.distance
    }

    /// The pivot on the character, whatever the framing or a step round something has added.
    pub fn pivot(&self) -> Vec3 {
        Vec3::from(self.camera.pivot) - self.camera.offset
    }

    /// The moment `share` of the way to `next`, for drawing between frames. A cut or a jump across a solid is
    /// not smoothed, since the camera was never in between.
    pub fn towards(&self, next: &Self, share: f32) -> Self {
        let (from, to) = (&self.camera, &next.camera);
        if next.row.cut || (to.distance - from.distance).abs() > POP_SPEED / HZ as f32 {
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
        Self { row: self.row.towards(&next.row, share.into()), camera, probes: self.probes.clone() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trace {
    /// Frames a second.
    pub hz: f64,
    /// At least one.
    pub moments: Vec<Moment>,
}

/// The rows of `moments` as a take of their own, which starts at the zoom that `profile` had reached by then.
pub fn take_of<'a>(name: &str, moments: impl Iterator<Item = &'a Moment>, profile: &Profile) -> Take {
    let mut first = None;
    let row = |moment: &Moment| {
        let start = (moment.row.zoom, moment.zoom_reached(profile));
        let (total_then, offset_then) = *first.get_or_insert(start);
        Row { zoom: moment.row.zoom - total_then + offset_then, ..moment.row }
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
        let mut follower = Follower::default();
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

    pub fn to_csv(&self, scene: &Scene) -> String {
        let mut csv = String::from(
            "t,alpha,d,d_safe,d_wanted,pivot_x,pivot_y,pivot_z,camera_x,camera_y,camera_z,yaw,pitch,state,limited_by,fov,mode,character_opacity\n",
        );
        for Moment { row, camera, .. } in &self.moments {
            let Frame { distance, safe_distance, wanted_distance, pivot, eye, yaw, pitch, .. } = *camera;
            let _ = write!(csv, "{:.6},{:.4},", row.t, row.alpha());
            for metres in
                [distance, safe_distance, wanted_distance, pivot.x, pivot.y, pivot.z, eye.x, eye.y, eye.z]
            {
                let _ = write!(csv, "{metres:.5},");
            }
            let limited_by = csv_text(scene.name_of(camera.limited_by));
            let _ = write!(csv, "{yaw:.4},{pitch:.4},{},{limited_by},", state_name(camera.state));
            // An empty mode is the profile's base.
            let _ = writeln!(csv, "{:.4},,{:.4}", camera.fov, camera.character_opacity);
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

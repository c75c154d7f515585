//! What one profile's camera did on one take, frame by frame.

use std::fmt::Write;

use super::{Detail, Follower, Moment};
use crate::camera::{Frame, State};
use crate::files::csv_text;
use crate::physics::World;
use crate::profile::Profile;
use crate::scene::Scene;
use crate::take::{Row, Take};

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

//! d(α), and the ideal d(t).

use super::{Detail, Trace};
use crate::camera::{Boom, Layers, Level, Overlap};
use crate::physics::World;
use crate::profile::{Profile, Setting};
use crate::take::Row;

/// One lap from rest round a standing character, from α = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    /// The character's place, its pitch, its zoom, its rig and the time at which moving objects stand still.
    pub around: Row,
    /// Degrees a second; negative goes the other way round.
    pub speed: f32,
    /// Degrees that the orbit turns from one frame to the next.
    pub step: f32,
}

/// The camera at one α of a lap. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LapPoint {
    pub alpha: f32,
    pub safe: f32,
    pub d: f32,
    pub d_without_hold: f32,
    /// Before the hard limit and the overlap rule.
    pub eased: f32,
    pub eased_in_wall: bool,
}

/// d(α), in order of α from 0 up to 360.
#[derive(Clone, Debug, PartialEq)]
pub struct Lap {
    pub points: Vec<LapPoint>,
}

impl Orbit {
    fn alphas(&self) -> Vec<f32> {
        let count = (360.0 / f64::from(self.step) - 1e-4).ceil() as usize;
        let alpha = |frame: usize| if self.speed < 0.0 { (count - frame) % count } else { frame };
        (0..count)
            .map(|frame| ((alpha(frame) as f64 * f64::from(self.step) * 1e4).round() / 1e4) as f32)
            .collect()
    }

    fn trace(&self, world: &World, profile: &Profile) -> Trace {
        let hz = f64::from(self.speed.abs() / self.step);
        let rows = self.alphas().into_iter().enumerate().map(|(frame, alpha)| Row {
            t: frame as f64 / hz,
            yaw: alpha + self.around.facing - 180.0,
            cut: frame == 0,
            ..self.around
        });
        Trace::record(world, profile, rows, hz, Detail::Frames)
    }

    pub fn lap(&self, world: &World, profile: &Profile) -> Lap {
        let mut unheld = profile.clone();
        (unheld.timing.hold_orbit_speed, unheld.timing.hold_time) = (f32::INFINITY, 0.0);
        for setting in ["timing.hold_orbit_speed", "timing.hold_time"].into_iter().filter_map(Setting::named)
        {
            unheld.modes.iter_mut().for_each(|mode| mode.put(setting, None));
        }
        let (held, unheld) = rayon::join(|| self.trace(world, profile), || self.trace(world, &unheld));
        let visible = world.at(self.around.scene_t).only(|object| object.visible);
        let queries = std::cell::Cell::new(0);
        let level = Level::new(&visible, profile, &queries);
        let point = |(index, alpha): (usize, f32)| {
            let (moment, camera) = (&held.moments[index], &held.moments[index].camera);
            let direction = -glam::Vec3::from(camera.forward());
            let boom = Boom { pivot: moment.pivot(), direction, radius: camera.asked.sphere_radius };
            let walls = || Overlap::new(&level, boom, camera.eased_distance, Layers::WALL);
            LapPoint {
                alpha,
                safe: camera.safe_distance,
                d: camera.distance,
                d_without_hold: unheld.moments[index].camera.distance,
                eased: camera.eased_distance,
                eased_in_wall: camera.eased_distance > camera.safe_distance + 0.01
                    && walls().obstruction(camera.eased_distance).is_some(),
            }
        };
        let mut points: Vec<_> = self.alphas().into_iter().enumerate().map(point).collect();
        points.sort_by(|a, b| a.alpha.total_cmp(&b.alpha));
        Lap { points }
    }
}

/// The farthest curve that stays under the safe distance and never changes faster than `speed` m/s: what a
/// camera that knew the future would do. One value for each moment.
pub fn ideal(trace: &Trace, speed: f32) -> Vec<f32> {
    let most = speed / trace.hz as f32;
    let mut curve: Vec<_> = trace.moments.iter().map(|moment| moment.camera.safe_distance).collect();
    let joined = || (1..trace.moments.len()).filter(|&index| !trace.moments[index].row.cut);
    for index in joined() {
        curve[index] = curve[index].min(curve[index - 1] + most);
    }
    for index in joined().rev() {
        curve[index - 1] = curve[index - 1].min(curve[index] + most);
    }
    curve
}

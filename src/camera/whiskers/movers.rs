//! Look-ahead for occluders that move: each future boom is tested where it will be as the occluder sees it.

use glam::{Quat, Vec3};

use super::forecast::Forecast;
use super::{Goal, ahead};
use crate::camera::boom::Boom;
use crate::camera::frame::Rule;
use crate::camera::level::{Level, SKIN};
use crate::camera::pivot::{BARRIERS, reach};
use crate::camera::probes::{Probe, Probes};
use crate::camera::{CollisionWorld, Mover};

/// An occluder that closes in faster than this, in m/s, is seen less than the clip time ahead.
const FASTEST: f32 = 15.0;
/// A character may be riding on a floor that is this many metres below it.
const HIGHEST_JUMP: f32 = 2.5;

/// Lowers the goal for each occluder that is on its way into the boom.
pub(super) fn warn<W: CollisionWorld + ?Sized>(
    forecast: &Forecast<'_, W>,
    count: usize,
    goal: &mut Goal,
    probes: &mut Probes,
) {
    let (level, now) = (forecast.level, forecast.now);
    let within = now.wanted / 2.0 + FASTEST * level.profile.timing.clip_time;
    let mut riding = None;
    let mut look_out_for = |mover: Mover| {
        let is_finite =
            [mover.velocity, mover.centre, mover.spin].iter().all(|&it| Vec3::from(it).is_finite());
        // The forecast does not know that a lift carries the character along, and would see its ceiling come down.
        if !is_finite || *riding.get_or_insert_with(|| is_riding(level, now.placed.feet)) {
            return;
        }
        let level = level.only(mover.object);
        let whisker = |seconds| {
            let boom = forecast.boom_in(seconds, 0.0, 0.0);
            let relative = as_seen_by(&mover, boom, seconds);
            // What reaches the character pushes it along.
            let (way, length) = (relative.pivot - now.boom.pivot).normalize_and_length();
            let room = (now.placed.room - 2.0 * SKIN).max(0.0);
            let pivot = now.boom.pivot + way * reach(&level, now.boom.pivot, way, length, room);
            let limit = level.safe_distance(&level.boom(pivot, relative.direction), now.wanted);
            (boom, limit.at_least(level.least_length()).by(Rule::Ahead))
        };
        ahead::meet(forecast, count, goal, whisker, |probe: Probe| {
            if probe.hit {
                probes.push(probe);
            }
        });
    };
    let middle = now.boom.at(now.wanted / 2.0);
    level.world().movers(middle.into(), within, &level.filter(level.occluders), &mut look_out_for);
}

/// Where `boom`, which is `seconds` ahead, lies on `mover` as that stands now.
fn as_seen_by(mover: &Mover, boom: Boom, seconds: f32) -> Boom {
    let turn_back = Quat::from_scaled_axis(Vec3::from(mover.spin) * -seconds.to_radians());
    let centre = Vec3::from(mover.centre);
    let pivot = centre + turn_back * (boom.pivot - Vec3::from(mover.velocity) * seconds - centre);
    Boom { pivot, direction: turn_back * boom.direction, ..boom }
}

fn is_riding<W: CollisionWorld + ?Sized>(level: &Level<'_, W>, feet: Vec3) -> bool {
    let mut moves = false;
    if let Some(floor) = level.sweep(feet + Vec3::Y * 0.2, Vec3::NEG_Y, HIGHEST_JUMP, 0.0, BARRIERS) {
        let filter = level.filter(BARRIERS).only(floor.object);
        level.world().movers(feet.into(), HIGHEST_JUMP, &filter, &mut |_| moves = true);
    }
    moves
}

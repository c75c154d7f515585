//! Guard whiskers: stay ready for a move that has not begun.
//!
//! No forecast sees a turn that starts from rest just short of a corner. So the guards ask, for each side: if
//! the player began to turn and to step that way now, could the camera still get in without a pop? Until such
//! a move begins, only a corner close to the boom brings the camera in: a flat wall shortens it gradually.

use super::forecast::Forecast;
use super::samples::{Interval, Samples};
use super::{Goal, Rush};
use crate::camera::CollisionWorld;
use crate::camera::boom::Boom;
use crate::camera::frame::{Limit, Rule};
use crate::camera::probes::{Probe, ProbeKind, Probes};

/// The imagined move speeds up evenly from rest. After this many seconds it has turned by the guard angle, and
/// stepped this many metres for each degree of that.
pub(super) const SECONDS: f32 = 0.3;
const STEP_PER_DEGREE: f32 = 0.012;
/// When the guards look, as shares of `SECONDS`.
const SHARES: [f32; 3] = [0.33, 0.64, 1.0];
const HALVINGS: usize = 3;
/// A turn that has begun shows first as speed that the filter has not caught up with. The guards take it this
/// many times over, up to this many °/s.
const FIRST_SIGNS: (f32, f32) = (6.0, 18.0);
/// The camera counts on coming in by this share of the wanted distance in `SECONDS`, when it has had no notice.
const SLOW_START: f32 = 0.4;
/// A boom that ends less than this many metres behind a surface's plane is still beside that surface.
const PAST_THE_PLANE: f32 = 0.03;
/// The time constant, in seconds, of coming in to the guarded distance.
const SETTLE: f32 = 0.12;

/// Lowers the goal to the longest boom from which the camera could still get in in time.
pub(super) fn warn<W: CollisionWorld + ?Sized>(
    forecast: &Forecast<'_, W>,
    goal: &mut Goal,
    probes: &mut Probes,
) {
    let (level, now) = (forecast.level, forecast.now);
    // How far the camera can come in while that share of the move goes by: all the way, by its end.
    let slack = |share: f32| {
        now.wanted.max(level.profile.rig.distance) * share * (SLOW_START + (1.0 - SLOW_START) * share.powi(4))
    };
    let allowed =
        |interval: &Interval| interval.limit.distance + slack(f32::midpoint(interval.start, interval.end));
    let mut ready = goal.ceiling;
    for side in [-1.0, 1.0] {
        let begun = (side * now.motion.unfiltered_yaw_speed() * FIRST_SIGNS.0).clamp(0.0, FIRST_SIGNS.1);
        let boom_at = |share: f32| {
            let (seconds, degrees) = (share * SECONDS, level.profile.whiskers.guard_angle * share * share);
            forecast.boom_in(seconds, side * (degrees + begun * seconds), side * degrees * STEP_PER_DEGREE)
        };
        // Once a move that way has begun, or the character is being steered into a wall, flat walls count too.
        let alert = begun > 1.0 || forecast.is_pushing;
        let measure = |boom: &Boom, share, length| {
            if alert { level.safe_distance(boom, length) } else { corner(forecast, boom, share, length) }
        };
        let mut samples = Samples::<{ SHARES.len() + HALVINGS }>::new();
        let mut start = 0.0;
        for end in SHARES {
            let length = ready.distance - slack(start);
            if length <= 0.0 {
                break;
            }
            let boom = boom_at(end);
            let limit = measure(&boom, end, length);
            let (from, to, hit) = (boom.pivot, boom.at(limit.distance), limit.object.is_some());
            probes.push(Probe { kind: ProbeKind::Guard, from, to, radius: boom.radius, hit });
            samples.push(Interval { start, end, limit });
            start = end;
        }
        let urgency = |interval: &Interval| {
            ready.distance - allowed(interval) + slack(interval.end - interval.start) / 4.0
        };
        samples.refine(HALVINGS, urgency, |share| measure(&boom_at(share), share, ready.distance));
        for interval in samples.iter() {
            let limit = Limit { distance: allowed(interval), rule: Rule::Guard, ..interval.limit };
            ready = ready.min(limit.at_least(level.profile.collision.closest_distance));
        }
    }
    if ready.rule == Rule::Guard {
        goal.ceiling = ready;
        goal.add_rush(Rush {
            speed: (now.length - ready.distance) / SETTLE,
            seconds_left: SETTLE,
            limit: ready,
        });
    }
}

/// The safe distance along `guard`, if the boom would fall to it off a cliff. That is so if the boom as it is
/// expected runs through the plane of the surface that was hit: the surface must then end between the two.
fn corner<W: CollisionWorld + ?Sized>(
    forecast: &Forecast<'_, W>,
    guard: &Boom,
    share: f32,
    length: f32,
) -> Limit {
    let level = forecast.level;
    let limit = level.safe_distance(guard, length);
    let centre = guard.at(limit.distance);
    let reach = level.profile.collision.sphere_radius + 0.01;
    let Some(surface) = limit.object.and_then(|_| level.nearest(centre, reach, level.occluders)) else {
        return limit;
    };
    let expected = forecast.boom_in(share * SECONDS, 0.0, 0.0);
    let end = expected.at(level.safe_distance(&expected, forecast.now.wanted).distance);
    if (end - centre).dot(surface.normal.into()) < -PAST_THE_PLANE { limit } else { Limit::wanted(length) }
}

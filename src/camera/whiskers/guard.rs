//! Guard whiskers: stay ready for a turn that has not begun.
//!
//! No forecast sees a turn that starts from rest just short of a corner. So the guards ask, for each side: if
//! the player began to turn now, could the camera still get in without a pop? A flat wall or a corridor
//! leaves time enough and costs nothing. Only a corner within a few degrees of the boom brings the camera in.

use super::forecast::Forecast;
use super::samples::{Interval, Samples};
use super::{Goal, Rush};
use crate::camera::CollisionWorld;
use crate::camera::frame::{Limit, Rule};
use crate::camera::probes::{Probe, ProbeKind, Probes};
use crate::camera::tune::k;

/// The imagined turn speeds up evenly from rest, and reaches the guard angle after this long.
pub(super) const SECONDS: f32 = 0.3;
/// When the guards look, as shares of `SECONDS`.
const SHARES: [f32; 3] = [0.33, 0.64, 1.0];
const HALVINGS: usize = 3;

/// Lowers the goal to the longest boom from which the camera could still get in in time.
pub(super) fn warn<W: CollisionWorld + ?Sized>(
    forecast: &Forecast<'_, W>,
    goal: &mut Goal,
    probes: &mut Probes,
) {
    let (level, now) = (forecast.level, forecast.now);
    // How far the camera can come in while that share of the turn goes by.
    let slack = |share: f32| now.wanted * share * (k(11) + (1.0 - k(11)) * share.powi(4));
    let mut ready = goal.ceiling;
    for side in [-1.0, 1.0] {
        let angle = side * level.profile.whiskers.guard_angle;
        let boom_at = |share: f32| {
            let seconds = share * SECONDS;
            let begun = (side * now.motion.unfiltered_yaw_speed() * k(17)).clamp(0.0, k(18));
            forecast.boom_in(
                seconds,
                angle * share * share + side * begun * seconds,
                side * k(16) * share * share,
            )
        };
        let mut samples = Samples::<{ SHARES.len() + HALVINGS }>::new();
        let mut start = 0.0;
        for end in SHARES {
            let length = ready.distance - slack(start);
            if length <= 0.0 {
                break;
            }
            let boom = boom_at(end);
            let limit = level.safe_distance(&boom, length);
            let (from, to, hit) = (boom.pivot, boom.at(limit.distance), limit.object.is_some());
            probes.push(Probe { kind: ProbeKind::Guard, from, to, radius: boom.radius, hit });
            samples.push(Interval { start, end, limit });
            start = end;
        }
        let allowed = |interval: &Interval| {
            interval.limit.distance + slack(f32::midpoint(interval.start, interval.end))
        };
        samples.refine(
            HALVINGS,
            |interval| ready.distance - allowed(interval) + slack(interval.end - interval.start) / 4.0,
            |share| level.safe_distance(&boom_at(share), ready.distance),
        );
        for interval in samples.iter() {
            let limit = Limit { distance: allowed(interval), rule: Rule::Guard, ..interval.limit };
            ready = ready.min(limit.at_least(level.profile.collision.closest_distance));
        }
    }
    if ready.rule == Rule::Guard {
        goal.ceiling = ready;
        goal.add_rush(Rush {
            speed: (now.length - ready.distance) / k(12),
            seconds_left: k(12),
            limit: ready,
        });
    }
}

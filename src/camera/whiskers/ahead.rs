//! Look-ahead whiskers: move in just fast enough to meet each future boom.

use super::forecast::Forecast;
use super::samples::{Interval, Samples};
use super::{Goal, Rush};
use crate::camera::CollisionWorld;
use crate::camera::boom::Boom;
use crate::camera::frame::{Limit, Rule};
use crate::camera::probes::{Probe, ProbeKind, Probes};
use crate::profile::MOST_WHISKERS;

/// No deadline counts as nearer than this, in seconds, so that a pull-in ends gently.
const SHORTEST_DEADLINE: f32 = 0.05;
/// Taken off the speed, in m/s for each second until the deadline. A far forecast is often wrong, and a small
/// move can wait until it is surer.
const PATIENCE: f32 = 1.4;
const HALVINGS: usize = 2;

/// Lowers the goal's ceiling to the shortest future boom, and adds the most urgent one as a rush.
pub(super) fn warn<W: CollisionWorld + ?Sized>(
    forecast: &Forecast<'_, W>,
    count: usize,
    patient: bool,
    goal: &mut Goal,
    probes: &mut Probes,
) {
    let (level, now) = (forecast.level, forecast.now);
    let measure = |boom: &Boom| {
        let limit = level.safe_distance(boom, now.wanted);
        let passes_by = || level.nearest(boom.at(now.length), boom.radius, level.occluders).is_none();
        if patient && limit.distance < now.length && passes_by() {
            return Limit::wanted(now.wanted);
        }
        limit.at_least(level.least_length()).by(Rule::Ahead)
    };

    meet(
        forecast,
        count,
        goal,
        |seconds| {
            let boom = forecast.boom_in(seconds, 0.0, 0.0);
            (boom, measure(&boom))
        },
        |probe| probes.push(probe),
    );
}

/// The same for any `whisker`, which gives the boom and its limit so many seconds from now.
pub(super) fn meet<W: CollisionWorld + ?Sized>(
    forecast: &Forecast<'_, W>,
    count: usize,
    goal: &mut Goal,
    whisker: impl Fn(f32) -> (Boom, Limit),
    mut show: impl FnMut(Probe),
) {
    let (level, now) = (forecast.level, forecast.now);
    let mut samples = Samples::<{ MOST_WHISKERS as usize + HALVINGS }>::new();
    let interval = level.profile.timing.clip_time / count as f32;
    for index in 0..count {
        let (start, end) = (index as f32 * interval, (index + 1) as f32 * interval);
        let (boom, limit) = whisker(end);
        let (from, to, hit) = (boom.pivot, boom.at(limit.distance), limit.object.is_some());
        show(Probe { kind: ProbeKind::Whisker, from, to, radius: boom.radius, hit });
        samples.push(Interval { start, end, limit });
    }

    let rush = |interval: &Interval| {
        let seconds_left = interval.start.max(SHORTEST_DEADLINE);
        Rush {
            speed: (now.length - interval.limit.distance) / seconds_left - PATIENCE * seconds_left,
            seconds_left,
            limit: interval.limit,
        }
    };
    samples.refine(HALVINGS, |interval| rush(interval).speed, |seconds| whisker(seconds).1);
    for interval in samples.iter() {
        goal.ceiling = goal.ceiling.min(interval.limit);
        goal.add_rush(rush(interval));
    }
}

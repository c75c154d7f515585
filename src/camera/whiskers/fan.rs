//! The classic fan: rays from the camera towards the character.

use super::Present;
use crate::camera::level::Level;
use crate::camera::limit::{Limit, Rule};
use crate::camera::probes::{Probe, ProbeKind, Probes};

/// The widest the fan gets to each side, in degrees.
const WIDEST: f32 = 85.0;

/// The nearest hit of an active ray, measured along the boom, less the radius.
pub(super) fn limit(
    level: &Level<'_>,
    now: &Present<'_>,
    safe: Limit,
    count: usize,
    probes: &mut Probes,
) -> Limit {
    let (whiskers, collision) = (&level.profile.whiskers, &level.profile.collision);
    let spread =
        (whiskers.spread + whiskers.widening * now.forecast.motion.gait.velocity().length()).min(WIDEST);
    // From where the camera would be without the fan. From where it is, a pull-in would take the rays off the
    // wall that caused it, and the camera would pump.
    let depth = safe.distance;
    let (from, right) = (now.risen.boom.at(depth), now.risen.look.right());
    let (mut goal, ignored) = (safe, now.blockers.objects());
    for ray in 0..count {
        let share = if count > 1 { 2.0 * ray as f32 / (count - 1) as f32 - 1.0 } else { 0.0 };
        let (sin, cos) = (spread * share).to_radians().sin_cos();
        let direction = right * sin - now.risen.boom.direction * cos;
        let length = (depth / cos).min(2.0 * depth);
        let hit = level.excluding(ignored).sweep(from, direction, length, 0.0, level.occluders);
        let idle = ray == 0 || ray == count - 1;
        probes.push(Probe {
            kind: if idle { ProbeKind::Idle } else { ProbeKind::Whisker },
            from,
            to: from + direction * hit.map_or(length, |hit| hit.distance),
            radius: 0.0,
            hit: hit.is_some(),
        });
        if let Some(hit) = hit.filter(|_| !idle) {
            let distance = depth - hit.distance * cos - collision.sphere_radius;
            let limit = Limit::occluder(distance, hit.object).by(Rule::Fan);
            goal = goal.min(limit.at_least(collision.closest_distance));
        }
    }
    goal
}

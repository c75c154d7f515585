//! How far the eye can leave the boom.

use glam::Vec3;

use super::boom::Boom;
use super::level::Level;
use super::tuning::SKIN;
use super::world::Layers;

/// The share of `offset` by which an eye at `from` can move and still be clear of walls and of `props`, with the pivot
/// in sight. The eye may be resting on a wall, so walls are swept for from the pivot. With no queries left, it stays.
pub(super) fn free_share(
    level: &Level<'_>,
    boom: &Boom,
    from: Vec3,
    offset: Vec3,
    props: Option<Layers>,
) -> f32 {
    if offset == Vec3::ZERO {
        return 1.0;
    }
    if !level.can_spare(if props.is_some() { 3 } else { 1 }) {
        return 0.0;
    }
    let radius = eye_radius(boom);
    let mut share = props.map_or(1.0, |layers| {
        level.reach(from, offset, level.fitting_radius(from, radius, layers), layers).0
    });
    for _ in 0..3 {
        let (direction, length) = (from + offset * share - boom.pivot).normalize_and_length();
        let Some(hit) = level.sweep(boom.pivot, direction, length, radius, level.walls()) else {
            return share;
        };
        // Back to the plane of what was hit, which is exact for a flat surface.
        let normal = Vec3::from(hit.normal);
        let height =
            (from - boom.pivot - direction * hit.distance).dot(normal) - (boom.radius - radius) / 2.0;
        let on_the_plane = height / -offset.dot(normal);
        share = if height > 0.0 && (0.0..share).contains(&on_the_plane) { on_the_plane } else { share / 4.0 };
        if !level.can_spare(1) {
            break;
        }
    }
    0.0
}

/// The sphere that an eye keeps when it is off the boom. It is a little smaller than the boom's, so that it can slide
/// along a wall that it rests on.
pub(super) fn eye_radius(boom: &Boom) -> f32 {
    (0.9 * boom.radius - SKIN).max(0.0)
}

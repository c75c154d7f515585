//! What the player sees of a frame, and whether a take's picture is bad enough to warn of.

use glam::Vec3;

use super::Score;
use crate::camera::{Frame, Look};

/// Rays across and up the middle ninth of the screen.
const GRID: u8 = 7;

/// Whether a character that is `height` tall at present fills over two thirds of the middle ninth of the screen. It is taken as a capsule
/// a third as wide as it is high when `standing`.
pub(super) fn is_covered(frame: &Frame, feet: Vec3, [standing, height]: [f32; 2], aspect: f32) -> bool {
    let radius = (standing / 6.0).min(height / 2.0);
    let (low, axis) = (feet + Vec3::Y * radius - Vec3::from(frame.eye), height - 2.0 * radius);
    let half_height = (frame.fov / 2.0).to_radians().tan() / 3.0;
    let nearest = low.with_y(low.y + (-low.y).clamp(0.0, axis)).length();
    // From further off it is too narrow to cross the five columns of rays that it would take.
    if nearest * (0.4 * half_height * aspect).atan().sin() > radius {
        return false;
    }
    let look = Look::new(frame.yaw, frame.pitch);
    let (forward, right, up) =
        (-look.direction(), look.right() * half_height * aspect, look.up() * half_height);
    let across = |index: u8| (f32::from(index) + 0.5) * 2.0 / f32::from(GRID) - 1.0;
    let hits = (0..GRID * GRID).filter(|index| {
        let ray = (forward + right * across(index % GRID) + up * across(index / GRID)).normalize();
        let best = (ray.y * low.dot(ray) - low.y) / (1.0 - ray.y * ray.y).max(1e-6);
        let on_axis = low + Vec3::Y * best.clamp(0.0, axis);
        nearest < radius || on_axis.distance(ray * on_axis.dot(ray).max(0.0)) < radius
    });
    3 * hits.count() > 2 * usize::from(GRID * GRID)
}

/// The scores that make a picture bad, with how much of each a minute may have: about twice what a good camera gets
/// on fast play.
const TOLERATED: [(Score, f32); 5] = [
    (Score::CoveredSeconds, 6.0),
    (Score::CrowdedSeconds, 6.0),
    (Score::TurnedSeconds, 6.0),
    (Score::Snaps, 5.0),
    (Score::NeedlessPullIns, 7.0),
];
/// A take is judged as if it were at least this many seconds long, since a short one is all trouble by design.
const SHORTEST: f32 = 10.0;

/// How much of each of those scores a take of `seconds` may have before it would bother a player, worst kind first.
pub fn tolerated(seconds: f64) -> impl Iterator<Item = (Score, f32)> {
    let minutes = (seconds as f32).max(SHORTEST) / 60.0;
    TOLERATED.into_iter().map(move |(score, most)| (score, most * minutes))
}

pub fn is_a_concern(score: Score, value: f32, seconds: f64) -> bool {
    tolerated(seconds).any(|(tolerated, most)| tolerated == score && value > most)
}

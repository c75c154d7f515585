//! The futures that the whiskers look into: the expected one, and a guard to each side against its being wrong.

use arrayvec::ArrayVec;
use glam::{FloatExt, Vec2};

use super::Present;
use super::ahead::{Future, Odds, Watch};
use crate::camera::Hit;
use crate::camera::boom::Boom;
use crate::camera::level::Level;
use crate::camera::motion::Motion;
use crate::camera::tuning::{
    BEND_PATIENCE, CALM_PATIENCE, DOUBT_PATIENCE, GUARD_PATIENCE, GUARD_TIME, GUARD_WIDENING,
    RESTLESS_GUARD_PATIENCE,
};
use crate::profile::MOST_WHISKERS;

/// Watches the expected future, with an extra whisker at `due_in`. Returns when its most urgent occluder is due.
pub(super) fn expected(watch: &mut Watch<'_>, count: usize, due_in: Option<f32>) -> Option<f32> {
    let (level, now) = (watch.level, watch.now);
    if now.forecast.is_at_rest() {
        return None;
    }
    let mut times: ArrayVec<f32, { MOST_WHISKERS as usize + 1 }> = times(level, count).collect();
    times.extend(due_in.filter(|&seconds| seconds > 0.0 && seconds < level.profile.timing.clip_time));
    times.sort_unstable_by(f32::total_cmp);
    watch.meet(&mut Expected { level, now }, times.into_iter())
}

/// Watches for a new turn to each side, with half as many whiskers each.
pub(super) fn guards(watch: &mut Watch<'_>, count: usize) {
    let (level, now, each) = (watch.level, watch.now, count.div_ceil(2));
    let angle =
        level.profile.whiskers.guard_angle * (1.0 + GUARD_WIDENING * now.forecast.motion.hand.doubt());
    for angle in [-angle, angle] {
        let times = (1..=each).map(|whisker| GUARD_TIME * whisker as f32 / each as f32);
        watch.meet(&mut Guard { level, now, angle }, times);
    }
}

/// When `count` whiskers look, in seconds. The more there are, the nearer the last is to the clip time.
pub(super) fn times(level: &Level<'_>, count: usize) -> impl Iterator<Item = f32> + use<> {
    let step = level.profile.timing.clip_time / (count as f32 + 1.0);
    (1..=count).map(move |whisker| step * whisker as f32)
}

/// The further ahead the expected future is looked at, and the less steady the player, the less it is trusted.
pub(super) fn expected_patience(level: &Level<'_>, motion: &Motion, seconds: f32) -> f32 {
    let calm = CALM_PATIENCE + BEND_PATIENCE * motion.gait.bend().abs();
    calm.lerp(DOUBT_PATIENCE, motion.hand.doubt()) * seconds / level.profile.timing.clip_time.powi(2)
}

/// The future in which the player goes on walking and turning as now.
struct Expected<'a> {
    level: &'a Level<'a>,
    now: &'a Present<'a>,
}

impl Future for Expected<'_> {
    const ODDS: Odds = Odds::Expected;

    fn patience(&self, seconds: f32) -> f32 {
        expected_patience(self.level, self.now.forecast.motion, seconds)
    }

    fn boom_in(&self, seconds: f32) -> Boom {
        self.now.forecast.expected(self.level, seconds).1
    }

    fn contact(&mut self, boom: &Boom, _: f32, length: f32) -> Option<(Hit, f32)> {
        let hit = contact(self.level, self.now, boom, length)?;
        // With grace, being hidden is no reason to move, so only what the eye itself would run into counts.
        if self.level.profile.timing.occlusion_grace > 0.0 {
            self.level.nearest(boom.at(self.now.length), boom.radius, self.level.occluders)?;
        }
        Some((hit, 1.0))
    }
}

/// The player also starts a new turn, of `angle` degrees in the guard time.
struct Guard<'a> {
    level: &'a Level<'a>,
    now: &'a Present<'a>,
    angle: f32,
}

impl Future for Guard<'_> {
    const ODDS: Odds = Odds::Possible;

    fn patience(&self, _: f32) -> f32 {
        GUARD_PATIENCE.lerp(RESTLESS_GUARD_PATIENCE, self.now.forecast.motion.hand.doubt())
    }

    fn boom_in(&self, seconds: f32) -> Boom {
        // People's turns start at a third of their mean speed, and gather pace.
        let (forecast, share) = (self.now.forecast, seconds / GUARD_TIME);
        let new_turn = Vec2::X * self.angle * share * (1.0 + 2.0 * share) / 3.0;
        let turn = forecast.motion.hand.turn_in(seconds) + new_turn;
        forecast.boom_at(self.level, seconds, turn).1
    }

    /// A corner is a surface whose plane the expected boom runs through. Any other shortens the boom gradually, and is
    /// only feared as far as the hand is restless: so a corridor costs nothing.
    fn contact(&mut self, boom: &Boom, seconds: f32, length: f32) -> Option<(Hit, f32)> {
        let (now, forecast) = (self.now, self.now.forecast);
        let hit = contact(self.level, now, boom, length)?;
        let turn = forecast.motion.hand.turn_in(seconds);
        let look = forecast.pose.look.turned(turn.x, turn.y);
        let pivot = forecast.head_in(seconds) + look.right() * forecast.pose.shoulder;
        let end = pivot + look.direction() * now.risen.safe.distance;
        let is_corner = (end - boom.at(hit.distance)).dot(hit.normal.into()) < -0.01 * now.wanted;
        let fear = if is_corner { 1.0 } else { forecast.motion.hand.wariness() };
        (fear > 0.1).then(|| (hit, 1.0 / fear))
    }
}

/// Where a future boom is blocked. No guess brings the camera inside the closest distance.
fn contact(level: &Level<'_>, now: &Present<'_>, boom: &Boom, length: f32) -> Option<Hit> {
    let ignored = now.blockers.later(level, boom.pivot);
    let hit = level.excluding(ignored.objects()).contact(boom, length, level.occluders)?;
    let least = level.profile.collision.closest_distance.min(now.risen.safe.distance);
    Some(Hit { distance: hit.distance.max(least), ..hit })
}

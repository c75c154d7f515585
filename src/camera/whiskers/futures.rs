//! The futures that the whiskers look into: the expected one, and four hedges against its being wrong.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::Present;
use super::ahead::{Future, Odds, Watch};
use crate::camera::Hit;
use crate::camera::boom::Boom;
use crate::camera::level::Level;
use crate::camera::motion::{Motion, Turn};
use crate::camera::tuning::{
    BEND_PATIENCE, CALM_PATIENCE, DOUBT_PATIENCE, FEAR_OF_FLAT_WALLS, GUARD_PATIENCE, GUARD_TIME,
    HEDGE_PATIENCE, X_GUARD_BUSY, X_GUARD_CALM, X_NEAR, X_STOP_PACE,
};
use crate::profile::MOST_WHISKERS;

#[derive(Clone, Copy, Debug)]
enum Guess {
    Expected,
    /// The present turn goes on, or stops.
    Hedge(Turn),
    /// A new turn starts, of this many degrees in the guard time.
    Guard(f32),
}

struct Walking<'a> {
    level: &'a Level<'a>,
    now: &'a Present<'a>,
    guess: Guess,
}

/// Watches the expected future, with an extra whisker at `due_in`. Returns when its most urgent occluder is due.
pub(super) fn expected(watch: &mut Watch<'_>, count: usize, due_in: Option<f32>) -> Option<f32> {
    let (level, now) = (watch.level, watch.now);
    if now.forecast.is_at_rest() {
        return None;
    }
    let mut times: ArrayVec<f32, { MOST_WHISKERS as usize + 1 }> = times(level, count).collect();
    times.extend(due_in.filter(|&seconds| seconds > 0.0 && seconds < level.profile.timing.clip_time));
    times.sort_unstable_by(f32::total_cmp);
    watch.meet(&mut Walking { level, now, guess: Guess::Expected }, times.into_iter(), 2)
}

/// When `count` whiskers look, in seconds. The more there are, the nearer the last is to the clip time.
pub(super) fn times(level: &Level<'_>, count: usize) -> impl Iterator<Item = f32> + use<> {
    let horizon = level.profile.timing.clip_time * count as f32 / (count as f32 + 1.0);
    (1..=count).map(move |whisker| horizon * whisker as f32 / count as f32)
}

/// The further ahead the expected future is looked at, and the less steady the player, the less it is trusted.
pub(super) fn expected_patience(level: &Level<'_>, motion: &Motion, seconds: f32) -> f32 {
    let (clip_time, doubt) = (level.profile.timing.clip_time, motion.hand.doubt());
    let distrust =
        CALM_PATIENCE + DOUBT_PATIENCE * doubt + BEND_PATIENCE * motion.gait.bend().abs() * (1.0 - doubt);
    (distrust * seconds / clip_time + X_NEAR * doubt) / clip_time
}

pub(super) fn hedges(watch: &mut Watch<'_>, count: usize) {
    let (level, now) = (watch.level, watch.now);
    if level.profile.timing.occlusion_grace > 0.0 {
        return;
    }
    let (hand, each) = (&now.forecast.motion.hand, (count * 3).div_ceil(8));
    let mut meet = |guess| {
        let times = (1..=each).map(|whisker| GUARD_TIME * whisker as f32 / each as f32);
        watch.meet(&mut Walking { level, now, guess }, times, 2);
    };
    let angle = level.profile.whiskers.guard_angle * (1.0 + X_GUARD_BUSY * hand.doubt());
    if angle > 0.0 {
        meet(Guess::Guard(-angle));
        meet(Guess::Guard(angle));
    }
    if !now.forecast.is_at_rest() {
        meet(Guess::Hedge(Turn::GoesOn));
        meet(Guess::Hedge(Turn::Stops));
    }
}

impl Future for Walking<'_> {
    fn odds(&self) -> Odds {
        if matches!(self.guess, Guess::Expected) { Odds::Expected } else { Odds::Possible }
    }

    fn patience(&self, seconds: f32) -> f32 {
        let motion = self.now.forecast.motion;
        match self.guess {
            Guess::Expected => expected_patience(self.level, motion, seconds),
            Guess::Hedge(_) => HEDGE_PATIENCE,
            Guess::Guard(_) => GUARD_PATIENCE + X_GUARD_CALM * (1.0 - motion.hand.doubt()),
        }
    }

    fn boom_in(&self, seconds: f32) -> Option<Boom> {
        let (forecast, hand) = (self.now.forecast, &self.now.forecast.motion.hand);
        let expected = hand.turn_in(Turn::Expected, seconds);
        let (turn, pace) = match self.guess {
            Guess::Expected => (expected, 1.0),
            Guess::Hedge(Turn::Stops) => (Vec2::ZERO, X_STOP_PACE),
            Guess::Hedge(turn) => (hand.turn_in(turn, seconds), 1.0),
            Guess::Guard(angle) => {
                // People's turns start at a third of their mean speed, and gather pace.
                let share = seconds / GUARD_TIME;
                (expected + Vec2::X * angle * share * (1.0 + 2.0 * share) / 3.0, 1.0)
            }
        };
        let is_new = !matches!(self.guess, Guess::Hedge(_)) || turn.distance(expected) > 2.0;
        is_new.then(|| forecast.boom_at(self.level, forecast.head_in(seconds * pace), turn).1)
    }

    fn contact(&mut self, boom: &Boom, seconds: f32, length: f32) -> Option<(Hit, f32)> {
        let (level, now) = (self.level, self.now);
        let ignored = now.blocker.from(level, boom.pivot);
        let hit = level.excluding(ignored.as_slice()).contact(boom, length, level.occluders)?;
        let hit = Hit {
            distance: hit.distance.max(level.profile.collision.closest_distance.min(now.risen.safe.distance)),
            ..hit
        };
        // With grace, being hidden is no reason to move, so only what the eye itself would run into counts.
        if level.profile.timing.occlusion_grace > 0.0 {
            level.nearest(boom.at(now.length), boom.radius, level.occluders)?;
        }
        let Guess::Guard(..) = self.guess else { return Some((hit, 1.0)) };
        // A corner is a surface whose plane the expected boom runs through. Any other shortens the boom gradually,
        // and is only feared as far as the hand is restless: so a corridor costs nothing.
        let (hand, head) = (&now.forecast.motion.hand, now.forecast.head_in(seconds));
        let turn = hand.turn_in(Turn::Expected, seconds);
        let look = now.forecast.pose.look.turned(turn.x, turn.y);
        let end =
            head + look.right() * now.forecast.pose.shoulder + look.direction() * now.risen.safe.distance;
        let is_corner = (end - boom.at(hit.distance)).dot(hit.normal.into()) < -0.01 * now.wanted;
        let fear = if is_corner { 1.0 } else { (hand.doubt() / FEAR_OF_FLAT_WALLS).min(1.0) };
        (fear > 0.1).then(|| (hit, 1.0 / fear))
    }
}

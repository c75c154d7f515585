//! Look-ahead for occluders that move: each future boom is tested where it will be as the occluder sees it.

use glam::{Quat, Vec3};

use super::ahead::{Future, Odds, Watch};
use super::{Present, futures};
use crate::camera::boom::Boom;
use crate::camera::level::{Excluded, Level};
use crate::camera::motion::Motion;
use crate::camera::tuning::SKIN;
use crate::camera::{Hit, Mover, ObjectId};

/// How many drifts get a look each frame, besides the one that is a threat already.
const SCOUTED: usize = 3;

/// How some objects move as seen from whatever carries the character. The parts of one vehicle share a drift.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Drift {
    velocity: Vec3,
    /// Its axis, as long as its speed in degrees a second, and the point that it is about.
    spin: Vec3,
    centre: Vec3,
}

impl Drift {
    /// How `mover` moves as the character sees it or, with `None`, how all that stands still does.
    fn of(mover: Option<&Mover>, motion: &Motion) -> Self {
        let (velocity, spin) =
            mover.map_or((Vec3::ZERO, Vec3::ZERO), |it| (it.velocity.into(), it.spin.into()));
        let centre = mover.filter(|_| spin != Vec3::ZERO).map_or(Vec3::ZERO, |it| it.centre.into());
        Self { velocity: velocity - motion.carried_at, spin, centre }
    }

    fn is_like(&self, other: &Self) -> bool {
        let near = |a: Vec3, b: Vec3| a.abs_diff_eq(b, 0.01);
        near(self.velocity, other.velocity) && near(self.spin, other.spin) && near(self.centre, other.centre)
    }

    /// Where `boom`, which is `seconds` ahead, lies on the objects as they stand now.
    fn sees(&self, boom: &Boom, seconds: f32) -> Boom {
        let turn_back = Quat::from_scaled_axis(self.spin * -seconds.to_radians());
        let pivot = self.centre + turn_back * (boom.pivot - self.velocity * seconds - self.centre);
        Boom { pivot, direction: turn_back * boom.direction, ..*boom }
    }
}

/// Shares a fixed number of whiskers among any number of movers. The one that threatens keeps its whiskers, and the
/// others take turns.
#[derive(Clone, Debug, Default)]
pub(super) struct Rota {
    threat: Option<ObjectId>,
    next: usize,
}

impl Rota {
    pub fn watch(&mut self, watch: &mut Watch<'_>, count: usize) {
        let (level, now, motion) = (watch.level, watch.now, watch.now.forecast.motion);
        let last_threat = self.threat.take().map(|object| Drift::of(motion.movers.find(object), motion));
        if motion.movers.is_empty() || level.profile.timing.occlusion_grace > 0.0 {
            return;
        }
        let carrier = Drift { velocity: Vec3::ZERO, spin: Vec3::ZERO, centre: Vec3::ZERO };
        let mut seen = arrayvec::ArrayVec::<Drift, { SCOUTED + 2 }>::from_iter([carrier]);
        let mut nearest = f32::INFINITY;
        let mut look_at = |drift: Drift, count: usize| {
            if !seen.iter().any(|other| other.is_like(&drift)) {
                let mut future = Drifting { level, now, drift, others: Excluded::new(), nearest: None };
                watch.meet(&mut future, futures::times(level, count));
                if let Some(hit) = future.nearest.filter(|hit| hit.distance < nearest) {
                    (nearest, self.threat) = (hit.distance, Some(hit.object));
                }
                seen.push(drift);
            }
            seen.len() <= SCOUTED + 1
        };
        if let Some(drift) = last_threat {
            look_at(drift, count);
        }
        // The place after the last mover stands for the still world, which moves past a rider.
        let places = motion.movers.all().len() + 1;
        for _ in 0..places {
            self.next = (self.next + 1) % places;
            if !look_at(Drift::of(motion.movers.all().get(self.next), motion), count.min(2)) {
                break;
            }
        }
    }
}

struct Drifting<'a> {
    level: &'a Level<'a>,
    now: &'a Present<'a>,
    drift: Drift,
    others: Excluded,
    nearest: Option<Hit>,
}

impl Future for Drifting<'_> {
    const ODDS: Odds = Odds::Expected;

    fn patience(&self, seconds: f32) -> f32 {
        futures::expected_patience(self.level, self.now.forecast.motion, seconds)
    }

    fn boom_in(&self, seconds: f32) -> Boom {
        self.now.forecast.expected(self.level, seconds).1
    }

    fn contact(&mut self, boom: &Boom, seconds: f32, length: f32) -> Option<(Hit, f32)> {
        let (level, motion, drift) = (self.level, self.now.forecast.motion, self.drift);
        let drifts = |object| Drift::of(motion.movers.find(object), motion).is_like(&drift);
        let (mut seen, from) = (drift.sees(boom, seconds), self.now.forecast.pose.boom.pivot);
        // What reaches the character pushes it along.
        let (way, distance) = (seen.pivot - from).normalize_and_length();
        let room = (self.now.forecast.room() - SKIN).max(0.0);
        let push = |level: &Level<'_>| level.sweep(from, way, distance, room, level.walls());
        if let Some(hit) = level.sweep_for(drifts, &mut self.others, push) {
            seen.pivot = from + way * (hit.distance - SKIN).max(0.0);
        }
        let hit = level
            .sweep_for(drifts, &mut self.others, |level| level.contact(&seen, length, level.occluders))?;
        self.nearest = self.nearest.filter(|nearest| nearest.distance < hit.distance).or(Some(hit));
        Some((hit, 1.0))
    }
}

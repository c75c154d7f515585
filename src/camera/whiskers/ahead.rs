//! Acting at the last good moment: what one blocked future boom asks of the camera now.

use super::Present;
use crate::camera::Hit;
use crate::camera::boom::Boom;
use crate::camera::level::Level;
use crate::camera::limit::{Beyond, Limit, Limits, Rule};
use crate::camera::probes::{Probe, ProbeKind, Probes};
use crate::camera::tuning::{
    EARLINESS, GUARD_FLOOR, RESTING_NERVE, RETURN_NERVE, SHORTEST_DEADLINE, URGENCY,
};

/// How likely a future is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Odds {
    Expected,
    /// It may come about, but is no reason to crowd the player.
    Possible,
}

/// One way in which the next moments may go.
pub(super) trait Future {
    const ODDS: Odds;

    /// The speed, in booms a second, that the camera is ready to come in at later rather than move now.
    fn patience(&self, seconds: f32) -> f32;

    /// Where the boom will be in `seconds`, if this future comes true.
    fn boom_in(&self, seconds: f32) -> Boom;

    /// Where that boom is blocked within `length`, and by how much to multiply the patience with it.
    fn contact(&mut self, boom: &Boom, seconds: f32, length: f32) -> Option<(Hit, f32)>;
}

/// A stretch of time at whose end the boom is blocked. Where in it the occluder arrives is not known.
#[derive(Clone, Copy, Debug)]
struct Threat {
    start: f32,
    end: f32,
    limit: Limit,
    patience_scale: f32,
}

/// Sweeps along each future's booms, and limits the present boom by what they hit.
pub(super) struct Watch<'a> {
    pub level: &'a Level<'a>,
    pub now: &'a Present<'a>,
    limits: &'a mut Limits,
    probes: &'a mut Probes,
}

impl<'a> Watch<'a> {
    pub fn new(
        level: &'a Level<'a>,
        now: &'a Present<'a>,
        limits: &'a mut Limits,
        probes: &'a mut Probes,
    ) -> Self {
        Self { level, now, limits, probes }
    }

    /// Sends a whisker into `future` at each of `times`, which ascend. The most urgent stretch is then halved twice,
    /// so that the camera's speed does not step from whisker to whisker. Returns when it ends.
    pub fn meet(&mut self, future: &mut impl Future, times: impl Iterator<Item = f32>) -> Option<f32> {
        let (mut start, mut worst) = (0.0, None::<Threat>);
        for end in times {
            if let Some(threat) = self.whisker(future, start, end, true) {
                self.keep_worse(future, &mut worst, threat);
            }
            start = end;
        }
        for _ in 0..2 {
            let Some(whole) = worst.filter(|threat| self.excess(future, threat) > 0.0) else { break };
            let middle = f32::midpoint(whole.start, whole.end);
            worst = Some(Threat { start: middle, ..whole });
            if let Some(threat) = self.whisker(future, whole.start, middle, false) {
                self.keep_worse(future, &mut worst, threat);
            }
        }
        let worst = worst?;
        self.heed(future, &worst);
        Some(worst.end)
    }

    /// Leaves the more urgent of the two in `worst`, and heeds the other as it is.
    fn keep_worse(&mut self, future: &impl Future, worst: &mut Option<Threat>, mut threat: Threat) {
        let Some(worst) = worst else { return *worst = Some(threat) };
        if self.excess(future, &threat) > self.excess(future, worst) {
            std::mem::swap(worst, &mut threat);
        }
        self.heed(future, &threat);
    }

    fn whisker<F: Future>(&mut self, future: &mut F, start: f32, end: f32, shown: bool) -> Option<Threat> {
        let Present { length, wanted, risen, .. } = *self.now;
        let (floor, beyond, why, kind) = match F::ODDS {
            Odds::Expected => (risen.keeps, Beyond::Occluder, Rule::Ahead, ProbeKind::Whisker),
            Odds::Possible => {
                let floor = (GUARD_FLOOR * wanted).max(self.level.profile.collision.closest_distance);
                (floor, Beyond::Risk, Rule::Guard, ProbeKind::Guard)
            }
        };
        // An occluder further out than this would change nothing, so the sweep stops there.
        let slack = future.patience(end) * self.reach() * due_in(start, end);
        let worth = (length - slack).max(self.limits.ceiling.distance - self.nerve() * slack).min(wanted);
        if worth <= floor || !self.level.can_spare(3) {
            return None;
        }
        let boom = future.boom_in(end);
        let contact = future.contact(&boom, end, worth);
        if shown {
            let to = boom.at(contact.map_or(worth, |(hit, _)| hit.distance));
            self.probes.push(Probe {
                kind,
                from: boom.pivot,
                to,
                radius: boom.radius,
                hit: contact.is_some(),
            });
        }
        let (hit, patience_scale) = contact?;
        let limit = Limit { distance: hit.distance.max(floor), beyond, why, object: Some(hit.object) };
        Some(Threat { start, end, limit, patience_scale })
    }

    /// The share of its patience that the boom may spend on returning. At rest it is the same however it came there.
    fn nerve(&self) -> f32 {
        let forecast = self.now.forecast;
        if forecast.is_at_rest() && forecast.motion.hand.has_let_go() { RESTING_NERVE } else { RETURN_NERVE }
    }

    /// The metres that "a boom" stands for. Zooming in does not make the camera more nervous.
    fn reach(&self) -> f32 {
        self.now.wanted.max(self.level.profile.rig.distance)
    }

    /// The speed that just meets `threat`, and the patience with it, in m/s.
    fn speeds(&self, future: &impl Future, threat: &Threat) -> (f32, f32) {
        let needed = (self.now.length - threat.limit.distance) / due_in(threat.start, threat.end);
        (needed, future.patience(threat.end) * threat.patience_scale * self.reach())
    }

    fn excess(&self, future: &impl Future, threat: &Threat) -> f32 {
        let (needed, patience) = self.speeds(future, threat);
        needed - patience
    }

    fn heed(&mut self, future: &impl Future, threat: &Threat) {
        let (needed, patience) = self.speeds(future, threat);
        let (limit, slack) = (threat.limit, patience * due_in(threat.start, threat.end));
        let nerve = self.nerve();
        self.limits.add_ceiling(limit.at(limit.distance + nerve * slack));
        self.limits.add_rush(needed.min(URGENCY * (needed - patience)), limit);
    }
}

fn due_in(start: f32, end: f32) -> f32 {
    (end + (start - end) * EARLINESS).max(SHORTEST_DEADLINE)
}

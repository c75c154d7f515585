//! The boom's length, `d`, and its state. Nothing else writes either.

use super::State;
use super::limit::{Beyond, Limit, Limits, Rule, Rush};
use super::spring::{SETTLED_AT, Spring, blend};
use super::tuning::{ARRIVED, BRAKE, FASTEST, RETURN_BRAKE, SKIN};
use crate::profile::{Profile, TOP_OVER_MEAN_SPEED};

#[derive(Clone, Debug, Default)]
pub(super) struct Length {
    d: Spring,
    /// What `d` would be by easing alone, had no limit ever cut it short. It is only plotted.
    eased: Spring,
    state: State,
    /// What last shortened the boom, or stops it now.
    cause: Limit,
}

/// A length that the boom is about to take, if nothing stands in that place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    d: Spring,
    /// What it would be without the hard limit.
    eased: Spring,
    /// What made it shorter, if anything did.
    cause: Option<Limit>,
}

impl Step {
    fn to(d: Spring, cause: Option<Limit>) -> Self {
        Self { d, eased: d, cause }
    }

    pub fn metres(self) -> f32 {
        self.d.value
    }
}

impl Length {
    pub fn metres(&self) -> f32 {
        self.d.value
    }

    pub fn eased_metres(&self) -> f32 {
        self.eased.value.max(self.d.value)
    }

    pub fn state(&self) -> State {
        self.state
    }

    /// The length, with the rule and the object that led to it.
    pub fn explained(&self) -> Limit {
        self.cause.at(self.d.value)
    }

    /// Moves the boom at the player's wish, with no easing.
    pub fn zoom_to(&mut self, metres: f32) {
        self.eased.value += metres - self.d.value;
        self.d.value = metres;
    }

    /// Where easing and the hard limit take the boom in `dt`. A cut starts at the ceiling.
    pub fn step(&self, profile: &Profile, limits: &Limits, wanted: f32, cut: bool, dt: f32) -> Step {
        if cut {
            return Step::to(Spring::at(limits.ceiling.distance), None);
        }
        let (mut d, mut cause) = (self.d, None);
        if limits.ease_to.distance < self.d.value {
            d.speed = d.speed.min(0.0);
            d.advance(limits.ease_to.distance, profile.timing.clip_time, dt);
            cause = Some(limits.ease_to);
        } else {
            d = self.returned(limits, profile, wanted, dt);
        }
        let rushed =
            limits.rush.map(|rush| Step::to(self.rushed(rush, profile, wanted, dt), Some(rush.limit)));
        let mut step = rushed.filter(|rushed| rushed.d.value < d.value).unwrap_or(Step::to(d, cause));
        // Limit after easing: an eased value lags, and the lag would be spent inside the wall.
        if profile.collision.hard_limit && step.d.value > limits.hard.distance {
            step = self.forced(step, limits.hard.by(Rule::HardLimit), dt);
        }
        step
    }

    /// Returns towards the ceiling, or runs down to a stop if there is no room to.
    fn returned(&self, limits: &Limits, profile: &Profile, wanted: f32, dt: f32) -> Spring {
        let ceiling = limits.ceiling;
        let (mut d, gap, seconds) = (self.d, ceiling.distance - self.d.value, profile.timing.return_time);
        let coast = |time_constant: f32| {
            let lost = d.speed * blend(time_constant, dt);
            Spring { value: d.value + lost * time_constant, speed: d.speed - lost }
        };
        if d.speed < -ARRIVED * wanted / BRAKE {
            // A pull-in that is called off brakes, but never passes the length that it was heading for.
            let (coasted, bound_for) = (coast(BRAKE), self.cause.distance.min(d.value));
            d = if coasted.value > bound_for { coasted } else { Spring::at(bound_for) };
        } else if let Some(later) = limits.after_hold.filter(|_| gap > 0.0) {
            // It paces itself to reach the hold's floor as the hold ends, and so need not stop there and start again.
            let pace = gap / later.seconds.max(seconds / SETTLED_AT);
            let fastest = pace.max(coast(RETURN_BRAKE).speed);
            d.speed = d.speed.max(0.0);
            d.advance(later.distance, seconds, dt);
            d = Spring { value: d.value.min(self.d.value + fastest * dt), speed: d.speed.min(fastest) };
        } else if d.speed * seconds > SETTLED_AT * gap.max(0.0) {
            // The spring would overshoot, and be stopped dead.
            d = coast((gap / d.speed).max(RETURN_BRAKE));
        } else if gap > 0.0 {
            d.speed = d.speed.max(0.0);
            d.advance(ceiling.distance, seconds, dt);
            // The return time is for the profile's distance. A player who has zoomed far out gets a longer return.
            let fastest = TOP_OVER_MEAN_SPEED * profile.rig.distance.max(wanted / 4.0) / seconds;
            d = Spring { value: d.value.min(self.d.value + fastest * dt), speed: d.speed.min(fastest) };
        } else {
            d.speed = 0.0;
        }
        Spring { value: d.value.min(wanted), speed: if d.speed.abs() < SKIN { 0.0 } else { d.speed } }
    }

    /// Comes in at the rush's speed, which grows from nothing as its deadline nears, and stops at its limit.
    fn rushed(&self, rush: Rush, profile: &Profile, wanted: f32, dt: f32) -> Spring {
        let fastest = wanted * FASTEST.max(1.0 / profile.timing.clip_time);
        let speed = -rush.speed.min(fastest);
        let value = self.d.value + speed * dt;
        if value > rush.limit.distance { Spring { value, speed } } else { Spring::at(rush.limit.distance) }
    }

    /// `step`, put at `limit` at once.
    fn forced(&self, step: Step, limit: Limit, dt: f32) -> Step {
        // It keeps the eased speed, reduced to the limit's own. A snap must not become velocity.
        let followed = if dt > 0.0 { (limit.distance - self.d.value) / dt } else { 0.0 };
        let speed = followed.clamp(step.d.speed.min(0.0), step.d.speed.max(0.0));
        Step { d: Spring { value: limit.distance, speed }, cause: Some(limit), ..step }
    }

    /// Takes `step`, or goes to the `free` place instead if something stands there, and names the state.
    pub fn take(
        &mut self,
        profile: &Profile,
        step: Step,
        free: Option<Limit>,
        limits: &Limits,
        wanted: f32,
        dt: f32,
    ) {
        let unhindered = step.d.value;
        let step = free.map_or(step, |free| self.forced(step, free, dt));
        let (grown, near) = (step.d.value - self.d.value, ARRIVED * wanted);
        if self.eased.value > self.d.value + near {
            self.eased.advance(limits.ease_to.distance.min(step.d.value), profile.timing.clip_time, dt);
        } else {
            self.eased = if step.eased.value > limits.ease_to.distance + near { step.eased } else { step.d };
        }
        // A shrink of less than `creep` in a frame is noise, and no pull-in.
        let (ceiling, creep) =
            (limits.ceiling, (5.0 * near * dt).max(if free.is_some() { 2.0 * SKIN } else { 0.0 }));
        let stopped = step.cause.filter(|_| free.is_some_and(|free| free.distance < unhindered));
        self.d = step.d;
        let (state, cause) = if grown < -creep || self.d.value > limits.ease_to.distance + near {
            (State::PullingIn, step.cause.unwrap_or(self.cause))
        } else if self.d.value > wanted - near
            && (ceiling.distance > wanted - near || ceiling.beyond == Beyond::Risk)
        {
            (State::Free, Limit::wanted(wanted))
        } else if let Some(cause) = stopped {
            (State::Blocked, cause)
        } else if grown > 0.0 && self.d.value < ceiling.distance - near {
            (State::Returning, self.cause)
        } else if ceiling.beyond == Beyond::Wait {
            (State::Holding, self.cause.by(ceiling.why))
        } else if ceiling.object.is_some() {
            (State::Blocked, ceiling)
        } else {
            (State::Returning, self.cause)
        };
        (self.state, self.cause) = (state, cause);
    }
}

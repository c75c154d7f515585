//! Stage 5: ease in, hold, ease out.

use super::State;
use super::frame::{ARRIVED, Limit, Rule};
use super::level::SKIN;
use super::spring::{Spring, blend};
use super::whiskers::{Goal, Rush};
use crate::profile::{Profile, TOP_OVER_MEAN_SPEED};

/// A boom that shrinks slower than this, in m/s, is no longer pulling in.
const CREEP: f32 = 0.05;
/// A rush gets up to speed with this share of its time left as the time constant.
const RUSH_ONSET: f32 = 0.06;
/// The time constant, in seconds, of stopping a pull-in that is no longer needed.
const BRAKE: f32 = 0.025;
/// A return towards a forecast starts only once it would gain this share of the forecast.
const DEAD_BAND: f32 = 0.12;
/// The fastest, in m/s, that the camera moves, unless its times ask for more. A pop starts at 15.
const FASTEST: f32 = 14.0;

/// The boom's length between frames.
#[derive(Clone, Debug, Default)]
pub(super) struct Timing {
    length: Spring,
    /// The length that the last frame showed.
    shown: f32,
    /// A limit has cut the boom short this frame.
    stopped: bool,
    /// What `length` would be, had no limit ever cut it short.
    eased: Spring,
    /// A hold lets the boom grow to this length this frame, and no further.
    held_to: Option<f32>,
    orbit_hold_seconds: f32,
    hold_seconds: f32,
    hidden_seconds: f32,
    pub state: State,
    /// What last shortened the boom, or stops it now.
    pub cause: Limit,
}

impl Timing {
    pub fn length(&self) -> f32 {
        self.length.value
    }

    pub fn eased_length(&self) -> f32 {
        self.eased.value
    }

    pub fn begin_frame(&mut self) {
        (self.shown, self.stopped, self.held_to) = (self.length.value, false, None);
    }

    pub fn shown(&self) -> f32 {
        self.shown
    }

    /// The length that the boom is on its way to, as far as it may grow.
    pub fn heading_for(&self, goal: &Goal) -> f32 {
        self.held_to.unwrap_or(goal.ceiling.distance)
    }

    /// The state as a zoom of `metres` sees it. Solids never block zoom, and nor does a guard, since nothing is in
    /// the way: zooming out then asks for more, and zooming in goes on from the present length.
    pub fn state_for_zoom(&self, metres: f32) -> State {
        match self.cause.rule {
            Rule::Overlap => State::Free,
            Rule::Guard if metres > 0.0 => State::Free,
            Rule::Guard => State::Blocked,
            _ => self.state,
        }
    }

    /// Moves the boom at the player's wish, with no easing.
    pub fn shift_to(&mut self, length: f32) {
        self.eased.value += length - self.length.value;
        self.length.value = length;
        // Zooming in is no pull-in.
        self.shown = self.shown.min(length);
    }

    /// `safe`, or the present length while an occluder is still allowed to hide the character.
    pub fn grace(&mut self, profile: &Profile, safe: Limit, dt: f32) -> Limit {
        let (hidden, grace) = (safe.distance < self.length.value - ARRIVED, profile.timing.occlusion_grace);
        self.hidden_seconds = if hidden { self.hidden_seconds + dt } else { 0.0 };
        if hidden && grace > 0.0 && self.hidden_seconds <= grace {
            return Limit { distance: self.length.value, rule: Rule::Grace, ..safe };
        }
        safe
    }

    /// Starts at the goal, as after a cut.
    pub fn restart(&mut self, goal: &Goal) {
        let length = Spring::at(goal.ceiling.distance);
        *self = Self { length, shown: length.value, eased: length, cause: goal.ceiling, ..Self::default() };
    }

    /// Eases towards `goal`.
    pub fn advance(&mut self, profile: &Profile, goal: &Goal, orbiting: bool, dt: f32) {
        if dt == 0.0 {
            return;
        }
        let timing = &profile.timing;
        let before = self.length;
        let ceiling = goal.ceiling.distance;
        // The part of this frame in which the boom may grow, so that a hold ends on time at any frame rate.
        let free_seconds = if orbiting { 0.0 } else { dt - self.orbit_hold_seconds.max(self.hold_seconds) };
        self.orbit_hold_seconds =
            if orbiting { timing.return_delay } else { (self.orbit_hold_seconds - dt).max(0.0) };
        self.hold_seconds = (self.hold_seconds - dt).max(0.0);
        let closest = profile.collision.closest_distance.min(ceiling);

        if goal.ease_to.distance < before.value {
            self.length.speed = before.speed.min(0.0);
            self.length.advance(goal.ease_to.distance, timing.clip_time, dt);
            self.cause = goal.ease_to;
        } else if before.speed < -CREEP && goal.rush.is_none() && before.value < ceiling + ARRIVED {
            self.brake(closest, dt);
        } else if before.value >= ceiling - self.dead_band(goal) {
            self.length.speed = 0.0;
        } else if free_seconds > 0.0 {
            self.return_to(ceiling, profile, free_seconds);
        } else if before.value < closest {
            // No hold keeps the camera in the character's head.
            self.length.speed = before.speed.max(0.0);
            self.length.advance(closest, timing.clip_time, dt);
            self.held_to = Some(closest);
        } else {
            self.length.speed = 0.0;
        }
        if let Some(rush) = goal.rush {
            self.rush(profile, before, rush, ceiling, dt);
        }

        if self.eased.value > before.value + ARRIVED {
            self.eased.advance(self.length.value.min(goal.ease_to.distance), timing.clip_time, dt);
        }
        if self.eased.value <= before.value.max(self.length.value) + ARRIVED {
            self.eased = self.length;
        }
    }

    /// Eases out. The return time is for the profile's distance: a player who has zoomed far beyond that gets a
    /// longer return, and not a pop.
    fn return_to(&mut self, ceiling: f32, profile: &Profile, dt: f32) {
        let (from, seconds) = (self.length.value, profile.timing.return_time);
        self.length.speed = self.length.speed.max(0.0);
        self.length.advance(ceiling, seconds, dt);
        let fastest = FASTEST.max(TOP_OVER_MEAN_SPEED * profile.rig.distance / seconds);
        self.length = Spring {
            value: self.length.value.min(from + fastest * dt),
            speed: self.length.speed.min(fastest),
        };
    }

    /// How much room there must be before a return starts. A forecast wavers with the mouse, and the camera must not.
    fn dead_band(&self, goal: &Goal) -> f32 {
        let forecast = matches!(goal.ceiling.rule, Rule::Ahead | Rule::Guard);
        if forecast && self.length.speed <= 0.0 { DEAD_BAND * goal.ceiling.distance } else { 0.0 }
    }

    /// Runs a pull-in that is no longer needed down to a stop.
    fn brake(&mut self, closest: f32, dt: f32) {
        let lost = self.length.speed * blend(BRAKE, dt);
        self.length.value = (self.length.value + lost * BRAKE).max(closest.min(self.length.value));
        self.length.speed -= lost;
    }

    /// Speeds up towards the rush's speed, the faster the nearer its deadline, if that beats easing.
    fn rush(&mut self, profile: &Profile, before: Spring, rush: Rush, shortest: f32, dt: f32) {
        let fastest = FASTEST.max(profile.rig.distance / profile.timing.clip_time);
        let (from, to) = (before.speed.min(0.0), -rush.speed.min(fastest));
        let time_constant = rush.seconds_left.min(1.0) * RUSH_ONSET;
        let gained = (to - from) * blend(time_constant, dt);
        let value = (before.value + to * dt - gained * time_constant).max(shortest);
        if value < self.length.value {
            self.length = Spring { value, speed: if value > shortest { from + gained } else { 0.0 } };
            self.cause = rush.limit;
        }
    }

    /// Puts the boom at `limit` at once.
    pub fn force(&mut self, limit: Limit, dt: f32) {
        self.stopped = limit.distance < self.length.value;
        // Following a surface that recedes keeps its speed; being thrown by one does not.
        let speed = if dt > 0.0 { (limit.distance - self.shown) / dt } else { 0.0 };
        self.length = Spring { value: limit.distance, speed: speed.clamp(0.0, self.length.speed.max(0.0)) };
        self.cause = limit;
    }

    /// Names the state that this frame's moves have led to, and returns the length with its cause.
    pub fn settle(&mut self, profile: &Profile, goal: &Goal, wanted: f32, dt: f32) -> Limit {
        let (length, before) = (self.length.value, self.shown);
        // Resting on a solid, the boom creeps into the gap that is left before it, and is put back.
        let resting = self.state == State::Blocked
            && self.cause.rule == Rule::Overlap
            && length < self.cause.distance + 2.0 * SKIN;
        let stopped = self.stopped || resting;
        let gap = goal.ceiling.distance - length;
        let shrinking = before - length > if resting { 2.0 * SKIN } else { CREEP * dt };
        let holding = self.orbit_hold_seconds.max(self.hold_seconds) > 0.0 || length <= before;
        self.state = if length > wanted - ARRIVED && gap > -ARRIVED && !shrinking {
            State::Free
        } else if shrinking || gap <= -ARRIVED {
            State::PullingIn
        } else if stopped || gap < ARRIVED || (length <= before && gap <= self.dead_band(goal)) {
            State::Blocked
        } else if holding {
            State::Holding
        } else {
            State::Returning
        };
        match self.state {
            State::Free => self.cause = Limit::wanted(wanted),
            State::Blocked if !stopped => self.cause = goal.ceiling,
            _ => {}
        }
        if matches!(self.state, State::PullingIn | State::Blocked) {
            self.hold_seconds = profile.timing.hold_time;
        }
        let rule = match self.state {
            State::Holding if self.hold_seconds > self.orbit_hold_seconds => Rule::HoldTime,
            State::Holding => Rule::OrbitHold,
            _ => self.cause.rule,
        };
        Limit { distance: length, rule, object: self.cause.object }
    }
}

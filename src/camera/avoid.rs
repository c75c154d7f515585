//! Turning away from a coming occluder in place of pulling in, while the player leaves the look alone.

use super::boom::Boom;
use super::forecast::Forecast;
use super::level::{BARRIERS, Level};
use super::spring::Spring;
use super::tuning::{AVOID_AHEAD, AVOID_TIME, STAYED_FREE};

/// The angles that are tried to each side are this many equal steps.
const STEPS: i8 = 4;

/// Angles are degrees of yaw, added to the rig's.
#[derive(Clone, Debug, Default)]
pub(super) struct Avoid {
    angle: Spring,
    /// The step that it is turning to.
    step: i8,
    goal: f32,
    /// For how long a smaller turn would have done.
    seconds_free: f32,
}

impl Avoid {
    /// The angle for this frame. It stands still under any look input and for a while after, and in a mode that
    /// allows less, where turning back would drag the aim.
    pub fn advance(&mut self, level: &Level<'_>, idle_seconds: f32, dt: f32) -> f32 {
        let most = level.profile.assist.avoid_angle;
        if idle_seconds < STAYED_FREE / 2.0 || self.angle.value.abs() > most {
            (self.angle.speed, self.goal) = (0.0, self.angle.value);
        } else {
            self.goal = most * f32::from(self.step) / f32::from(STEPS);
        }
        let going_back = self.goal.abs() < self.angle.value.abs() && self.goal * self.angle.value >= 0.0;
        self.angle.advance(self.goal, if going_back { 3.0 * AVOID_TIME } else { AVOID_TIME }, dt)
    }

    /// The turn that is still to come, for the forecast.
    pub fn still_to_turn(&self) -> f32 {
        self.goal - self.angle.value
    }

    /// Chooses the angle for the frames to come: the least that keeps the boom's room, and a step more to spare.
    pub fn plan(&mut self, level: &Level<'_>, forecast: &Forecast<'_>, wanted: f32, length: f32, dt: f32) {
        let (most, velocity) =
            (level.profile.assist.avoid_angle, forecast.motion.gait.velocity().with_y(0.0));
        let is_moving = velocity.length() > 0.1 * level.size();
        // A boom that is in already has no pull-in to be spared.
        if most == 0.0 || (self.step == 0 && (!is_moving || length < 0.8 * wanted)) {
            return self.step = 0;
        }
        let (head, room, way) = (forecast.pose.head, forecast.room(), velocity * AVOID_AHEAD);
        let way = way * level.reach(head, way, room, BARRIERS).0;
        // An angle will do if the boom is free there on the way ahead, and can swing there now.
        let will_do = |step: i8| {
            let look =
                forecast.pose.look.turned(most * f32::from(step) / f32::from(STEPS) - self.angle.value, 0.0);
            let is_free = |&(share, length): &(f32, f32)| {
                let radius = level.profile.collision.sphere_radius.min(room);
                let boom = Boom { pivot: head + way * share, direction: look.direction(), radius };
                level.can_spare(1) && level.contact(&boom, length, level.occluders).is_none()
            };
            [(1.0, 0.9 * wanted), (0.5, 0.9 * wanted), (0.0, 0.9 * length)].iter().all(is_free)
        };
        // Once it has turned, it keeps to that side.
        let sides: &[i8] = if self.step == 0 { &[1, -1] } else { &[self.step.signum()] };
        let mut steps = (1..=STEPS).flat_map(|step| sides.iter().map(move |side| side * step));
        let with_spare = |step: i8| {
            Some(step + step.signum()).filter(|&more| more.abs() <= STEPS && will_do(more)).unwrap_or(step)
        };
        let needed = if will_do(0) { Some(0) } else { steps.find(|&step| will_do(step)).map(with_spare) };
        // Where no angle will do, it is the pull-in's affair, and a turn would only add to the fuss.
        let needed = needed.unwrap_or(if level.can_spare(1) && is_moving { 0 } else { self.step });
        self.seconds_free = if needed.abs() < self.step.abs() { self.seconds_free + dt } else { 0.0 };
        if (needed.abs() > self.step.abs() && is_moving) || self.seconds_free > STAYED_FREE {
            self.step = needed;
        }
    }
}

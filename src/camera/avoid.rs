//! Turning away from a coming occluder in place of pulling in, while the player leaves the look alone.

use glam::Vec2;

use super::boom::Boom;
use super::forecast::Forecast;
use super::level::{BARRIERS, Level};
use super::rig::Wish;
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
    /// The largest angle, and zero while the player is looking round.
    most: f32,
    /// For how many seconds a smaller turn away from the wall would have been enough.
    seconds_free: f32,
    /// The angle that the rig is to add to the player's own look from the next frame on.
    pub handed_over: f32,
}

impl Avoid {
    /// The angle for this frame. Look input, or a mode that allows less, ends the turn where it is and hands it over:
    /// turning back would undo the player's own turn, or drag their aim.
    pub fn advance(&mut self, wish: &Wish, dt: f32) -> f32 {
        let most = if wish.idle_seconds < STAYED_FREE / 2.0 { 0.0 } else { wish.avoid_angle };
        if self.angle.value.abs() > most {
            *self = Self { handed_over: self.angle.value, ..Self::default() };
            return self.handed_over;
        }
        (self.most, self.handed_over) = (most, 0.0);
        let going_back = self.still_to_turn() * self.angle.value < 0.0;
        self.angle.advance(self.goal(), if going_back { 3.0 * AVOID_TIME } else { AVOID_TIME }, dt)
    }

    fn goal(&self) -> f32 {
        self.most * f32::from(self.step) / f32::from(STEPS)
    }

    /// The turn that is still to come, for the forecast.
    pub fn still_to_turn(&self) -> f32 {
        self.goal() - self.angle.value
    }

    /// Chooses the angle for the frames to come: the least that keeps the boom's room, and a step more to spare.
    pub fn plan(&mut self, level: &Level<'_>, forecast: &Forecast<'_>, wanted: f32, length: f32, dt: f32) {
        let (most, velocity) = (self.most, forecast.motion.gait.velocity().with_y(0.0));
        let is_moving = velocity.length() > 0.1 * level.size();
        // A boom that is in already has no pull-in to be spared, and in a blend it is not yet where it will be.
        if most == 0.0
            || (self.step == 0 && (!is_moving || length < 0.8 * wanted || forecast.pose.outlook.is_some()))
        {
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

/// Whether recentring at `speed` °/s would soon swing a boom of `length` into a wall that it clears by staying put.
pub(super) fn recentring_costs_room(
    level: &Level<'_>,
    forecast: &Forecast<'_>,
    speed: f32,
    length: f32,
) -> bool {
    let seconds = level.profile.timing.clip_time;
    let room = |turn: f32| {
        let (_, boom) = forecast.boom_at(level, seconds, Vec2::X * turn);
        level.contact(&boom, length, level.occluders).map_or(length, |hit| hit.distance)
    };
    speed != 0.0 && level.can_spare(4) && room(speed * seconds) < 0.9 * room(0.0)
}

//! How fast the player is moving and turning, filtered so that a noisy mouse reads as a steady one.

use glam::{Vec2, Vec3};

use super::boom::{Look, shortest_turn};
use super::mouse::{Bursts, Tremor};
use super::spring::blend;

/// Time constants of the filters, in seconds. Steps come as jolts, so height needs the slowest.
const WALK_FILTER: f32 = 0.02;
const ORBIT_FILTER: f32 = 0.042;
const ACCELERATION_FILTER: f32 = 0.025;
const CLIMB_FILTER: f32 = 0.2;
/// The sharpest bend that is carried forward, in radians a second.
const SHARPEST_BEND: f32 = 2.5;
/// A turn that is speeding up is expected to do so for this many seconds more, and to gain at most this many °/s.
const SPEEDS_UP_FOR: f32 = 0.145;
const MOST_GAIN: f32 = 40.0;
/// Time constant, in seconds, of the filter that tells an orbit from a jitter of the mouse.
const HOLD_FILTER: f32 = 0.06;
/// The steepest slope that the character is expected to keep to. Anything steeper is a jump, and soon over.
const STEEPEST_SLOPE: f32 = 0.8;
/// Time constant, in seconds, of forgetting the character's top speed.
const TOP_SPEED_MEMORY: f32 = 10.0;
/// Speeds below this, in m/s or °/s, are rest.
const STILL: f32 = 0.02;

/// A rate of change, smoothed twice, and its own rate of change.
#[derive(Clone, Copy, Debug, Default)]
struct Rate {
    once: Vec3,
    twice: Vec3,
    acceleration: Vec3,
}

impl Rate {
    fn feed(&mut self, rate: Vec3, time_constant: f32, dt: f32) {
        // The exact response of two equal filters in a row, so that the frame rate does not matter.
        let decay = (-dt / time_constant).exp();
        let twice = rate + (self.twice - rate + (self.once - rate) * (dt / time_constant)) * decay;
        self.acceleration += ((twice - self.twice) / dt - self.acceleration) * blend(ACCELERATION_FILTER, dt);
        self.once = rate + (self.once - rate) * decay;
        self.twice = twice;
        if rate == Vec3::ZERO && self.once.abs().max(self.twice.abs()).max_element() < STILL {
            *self = Self::default();
        }
    }
}

/// The character's velocity and the orbit's speed.
#[derive(Clone, Debug)]
pub(super) struct Motion {
    last_feet: Vec3,
    last_look: Look,
    walk: Rate,
    climb_speed: f32,
    fall_speed: f32,
    top_speed: f32,
    tremor: [Tremor; 2],
    /// Yaw and pitch, in x and y.
    orbit: Rate,
    orbit_now: Vec2,
    orbit_lately: Vec2,
    bursts: Bursts,
}

impl Motion {
    pub fn at_rest(feet: Vec3, look: Look) -> Self {
        Self {
            last_feet: feet,
            last_look: look,
            walk: Rate::default(),
            climb_speed: 0.0,
            fall_speed: 0.0,
            top_speed: 0.0,
            tremor: [Tremor::default(); 2],
            orbit: Rate::default(),
            orbit_now: Vec2::ZERO,
            orbit_lately: Vec2::ZERO,
            bursts: Bursts::NONE,
        }
    }

    pub fn observe(&mut self, feet: Vec3, look: Look, dt: f32) {
        if dt < 1e-6 {
            return;
        }
        let velocity = (feet - self.last_feet) / dt;
        self.walk.feed(velocity.with_y(0.0), WALK_FILTER, dt);
        self.climb_speed += (velocity.y - self.climb_speed) * blend(CLIMB_FILTER, dt);
        self.fall_speed += (-velocity.y - self.fall_speed) * blend(WALK_FILTER, dt);
        let speed = self.walk.twice.length();
        self.top_speed =
            if speed == 0.0 { 0.0 } else { speed.max(self.top_speed * (1.0 - blend(TOP_SPEED_MEMORY, dt))) };
        let turned =
            Vec2::new(shortest_turn(self.last_look.yaw, look.yaw), look.pitch - self.last_look.pitch);
        self.orbit_now = turned / dt;
        self.bursts.observe(turned != Vec2::ZERO, dt);
        let steady = Vec2::new(self.tremor[0].steady(turned.x, dt), self.tremor[1].steady(turned.y, dt));
        self.orbit.feed((steady / dt).extend(0.0), ORBIT_FILTER, dt);
        self.orbit_lately += (self.orbit_now - self.orbit_lately) * blend(HOLD_FILTER, dt);
        (self.last_feet, self.last_look) = (feet, look);
    }

    pub fn is_at_rest(&self) -> bool {
        self.walk.twice == Vec3::ZERO && self.orbit.twice == Vec3::ZERO && self.fall_speed().is_none()
    }

    /// The speed downward in m/s, quickly filtered, unless the character is keeping its height.
    pub fn fall_speed(&self) -> Option<f32> {
        (self.fall_speed.abs().max(self.climb_speed.abs()) > 0.3).then_some(self.fall_speed)
    }

    /// The character's velocity in m/s, less any jump or fall.
    pub fn velocity(&self) -> Vec3 {
        let most = self.walk.twice.length() * STEEPEST_SLOPE;
        self.walk.twice.with_y(self.climb_speed.clamp(-most, most))
    }

    /// The speed, in m/s, that would make up the character's usual one if added at a right angle. Beside a wall,
    /// it is how hard the player is probably pushing into it.
    pub fn lost_speed(&self) -> f32 {
        ((0.95 * self.top_speed).powi(2) - self.walk.twice.length_squared()).max(0.0).sqrt()
    }

    /// How fast the character's path bends about Y, in radians a second.
    pub fn bend(&self) -> f32 {
        let Rate { twice: velocity, acceleration, .. } = self.walk;
        (velocity.cross(acceleration).y / (velocity.length_squared() + 1.0))
            .clamp(-SHARPEST_BEND, SHARPEST_BEND)
    }

    /// The part of the yaw's speed, in °/s, that the filter has not caught up with.
    pub fn unfiltered_yaw_speed(&self) -> f32 {
        self.orbit.once.x - self.orbit.twice.x
    }

    /// How far yaw and pitch will have turned in `seconds`.
    pub fn turn_in(&self, seconds: f32) -> Vec2 {
        let Rate { twice: speed, acceleration, .. } = self.orbit;
        Vec2::new(turn(speed.x, acceleration.x, seconds), turn(speed.y, acceleration.y, seconds))
    }

    /// Whether the player is orbiting faster than `speed` in °/s. A single jolt of the mouse does not count, and
    /// with even input the answer turns false on the very frame that the orbit slows.
    pub fn orbits_faster_than(&self, speed: f32) -> bool {
        let (now, lately) = (self.orbit_now.length(), self.orbit_lately.length());
        if self.bursts.lately() {
            return now > 0.0 && self.orbit.twice.length() > speed;
        }
        now > speed && (lately > 0.95 * speed || (now > 1.9 * speed && lately > 0.4 * speed))
    }
}

/// The angle that a turn covers in `seconds`. One that is slowing runs down to a stop; one that is speeding up
/// does so a little longer, and then keeps its speed.
fn turn(speed: f32, acceleration: f32, seconds: f32) -> f32 {
    if speed * acceleration < 0.0 {
        let seconds = seconds.min(-speed / acceleration);
        (speed + 0.5 * acceleration * seconds) * seconds
    } else {
        let gain = (acceleration * SPEEDS_UP_FOR).clamp(-MOST_GAIN, MOST_GAIN);
        (speed + gain) * seconds
    }
}

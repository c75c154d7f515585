//! A hand on the mouse: rests, slow drifts, turns and flicks, which on the whole follow the way of the walk.

use clap::ValueEnum;
use fastrand::Rng;
use glam::Vec2;

use crate::camera::{Look, shortest_turn};

/// How much a tour looks round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Temper {
    /// An unhurried player, who turns gently and never flicks
    #[default]
    Calm,
    /// As people play shooters: two turns a second, and a flick every two seconds
    Busy,
}

/// Times are medians in seconds, and angles are in degrees.
struct Habits {
    /// The chances of a rest, a drift and a turn. What is left is a flick's.
    chances: [f32; 3],
    pause: f32,
    drift_speed: f32,
    /// How long a turn of 24° takes.
    turn_time: f32,
    /// This far from the way of the walk, the next stroke is surely towards it; and this far, it goes all the way.
    drawn_at: f32,
    lost_at: f32,
}

/// The busy one is fitted to the yaw speeds of people's recorded play.
const HABITS: [Habits; 2] = [
    Habits {
        chances: [0.35, 0.4, 0.25],
        pause: 0.55,
        drift_speed: 16.0,
        turn_time: 0.55,
        drawn_at: 20.0,
        lost_at: 55.0,
    },
    Habits {
        chances: [0.25, 0.25, 0.39],
        pause: 0.23,
        drift_speed: 21.0,
        turn_time: 0.25,
        drawn_at: 60.0,
        lost_at: 110.0,
    },
];
const TURN: f32 = 19.0;
const FLICK: f32 = 87.0;
/// The pitch that the hand comes back to.
pub const USUAL_PITCH: f32 = 12.0;

#[derive(Default)]
struct Stroke {
    /// How far it turns the view, in degrees of yaw and of pitch.
    degrees: Vec2,
    seconds: f32,
    /// Whether the stroke speeds up and slows down. A drift turns at an even rate.
    is_eased: bool,
    done: f32,
}

pub struct Hand {
    habits: &'static Habits,
    rng: Rng,
    stroke: Stroke,
}

impl Hand {
    pub fn new(temper: Temper, rng: Rng) -> Self {
        Self { habits: &HABITS[temper as usize], rng, stroke: Stroke::default() }
    }

    /// The change of yaw and pitch over `dt`, for a walk that would be seen from behind at the yaw `heading`.
    pub fn advance(&mut self, look: Look, heading: f32, dt: f32) -> Vec2 {
        if self.stroke.done >= self.stroke.seconds {
            self.stroke = self.next_stroke(shortest_turn(look.yaw, heading), USUAL_PITCH - look.pitch);
        }
        let Stroke { degrees, seconds, is_eased, done } = self.stroke;
        let share = |t: f32| {
            let share = (t / seconds).min(1.0);
            if is_eased { share * share * (3.0 - 2.0 * share) } else { share }
        };
        self.stroke.done += dt;
        degrees * (share(done + dt) - share(done))
    }

    /// A bell-shaped number with a deviation of 1, within ±3.
    fn scatter(&mut self) -> f32 {
        2.0 * (self.rng.f32() + self.rng.f32() + self.rng.f32() - 1.5)
    }

    /// A positive number round `median`, whose logarithm deviates by `spread`.
    fn about(&mut self, median: f32, spread: f32) -> f32 {
        median * (spread * self.scatter()).exp()
    }

    /// `astray` and `tilt_back` are the turns that would bring the view behind the walk and to its usual pitch.
    fn next_stroke(&mut self, astray: f32, tilt_back: f32) -> Stroke {
        let (habits, draw) = (self.habits, self.rng.f32());
        let ([rest, drift, turn], is_lost) = (habits.chances, astray.abs() > habits.lost_at);
        let way = astray.signum()
            * if self.rng.f32() < 0.5 + 0.5 * astray.abs() / habits.drawn_at { 1.0 } else { -1.0 };
        let angle = match () {
            () if is_lost => astray.abs(),
            () if draw < rest + drift => {
                let seconds = self.about(habits.pause, 0.45);
                let speed = if draw < rest { 0.0 } else { way * self.about(habits.drift_speed, 0.5) };
                return Stroke { degrees: Vec2::X * speed * seconds, seconds, ..Stroke::default() };
            }
            () if draw <= rest + drift + turn => self.about(TURN, 0.5),
            () => self.about(FLICK, 0.35),
        };
        let tilt = 0.4 * tilt_back + self.scatter() * (0.12 * angle).min(7.0);
        let seconds = self.about(habits.turn_time * (angle / 24.0).powf(0.27), 0.2);
        Stroke { degrees: Vec2::new(way * angle, tilt), seconds, is_eased: true, done: 0.0 }
    }
}

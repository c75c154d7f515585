//! The solver's constants.
//!
//! They are given for a boom of 4 m and a pivot 1.6 m above the feet. *Per boom* marks one that is a share of the
//! wanted distance, and *sized* one that grows with the character. *Fitted* ones were chosen together by a search
//! on recorded play; `docs/figures.md` has the method.

// Queries

/// The gap, in metres, left between a sphere and a surface that it starts beside.
pub const SKIN: f32 = 0.001;
/// An engine's sweep may be wrong by this share of its length. A sweep that another starts from stops this early.
pub const SWEEP_ERROR: f32 = 1.0 / 256.0;
/// The most queries of an update with eight whiskers. Each further whisker adds two.
pub const MOST_QUERIES: u32 = 80;

// The hand

/// Time constants, in seconds, of the filter on the turn's speed: for even input, and for input that trembles or
/// comes in bursts. Every millisecond here is lost from the warning of a wall. Fitted.
pub const EVEN_FILTER: f32 = 0.01;
pub const ROUGH_FILTER: f32 = 0.05;
/// Time constants, in seconds, of "just now" and "lately" in judging how steady the hand is. The first is fitted.
pub const JUST_NOW: f32 = 0.12;
pub const LATELY: f32 = 4.0;
/// Changes of the turn's speed, in °/s², that leave half the trust in a forecast: just now, and lately. Fitted.
pub const RESTLESS_NOW: f32 = 900.0;
pub const RESTLESS_LATELY: f32 = 300.0;
/// Seconds over which a turn is expected to die away when half of the trust is left. People's take about 0.2. Fitted.
pub const TURN_LIFE: f32 = 0.25;
/// A turn that is speeding up or slowing is expected to go on doing so for this many seconds. Fitted.
pub const TURN_LEAD: f32 = 0.08;

// The character

/// Time constant, in seconds, of the filter on the character's speed over the ground.
pub const WALK_FILTER: f32 = 0.02;
/// Seconds over which a bend in the character's path is expected to straighten. Fitted.
pub const BEND_LIFE: f32 = 0.4;
/// In m/s², sized. Games use 10 to 25. Fitted.
pub const GRAVITY: f32 = 15.0;
/// The highest step, in metres, sized. What is lower is floor, and what is higher can be crawled under.
pub const KNEE: f32 = 0.45;

// Whiskers. A future's patience is the speed, in booms a second, that the camera is ready to come in at later
// rather than move now.

/// Patience with the expected future, for each clip time that it lies ahead: at full trust, and added at none. Fitted.
pub const CALM_PATIENCE: f32 = 0.2;
pub const DOUBT_PATIENCE: f32 = 2.0;
/// Patience with a turn that goes on, or stops, when it was expected to die away. Fitted.
pub const HEDGE_PATIENCE: f32 = 2.2;
/// Patience with a turn that has not begun. Fitted.
pub const GUARD_PATIENCE: f32 = 2.6;
/// Seconds that a guard's imagined turn takes, from rest to the guard angle.
pub const GUARD_TIME: f32 = 0.3;
/// A future that is not the expected one never brings the camera nearer than this, per boom. Fitted.
pub const HEDGE_FLOOR: f32 = 0.25;
/// The share of its patience that a return may spend. The rest is a dead band, so that it does not pump. Fitted.
pub const RETURN_NERVE: f32 = 0.4;
/// How quickly the speed that is needed takes over once it has passed the patience. Fitted.
pub const URGENCY: f32 = 2.5;
/// No deadline counts as nearer than this, in seconds, so that a pull-in ends gently. Fitted.
pub const SHORTEST_DEADLINE: f32 = 0.04;

pub const X_NEAR: f32 = 0.5;
pub const X_GUARD_BUSY: f32 = 0.6;
pub const X_GUARD_CALM: f32 = 0.0;
pub const X_STOP_PACE: f32 = 0.75;
pub const BEND_PATIENCE: f32 = 1.0;
pub const FEAR_OF_FLAT_WALLS: f32 = 0.2;
pub const EARLINESS: f32 = 0.7;

// The boom

/// The fastest pull-in, in booms a second: 12 m/s. It stays well under a snap, which starts at 15.
pub const FASTEST: f32 = 3.0;
/// Time constants, in seconds, of getting up to a pull-in's speed, and of stopping a move. Fitted.
pub const ONSET: f32 = 0.012;
pub const BRAKE: f32 = 0.04;
/// A boom within this of a length has arrived there, per boom.
pub const ARRIVED: f32 = 0.0025;

// The pivot and the eye

/// The most by which the pivot trails the character in height, as a share of `d`. A 60° lens shows 0.58.
pub const MOST_LAG: f32 = 0.3;
/// Room that the pivot keeps beyond its sphere, as a share of the radius. With none, the slightest turn towards a
/// ceiling or a wall would collapse the boom.
pub const PIVOT_MARGIN: f32 = 0.425;
/// Seconds that a dodge looks ahead, and takes.
pub const DODGE_TIME: f32 = 0.35;
/// Seconds for which a place must stay free before the camera trusts it: longer than the gap between two posts.
pub const STAYED_FREE: f32 = 0.7;
/// Room beyond a solid, in metres, sized, that lets the camera cross it without that wait.
pub const ROOM_TO_SPARE: f32 = 0.15;
/// Time constant of a fade, in seconds.
pub const FADE: f32 = 0.06;

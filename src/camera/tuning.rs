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
/// How many of those each stage leaves to the ones after it, so that a crowd starves the whiskers before it starves
/// what keeps the eye out of things.
pub const LEFT_AFTER: QueriesLeft =
    QueriesLeft { rise: 40, whiskers: 30, props: 18, clearing: 8, framing: 1 };

pub struct QueriesLeft {
    pub rise: u32,
    pub whiskers: u32,
    pub props: u32,
    pub clearing: u32,
    pub framing: u32,
}

// The rig

/// Seconds that a shoulder swap takes, and that the pivot takes to follow a crouch.
pub const SWAP_TIME: f32 = 0.4;
pub const STANCE_TIME: f32 = 0.25;
/// Seconds that the lead takes to build up. With less, every sidestep would slosh the view.
pub const LEAD_EASE: f32 = 1.2;
/// Time constant, in seconds, of the last part of recentring, where it is under its top speed.
pub const RECENTRE_TIME: f32 = 0.45;
/// Degrees between the view and the character's way over which recentring fades out, so that running at the camera
/// does not spin it.
pub const AT_THE_CAMERA: (f32, f32) = (105.0, 135.0);
/// Seconds that avoiding looks ahead, and that its turn takes. The turn has to be well on before a whisker would act.
pub const AVOID_AHEAD: f32 = 1.2;
pub const AVOID_TIME: f32 = 1.0;

// The hand

/// Time constants, in seconds, of the filter on the turn's speed: for even input, and for input that trembles or
/// comes in bursts. Every millisecond here is lost from the warning of a wall. Fitted.
pub const EVEN_FILTER: f32 = 0.013;
pub const ROUGH_FILTER: f32 = 0.042;
/// Time constants, in seconds, of "just now" and "lately" in judging how steady the hand is. The first is fitted.
pub const JUST_NOW: f32 = 0.04;
pub const LATELY: f32 = 4.0;
/// Changes of the turn's speed, in °/s², that leave half the trust in a forecast: just now, and lately. Fitted.
pub const RESTLESS_NOW: f32 = 630.0;
pub const RESTLESS_LATELY: f32 = 200.0;
/// The doubt, from 0 to 1, at which walls that only a new turn would meet are feared in full. Fitted.
pub const WARY_FROM: f32 = 0.17;
/// Seconds of stillness after which that fear starts to fade. It is gone after as long again.
pub const LET_GO: f32 = 1.0;
/// Seconds over which a turn is expected to die away when half of the trust is left. It is shorter with less. Fitted.
pub const TURN_LIFE: f32 = 0.87;
/// A turn that is speeding up or slowing is expected to go on doing so for this many seconds. Fitted.
pub const TURN_LEAD: f32 = 0.1;

// The character

/// Time constant, in seconds, of the filter on the character's speed over the ground.
pub const WALK_FILTER: f32 = 0.02;
/// Seconds over which a bend in the character's path is expected to straighten. Fitted.
pub const BEND_LIFE: f32 = 0.69;
/// How fast a jumping character is expected to fall, in m/s² for a person's size. Games use 10 to 25.
pub const GRAVITY: f32 = 15.0;
/// The highest step, in metres, sized. What is lower is floor, and what is higher can be crawled under.
pub const KNEE: f32 = 0.45;

// Whiskers. A future's patience is the speed that the camera is ready to come in at later rather than move now.

/// Patience with the expected future a clip time ahead, in booms per clip time: with a steady hand, added for each
/// radian a second that its path bends, and with no trust left. Fitted.
pub const CALM_PATIENCE: f32 = 0.18;
pub const BEND_PATIENCE: f32 = 2.8;
pub const DOUBT_PATIENCE: f32 = 4.3;
/// Patience with a turn that has not begun, in booms a second: with a steady hand, and with no trust left. Fitted.
pub const GUARD_PATIENCE: f32 = 2.9;
pub const RESTLESS_GUARD_PATIENCE: f32 = 1.3;
/// Seconds that a guard's imagined turn takes, from rest to the guard angle. Fitted.
pub const GUARD_TIME: f32 = 0.48;
/// The share by which that angle grows with no trust left, since a restless hand flicks further. Fitted.
pub const GUARD_WIDENING: f32 = 1.1;
/// The nearest that a guard brings the camera, per boom. Fitted.
pub const GUARD_FLOOR: f32 = 0.25;
/// The nearest that the flanks keep it, per boom: well clear of where it crowds the player, at 0.3.
pub const FLANK_FLOOR: f32 = 0.5;
/// The share of its patience that a return may spend. The rest is a dead band, so that it does not pump. Fitted.
pub const RETURN_NERVE: f32 = 0.15;
/// The share at rest, and after a cut. With more, a turn from rest snaps; with less, the camera stays needlessly
/// close beside a door.
pub const RESTING_NERVE: f32 = 0.4;
/// How quickly the speed that is needed takes over once it has passed the patience. Fitted.
pub const URGENCY: f32 = 1.7;
/// Where between two whiskers an occluder is taken to arrive: 0 at the later, 1 at the earlier. Fitted.
pub const EARLINESS: f32 = 0.42;
/// No deadline counts as nearer than this, in seconds, so that a pull-in ends gently. Fitted.
pub const SHORTEST_DEADLINE: f32 = 0.037;

// The boom

/// The fastest foreseen pull-in, in booms a second: 12 m/s. A clip time of under a third of a second raises it.
pub const FASTEST: f32 = 3.0;
/// Time constants, in seconds, of stopping a pull-in or a return that is called off.
pub const BRAKE: f32 = 0.03;
pub const RETURN_BRAKE: f32 = 0.08;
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

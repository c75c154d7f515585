//! Close framing: on a short boom the eye lifts over the head, shifts aside and widens its lens.
//!
//! The boom is solved without it, and nothing reads it back.

use glam::Vec3;

use super::boom::{Boom, Look};
use super::dodge::{Dodge, Need, Pace};
use super::eye::{eye_radius, free_share};
use super::forecast::Forecast;
use super::level::Level;
use super::pose::Risen;
use super::props::{Cleared, PROPS};
use super::tuning::DODGE_TIME;

/// Where the eye is, off the boom, and its lens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Framing {
    pub offset: Vec3,
    pub fov: f32,
    pub near_plane: f32,
}

/// The shares of the lift and of the shift that are given up to walls.
#[derive(Clone, Debug, Default)]
pub(super) struct Close {
    given_up: [Dodge; 2],
}

impl Close {
    pub fn frame(
        &mut self,
        level: &Level<'_>,
        risen: &Risen,
        forecast: &Forecast<'_>,
        cleared: &Cleared,
        d: f32,
        dt: f32,
    ) -> Framing {
        let (profile, boom) = (level.profile, &risen.boom);
        let (close, lens) = (&profile.close, &profile.lens);
        // A rig that is shorter than `within` is not close at its own distance. Its framing shrinks to match.
        let within = close.within.min(profile.rig.distance);
        let full_at = profile.collision.closest_distance.min(within / 2.0);
        let share = if d < within { ((within - d) / (within - full_at)).min(1.0) } else { 0.0 };
        let closeness = share * share * (3.0 - 2.0 * share);
        let scale = if share > 0.0 { closeness * within / close.within } else { 0.0 };
        let side = close.side;
        // Where a ceiling takes the lift away, the shift grows by up to as much again.
        let side = side + (self.given_up[0].amount() * close.lift.min(side.abs())).copysign(side);
        // Up on the screen, but never back towards the wall that made the boom short.
        let moves = |look: Look| {
            [Look::new(look.yaw, look.pitch.max(0.0)).up() * close.lift * scale, look.right() * side * scale]
        };

        let framed = scale > 0.0 && (close.lift, side) != (0.0, 0.0);
        let soon = (framed && !forecast.is_at_rest() && level.can_spare(10)).then(|| {
            let (look, boom) = forecast.expected(level, DODGE_TIME / 2.0);
            let length = level.contact(&boom, d, level.walls()).map_or(d, |hit| hit.distance);
            (look, boom, boom.at(length))
        });
        let mut offset = cleared.aside;
        let pace = Pace { give: DODGE_TIME, wait: 0.0, back: Some(DODGE_TIME) };
        for (axis, way) in moves(risen.look).into_iter().enumerate() {
            let lost = |boom: &Boom, eye, way, props| 1.0 - free_share(level, boom, eye, way, props);
            let props = cleared.any_near.then_some(PROPS);
            let now = lost(boom, boom.at(d) + offset, way, props);
            let soon = soon
                .filter(|_| level.can_spare(5))
                .map_or(0.0, |(look, boom, eye)| lost(&boom, eye, moves(look)[axis], None));
            let given_up = self.given_up[axis].advance(Need { now, soon }, pace, dt);
            let way = way * (1.0 - given_up);
            // That the far end of a move is free says nothing of a place part of the way there.
            offset += way
                * if given_up > now { free_share(level, boom, boom.at(d) + offset, way, props) } else { 1.0 };
        }

        let fov = (lens.fov + close.extra_fov * closeness).min(lens.fov.max(140.0));
        // The near plane shrinks with the sphere and as the lens widens, so it is covered wherever the profile's is.
        let mut radius = if offset == Vec3::ZERO { boom.radius } else { eye_radius(boom) };
        if cleared.any_near && (d < radius || offset != Vec3::ZERO) {
            radius = level.fitting_radius(boom.at(d) + offset, radius, PROPS);
        }
        let narrower = (lens.fov / 2.0).to_radians().tan() / (fov / 2.0).to_radians().tan();
        let fit = (radius / profile.collision.sphere_radius * narrower).max(0.01);
        Framing { offset, fov, near_plane: lens.near_plane * fit }
    }
}

//! Solid and slim objects, which may hide the character but which the camera stays out of.

mod overlap;
mod sidestep;
mod wait;

use glam::Vec3;

use super::ObjectId;
use super::forecast::Forecast;
use super::length::Step;
use super::level::Level;
use super::limit::{Beyond, Limit, Limits, Rule};
use super::pose::Risen;
use super::tuning::{DODGE_TIME, ROOM_TO_SPARE, SKIN};
use super::world::Layers;
pub(crate) use overlap::Overlap;
use sidestep::Sidestep;
use wait::Wait;

pub(super) const PROPS: Layers = Layers::SOLID.with(Layers::SLIM);

/// What it takes to keep the eye out of props.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cleared {
    /// The place on the boom that the eye must move to, if a prop is in its way.
    pub free: Option<Limit>,
    /// How far the eye has stepped aside to get round something slim, and which object that is.
    pub aside: Vec3,
    pub stepping_round: Option<ObjectId>,
    /// Whether there is any prop near the boom.
    pub any_near: bool,
}

/// The props along this frame's boom.
pub(super) struct Along<'a> {
    risen: Risen,
    solids: Option<Overlap<'a>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Props {
    wait: Option<Wait>,
    sidestep: Sidestep,
    /// There was no way round something slim, so it counts as a solid until it is out of the way.
    boxed_in: bool,
}

impl Props {
    /// Lowers the ceiling if it lies in a solid, and for a while after. Room to spare beyond the solid ends that wait.
    pub fn limit<'a>(
        &mut self,
        level: &Level<'a>,
        risen: &Risen,
        forecast: &Forecast<'_>,
        d: f32,
        limits: &mut Limits,
        dt: f32,
    ) -> Along<'a> {
        let (boom, goal) = (risen.boom, limits.ceiling.distance);
        let longest = if level.profile.collision.hard_limit { limits.hard.distance } else { f32::INFINITY };
        let span = d.max(limits.ease_to.distance).min(longest);
        let close = &level.profile.close;
        let reach = span + sidestep::farthest(level) + close.lift.abs() + close.side.abs() + boom.radius;
        // Without the hard limit, or in grace, the eye has to be kept out of occluders too.
        let past_safe = span > risen.safe.distance;
        if !past_safe && level.nearest(boom.pivot, reach, PROPS).is_none() {
            *self = Self { sidestep: self.sidestep.clone(), ..Self::default() };
            return Along { risen: *risen, solids: None };
        }
        let layers = if self.boxed_in { PROPS } else { Layers::SOLID };
        let solids =
            Overlap::new(level, boom, span, if past_safe { layers.with(level.walls()) } else { layers });
        let rest = solids.obstruction(goal).map(|obstruction| {
            let towards = |from, to| solids.free_towards(from, obstruction, to);
            let rest = towards(goal, d.min(goal)).or_else(|| towards(d.min(goal), 0.0));
            rest.unwrap_or(Limit::solid(0.0, obstruction.object)).at_least(level.least_length())
        });
        // A solid is not crossed for a place that is about to be taken.
        let face = |from: f32, to: f32| {
            let radius = (boom.radius - SKIN).max(0.0);
            level.sweep(
                boom.at(from),
                boom.direction * (to - from).signum(),
                (to - from).abs(),
                radius,
                layers,
            )
        };
        let is_taken_soon = |share: &f32| {
            let (_, soon) = forecast.expected(level, share * DODGE_TIME);
            level.nearest(soon.at(goal), soon.radius - SKIN, layers).is_some()
        };
        let rest = rest.or_else(|| {
            let from = (d - 2.0 * boom.radius).max(0.0);
            let near_face = face(from, goal)
                .filter(|_| d < goal)
                .filter(|_| [0.2, 0.4, 0.7].iter().any(is_taken_soon))?;
            Some(Limit::solid((from + near_face.distance - 2.0 * SKIN).max(0.0), near_face.object))
        });
        let has_room_to_spare =
            || face(goal, d).is_some_and(|far| far.distance > ROOM_TO_SPARE * level.size());
        self.wait = Wait::advance(self.wait, rest, d, dt).filter(|_| rest.is_some() || !has_room_to_spare());
        if let Some(wait) = self.wait {
            limits.add_ceiling(rest.unwrap_or(limits.ceiling).min(wait.rest.at_least(d)));
        }
        Along { risen: *risen, solids: Some(solids) }
    }

    /// Takes the eye out of any prop that `step` would put it in.
    pub fn clear(
        &mut self,
        level: &Level<'_>,
        along: &Along<'_>,
        from: f32,
        step: Step,
        limits: &Limits,
        dt: f32,
    ) -> Cleared {
        let (risen, any_near) = (&along.risen, along.solids.is_some());
        if !any_near && self.sidestep.is_at_rest() {
            return Cleared::default();
        }
        let (boom, ceiling) = (risen.boom, limits.ceiling.distance);
        let leave = |overlap: &Overlap<'_>, distance: f32| {
            let free =
                free_place(overlap, distance, from, ceiling)?.at_least(level.least_length().min(distance));
            // Thrown out of an occluder, the camera has been pulled in, as far as zoom is concerned.
            let by_occluder = free.object == risen.safe.object;
            Some(if by_occluder {
                Limit { beyond: Beyond::Occluder, why: Rule::HardLimit, ..free }
            } else {
                free
            })
        };
        let mut free = along.solids.as_ref().and_then(|solids| leave(solids, step.metres()));
        let d = free.map_or(step.metres(), |free| free.distance);
        if !self.boxed_in {
            if let Some(aside) = self.sidestep.advance(level, risen, d, dt) {
                return Cleared {
                    free,
                    aside,
                    stepping_round: self.sidestep.object().filter(|_| aside != Vec3::ZERO),
                    any_near,
                };
            }
            free = leave(&Overlap::new(level, boom, d, PROPS), d).or(free);
        }
        let in_the_way =
            |distance| level.nearest(boom.at(distance), boom.radius + 2.0 * SKIN, Layers::SLIM).is_some();
        self.boxed_in = free.is_some() || self.wait.is_some() || in_the_way(ceiling);
        Cleared { free, any_near, ..Cleared::default() }
    }
}

/// Where the camera has to go if `distance` is not free: across the object if it has grown `from` a shorter length and
/// there is room before `ceiling`, else in to the farthest free place.
fn free_place(overlap: &Overlap<'_>, distance: f32, from: f32, ceiling: f32) -> Option<Limit> {
    let obstruction = overlap.obstruction(distance)?;
    let towards = |end: f32| overlap.free_towards(distance, obstruction, end);
    let across = || towards(ceiling.max(distance));
    // Where it just was comes first, since a search could step over a gap that narrow.
    let inward = || towards(from.min(distance)).or_else(|| towards(0.0));
    let free = if distance > from { across().or_else(inward) } else { inward().or_else(across) };
    // With no room for the sphere anywhere, the pivot is the best place left.
    Some(free.unwrap_or(Limit::solid(0.0, obstruction.object)))
}

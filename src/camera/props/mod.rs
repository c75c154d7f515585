//! Solid and slim objects, which may hide the character but which the camera stays out of.

mod overlap;
mod sidestep;

use glam::Vec3;

use super::ObjectId;
use super::dodge::Risen;
use super::length::{Length, Step};
use super::level::Level;
use super::limit::{Beyond, Limit, Limits, Rule};
use super::tuning::{ARRIVED, ROOM_TO_SPARE, SKIN, STAYED_FREE};
use super::world::Layers;
pub(crate) use overlap::Overlap;
use sidestep::Sidestep;

pub(super) const PROPS: Layers = Layers::SOLID.with(Layers::SLIM);

/// What it takes to keep the eye out of props.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cleared {
    /// Where on the boom it has to go instead.
    pub free: Option<Limit>,
    /// Its step round something slim, and that object.
    pub aside: Vec3,
    pub stepping_round: Option<ObjectId>,
    /// There are props near the boom at all.
    pub any_near: bool,
}

/// The props along this frame's boom.
pub(super) struct Along<'a> {
    solids: Option<Overlap<'a>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Props {
    /// The solid that the camera last rested on, and the seconds for which it still waits there.
    resting_on: Option<(ObjectId, f32)>,
    sidestep: Sidestep,
    /// There was no way round something slim, so it counts as a solid until it is out of the way.
    boxed_in: bool,
}

impl Props {
    /// Lowers the ceiling if it lies in a solid. The camera then waits before it trusts a place that has come free, so
    /// that neither a fence nor a sway throws it to and fro; room to spare beyond the solid ends the wait.
    pub fn limit<'a>(
        &mut self,
        level: &Level<'a>,
        risen: &Risen,
        length: &Length,
        limits: &mut Limits,
        dt: f32,
    ) -> Along<'a> {
        let (boom, d, goal) = (risen.boom, length.metres(), limits.ceiling.distance);
        let span = d.max(limits.ease_to.distance);
        let reach = span / 2.0 + sidestep::farthest(level) + boom.radius;
        // Without the hard limit, or in grace, the eye has to be kept out of occluders too.
        let past_safe = span > risen.safe.distance;
        if !past_safe && level.nearest(boom.at(span / 2.0), reach, PROPS).is_none() {
            *self = Self { sidestep: self.sidestep.clone(), ..Self::default() };
            return Along { solids: None };
        }
        let layers = if self.boxed_in { PROPS } else { Layers::SOLID };
        let solids =
            Overlap::new(level, boom, span, if past_safe { layers.with(level.occluders) } else { layers });
        self.resting_on =
            self.resting_on.map(|(object, left)| (object, left - dt)).filter(|rest| rest.1 > 0.0);
        if let Some(obstruction) = solids.obstruction(goal) {
            let rest = solids
                .free_towards(goal, obstruction, d.min(goal))
                .or_else(|| solids.free_towards(d.min(goal), obstruction, 0.0));
            let rest = rest.unwrap_or(Limit::solid(0.0, obstruction.object));
            limits.add_ceiling(rest);
            if rest.distance < d + 5.0 * ARRIVED * span && length.state() != super::State::Returning {
                self.resting_on = rest.object.map(|object| (object, STAYED_FREE));
            }
        } else if self.resting_on.is_some() {
            let far_face =
                level.sweep(boom.at(goal), -boom.direction, goal - d, (boom.radius - SKIN).max(0.0), layers);
            self.resting_on
                .take_if(|_| far_face.is_some_and(|face| face.distance > ROOM_TO_SPARE * level.size()));
        }
        if let Some((object, _)) = self.resting_on {
            limits.add_ceiling(Limit::solid(d, object));
        }
        Along { solids: Some(solids) }
    }

    /// Takes the eye out of any prop that `step` would put it in.
    pub fn clear(
        &mut self,
        level: &Level<'_>,
        along: &Along<'_>,
        risen: &Risen,
        from: f32,
        step: Step,
        limits: &Limits,
        dt: f32,
    ) -> Cleared {
        let any_near = along.solids.is_some();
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
        self.boxed_in = free.is_some() || self.resting_on.is_some() || in_the_way(ceiling);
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

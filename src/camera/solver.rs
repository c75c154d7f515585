//! The Boomlab model: one frame, stage by stage.

use glam::Vec3;

use super::boom::{Boom, Look};
use super::fades::Fades;
use super::frame::{Limit, Rule};
use super::level::{Level, SKIN};
use super::motion::Motion;
use super::overlap::{Crossing, Overlap};
use super::pivot::Pivot;
use super::probes::Probes;
use super::rise::Rise;
use super::sidestep::Sidestep;
use super::timing::Timing;
use super::whiskers::{self, Goal, Present};
use super::world::Layers;
use super::zoom::{Zoom, Zoomed};
use super::{CollisionWorld, Frame, Input, State};

/// A cut eases by this many seconds, which is to say all the way.
const FOR_EVER: f32 = 1e3;

#[derive(Clone, Debug)]
pub(super) struct Solver {
    motion: Motion,
    pivot: Pivot,
    last_wanted: f32,
    rise: Rise,
    timing: Timing,
    crossing: Crossing,
    sidestep: Sidestep,
    /// There was no way round something slim, so it counts as a solid until it is out of the way.
    boxed_in: bool,
    fades: Fades,
}

impl Solver {
    pub fn new(input: &Input) -> Self {
        Self {
            motion: Motion::at_rest(input.feet.into(), Look::new(input.yaw, input.pitch)),
            pivot: Pivot::at(input.feet.into()),
            last_wanted: 0.0,
            rise: Rise::default(),
            timing: Timing::default(),
            crossing: Crossing::default(),
            sidestep: Sidestep::default(),
            boxed_in: false,
            fades: Fades::default(),
        }
    }

    pub fn update<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        input: &Input,
        zoom: &mut Zoom,
        probes: &mut Probes,
        dt: f32,
    ) -> Frame {
        let (profile, own_look) = (level.profile, Look::new(input.yaw, input.pitch));
        let dt = if input.cut { FOR_EVER } else { dt };
        self.timing.begin_frame();
        self.motion.observe(input.feet.into(), own_look, dt);

        let placed = self.pivot.place(level, input.feet.into(), own_look, self.motion.velocity(), dt);
        let own_boom = placed.boom(level, own_look);
        let (wanted, zoomed) = self.zoom(level, &own_boom, zoom, input.zoom);
        let own_safe = level.safe_distance(&own_boom, wanted);
        let (look, boom, safe) = self.rise.advance(level, own_look, own_boom, own_safe, wanted, dt);

        let length = if input.cut { safe.distance } else { self.timing.length() };
        let allowed = self.timing.grace(profile, safe, dt).at_least(level.least_length());
        let present = Present { placed, look, boom, motion: &self.motion, length, wanted, safe: allowed };
        let mut goal = whiskers::goal(level, &present, probes);
        self.pivot.make_way(level, &present, &mut goal);
        if input.cut {
            self.timing.restart(&goal);
        } else {
            self.timing.advance(
                profile,
                &goal,
                self.motion.orbits_faster_than(profile.timing.hold_orbit_speed),
                dt,
            );
        }

        // Limit after easing: an eased value lags, and the lag would be spent inside the wall.
        if profile.collision.hard_limit && self.timing.length() > allowed.distance {
            self.timing.force(allowed.forced(), dt);
        }
        let sidestep = self.leave_objects(level, &boom, look, safe, &goal, dt);
        let length = self.timing.settle(profile, &goal, wanted, dt);
        self.fades.advance(level, boom.pivot, boom.at(length.distance) + sidestep, dt);

        Frame {
            character_opacity: self.fades.character,
            fades: self.fades.objects,
            eased_distance: self.timing.eased_length().max(length.distance),
            rise: look.pitch - own_look.pitch,
            sidestep,
            stepping_round: self.sidestep.object().filter(|_| sidestep != Vec3::ZERO),
            zoom_ignored: zoomed == Zoomed::Ignored,
            ..Frame::plain(boom.pivot + sidestep, look, length, own_safe.distance, wanted, self.timing.state)
        }
    }

    /// Applies the player's zoom, and returns the wanted distance.
    fn zoom<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        boom: &Boom,
        zoom: &mut Zoom,
        metres: f32,
    ) -> (f32, Zoomed) {
        let (state, length) = (self.timing.state_for_zoom(metres), self.timing.length());
        let safe = |wanted| level.safe_distance(boom, wanted).distance;
        let zoomed = zoom.apply(level.profile, metres, state, length, safe);
        let wanted = zoom.wanted(level.profile, level.profile.collision.closest_distance);
        let grown = wanted - std::mem::replace(&mut self.last_wanted, wanted);
        let length = match zoomed {
            Zoomed::To(length) => length,
            // Only as far as the wall, or a camera with no hard limit would be zoomed through it.
            _ if state == State::Free && grown > 0.0 && self.timing.cause.rule != Rule::Guard => {
                safe(length + grown).max(length)
            }
            _ => length,
        };
        self.timing.shift_to(length.min(wanted));
        (wanted, zoomed)
    }

    /// Takes the camera out of any solid or occluder, and returns its step round anything slim.
    fn leave_objects<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        boom: &Boom,
        look: Look,
        safe: Limit,
        goal: &Goal,
        dt: f32,
    ) -> Vec3 {
        let (length, shown) = (self.timing.length(), self.timing.shown());
        let layers = if length > safe.distance { level.occluders.with(Layers::SOLID) } else { Layers::SOLID };
        let heading_for = self.timing.heading_for(goal);
        let mut leave = |timing: &mut Timing, layers| {
            let overlap = Overlap { world: level.world(), filter: level.filter(layers), boom: *boom };
            if let Some(free) = self.crossing.resolve(&overlap, length, shown, heading_for, dt) {
                // Thrown out of an occluder, the camera has been pulled in, as far as zoom is concerned.
                let rule = if free.object == safe.object { safe.forced().rule } else { Rule::Overlap };
                timing.force(free.by(rule).at_least(level.least_length().min(length)), dt);
            }
        };
        if !self.boxed_in {
            leave(&mut self.timing, layers);
            if let Some(offset) = self.sidestep.advance(level, boom, look, self.timing.length(), dt) {
                return offset;
            }
        }
        leave(&mut self.timing, layers.with(Layers::SLIM));
        let in_the_way =
            |distance| level.nearest(boom.at(distance), boom.radius + SKIN, Layers::SLIM).is_some();
        self.boxed_in = in_the_way(self.timing.length()) || in_the_way(goal.ceiling.distance);
        Vec3::ZERO
    }
}

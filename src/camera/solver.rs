//! The Boomlab model: one frame, stage by stage.

use glam::Vec3;

use super::boom::{Boom, Look};
use super::fades::Fades;
use super::frame::{Limit, Rule};
use super::level::{Level, SKIN};
use super::motion::Motion;
use super::overlap::Overlap;
use super::pivot::Pivot;
use super::probes::Probes;
use super::sidestep::Sidestep;
use super::spring::Spring;
use super::timing::Timing;
use super::whiskers::{self, Goal, Present};
use super::world::Layers;
use super::zoom::{Zoom, Zoomed};
use super::{CollisionWorld, Frame, Input, State, rise};
use crate::profile::WhenCramped;

/// A cut eases by this many seconds, which is to say all the way.
const FOR_EVER: f32 = 1e3;

#[derive(Clone, Debug)]
pub(super) struct Solver {
    motion: Motion,
    pivot: Pivot,
    last_wanted: f32,
    rise: Spring,
    timing: Timing,
    sidestep: Sidestep,
    fades: Fades,
}

impl Solver {
    pub fn new(input: &Input) -> Self {
        Self {
            motion: Motion::at_rest(input.feet.into(), Look::new(input.yaw, input.pitch)),
            pivot: Pivot::at(input.feet.into()),
            last_wanted: 0.0,
            rise: Spring::default(),
            timing: Timing::default(),
            sidestep: Sidestep::default(),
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
        let (profile, collision) = (level.profile, &level.profile.collision);
        let dt = if input.cut { FOR_EVER } else { dt };
        let own_look = Look::new(input.yaw, input.pitch);
        self.motion.observe(input.feet.into(), own_look, dt);

        let placed = self.pivot.place(level, input.feet.into(), own_look, self.motion.velocity(), dt);
        let own_boom = if placed.room > collision.sphere_radius + SKIN {
            Boom { pivot: placed.pivot, direction: own_look.direction(), radius: collision.sphere_radius }
        } else {
            level.boom(placed.pivot, own_look.direction())
        };
        let shown = self.timing.length();
        let (wanted, zoomed) = self.zoom(level, &own_boom, zoom, input.zoom);
        let own_safe = level.safe_distance(&own_boom, wanted);

        let rise = self.rise.advance(
            rise::needed(level, &own_boom, own_look, own_safe.distance),
            profile.timing.clip_time,
            dt,
        );
        let look = own_look.turned(0.0, rise);
        let (boom, safe) = if rise == 0.0 {
            (own_boom, own_safe)
        } else {
            let boom = Boom { direction: look.direction(), ..own_boom };
            (boom, own_safe.at_least(collision.closest_distance).min(level.safe_distance(&boom, wanted)))
        };

        let length = if input.cut { safe.distance } else { self.timing.length() };
        let in_grace = self.timing.in_grace(profile, safe.distance, dt);
        let allowed = if in_grace { Limit { distance: length, rule: Rule::Grace, ..safe } } else { safe };
        let allowed = allowed.at_least(least_length(level));
        let present = Present { placed, look, boom, motion: &self.motion, length, wanted, safe: allowed };
        let mut goal = whiskers::goal(level, &present, probes);
        goal.lower_to(
            self.pivot.make_way(level, &placed, &boom, length, allowed).at_least(least_length(level)),
        );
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
        let eased = self.timing.length();
        if collision.hard_limit && eased > allowed.distance {
            self.timing.force(allowed.by(Rule::HardLimit), shown, dt);
        }
        let sidestep = self.leave_objects(level, &boom, look, safe, &goal, (shown, input.cut), dt);
        let before = if input.cut { self.timing.length() } else { length.min(shown) };
        let stopped = self.timing.length() < eased;
        let length = self.timing.settle(profile, &goal, wanted, before, stopped, dt);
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
        let (state, length) = (self.timing.state_for_zoom(), self.timing.length());
        let zoomed = zoom
            .apply(level.profile, metres, state, length, |wanted| level.safe_distance(boom, wanted).distance);
        let wanted = zoom.wanted(level.profile, level.profile.collision.closest_distance);
        let grown = (wanted - std::mem::replace(&mut self.last_wanted, wanted)).max(0.0);
        self.timing.shift_to(
            match zoomed {
                Zoomed::To(length) => length,
                // Only as far as the wall, or a camera with no hard limit would be zoomed through it.
                _ if state == State::Free && grown > 0.0 => {
                    level.safe_distance(boom, length + grown).distance.max(length)
                }
                _ => length,
            }
            .min(wanted),
        );
        (wanted, zoomed)
    }

    /// Takes the camera out of any solid or occluder, and returns its step round anything slim.
    #[expect(clippy::too_many_arguments, reason = "the stages before it each add one")]
    fn leave_objects<W: CollisionWorld + ?Sized>(
        &mut self,
        level: &Level<'_, W>,
        boom: &Boom,
        look: Look,
        safe: Limit,
        goal: &Goal,
        (shown, cut): (f32, bool),
        dt: f32,
    ) -> Vec3 {
        let length = self.timing.length();
        let layers = if length > safe.distance { level.occluders.and(Layers::SOLID) } else { Layers::SOLID };
        let leave = |timing: &mut Timing, layers| {
            let overlap = Overlap { world: level.world(), filter: level.filter(layers), boom: *boom };
            if let Some(free) = overlap.resolve(length, length > shown && !cut, goal.ceiling.distance) {
                // Thrown out of an occluder, the camera has been pulled in, as far as zoom is concerned.
                let rule = if free.object == safe.object { Rule::HardLimit } else { Rule::Overlap };
                timing.force(free.by(rule).at_least(least_length(level).min(length)), shown, dt);
            }
        };
        leave(&mut self.timing, layers);
        self.sidestep.advance(level, boom, look, self.timing.length(), dt).unwrap_or_else(|| {
            leave(&mut self.timing, layers.and(Layers::SLIM));
            Vec3::ZERO
        })
    }
}

/// The length that no obstacle may take the boom below.
fn least_length<W: ?Sized>(level: &Level<'_, W>) -> f32 {
    let collision = &level.profile.collision;
    if collision.when_cramped == WhenCramped::KeepDistance { collision.closest_distance } else { 0.0 }
}

//! Models of the engines' own cameras, flaws included, written from descriptions of their behaviour.

mod cinemachine;
mod lyra;
mod unity;

use glam::Vec3;

use super::boom::{Boom, Look};
use super::follow::Follow;
use super::frame::Asked;
use super::level::Level;
use super::limit::{Limit, Rule};
use super::probes::{Probe, ProbeKind, Probes};
use super::rig::{Report, Wish};
use super::zoom::Zoom;
use super::{Frame, Hit, Input, State, Sweep};
use crate::profile::Model;

/// A boom within this many metres of a length has arrived there.
const ARRIVED: f32 = 0.01;

/// What an engine's model is given to work out one frame.
struct Step<'a> {
    level: &'a Level<'a>,
    boom: Boom,
    look: Look,
    wanted: f32,
    safe: Limit,
    /// Seconds since the last frame, or `None` on a cut, where nothing eases.
    dt: Option<f32>,
    probes: &'a mut Probes,
}

impl Step<'_> {
    /// Sweeps against the model's one collision mask, and keeps the probe for drawing.
    fn cast(&mut self, sweep: Sweep) -> Option<Hit> {
        let (from, radius) = (sweep.origin.into(), sweep.radius);
        let hit = self.level.sweep(from, sweep.direction.into(), sweep.length, radius, self.level.occluders);
        let to = sweep.at(hit.map_or(sweep.length.max(0.0), |hit| hit.distance));
        self.probes.push(Probe { kind: ProbeKind::Whisker, from, to, radius, hit: hit.is_some() });
        hit
    }
}

/// What a model made of a frame: the boom's length, and where it is heading.
struct Eased {
    length: f32,
    goal: Limit,
}

fn stopped_by(hit: Hit, distance: f32) -> Limit {
    Limit::occluder(distance, hit.object)
}

/// The state of whichever engine's model is running.
#[derive(Clone, Debug)]
pub(super) struct EngineModel {
    follow: Follow,
    last_feet: Vec3,
    stride: Vec3,
    last: Limit,
    last_wanted: f32,
    unity: unity::WallClip,
    cinemachine: cinemachine::Correction,
    lyra: lyra::Feelers,
}

impl EngineModel {
    pub fn new(input: &Input) -> Self {
        Self {
            follow: Follow::default(),
            last_feet: input.feet.into(),
            stride: Vec3::ZERO,
            last: Limit::default(),
            last_wanted: 0.0,
            unity: unity::WallClip::default(),
            cinemachine: cinemachine::Correction::default(),
            lyra: lyra::Feelers::default(),
        }
    }

    pub fn report(&self) -> Report {
        Report { stride: self.stride, ..Report::default() }
    }

    pub fn update(
        &mut self,
        level: &Level<'_>,
        input: &Input,
        wish: &Wish,
        zoom: &mut Zoom,
        probes: &mut Probes,
        dt: f32,
    ) -> Frame {
        let (profile, look) = (level.profile, wish.look);
        let [start, pivot] = self.pivot(level, input.feet.into(), look, dt);
        let has_zoom = profile.model != Model::UnityWallClip;
        let takes_zoom = has_zoom && (wish.span.takes_zoom || input.cut);
        if takes_zoom {
            zoom.add(&wish.span, input.zoom);
        }
        let (wanted, zoomed) = if has_zoom {
            (zoom.wanted(&wish.span), zoom.reached(&wish.span))
        } else {
            (profile.rig.distance, 0.0)
        };
        // The sweep runs to the camera's wanted place. From beside the pivot that is slantwise, and a little longer.
        let (direction, reach) = if start == pivot {
            (look.direction(), wanted)
        } else {
            (pivot - start + look.direction() * wanted).normalize_and_length()
        };
        let (boom, straightened) =
            (level.boom(start, direction), if start == pivot { 1.0 } else { wanted / reach });
        let safe = level.safe_distance(&boom, reach);
        let mut step =
            Step { level, boom, look, wanted: reach, safe, dt: (!input.cut).then_some(dt), probes };
        let eased = match profile.model {
            Model::UnityWallClip => self.unity.advance(&mut step),
            Model::CinemachineFollow => self.cinemachine.third_person_follow(&step),
            Model::CinemachineDeoccluder => self.cinemachine.deoccluder(&mut step),
            Model::Lyra => self.lyra.advance(&mut step),
            Model::SpringArm | Model::Boomlab => Eased { length: safe.distance, goal: safe },
        };
        let pivot = if start == pivot { pivot } else { start.lerp(pivot, eased.length / reach) };
        let goal = Limit { distance: eased.goal.distance * straightened, ..eased.goal };
        let eased = Eased { length: eased.length * straightened, goal };
        let (state, length) = self.describe(&eased, wanted, input.cut);
        Frame {
            zoom_ignored: !takes_zoom && input.zoom != 0.0 && !input.cut,
            ..Frame::plain(
                (&profile.lens, Asked::new(wish, zoomed)),
                pivot,
                look,
                length,
                safe.distance * straightened,
                wanted,
                state,
            )
        }
    }

    /// Where the sweep starts, and the pivot. Only Cinemachine damps them.
    fn pivot(&mut self, level: &Level<'_>, feet: Vec3, look: Look, dt: f32) -> [Vec3; 2] {
        let (model, rig) = (level.profile.model, &level.profile.rig);
        let damped = matches!(model, Model::CinemachineFollow | Model::CinemachineDeoccluder);
        let moved = feet - std::mem::replace(&mut self.last_feet, feet);
        if dt > 0.0 {
            self.stride = moved / (dt * level.size());
        }
        let most_lag = Vec3::INFINITY.with_y(rig.distance / 4.0);
        let head = feet
            + if damped { self.follow.head(rig, moved, most_lag, dt) } else { Vec3::Y * rig.pivot_height };
        let (side, offset) = (look.right() * rig.shoulder_offset.signum(), rig.shoulder_offset.abs());
        let radius = 1.05 * level.profile.collision.sphere_radius;
        let start = match model {
            Model::SpringArm | Model::Lyra => 0.0,
            Model::CinemachineFollow => {
                level.sweep(head, side, offset, radius, level.occluders).map_or(offset, |hit| hit.distance)
            }
            _ => offset,
        };
        [head + side * start, head + side * offset]
    }

    /// Names what the boom is doing, which the engines do not do themselves.
    fn describe(&mut self, eased: &Eased, wanted: f32, cut: bool) -> (State, Limit) {
        let Eased { length, goal } = *eased;
        let zoomed = (wanted - std::mem::replace(&mut self.last_wanted, wanted)).min(0.0);
        let moved = if cut { 0.0 } else { length - self.last.distance - zoomed };
        let state = if length.min(goal.distance) > wanted - ARRIVED {
            State::Free
        } else if length > goal.distance + ARRIVED || moved < -ARRIVED / 10.0 {
            State::PullingIn
        } else if length > goal.distance - ARRIVED {
            if goal.why == Rule::HoldTime { State::Holding } else { State::Blocked }
        } else {
            State::Returning
        };
        let cause = match state {
            State::Free => Limit::wanted(wanted),
            _ if goal.object.is_some() && state != State::Returning => goal,
            _ => self.last,
        };
        self.last = Limit { distance: length, ..cause };
        (state, self.last)
    }
}

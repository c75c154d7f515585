//! The camera that a game ships: [`Camera`], and the [`CollisionWorld`] that it runs on.
//!
//! It has no clock and does no I/O. The same inputs give the same frames, bit for bit, on one build and machine.

mod avoid;
mod blocker;
mod boom;
mod close;
mod dodge;
mod eye;
mod fades;
mod follow;
mod forecast;
mod frame;
mod hold;
mod input;
mod length;
mod level;
mod limit;
mod models;
mod motion;
mod pose;
mod probes;
mod props;
mod rig;
mod solver;
mod spring;
mod state;
mod swap;
mod tuning;
mod whiskers;
mod world;
mod zones;
mod zoom;

pub use frame::Frame;
pub use input::{Input, Side};
pub use state::State;
pub use world::{CollisionWorld, Filter, Hit, Layer, Mover, ObjectId, Surface, Sweep, Vector};
pub use zones::{Zone, ZoneTracker};
#[cfg(feature = "sandbox")]
pub(crate) use {
    boom::{Boom, Look, STEEPEST_PITCH, shortest_turn},
    limit::Rule,
    probes::ProbeKind,
    props::Overlap,
    spring::blend,
    world::Layers,
};
pub(crate) use {level::Level, probes::Probe};

use std::cell::Cell;

use crate::profile::{Model, Profile};
use models::EngineModel;
use probes::Probes;
use rig::Rig;
use solver::Solver;
use zoom::{Span, Zoom};

/// One third-person camera. It holds what has to last from frame to frame; the settings stay in the profile.
#[derive(Clone, Debug, Default)]
pub struct Camera {
    running: Option<Running>,
    zoom: Zoom,
    probes: Probes,
}

#[derive(Clone, Debug)]
struct Running {
    model: Model,
    last_input: Input,
    rig: Rig,
    solver: Solver,
    engine: EngineModel,
}

impl Camera {
    /// A camera whose first update is a cut.
    pub fn new() -> Self {
        Self::default()
    }

    /// Moves the camera on by `dt` seconds. Call it once a frame, after the character has moved.
    ///
    /// It allocates nothing. Input that is not finite is replaced by the last frame's, and a `dt` that is negative
    /// or not finite counts as zero. A change of model is a cut.
    pub fn update<W: CollisionWorld + ?Sized>(
        &mut self,
        profile: &Profile,
        world: &W,
        input: Input,
        dt: f32,
    ) -> Frame {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        let last = self.running.as_ref().map_or(Input::new([0.0; 3], 0.0, 0.0), |running| running.last_input);
        let mut input = input.or(&last);
        if input.cut || self.running.as_ref().is_none_or(|running| running.model != profile.model) {
            input.cut = true;
            self.running = None;
        }
        let running = self.running.get_or_insert_with(|| Running {
            model: profile.model,
            last_input: input,
            rig: Rig::new(profile, &input),
            solver: Solver::new(&input),
            engine: EngineModel::new(&input),
        });
        running.last_input = input;
        self.probes.clear();
        let (world, queries) = (world::Borrowed(world), Cell::new(0));
        let Running { rig, solver, engine, .. } = running;
        let report = if profile.model == Model::Boomlab { solver.report() } else { engine.report() };
        let wish = rig.advance(profile, &input, report, if input.cut { 0.0 } else { dt });
        let level = Level::new(&world, profile, &queries).with_settings(&wish.settings);
        match profile.model {
            Model::Boomlab => solver.update(&level, &input, &wish, &mut self.zoom, &mut self.probes, dt),
            _ => engine.update(&level, &input, &wish, &mut self.zoom, &mut self.probes, dt),
        }
    }

    /// Sets the base's wanted distance outright, in metres, as when a saved game is loaded. It is kept within the zoom limits.
    pub fn set_wanted_distance(&mut self, profile: &Profile, metres: f32) {
        if metres.is_finite() {
            self.zoom = Zoom::default();
            self.zoom
                .add(&Span::new(profile.rig.distance, &profile.zoom, 0.0), metres - profile.rig.distance);
        }
    }

    /// The whiskers and other probes of the last update.
    pub(crate) fn probes(&self) -> &[Probe] {
        self.probes.as_slice()
    }
}

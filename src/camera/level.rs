//! The game's world as one profile sees it: its layers, its ignored tags, its sphere and its size.

use std::cell::Cell;

use arrayvec::ArrayVec;
use glam::Vec3;

use super::boom::Boom;
use super::limit::Limit;
use super::tuning::{SKIN, SWEEP_ERROR};
use super::world::Layers;
use super::{CollisionWorld, Filter, Hit, Mover, ObjectId, Sweep};
use crate::profile::{Model, Profile, Solids, WhenCramped};

/// What neither the character nor the pivot passes through.
pub(super) const BARRIERS: Layers = Layers::WALL.with(Layers::SOLID);

/// Objects that a query leaves out.
pub(crate) type Excluded = ArrayVec<ObjectId, 8>;

/// A world and the profile that looks at it. Every query of the solver goes through here, and is counted.
#[derive(Clone, Copy)]
pub(crate) struct Level<'a> {
    world: &'a dyn CollisionWorld,
    /// The settings in force on this frame.
    pub profile: &'a Profile,
    ignore_tags: &'a [String],
    size: f32,
    /// The layers that pull the camera in.
    pub occluders: Layers,
    excluded: &'a [ObjectId],
    queries: &'a Cell<u32>,
    /// The count of queries at which work that can be done without is left out.
    allowance: u32,
}

impl<'a> Level<'a> {
    pub fn new(world: &'a dyn CollisionWorld, profile: &'a Profile, queries: &'a Cell<u32>) -> Self {
        let occluders = Layers::WALL.with(Layers::BLOCKER);
        let occluders = match (profile.collision.solids, profile.model) {
            (Solids::JumpAcross, _) => occluders,
            (Solids::PullIn, Model::Boomlab) => occluders.with(Layers::SOLID),
            // A stock camera has one collision mask.
            (Solids::PullIn, _) => occluders.with(Layers::SOLID).with(Layers::SLIM),
        };
        // A pivot at the feet says nothing of the character's size, so there the sphere does.
        let size = profile.rig.pivot_height.max(3.0 * profile.collision.sphere_radius) / 1.6;
        let ignore_tags = &profile.collision.ignore_tags;
        Self { world, profile, ignore_tags, size, occluders, excluded: &[], queries, allowance: u32::MAX }
    }

    /// The level with one frame's `settings`. Its tags and its size stay the profile's: a crouch makes no dwarf.
    pub fn with_settings(self, settings: &'a Profile) -> Self {
        Self { profile: settings, ..self }
    }

    /// The level without `objects`.
    pub fn excluding(self, objects: &'a [ObjectId]) -> Self {
        Self { excluded: objects, ..self }
    }

    /// The level for a stage that has to stop once the update has made `allowance` queries.
    pub fn allowing(self, allowance: u32) -> Self {
        Self { allowance, ..self }
    }

    /// The level with `count` queries of its allowance kept back.
    pub fn keeping(self, count: u32) -> Self {
        self.allowing(self.allowance.saturating_sub(count))
    }

    /// Whether this stage may make `count` more queries.
    pub fn can_spare(&self, count: u32) -> bool {
        self.queries.get().saturating_add(count) <= self.allowance
    }

    /// The character's size: 1 for a person.
    pub fn size(&self) -> f32 {
        self.size
    }

    /// The occluders without the blockers, which stop only the camera.
    pub fn walls(&self) -> Layers {
        self.occluders.without(Layers::BLOCKER)
    }

    /// The length that no obstacle may take the boom below.
    pub fn least_length(&self) -> f32 {
        let collision = &self.profile.collision;
        if collision.when_cramped == WhenCramped::KeepDistance { collision.closest_distance } else { 0.0 }
    }

    fn counted_filter(&self, layers: Layers) -> Filter<'a> {
        self.queries.set(self.queries.get().saturating_add(1));
        Filter { layers, ignore_tags: self.ignore_tags, excluded: self.excluded }
    }

    pub fn sweep(
        &self,
        from: Vec3,
        direction: Vec3,
        length: f32,
        radius: f32,
        layers: Layers,
    ) -> Option<Hit> {
        if length <= 0.0 {
            return None;
        }
        self.world.sweep(&Sweep::new(from, direction, length, radius), &self.counted_filter(layers))
    }

    pub fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        self.world.nearest(point.into(), reach, &self.counted_filter(layers))
    }

    pub fn movers(&self, point: Vec3, reach: f32, layers: Layers, report: &mut dyn FnMut(Mover)) {
        self.world.movers(point.into(), reach, &self.counted_filter(layers), report);
    }

    /// The first contact with an object that `counts`. Engines cannot be asked about one object alone, so those that
    /// are met first join `others`, which later sweeps leave out. It finds nothing once the queries are spent.
    pub fn sweep_for(
        &self,
        counts: impl Fn(ObjectId) -> bool,
        others: &mut Excluded,
        sweep: impl Fn(&Level<'_>) -> Option<Hit>,
    ) -> Option<Hit> {
        while self.can_spare(1) {
            let hit = sweep(&self.excluding(others))?;
            if counts(hit.object) {
                return Some(hit);
            }
            others.try_push(hit.object).ok()?;
        }
        None
    }

    /// The share of `way` that a sphere gets along, and the normal of what stops it. It ends clear of that
    /// surface even in an engine with coarse sweeps, so another sweep can start there.
    pub fn reach(&self, from: Vec3, way: Vec3, radius: f32, layers: Layers) -> (f32, Option<Vec3>) {
        let (direction, length) = way.normalize_and_length();
        // It looks a little further, for a surface that the sphere would end up all but touching.
        let early = SKIN + length * SWEEP_ERROR;
        let hit =
            self.sweep(from, direction, if length > 0.0 { length + early } else { 0.0 }, radius, layers);
        hit.map_or((1.0, None), |hit| {
            (((hit.distance - early) / length).clamp(0.0, 1.0), Some(hit.normal.into()))
        })
    }

    /// The biggest sphere up to `radius` that can start a sweep at `point`. A bigger one would start in a wall
    /// and miss it. Inside a shape no sphere fits, so the radius stays and that shape goes unseen.
    pub fn fitting_radius(&self, point: Vec3, radius: f32, layers: Layers) -> f32 {
        match self.nearest(point, radius + SKIN, layers) {
            Some(hit) if hit.distance > 0.0 => (hit.distance - SKIN).max(0.0),
            _ => radius,
        }
    }

    /// The boom from `pivot`, with the sphere that fits there.
    pub fn boom(&self, pivot: Vec3, direction: Vec3) -> Boom {
        let radius = self.fitting_radius(pivot, self.profile.collision.sphere_radius, self.walls());
        Boom { pivot, direction, radius }
    }

    /// Where `boom` first meets one of `layers` within `length`.
    pub fn contact(&self, boom: &Boom, length: f32, layers: Layers) -> Option<Hit> {
        // A sphere that was shrunk to fit stops this much early, and so keeps its full distance from a wall ahead.
        let shrunk_by = self.profile.collision.sphere_radius - boom.radius;
        let hit = self.sweep(boom.pivot, boom.direction, length + shrunk_by, boom.radius, layers)?;
        Some(Hit { distance: (hit.distance - shrunk_by).clamp(0.0, length), ..hit })
    }

    /// The longest boom up to `wanted` that no occluder blocks.
    pub fn safe_distance(&self, boom: &Boom, wanted: f32) -> Limit {
        let stop = |length, layers| {
            self.contact(boom, length, layers).map(|hit| Limit::occluder(hit.distance, hit.object))
        };
        let Some(limit) = stop(wanted, self.occluders) else { return Limit::wanted(wanted) };
        let closest = self.profile.collision.closest_distance.min(wanted);
        if limit.distance >= closest || self.profile.model != Model::Boomlab {
            return limit;
        }
        // A blocker cannot be seen, so stepping out of one is no reason to put the camera in the character's head.
        stop(closest, self.walls()).unwrap_or(limit.at_least(closest))
    }
}

//! The game's world as one profile sees it: its layers, its ignored tags and its sphere.

use glam::Vec3;

use super::boom::Boom;
use super::frame::{Limit, Rule};
use super::world::Layers;
use super::{CollisionWorld, Filter, Hit, ObjectId, Sweep};
use crate::profile::{Model, Profile, Solids, WhenCramped};

/// The gap, in metres, left between a sphere and a surface that it starts beside.
pub(super) const SKIN: f32 = 0.001;

/// A world and the profile that looks at it.
pub(crate) struct Level<'a, W: ?Sized> {
    world: &'a W,
    pub profile: &'a Profile,
    /// What pulls the camera in.
    pub occluders: Layers,
    only: Option<ObjectId>,
}

impl<'a, W: CollisionWorld + ?Sized> Level<'a, W> {
    pub fn new(world: &'a W, profile: &'a Profile) -> Self {
        let occluders = Layers::WALL.with(Layers::BLOCKER);
        let occluders = match (profile.collision.solids, profile.model) {
            (Solids::JumpAcross, _) => occluders,
            (Solids::PullIn, Model::Boomlab) => occluders.with(Layers::SOLID),
            // A stock camera has one collision mask.
            (Solids::PullIn, _) => occluders.with(Layers::SOLID).with(Layers::SLIM),
        };
        Self { world, profile, occluders, only: None }
    }

    /// The level with nothing in it but `object`.
    pub fn only(&self, object: ObjectId) -> Self {
        Self { only: Some(object), ..*self }
    }

    /// The occluders that have substance.
    pub fn walls(&self) -> Layers {
        self.occluders.without(Layers::BLOCKER)
    }

    /// The length that no obstacle may take the boom below.
    pub fn least_length(&self) -> f32 {
        let collision = &self.profile.collision;
        if collision.when_cramped == WhenCramped::KeepDistance { collision.closest_distance } else { 0.0 }
    }

    pub fn filter(&self, layers: Layers) -> Filter<'a> {
        Filter { ignore_tags: &self.profile.collision.ignore_tags, only: self.only, ..Filter::of(layers) }
    }

    pub fn world(&self) -> &'a W {
        self.world
    }

    pub fn sweep(
        &self,
        origin: Vec3,
        direction: Vec3,
        length: f32,
        radius: f32,
        layers: Layers,
    ) -> Option<Hit> {
        if length <= 0.0 {
            return None;
        }
        self.world.sweep(&Sweep::new(origin, direction, length, radius), &self.filter(layers))
    }

    pub fn nearest(&self, point: Vec3, reach: f32, layers: Layers) -> Option<Hit> {
        self.world.nearest(point.into(), reach, &self.filter(layers))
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

    /// The longest boom up to `wanted` that no occluder blocks.
    pub fn safe_distance(&self, boom: &Boom, wanted: f32) -> Limit {
        let collision = &self.profile.collision;
        // A sphere that was shrunk to fit stops this much early, and so keeps its full distance from a wall ahead.
        let shrunk_by = collision.sphere_radius - boom.radius;
        let stop = |length: f32, layers| {
            let hit = self.sweep(boom.pivot, boom.direction, length + shrunk_by, boom.radius, layers)?;
            let distance = (hit.distance - shrunk_by).clamp(0.0, length);
            Some(Limit { distance, rule: Rule::Sweep, object: Some(hit.object) })
        };
        let Some(limit) = stop(wanted, self.occluders) else { return Limit::wanted(wanted) };
        let closest = collision.closest_distance.min(wanted);
        if limit.distance >= closest || self.profile.model != Model::Boomlab {
            return limit;
        }
        // A blocker cannot be seen, so stepping out of one is no reason to put the camera in the character's head.
        stop(closest, self.walls()).unwrap_or(limit.at_least(closest))
    }
}

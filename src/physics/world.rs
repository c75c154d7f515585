//! A scene's objects in one tree of bounding boxes.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};

use super::pieces::Pieces;
use crate::camera::{CollisionWorld, Filter, Hit, Layer, Mover, ObjectId, Surface, Sweep, Vector};
use crate::rapier::{Colliders, PosedShape, Tree};
use crate::scene::{Object, Scene};

/// A scene that can be queried. It never changes, so threads share it; [`World::at`] poses what moves.
pub struct World {
    pub scene: Scene,
    /// A moving object's box covers its whole path.
    pub(super) tree: Bvh,
    walls: Pieces,
    others: Pieces,
    /// The objects that have a path.
    moving: Vec<u32>,
}

impl World {
    pub fn new(scene: Scene) -> Self {
        let bounds: Vec<_> = scene
            .objects
            .iter()
            .map(|object| {
                let keys = scene.file.objects[object.entry].path.iter();
                keys.map(|key| {
                    object.shape.compute_aabb(&Pose::from_parts(key.1.into(), object.pose.rotation))
                })
                .fold(object.shape.compute_aabb(&object.pose), |all, one| all.merged(&one))
            })
            .collect();
        let [walls, others] = Pieces::walls_and_others(&scene.objects, &bounds);
        let moving =
            (0..).zip(&scene.objects).filter(|(_, object)| object.moves).map(|(leaf, _)| leaf).collect();
        Self { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &bounds), walls, others, moving, scene }
    }

    /// The world at `scene_t` seconds.
    pub fn at(&self, scene_t: f64) -> WorldAt<'_> {
        WorldAt { world: self, scene_t, clock_rate: 1.0, includes: |_| true, ignored_tags: &[] }
    }
}

/// A world with its moving objects where they are at one time.
#[derive(Clone, Copy)]
pub struct WorldAt<'a> {
    world: &'a World,
    scene_t: f64,
    /// Scene seconds to a second of play.
    clock_rate: f32,
    includes: fn(&Object) -> bool,
    ignored_tags: &'a [String],
}

impl<'a> WorldAt<'a> {
    /// The same world with only some of its objects.
    pub fn only(self, includes: fn(&Object) -> bool) -> Self {
        Self { includes, ..self }
    }

    /// The same world without the objects that have one of `tags`.
    pub fn ignoring(self, tags: &'a [String]) -> Self {
        Self { ignored_tags: tags, ..self }
    }

    /// The same world with its clock going at `rate` times the usual speed.
    pub fn running_at(self, rate: f64) -> Self {
        Self { clock_rate: rate as f32, ..self }
    }

    fn has(&self, object: &Object) -> bool {
        let is_tagged = |tag| self.world.scene.file.objects[object.entry].tags.contains(tag);
        (self.includes)(object) && !self.ignored_tags.iter().any(is_tagged)
    }

    /// The first object of any layer that a sphere meets.
    pub fn cast(&self, origin: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<Hit> {
        self.sweep(&Sweep::new(origin, direction, length, radius), &Filter::ALL)
    }

    /// The objects whose boxes lie within `reach` of `centre` on every axis, with their poses.
    pub fn objects_near(
        &self,
        centre: Vec3,
        reach: Vec3,
    ) -> impl Iterator<Item = (ObjectId, &'a Object, Pose)> {
        let this @ Self { world, scene_t, .. } = *self;
        let touches = move |mins: Vec3, maxs: Vec3| {
            mins.cmple(centre + reach).all() && maxs.cmpge(centre - reach).all()
        };
        world.tree.leaves(move |node| touches(node.mins(), node.maxs())).filter_map(move |leaf| {
            let object = &world.scene.objects[leaf as usize];
            this.has(object).then(|| (ObjectId(leaf.into()), object, world.scene.pose_of(object, scene_t)))
        })
    }
}

impl WorldAt<'_> {
    /// The parts of the world that `filter` may be about.
    #[inline]
    fn parts(&self, filter: &Filter<'_>) -> impl Iterator<Item = Part<'_>> {
        let walls = filter.may_accept(Surface::new(Layer::Occluder)).then_some(&self.world.walls);
        walls.into_iter().chain([&self.world.others]).map(|pieces| Part { world: self, pieces })
    }

    #[inline]
    fn shape(&self, leaf: u32, filter: &Filter<'_>) -> Option<PosedShape<'_>> {
        let scene = &self.world.scene;
        let (id, object) = (ObjectId(leaf.into()), &scene.objects[leaf as usize]);
        let surface = if object.is_blocker() { Surface::blocker() } else { Surface::new(object.layer) };
        let seen =
            filter.accepts(id, surface.with_tags(&scene.file.objects[object.entry].tags)) && self.has(object);
        seen.then(|| PosedShape {
            id,
            pose: scene.pose_of(object, self.scene_t),
            shape: object.shape.as_ref(),
        })
    }
}

struct Part<'a> {
    world: &'a WorldAt<'a>,
    pieces: &'a Pieces,
}

impl Colliders for Part<'_> {
    fn tree(&self) -> &impl Tree {
        &self.pieces.tree
    }

    #[inline]
    fn shape(&self, leaf: u32, filter: &Filter<'_>) -> Option<PosedShape<'_>> {
        let piece = &self.pieces.pieces[leaf as usize];
        let whole = self.world.shape(piece.object, filter)?;
        Some(PosedShape { shape: piece.triangle.as_ref().map_or(whole.shape, |triangle| triangle), ..whole })
    }
}

fn nearer(a: Hit, b: Hit) -> Hit {
    if b.distance < a.distance { b } else { a }
}

impl CollisionWorld for WorldAt<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        self.parts(filter).filter_map(|part| part.first_contact(sweep, filter)).reduce(nearer)
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        self.parts(filter).filter_map(|part| part.nearest_surface(point.into(), reach, filter)).reduce(nearer)
    }

    fn movers(&self, point: Vector, reach: f32, filter: &Filter<'_>, report: &mut dyn FnMut(Mover)) {
        let scene = &self.world.scene;
        let mover = |&leaf: &u32| {
            let PosedShape { id, pose, shape } = self.shape(leaf, filter)?;
            let velocity = scene.file.objects[scene.objects[leaf as usize].entry].velocity_at(self.scene_t)
                * self.clock_rate;
            let region = Aabb::from_half_extents(point.into(), Vec3::splat(reach));
            (velocity != Vec3::ZERO && shape.compute_aabb(&pose).intersects(&region))
                .then(|| Mover::new(id, velocity))
        };
        self.world.moving.iter().filter_map(mover).for_each(report);
    }
}

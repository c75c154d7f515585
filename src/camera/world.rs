//! What the camera asks of a game's collision world.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A point or a direction: metres, right-handed, Y up. Most maths crates convert to and from it.
pub type Vector = mint::Vector3<f32>;

/// The game's own name for an object. It should stay the same from frame to frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ObjectId(pub u64);

/// What an object means to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Layer {
    /// Divides space, as walls and floors do. The camera pulls in, in front of it.
    Occluder,
    /// A pillar, crate or car. It may hide the character, but the camera never enters it.
    #[default]
    Solid,
    /// A person or pole. It may hide the character, and the camera steps round it.
    Slim,
    /// Foliage. The camera passes through.
    Ghost,
}

/// What the camera needs to know about an object, apart from its shape.
#[derive(Clone, Copy, Debug)]
pub struct Surface<'a> {
    layers: Layers,
    tags: &'a [String],
}

impl<'a> Surface<'a> {
    /// An ordinary object on `layer`.
    pub fn new(layer: Layer) -> Self {
        let layers = match layer {
            Layer::Occluder => Layers::WALL,
            Layer::Solid => Layers::SOLID,
            Layer::Slim => Layers::SLIM,
            Layer::Ghost => Layers::GHOST,
        };
        Self { layers, tags: &[] }
    }

    /// An invisible occluder that the character walks through.
    pub fn blocker() -> Self {
        Self { layers: Layers::BLOCKER, tags: &[] }
    }

    /// Adds the tags that a profile's `ignore_tags` can name.
    #[must_use]
    pub fn with_tags(self, tags: &'a [String]) -> Self {
        Self { tags, ..self }
    }
}

/// A set of layers, in which blockers and visible occluders (walls) are told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layers(u8);

impl Layers {
    pub const WALL: Self = Self(1);
    pub const BLOCKER: Self = Self(2);
    pub const SOLID: Self = Self(4);
    pub const SLIM: Self = Self(8);
    pub const GHOST: Self = Self(16);
    const ALL: Self = Self(31);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Which objects a query is about: a set of layers, less some tags and a few objects.
///
/// An engine can build its collision mask from [`Filter::may_accept`], and pass [`Filter::excluded`] as its list to
/// leave out. Nothing else is hidden in a filter, so it never has to try a query again.
#[derive(Clone, Copy, Debug)]
pub struct Filter<'a> {
    pub(crate) layers: Layers,
    pub(crate) ignore_tags: &'a [String],
    pub(crate) excluded: &'a [ObjectId],
}

impl Filter<'_> {
    /// Every object. Use it to test a world of your own.
    pub const ALL: Self = Self::of(Layers::ALL);

    /// Whether the query should see this object.
    #[inline]
    pub fn accepts(&self, id: ObjectId, surface: Surface<'_>) -> bool {
        self.may_accept(surface) && !self.excluded.contains(&id)
    }

    /// Whether the query is about any object with this surface.
    pub fn may_accept(&self, surface: Surface<'_>) -> bool {
        self.layers.0 & surface.layers.0 != 0
            && !self.ignore_tags.iter().any(|tag| surface.tags.contains(tag))
    }

    /// The objects to leave out, whatever their surface. There are at most eight.
    pub fn excluded(&self) -> &[ObjectId] {
        self.excluded
    }

    /// The tags to leave out, for a game that does not keep its tags as strings and so checks them itself.
    pub fn ignored_tags(&self) -> impl Iterator<Item = &str> {
        self.ignore_tags.iter().map(String::as_str)
    }

    pub(crate) const fn of(layers: Layers) -> Self {
        Self { layers, ignore_tags: &[], excluded: &[] }
    }
}

/// A sphere moving along a line. With a radius of zero it is a ray.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sweep {
    /// Where the centre starts.
    pub origin: Vector,
    /// The way that it moves, as a unit vector.
    pub direction: Vector,
    /// How far the centre moves, in metres.
    pub length: f32,
    /// The sphere's radius, in metres.
    pub radius: f32,
}

impl Sweep {
    /// A sweep from `origin` along the unit vector `direction`.
    pub fn new(origin: impl Into<Vector>, direction: impl Into<Vector>, length: f32, radius: f32) -> Self {
        Self { origin: origin.into(), direction: direction.into(), length, radius }
    }

    /// Where the centre is after `distance` metres.
    pub(crate) fn at(&self, distance: f32) -> Vec3 {
        Vec3::from(self.origin) + Vec3::from(self.direction) * distance
    }
}

/// The answer to a query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// For a sweep, how far the centre moved. For `nearest`, the distance to the surface.
    pub distance: f32,
    /// The unit vector that leads away from the surface, towards the sphere or point.
    pub normal: Vector,
    /// What was hit.
    pub object: ObjectId,
}

impl Hit {
    /// A hit on `object`.
    pub fn new(distance: f32, normal: impl Into<Vector>, object: ObjectId) -> Self {
        Self { distance, normal: normal.into(), object }
    }
}

/// An object in motion.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The object that moves.
    pub object: ObjectId,
    /// The velocity of `centre`, in m/s.
    pub velocity: Vector,
    /// The point that it spins about.
    pub centre: Vector,
    /// The axis of its spin, as long as its speed in degrees a second.
    pub spin: Vector,
}

impl Mover {
    /// An object that moves at `velocity` without turning.
    pub fn new(object: ObjectId, velocity: impl Into<Vector>) -> Self {
        Self { object, velocity: velocity.into(), centre: Vec3::ZERO.into(), spin: Vec3::ZERO.into() }
    }

    /// Adds a `spin` about `centre`, as of a door about its hinge.
    #[must_use]
    pub fn with_spin(self, centre: impl Into<Vector>, spin: impl Into<Vector>) -> Self {
        Self { centre: centre.into(), spin: spin.into(), ..self }
    }
}

/// The questions that the camera asks about a level.
///
/// All must leave out the character, and every object that [`Filter::accepts`] turns down. Triangles may count
/// from both sides or from the front alone. A mesh needs no inside: the camera works that out with rays.
pub trait CollisionWorld {
    /// The first contact along `sweep`, to within 1/256 of its length. What the sphere overlaps at the start is left
    /// out, be that one triangle or its whole body: the camera starts its sweeps clear of walls.
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit>;

    /// The nearest surface that is less than `reach` metres from `point`. Inside a shape the distance is
    /// minus the depth, or zero if that is hard to find.
    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit>;

    /// Calls `report` for each moving object within `reach` metres of `point`; farther ones do no harm. The camera
    /// then pulls in for a closing door in good time, and knows a ride in a lift or a train from a walk.
    fn movers(&self, point: Vector, reach: f32, filter: &Filter<'_>, report: &mut dyn FnMut(Mover)) {
        let _ = (point, reach, filter, report);
    }
}

/// Lets the solver take any world, sized or not, as one type.
pub(super) struct Borrowed<'a, W: ?Sized>(pub &'a W);

impl<W: CollisionWorld + ?Sized> CollisionWorld for Borrowed<'_, W> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        self.0.sweep(sweep, filter)
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        self.0.nearest(point, reach, filter)
    }

    fn movers(&self, point: Vector, reach: f32, filter: &Filter<'_>, report: &mut dyn FnMut(Mover)) {
        self.0.movers(point, reach, filter, report);
    }
}

//! The camera's queries, answered by Godot's physics.

use std::cell::RefCell;
use std::collections::HashMap;

use boomlab::camera::{CollisionWorld, Filter, Hit, Layer, Mover, ObjectId, Surface, Sweep, Vector};
use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
    SphereShape3D,
};
use godot::prelude::*;

use crate::bodies::Bodies;
use crate::to_godot;

/// A query is asked again at most this often, each time without a body that it should not have met.
const MOST_TRIES: usize = 8;
/// A thinner sphere, in metres, is a ray.
const THINNEST: f32 = 1e-3;
/// A sweep's contact is looked for with a sphere that is this many metres bigger, in turn.
const SWELLINGS: [f32; 2] = [0.002, 0.03];
/// Godot Physics may let a grazing sphere go this many metres too far.
const BRACKET_ERROR: f32 = 0.03;

/// The physics layers of each of the camera's.
#[derive(Clone, Copy)]
pub struct Masks {
    pub blocker: u32,
    pub slim: u32,
    pub solid: u32,
    pub occluder: u32,
}

impl Masks {
    /// A body that is in several counts as the first, so one can be marked without leaving the walls' layer.
    fn in_order(self) -> [(u32, Surface<'static>); 4] {
        [
            (self.blocker, Surface::blocker()),
            (self.slim, Surface::new(Layer::Slim)),
            (self.solid, Surface::new(Layer::Solid)),
            (self.occluder, Surface::new(Layer::Occluder)),
        ]
    }
}

/// What queries are made with, kept from tick to tick.
pub struct Probes {
    ray: Gd<PhysicsRayQueryParameters3D>,
    /// A unit sphere, which is scaled for each contact.
    ball: Gd<PhysicsShapeQueryParameters3D>,
    /// Jolt sweeps no scaled shape, so a sweep's sphere has the true radius.
    rolling: Gd<PhysicsShapeQueryParameters3D>,
    sphere: Gd<SphereShape3D>,
    /// The bodies that all three queries are set to leave out.
    excluded: Vec<Rid>,
    keys: [Variant; 5],
    /// The node of each body that has been met.
    pub owners: HashMap<ObjectId, InstanceId>,
}

impl Default for Probes {
    fn default() -> Self {
        let [(_, ball), (sphere, rolling)] = [(); 2].map(|()| {
            let (mut sphere, mut query) = (SphereShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
            sphere.set_radius(1.0);
            query.set_shape(&sphere);
            (sphere, query)
        });
        let keys = ["rid", "collider_id", "normal", "point", "position"].map(|key| key.to_variant());
        Self {
            ray: PhysicsRayQueryParameters3D::new_gd(),
            ball,
            rolling,
            sphere,
            excluded: Vec::new(),
            keys,
            owners: HashMap::new(),
        }
    }
}

pub struct Space<'a> {
    pub state: Gd<PhysicsDirectSpaceState3D>,
    pub probes: RefCell<&'a mut Probes>,
    pub bodies: &'a Bodies,
    pub masks: Masks,
}

/// A point on a body's surface, and the way out of it there.
struct Contact {
    body: Rid,
    owner: Option<InstanceId>,
    point: Vector3,
    normal: Vector3,
}

/// What a try at a query found: a hit's distance and normal, or none if the contact is not one after all.
type Answer = Option<(Contact, Option<(f32, Vector3)>)>;

impl Probes {
    fn contact(&self, found: &VarDictionary) -> Option<Contact> {
        let [body, owner, normal, point, position] = self.keys.each_ref().map(|key| move || found.get(key));
        Some(Contact {
            body: body()?.try_to().ok()?,
            owner: owner().and_then(|id| InstanceId::try_from_i64(id.try_to().ok()?)),
            point: point().or_else(position)?.try_to().ok()?,
            normal: normal()?.try_to().ok()?,
        })
    }

    /// The deepest contact of a sphere.
    fn touch(
        &mut self,
        state: &mut PhysicsDirectSpaceState3D,
        centre: Vector3,
        radius: f32,
    ) -> Option<Contact> {
        self.ball.set_transform(Transform3D::new(Basis::from_scale(Vector3::splat(radius)), centre));
        self.contact(&state.get_rest_info(&self.ball))
    }

    fn shoot(&mut self, state: &mut PhysicsDirectSpaceState3D, from: Vector3, way: Vector3) -> Answer {
        self.ray.set_from(from);
        self.ray.set_to(from + way);
        let contact = self.contact(&state.intersect_ray(&self.ray))?;
        let hit = (contact.point.distance_to(from), contact.normal * -contact.normal.dot(way).signum());
        Some((contact, Some(hit)))
    }

    /// Godot only brackets a sweep's end, so the distance is worked out from the contact there.
    fn roll(&mut self, state: &mut PhysicsDirectSpaceState3D, sweep: &Sweep) -> Answer {
        let (from, direction) = (to_godot(sweep.origin), to_godot(sweep.direction));
        if self.sphere.get_radius() != sweep.radius {
            self.sphere.set_radius(sweep.radius);
            // With threaded physics the new radius is only queued. Asking for it waits until it is there.
            let _ = PhysicsServer3D::singleton().shape_get_data(self.sphere.get_rid());
        }
        self.rolling.set_transform(Transform3D::new(Basis::IDENTITY, from));
        self.rolling.set_motion(direction * sweep.length);
        let shares = state.cast_motion(&self.rolling);
        let (clear, blocked) =
            (shares.get(0).filter(|&share| share < 1.0)? * sweep.length, shares.get(1)? * sweep.length);
        let contact = SWELLINGS
            .iter()
            .find_map(|more| self.touch(state, from + direction * blocked, sweep.radius + more))?;
        let offset = contact.point - from;
        let normal = (direction * blocked - offset).try_normalized().unwrap_or(contact.normal);
        // The sphere stops where it meets the contact's plane. A graze meets it anywhere, so the bracket limits that.
        let to_plane = (offset.dot(normal) + sweep.radius) / direction.dot(normal).min(-1e-3);
        let distance = to_plane.min(blocked).max(clear - BRACKET_ERROR).max(0.0);
        // A body that the sphere started in did not stop it, but may be its deepest contact.
        let has_stopped_it = offset.length() >= sweep.radius - SWELLINGS[0] || normal.dot(direction) < -0.05;
        Some((contact, has_stopped_it.then_some((distance, normal))))
    }
}

impl Space<'_> {
    fn accepts(&self, filter: &Filter<'_>, body: Rid, owner: Option<InstanceId>) -> bool {
        let layers = PhysicsServer3D::singleton().body_get_collision_layer(body);
        let is_tagged = |tag: &str| {
            owner
                .and_then(|id| Gd::<Node>::try_from_instance_id(id).ok())
                .is_some_and(|node| node.is_in_group(tag))
        };
        let surface = self.masks.in_order().into_iter().find(|(mask, _)| mask & layers != 0);
        surface.is_some_and(|(_, surface)| filter.accepts(ObjectId(body.to_u64()), surface))
            && !filter.ignored_tags().any(is_tagged)
    }

    fn ask(
        &self,
        filter: &Filter<'_>,
        query: impl Fn(&mut Probes, &mut PhysicsDirectSpaceState3D) -> Answer,
    ) -> Option<Hit> {
        let wanted = self.masks.in_order().into_iter().filter(|(_, surface)| filter.may_accept(*surface));
        let mask = Some(wanted.fold(0, |all, (mask, _)| all | mask)).filter(|&mask| mask != 0)?;
        let (mut probes, mut state) = (self.probes.borrow_mut(), self.state.clone());
        probes.ray.set_collision_mask(mask);
        probes.ball.set_collision_mask(mask);
        probes.rolling.set_collision_mask(mask);
        let mut excluded: Vec<_> = self
            .bodies
            .own()
            .iter()
            .copied()
            .chain(filter.excluded().iter().map(|id| Rid::new(id.0)))
            .collect();
        for _ in 0..MOST_TRIES {
            if probes.excluded != excluded {
                let list: Array<Rid> = excluded.iter().copied().collect();
                probes.ray.set_exclude(&list);
                probes.ball.set_exclude(&list);
                probes.rolling.set_exclude(&list);
                probes.excluded.clone_from(&excluded);
            }
            let (contact, hit) = query(&mut probes, &mut state)?;
            if let Some((distance, normal)) =
                hit.filter(|_| self.accepts(filter, contact.body, contact.owner))
            {
                let object = ObjectId(contact.body.to_u64());
                probes.owners.extend(contact.owner.map(|owner| (object, owner)));
                return Some(Hit::new(distance, normal.to_array(), object));
            }
            excluded.push(contact.body);
        }
        None
    }
}

impl CollisionWorld for Space<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter<'_>) -> Option<Hit> {
        if sweep.radius < THINNEST {
            self.ask(filter, |probes, state| {
                probes.shoot(state, to_godot(sweep.origin), to_godot(sweep.direction) * sweep.length)
            })
        } else {
            self.ask(filter, |probes, state| probes.roll(state, sweep))
        }
    }

    fn nearest(&self, point: Vector, reach: f32, filter: &Filter<'_>) -> Option<Hit> {
        let point = to_godot(point);
        let nearest = self.ask(filter, |probes, state| {
            let contact = probes.touch(state, point, reach.max(THINNEST))?;
            let away = point - contact.point;
            let hit = match away.try_normalized() {
                Some(normal) if normal.dot(contact.normal) > 0.0 => (away.length(), normal),
                _ => (-away.length(), contact.normal),
            };
            Some((contact, Some(hit)))
        });
        nearest.filter(|hit| hit.distance < reach)
    }

    fn movers(&self, point: Vector, reach: f32, filter: &Filter<'_>, report: &mut dyn FnMut(Mover)) {
        let near = self.bodies.movers_near(to_godot(point), reach);
        near.filter(|(mover, owner)| self.accepts(filter, Rid::new(mover.object.0), Some(*owner)))
            .for_each(|(mover, _)| report(mover));
    }
}

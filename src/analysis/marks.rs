//! What is wrong with each frame of a trace, found from the geometry and not from the solver's beliefs.

use glam::{Mat3, Quat, Vec2, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::query::intersection_test;
use rapier3d::parry::shape::Cuboid;

use super::{Moment, Trace};
use crate::camera::{Boom, CollisionWorld, Filter, Layer, Layers, Level, Look, ObjectId, Overlap, Sweep};
use crate::physics::{World, WorldAt};
use crate::profile::{Lens, POP_SPEED, Profile};

/// A smaller step, in metres, is no jump, even beside a solid.
const LEAST_JUMP: f32 = 0.1;
/// Touching is not cutting: this many metres are forgiven.
const TOLERANCE: f32 = 0.002;

const SOLIDS: Layers = Layers::SOLID.with(Layers::SLIM);

/// The faults of one frame, each with the object responsible.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    pub clipped: Option<ObjectId>,
    pub hidden: Option<ObjectId>,
    pub obscured: Option<ObjectId>,
    pub solid_jump: Option<ObjectId>,
    /// The change of `d` since the last frame, in metres. Zero for a cut or a jump.
    pub step: f32,
    pub pop: bool,
    /// The move of the eye that the player did not ask for, in metres.
    pub swing: f32,
    pub safe_distance: f32,
}

pub(super) fn of_trace(world: &World, profile: &Profile, trace: &Trace, aspect: f32) -> Vec<Marks> {
    let before = std::iter::once(None).chain(trace.moments.iter().map(Some));
    trace
        .moments
        .iter()
        .zip(before)
        .map(|(now, before)| Marks::new(world, profile, before, now, trace.hz, aspect))
        .collect()
}

impl Marks {
    /// The worst fault that a player would notice, in a word.
    pub fn fault(&self) -> Option<&'static str> {
        let faults = [(self.clipped.is_some(), "CLIP"), (self.pop, "POP"), (self.hidden.is_some(), "HIDDEN")];
        faults.into_iter().find(|fault| fault.0).map(|fault| fault.1)
    }

    pub fn new(
        world: &World,
        profile: &Profile,
        before: Option<&Moment>,
        now: &Moment,
        hz: f64,
        aspect: f32,
    ) -> Self {
        let world = world.at(now.row.scene_t);
        let visible = world.only(|object| object.visible && object.layer != Layer::Ghost);
        let level = Level::new(&world, profile);
        let own_boom = level.boom(now.pivot(), Look::new(now.row.yaw, now.row.pitch).direction());
        let (sight, length) = (now.eye() - now.pivot()).normalize_and_length();
        let in_the_way = |layers| {
            let ray = Sweep::new(now.pivot(), sight, length - TOLERANCE, 0.0);
            Some(visible.sweep(&ray, &Filter::of(layers)).filter(|_| length > TOLERANCE)?.object)
        };
        let (hidden, obscured) = (in_the_way(Layers::WALL), in_the_way(SOLIDS));
        let inside_a_mesh = || {
            let boom = Boom { pivot: now.pivot(), direction: sight, radius: 0.0 };
            hidden.or(obscured)?;
            Some(Overlap { world: &visible, filter: Filter::ALL, boom }.obstruction(length)?.object)
        };
        let mut marks = Self {
            clipped: cut_by_near_plane(visible, now, &profile.lens, aspect).or_else(inside_a_mesh),
            hidden,
            obscured,
            safe_distance: level.safe_distance(&own_boom, now.camera.wanted_distance).distance,
            ..Self::default()
        };
        if let Some(before) = before.filter(|_| !now.row.cut) {
            marks.solid_jump = jumped_solid(&level, before.camera.distance, now);
            if marks.solid_jump.is_none() {
                marks.step = (now.camera.distance - before.camera.distance).abs();
                marks.pop = marks.step * hz as f32 > POP_SPEED;
            }
            marks.swing = unasked_offset(now).distance(unasked_offset(before));
        }
        marks
    }
}

/// The object that the eye is inside, or that the near plane's rectangle cuts.
fn cut_by_near_plane(world: WorldAt<'_>, now: &Moment, lens: &Lens, aspect: f32) -> Option<ObjectId> {
    let (eye, reach) = (now.eye(), lens.near_plane_radius(aspect));
    let nearest = world.nearest(eye.into(), reach, &Filter::ALL)?;
    if nearest.distance <= 0.0 {
        return Some(nearest.object);
    }
    let look = Look::new(now.camera.yaw, now.camera.pitch);
    let half_height = lens.near_plane * (lens.fov / 2.0).to_radians().tan();
    let rectangle = Cuboid::new(Vec3::new(half_height * aspect, half_height, 1e-4));
    let rotation = Quat::from_mat3(&Mat3::from_cols(look.right(), look.up(), look.direction()));
    let plane = Pose::from_parts(look.direction() * -lens.near_plane, rotation);
    let mut near = world.objects_near(eye, Vec3::splat(reach));
    near.find_map(|(id, object, pose)| {
        let pose = Pose::from_parts(pose.translation - eye, pose.rotation);
        intersection_test(&plane, &rectangle, &pose, object.shape.as_ref()).ok()?.intersecting.then_some(id)
    })
}

/// The solid that the boom stepped out of or across, in going from the length `before` to its present one.
fn jumped_solid(level: &Level<'_, WorldAt<'_>>, before: f32, now: &Moment) -> Option<ObjectId> {
    let step = now.camera.distance - before;
    if step.abs() < LEAST_JUMP {
        return None;
    }
    let radius = level.profile.collision.sphere_radius;
    let boom = Boom { pivot: now.camera.pivot.into(), direction: -Vec3::from(now.camera.forward()), radius };
    // Solids that pull the camera in are occluders, and the steps that they cause count in full.
    let solids =
        Overlap { world: level.world(), filter: level.filter(SOLIDS.without(level.occluders)), boom };
    let on_the_way = |share: f32| solids.obstruction(before + step * share);
    let samples = (step.abs() / LEAST_JUMP).ceil();
    let solid = (0..samples as usize).find_map(|sample| on_the_way(sample as f32 / samples))?.object;
    // A snap to the safe distance is an occluder's doing, whatever it passed on the way.
    let pulled_in =
        step < 0.0 && level.safe_distance(&boom, before).distance < now.camera.distance + TOLERANCE;
    (!pulled_in && on_the_way(1.0).is_none()).then_some(solid)
}

/// How far the eye is to the right of and above the boom that the player asked for.
fn unasked_offset(moment: &Moment) -> Vec2 {
    let look = Look::new(moment.row.yaw, moment.row.pitch);
    let offset = moment.eye() - moment.pivot();
    let offset = Vec2::new(offset.dot(look.right()), offset.dot(look.up()));
    if offset.length() < TOLERANCE { Vec2::ZERO } else { offset }
}

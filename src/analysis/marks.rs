//! What is wrong with each frame of a trace, found from the geometry and not from the solver's beliefs.

use std::cell::Cell;

use glam::{Mat3, Quat, Vec2, Vec3};
use rapier3d::math::Pose;
use rapier3d::parry::query::intersection_test;
use rapier3d::parry::shape::Cuboid;
use rayon::prelude::*;

use super::{Moment, Trace, picture};
use crate::camera::{Boom, CollisionWorld, Filter, Layer, Layers, Level, Look, ObjectId, Overlap};
use crate::physics::{World, WorldAt};
use crate::profile::{Lens, POP_SPEED, Profile};

/// A smaller step, in metres, is no jump, even beside a solid.
const LEAST_JUMP: f32 = 0.1;
/// Touching is not cutting: this many metres are forgiven.
const TOLERANCE: f32 = 0.002;
/// Speeds of a snap and of a rushed move, in wanted distances a second: 15 and 9 m/s at 4 m.
const SNAP_SPEED: f32 = 3.75;
const RUSHED_SPEED: f32 = 2.25;
/// The camera crowds the player within this share of the wanted distance, if twice as much is safe.
const CROWDED: f32 = 0.3;
/// A view that is more degrees than this from the player's own has been turned.
const TURNED: f32 = 15.0;

const SOLIDS: Layers = Layers::SOLID.with(Layers::SLIM);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PullIn {
    Needed,
    /// The wall that the camera pulled in for never came.
    Needless,
}

/// Something that a player would notice, worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Clip,
    Snap,
    Hidden,
    Crowded,
    NeedlessPullIn,
}

impl Fault {
    pub fn words(self) -> &'static str {
        match self {
            Self::Clip => "Clip",
            Self::Snap => "Snap",
            Self::Hidden => "Hidden",
            Self::Crowded => "Crowded",
            Self::NeedlessPullIn => "Needless pull-in",
        }
    }

    /// Whether it is wrong whatever the designer's taste.
    pub fn is_grave(self) -> bool {
        matches!(self, Self::Clip | Self::Snap | Self::Hidden)
    }
}

/// The faults of one frame, each with the object responsible.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate facts")]
pub struct Marks {
    pub clipped: Option<ObjectId>,
    pub hidden: Option<ObjectId>,
    pub obscured: Option<ObjectId>,
    pub solid_jump: Option<ObjectId>,
    /// The size of the change of `d` since the last frame, in metres. Zero for a cut, a jump or a blend.
    pub step: f32,
    /// The change of `d` with its sign, and without the part that is the player's own zoom.
    pub own_move: f32,
    pub pop: bool,
    /// The boom or the pivot is moving at the speed of a snap.
    pub snapping: bool,
    pub rushed: bool,
    pub crowded: bool,
    pub covered: bool,
    pub turned: bool,
    /// The pull-in that this frame is part of.
    pub pull_in: Option<PullIn>,
    /// The move of the eye that the player did not ask for, in metres.
    pub swing: f32,
    pub safe_distance: f32,
    /// The length of a plain spring arm, whose pivot follows the character exactly.
    pub arm_distance: f32,
}

pub(super) fn of_trace(world: &World, profile: &Profile, trace: &Trace, aspect: f32) -> Vec<Marks> {
    let of_frame = |frame: usize| {
        let before = frame.checked_sub(1).map(|before| &trace.moments[before]);
        Marks::new(world, profile, before, &trace.moments[frame], trace.hz, aspect)
    };
    (0..trace.moments.len()).into_par_iter().with_min_len(256).map(of_frame).collect()
}

impl Marks {
    pub fn faults(&self) -> impl Iterator<Item = Fault> + use<> {
        let faults = [
            (self.clipped.is_some(), Fault::Clip),
            (self.snapping, Fault::Snap),
            (self.hidden.is_some(), Fault::Hidden),
            (self.crowded, Fault::Crowded),
            (self.pull_in == Some(PullIn::Needless), Fault::NeedlessPullIn),
        ];
        faults.into_iter().filter_map(|(found, fault)| found.then_some(fault))
    }

    pub fn grave_fault(&self) -> Option<Fault> {
        self.faults().find(|fault| fault.is_grave())
    }

    fn new(
        world: &World,
        profile: &Profile,
        before: Option<&Moment>,
        now: &Moment,
        hz: f64,
        aspect: f32,
    ) -> Self {
        let (camera, standing) = (&now.camera, world.scene.file.character.height);
        let settings = now.settings(profile);
        let world = world.at(now.row.scene_t).ignoring(&profile.collision.ignore_tags);
        let visible = world.only(|object| object.visible && object.layer != Layer::Ghost);
        let queries = Cell::new(0);
        let (level, seen) = (Level::new(&world, profile, &queries), Level::new(&visible, profile, &queries));
        let (level, seen) = (level.with_settings(&settings), seen.with_settings(&settings));

        let (sight, length) = (now.eye() - now.pivot()).normalize_and_length();
        let in_the_way =
            |layers| Some(seen.sweep(now.pivot(), sight, length - TOLERANCE, 0.0, layers)?.object);
        let (hidden, obscured) = (in_the_way(Layers::WALL), in_the_way(SOLIDS));
        let inside_a_mesh = || {
            hidden.or(obscured)?;
            let boom = Boom { pivot: now.pivot(), direction: sight, radius: 0.0 };
            Some(Overlap::new(&seen, boom, length, SOLIDS.with(Layers::WALL)).obstruction(length)?.object)
        };
        let (own, boom) = (camera.asked.look.direction(), now.level_look().direction());
        let safe_from =
            |pivot| level.safe_distance(&level.boom(pivot, boom), camera.wanted_distance).distance;
        let safe_distance = safe_from(now.pivot());
        let arm_distance = arm_pivot(&level, now).map_or(safe_distance, safe_from);
        let crowded_within = CROWDED * camera.wanted_distance;
        let mut marks = Self {
            clipped: cut_by_near_plane(visible, now, aspect).or_else(inside_a_mesh),
            hidden,
            obscured,
            crowded: camera.distance < crowded_within && arm_distance > 2.0 * crowded_within,
            covered: picture::is_covered(
                camera,
                now.row.feet,
                [standing, now.row.body_height.unwrap_or(standing)],
                aspect,
            ),
            turned: -own.dot(camera.forward().into()) < TURNED.to_radians().cos(),
            safe_distance,
            arm_distance,
            ..Self::default()
        };
        if let Some(before) = before.filter(|_| !now.row.cut) {
            marks.add_moves(&level, before, now, hz as f32);
        }
        marks
    }

    fn add_moves(&mut self, level: &Level<'_>, before: &Moment, now: &Moment, hz: f32) {
        let (wanted, change) = (now.camera.wanted_distance, now.camera.distance - before.camera.distance);
        self.solid_jump = jumped_solid(level, before.camera.distance, now);
        if self.solid_jump.is_none() {
            // A zoom goes on from the present `d`, so an outward one may well lower the wanted distance.
            let chosen = wanted - before.camera.wanted_distance;
            let zoomed = if chosen == 0.0 { 0.0 } else { now.row.zoom - before.row.zoom };
            self.own_move = change - change.clamp(chosen.min(zoomed).min(0.0), chosen.max(zoomed).max(0.0));
            self.step = if zoomed == 0.0 { self.own_move } else { change }.abs();
            self.pop = self.step * hz > POP_SPEED;
        }
        // The pivot may trail a jump or a fall, and follow a blend, but not move by itself.
        let (moved, asked) = (
            pivot_shift(now) - pivot_shift(before),
            (now.camera.asked.place - before.camera.asked.place).extend(0.0),
        );
        let slip = moved.distance(moved.clamp(asked.min(Vec3::ZERO), asked.max(Vec3::ZERO)))
            - (now.row.feet.y - before.row.feet.y).abs();
        let slip = if slip < TOLERANCE / 2.0 { 0.0 } else { slip };
        // A turn that avoided a wall may have been handed over to the player's look, which moves nothing.
        let turned_before =
            if now.camera.avoided == 0.0 { before.level_look() } else { before.camera.asked.look };
        self.swing =
            offset_from(now.camera.asked.look, now).distance(offset_from(turned_before, before)).max(slip);
        self.snapping = self.own_move.abs().max(slip) * hz > SNAP_SPEED * wanted;
        self.rushed = self.own_move.abs() * hz > RUSHED_SPEED * wanted;
    }
}

/// The pivot at its full height above the feet, if the camera's is not. Under something lower than that, a spring arm
/// would be no fair measure, and the camera's own pivot stands.
fn arm_pivot(level: &Level<'_>, now: &Moment) -> Option<Vec3> {
    let plain = now.pivot().with_y(now.row.feet.y + level.profile.rig.pivot_height);
    let (way, length) = (plain - now.pivot()).normalize_and_length();
    (length > TOLERANCE && level.sweep(now.pivot(), way, length, 0.0, Layers::WALL).is_none())
        .then_some(plain)
}

/// The object that the eye is inside, or that the near plane's rectangle cuts.
fn cut_by_near_plane(world: WorldAt<'_>, now: &Moment, aspect: f32) -> Option<ObjectId> {
    let lens = Lens { fov: now.camera.fov, near_plane: now.camera.near_plane };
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
fn jumped_solid(level: &Level<'_>, before: f32, now: &Moment) -> Option<ObjectId> {
    let step = now.camera.distance - before;
    if step.abs() < LEAST_JUMP * level.size() {
        return None;
    }
    let radius = level.profile.collision.sphere_radius;
    let boom = Boom { pivot: now.pivot(), direction: -Vec3::from(now.camera.forward()), radius };
    // Solids that pull the camera in are occluders, and the steps that they cause count in full.
    let solids = Overlap::new(level, boom, before.max(now.camera.distance), SOLIDS.without(level.occluders));
    let on_the_way = |share: f32| solids.obstruction(before + step * share);
    let samples = (step.abs() / (LEAST_JUMP * level.size())).ceil();
    let solid = (0..samples as usize).find_map(|sample| on_the_way(sample as f32 / samples))?.object;
    // A snap to the safe distance is an occluder's doing, whatever it passed on the way.
    let pulled_in =
        step < 0.0 && level.safe_distance(&boom, before).distance < now.camera.distance + TOLERANCE;
    (!pulled_in && on_the_way(1.0).is_none()).then_some(solid)
}

/// From the feet to what the camera looks at, with the lead and the yaw taken out so that a shoulder offset is constant.
fn pivot_shift(moment: &Moment) -> Vec3 {
    Quat::from_rotation_y(-moment.level_look().yaw.to_radians())
        * (Vec3::from(moment.camera.pivot) - moment.row.feet - moment.camera.asked.lead)
}

/// How far the eye is to the right of and above a boom along `look`.
fn offset_from(look: Look, moment: &Moment) -> Vec2 {
    let offset = moment.eye() - moment.pivot();
    let offset = Vec2::new(offset.dot(look.right()), offset.dot(look.up()));
    if offset.length() < TOLERANCE { Vec2::ZERO } else { offset }
}

//! The character as it is drawn: limbs of primitives, posed for a walk, a crouch and aiming.
//!
//! Lengths are in standing heights. It faces −Z, with its right hand on +X.

use glam::{Mat4, Quat, Vec3};

use super::mesh::Mesh;
use crate::analysis::Moment;
use crate::export::palette::Rgb;
use crate::files::Result;
use crate::scene::{Body, Geometry, Shape};

const JACKET: Rgb = [40, 100, 235];
const TROUSERS: Rgb = [28, 38, 92];
const SKIN: Rgb = [255, 196, 170];
const GEAR: Rgb = [225, 45, 75];

const LEG_BONE: f32 = 0.245;
const ARM_BONE: f32 = 0.165;
const SPINE: f32 = 0.29;

/// A part of the body. Its number is the index of its mesh.
#[derive(Clone, Copy)]
enum Part {
    Leg,
    Arm,
    Trunk,
    Ball,
    Block,
}

pub(super) struct Mannequin([Mesh; 5]);

impl Mannequin {
    pub fn new() -> Result<Self> {
        let mesh = |shape| Geometry::new(&shape).map(|made| Mesh::of(&made));
        let bone = |radius: f32, length: f32| mesh(Shape::Capsule { radius, height: length + 2.0 * radius });
        let (ball, block) = (mesh(Shape::Sphere { radius: 1.0 })?, mesh(Shape::Box { size: [1.0; 3] })?);
        Ok(Self([bone(0.043, LEG_BONE)?, bone(0.032, ARM_BONE)?, bone(0.07, SPINE - 0.07)?, ball, block]))
    }

    /// Each part's mesh, its place relative to the feet in metres, and its colour.
    pub fn posed(&self, moment: &Moment, body: &Body) -> impl Iterator<Item = (&Mesh, Mat4, Rgb)> + use<'_> {
        let width = body.radius / 0.195;
        let turn = Quat::from_rotation_y(moment.row.facing.to_radians());
        let whole =
            Mat4::from_scale_rotation_translation(Vec3::new(width, body.height, width), turn, Vec3::ZERO);
        let crouch =
            ((1.0 - moment.row.body_height.unwrap_or(body.height) / body.height) / 0.4).clamp(0.0, 1.6);
        let parts = parts(moment, turn.inverse() * moment.poise.swing, crouch);
        parts.into_iter().map(move |(part, place, colour)| (&self.0[part as usize], whole * place, colour))
    }
}

/// A part whose long axis runs between two joints.
fn bone(from: Vec3, to: Vec3) -> Mat4 {
    Mat4::from_rotation_translation(
        Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(Vec3::Y)),
        from.midpoint(to),
    )
}

/// The knee or elbow between two bones of `length`, bent towards `bend`.
fn joint(from: Vec3, to: Vec3, length: f32, bend: Vec3) -> Vec3 {
    let (along, span) = (to - from).normalize_and_length();
    from.midpoint(to)
        + bend.reject_from(along).normalize_or_zero() * (length * length - span * span / 4.0).max(0.0).sqrt()
}

/// `swing` is the way of the walk, as long as the stride's share of a full run. `crouch` is 1 in a usual crouch.
fn parts(moment: &Moment, swing: Vec3, crouch: f32) -> Vec<(Part, Mat4, Rgb)> {
    let (aim, effort, (sin, cos)) =
        (moment.poise.aim, swing.length(), (moment.poise.phase * std::f32::consts::TAU).sin_cos());
    let hips = Vec3::new(0.0, 0.525 - 0.25 * crouch - 0.055 * effort * sin * sin, 0.09 * crouch);
    let lean = Quat::from_rotation_x(-0.75 * crouch + 0.25 * swing.z.min(0.0));
    let (neck, gaze) =
        (hips + lean * Vec3::Y * SPINE, Quat::from_rotation_x(-aim * moment.camera.pitch.to_radians()));
    let placed =
        |size: [f32; 3], turn: Quat, at: Vec3| Mat4::from_scale_rotation_translation(size.into(), turn, at);
    let head = neck + lean * Vec3::Y * 0.112;
    let mut parts = vec![
        (Part::Trunk, placed([1.42, 1.0, 0.92], lean, hips + lean * Vec3::Y * 0.16), JACKET),
        (Part::Ball, placed([0.095, 0.062, 0.066], lean, hips), TROUSERS),
        (Part::Ball, placed([0.06, 0.07, 0.066], gaze, head), SKIN),
        (
            Part::Ball,
            placed([0.064, 0.062, 0.066], gaze, head + gaze * Vec3::new(0.0, 0.014, 0.012)),
            TROUSERS,
        ),
        (Part::Block, placed([0.1, 0.022, 0.04], gaze, head + gaze * Vec3::new(0.0, 0.012, -0.052)), GEAR),
        (Part::Block, placed([0.125, 0.16, 0.055], lean, hips + lean * Vec3::new(0.0, 0.19, 0.082)), GEAR),
    ];
    let grip = neck + gaze * Vec3::new(0.07, 0.0, -0.28);
    for side in [-1.0, 1.0_f32] {
        let (hip, step) = (hips + Vec3::X * 0.055 * side, swing * sin * side);
        let ankle = Vec3::new(0.06 * side, 0.04 + 0.16 * effort * (cos * side).max(0.0), 0.0) + 0.27 * step;
        let ankle = hip + (ankle - hip).clamp_length_max(2.0 * LEG_BONE);
        let knee = joint(hip, ankle, LEG_BONE, Vec3::new(0.15 * side, 0.1, -1.0));
        let shoulder = neck + lean * Vec3::new(0.118 * side, -0.012, 0.0);
        let hanging =
            Vec3::new(0.035 * side, -0.32 + 0.15 * effort + 0.06 * crouch, -0.02 - 0.07 * (effort + crouch))
                - 0.17 * step;
        let hand = (shoulder + hanging).lerp(grip, aim);
        let hand = shoulder + (hand - shoulder).clamp_length_max(2.0 * ARM_BONE);
        let elbow = joint(shoulder, hand, ARM_BONE, Vec3::new(0.4 * side, -0.5, 1.0));
        parts.extend([
            (Part::Leg, bone(hip, knee), TROUSERS),
            (Part::Leg, bone(knee, ankle), TROUSERS),
            (
                Part::Block,
                placed([0.07, 0.042, 0.135], Quat::IDENTITY, ankle + Vec3::new(0.0, -0.019, -0.025)),
                GEAR,
            ),
            (Part::Arm, bone(shoulder, elbow), JACKET),
            (Part::Arm, bone(elbow, hand), JACKET),
            (Part::Ball, placed([0.034; 3], Quat::IDENTITY, hand + (hand - elbow) * 0.15), SKIN),
        ]);
    }
    if aim > 0.6 {
        parts.push((
            Part::Block,
            placed([0.026, 0.04, 0.19], gaze, grip + gaze * Vec3::new(0.0, 0.035, -0.07)),
            TROUSERS,
        ));
    }
    parts
}

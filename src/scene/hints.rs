//! Signs that a mesh is in other units, or on its side.

use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;

use super::{Part, UpAxis};

/// A room 2 m high measures 200 in centimetres.
const LEAST_CENTIMETRES: f32 = 180.0;
/// The most triangles of a node that are looked at.
const SAMPLES: usize = 2000;

/// What a mesh's settings should probably be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    /// The level looks like centimetres. The number is its least extent.
    Centimetres(f32),
    Up(UpAxis),
}

impl Hint {
    pub fn words(self) -> String {
        match self {
            Self::Centimetres(extent) => {
                let or = if extent >= 10.0 * LEAST_CENTIMETRES { ", or 0.001 for millimetres" } else { "" };
                format!(
                    "is at least {extent:.0} m every way, so it may be in centimetres; if so, multiply its `scale` by 0.01{or}"
                )
            }
            Self::Up(axis) => {
                format!("seems to lie on its side; if {axis:?} is its up axis, set `up: {axis:?}`")
            }
        }
    }
}

/// `parts` have had their scale and `up` applied.
pub(super) fn hints(parts: &[Part], up: UpAxis) -> Vec<Hint> {
    let bounds = parts.iter().map(|part| part.shape.compute_local_aabb()).reduce(|a, b| a.merged(&b));
    let size = bounds.map_or(Vec3::ZERO, |bounds| bounds.extents());
    let upright = parts.iter().map(uprightness).sum::<Vec3>();
    // A level's floor is usually at about zero. With Z wrongly up, the file's Y points along −Z.
    let (low, high) = bounds.map_or((Vec3::ZERO, Vec3::ZERO), |bounds| (bounds.mins, bounds.maxs));
    let starts_at_zero = |start: f32, size: f32| (-0.2 * size..=0.02 * size).contains(&start);
    let stands = (
        starts_at_zero(low.y, size.y),
        starts_at_zero(if up == UpAxis::Y { low.z } else { -high.z }, size.z),
    );
    // A lone wall has all its area across Z too, but no room along it.
    let has_room = size.z > 0.002 * size.y && size.z < 1.05 * size.y;
    let lies_down = has_room
        && match stands {
            (true, false) => false,
            (false, true) => upright.z > 0.8 * upright.y && size.y > 2.0 && upright.z > upright.x,
            _ => upright.z > 1.15 * upright.y.max(upright.x) && size.y > 4.0,
        };
    let other = if up == UpAxis::Y { UpAxis::Z } else { UpAxis::Y };
    let is_huge = size.min_element() >= LEAST_CENTIMETRES;
    [is_huge.then_some(Hint::Centimetres(size.min_element())), lies_down.then_some(Hint::Up(other))]
        .into_iter()
        .flatten()
        .collect()
}

/// For each axis, the area that speaks for its being up: floors face along it, and walls that are turned at any angle
/// are still square to it.
fn uprightness(part: &Part) -> Vec3 {
    let Some(mesh) = part.shape.as_trimesh() else { return Vec3::ZERO };
    let stride = mesh.indices().len().div_ceil(SAMPLES);
    let of_face = |face: rapier3d::parry::shape::Triangle| {
        let (normal, twice_area) = (face.b - face.a).cross(face.c - face.a).normalize_and_length();
        let is_turned = normal.abs().max_element() < 0.99;
        normal.abs().map(|along| f32::from(along > 0.9 || (is_turned && along < 0.01))) * twice_area
    };
    (0..mesh.indices().len() as u32).step_by(stride).map(|index| of_face(mesh.triangle(index))).sum::<Vec3>()
        * stride as f32
}

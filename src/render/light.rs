//! The maps that `light.glsl` reads: the level's depth from the sun, the character's outline from the sun, and the
//! depth from the eye.

use glam::{Mat4, Vec3};
use macroquad::miniquad::TextureId;

use super::{Shared, Shot, Target};
use crate::take::Stage;

/// Towards the sun. `surface.frag` has it too.
const SUN: Vec3 = Vec3::new(-0.62, 0.7, -0.354);
const SUN_TEXELS: u32 = 1024;
/// Half the width and half the depth of the sun's map, and half the width of the character's, in its heights.
const SUN_REACH: f32 = 13.0;
const SUN_DEPTH: f32 = 80.0;
const FIGURE_REACH: f32 = 0.8;

pub(super) struct Maps {
    pub sun: Target,
    pub figure: Target,
    pub view: Target,
    /// What `sun` was last drawn of. A level in which nothing moves is only drawn again when the box does.
    sun_shows: Option<(Shared<Stage>, SunBox, f64)>,
}

impl Maps {
    pub fn new() -> Self {
        let target = |size| Target::new(size, false);
        Self {
            sun: target([SUN_TEXELS; 2]),
            figure: target([128; 2]),
            view: target([512, 288]),
            sun_shows: None,
        }
    }

    /// The light's textures, in the order of the shader's samplers.
    pub fn textures(&self) -> [TextureId; 3] {
        [self.sun.depth(), self.figure.picture(), self.view.depth()]
    }

    /// Notes that the sun's map is about to show `shot`, and returns whether that is anything new.
    pub fn sun_needs(&mut self, shot: &Shot) -> bool {
        let moves = shot.stage.scene().objects.iter().any(|object| object.moves);
        let shows =
            (shot.stage.clone(), SunBox::of_level(shot), if moves { shot.moment.row.scene_t } else { 0.0 });
        self.sun_shows.replace(shows.clone()) != Some(shows)
    }
}

/// A box that faces the sun.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SunBox {
    centre: Vec3,
    half_size: Vec3,
}

/// From the world's axes to the box's, in which z leads away from the sun.
fn axes() -> glam::Mat3 {
    let away = -SUN.normalize();
    let right = away.cross(Vec3::Y).normalize();
    glam::Mat3::from_cols(right, right.cross(away), away).transpose()
}

impl SunBox {
    /// Round the character. It moves in whole texels, so that shadows do not crawl, and many at a time.
    pub fn of_level(shot: &Shot) -> Self {
        let half_size = Vec3::new(SUN_REACH, SUN_REACH, SUN_DEPTH) * shot.stage.scene().file.character.height;
        let step = 64.0 * 2.0 * half_size.x / SUN_TEXELS as f32;
        Self {
            centre: axes().transpose() * ((axes() * shot.moment.row.feet / step).round() * step),
            half_size,
        }
    }

    pub fn of_figure(shot: &Shot) -> Self {
        let height = shot.stage.scene().file.character.height;
        Self {
            centre: shot.moment.row.feet + Vec3::Y * height / 2.0,
            half_size: Vec3::splat(FIGURE_REACH * height),
        }
    }

    /// Maps positions relative to `eye` into the box, where each axis runs from −1 to 1.
    pub fn matrix(&self, eye: Vec3) -> Mat4 {
        Mat4::from_scale(self.half_size.recip())
            * Mat4::from_mat3(axes())
            * Mat4::from_translation(eye - self.centre)
    }

    /// Whether any of a ball is in the box.
    pub fn culler(self) -> impl Fn(Vec3, f32) -> bool {
        let axes = axes();
        move |centre, radius| (axes * (centre - self.centre)).abs().cmple(self.half_size + radius).all()
    }

    /// The shader's `figure`: where the smaller box is in this one, and how many times finer its map is.
    pub fn place_of(&self, figure: &Self) -> [f32; 4] {
        let place = 0.5 + 0.5 * axes() * (figure.centre - self.centre) / self.half_size;
        place.extend(self.half_size.x / figure.half_size.x).to_array()
    }
}

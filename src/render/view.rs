//! A point of view.

use egui::{Pos2, Rect, pos2};
use glam::{Mat4, Vec3, Vec4};

use crate::analysis::Moment;
use crate::camera::Look;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub eye: Vec3,
    /// Points back, from what is seen to the eye.
    pub look: Look,
    /// The tangent of half the vertical field of view.
    pub spread: f32,
    pub near_plane: f32,
}

impl View {
    /// What the player sees.
    pub fn of_game(moment: &Moment) -> Self {
        let look = Look::new(moment.camera.yaw, moment.camera.pitch);
        Self {
            eye: moment.eye(),
            look,
            spread: (moment.camera.fov / 2.0).to_radians().tan(),
            near_plane: moment.camera.near_plane,
        }
    }

    /// A long lens on `centre`, that takes in `reach` metres each way in a picture of this `aspect`.
    pub fn of(centre: Vec3, look: Look, reach: f32, aspect: f32) -> Self {
        let spread = 0.3;
        let distance = reach / (spread * aspect.min(1.0));
        Self { eye: centre + look.direction() * distance, look, spread, near_plane: distance / 20.0 }
    }

    /// Straight down on `centre`. The lens is so long that no wall leans by a pixel: it is as good as orthographic.
    pub fn of_plan(centre: Vec3, reach: f32, aspect: f32) -> Self {
        let (spread, look) = (0.002, Look { yaw: 0.0, pitch: 90.0 });
        let distance = reach / (spread * aspect.min(1.0));
        Self { eye: centre + Vec3::Y * distance, look, spread, near_plane: 0.8 * distance }
    }

    /// The point at `height` that is seen at `at`, unless that is behind the eye or off towards the horizon.
    pub fn point_at_height(&self, at: Pos2, rect: Rect, height: f32) -> Option<Vec3> {
        let ray = self.ray(at, rect);
        let distance = (height - self.eye.y) / ray.y;
        (0.0..200.0 * self.near_plane).contains(&distance).then(|| self.eye + ray * distance)
    }

    pub fn is_plan(&self) -> bool {
        self.look.pitch == 90.0
    }

    /// From eye-relative space to clip space, with no far plane. Working from the eye keeps a level steady
    /// however far it is from the origin.
    pub(super) fn matrix(&self, aspect: f32) -> Mat4 {
        let back = self.look.direction();
        Mat4::from_cols(
            (self.look.right() / (self.spread * aspect)).extend(0.0),
            (self.look.up() / self.spread).extend(0.0),
            Vec4::from((-back * 0.999_999, -2.0 * self.near_plane)),
            (-back).extend(0.0),
        )
        .transpose()
    }

    /// Whether any of a ball can be in the picture.
    pub(super) fn culler(&self, aspect: f32) -> impl Fn(Vec3, f32) -> bool + use<> {
        let (back, right, up, eye) = (self.look.direction(), self.look.right(), self.look.up(), self.eye);
        let (wide, high) = (back * self.spread * aspect, back * self.spread);
        let outward = [wide + right, wide - right, high + up, high - up].map(Vec3::normalize);
        move |centre, radius| outward.iter().all(|plane| plane.dot(centre - eye) <= radius)
    }

    /// Where `point` is in a picture that fills `rect`, and the size of a metre there. `None` behind the eye.
    pub fn project(&self, point: Vec3, rect: Rect) -> Option<(Pos2, f32)> {
        let offset = point - self.eye;
        let depth = -offset.dot(self.look.direction());
        let scale = rect.height() / (2.0 * self.spread * depth);
        let across = pos2(offset.dot(self.look.right()) * scale, -offset.dot(self.look.up()) * scale);
        (depth > self.near_plane).then(|| (across + rect.center().to_vec2(), scale))
    }

    /// The direction from the eye through `at`.
    pub fn ray(&self, at: Pos2, rect: Rect) -> Vec3 {
        let across = (at - rect.center()) * (2.0 * self.spread / rect.height());
        (self.look.right() * across.x - self.look.up() * across.y - self.look.direction()).normalize()
    }
}

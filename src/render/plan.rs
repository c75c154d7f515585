//! The top view's walls: the level cut at the character's chest, as on a floor plan.

use egui::{Color32, Pos2, Shape, Stroke};
use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;

use super::Shot;
use super::overlay::Overlay;
use super::style::{self, colour};

/// The most lines that are drawn, which keeps a far view of a big level quick.
const MOST_LINES: usize = 6000;
const INK: Color32 = Color32::from_rgb(20, 23, 32);

/// Where the plane at `height` crosses a triangle.
fn section(corners: [Vec3; 3], height: f32) -> Option<[Vec3; 2]> {
    let mut crossings = (0..3).filter_map(|edge| {
        let (a, b) = (corners[edge], corners[(edge + 1) % 3]);
        ((a.y > height) != (b.y > height)).then(|| a.lerp(b, (height - a.y) / (b.y - a.y)))
    });
    Some([crossings.next()?, crossings.next()?])
}

impl Overlay<'_> {
    /// Does nothing unless `shot` is from the top.
    pub fn plan(&self, shot: &Shot) {
        let Some(height) = shot.cut_height().filter(|_| shot.view.is_plan()) else { return };
        let (scene, half_height) = (shot.stage.scene(), (shot.view.eye.y - height) * shot.view.spread);
        let (centre, reach) =
            (shot.view.eye.with_y(height), Vec3::new(self.rect.aspect_ratio(), 0.0, 1.0) * half_height);
        let mut room = MOST_LINES;
        for (_, object, pose) in shot.stage.world.at(shot.moment.row.scene_t).objects_near(centre, reach) {
            let triangles = match object.shape.as_trimesh() {
                Some(mesh) => {
                    let region = Aabb::from_half_extents(centre, reach).transform_by(&pose.inverse());
                    mesh.bvh()
                        .intersect_aabb(&region)
                        .take(room)
                        .map(|leaf| *mesh.triangle(leaf).vertices())
                        .collect()
                }
                None if room > 0 => scene.part_of(object).triangles(),
                None => return,
            };
            let cuts = triangles
                .into_iter()
                .filter_map(|corners| section(corners.map(|corner| pose * corner), height));
            let lines: Vec<[Pos2; 2]> = cuts.filter_map(|[a, b]| Some([self.at(a)?, self.at(b)?])).collect();
            room = room.saturating_sub(lines.len());
            let finish = style::finish_of(object);
            let is_wall = finish == style::FINISHES[0];
            let tint = if is_wall { INK } else { colour(finish.colour) };
            if object.is_mesh() {
                self.painter
                    .extend(lines.into_iter().map(|ends| Shape::line_segment(ends, Stroke::new(3.0, tint))));
            } else {
                let fill =
                    if is_wall { Color32::from_rgb(58, 64, 80) } else { tint.gamma_multiply(finish.opacity) };
                self.painter.add(Shape::convex_polygon(
                    outline(lines.as_flattened()),
                    fill,
                    Stroke::new(1.5, INK),
                ));
            }
        }
    }
}

/// The convex hull of `points`. A level section of any of the simple shapes is convex.
fn outline(points: &[Pos2]) -> Vec<Pos2> {
    let mut points = points.to_vec();
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let half = |points: &mut dyn Iterator<Item = &Pos2>| {
        let mut hull: Vec<Pos2> = Vec::new();
        for &point in points {
            while let [.., a, b] = hull[..]
                && (b - a).rot90().dot(point - a) > -0.01
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        hull
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

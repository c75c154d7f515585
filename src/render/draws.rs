//! One picture's draw calls.

use std::ops::Range;

use macroquad::miniquad::{Pipeline, TextureId, UniformsSource};

use super::Target;
use super::gl::backend;
use super::light::Maps;
use super::mesh::Mesh;
use super::shader::{Lighting, SurfacePipelines, Uniforms};

#[derive(Clone)]
pub(super) struct Item<'a> {
    pub mesh: &'a Mesh,
    pub vertices: Range<u32>,
    pub uniforms: Uniforms,
    /// Its distance from the eye. The items of one see-through thing share it.
    pub distance: f32,
}

pub struct Draws<'a> {
    pub(super) pipelines: &'a SurfacePipelines,
    pub(super) maps: &'a Maps,
    pub(super) lighting: Lighting,
    pub(super) viewport: [i32; 4],
    pub(super) sky: [f32; 4],
    /// What the sun sees of the level, if its map is out of date, and of the character.
    pub(super) sunlit_level: Option<Vec<Item<'a>>>,
    pub(super) sunlit_figure: Vec<Item<'a>>,
    pub(super) opaque: Vec<Item<'a>>,
    /// These are drawn last, the farthest first.
    pub(super) see_through: Vec<Item<'a>>,
}

impl Draws<'_> {
    /// Brings the light's maps up to date, and draws into `target`.
    pub fn draw(&self, target: &Target) {
        if let Some(items) = &self.sunlit_level {
            self.draw_map(&self.maps.sun, self.pipelines.depth, items);
        }
        if self.lighting != Lighting::Flat {
            self.draw_map(&self.maps.figure, self.pipelines.mask, &self.sunlit_figure);
        }
        if self.lighting == Lighting::SunAndCorners {
            // Without the character, whose outline would show on a wall behind it once for each sample.
            self.draw_map(
                &self.maps.view,
                self.pipelines.depth,
                self.opaque.iter().filter(|item| item.uniforms.figure[3] > 0.0),
            );
        }
        let ([r, g, b, _], maps) = (self.sky, self.maps.textures());
        target.paint(|| {
            self.start(self.viewport, Some((r, g, b, 1.0)));
            // Last first: floors come early in a scene, and much of a floor is hidden by what stands on it.
            for item in self.opaque.iter().rev() {
                item.draw(self.pipelines.opaque(self.lighting, &item.uniforms), &maps);
            }
            for whole in self.see_through.chunk_by(|a, b| a.distance == b.distance) {
                for pipeline in [self.pipelines.nearest_face, self.pipelines.see_through] {
                    for item in whole {
                        item.draw(pipeline, &maps);
                    }
                }
            }
        });
    }

    fn start(&self, [x, y, width, height]: [i32; 4], colour: Option<(f32, f32, f32, f32)>) {
        backend().apply_pipeline(&self.pipelines.mask);
        backend().apply_viewport(x, y, width, height);
        backend().apply_scissor_rect(x, y, width, height);
        backend().clear(colour, Some(1.0), None);
    }

    fn draw_map<'b>(&self, map: &Target, pipeline: Pipeline, items: impl IntoIterator<Item = &'b Item<'b>>) {
        let [width, height] = map.size().map(|side| side as i32);
        map.paint(|| {
            self.start(
                [0, 0, width, height],
                (pipeline == self.pipelines.mask).then_some((0.0, 0.0, 0.0, 1.0)),
            );
            for item in items {
                item.draw(pipeline, &[]);
            }
        });
    }
}

impl Item<'_> {
    fn draw(&self, pipeline: Pipeline, maps: &[TextureId]) {
        backend().apply_pipeline(&pipeline);
        backend().apply_uniforms(UniformsSource::table(&self.uniforms));
        self.mesh.draw(&self.vertices, maps);
    }
}

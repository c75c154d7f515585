//! One picture's draw calls.

use std::ops::Range;

use macroquad::miniquad::{Pipeline, UniformsSource};

use super::gl::backend;
use super::mesh::Mesh;
use super::shader::{SurfacePipelines, Uniforms};

pub(super) struct Item<'a> {
    pub mesh: &'a Mesh,
    pub vertices: Range<u32>,
    pub uniforms: Uniforms,
    /// From the eye. The items of one see-through thing share it.
    pub distance: f32,
}

pub struct Draws<'a> {
    pub(super) pipelines: &'a SurfacePipelines,
    pub(super) viewport: [i32; 4],
    pub(super) sky: [f32; 4],
    pub(super) opaque: Vec<Item<'a>>,
    /// Farthest first.
    pub(super) see_through: Vec<Item<'a>>,
}

impl Draws<'_> {
    /// Draws into the present target.
    pub fn draw(&self) {
        let ([x, y, width, height], [r, g, b, _]) = (self.viewport, self.sky);
        backend().apply_pipeline(&self.pipelines.opaque[0][0]);
        backend().apply_viewport(x, y, width, height);
        backend().apply_scissor_rect(x, y, width, height);
        backend().clear(Some((r, g, b, 1.0)), Some(1.0), None);
        // Last first: floors come early in a scene, and much of a floor is hidden by what stands on it.
        for item in self.opaque.iter().rev() {
            let Uniforms { grid, lens, .. } = item.uniforms;
            item.draw(self.pipelines.opaque[usize::from(grid[3] > 1.0)][usize::from(lens[1] < f32::MAX)]);
        }
        for whole in self.see_through.chunk_by(|a, b| a.distance == b.distance) {
            for pipeline in [self.pipelines.depth_only, self.pipelines.see_through] {
                for item in whole {
                    item.draw(pipeline);
                }
            }
        }
    }
}

impl Item<'_> {
    fn draw(&self, pipeline: Pipeline) {
        backend().apply_pipeline(&pipeline);
        backend().apply_uniforms(UniformsSource::table(&self.uniforms));
        self.mesh.draw(&self.vertices);
    }
}

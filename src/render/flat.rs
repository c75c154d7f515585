//! Text and lines in a target that is not the window.

use egui::epaint::{Primitive, Vertex};
use egui::{Context, FontDefinitions, ImageData, LayerId, Painter, Pos2, RawInput, Rect, vec2};
use macroquad::miniquad::{
    BufferId, BufferSource, BufferType, BufferUsage, Pipeline, TextureId, UniformsSource,
};

use super::gl::backend;
use super::shader::flat_pipeline;
use crate::files::Result;

/// The most vertices, and a third of the most indices, in one draw.
const BATCH: usize = 1 << 16;

/// An egui of its own, whose only texture is its fonts.
pub(super) struct Flat {
    context: Context,
    pipeline: Pipeline,
    atlas: Option<TextureId>,
    vertices: BufferId,
    indices: BufferId,
}

impl Flat {
    pub fn new(fonts: FontDefinitions) -> Result<Self> {
        let context = Context::default();
        context.set_fonts(fonts);
        Ok(Self {
            context,
            pipeline: flat_pipeline()?,
            atlas: None,
            vertices: backend().new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<Vertex>(BATCH),
            ),
            indices: backend().new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Stream,
                BufferSource::empty::<u16>(3 * BATCH),
            ),
        })
    }

    /// Draws what `paint` paints into the present target, which is `size` pixels.
    pub fn draw(&mut self, size: [u32; 2], paint: impl Fn(&Painter)) {
        let screen = Rect::from_min_size(Pos2::ZERO, vec2(size[0] as f32, size[1] as f32));
        let input = RawInput { screen_rect: Some(screen), ..RawInput::default() };
        let output = self.context.run(input, |context| paint(&context.layer_painter(LayerId::background())));
        if !output.textures_delta.set.is_empty() {
            let image = ImageData::Font(self.context.fonts(egui::epaint::Fonts::image));
            let ImageData::Font(letters) = &image else { return };
            let rgba: Vec<_> = letters.srgba_pixels(None).flat_map(|pixel| pixel.to_array()).collect();
            let atlas = backend().new_texture_from_rgba8(image.width() as u16, image.height() as u16, &rgba);
            if let Some(old) = self.atlas.replace(atlas) {
                backend().delete_texture(old);
            }
        }

        backend().apply_pipeline(&self.pipeline);
        backend().apply_viewport(0, 0, size[0] as i32, size[1] as i32);
        backend().apply_uniforms(UniformsSource::table(&[screen.width(), screen.height()]));
        for clipped in self.context.tessellate(output.shapes, 1.0) {
            let Primitive::Mesh(mesh) = clipped.primitive else { continue };
            let [x, y, width, height] =
                from_bottom_left(clipped.clip_rect.intersect(screen), screen.height());
            backend().apply_scissor_rect(x, y, width, height);
            for mesh in mesh.split_to_u16() {
                backend().buffer_update(self.vertices, BufferSource::slice(&mesh.vertices));
                for indices in mesh.indices.chunks(3 * BATCH) {
                    backend().buffer_update(self.indices, BufferSource::slice(indices));
                    backend().apply_bindings_from_slice(
                        &[self.vertices],
                        self.indices,
                        self.atlas.as_slice(),
                    );
                    backend().draw(0, indices.len() as i32, 1);
                }
            }
        }
    }
}

/// `rect` as GL counts it in a target of `height` pixels: x, y, width and height.
pub(super) fn from_bottom_left(rect: Rect, height: f32) -> [i32; 4] {
    let [left, right, top, bottom] =
        [rect.left(), rect.right(), rect.top(), rect.bottom()].map(|edge| edge.round() as i32);
    [left, height as i32 - bottom, (right - left).max(0), (bottom - top).max(0)]
}

impl Drop for Flat {
    fn drop(&mut self) {
        backend().delete_buffer(self.vertices);
        backend().delete_buffer(self.indices);
        if let Some(atlas) = self.atlas {
            backend().delete_texture(atlas);
        }
    }
}

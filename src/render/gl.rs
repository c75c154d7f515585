//! The GL handle, and pictures to draw into.

use macroquad::miniquad::{
    FilterMode, PassAction, RawId, RenderPass, RenderingBackend, TextureFormat, TextureId, TextureParams, gl,
};

/// The window's GL backend. Use it within one statement, and never keep it.
#[expect(unsafe_code, reason = "macroquad hands out its GL handle no other way")]
pub(super) fn backend() -> &'static mut dyn RenderingBackend {
    // SAFETY: macroquad checks that this is the window's thread, and no caller holds the handle across a call
    // that takes it again.
    unsafe { macroquad::window::get_internal_gl() }.quad_context
}

/// Whether the GL is drawn by the CPU, where every sample counts.
#[expect(unsafe_code, reason = "miniquad does not pass on the renderer's name")]
pub fn is_software() -> bool {
    const RENDERER: u32 = 0x1F01;
    // SAFETY: there is a current context, and GL returns null or a static, terminated string.
    let name = unsafe {
        gl::glGetString(RENDERER)
            .as_ref()
            .map(|first| std::ffi::CStr::from_ptr(std::ptr::from_ref(first).cast()))
    };
    name.is_some_and(|name| {
        ["llvmpipe", "softpipe", "SwiftShader", "Basic Render"]
            .iter()
            .any(|known| name.to_string_lossy().contains(known))
    })
}

/// A picture with a depth buffer. Its rows run from the bottom up.
pub struct Target {
    pass: RenderPass,
    picture: TextureId,
    depth: TextureId,
    size: [u32; 2],
}

impl Target {
    /// `smooth` asks for four samples a pixel, where the GL has them.
    pub fn new(size @ [width, height]: [u32; 2], smooth: bool) -> Self {
        let gl = backend();
        let smooth = smooth && gl.info().features.resolve_attachments;
        let plain = TextureParams { width, height, ..TextureParams::default() };
        let sampled = TextureParams { sample_count: if smooth { 4 } else { 1 }, ..plain };
        let picture = gl.new_render_texture(plain);
        let depth = gl.new_render_texture(TextureParams {
            format: TextureFormat::Depth32,
            min_filter: FilterMode::Nearest,
            mag_filter: FilterMode::Nearest,
            ..sampled
        });
        let pass = if smooth {
            let samples = gl.new_render_texture(sampled);
            gl.new_render_pass_mrt(&[samples], Some(&[picture]), Some(depth))
        } else {
            gl.new_render_pass(picture, Some(depth))
        };
        Self { pass, picture, depth, size }
    }

    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    pub(super) fn picture(&self) -> TextureId {
        self.picture
    }

    pub(super) fn depth(&self) -> TextureId {
        self.depth
    }

    /// Runs `draw` with this as the target.
    pub fn paint(&self, draw: impl FnOnce()) {
        backend().begin_pass(Some(self.pass), PassAction::Nothing);
        draw();
        // Samples are merged only within the scissor rectangle.
        backend().apply_scissor_rect(0, 0, self.size[0] as i32, self.size[1] as i32);
        backend().end_render_pass();
    }

    /// The picture as egui names it.
    #[expect(unsafe_code, reason = "egui takes a texture by its GL name")]
    pub fn texture(&self) -> egui::TextureId {
        // SAFETY: the name is only drawn with, and only while this target lives.
        match unsafe { backend().texture_raw_id(self.picture) } {
            RawId::OpenGl(name) => egui::TextureId::User(name.into()),
            #[cfg(target_vendor = "apple")]
            RawId::Metal(_) => egui::TextureId::default(),
        }
    }

    /// RGBA, top row first.
    pub fn pixels(&self) -> Vec<u8> {
        let mut pixels = vec![0; 4 * self.size[0] as usize * self.size[1] as usize];
        backend().texture_read_pixels(self.picture, &mut pixels);
        top_row_first(&pixels, self.size[0])
    }
}

pub(super) fn top_row_first(rgba: &[u8], width: u32) -> Vec<u8> {
    rgba.chunks_exact(4 * width as usize).rev().collect::<Vec<_>>().concat()
}

impl Drop for Target {
    fn drop(&mut self) {
        backend().delete_render_pass(self.pass);
    }
}

//! The GL pipelines.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, Equation, Pipeline, PipelineParams,
    ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute,
    VertexFormat,
};

use super::gl::backend;
use crate::files::{Error, Result};

/// The uniforms, as `surface.vert`, `surface.frag` and `light.glsl` declare them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Uniforms {
    pub projection: [f32; 16],
    pub model: [f32; 16],
    pub sun: [f32; 16],
    pub colour: [f32; 4],
    pub grid: [f32; 4],
    pub shadow: [f32; 4],
    pub fog: [f32; 4],
    pub lens: [f32; 4],
    pub mark: [f32; 4],
    pub figure: [f32; 4],
    pub across: [f32; 4],
    pub upward: [f32; 4],
    pub ahead: [f32; 4],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lighting {
    Flat,
    Sun,
    SunAndCorners,
}

/// The ways to draw a surface. A software GL runs every branch of a shader, so each has only what it needs.
pub(super) struct SurfacePipelines {
    /// By lighting, then by whether it has a pattern, then by whether it is cut away.
    opaque: Vec<Pipeline>,
    /// Drawn first, so that only the nearest face of a see-through object is blended.
    pub nearest_face: Pipeline,
    pub see_through: Pipeline,
    /// Draws the light's maps: depth alone, and plain white.
    pub depth: Pipeline,
    pub mask: Pipeline,
}

impl SurfacePipelines {
    pub fn new() -> Result<Self> {
        let shader = |fragment: &str, images: &[&str]| {
            let matrices =
                ["projection", "model", "sun"].map(|name| UniformDesc::new(name, UniformType::Mat4));
            let vectors =
                ["colour", "grid", "shadow", "fog", "lens", "mark", "figure", "across", "upward", "ahead"]
                    .map(|name| UniformDesc::new(name, UniformType::Float4));
            compile(
                include_str!("surface.vert"),
                fragment,
                matrices.into_iter().chain(vectors).collect(),
                images,
            )
        };
        let surface = |defines: &[&str]| {
            let source =
                [&defines.concat(), include_str!("light.glsl"), include_str!("surface.frag")].concat();
            shader(&source, &["sun_depth", "figure_mask", "view_depth"])
        };
        let attributes = [
            VertexAttribute::new("position", VertexFormat::Float3),
            VertexAttribute::new("normal", VertexFormat::Byte4),
        ];
        let pipeline =
            |shader, params| backend().new_pipeline(&[BufferLayout::default()], &attributes, shader, params);
        let solid = PipelineParams {
            depth_test: Comparison::LessOrEqual,
            depth_write: true,
            ..PipelineParams::default()
        };
        let unseen = PipelineParams { color_write: (false, false, false, false), ..solid };
        let (patterns, cut) = ("#define PATTERNS\n", "#define CUT\n");
        let mut opaque = Vec::new();
        for lighting in ["", "#define SUN\n", "#define SUN\n#define CORNERS\n"] {
            for [patterns, cut] in [["", ""], ["", cut], [patterns, ""], [patterns, cut]] {
                opaque.push(pipeline(surface(&[lighting, patterns, cut])?, solid));
            }
        }
        let (full, white) =
            (surface(&[patterns, cut])?, shader("void main() { gl_FragColor = vec4(1.0); }", &[])?);
        let over = BlendState::new(Equation::Add, BlendFactor::Value(BlendValue::SourceAlpha), BEHIND);
        let blended =
            PipelineParams { color_blend: Some(over), color_write: (true, true, true, false), ..solid };
        Ok(Self {
            opaque,
            nearest_face: pipeline(full, unseen),
            see_through: pipeline(full, blended),
            depth: pipeline(white, unseen),
            mask: pipeline(white, solid),
        })
    }

    pub fn opaque(&self, lighting: Lighting, uniforms: &Uniforms) -> Pipeline {
        let (has_pattern, is_cut) = (uniforms.grid[3] > 1.0, uniforms.lens[1] < f32::MAX);
        self.opaque[4 * lighting as usize + 2 * usize::from(has_pattern) + usize::from(is_cut)]
    }
}

const BEHIND: BlendFactor = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);

/// The pipeline for egui's meshes. Its `size` uniform is the target's size.
pub(super) fn flat_pipeline() -> Result<Pipeline> {
    let vertex = "attribute vec2 position; attribute vec2 uv; attribute vec4 tint; uniform vec2 size;
        varying vec2 texel; varying vec4 shade;
        void main() {
            texel = uv;
            shade = tint / 255.0;
            gl_Position = vec4((position / size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
        }";
    let fragment = "uniform sampler2D atlas; varying vec2 texel; varying vec4 shade;
        void main() { gl_FragColor = shade * texture2D(atlas, texel); }";
    let shader = compile(vertex, fragment, vec![UniformDesc::new("size", UniformType::Float2)], &["atlas"])?;
    let attributes =
        [("position", VertexFormat::Float2), ("uv", VertexFormat::Float2), ("tint", VertexFormat::Byte4)];
    let blend = Some(BlendState::new(Equation::Add, BlendFactor::One, BEHIND));
    Ok(backend().new_pipeline(
        &[BufferLayout::default()],
        &attributes.map(|(name, format)| VertexAttribute::new(name, format)),
        shader,
        PipelineParams { color_blend: blend, ..PipelineParams::default() },
    ))
}

fn compile(vertex: &str, fragment: &str, uniforms: Vec<UniformDesc>, images: &[&str]) -> Result<ShaderId> {
    let [vertex, fragment] =
        [vertex, fragment].map(|source| format!("#version 100\nprecision highp float;\n{source}"));
    let meta = ShaderMeta {
        uniforms: UniformBlockLayout { uniforms },
        images: images.iter().map(ToString::to_string).collect(),
    };
    backend().new_shader(ShaderSource::Glsl { vertex: &vertex, fragment: &fragment }, meta).map_err(|error| {
        Error::new(format!("the graphics driver refused a shader: {error}")).remedy("update the driver")
    })
}

//! The GL pipelines.

use macroquad::miniquad::{
    BlendFactor, BlendState, BlendValue, BufferLayout, Comparison, Equation, Pipeline, PipelineParams,
    ShaderId, ShaderMeta, ShaderSource, UniformBlockLayout, UniformDesc, UniformType, VertexAttribute,
    VertexFormat,
};

use super::gl::backend;
use crate::files::{Error, Result};

/// As `surface.vert` and `surface.frag` declare them, in this order.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Uniforms {
    pub projection: [f32; 16],
    pub model: [f32; 16],
    pub colour: [f32; 4],
    pub grid: [f32; 4],
    pub shadow: [f32; 4],
    pub fog: [f32; 4],
    pub lens: [f32; 4],
}

/// The ways to draw a surface. A software GL runs every branch of a shader, so each has only what it needs.
pub(super) struct SurfacePipelines {
    /// By whether it has a pattern, then by whether it is cut away.
    pub opaque: [[Pipeline; 2]; 2],
    /// Drawn first, so that only the nearest face of a see-through object is blended.
    pub depth_only: Pipeline,
    pub see_through: Pipeline,
}

impl SurfacePipelines {
    pub fn new() -> Result<Self> {
        let surface = |defines: &str| {
            let matrices = ["projection", "model"].map(|name| UniformDesc::new(name, UniformType::Mat4));
            let vectors = ["colour", "grid", "shadow", "fog", "lens"]
                .map(|name| UniformDesc::new(name, UniformType::Float4));
            let fragment = format!("{defines}{}", include_str!("surface.frag"));
            compile(
                include_str!("surface.vert"),
                &fragment,
                matrices.into_iter().chain(vectors).collect(),
                &[],
            )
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
        let opaque = |defines| surface(defines).map(|shader| pipeline(shader, solid));
        let full = surface("#define PATTERNS\n#define CUT\n")?;
        let over = BlendState::new(Equation::Add, BlendFactor::Value(BlendValue::SourceAlpha), BEHIND);
        Ok(Self {
            opaque: [
                [opaque("")?, opaque("#define CUT\n")?],
                [opaque("#define PATTERNS\n")?, pipeline(full, solid)],
            ],
            depth_only: pipeline(full, PipelineParams { color_write: (false, false, false, false), ..solid }),
            see_through: pipeline(
                full,
                PipelineParams { color_blend: Some(over), color_write: (true, true, true, false), ..solid },
            ),
        })
    }
}

const BEHIND: BlendFactor = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);

/// For egui's meshes, in a target of the size that its one uniform gives.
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

//! Triangles that stay on the GPU, in chunks that can be culled.

use std::ops::Range;

use glam::Vec3;
use macroquad::miniquad::{BufferId, BufferSource, BufferType, BufferUsage, TextureId};
use rapier3d::parry::bounding_volume::Aabb;

use super::gl::backend;
use crate::scene::{Geometry, Shape};

const CHUNK_TRIANGLES: usize = 2048;

#[repr(C)]
#[derive(Clone, Copy)]
struct Vertex {
    position: [f32; 3],
    normal: [u8; 4],
}

/// A run of vertices, and a ball round them.
pub(super) struct Chunk {
    pub vertices: Range<u32>,
    pub centre: Vec3,
    pub radius: f32,
}

pub(super) struct Mesh {
    vertices: BufferId,
    indices: BufferId,
    /// The chunks of each part.
    pub parts: Vec<Vec<Chunk>>,
}

impl Mesh {
    pub fn of(geometry: &Geometry) -> Self {
        let normal = |corner: Vec3, face: Vec3| match geometry.shape {
            Shape::Sphere { .. } => corner,
            Shape::Capsule { radius, height } => {
                let half = (height / 2.0 - radius).max(0.0);
                corner - Vec3::Y * corner.y.clamp(-half, half)
            }
            Shape::Cylinder { .. } if face.y.abs() < 0.5 => corner.with_y(0.0),
            _ => face,
        };
        Self::new(geometry.parts.iter().map(crate::scene::Part::triangles), normal)
    }

    /// `normal` gives a corner's normal from its position and its face's.
    pub fn new(parts: impl Iterator<Item = Vec<[Vec3; 3]>>, normal: impl Fn(Vec3, Vec3) -> Vec3) -> Self {
        let mut vertices = Vec::new();
        let mut add_chunk = |triangles: &[[Vec3; 3]]| {
            let start = vertices.len() as u32;
            for &corners @ [a, b, c] in triangles {
                let face = (b - a).cross(c - a).normalize_or(Vec3::Y);
                vertices.extend(corners.map(|corner| {
                    let packed = (normal(corner, face).normalize_or(face) + 1.0) * 127.0 + 0.5;
                    Vertex {
                        position: corner.to_array(),
                        normal: [packed.x as u8, packed.y as u8, packed.z as u8, 0],
                    }
                }));
            }
            let bounds = Aabb::from_points(triangles.iter().flatten().copied());
            Chunk {
                vertices: start..vertices.len() as u32,
                centre: bounds.center(),
                radius: bounds.half_extents().length(),
            }
        };
        let parts = parts.map(|mut triangles| {
            let mut chunks = Vec::new();
            split(&mut triangles, &mut |chunk| chunks.push(add_chunk(chunk)));
            chunks
        });
        let parts = parts.collect();
        let indices: Vec<_> = (0..vertices.len() as u32).collect();
        Self {
            vertices: backend().new_buffer(
                BufferType::VertexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&vertices),
            ),
            indices: backend().new_buffer(
                BufferType::IndexBuffer,
                BufferUsage::Immutable,
                BufferSource::slice(&indices),
            ),
            parts,
        }
    }

    /// Draws `vertices` with the pipeline and uniforms that are applied.
    pub fn draw(&self, vertices: &Range<u32>, textures: &[TextureId]) {
        backend().apply_bindings_from_slice(&[self.vertices], self.indices, textures);
        backend().draw(vertices.start as i32, vertices.len() as i32, 1);
    }
}

/// Halves `triangles` across their longest side until each piece is a chunk.
fn split(triangles: &mut [[Vec3; 3]], chunk: &mut impl FnMut(&[[Vec3; 3]])) {
    if triangles.len() <= CHUNK_TRIANGLES {
        if !triangles.is_empty() {
            chunk(triangles);
        }
        return;
    }
    let axis =
        Aabb::from_points(triangles.iter().step_by(16).map(|triangle| triangle[0])).extents().max_position();
    let middle = triangles.len() / 2;
    triangles.select_nth_unstable_by(middle, |a, b| a[0][axis].total_cmp(&b[0][axis]));
    let (low, high) = triangles.split_at_mut(middle);
    split(low, chunk);
    split(high, chunk);
}

impl Drop for Mesh {
    fn drop(&mut self) {
        backend().delete_buffer(self.vertices);
        backend().delete_buffer(self.indices);
    }
}

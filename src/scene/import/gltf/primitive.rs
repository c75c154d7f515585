//! The triangles and posed vertices of one primitive, plain or Draco-compressed.

use std::cell::OnceCell;

use draco_gltf::{DecodeLimits, DracoPrimitiveContract, DracoPrimitiveExtension, JsonValue, PackedGeometry};
use glam::{DMat4, DVec3};

use super::accessor::{Accessor, Layout};
use super::buffers::{Buffers, cached};
use super::schema::{self, Document, item};
use crate::files::{Error, Result};
use crate::scene::import::{MAX_TRIANGLES, MAX_VERTICES, damaged, guarded};

/// How corners make triangles.
#[derive(Clone, Copy)]
enum Topology {
    List,
    Strip,
    Fan,
}

impl Topology {
    fn triangle_count(self, corners: usize) -> usize {
        match self {
            Self::List => corners / 3,
            Self::Strip | Self::Fan => corners.saturating_sub(2),
        }
    }

    fn corners(self, triangle: usize) -> [usize; 3] {
        match self {
            Self::List => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2],
            Self::Strip => [triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2],
            Self::Fan => [0, triangle + 1, triangle + 2],
        }
    }
}

/// What bends a mesh where one node shows it.
pub struct Pose<'a> {
    pub morph_weights: &'a [f64],
    /// For a skinned mesh, each joint's transform from the mesh to the world.
    pub joints: Option<&'a [DMat4]>,
}

/// A primitive that has triangles.
pub struct Primitive<'a> {
    pub declared_triangles: usize,
    declared: &'a schema::Primitive,
    topology: Topology,
    /// Kept for the next node that shows the same mesh.
    decompressed: OnceCell<PackedGeometry>,
}

impl<'a> Primitive<'a> {
    /// Skips points, lines and primitives without positions.
    pub fn all_with_triangles(document: &Document, mesh: &'a schema::Mesh) -> Result<Vec<Self>> {
        let mut primitives = Vec::new();
        for declared in &mesh.primitives {
            let topology = match declared.mode {
                Some(0..=3) => continue,
                Some(4) | None => Topology::List,
                Some(5) => Topology::Strip,
                Some(6) => Topology::Fan,
                Some(mode) => return Err(damaged(format!("primitive mode {mode} is not one of glTF 2.0's"))),
            };
            let Some(&positions) = declared.attributes.get("POSITION") else { continue };
            let corners = item(&document.accessors, declared.indices.unwrap_or(positions), "accessor")?.count;
            let declared_triangles = topology.triangle_count(corners);
            if declared_triangles > 0 {
                primitives.push(Self {
                    declared_triangles,
                    declared,
                    topology,
                    decompressed: OnceCell::new(),
                });
            }
        }
        Ok(primitives)
    }

    pub fn open<'b>(&'b self, buffers: &'b Buffers, pose: &Pose<'b>) -> Result<Geometry<'b>> {
        let draco = self.declared.extensions.draco.as_ref();
        let packed =
            draco.map(|draco| cached(&self.decompressed, || decompress(draco, buffers))).transpose()?;
        let attribute = |name: &str, width| self.attribute(buffers, packed, name, width);

        let positions = attribute("POSITION", 3)?.filter(|positions| !positions.is_blank());
        let positions = positions.ok_or_else(|| without_positions(buffers.document))?;
        let (topology, indices) = match packed.and_then(PackedGeometry::indices) {
            Some(indices) => {
                let component_type = indices.component_type().to_gltf();
                let layout = Layout { count: indices.count(), width: 1, component_type, normalized: false };
                (Topology::List, Some(Accessor::new(Some(indices.bytes()), 0, layout)?))
            }
            None => (
                self.topology,
                self.declared.indices.map(|index| Accessor::open(buffers, index, 1)).transpose()?,
            ),
        };

        let mut morphs = Vec::new();
        for (target, &weight) in self.declared.targets.iter().zip(pose.morph_weights) {
            if let Some(&offsets) = target.get("POSITION").filter(|_| weight != 0.0) {
                morphs.push((Accessor::open(buffers, offsets, 3)?, weight));
            }
        }
        let mut influences = Vec::new();
        while pose.joints.is_some()
            && let Some(joints) = attribute(&format!("JOINTS_{}", influences.len()), 4)?
            && let Some(weights) = attribute(&format!("WEIGHTS_{}", influences.len()), 4)?
        {
            influences.push([joints, weights]);
        }
        let mut per_vertex = morphs.iter().map(|(offsets, _)| offsets).chain(influences.as_flattened());
        if per_vertex.any(|accessor| accessor.count < positions.count) {
            return Err(damaged("a skin or morph target has fewer entries than its mesh has vertices"));
        }
        Ok(Geometry {
            topology,
            indices,
            positions,
            morphs,
            influences,
            joints: pose.joints.unwrap_or_default(),
        })
    }

    /// Draco may hold only some of the attributes. The rest are stored as usual.
    fn attribute<'b>(
        &self,
        buffers: &'b Buffers,
        packed: Option<&'b PackedGeometry>,
        name: &str,
        width: usize,
    ) -> Result<Option<Accessor<'b>>> {
        let Some(&index) = self.declared.attributes.get(name) else { return Ok(None) };
        let mut in_draco = packed.map(PackedGeometry::attributes).unwrap_or_default().iter();
        let Some(found) = in_draco.find(|found| found.semantic() == name) else {
            return Accessor::open(buffers, index, width).map(Some);
        };
        if usize::from(found.components()) != width {
            return Err(damaged(format!("the Draco attribute {name} does not have {width} components")));
        }
        let normalized = item(&buffers.document.accessors, index, "accessor")?.normalized;
        let component_type = found.component_type().to_gltf();
        let layout = Layout { count: found.count(), width, component_type, normalized };
        Accessor::new(Some(found.bytes()), 0, layout).map(Some)
    }
}

fn decompress(draco: &schema::Draco, buffers: &Buffers) -> Result<PackedGeometry> {
    let stream = buffers.view(draco.buffer_view)?;
    let shapes_geometry =
        |name: &str| ["POSITION", "JOINTS_", "WEIGHTS_"].iter().any(|is| name.starts_with(is));
    let wanted = draco.attributes.iter().filter(|(name, _)| shapes_geometry(name));
    let extension = JsonValue::object([
        ("bufferView", JsonValue::from(draco.buffer_view)),
        ("attributes", JsonValue::object(wanted.map(|(name, &id)| (name, JsonValue::from(id))))),
    ]);
    let mut limits = DecodeLimits::default();
    (limits.max_faces, limits.max_points) = (MAX_TRIANGLES as u64, MAX_VERTICES as u64);
    let contract = DracoPrimitiveContract::new().with_limits(limits);
    guarded("Draco data", || DracoPrimitiveExtension::from_json(&extension)?.decode(stream, &contract))
}

/// Positions without data are the mark of an unknown kind of compression.
fn without_positions(document: &Document) -> Error {
    let cause = match document.extensions_required.join(", ") {
        required if required.is_empty() => "a mesh has no vertex data".to_owned(),
        required => format!("a mesh has no vertex data that can be read; the file requires {required}"),
    };
    Error::new(cause).remedy("export it uncompressed, or compressed with Draco or meshopt")
}

/// A primitive's data, opened and posed.
pub struct Geometry<'a> {
    topology: Topology,
    indices: Option<Accessor<'a>>,
    positions: Accessor<'a>,
    /// Offsets from the positions, with their weights.
    morphs: Vec<(Accessor<'a>, f64)>,
    /// Four joints a vertex, with their weights.
    influences: Vec<[Accessor<'a>; 2]>,
    joints: &'a [DMat4],
}

impl Geometry<'_> {
    /// The triangles, whose indices are all valid for [`position`](Self::position).
    pub fn triangles(&self, node_name: &str) -> Result<Vec<[u32; 3]>> {
        let vertex_count = self.positions.count;
        let corners = self.indices.as_ref().map_or(vertex_count, |indices| indices.count);
        let vertex =
            |corner| self.indices.as_ref().map_or(corner as u32, |all| all.get::<1>(corner)[0] as u32);
        let triangles: Vec<[u32; 3]> = (0..self.topology.triangle_count(corners))
            .map(|triangle| self.topology.corners(triangle).map(vertex))
            .collect();
        match triangles.as_flattened().iter().find(|&&index| index as usize >= vertex_count) {
            Some(index) => Err(damaged(format!(
                "vertex index {index} is out of range: `{node_name}` has {vertex_count} vertices"
            ))),
            None => Ok(triangles),
        }
    }

    /// A vertex in the world. Joints, where they have any hold on it, replace the node's `transform`.
    pub fn position(&self, vertex: usize, transform: &DMat4) -> DVec3 {
        let mut local = DVec3::from(self.positions.get::<3>(vertex));
        for (offsets, weight) in &self.morphs {
            local += DVec3::from(offsets.get::<3>(vertex)) * *weight;
        }
        let place = |transform: &DMat4| (*transform * local.extend(1.0)).truncate();
        let (mut skinned, mut total_weight) = (DVec3::ZERO, 0.0);
        for [joints, weights] in &self.influences {
            for (joint, weight) in joints.get::<4>(vertex).into_iter().zip(weights.get::<4>(vertex)) {
                if let Some(joint) = self.joints.get(joint as usize) {
                    skinned += place(joint) * weight;
                    total_weight += weight;
                }
            }
        }
        if total_weight > 0.0 { skinned / total_weight } else { place(transform) }
    }
}

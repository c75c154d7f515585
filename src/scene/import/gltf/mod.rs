//! glTF 2.0, as JSON or GLB.
//!
//! Only what geometry needs is parsed or opened, so a fault in a material, an animation or an
//! extension for either never stops a level from loading. `draco-gltf` decodes the compressed forms.

mod accessor;
mod buffers;
mod container;
mod graph;
mod primitive;
mod schema;

use glam::{DMat4, DQuat, DVec3, DVec4};

use super::builder::Builder;
use super::source::Source;
use super::{MAX_TRIANGLES, check_limit, damaged};
use crate::files::Result;
use accessor::Accessor;
use buffers::Buffers;
use graph::{Graph, Placement};
use primitive::{Pose, Primitive};
use schema::{Document, item};

/// Reads the bytes of a glTF or GLB file into `builder`.
pub fn read(bytes: Vec<u8>, source: &Source, builder: &mut Builder) -> Result<()> {
    let (document, binary_chunk) = container::open(bytes, &mut builder.warnings)?;
    let unknown = document.extensions_required.iter().filter(|name| !is_known(name)).take(5);
    builder.warnings.extend(unknown.map(|name| {
        format!("requires the extension {name:.60?}, which Boomlab does not know, so its shapes may be wrong")
    }));
    let graph = Graph::new(&document)?;
    let placements = graph.placements()?;
    let meshes = triangle_meshes(&document, &placements)?;
    let buffers = Buffers::new(&document, source, binary_chunk);

    for Placement { node, mesh, name, transform } in placements {
        if meshes[mesh].is_empty() || Instances::count(node, &document)? == 0 {
            continue;
        }
        let joints = node.skin.map(|skin| joint_transforms(skin, &graph, &buffers)).transpose()?;
        let morph_weights = node.weights.as_ref().unwrap_or(&document.meshes[mesh].weights);
        let instances = Instances::new(node, &buffers)?;
        let mut part = builder.start(name, None);
        for primitive in &meshes[mesh] {
            let geometry = primitive.open(&buffers, &Pose { morph_weights, joints: joints.as_deref() })?;
            let mut triangles = geometry.triangles(&part.name)?;
            builder.count(triangles.len().saturating_mul(instances.count))?;
            let mut mirrored = false;
            for instance in 0..instances.count {
                let transform = transform * instances.transform(instance);
                if mirrored != (transform.determinant() < 0.0) {
                    mirrored = !mirrored;
                    for triangle in &mut triangles {
                        triangle.swap(1, 2);
                    }
                }
                builder.extend(&mut part, &triangles, |vertex| geometry.position(vertex, &transform))?;
            }
        }
        builder.keep(part)?;
    }
    Ok(())
}

/// Whether an extension is one that is read, or one that has no bearing on shapes.
fn is_known(extension: &str) -> bool {
    const READ: [&str; 6] = [
        "KHR_draco_mesh_compression",
        "EXT_meshopt_compression",
        "KHR_meshopt_compression",
        "KHR_mesh_quantization",
        "EXT_mesh_gpu_instancing",
        "KHR_node_visibility",
    ];
    let topic = extension.split('_').nth(1).unwrap_or_default();
    READ.contains(&extension)
        || ["materials", "texture", "lights", "animation", "techniques", "xmp"].contains(&topic)
}

/// For each mesh that is shown, its primitives that have triangles. Refuses too many triangles from
/// the declared counts alone, before any buffer is opened.
fn triangle_meshes<'a>(document: &'a Document, placements: &[Placement]) -> Result<Vec<Vec<Primitive<'a>>>> {
    let mut meshes: Vec<Option<Vec<Primitive>>> = document.meshes.iter().map(|_| None).collect();
    let mut total = 0_usize;
    for placement in placements {
        let primitives = match &mut meshes[placement.mesh] {
            Some(primitives) => primitives,
            unseen => {
                unseen.insert(Primitive::all_with_triangles(document, &document.meshes[placement.mesh])?)
            }
        };
        let copies = Instances::count(placement.node, document)?;
        for primitive in primitives {
            total = total.saturating_add(primitive.declared_triangles.saturating_mul(copies.max(1)));
        }
        check_limit(total, MAX_TRIANGLES, "triangles, counting every instance")?;
    }
    Ok(meshes.into_iter().map(Option::unwrap_or_default).collect())
}

/// For each joint of a skin, the transform from the mesh to the world in the pose that the file saves.
fn joint_transforms(skin: usize, graph: &Graph, buffers: &Buffers) -> Result<Vec<DMat4>> {
    let skin = item(&buffers.document.skins, skin, "skin")?;
    let inverse_binds =
        skin.inverse_bind_matrices.map(|index| Accessor::open(buffers, index, 16)).transpose()?;
    if inverse_binds.as_ref().is_some_and(|matrices| matrices.count < skin.joints.len()) {
        return Err(damaged("a skin has fewer bind matrices than joints"));
    }
    let transform = |(joint, &node)| {
        let bind =
            inverse_binds.as_ref().map_or(DMat4::IDENTITY, |all| DMat4::from_cols_array(&all.get(joint)));
        Ok(graph.world_transform(node)? * bind)
    };
    skin.joints.iter().enumerate().map(transform).collect()
}

/// The copies of a node's mesh: those of `EXT_mesh_gpu_instancing`, or else one.
struct Instances<'a> {
    count: usize,
    translations: Option<Accessor<'a>>,
    rotations: Option<Accessor<'a>>,
    scales: Option<Accessor<'a>>,
}

impl<'a> Instances<'a> {
    /// The shortest attribute's count, so that every attribute covers every instance.
    fn count(node: &schema::Node, document: &Document) -> Result<usize> {
        let mut shortest = None;
        for &index in node.extensions.instancing.attributes.values() {
            let count = item(&document.accessors, index, "accessor")?.count;
            shortest = Some(count.min(shortest.unwrap_or(count)));
        }
        Ok(shortest.unwrap_or(1))
    }

    fn new(node: &schema::Node, buffers: &'a Buffers) -> Result<Self> {
        let open = |name, width| {
            let index = node.extensions.instancing.attributes.get(name);
            index.map(|&index| Accessor::open(buffers, index, width)).transpose()
        };
        Ok(Self {
            count: Self::count(node, buffers.document)?,
            translations: open("TRANSLATION", 3)?,
            rotations: open("ROTATION", 4)?,
            scales: open("SCALE", 3)?,
        })
    }

    fn transform(&self, instance: usize) -> DMat4 {
        compose(
            self.translations.as_ref().map(|all| all.get(instance)),
            self.rotations.as_ref().map(|all| all.get(instance)),
            self.scales.as_ref().map(|all| all.get(instance)),
        )
    }
}

/// Rotations are normalised, since files round or quantise them. One of all zeros means none.
fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DMat4 {
    DMat4::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        DQuat::from_vec4(rotation.map_or(DVec4::W, DVec4::from).normalize_or(DVec4::W)),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

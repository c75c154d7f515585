//! Cutting a mesh's nodes into their connected parts.

use glam::Vec3;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::shape::{SharedShape, TriMesh};
use rayon::prelude::*;

use super::groups::Groups;
use super::part::Part;

/// Corners that round to the same multiple of this many metres are one. Exporters repeat a corner for each face.
const WELD: f32 = 1e-4;

/// The parts of `nodes`, or `None` if there would be more than `most`. The file's units are `scale` metres.
pub(super) fn split(nodes: &[Part], scale: f32, most: usize) -> Option<Vec<Part>> {
    let meshes: Vec<_> = nodes.iter().filter_map(|node| Some((node, node.shape.as_trimesh()?))).collect();
    let grouped: Vec<_> = meshes.par_iter().map(|(_, mesh)| by_group(mesh)).collect();
    let same_group = |a: &(u32, [u32; 3]), b: &(u32, [u32; 3])| a.0 == b.0;
    if grouped.iter().map(|triangles| triangles.chunk_by(same_group).count()).sum::<usize>() > most {
        return None;
    }
    let parts = meshes.par_iter().zip(&grouped).flat_map(|(&(node, mesh), triangles)| {
        triangles.par_chunk_by(same_group).filter_map(move |group| {
            let is_whole = group.len() == triangles.len();
            let shape = if is_whole { node.shape.clone() } else { sub_mesh(mesh, group)? };
            let mark = Some(mark_of(shape.as_trimesh()?, scale));
            Some(Part { shape, mark, is_whole_node: is_whole, ..node.clone() })
        })
    });
    Some(parts.collect())
}

/// The triangles with the number of their connected part, in order of that.
fn by_group(mesh: &TriMesh) -> Vec<(u32, [u32; 3])> {
    let mut groups = Groups::new(mesh.vertices().len());
    let place = |corner: &Vec3| (corner.as_dvec3() / f64::from(WELD)).round().as_i64vec3().to_array();
    let mut corners: Vec<_> = mesh.vertices().iter().map(place).zip(0..).collect();
    corners.par_sort_unstable();
    for pair in corners.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        groups.join(pair[0].1, pair[1].1);
    }
    for &[a, b, c] in mesh.indices() {
        groups.join(a, b);
        groups.join(a, c);
    }
    let mut triangles: Vec<_> =
        mesh.indices().iter().map(|&triangle| (groups.of(triangle[0]), triangle)).collect();
    triangles.par_sort_by_key(|triangle| triangle.0);
    triangles
}

fn sub_mesh(mesh: &TriMesh, triangles: &[(u32, [u32; 3])]) -> Option<SharedShape> {
    let mut used: Vec<_> = triangles.iter().flat_map(|triangle| triangle.1).collect();
    used.sort_unstable();
    used.dedup();
    let renumbered = |old: u32| used.partition_point(|&known| known < old) as u32;
    let indices = triangles.iter().map(|triangle| triangle.1.map(renumbered)).collect();
    SharedShape::trimesh(used.iter().map(|&old| mesh.vertices()[old as usize]).collect(), indices).ok()
}

/// Six letters and digits that depend only on the part's box, to a thousandth of the file's unit. So they survive
/// any change to the rest of the file. Scenes store them: how they are made must never change.
fn mark_of(mesh: &TriMesh, scale: f32) -> String {
    let Aabb { mins, maxs } = Aabb::from_points(mesh.vertices().iter().copied());
    // Rounded a little off the half, on which modellers' round numbers would fall.
    let rounded = |metres: f32| (f64::from(metres) / f64::from(scale) * 1000.0 + 0.387).floor() as i64;
    let bytes: Vec<_> =
        [mins, maxs].iter().flat_map(Vec3::to_array).flat_map(|it| rounded(it).to_le_bytes()).collect();
    let hash = crc32fast::hash(&bytes);
    (0..6).filter_map(|place| char::from_digit(hash / 36_u32.pow(place) % 36, 36)).collect()
}

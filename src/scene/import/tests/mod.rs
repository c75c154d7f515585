//! Every test goes through [`load`], on a file on disk.

mod gltf;
mod levels;
mod mutation;
mod obj;
mod refusals;
mod sample;

use std::collections::HashSet;
use std::fs;

use glam::Vec3;

use super::{Model, Node, load};
use crate::files::Result;

/// Writes the files to a new folder, loads the first, and checks the contract of any model it gives.
fn load_files(files: &[(&str, &[u8])]) -> Result<Model> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    load(&folder.path().join(files[0].0)).inspect(assert_contract)
}

fn load_obj(text: impl AsRef<[u8]>) -> Result<Model> {
    load_files(&[("level.obj", text.as_ref())])
}

fn assert_contract(model: &Model) {
    assert!(!model.nodes.is_empty());
    assert_eq!(names(model).into_iter().collect::<HashSet<_>>().len(), model.nodes.len());
    assert!(model.nodes.iter().map(|node| node.triangles.len()).sum::<usize>() <= model.triangles_in_file);
    let [low, high] = model.bounds;
    assert!(low.is_finite() && high.is_finite());
    for node in &model.nodes {
        assert!(!node.name.is_empty() && !node.triangles.is_empty());
        assert!(node.vertices.iter().all(|vertex| vertex.cmpge(low).all() && vertex.cmple(high).all()));
        assert!(area_vectors(node).all(|area| area.length() > 0.0));
        assert_eq!(node.triangles.as_flattened().iter().collect::<HashSet<_>>().len(), node.vertices.len());
    }
}

/// Each triangle's normal, as long as its area.
fn area_vectors(node: &Node) -> impl Iterator<Item = Vec3> {
    node.triangles.iter().map(|triangle| {
        let [a, b, c] = triangle.map(|index| node.vertices[index as usize]);
        (b - a).cross(c - a) / 2.0
    })
}

fn area(model: &Model) -> f64 {
    model.nodes.iter().flat_map(area_vectors).map(|area| f64::from(area.length())).sum()
}

fn faces_only(model: &Model, direction: Vec3) -> bool {
    model.nodes.iter().flat_map(area_vectors).all(|area| area.normalize().dot(direction) > 0.999)
}

fn names(model: &Model) -> Vec<&str> {
    model.nodes.iter().map(|node| node.name.as_str()).collect()
}

#[track_caller]
fn assert_bounds(model: &Model, low: [f32; 3], high: [f32; 3]) {
    let near = |found: Vec3, wanted| found.abs_diff_eq(Vec3::from(wanted), 1e-4);
    assert!(near(model.bounds[0], low) && near(model.bounds[1], high), "{:?}", model.bounds);
}

/// The report must name the file, hold all the `words`, and offer a way out.
#[track_caller]
fn assert_refused(result: Result<Model>, words: &[&str]) {
    let report = result.unwrap_err().to_string();
    for word in words.iter().chain(&["-->", "help:"]) {
        assert!(report.contains(word), "no `{word}` in:\n{report}");
    }
}

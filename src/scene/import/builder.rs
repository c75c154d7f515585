//! Gathers either reader's triangles into nodes that keep [`Node`]'s contract.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use glam::{DVec3, Vec3};

use super::{MAX_COORDINATE, MAX_NODES, MAX_TRIANGLES, Model, Node, check_limit};
use crate::files::{Error, Result};

/// Longer names are cut, since every unnamed descendant holds a copy.
const LONGEST_NAME_BYTES: usize = 256;
const UNUSED: u32 = u32::MAX;

/// A model in the making.
pub struct Builder {
    default_name: String,
    pub warnings: Vec<String>,
    nodes: Vec<Node>,
    triangles_in_file: usize,
    bounds: [Vec3; 2],
    /// Where each of the file's vertices went in the node. Only the entries used are reset, so many
    /// small parts of one large vertex list cost no more than one large part.
    new_indices: Vec<u32>,
}

impl Builder {
    pub fn new(default_name: &str) -> Self {
        Self {
            default_name: default_name.to_owned(),
            warnings: Vec::new(),
            nodes: Vec::new(),
            triangles_in_file: 0,
            bounds: [Vec3::INFINITY, Vec3::NEG_INFINITY],
            new_indices: Vec::new(),
        }
    }

    /// An empty node to [`extend`](Self::extend) and then [`keep`](Self::keep).
    pub fn start(&self, name: Option<&str>, outer: Option<&str>) -> Node {
        let short = |name: &str| name[..name.floor_char_boundary(LONGEST_NAME_BYTES)].to_owned();
        let (is_named, outer) = (name.is_some(), outer.filter(|_| outer != name).map(short));
        Node {
            name: short(name.unwrap_or(&self.default_name)),
            is_named,
            outer,
            vertices: Vec::new(),
            triangles: Vec::new(),
        }
    }

    /// Counts triangles as the file has them.
    pub fn count(&mut self, triangles: usize) -> Result<()> {
        self.triangles_in_file = self.triangles_in_file.saturating_add(triangles);
        check_limit(self.triangles_in_file, MAX_TRIANGLES, "triangles")
    }

    /// Adds the triangles that have an area. `position` gives a corner's place in the world.
    pub fn extend(
        &mut self,
        node: &mut Node,
        triangles: &[[u32; 3]],
        position: impl Fn(usize) -> DVec3,
    ) -> Result<()> {
        let needed = triangles.as_flattened().iter().max().map_or(0, |&last| last as usize + 1);
        self.new_indices.resize(needed.max(self.new_indices.len()), UNUSED);
        node.triangles.reserve(triangles.len());
        for triangle in triangles {
            let mut corners = [Vec3::ZERO; 3];
            for (corner, &index) in corners.iter_mut().zip(triangle) {
                *corner = match self.new_indices[index as usize] {
                    UNUSED => self.admit(position(index as usize), &node.name)?,
                    known => node.vertices[known as usize],
                };
            }
            if has_area(corners) {
                node.triangles.push(std::array::from_fn(|corner| {
                    let new_index = &mut self.new_indices[triangle[corner] as usize];
                    if *new_index == UNUSED {
                        *new_index = node.vertices.len() as u32;
                        node.vertices.push(corners[corner]);
                    }
                    *new_index
                }));
            }
        }
        for &index in triangles.as_flattened() {
            self.new_indices[index as usize] = UNUSED;
        }
        Ok(())
    }

    fn admit(&mut self, position: DVec3, node_name: &str) -> Result<Vec3> {
        check_position(position, format_args!("a vertex of `{node_name}`"))?;
        let position = position.as_vec3();
        self.bounds = [self.bounds[0].min(position), self.bounds[1].max(position)];
        Ok(position)
    }

    /// Adds the node to the model, unless it is empty.
    pub fn keep(&mut self, node: Node) -> Result<()> {
        if !node.triangles.is_empty() {
            self.nodes.push(node);
        }
        check_limit(self.nodes.len(), MAX_NODES, "objects")
    }

    pub fn finish(mut self, files: Vec<PathBuf>) -> Result<Model> {
        if self.triangles_in_file == 0 {
            return Err(Error::new("the file has no triangles")
                .remedy("export meshes with faces: points, lines, curves and lights are skipped"));
        }
        if self.nodes.is_empty() {
            return Err(Error::new("the file has no triangles with an area")
                .remedy("look for a scale of zero, and export it again"));
        }
        number_repeated_names(&mut self.nodes);
        Ok(Model {
            nodes: self.nodes,
            triangles_in_file: self.triangles_in_file,
            bounds: self.bounds,
            files,
            warnings: self.warnings,
        })
    }
}

/// Refuses a position that is not finite or is absurdly far out. Errors call it `what`.
pub fn check_position(position: DVec3, what: impl std::fmt::Display) -> Result<()> {
    if !position.is_finite() {
        return Err(Error::new(format!("{what} has a coordinate that is not a finite number"))
            .remedy("delete that geometry or reset its transform, and export again"));
    }
    let distance = position.abs().max_element();
    if distance > MAX_COORDINATE {
        return Err(Error::new(format!(
            "{what} is {distance:.2e} units from the origin, and the limit is {MAX_COORDINATE:e}"
        ))
        .remedy("move the level to the origin or scale it down, and export again"));
    }
    Ok(())
}

/// In `f64` for the true area, and in `f32` so that every user of the triangle can find its normal.
fn has_area([a, b, c]: [Vec3; 3]) -> bool {
    let exact = (b.as_dvec3() - a.as_dvec3()).cross(c.as_dvec3() - a.as_dvec3());
    exact != DVec3::ZERO && (b - a).cross(c - a).length_squared().is_normal()
}

/// A number is skipped if the file itself uses that name, so a name that is unique there never changes.
fn number_repeated_names(nodes: &mut [Node]) {
    let in_file: HashSet<String> = nodes.iter().map(|node| node.name.clone()).collect();
    let mut last_numbers = HashMap::new();
    for node in nodes {
        let number = last_numbers.entry(node.name.clone()).or_insert(0);
        *number += 1;
        while *number > 1 {
            let numbered = format!("{} ({number})", node.name);
            if !in_file.contains(&numbered) {
                node.name = numbered;
                break;
            }
            *number += 1;
        }
    }
}

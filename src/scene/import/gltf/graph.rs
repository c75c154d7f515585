//! Walks the node hierarchy, without recursion, to find where each mesh is shown and what it is called.

use glam::DMat4;

use super::compose;
use super::schema::{Document, Node, item};
use crate::files::{Error, Result};
use crate::scene::import::{MAX_NODES, check_limit};

/// One showing of a mesh.
pub struct Placement<'a> {
    pub node: &'a Node,
    /// A valid index into the document's meshes.
    pub mesh: usize,
    /// The node's name, or its nearest named ancestor's, or its mesh's.
    pub name: Option<&'a str>,
    pub transform: DMat4,
}

/// A hierarchy whose children all exist and which has no cycle.
pub struct Graph<'a> {
    document: &'a Document,
    roots: Vec<usize>,
    world_transforms: Vec<DMat4>,
}

impl<'a> Graph<'a> {
    pub fn new(document: &'a Document) -> Result<Self> {
        let nodes = &document.nodes;
        check_limit(nodes.len(), MAX_NODES, "nodes")?;
        let mut parents_left = vec![0_usize; nodes.len()];
        for &child in nodes.iter().flat_map(|node| &node.children) {
            item(nodes, child, "node")?;
            parents_left[child] += 1;
        }
        let roots: Vec<usize> = (0..nodes.len()).filter(|&node| parents_left[node] == 0).collect();

        // Parents go before their children. A node whose turn never comes is in a cycle or below one.
        let mut world_transforms: Vec<DMat4> = nodes.iter().map(local_transform).collect();
        let mut ready = roots.clone();
        while let Some(parent) = ready.pop() {
            for &child in &nodes[parent].children {
                parents_left[child] -= 1;
                if parents_left[child] == 0 {
                    world_transforms[child] = world_transforms[parent] * world_transforms[child];
                    ready.push(child);
                }
            }
        }
        if let Some(stuck) = parents_left.iter().position(|&left| left > 0) {
            let name =
                named(&nodes[stuck].name).map_or_else(|| stuck.to_string(), |name| format!("`{name}`"));
            return Err(Error::new(format!("the nodes form a cycle at or above node {name}"))
                .remedy("no node may be its own ancestor: mend the `children` lists, or export again"));
        }
        Ok(Self { document, roots, world_transforms })
    }

    pub fn world_transform(&self, node: usize) -> Result<DMat4> {
        item(&self.world_transforms, node, "node").copied()
    }

    /// The meshes of the shown scene, depth first. A node with several parents is shown under each.
    pub fn placements(&self) -> Result<Vec<Placement<'a>>> {
        let Document { nodes, meshes, .. } = self.document;
        let mut placements = Vec::new();
        let mut pending: Vec<_> =
            self.shown_roots()?.iter().rev().map(|&root| (root, None, DMat4::IDENTITY)).collect();
        let mut reached = pending.len();
        while let Some((index, inherited_name, parent_transform)) = pending.pop() {
            let node = item(nodes, index, "node")?;
            // A hidden node hides its children too.
            if node.extensions.visibility.visible == Some(false) {
                continue;
            }
            let name = named(&node.name).or(inherited_name);
            let transform = parent_transform * local_transform(node);
            if let Some(mesh) = node.mesh {
                let name = name.or(named(&item(meshes, mesh, "mesh")?.name));
                placements.push(Placement { node, mesh, name, transform });
            }
            reached += node.children.len();
            check_limit(reached, MAX_NODES, "nodes, counting every instance")?;
            pending.extend(node.children.iter().rev().map(|&child| (child, name, transform)));
        }
        Ok(placements)
    }

    /// The default scene, or else the first with anything in it, or else every node without a parent.
    fn shown_roots(&self) -> Result<&[usize]> {
        let Document { scene, scenes, .. } = self.document;
        let shown = match scene {
            Some(index) if !scenes.is_empty() => Some(item(scenes, *index, "scene")?),
            _ => scenes.iter().find(|scene| !scene.nodes.is_empty()),
        };
        Ok(shown.map_or(&self.roots, |scene| &scene.nodes))
    }
}

fn named(name: &str) -> Option<&str> {
    Some(name.trim()).filter(|name| !name.is_empty())
}

fn local_transform(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(matrix) => DMat4::from_cols_array(matrix),
        None => compose(node.translation, node.rotation, node.scale),
    }
}

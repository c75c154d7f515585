//! Drawing the character, and what hides it, see-through.

use std::collections::HashMap;

use godot::classes::base_material_3d::Transparency;
use godot::classes::{
    BaseMaterial3D, GeometryInstance3D, Material, MeshInstance3D, RenderingServer, StandardMaterial3D,
};
use godot::prelude::*;

use crate::all_of;

/// What is drawn see-through now, by the body or the character that it belongs to.
#[derive(Default)]
pub struct Fades(HashMap<InstanceId, Vec<Faded>>);

/// One thing that is drawn, and how it was before. Dropping it puts that back.
struct Faded {
    node: Gd<GeometryInstance3D>,
    transparency: f32,
    stand_ins: Vec<StandIn>,
}

/// A see-through copy of a material, for the renderers that ignore a node's `transparency`.
struct StandIn {
    /// The surface whose material it replaces, or `None` for the node's `material_override`.
    surface: Option<i32>,
    own: Option<Gd<Material>>,
    copy: Gd<BaseMaterial3D>,
    alpha: f32,
}

impl Fades {
    /// Shows each of `opacities`' nodes at its opacity, and all others as they were.
    pub fn show(&mut self, opacities: &[(InstanceId, f32)]) {
        self.0.retain(|id, _| opacities.iter().any(|(faded, opacity)| faded == id && *opacity < 1.0));
        for &(id, opacity) in opacities.iter().filter(|(_, opacity)| *opacity < 1.0) {
            let Ok(node) = Gd::<Node>::try_from_instance_id(id) else { continue };
            for faded in self.0.entry(id).or_insert_with(|| drawn_for(&node).map(Faded::new).collect()) {
                faded.show(opacity);
            }
        }
    }
}

/// A body's meshes are under it or, as Godot imports them, its parent.
fn drawn_for(body: &Gd<Node>) -> impl Iterator<Item = Gd<GeometryInstance3D>> {
    let below = all_of::<GeometryInstance3D>(body);
    let parent = body
        .get_parent()
        .and_then(|parent| parent.try_cast().ok())
        .filter(|_| below.is_empty() && body.is_class("StaticBody3D"));
    below.into_iter().chain(parent)
}

fn put(node: &Gd<GeometryInstance3D>, surface: Option<i32>, material: Option<&Gd<Material>>) {
    match surface.zip(node.clone().try_cast::<MeshInstance3D>().ok()) {
        Some((surface, mut mesh)) => mesh.set_surface_override_material(surface, material),
        None => node.clone().set_material_override(material),
    }
}

impl Faded {
    fn new(node: Gd<GeometryInstance3D>) -> Self {
        let stand_in = |surface, own, shown: Option<Gd<Material>>| {
            let shown = shown.unwrap_or_else(|| StandardMaterial3D::new_gd().upcast());
            let mut copy = shown.try_cast::<BaseMaterial3D>().ok()?.duplicate_resource();
            copy.set_transparency(Transparency::ALPHA_DEPTH_PRE_PASS);
            put(&node, surface, Some(&copy.clone().upcast()));
            Some(StandIn { surface, own, alpha: copy.get_albedo().a, copy })
        };
        let stand_ins = match (node.get_material_override(), node.clone().try_cast::<MeshInstance3D>()) {
            _ if RenderingServer::singleton().get_current_rendering_method() == "forward_plus" => Vec::new(),
            (None, Ok(mesh)) => {
                let of_surface = |index| {
                    stand_in(
                        Some(index),
                        mesh.get_surface_override_material(index),
                        mesh.get_active_material(index),
                    )
                };
                (0..mesh.get_surface_override_material_count()).filter_map(of_surface).collect()
            }
            (own, _) => stand_in(None, own.clone(), own.or_else(|| node.get("material").try_to().ok()))
                .into_iter()
                .collect(),
        };
        Self { transparency: node.get_transparency(), node, stand_ins }
    }

    fn show(&mut self, opacity: f32) {
        if self.node.is_instance_valid() {
            self.node.set_transparency(1.0 - (1.0 - self.transparency) * opacity);
        }
        for StandIn { copy, alpha, .. } in &mut self.stand_ins {
            let colour = copy.get_albedo().with_alpha(*alpha * opacity);
            copy.set_albedo(colour);
        }
    }
}

impl Drop for Faded {
    fn drop(&mut self) {
        if self.node.is_instance_valid() {
            self.node.set_transparency(self.transparency);
            for stand_in in &self.stand_ins {
                put(&self.node, stand_in.surface, stand_in.own.as_ref());
            }
        }
    }
}

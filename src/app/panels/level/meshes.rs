//! A mesh's scale, up axis, splitting and collision meshes.

use egui::{DragValue, Ui};

use super::edit_entry;
use crate::app::panels::{heading, short};
use crate::scene::{Geometry, Hint, SCALE, Scene, SceneFile, Shape, UpAxis};

const MOST_SHOWN: usize = 4;

pub(super) fn meshes(ui: &mut Ui, edited: &mut SceneFile, scene: &Scene) {
    let is_mesh = |&index: &usize| matches!(edited.objects[index].shape, Shape::Mesh { .. });
    for index in (0..edited.objects.len()).filter(is_mesh).take(MOST_SHOWN).collect::<Vec<_>>() {
        let mut is_refitted = false;
        edit_entry(edited, index, |entry| {
            let built =
                scene.geometry.get(index).filter(|built| built.shape.unsplit() == entry.shape.unsplit());
            is_refitted = mesh(ui, &mut entry.shape, built.map(AsRef::as_ref));
        });
        // The old spawn would now be in mid-air or in a wall.
        if is_refitted {
            edited.spawn = None;
        }
    }
}

/// Returns whether its scale or its up axis changed.
fn mesh(ui: &mut Ui, shape: &mut Shape, built: Option<&Geometry>) -> bool {
    let Shape::Mesh { path, scale, up, split, colliders } = shape else { return false };
    let before = (*scale, *up);
    heading(ui, &short(&path.file_name().unwrap_or_default().to_string_lossy(), 36));
    ui.horizontal(|ui| {
        let label = ui.label("Scale");
        let field = DragValue::new(&mut *scale)
            .range(SCALE)
            .speed(before.0 * 0.01)
            .max_decimals(4)
            .update_while_editing(false);
        ui.add(field).labelled_by(label.id).on_hover_text(
            "Metres for each unit of the file. Change it if the character is a giant or a dwarf",
        );
        ui.label("Up");
        for (axis, name) in [(UpAxis::Y, "Y"), (UpAxis::Z, "Z")] {
            ui.selectable_value(up, axis, name).on_hover_text("Change it if the level stands on its side");
        }
        ui.checkbox(split, "Split").on_hover_text(
            "Makes each connected part an object, so that a pillar of a merged mesh can have a layer",
        );
    });
    for hint in built.iter().flat_map(|built| &built.hints) {
        match *hint {
            Hint::Centimetres(_) if ui.button("Scale by 0.01").clicked() => {
                *scale = (*scale * 0.01).max(*SCALE.start());
            }
            Hint::Up(axis) if ui.button(format!("Make {axis:?} up")).clicked() => *up = axis,
            _ => {}
        }
    }
    let scenery = built.and_then(|built| built.scenery).unwrap_or(0);
    if scenery > 0 || *colliders {
        ui.checkbox(colliders, format!("Use its collision meshes, and leave {scenery} nodes out")).on_hover_text(
            "Some nodes are named as collision meshes: -col, -colonly, UCX_ or _collider. Those are what the game's camera meets",
        );
    }
    before != (*scale, *up)
}

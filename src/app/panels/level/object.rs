//! The selected objects: their layer, and a shape's own numbers.

use std::ops::RangeInclusive;

use egui::{DragValue, Grid, Key, Modifiers, Ui};

use super::{LAYERS, edit_entry};
use crate::app::Action;
use crate::app::panels::settings::tag_list;
use crate::app::panels::{Panels, heading, short};
use crate::scene::{COORDINATE, Entry, SIZE, Scene, SceneFile, Shape};

impl Panels {
    pub(super) fn selected_objects(&mut self, ui: &mut Ui, edited: &mut SceneFile, scene: &Scene) {
        let selected = self.options.level.selected.clone();
        let objects = || selected.iter().filter_map(|&id| scene.object(id));
        // While the stage is being rebuilt, its objects may not be those of the file.
        let Some(first) = objects().next().filter(|_| scene.file.objects.len() == edited.objects.len())
        else {
            ui.weak("Click an object, here or in the outside view.");
            return;
        };
        heading(
            ui,
            &if selected.len() == 1 { short(&first.name, 36) } else { format!("{} objects", selected.len()) },
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let common = objects().all(|object| object.layer == first.layer).then_some(first.layer);
            for (layer, help) in LAYERS {
                if ui
                    .selectable_label(common == Some(layer), format!("{layer:?}"))
                    .on_hover_text(help)
                    .clicked()
                {
                    scene.set_layer(edited, objects(), Some(layer));
                }
            }
            if ui.button("By rules").on_hover_text("Drop its own layer, and let the rules decide").clicked() {
                scene.set_layer(edited, objects(), None);
            }
        });
        if selected.len() == 1 {
            edit_entry(edited, first.entry, |entry| {
                if first.is_mesh() {
                    ui.collapsing("The whole mesh", |ui| placing(ui, entry));
                } else {
                    placing(ui, entry);
                }
            });
        }
        self.copy_and_delete(ui, edited, scene);
    }

    fn copy_and_delete(&mut self, ui: &mut Ui, edited: &mut SceneFile, scene: &Scene) {
        let shapes = self.selected_shapes(scene);
        let pressed = |ui: &Ui, held, key| {
            !ui.ctx().wants_keyboard_input() && ui.input_mut(|input| input.consume_key(held, key))
        };
        ui.horizontal(|ui| {
            if shapes.is_empty() {
                let mesh = self.options.level.selected.first().and_then(|&id| scene.object(id));
                if let Some(mesh) = mesh.filter(|_| edited.objects.len() > 1)
                    && ui.button("Remove the whole mesh").clicked()
                {
                    edited.objects.remove(mesh.entry);
                    self.options.level.select([]);
                }
                return;
            }
            let duplicate = ui.button("Duplicate").on_hover_text(
                "Ctrl+D. A copy of a copy repeats its move and turn, which makes a row or a spiral",
            );
            if duplicate.clicked() || pressed(ui, Modifiers::COMMAND, Key::D) {
                self.duplicate(&shapes, edited, scene);
            } else if ui.button("Delete").on_hover_text("Or press Delete. Undo brings it back").clicked()
                || pressed(ui, Modifiers::NONE, Key::Delete)
                // A Mac's delete key is Backspace.
                || (cfg!(target_os = "macos") && pressed(ui, Modifiers::NONE, Key::Backspace))
            {
                let kept = edited
                    .objects
                    .iter()
                    .enumerate()
                    .filter(|(index, _)| shapes.binary_search(index).is_err());
                edited.objects = kept.map(|(_, entry)| entry.clone()).collect::<Vec<_>>().into();
                self.act(Action::Tell("Deleted; Ctrl+Z brings it back".into()));
                self.options.level.select([]);
            }
        });
    }
}

fn placing(ui: &mut Ui, entry: &mut Entry) {
    Grid::new("placing").num_columns(2).show(ui, |ui| {
        let mut row = |name: &str, values: &mut [&mut f32], unit: &str, range: RangeInclusive<f32>| {
            ui.label(name);
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                for (value, axis) in values.iter_mut().zip(["X", "Y", "Z"]) {
                    let field = DragValue::new(*value)
                        .range(range.clone())
                        .clamp_existing_to_range(false)
                        .suffix(unit)
                        .max_decimals(2);
                    ui.add(field.speed(if unit == "°" { 1.0 } else { 0.05 }))
                        .on_hover_text(format!("{name}: {axis}. Drag or type"));
                }
            });
            ui.end_row();
        };
        if entry.path.is_empty() {
            row("Position", &mut entry.position.each_mut(), " m", COORDINATE);
        }
        row("Turn", &mut entry.rotation.each_mut(), "°", -360.0..=360.0);
        let sizes = 0.01..=*SIZE.end();
        match &mut entry.shape {
            Shape::Box { size } | Shape::Ramp { size } | Shape::Stairs { size, .. } => {
                row("Size", &mut size.each_mut(), " m", sizes);
            }
            Shape::Cylinder { radius, height } | Shape::Capsule { radius, height } => {
                row("Radius, height", &mut [radius, height], " m", sizes);
            }
            Shape::Sphere { radius } => row("Radius", &mut [radius], " m", sizes),
            Shape::Mesh { .. } => {}
        }
        if let Shape::Stairs { steps, .. } = &mut entry.shape {
            ui.label("Steps");
            ui.add(DragValue::new(steps).range(1..=1000).speed(0.1))
                .on_hover_text("Raise it if the character cannot climb them");
            ui.end_row();
        }
        let label = ui.label("Name");
        ui.add(egui::TextEdit::singleline(&mut entry.name).desired_width(160.0)).labelled_by(label.id);
        ui.end_row();
        ui.label("Tags");
        tag_list(ui, "tags", &mut entry.tags, 168.0)
            .on_hover_text("For layer rules, and for a profile's ignored tags");
        ui.end_row();
    });
    ui.checkbox(&mut entry.visible, "Visible").on_hover_text("An occluder that is not visible is a blocker");
}

//! The selected object, and adding blockers and boxes.

use std::ops::RangeInclusive;

use egui::{DragValue, Grid, Ui};
use glam::Vec3;

use super::level::layer_list;
use super::settings::tag_list;
use super::{Panels, heading, short};
use crate::app::results::Sight;
use crate::app::{Action, Workspace};
use crate::camera::{Layer, Look};
use crate::scene::{COORDINATE, Entry, Object, SIZE, SceneFile, Shape};

impl Panels {
    pub(super) fn object(
        &mut self,
        ui: &mut Ui,
        edited: &mut SceneFile,
        workspace: &Workspace,
        sight: &Sight,
    ) {
        heading(ui, "Objects");
        ui.horizontal(|ui| {
            if ui.button("Add a blocker").on_hover_text("An invisible occluder, for where space is really divided. The character walks through it").clicked() {
                self.add(edited, "blocker", Layer::Occluder, [4.0, 3.0, 0.2], workspace, sight);
            }
            if ui.button("Add a box").on_hover_text("A simple solid, to try an idea").clicked() {
                self.add(edited, "box", Layer::Solid, [1.0, 2.0, 1.0], workspace, sight);
            }
        });
        let scene = workspace.stage().scene();
        // While the stage is being rebuilt, its objects may not be those of the file.
        let selected = self
            .options
            .selected
            .and_then(|id| scene.object(id))
            .filter(|_| scene.file.objects.len() == edited.objects.len());
        let Some(object) = selected else {
            ui.weak("Click an object in the outside view to give it a layer of its own.");
            return;
        };
        heading(ui, &short(&object.name, 36));
        let entry = &mut edited.objects[object.entry];
        own_layer(ui, entry, object);
        if !matches!(entry.shape, Shape::Mesh { .. }) {
            placing(ui, entry);
            let by_key =
                ui.input(|input| input.key_pressed(egui::Key::Delete)) && !ui.ctx().wants_keyboard_input();
            if ui.button("Delete").on_hover_text("Or press Delete. Undo brings it back").clicked() || by_key {
                self.act(Action::Tell(format!("Deleted {}", edited.objects.remove(object.entry).name)));
                self.options.selected = None;
            }
        }
    }

    /// Adds a box between the character and its camera, or where the outside view was panned to.
    fn add(
        &mut self,
        edited: &mut SceneFile,
        kind: &str,
        layer: Layer,
        size: [f32; 3],
        workspace: &Workspace,
        sight: &Sight,
    ) {
        let Some(seen) = sight.lanes.first() else { return };
        let (row, pan) = (seen.moment.row, self.options.outside.pan);
        let turn = ((seen.moment.camera.yaw / 15.0).round() * 15.0).rem_euclid(360.0);
        let behind = (seen.moment.camera.safe_distance / 2.0).clamp(0.5, 2.0);
        let foot = row.feet + if pan == Vec3::ZERO { Look::new(turn, 0.0).direction() * behind } else { pan };
        let position = (foot + Vec3::Y * size[1] / 2.0).map(|metres| (metres * 20.0).round() / 20.0);
        let mut names = (1..=edited.objects.len() + 1).map(|number| format!("{kind} {number}"));
        let name =
            names.find(|name| edited.objects.iter().all(|entry| entry.name != *name)).unwrap_or_default();
        self.act(Action::Tell(format!("Added {name}; drag it in the outside view")));
        let entry = Entry::new(name, layer, Shape::Box { size }, position.to_array());
        edited.objects.push(Entry { visible: layer != Layer::Occluder, rotation: [0.0, turn, 0.0], ..entry });
        self.options.selected = Some(crate::camera::ObjectId(workspace.stage().scene().objects.len() as u64));
    }
}

fn own_layer(ui: &mut Ui, entry: &mut Entry, object: &Object) {
    let is_node = matches!(entry.shape, Shape::Mesh { .. });
    let before = if is_node { entry.nodes.get(&object.name).copied() } else { entry.layer };
    let (mut own, shown) = (before, before.unwrap_or(object.layer));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        let mut layer = shown;
        layer_list(ui, &mut layer);
        if layer != shown {
            own = Some(layer);
        }
        if ui
            .add_enabled(own.is_some(), egui::Button::new("By rules"))
            .on_hover_text("Drop its own layer, and let the rules decide")
            .clicked()
        {
            own = None;
        }
    });
    match own {
        _ if !is_node => entry.layer = own,
        Some(layer) => drop(entry.nodes.insert(object.name.clone(), layer)),
        None => drop(entry.nodes.remove(&object.name)),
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
        ui.label("Name");
        ui.add(egui::TextEdit::singleline(&mut entry.name).desired_width(160.0));
        ui.end_row();
        ui.label("Tags");
        tag_list(ui, "tags", &mut entry.tags, 168.0)
            .on_hover_text("For layer rules, and for a profile's ignored tags");
        ui.end_row();
    });
    ui.checkbox(&mut entry.visible, "Visible").on_hover_text("An occluder that is not visible is a blocker");
}

//! Setting a level up: scale, up axis, spawn and layer rules.

use egui::{ComboBox, DragValue, TextEdit, Ui};

use super::{Panels, WARNING, heading, short};
use crate::app::results::Sight;
use crate::app::workspace::Which;
use crate::app::{Action, Workspace, workspace};
use crate::camera::Layer;
use crate::scene::{LayerRule, SCALE, Scene, SceneFile, Shape, UpAxis};

pub(super) const LAYERS: [(Layer, &str); 4] = [
    (Layer::Occluder, "Walls and floors: the camera pulls in, in front of them"),
    (Layer::Solid, "Pillars, crates and cars: they may hide the character, but the camera never enters them"),
    (Layer::Slim, "People and poles: the camera steps round them"),
    (Layer::Ghost, "Foliage: the camera and the character pass through"),
];

impl Panels {
    pub(super) fn level(&mut self, ui: &mut Ui, workspace: &Workspace, sight: &Sight) {
        let scene = workspace.stage().scene();
        let mut edited = workspace.scene().value.clone();
        let size = scene.bounds.extents();
        ui.horizontal(|ui| {
            self.button(
                ui,
                "Save scene",
                "Layers, blockers and spawn, in a RON file that points at the mesh",
                Action::Save(Which::Scene),
            );
            ui.weak(format!("Objects: {}, triangles: {}", scene.objects.len(), scene.triangle_count()));
        });
        ui.weak(format!("{:.1} × {:.1} m, and {:.1} m high", size.x, size.z, size.y));
        Self::meshes(ui, &mut edited, workspace);

        heading(ui, "Spawn");
        ui.horizontal(|ui| {
            ui.toggle_value(&mut self.options.placing_spawn, "Place by a click")
                .on_hover_text("Then click a floor in the outside view");
            if ui
                .add_enabled(edited.spawn.is_some(), egui::Button::new("Find a floor"))
                .on_hover_text("Look for a floor with headroom")
                .clicked()
            {
                edited.spawn = None;
            }
        });
        rules(ui, &mut edited.rules, scene);
        self.zones(ui, &mut edited, workspace, sight);
        self.object(ui, &mut edited, workspace, sight);
        heading(ui, "Limits on this scene's takes");
        super::limits::limits(ui, &mut edited);
        if edited != workspace.scene().value {
            self.act(workspace::Action::EditScene(Box::new(edited)));
        }
    }

    fn meshes(ui: &mut Ui, edited: &mut SceneFile, workspace: &Workspace) {
        let mut refitted = false;
        for (index, entry) in edited.objects.iter_mut().enumerate() {
            let Shape::Mesh { path, scale, up } = &mut entry.shape else { continue };
            let before = (*scale, *up);
            heading(ui, &short(&path.file_name().unwrap_or_default().to_string_lossy(), 36));
            ui.horizontal(|ui| {
                let label = ui.label("Scale");
                let speed = *scale * 0.01;
                let field = DragValue::new(scale)
                    .range(SCALE)
                    .speed(speed)
                    .max_decimals(4)
                    .update_while_editing(false);
                ui.add(field).labelled_by(label.id).on_hover_text(
                    "Metres for each unit of the file. Change it if the character is a giant or a dwarf",
                );
                ui.label("Up");
                for (axis, name) in [(UpAxis::Y, "Y"), (UpAxis::Z, "Z")] {
                    ui.selectable_value(up, axis, name)
                        .on_hover_text("Change it if the level stands on its side");
                }
            });
            if *scale == 1.0
                && workspace
                    .stage()
                    .scene()
                    .geometry
                    .get(index)
                    .is_some_and(|geometry| geometry.looks_like_centimetres())
            {
                ui.horizontal_wrapped(|ui| {
                    ui.colored_label(WARNING, "⚠ Its size suggests centimetres.");
                    if ui.button("Scale by 0.01").clicked() {
                        *scale = 0.01;
                    }
                });
            }
            refitted |= before != (*scale, *up);
        }
        // The old spawn would now be in mid-air or in a wall.
        if refitted {
            edited.spawn = None;
        }
    }
}

pub(super) fn layer_list(ui: &mut Ui, layer: &mut Layer) {
    for (choice, help) in LAYERS {
        ui.selectable_value(layer, choice, format!("{choice:?}")).on_hover_text(help);
    }
}

fn rules(ui: &mut Ui, rules: &mut Vec<LayerRule>, scene: &Scene) {
    heading(ui, "Layer rules; the first match wins");
    let (mut raised, mut removed) = (None, None);
    for (index, rule) in rules.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let width = ui.available_width() - 196.0;
            ui.add(
                TextEdit::singleline(&mut rule.name)
                    .id(pattern_id(index))
                    .hint_text("name pattern")
                    .desired_width(width),
            )
            .on_hover_text(
                "Names to match, such as *pillar*, in any letter case: * is any text and ? is one letter",
            );
            ui.add(TextEdit::singleline(&mut rule.tag).hint_text("tag").desired_width(42.0))
                .on_hover_text("A tag to match");
            ComboBox::from_id_salt(("rule", index))
                .selected_text(format!("{:?}", rule.layer))
                .width(80.0)
                .show_ui(ui, |ui| layer_list(ui, &mut rule.layer));
            if ui
                .add_enabled(index > 0, egui::Button::new("⏶").small())
                .on_hover_text("Try this rule earlier")
                .clicked()
            {
                raised = Some(index);
            }
            if ui.small_button("×").on_hover_text("Delete this rule").clicked() {
                removed = Some(index);
            }
        });
        match scene.rule_matches.get(index) {
            Some(0) if rule.name.is_empty() || rule.name.contains('*') => {
                ui.colored_label(WARNING, "No object")
            }
            Some(0) => ui.colored_label(WARNING, format!("No object; try *{}*", short(&rule.name, 20))),
            Some(1) => ui.weak("1 object"),
            Some(count) => ui.weak(format!("{count} objects")),
            None => ui.weak(""),
        };
    }
    if let Some(index) = raised {
        rules.swap(index - 1, index);
    }
    if let Some(index) = removed {
        rules.remove(index);
    }
    if ui.button("Add a rule").on_hover_text("Give a layer to every object of one kind").clicked() {
        ui.memory_mut(|memory| memory.request_focus(pattern_id(rules.len())));
        rules.push(LayerRule::default());
    }
}

fn pattern_id(index: usize) -> egui::Id {
    egui::Id::new(("rule pattern", index))
}

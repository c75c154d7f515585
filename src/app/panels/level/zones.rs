//! Zones: their list on the Level tab, and their handles in the outside view.

use egui::{ComboBox, DragValue, Grid, TextEdit, Ui};
use glam::Vec3;

use super::handles::{Block, tidy};
use crate::app::Workspace;
use crate::app::options::Tab;
use crate::app::panels::{Panels, WARNING, short};
use crate::app::results::Sight;
use crate::camera::Zone;
use crate::render::overlay::Overlay;
use crate::render::style::{ZONE, colour};
use crate::scene::{COORDINATE, MAX_ZONES, SIZE, SceneFile};

fn snapped(metres: Vec3) -> Vec3 {
    (metres * 10.0).round() / 10.0
}

impl Panels {
    pub(super) fn zones(
        &mut self,
        ui: &mut Ui,
        edited: &mut SceneFile,
        workspace: &Workspace,
        sight: &Sight,
    ) {
        let modes = &workspace.profile().value.modes;
        ui.horizontal_wrapped(|ui| {
            let add = ui.add_enabled(edited.zones.len() < MAX_ZONES, egui::Button::new("Add a zone"));
            let add = add.on_hover_text("A box in which the camera is in a mode, as for a room");
            if let Some(seen) = sight.lanes.first().filter(|_| add.clicked()) {
                let size = snapped(Vec3::new(3.3, 1.8, 3.3) * edited.character.height);
                let centre =
                    snapped(seen.moment.row.feet + self.options.outside.pan) + Vec3::Y * size.y / 2.0;
                let chosen = self.options.mode.and_then(|index| modes.get(index)).or(modes.last());
                let mut zone =
                    Zone::new(chosen.map_or("indoor", |mode| &mode.name), centre.into(), size.into());
                zone.name = format!("zone {}", edited.zones.len() + 1);
                self.options.level.select_zone(Some(edited.zones.len()));
                edited.zones.push(zone);
            }
            for (index, zone) in edited.zones.iter().enumerate() {
                let (name, chosen) = (
                    if zone.name.is_empty() { &zone.mode } else { &zone.name },
                    self.options.level.zone == Some(index),
                );
                if ui.selectable_label(chosen, short(name, 18)).on_hover_text("Show its handles").clicked() {
                    self.options.level.select_zone((!chosen).then_some(index));
                }
            }
        });
        let Some(index) = self.options.level.zone.filter(|&index| index < edited.zones.len()) else { return };
        let zone = &mut edited.zones[index];
        Grid::new("zone").num_columns(2).show(ui, |ui| {
            let label = ui.label("Zone name");
            ui.add(TextEdit::singleline(&mut zone.name).desired_width(160.0)).labelled_by(label.id);
            ui.end_row();
            let label = ui.label("Mode");
            let list =
                ComboBox::from_id_salt("zone mode").selected_text(short(&zone.mode, 20)).show_ui(ui, |ui| {
                    for mode in modes {
                        ui.selectable_value(&mut zone.mode, mode.name.clone(), short(&mode.name, 30));
                    }
                });
            list.response
                .labelled_by(label.id)
                .on_hover_text("What it selects, unless the player has chosen a mode");
            ui.end_row();
            for (name, values, range) in
                [("Centre", &mut zone.position, COORDINATE), ("Size", &mut zone.size, SIZE)]
            {
                ui.label(name);
                ui.horizontal(|ui| {
                    for (value, axis) in values.iter_mut().zip(["X", "Y", "Z"]) {
                        let field = DragValue::new(value).range(range.clone()).speed(0.05).max_decimals(2);
                        ui.add(field.suffix(" m"))
                            .on_hover_text(format!("{name}: {axis}. Or drag a handle in the outside view"));
                    }
                });
                ui.end_row();
            }
        });
        if modes.iter().all(|mode| mode.name != zone.mode) {
            ui.colored_label(WARNING, "⚠ The profile has no such mode. Add one on the Tune tab.");
        }
        if ui.button("Delete the zone").on_hover_text("Undo brings it back").clicked() {
            edited.zones.remove(index);
            self.options.level.zone = None;
        }
    }

    /// Draws every zone, and lets the chosen one be moved and sized.
    pub(in crate::app::panels) fn zone_handles(
        &mut self,
        ui: &Ui,
        overlay: &Overlay<'_>,
        workspace: &Workspace,
    ) {
        let (scene, is_editing) = (&workspace.scene().value, self.options.tab == Tab::Level);
        for (index, zone) in scene.zones.iter().enumerate() {
            overlay.zone(zone, is_editing && self.options.level.zone == Some(index));
        }
        let Some(index) = self.options.level.zone.filter(|&index| is_editing && index < scene.zones.len())
        else {
            return;
        };
        let (mut edited, zone) = (scene.clone(), &scene.zones[index]);
        let block = Block { position: zone.position.into(), degrees: Vec3::ZERO, size: zone.size.into() };
        if let Some(block) = block.handles(ui, overlay, false, self.options.level.grid, colour(ZONE)) {
            (edited.zones[index].position, edited.zones[index].size) =
                (tidy(block.position), tidy(block.size));
            self.edit_scene(edited, workspace);
        }
    }
}

//! The Level tab: setting a level up, and building a test scene.

mod handles;
mod list;
mod meshes;
mod object;
mod pointing;
mod rules;
mod shapes;
mod suggestion;
mod waypoints;
mod zones;

use egui::{CollapsingHeader, DragValue, Grid, Ui};

use super::{Panels, WARNING, limits};
use crate::app::options::Tool;
use crate::app::results::Sight;
use crate::app::workspace::Which;
use crate::app::{Action, Results, Workspace, results, workspace};
use crate::camera::Layer;
use crate::scene::{Body, Entry, SceneFile};

pub(super) use suggestion::outline_changes;

const LAYERS: [(Layer, &str); 4] = [
    (Layer::Occluder, "Walls and floors: the camera pulls in, in front of them"),
    (Layer::Solid, "Pillars, crates and cars: they may hide the character, but the camera never enters them"),
    (Layer::Slim, "People and poles: the camera steps round them"),
    (Layer::Ghost, "Foliage: the camera and the character pass through"),
];

fn section(ui: &mut Ui, title: &str, is_open: bool, contents: impl FnOnce(&mut Ui)) {
    let shown = CollapsingHeader::new(title).default_open(is_open).show_unindented(ui, contents);
    if shown.header_response.clicked() {
        shown.header_response.scroll_to_me(Some(egui::Align::Center));
    }
}

/// Lets widgets change one entry. The list of entries may be huge, and is only copied if they do.
fn edit_entry(scene: &mut SceneFile, index: usize, edit: impl FnOnce(&mut Entry)) {
    let Some(mut entry) = scene.objects.get(index).cloned() else { return };
    edit(&mut entry);
    if entry != scene.objects[index] {
        scene.objects[index] = entry;
    }
}

impl Panels {
    pub(super) fn level(&mut self, ui: &mut Ui, workspace: &Workspace, results: &Results, sight: &Sight) {
        let (scene, mut edited) = (workspace.stage().scene(), workspace.scene().value.clone());
        ui.horizontal(|ui| {
            let tooltip = "Pillars and crates Solid, poles Slim. It shows what it would change first";
            self.button_if(!results.is_suggesting(), ui, "Suggest layers", tooltip, results::Action::Suggest);
            ui.menu_button("New tour ⏷", |ui| self.tour_buttons(ui));
            self.button(
                ui,
                "Save scene",
                "As a RON file that points at the mesh",
                Action::Save(Which::Scene),
            );
        });
        let size = scene.bounds.extents();
        ui.weak(format!(
            "{:.1} × {:.1} m, {:.1} m high; {} triangles",
            size.x,
            size.z,
            size.y,
            scene.triangle_count()
        ));
        for warning in scene.warnings.iter().take(4) {
            ui.colored_label(WARNING, format!("⚠ {warning}"));
        }
        meshes::meshes(ui, &mut edited, scene);
        self.suggestion(ui, &mut edited, workspace, results);
        section(ui, "Objects", true, |ui| {
            self.add_buttons(ui, &mut edited, workspace, sight);
            self.object_list(ui, workspace.stage(), sight);
            self.selected_objects(ui, &mut edited, scene);
        });
        section(ui, "Layer rules", false, |ui| rules::rules(ui, &mut edited.rules, scene));
        section(ui, "Zones", false, |ui| self.zones(ui, &mut edited, workspace, sight));
        section(ui, "Character and spawn", false, |ui| self.character(ui, &mut edited));
        section(ui, "Takes from waypoints", false, |ui| self.scripts(ui, &mut edited));
        section(ui, "Limits", false, |ui| {
            limits::limits(ui, &mut edited, results.checked(), &workspace.scene().origin);
        });
        self.edit_scene(edited, workspace);
    }

    fn edit_scene(&mut self, edited: SceneFile, workspace: &Workspace) {
        if edited != workspace.scene().value {
            self.act(workspace::Action::EditScene(Box::new(edited)));
        }
    }

    fn character(&mut self, ui: &mut Ui, edited: &mut SceneFile) {
        let Body { height, radius, step_height, jump_height, walk_speed, sprint_speed } =
            &mut edited.character;
        let tall = *height;
        Grid::new("character").num_columns(2).show(ui, |ui| {
            for (name, value, range, unit, help) in [
                ("Height", &mut *height, 0.2..=10.0, " m", "Set the profile's pivot height to suit"),
                (
                    "Radius",
                    &mut *radius,
                    0.05..=tall / 2.0,
                    " m",
                    "Lower it if the character sticks in doors",
                ),
                (
                    "Step height",
                    &mut *step_height,
                    0.0..=tall,
                    " m",
                    "Raise it if the character stops at stairs",
                ),
                ("Jump height", jump_height, 0.0..=20.0, " m", "How high the feet get"),
                ("Walk speed", walk_speed, 0.1..=100.0, " m/s", "In live play, tours and waypoint takes"),
                ("Sprint speed", sprint_speed, 0.1..=100.0, " m/s", "With Shift held"),
            ] {
                let label = ui.label(name).on_hover_text(help);
                let field =
                    DragValue::new(value).range(range).speed(0.02).suffix(unit).update_while_editing(false);
                ui.add(field).labelled_by(label.id).on_hover_text(help);
                ui.end_row();
            }
        });
        (*radius, *step_height) = (radius.min(*height / 2.0), step_height.min(*height));
        ui.horizontal(|ui| {
            let is_placing = self.options.level.tool == Tool::PlaceSpawn;
            if ui
                .selectable_label(is_placing, "Place the spawn")
                .on_hover_text("Then click a floor in the outside view")
                .clicked()
            {
                self.options.level.tool = if is_placing { Tool::Select } else { Tool::PlaceSpawn };
            }
            let find = ui.add_enabled(edited.spawn.is_some(), egui::Button::new("Find a floor"));
            if find.on_hover_text("Look for a floor with headroom").clicked() {
                edited.spawn = None;
            }
        });
    }
}

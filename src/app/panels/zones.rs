//! Zones: their list on the Level tab, and their handles in the outside view.

use egui::{Color32, ComboBox, DragValue, Grid, Rect, Sense, Stroke, TextEdit, Ui, vec2};
use glam::{Vec3, Vec3Swizzles};

use super::{Panels, WARNING, heading, short};
use crate::app::options::Tab;
use crate::app::results::Sight;
use crate::app::{Workspace, workspace};
use crate::camera::Zone;
use crate::render::overlay::Overlay;
use crate::render::style::{ZONE, colour};
use crate::scene::{COORDINATE, MAX_ZONES, SIZE, SceneFile};

/// A dragged face or zone moves in steps of this many metres.
const SNAP: f32 = 0.1;

/// The handles: each one's name, and the face that it moves. The first moves the whole zone.
const HANDLES: [(&str, Vec3); 6] = [
    ("Move the zone", Vec3::ZERO),
    ("East side", Vec3::X),
    ("West side", Vec3::NEG_X),
    ("South side", Vec3::Z),
    ("North side", Vec3::NEG_Z),
    ("Top of the zone", Vec3::Y),
];

fn snapped(metres: Vec3) -> Vec3 {
    (metres / SNAP).round() / SNAP.recip()
}

/// Where a handle is: on the zone's floor, but for that of its top.
fn place_of(zone: &Zone, face: Vec3) -> Vec3 {
    let offset = if face == Vec3::Y { Vec3::ONE } else { face.with_y(-1.0) };
    Vec3::from(zone.position) + Vec3::from(zone.size) / 2.0 * offset
}

impl Panels {
    pub(super) fn zones(
        &mut self,
        ui: &mut Ui,
        edited: &mut SceneFile,
        workspace: &Workspace,
        sight: &Sight,
    ) {
        heading(ui, "Zones");
        let modes = &workspace.profile().value.modes;
        ui.horizontal_wrapped(|ui| {
            let add = ui.add_enabled(edited.zones.len() < MAX_ZONES, egui::Button::new("Add a zone"));
            let add = add.on_hover_text("A box in which the camera is in a mode, as for a room");
            if let Some(seen) = sight.lanes.first().filter(|_| add.clicked()) {
                let size = snapped(Vec3::new(3.3, 1.8, 3.3) * edited.character.height).max(Vec3::splat(SNAP));
                let centre =
                    snapped(seen.moment.row.feet + self.options.outside.pan) + Vec3::Y * size.y / 2.0;
                let chosen = self.options.mode.and_then(|index| modes.get(index)).or(modes.last());
                let mut zone =
                    Zone::new(chosen.map_or("indoor", |mode| &mode.name), centre.into(), size.into());
                zone.name = format!("zone {}", edited.zones.len() + 1);
                (self.options.zone, self.options.selected) = (Some(edited.zones.len()), None);
                edited.zones.push(zone);
            }
            for (index, zone) in edited.zones.iter().enumerate() {
                let (name, chosen) = (
                    if zone.name.is_empty() { &zone.mode } else { &zone.name },
                    self.options.zone == Some(index),
                );
                if ui.selectable_label(chosen, short(name, 18)).on_hover_text("Show its handles").clicked() {
                    (self.options.zone, self.options.selected) = ((!chosen).then_some(index), None);
                }
            }
        });
        let Some(index) = self.options.zone.filter(|&index| index < edited.zones.len()) else { return };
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
            self.options.zone = None;
        }
    }

    /// Draws every zone, and lets the chosen one be moved and sized.
    pub(super) fn zone_handles(&mut self, ui: &Ui, overlay: &Overlay<'_>, workspace: &Workspace) {
        let (scene, is_editing) = (&workspace.scene().value, self.options.tab == Tab::Level);
        for (index, zone) in scene.zones.iter().enumerate() {
            overlay.zone(zone, is_editing && self.options.zone == Some(index));
        }
        let Some(index) = self.options.zone.filter(|&index| is_editing && index < scene.zones.len()) else {
            return;
        };
        let zone = &scene.zones[index];
        // From above, the top's handle would lie on the one that moves the zone.
        for (name, face) in
            HANDLES.into_iter().filter(|handle| handle.1 != Vec3::Y || !overlay.view.is_plan())
        {
            let place = place_of(zone, face);
            let Some((at, _)) = overlay.view.project(place, overlay.rect) else { continue };
            let grip = Rect::from_center_size(at, vec2(18.0, 18.0)).intersect(overlay.rect);
            let handle = ui.interact(grip, ui.id().with(name), Sense::drag());
            handle.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, name));
            let fill = if face == Vec3::ZERO { Color32::WHITE } else { colour(ZONE) };
            overlay.painter.circle(
                at,
                if handle.hovered() { 8.0 } else { 6.0 },
                fill,
                Stroke::new(1.5, Color32::BLACK),
            );
            let pointer = handle.interact_pointer_pos().filter(|_| handle.drag_delta() != egui::Vec2::ZERO);
            if let Some(to) = pointer.and_then(|at| pointed_at(overlay, at, place, face)) {
                let mut edited = scene.clone();
                drag(&mut edited.zones[index], face, snapped(to - place));
                self.act(workspace::Action::EditScene(Box::new(edited)));
            }
            handle.on_hover_text(name);
        }
    }
}

/// The point under the pointer that is level with `place`, or for the top's handle above or below it.
fn pointed_at(overlay: &Overlay<'_>, pointer: egui::Pos2, place: Vec3, face: Vec3) -> Option<Vec3> {
    let (eye, ray) = (overlay.view.eye, overlay.view.ray(pointer, overlay.rect));
    let along = if face == Vec3::Y {
        (place - eye).xz().dot(ray.xz()) / ray.xz().length_squared()
    } else {
        (place.y - eye.y) / ray.y
    };
    overlay.view.reaches(along).then(|| eye + ray * along)
}

/// Moves one face `by` and leaves the opposite one in its place, or with no face moves the whole zone.
fn drag(zone: &mut Zone, face: Vec3, by: Vec3) {
    let size = Vec3::from(zone.size);
    let grown = by.dot(face).max(2.0 * SNAP - size.dot(face.abs())) * face.abs();
    let moved = if face == Vec3::ZERO { by.with_y(0.0) } else { grown * face / 2.0 };
    let tidy = |metres: Vec3| ((metres * 1000.0).round() / 1000.0).to_array();
    (zone.position, zone.size) = (tidy(Vec3::from(zone.position) + moved), tidy(size + grown));
}

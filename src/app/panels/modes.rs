//! Choosing, adding, renaming and deleting modes.

use egui::{Button, DragValue, RichText, TextEdit, Ui};

use super::{Panels, WARNING, short};
use crate::app::{Action, Workspace, workspace};
use crate::profile::validate::{BLEND_TIME, MOST_MODES};
use crate::profile::{Mode, Profile};
use crate::take::ModeName;

impl Panels {
    /// One button for the base and one for each mode. The sliders edit the one that is chosen.
    pub(super) fn mode_choice(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let modes = &workspace.profile().value.modes;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.label("Editing");
            ui.selectable_value(&mut self.options.mode, None, "Base")
                .on_hover_text("The profile's own values. The view follows the take's modes");
            for (index, mode) in modes.iter().enumerate() {
                ui.selectable_value(&mut self.options.mode, Some(index), short(&mode.name, 16))
                    .on_hover_text("The sliders edit this mode, and the view stays in it");
            }
        });
    }

    pub(super) fn modes(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let mut edited = workspace.profile().value.clone();
        if let Some(index) = self.options.mode.filter(|&index| index < edited.modes.len()) {
            name_field(ui, &mut edited, index);
            ui.horizontal(|ui| {
                let label = ui.label("Blend time");
                let seconds = DragValue::new(&mut edited.modes[index].blend_time).range(BLEND_TIME);
                ui.add(seconds.speed(0.01).suffix(" s")).labelled_by(label.id).on_hover_text(
                    "Time into this mode, and from it back to the base. Raise it if the change jolts the view",
                );
                if ui.button("Delete the mode").on_hover_text("Undo brings it back").clicked() {
                    self.act(Action::Tell(format!("Deleted {}", edited.modes.remove(index).name)));
                    self.options.mode = None;
                }
            });
        } else {
            ui.weak("A mode overrides some of the sliders. Live play selects aim, sprint and crouch; a zone selects any.");
        }
        let add = ui.add_enabled(edited.modes.len() < MOST_MODES, Button::new("Add a mode"));
        if add.on_hover_text("Then move the sliders that it should change").clicked() {
            let usual =
                [ModeName::AIM, ModeName::SPRINT, ModeName::CROUCH].map(|name| name.as_str().to_owned());
            let mut names = usual.into_iter().chain((1..=MOST_MODES).map(|number| format!("mode {number}")));
            let name =
                names.find(|name| edited.modes.iter().all(|mode| mode.name != *name)).unwrap_or_default();
            self.options.mode = Some(edited.modes.len());
            let mut mode = Mode::new(name, 0.3);
            // With no overrides, the crosshair would be on the character's head.
            if mode.name == ModeName::AIM.as_str() {
                let of_height = |share: f32| (edited.rig.pivot_height * share * 20.0).round() / 20.0;
                let _ = mode
                    .set("rig.distance", of_height(1.05))
                    .and(mode.set("rig.shoulder_offset", of_height(0.35)));
            }
            edited.modes.push(mode);
        }
        if edited != workspace.profile().value {
            self.act(workspace::Action::EditProfile(Box::new(edited)));
        }
    }
}

/// What is typed becomes the mode's name when the field is left, if it is one that a file could hold.
fn name_field(ui: &mut Ui, profile: &mut Profile, index: usize) {
    let id = ui.id().with(("mode name", index));
    let typed = ui.data(|data| data.get_temp::<Option<String>>(id)).flatten();
    let mut text: String = typed.unwrap_or_else(|| profile.modes[index].name.clone());
    let field = ui.horizontal(|ui| {
        let label = ui.label("Mode name");
        ui.add(TextEdit::singleline(&mut text).id(id).desired_width(f32::INFINITY)).labelled_by(label.id)
    });
    let last = std::mem::replace(&mut profile.modes[index].name, text.trim().to_owned());
    if let Err(flaw) = profile.check() {
        ui.label(
            RichText::new(format!("⚠ It cannot have that name: {}", flaw.cause)).size(11.5).color(WARNING),
        );
    }
    let is_typing = field.inner.has_focus();
    if is_typing || profile.check().is_err() {
        profile.modes[index].name = last;
    }
    ui.data_mut(|data| data.insert_temp(id, is_typing.then_some(text)));
}

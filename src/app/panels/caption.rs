//! The line over the views: what the take is about, and what can be done with it.

use egui::{Align, Color32, Key, Label, Layout, RichText, TextEdit, Ui, vec2};

use super::{Panels, short};
use crate::app::workspace::Which;
use crate::app::{Action, FileTask, Transport, Workspace, transport, workspace};
use crate::files::Origin;
use crate::profile::in_words;
use crate::take::Take;

const HEIGHT: f32 = 30.0;
const LIVE: &str = "Live play: W A S D walk, Shift sprints, Space jumps, Q aims, C crouches, X swaps shoulders. T goes back; F1 lists the keys.";

/// The part of the line that is left of its buttons.
fn rest(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.with_layout(Layout::left_to_right(Align::Center), contents);
}

fn words(ui: &mut Ui, words: &str) {
    rest(ui, |ui| {
        drop(ui.add(Label::new(RichText::new(short(words, 200)).color(Color32::from_gray(225))).wrap()));
    });
}

/// A field for the take's name. Returns a new one once the field is left.
fn name_field(ui: &mut Ui, take: &Take) -> Option<String> {
    let (id, label) = (egui::Id::new("take name"), ui.label("Take name"));
    let mut name = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| take.name.clone());
    let field = ui.add(TextEdit::singleline(&mut name).id(id).desired_width(200.0)).labelled_by(label.id);
    ui.data_mut(|data| data.remove::<String>(id));
    if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, name.clone()));
    }
    let is_given = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
    Some(name.trim().to_owned()).filter(|name| is_given && *name != take.name && !name.is_empty())
}

impl Panels {
    pub(super) fn caption(&mut self, ui: &mut Ui, workspace: &Workspace, transport: &Transport) {
        let take = transport.take();
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), HEIGHT),
            Layout::right_to_left(Align::Center),
            |ui| {
                ui.set_min_height(HEIGHT);
                match (transport.own_take().map(|own| &own.file), &take.file) {
                    _ if transport.drive().is_some() => {
                        self.button(
                            ui,
                            "Keep the last 20 s",
                            "Saw something odd? Make a take of it (K)",
                            transport::Action::KeepLast,
                        );
                        words(ui, LIVE);
                    }
                    (Some(None), _) => {
                        self.button(
                            ui,
                            "Save take…",
                            "As CSV. It joins the scene, and is checked from then on",
                            Action::Choose(FileTask::SaveTake),
                        );
                        rest(ui, |ui| {
                            self.output.actions.extend(
                                name_field(ui, take).map(|name| transport::Action::RenameTake(name).into()),
                            );
                        });
                    }
                    (Some(Some(file)), _) => {
                        self.button(
                            ui,
                            "Close the take",
                            "Its file stays where it is",
                            transport::Action::CloseTake,
                        );
                        let add = workspace::Action::AddTakeFile(file.clone());
                        self.button(
                            ui,
                            "Add to the scene",
                            "The scene keeps it, and `boomlab check` checks it",
                            add,
                        );
                        words(
                            ui,
                            &format!(
                                "{} is open on this scene, but is not one of its takes.",
                                short(&take.name, 40)
                            ),
                        );
                    }
                    (None, Some(file)) => {
                        let remove = workspace::Action::RemoveTakeFile(file.clone());
                        self.button(
                            ui,
                            "Remove from the scene",
                            "Its file stays where it is, and Undo brings it back",
                            remove,
                        );
                        let scene = workspace.scene();
                        if scene.value.take_files != scene.saved.take_files {
                            self.button(
                                ui,
                                "Save scene",
                                "`boomlab check` sees the takes that the scene's file lists",
                                Action::Save(Which::Scene),
                            );
                        }
                        let rename = |name| workspace::Action::RenameTakeFile(file.clone(), name).into();
                        rest(ui, |ui| self.output.actions.extend(name_field(ui, take).map(rename)));
                    }
                    (None, None) => {
                        self.preset_button(ui, take, workspace);
                        words(ui, &take.caption);
                    }
                }
            },
        );
    }

    fn preset_button(&mut self, ui: &mut Ui, take: &Take, workspace: &Workspace) {
        let name = |preset: &str| short(&in_words(preset), 24);
        if let Some(preset) = take.shown_by.as_ref().filter(|_| workspace.profile().value.modes.is_empty()) {
            let open = workspace::Action::OpenProfile(Origin::BuiltIn(preset.clone()));
            self.button(
                ui,
                format!("Open {}", name(preset)),
                "This take is about modes, and your profile has none",
                open,
            );
        } else if let Some(preset) = &take.fails {
            let pin = workspace::Action::PinOrigin(Origin::BuiltIn(preset.clone()));
            self.button(ui, format!("See {} fail", name(preset)), "Pins it as B, beside your profile", pin);
        }
    }
}

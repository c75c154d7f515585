//! The sliders, all made from the settings' declarations.

use egui::{
    Align, Button, CollapsingHeader, ComboBox, Label, Layout, RichText, Slider, SliderClamping, TextEdit, Ui,
    vec2,
};

use super::{Panels, WARNING};
use crate::app::results::Sight;
use crate::app::{Action, Workspace, workspace};
use crate::profile::{Kind, Mode, Profile, Setting, Value, in_words};

/// The settings that stay on top.
const MAIN: [&str; 6] = [
    "model",
    "collision.sphere_radius",
    "whiskers.count",
    "timing.clip_time",
    "timing.return_time",
    "collision.closest_distance",
];
/// Marks what the mode that is being edited overrides.
const OVERRIDDEN: egui::Color32 = egui::Color32::from_rgb(255, 170, 235);
const LABEL_WIDTH: f32 = 100.0;
const VALUE_WIDTH: f32 = 62.0;
const RESET_WIDTH: f32 = 18.0;

impl Panels {
    pub(super) fn settings(&mut self, ui: &mut Ui, workspace: &Workspace, sight: &Sight) {
        let document = workspace.profile();
        let mode = self.options.edited_mode(&workspace.profile().value);
        let index = self.options.mode;
        let shown = mode.map_or_else(|| document.value.clone(), |mode| document.value.in_mode(mode));
        let row = |ui: &mut Ui, setting| setting_row(ui, setting, &shown, index.zip(mode), &document.saved);
        self.output
            .actions
            .extend(MAIN.into_iter().filter_map(Setting::named).filter_map(|setting| row(ui, setting)));
        ui.separator();
        if !document.value.modes.is_empty() {
            self.mode_choice(ui, workspace);
            ui.separator();
        }
        let starred = |title: &str, changed: bool| format!("{title}{}", if changed { " *" } else { "" });
        // There is always room for the scroll bar, so that no slider shrinks when it comes.
        let width = ui.available_width() - ui.spacing().scroll.allocated_width();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width(width);
            let others: Vec<_> = Setting::all().filter(|setting| !MAIN.contains(&setting.path)).collect();
            for section in others.chunk_by(|a, b| a.section() == b.section()) {
                let name = section[0].section();
                let changed = section
                    .iter()
                    .any(|setting| (setting.get)(&document.value) != (setting.get)(&document.saved));
                let mut title = RichText::new(starred(&(name[..1].to_uppercase() + &name[1..]), changed));
                if mode.is_some_and(|mode| section.iter().any(|setting| mode.get(setting.path).is_some())) {
                    title = title.color(OVERRIDDEN);
                }
                CollapsingHeader::new(title).id_salt(name).show_unindented(ui, |ui| {
                    self.output.actions.extend(section.iter().filter_map(|setting| row(ui, setting)));
                });
            }
            let title = starred("Curves over pitch", document.value.by_pitch != document.saved.by_pitch);
            reveal(
                &CollapsingHeader::new(title)
                    .id_salt("curves")
                    .show_unindented(ui, |ui| self.curves(ui, &shown, workspace, sight)),
            );
            let title = starred("Modes", document.value.modes != document.saved.modes);
            reveal(
                &CollapsingHeader::new(title)
                    .id_salt("modes")
                    .show_unindented(ui, |ui| self.modes(ui, workspace)),
            );
            CollapsingHeader::new("Name and notes")
                .show_unindented(ui, |ui| self.output.actions.extend(name_and_notes(ui, &document.value)));
            // Last, since its length changes during a drag.
            if let Some(pinned) = workspace.pinned() {
                ui.separator();
                self.match_rig(ui, workspace);
                super::scores::differences(ui, &document.value, pinned);
            }
        });
    }

    /// They stand below the sliders, so that one that appears during a drag moves none.
    pub(super) fn warnings(&self, ui: &mut Ui, workspace: &Workspace, sight: &Sight) {
        let profile = &workspace.profile().value;
        let missing = sight.shown.as_deref().map_or(&[][..], |runs| &runs.missing_modes);
        for warning in profile.warnings(self.options.aspect).iter().chain(missing.iter().take(3)) {
            ui.label(RichText::new(format!("⚠ {warning}")).size(11.5).color(WARNING));
        }
    }
}

/// Scrolls to a section while it opens.
fn reveal(section: &egui::CollapsingResponse<()>) {
    let header = &section.header_response;
    let is_open =
        egui::collapsing_header::CollapsingState::load(&header.ctx, header.id).is_some_and(|it| it.is_open());
    if is_open && section.openness < 1.0 {
        header.scroll_to_me(Some(Align::Min));
    }
}

fn name_and_notes(ui: &mut Ui, profile: &Profile) -> Option<Action> {
    let mut edited = profile.clone();
    ui.add(TextEdit::singleline(&mut edited.name).hint_text("Name").desired_width(f32::INFINITY));
    ui.add(
        TextEdit::multiline(&mut edited.notes)
            .hint_text("Notes")
            .desired_rows(2)
            .desired_width(f32::INFINITY),
    );
    (edited != *profile).then(|| workspace::Action::EditProfile(Box::new(edited)).into())
}

/// A setting's label, its control, and a button that resets it to its value in `saved`. With a `mode`, which `profile`
/// has in it already, an override is marked and the button takes it away.
fn setting_row(
    ui: &mut Ui,
    setting: &'static Setting,
    profile: &Profile,
    mode: Option<(usize, &Mode)>,
    saved: &Profile,
) -> Option<Action> {
    let (before, saved_value) = ((setting.get)(profile), (setting.get)(saved));
    let base_only = (mode.is_some() && setting.range().is_none())
        .then(|| "A mode sets only numbers. Choose Base to change this.".to_owned());
    let (idle, mut reverted) = (base_only.or(profile.why_idle(setting)), false);
    let overridden = mode.is_some_and(|(_, mode)| mode.get(setting.path).is_some());
    let name = if overridden { RichText::new(setting.label).color(OVERRIDDEN) } else { setting.label.into() };
    let mut value = before.clone();
    let tooltip = format!("{}\n\n{}: {}", setting.help, setting.path, setting.accepts());
    let why_idle = format!("{}\n\n{tooltip}", idle.as_deref().unwrap_or_default());
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = ui.available_width() - LABEL_WIDTH - RESET_WIDTH - 10.0;
        ui.add_enabled_ui(idle.is_none(), |ui| {
            let label = ui.allocate_ui_with_layout(
                vec2(LABEL_WIDTH, 18.0),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_width(LABEL_WIDTH);
                    ui.add(Label::new(name).truncate())
                        .on_hover_text(&tooltip)
                        .on_disabled_hover_text(&why_idle)
                },
            );
            ui.allocate_ui_with_layout(vec2(width, 18.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(width);
                control(ui, setting, &mut value, width)
                    .labelled_by(label.inner.id)
                    .on_hover_text(&tooltip)
                    .on_disabled_hover_text(&why_idle);
            });
        });
        if overridden {
            let revert = ui.add(Button::new(RichText::new("×").color(OVERRIDDEN)).small());
            revert.widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::Button, true, format!("Revert {}", setting.label))
            });
            reverted =
                revert.on_hover_text("Overridden in this mode. Click to use the base's value").clicked();
        } else if before != saved_value && mode.is_none() {
            let reset = ui
                .add(Button::new("⟲").small())
                .on_hover_text(format!("Reset to the saved {}", saved.shown_with_unit(setting)));
            if reset.clicked() {
                value = saved_value;
            }
        }
    });
    let action = match mode {
        Some((mode, _)) => {
            workspace::Action::Override { mode, setting, number: value.as_number().filter(|_| !reverted) }
        }
        None => workspace::Action::Set(setting, value.clone()),
    };
    (reverted || value != before).then(|| action.into())
}

fn control(ui: &mut Ui, setting: &Setting, value: &mut Value, width: f32) -> egui::Response {
    ui.spacing_mut().slider_width = width - VALUE_WIDTH - 4.0;
    ui.spacing_mut().interact_size.x = VALUE_WIDTH;
    match (&setting.kind, value) {
        (Kind::Number { unit, range, most }, Value::Number(number)) => {
            // Where the useful values are a small part of the range, the slider gives them more room.
            let usual = (setting.get)(&Profile::default()).as_number().unwrap_or_default();
            let crowded = *range.start() >= 0.0 && usual <= range.end() / 4.0;
            let suffix = if unit.len() > 4 {
                "°".to_owned()
            } else {
                format!("{}{unit}", if unit.starts_with('°') { "" } else { " " })
            };
            let slider = Slider::new(number, range.clone())
                .logarithmic(crowded)
                .smallest_positive(f64::from(*range.end()) / 100.0);
            let decimals = if *range.end() > 60.0 && *unit != "m" { 0..=1 } else { 2..=3 };
            let response = ui.add(
                slider
                    .suffix(suffix)
                    .min_decimals(*decimals.start())
                    .max_decimals(*decimals.end())
                    .clamping(if most > range.end() { SliderClamping::Never } else { SliderClamping::Edits }),
            );
            // The handle stays within the usual range, and a typed value within the allowed one.
            if let Some(allowed) = setting.allowed().filter(|_| response.changed()) {
                *number = number.max(*allowed.start()).min(*allowed.end());
            }
            response
        }
        (Kind::Count { most }, Value::Count(count)) => ui.add(Slider::new(count, 0..=*most)),
        (Kind::Choice(choices), Value::Choice(chosen)) => {
            let list =
                ComboBox::from_id_salt(setting.path).selected_text(in_words(chosen)).width(width).truncate();
            list.show_ui(ui, |ui| {
                for choice in *choices {
                    ui.selectable_value(chosen, choice.name, in_words(choice.name))
                        .on_hover_text(choice.help);
                }
            })
            .response
        }
        (_, Value::Switch(on)) => ui.checkbox(on, ""),
        (_, Value::Tags(tags)) => tag_list(ui, setting.path, tags, width),
        (_, other) => ui.label(other.to_string()),
    }
}

/// Words with commas between them. What is being typed is kept as it is until the field is left.
pub(super) fn tag_list(ui: &mut Ui, salt: &str, tags: &mut Vec<String>, width: f32) -> egui::Response {
    let id = ui.id().with(salt);
    let typed = ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
    let mut text: String = typed.unwrap_or_else(|| tags.join(", "));
    let response =
        ui.add(TextEdit::singleline(&mut text).id(id).hint_text("glass, traffic").desired_width(width - 8.0));
    if response.changed() {
        *tags = text.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(String::from).collect();
    }
    ui.data_mut(|data| data.insert_temp(id, text));
    response
}

//! The windows that open over the panels.

use egui::{Align2, Context, Grid, Slider, Ui, Vec2};

use super::Panels;
use crate::app::keys;
use crate::app::options::{Dialog, Preferences, Tab, Tool};
use crate::app::{Action, Question, Results, Transport, Workspace};

impl Panels {
    pub(super) fn dialogs(
        &mut self,
        context: &Context,
        workspace: &Workspace,
        transport: &Transport,
        results: &Results,
        question: Option<&Question>,
    ) {
        // Esc is for the topmost thing only.
        let escape = context.input(|input| input.key_pressed(egui::Key::Escape))
            && context.memory(|memory| memory.top_modal_layer().is_none())
            && !self.surroundings.is_choosing_a_file;
        if let Some(dialog) = self.options.dialog {
            let (title, width) = match dialog {
                Dialog::Export => ("Export the profile", 720.0),
                Dialog::Clip => ("Record a clip", 330.0),
                Dialog::Log => ("Convert a game's log", 360.0),
                Dialog::Controls => ("Mouse and gamepad", 330.0),
                Dialog::Keys => ("Keys", 500.0),
            };
            let mut open = !escape;
            let window = egui::Window::new(title)
                .open(&mut open)
                .collapsible(false)
                .resizable(false)
                .min_width(width)
                .default_width(width);
            window.pivot(Align2::CENTER_CENTER).default_pos(context.screen_rect().center()).show(
                context,
                |ui| match dialog {
                    Dialog::Export => self.export(ui, workspace),
                    Dialog::Clip => self.clip(ui, workspace, transport, results),
                    Dialog::Log => self.log(ui),
                    Dialog::Controls => controls(ui, &mut self.options.preferences),
                    Dialog::Keys => key_list(ui),
                },
            );
            if !open {
                self.options.dialog = None;
            }
        }
        if escape || self.options.tab != Tab::Level {
            self.options.level.tool = Tool::Select;
        }

        if let Some(question) = question {
            let modal = egui::Modal::new("question".into()).show(context, |ui| {
                ui.set_max_width(420.0);
                ui.label(&question.words);
                ui.add_space(8.0);
                ui.horizontal(|ui| {
                    self.button(
                        ui,
                        "Replace",
                        "Write over it",
                        Action::Finish(question.task.clone(), question.path.clone()),
                    );
                    self.button(ui, "Cancel", "Leave it as it is", Action::CancelQuestion);
                });
            });
            if modal.should_close() {
                self.act(Action::CancelQuestion);
            }
        }
    }
}

fn controls(ui: &mut Ui, preferences: &mut Preferences) {
    Grid::new("controls").num_columns(2).show(ui, |ui| {
        let Preferences {
            mouse_degrees_per_count, dead_zone, response_curve, stick_degrees_per_second, ..
        } = preferences;
        let rows = [
            (
                "Mouse sensitivity",
                mouse_degrees_per_count,
                0.02..=1.0,
                "°/count",
                "Raise it if a turn takes the whole desk",
            ),
            (
                "Stick dead zone",
                dead_zone,
                0.0..=0.5,
                "",
                "The share of the travel that does nothing. Raise it if the view drifts",
            ),
            (
                "Stick response",
                response_curve,
                1.0..=4.0,
                "",
                "1 is linear. Raise it if small turns are hard to make",
            ),
            (
                "Stick top speed",
                stick_degrees_per_second,
                30.0..=720.0,
                "°/s",
                "The orbit's speed at full travel",
            ),
        ];
        for (name, value, range, unit, help) in rows {
            let label = ui.label(name).on_hover_text(help);
            ui.add(Slider::new(value, range).suffix(unit).max_decimals(2))
                .labelled_by(label.id)
                .on_hover_text(help);
            ui.end_row();
        }
    });
    ui.checkbox(&mut preferences.invert_y, "Invert Y").on_hover_text("Pushing forward looks down");
    if !keys::READS_PADS {
        ui.weak("This build reads no gamepads. On Linux, build with --features gamepad.");
    }
}

fn key_list(ui: &mut Ui) {
    let height = ui.ctx().screen_rect().height() - 120.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        Grid::new("keys").striped(true).min_row_height(14.0).spacing(Vec2::new(16.0, 3.0)).show(ui, |ui| {
            for (label, does) in keys::CONTROLS
                .into_iter()
                .chain(keys::SHORTCUTS.iter().map(|shortcut| (shortcut.label, shortcut.does)))
            {
                ui.strong(label);
                ui.label(does);
                ui.end_row();
            }
        });
    });
}

//! Every take at three frame rates, kept up to date while tuning.

use egui::{Context, Grid, RichText, Ui};

use super::{BAD, GOOD, Panels, WARNING, short};
use crate::analysis::Score;
use crate::analysis::check::{Failure, RATES, Verdict};
use crate::app::results::Checked;
use crate::app::{Action, Results, Workspace, workspace};

impl Panels {
    pub(super) fn check_summary(&mut self, ui: &mut Ui, results: &Results) {
        let Some(checked) = results.checked() else { return };
        let text = match checked.failures() {
            _ if results.is_checking() => RichText::new("Checking takes…").weak(),
            0 => match checked.verdicts.iter().filter(|verdict| !verdict.concerns.is_empty()).count() {
                0 if !checked.complaints.is_empty() => RichText::new("⚠ Not all checked").color(WARNING),
                0 => RichText::new("✔ All takes pass").color(GOOD),
                1 => RichText::new("⚠ 1 take looks bad").color(WARNING),
                count => RichText::new(format!("⚠ {count} takes look bad")).color(WARNING),
            },
            1 => RichText::new("✖ 1 replay fails").color(BAD),
            count => RichText::new(format!("✖ {count} replays fail")).color(BAD),
        };
        let tooltip = "Every take of every scene at 30, 60 and 144 Hz: no clipped frame, no hidden time, within its scene's limits, and a picture that a player would put up with. Click for the table.";
        if ui.button(text).on_hover_text(tooltip).clicked() {
            self.options.show_check ^= true;
        }
    }

    pub(super) fn check_window(&mut self, context: &Context, results: &Results, workspace: &Workspace) {
        let (mut open, Some(checked)) = (self.options.show_check, results.checked()) else {
            return;
        };
        let screen = context.screen_rect();
        let window = egui::Window::new("Check of all takes")
            .open(&mut open)
            .default_pos(screen.right_top() + egui::vec2(-680.0, 70.0));
        window
            .default_height(screen.height() * 0.5)
            .vscroll(true)
            .resizable([false, true])
            .show(context, |ui| self.check_table(ui, checked, workspace, results));
        self.options.show_check = open && !context.input(|input| input.key_pressed(egui::Key::Escape));
    }

    /// The open scene's limits, the other scenes that have been opened, and what could not be checked.
    fn check_scenes(&mut self, ui: &mut Ui, checked: &Checked, workspace: &Workspace) {
        let scene = &workspace.scene().value;
        egui::CollapsingHeader::new(format!("Limits of {}", short(&scene.name, 32))).id_salt("limits").show(
            ui,
            |ui| {
                let mut edited = scene.clone();
                super::limits::limits(ui, &mut edited, Some(checked), &workspace.scene().origin);
                if edited != *scene {
                    self.act(workspace::Action::EditScene(Box::new(edited)));
                }
            },
        );
        ui.horizontal_wrapped(|ui| {
            for origin in workspace.shelf().filter(|origin| origin.path().is_some()) {
                let label = format!("Leave out {}", short(&origin.to_string(), 24));
                self.button(
                    ui,
                    label,
                    "It is checked again once it is opened",
                    workspace::Action::Unshelve(origin.clone()),
                );
            }
        });
        for complaint in checked.complaints.iter().take(8) {
            ui.colored_label(WARNING, format!("⚠ {complaint}"));
        }
    }

    /// One row a take, those that fail first, then those that look bad; of each, the open scene's first.
    fn check_table(&mut self, ui: &mut Ui, checked: &Checked, workspace: &Workspace, results: &Results) {
        let mut takes: Vec<&[Verdict]> = checked.verdicts.chunks(RATES.len()).collect();
        let scene_name = |rates: &[Verdict]| &checked.cases[rates[0].case].stage.scene().file.name;
        takes.sort_by_key(|rates| {
            (
                rates.iter().all(|verdict| verdict.failures.is_empty()),
                rates[1].concerns.is_empty(),
                checked.origins[rates[0].case] != workspace.scene().origin,
                scene_name(rates),
            )
        });
        let out_of_date = if results.is_checking() { " Checking again…" } else { "" };
        ui.weak(format!("A take fails on a clipped frame, any hidden time, or a limit of its scene. It looks bad if it is often covered, crowded or turned, \
             snaps, or pulls in for nothing.{out_of_date}"));
        self.check_scenes(ui, checked, workspace);
        Grid::new("check").striped(true).min_col_width(36.0).show(ui, |ui| {
            for title in ["Take", "30 Hz", "60 Hz", "144 Hz", "Snaps", "Covered", "Room", "What is wrong"] {
                ui.strong(title).on_hover_text("Snaps, seconds covered and room kept are at 60 Hz");
            }
            ui.end_row();
            for rates in takes {
                let (case, usual) = (rates[0].case, &rates[1]);
                let name = format!(
                    "{}: {}",
                    checked.cases[case].stage.scene().file.name,
                    checked.cases[case].take.name
                );
                if ui.link(short(&name, 26)).on_hover_text("Open this take").clicked() {
                    self.act(Action::ShowFailure { case, hz: usual.hz, t: 0.0 });
                }
                for verdict in rates {
                    match verdict.failures.first() {
                        None => drop(ui.colored_label(GOOD, "ok")),
                        Some(failure) => {
                            let all: Vec<_> = verdict.failures.iter().map(ToString::to_string).collect();
                            let show = Action::ShowFailure { case, hz: verdict.hz, t: failure.t };
                            self.button(
                                ui,
                                RichText::new("fail").color(BAD),
                                &format!("{}\n\nClick to see it", all.join("\n")),
                                show,
                            );
                        }
                    }
                }
                for score in [Score::Snaps, Score::CoveredSeconds, Score::RoomKept] {
                    ui.label(score.show(usual.scores[score]));
                }
                if let Some(failure) =
                    [usual].into_iter().chain(rates).find_map(|verdict| verdict.failures.first())
                {
                    let words = format!(
                        "{} at {:.2} s: {}",
                        failure.in_words(),
                        failure.t,
                        short(&failure.object, 14)
                    );
                    ui.label(words.trim_end_matches([':', ' ']));
                } else if let Some(concern) = usual.concerns.first() {
                    let all: Vec<_> = usual.concerns.iter().map(Failure::in_words).collect();
                    self.button(
                        ui,
                        RichText::new(all.join(", ")).color(WARNING),
                        &format!("{}\n\nClick to see it", all.join("\n")),
                        Action::ShowFailure { case, hz: usual.hz, t: concern.t },
                    );
                }
                ui.end_row();
            }
        });
    }
}

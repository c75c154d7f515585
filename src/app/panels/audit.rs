//! The audit's button, its progress and its ranked list.

use egui::{DragValue, ProgressBar, RichText, Sense, Ui, vec2};

use super::{Panels, WARNING, heading, short};
use crate::analysis::audit::INCOMPLETE;
use crate::app::results::Sight;
use crate::app::{Action, FileTask, Results, Workspace, results};
use crate::export::palette::Rgb;
use crate::export::plots::{audit_legend, trouble_colour};
use crate::render::style::colour;

fn swatch(ui: &mut Ui, tint: Rgb) {
    let (rect, _) = ui.allocate_exact_size(vec2(10.0, 10.0), Sense::hover());
    ui.painter().rect_filled(rect, 1.0, colour(tint));
}

impl Panels {
    pub(super) fn audit(&mut self, ui: &mut Ui, workspace: &Workspace, results: &Results, sight: &Sight) {
        ui.label("Orbits the present profile at every spot that the character can reach from the spawn, and walks between them.");
        ui.horizontal(|ui| {
            if let Some(share) = results.auditing() {
                self.button(ui, "Cancel", "Stop the audit", results::Action::CancelAudit);
                ui.add(ProgressBar::new(share).show_percentage());
            } else {
                self.button(ui, "Run the audit", "It uses all cores", results::Action::StartAudit);
                ui.label("Spacing");
                let spacing = DragValue::new(&mut self.options.audit_spacing)
                    .range(0.25..=20.0)
                    .speed(0.05)
                    .max_decimals(2)
                    .suffix(" m");
                ui.add(spacing).on_hover_text("Metres between spots. Raise it if a big level takes too long");
            }
        });
        let Some(audited) = results.audited() else { return };
        let audit = &audited.audit;
        heading(ui, &audit.summary());
        if audited.stage != *workspace.stage() || audited.profile != workspace.profile().value {
            ui.colored_label(WARNING, "⚠ The level or the profile has changed since. Run it again.");
        }
        if !audit.is_complete {
            ui.colored_label(WARNING, format!("⚠ Incomplete: {INCOMPLETE}."));
        }
        if let Some(seen) = sight.lanes.first().filter(|_| !audit.unreached.is_empty()) {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(
                    WARNING,
                    format!("⚠ {:.0} m² of floor was not reached:", audit.unreached_area()),
                );
                for patch in audit.unreached.iter().take(4) {
                    let tooltip = format!(
                        "Round {:.0}. Click to look there; to audit it, put the spawn on it",
                        patch.feet
                    );
                    if ui.small_button(format!("{:.0} m²", patch.area)).on_hover_text(tooltip).clicked() {
                        self.options.outside.pan = patch.feet - seen.moment.pivot();
                    }
                }
            });
        }
        for row in audit_legend().chunks(4) {
            ui.horizontal(|ui| {
                for (name, tint) in row {
                    swatch(ui, *tint);
                    ui.label(name);
                }
            });
        }
        self.button(ui, "Save the heat map…", "As PNG or SVG", Action::Choose(FileTask::SaveHeatMap));
        ui.separator();
        if audit.findings.is_empty() {
            ui.label("No trouble found.");
        }
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            18.0,
            audit.findings.len(),
            |ui, rows| {
                for (index, finding) in rows.clone().zip(&audit.findings[rows]) {
                    let (trouble, object) =
                        (finding.worst.trouble, audited.stage.scene().name_of(Some(finding.worst.object)));
                    ui.horizontal(|ui| {
                        swatch(ui, trouble_colour(trouble));
                        let words = format!(
                            "{}. {}: {} ×{}",
                            index + 1,
                            short(object, 14),
                            trouble.key(),
                            finding.spots
                        );
                        let tooltip = format!(
                            "{object}, at {} of the spots round {:.0}: at worst, {}.\n{}\n\nClick to see it.",
                            finding.spots,
                            finding.feet,
                            trouble.describe(finding.worst.amount),
                            trouble.advice()
                        );
                        self.button(ui, RichText::new(words), &tooltip, Action::ShowFinding(index));
                        ui.add(egui::Label::new(RichText::new(finding.place()).weak().size(11.0)).truncate());
                    });
                }
            },
        );
    }
}

//! What the window has to say: errors, conflicts, recovered work, progress and notices.

use egui::{Align2, Color32, Context, Frame, ProgressBar, Rect, RichText, TopBottomPanel, Ui, vec2};

use super::{BAD, Panels};
use crate::app::workspace::Which;
use crate::app::{Action, Notices, Results, Transport, Workspace, results, workspace};
use crate::render::overlay::plate;

/// A notice stays for this many seconds, and this many more for each letter.
const NOTICE_SECONDS: (f64, f64) = (2.5, 0.04);
/// Loading that is quicker than this many seconds goes unremarked.
const QUICK: f64 = 0.25;

fn banner(context: &Context, id: &'static str, fill: [u8; 3], contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::side_top_panel(&context.style())
        .fill(Color32::from_rgb(fill[0], fill[1], fill[2]))
        .inner_margin(6);
    TopBottomPanel::top(id).frame(frame).show(context, |ui| ui.horizontal_wrapped(contents));
}

impl Panels {
    pub(super) fn banners(
        &mut self,
        context: &Context,
        workspace: &Workspace,
        transport: &Transport,
        results: &Results,
        notices: &Notices,
    ) {
        const ASKING: [u8; 3] = [70, 58, 22];
        const WORKING: [u8; 3] = [26, 52, 78];
        if let Some(error) = notices.error() {
            banner(context, "error", [66, 26, 28], |ui| {
                self.button(ui, "Dismiss", "The last good state is still open", Action::DismissError);
                let report = egui::Label::new(
                    RichText::new(error.to_string())
                        .monospace()
                        .size(11.5)
                        .color(BAD.lerp_to_gamma(Color32::WHITE, 0.6)),
                );
                ui.vertical(|ui| {
                    egui::ScrollArea::vertical()
                        .max_height(130.0)
                        .min_scrolled_height(130.0)
                        .show(ui, |ui| ui.add(report.wrap()))
                });
            });
        }
        let conflicts = [
            ("profile", Which::Profile, workspace.profile().in_conflict, &workspace.profile().origin),
            ("scene", Which::Scene, workspace.scene().in_conflict, &workspace.scene().origin),
        ];
        for (id, document, _, origin) in conflicts.into_iter().filter(|conflict| conflict.2) {
            banner(context, id, ASKING, |ui| {
                ui.strong(format!("{origin} changed on disk, and you have unsaved edits."));
                self.button(
                    ui,
                    "Load the file",
                    "Undo brings your edits back",
                    workspace::Action::Reload { document, from_disk: true },
                );
                self.button(
                    ui,
                    "Keep my edits",
                    "Saving will replace the file",
                    workspace::Action::Reload { document, from_disk: false },
                );
            });
        }
        if !workspace.stage().spawn_has_floor {
            banner(context, "spawn", ASKING, |ui| {
                ui.strong("There is no floor under the spawn.");
                let mut scene = workspace.scene().value.clone();
                let placed = scene.spawn.take().is_some();
                self.button_if(
                    placed,
                    ui,
                    "Find a floor",
                    "If none is found, check scale and up axis on the Level tab",
                    workspace::Action::EditScene(Box::new(scene)),
                );
            });
        }
        if workspace.offers_recovery() {
            banner(context, "recovery", ASKING, |ui| {
                let profiles =
                    workspace.profile_drafts().iter().map(|draft| format!("profile {}", draft.value.name));
                let scenes =
                    workspace.scene_drafts().iter().map(|draft| format!("scene {}", draft.value.name));
                let takes = transport
                    .own_takes()
                    .iter()
                    .filter(|own| own.file.is_none())
                    .map(|own| own.take.name.clone());
                let names: Vec<_> = profiles.chain(scenes).chain(takes).collect();
                self.button(
                    ui,
                    "Restore",
                    "Opens the latest; the rest is in the menus, marked *",
                    Action::RestoreDrafts,
                );
                self.discard_button(ui, "Discard…");
                ui.strong(format!("Unsaved from last time: {}", super::short(&names.join(", "), 70)));
            });
        }
        if let Some(loading) =
            workspace.loading().filter(|loading| loading.since.elapsed().as_secs_f64() > QUICK)
        {
            banner(context, "loading", WORKING, |ui| {
                ui.spinner();
                ui.strong(format!("Loading {}", loading.name));
                self.button(ui, "Cancel", "Keep the open scene", workspace::Action::CancelLoading);
            });
        }
        if let Some(clip) = results.output() {
            banner(context, "clip", WORKING, |ui| {
                ui.strong(format!("Recording {}", clip.path.file_name().unwrap_or_default().display()));
                ui.add(ProgressBar::new(clip.share_done()).desired_width(220.0).show_percentage());
                if clip.can_be_cancelled() {
                    self.button(ui, "Cancel", "Leaves no file", results::Action::CancelOutput);
                }
            });
        }
    }

    /// It takes two clicks, since this cannot be undone.
    pub(super) fn discard_button(&mut self, ui: &mut Ui, text: &str) {
        ui.menu_button(text, |ui| {
            self.button(
                ui,
                "Discard for good",
                "Every profile, scene and take marked * that is not open",
                Action::DiscardDrafts,
            );
        });
    }

    pub(super) fn notice(&self, ui: &Ui, over: Rect, notices: &Notices) {
        let (least, per_letter) = NOTICE_SECONDS;
        let fresh = |(words, age): &(&str, f64)| *age < least + per_letter * words.len() as f64;
        if let Some((words, _)) = notices.latest().filter(fresh) {
            plate(
                &ui.painter_at(over),
                over.center_bottom() - vec2(0.0, 34.0),
                Align2::CENTER_BOTTOM,
                words,
                14.0,
                Color32::WHITE,
            );
        }
    }
}

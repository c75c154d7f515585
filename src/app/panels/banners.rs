//! What the window has to say: errors, conflicts, recovered work, progress and notices.

use egui::{Align2, Color32, Context, Frame, ProgressBar, Rect, RichText, TopBottomPanel, Ui, vec2};

use super::{BAD, Panels};
use crate::app::Action;
use crate::app::action::Which;
use crate::app::state::ClipPhase;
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

impl Panels<'_> {
    pub(super) fn banners(&mut self, context: &Context) {
        const ASKING: [u8; 3] = [70, 58, 22];
        const WORKING: [u8; 3] = [26, 52, 78];
        let state = self.state;
        if let Some(error) = &state.error {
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
            ("profile", Which::Profile, state.profile.in_conflict, &state.profile.origin),
            ("scene", Which::Scene, state.scene.in_conflict, &state.scene.origin),
        ];
        for (id, document, _, origin) in conflicts.into_iter().filter(|conflict| conflict.2) {
            banner(context, id, ASKING, |ui| {
                ui.strong(format!("{origin} changed on disk, and you have unsaved edits."));
                self.button(
                    ui,
                    "Load the file",
                    "Undo brings your edits back",
                    Action::Reload { document, from_disk: true },
                );
                self.button(
                    ui,
                    "Keep my edits",
                    "Saving will replace the file",
                    Action::Reload { document, from_disk: false },
                );
            });
        }
        if !state.stage.spawn_has_floor {
            banner(context, "spawn", ASKING, |ui| {
                ui.strong("There is no floor under the spawn.");
                let mut scene = state.scene.value.clone();
                let placed = scene.spawn.take().is_some();
                self.button_if(
                    placed,
                    ui,
                    "Find a floor",
                    "If none is found, check scale and up axis on the Level tab",
                    Action::EditScene(Box::new(scene)),
                );
            });
        }
        if state.offers_recovery {
            banner(context, "recovery", ASKING, |ui| {
                let profiles =
                    state.profile_drafts.iter().map(|draft| format!("profile {}", draft.value.name));
                let scenes = state.scene_drafts.iter().map(|draft| format!("scene {}", draft.value.name));
                let takes =
                    state.own_takes.iter().filter(|own| own.file.is_none()).map(|own| own.take.name.clone());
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
        if let Some(loading) = state.loading.as_ref().filter(|loading| state.clock - loading.since > QUICK) {
            banner(context, "loading", WORKING, |ui| {
                ui.spinner();
                ui.strong(format!("Loading {}", loading.name));
                self.button(ui, "Cancel", "Keep the open scene", Action::CancelLoading);
            });
        }
        if let Some(clip) = &state.clip {
            banner(context, "clip", WORKING, |ui| {
                ui.strong(format!("Recording {}", clip.path.file_name().unwrap_or_default().display()));
                ui.add(ProgressBar::new(clip.share_done).desired_width(220.0).show_percentage());
                if !matches!(clip.phase, ClipPhase::Finishing(_)) {
                    self.button(ui, "Cancel", "Leaves no file", Action::CancelClip);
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

    pub(super) fn notice(&self, ui: &Ui, over: Rect) {
        let (least, per_letter) = NOTICE_SECONDS;
        let fresh = |(words, since): &&(String, f64)| {
            self.state.clock - since < least + per_letter * words.len() as f64
        };
        if let Some((words, _)) = self.state.notice.as_ref().filter(fresh) {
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

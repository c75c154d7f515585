//! What the window has to say: errors, conflicts, recovered work, progress and notices.

use egui::{Align2, Color32, Context, Frame, ProgressBar, Rect, RichText, TopBottomPanel, Ui, vec2};

use super::{BAD, Panels, short};
use crate::app::options::Dialog;
use crate::app::results::Stray;
use crate::app::workspace::Which;
use crate::app::{Action, FileTask, Notices, Results, Transport, Workspace, results, workspace};
use crate::render::overlay::plate;

/// A notice stays for this many seconds, and this many more for each letter.
const NOTICE_SECONDS: (f64, f64) = (2.5, 0.04);
/// Loading that is quicker than this many seconds goes unremarked.
const QUICK: f64 = 0.25;

const ASKING: [u8; 3] = [70, 58, 22];
const WORKING: [u8; 3] = [26, 52, 78];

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
        if !notices.warnings().is_empty() {
            banner(context, "warnings", ASKING, |ui| {
                self.button(ui, "Dismiss", "Nothing else was lost", Action::DismissWarnings);
                ui.vertical(|ui| notices.warnings().iter().take(4).for_each(|words| drop(ui.strong(words))));
            });
        }
        self.document_banners(context, workspace, transport);
        self.take_banners(context, workspace, transport, results);
        self.work_banners(context, workspace, results);
    }

    fn document_banners(&mut self, context: &Context, workspace: &Workspace, transport: &Transport) {
        let (profile, scene) = (workspace.profile(), workspace.scene());
        for (id, warning) in [("profile bytes", &profile.warning), ("scene bytes", &scene.warning)] {
            if let Some(warning) = warning {
                banner(context, id, ASKING, |ui| drop(ui.strong(warning)));
            }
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
        if let Some(Err(error)) =
            workspace.stage().tour.as_ref().filter(|_| workspace.stage().spawn_has_floor)
        {
            banner(context, "tour", ASKING, |ui| {
                drop(ui.strong(format!("{}. Check the scale, the up axis and the spawn.", error.cause())));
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
                ui.strong(format!("Unsaved from last time: {}", short(&names.join(", "), 70)));
            });
        }
    }

    fn take_banners(
        &mut self,
        context: &Context,
        workspace: &Workspace,
        transport: &Transport,
        results: &Results,
    ) {
        let (stage, take) = (workspace.stage(), transport.take());
        let complaints = if workspace.is_busy() { Vec::new() } else { stage.complaints() };
        if let Some(first) = complaints.first() {
            banner(context, "take files", ASKING, |ui| {
                if let Some(filed) = stage.filed.iter().find(|filed| filed.take.is_err()) {
                    self.button(
                        ui,
                        "Find it…",
                        "If it has been moved or renamed",
                        Action::Choose(FileTask::FindTake(filed.stamp.path.clone())),
                    );
                    let remove = workspace::Action::RemoveTakeFile(filed.stamp.path.clone());
                    self.button(
                        ui,
                        "Remove it",
                        "From the scene's list. Or put the file back, and it is read again",
                        remove,
                    );
                }
                let more = if complaints.len() > 1 {
                    format!(" (and {} more)", complaints.len() - 1)
                } else {
                    String::new()
                };
                ui.strong(format!("In this scene, {first}{more}"));
            });
        }
        if let Some(Stray { sign, home, diagnosis, .. }) =
            results.stray(stage, take).filter(|_| transport.drive().is_none())
        {
            banner(context, "stray", ASKING, |ui| {
                if let Some(home) = home {
                    let label = format!("Open it on {}", short(&home.to_string(), 40));
                    self.button(
                        ui,
                        label,
                        "That lists the take, or has its name",
                        Action::MoveTakeTo(home.clone()),
                    );
                }
                if let Some((diagnosis, file)) = diagnosis.as_ref().zip(take.file.as_ref())
                    && ui.button("Convert…").on_hover_text("Its units, axes, angles and time").clicked()
                {
                    (self.options.dialog, self.options.log) =
                        (Some(Dialog::Log), (file.clone(), diagnosis.cure));
                }
                self.button(ui, "Keep it here", "Its scores may mean nothing", results::Action::DismissStray);
                let (take, scene) = (short(&take.name, 32), short(&stage.scene().file.name, 32));
                ui.strong(match (diagnosis.as_ref().filter(|_| home.is_none()), sign) {
                    (Some(diagnosis), _) => format!("{take} may need converting: {}.", diagnosis.words),
                    (None, Some(sign)) => format!("{take} does not fit {scene}: {sign}."),
                    (None, None) => format!("{take} seems to be for another level than {scene}."),
                });
            });
        }
    }

    fn work_banners(&mut self, context: &Context, workspace: &Workspace, results: &Results) {
        if let Some(page) = results.pack() {
            banner(context, "pack", WORKING, |ui| {
                if let Ok(address) = url::Url::from_file_path(crate::files::absolute(page))
                    && ui.button("Open it").on_hover_text("In your browser").clicked()
                {
                    context.open_url(egui::OpenUrl::new_tab(address));
                }
                self.button(
                    ui,
                    "Dismiss",
                    "To share the pack, send its whole folder",
                    results::Action::DismissPack,
                );
                ui.strong(format!("The review pack is ready: {}", page.display()));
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
                ui.strong(format!("Writing {}", clip.path.file_name().unwrap_or_default().display()));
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
}

pub(super) fn notice(ui: &Ui, over: Rect, notices: &Notices) {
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

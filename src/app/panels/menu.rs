//! The menu bar.

use std::path::PathBuf;

use egui::{RichText, Ui};

use super::{BAD, Panels, short};
use crate::app::options::{Dialog, Shading};
use crate::app::workspace::{Follows, Which};
use crate::app::{Action, FileTask, Results, Transport, Workspace, results, transport, workspace};
use crate::files::{Origin, PRESETS};
use crate::profile::in_words;
use crate::scene::BUILT_IN;
use crate::take::{HZ, Temper};

const ASPECTS: [(&str, f32); 5] =
    [("4:3", 4.0 / 3.0), ("16:10", 1.6), ("16:9", 16.0 / 9.0), ("21:9", 21.0 / 9.0), ("32:9", 32.0 / 9.0)];
/// The preset with which each family starts, and its heading.
const PRESET_FAMILIES: [(&str, &str); 2] =
    [("classic-fan", "Textbook approaches"), ("spring-arm", "Models of engines' cameras")];

fn unsaved_mark(unsaved: bool) -> &'static str {
    if unsaved { " *" } else { "" }
}

/// A preset's name in words, or a file's own.
pub(super) fn profile_name(origin: &Origin) -> String {
    if origin.path().is_some() { origin.to_string() } else { in_words(&origin.to_string()) }
}

/// The one of `built_in` and `recent` that was clicked.
fn origins(
    ui: &mut Ui,
    built_in: &[(&str, &str)],
    families: &[(&str, &str)],
    recent: &[PathBuf],
    open: Option<&Origin>,
) -> Option<Origin> {
    let first_file = built_in.len();
    let built_in = built_in.iter().map(|(name, _)| Origin::BuiltIn((*name).to_owned()));
    let mut chosen = None;
    for (index, origin) in built_in.chain(recent.iter().cloned().map(Origin::File)).enumerate() {
        let family = families.iter().find(|family| origin == Origin::BuiltIn(family.0.into()));
        if let Some(family) =
            family.map(|family| family.1).or((index == first_file).then_some("Recent files"))
        {
            ui.separator();
            ui.weak(family);
        }
        let mut item = ui.selectable_label(
            open == Some(&origin),
            short(&if families.is_empty() { origin.to_string() } else { profile_name(&origin) }, 40),
        );
        if let Some(path) = origin.path() {
            item = item.on_hover_text(path.display().to_string());
        }
        if item.clicked() {
            chosen = Some(origin);
            ui.close_menu();
        }
    }
    chosen
}

/// A menu whose items do not wrap, and that scrolls in a low window.
fn menu(ui: &mut Ui, title: impl Into<egui::WidgetText>, items: impl FnOnce(&mut Ui)) {
    ui.menu_button(title, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        let height = ui.ctx().screen_rect().height() - 60.0;
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, items);
    });
}

impl Panels {
    pub(super) fn menu(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        transport: &Transport,
        results: &Results,
    ) {
        let most = if ui.available_width() < 1200.0 { 12 } else { 24 };
        egui::menu::bar(ui, |ui| {
            menu(ui, "File", |ui| self.file_menu(ui));
            menu(ui, "Edit", |ui| {
                self.button_if(
                    workspace.history().can_undo(),
                    ui,
                    "Undo",
                    "Ctrl+Z. One drag is one step",
                    workspace::Action::Undo,
                );
                self.button_if(workspace.history().can_redo(), ui, "Redo", "Ctrl+Y", workspace::Action::Redo);
                let saved = workspace::Action::EditProfile(Box::new(workspace.profile().saved.clone()));
                self.button_if(
                    workspace.profile().is_unsaved(),
                    ui,
                    "Revert the profile",
                    "Back to its saved values",
                    saved,
                );
                let saved = workspace::Action::EditScene(Box::new(workspace.scene().saved.clone()));
                self.button_if(
                    workspace.scene().is_unsaved(),
                    ui,
                    "Revert the scene",
                    "Back to its saved state",
                    saved,
                );
                ui.separator();
                self.dialog_button(ui, "Controls…", "Mouse and gamepad", Dialog::Controls);
            });
            menu(ui, "View", |ui| self.view_menu(ui));
            menu(ui, "Help", |ui| {
                self.dialog_button(ui, "Keys", "F1", Dialog::Keys);
                ui.weak(concat!("Boomlab ", env!("CARGO_PKG_VERSION")));
            });
            ui.separator();
            let scene = format!(
                "Scene: {}{} ⏷",
                short(&workspace.scene().value.name, most),
                unsaved_mark(workspace.scene().is_unsaved())
            );
            menu(ui, scene, |ui| self.scene_menu(ui, workspace));
            let unsaved_take = transport.own_take().is_some_and(|own| own.file.is_none());
            menu(
                ui,
                format!("Take: {}{} ⏷", short(&transport.take().name, most), unsaved_mark(unsaved_take)),
                |ui| self.take_menu(ui, workspace, transport),
            );
            let profile = format!(
                "Profile: {}{} ⏷",
                short(&workspace.profile().value.name, most),
                unsaved_mark(workspace.profile().is_unsaved())
            );
            menu(ui, profile, |ui| self.profile_menu(ui, workspace));
            ui.separator();
            self.play_buttons(ui, transport);
            ui.separator();
            menu(ui, "Compare ⏷", |ui| self.compare_menu(ui, workspace));
            self.dialog_button(
                ui,
                "Export",
                "Take the profile to a game or an engine (Ctrl+E)",
                Dialog::Export,
            );
            self.dialog_button(ui, "Clip", "Record profiles side by side as a video", Dialog::Clip);
            let tooltip = "Write a review pack of A and B on this scene: a page with scores, plots and clips";
            self.button_if(
                results.output().is_none(),
                ui,
                "Report",
                tooltip,
                Action::Choose(FileTask::Report),
            );
        });
    }

    fn dialog_button(&mut self, ui: &mut Ui, text: &str, tooltip: &str, dialog: Dialog) {
        if ui.button(text).on_hover_text(tooltip).clicked() {
            self.options.dialog = Some(dialog);
            ui.close_menu();
        }
    }

    fn play_buttons(&mut self, ui: &mut Ui, transport: &Transport) {
        let drive = transport.drive();
        if ui
            .selectable_label(drive.is_some(), "Drive")
            .on_hover_text("Play live from the playhead (T, or just W, A, S or D)")
            .clicked()
        {
            self.act(transport::Action::Drive);
        }
        if ui.selectable_label(drive.is_none(), "Replay").on_hover_text("Loop the take (T)").clicked() {
            self.act(transport::Action::Replay);
        }
        let label = match drive.and_then(|drive| drive.recording()) {
            Some(rows) => RichText::new(format!("⏹ Stop {:.0} s", rows.len() as f64 / HZ)).color(BAD),
            None => RichText::new("⏺ Record"),
        };
        self.button(
            ui,
            label,
            "Record live play as a take (R). K keeps the last 20 s after the fact",
            transport::Action::ToggleRecording,
        );
    }

    pub(super) fn tour_buttons(&mut self, ui: &mut Ui) {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        self.button(
            ui,
            "A new calm tour",
            "A generated walk through the level, with gentle turns",
            results::Action::MakeTour(Temper::Calm),
        );
        self.button(
            ui,
            "A new busy tour",
            "Faster, and with the turns and flicks of a shooter",
            results::Action::MakeTour(Temper::Busy),
        );
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        self.button(ui, "New scene", "An empty floor to build a test on", workspace::Action::NewScene);
        self.button(
            ui,
            "Open…",
            "A profile, scene, mesh or take (Ctrl+O). Dropping a file works too",
            Action::Choose(FileTask::Open),
        );
        ui.separator();
        self.button(ui, "Save profile", "Ctrl+S", Action::Save(Which::Profile));
        self.button(
            ui,
            "Save profile as…",
            "To a new RON file",
            Action::Choose(FileTask::Save(Which::Profile)),
        );
        self.button(
            ui,
            "Save scene",
            "Layers, blockers and spawn; it points at the mesh",
            Action::Save(Which::Scene),
        );
        self.button(ui, "Save scene as…", "To a new RON file", Action::Choose(FileTask::Save(Which::Scene)));
        self.button(ui, "Save take…", "As CSV", Action::Choose(FileTask::SaveTake));
        self.button(ui, "Save screenshot", "F12", Action::Screenshot);
        ui.separator();
        self.button(ui, "Quit", "Unsaved work is kept for next time (Ctrl+Q)", Action::Quit);
    }

    fn view_menu(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.options.show_check, "Check of all takes");
        ui.checkbox(&mut self.options.cut_away, "Cut away ceilings")
            .on_hover_text("In the outside view. Turn it off to see the floors above");
        let preferences = &mut self.options.preferences;
        ui.checkbox(&mut preferences.guides.thirds, "Thirds")
            .on_hover_text("To judge where the character sits in the frame");
        ui.checkbox(&mut preferences.guides.crosshair, "Crosshair")
            .on_hover_text("To see what covers the aim");
        ui.horizontal(|ui| {
            ui.label("Shadows");
            for (shading, name, tooltip) in [
                (Shading::Auto, "Auto", "On, except in live play with no graphics card"),
                (Shading::On, "On", "Always"),
                (Shading::Off, "Off", "If the picture stutters"),
            ] {
                ui.selectable_value(&mut preferences.shading, shading, name).on_hover_text(tooltip);
            }
        });
        ui.separator();
        ui.weak("Score for a screen of");
        ui.horizontal(|ui| {
            for (name, aspect) in ASPECTS {
                ui.selectable_value(&mut self.options.aspect, aspect, name)
                    .on_hover_text("A wider screen needs a bigger sphere");
            }
        });
        ui.weak("Replay at");
        ui.horizontal(|ui| {
            for hz in crate::analysis::check::RATES {
                ui.selectable_value(&mut self.options.hz, hz, format!("{hz} Hz"))
                    .on_hover_text("The frame rate of the game");
            }
        });
        ui.separator();
        egui::gui_zoom::zoom_menu_buttons(ui);
    }

    fn scene_menu(&mut self, ui: &mut Ui, workspace: &Workspace) {
        if let Some(origin) =
            origins(ui, &BUILT_IN, &[], &workspace.remembered().scenes, Some(&workspace.scene().origin))
        {
            self.act(workspace::Action::OpenScene(origin));
        }
        ui.separator();
        for (index, draft) in workspace.scene_drafts().iter().enumerate() {
            self.button(
                ui,
                format!("{} *", short(&draft.value.name, 40)),
                "Unsaved changes",
                workspace::Action::OpenSceneDraft(index),
            );
        }
        self.button(ui, "Open a scene or mesh…", "RON, glTF, GLB or OBJ", Action::Choose(FileTask::Open));
    }

    fn take_menu(&mut self, ui: &mut Ui, workspace: &Workspace, transport: &Transport) {
        let scripted = workspace.stage().takes().iter().map(|take| (take, false));
        for (take, unsaved) in scripted.chain(
            transport
                .own_takes()
                .iter()
                .filter(|own| own.scene == workspace.scene().origin)
                .map(|own| (&own.take.0, own.file.is_none())),
        ) {
            let name =
                format!("{}{} ({:.0} s)", short(&take.name, 40), unsaved_mark(unsaved), take.seconds());
            let item = ui.selectable_label(std::sync::Arc::ptr_eq(take, &transport.take().0), name);
            if if take.caption.is_empty() { item } else { item.on_hover_text(&take.caption) }.clicked() {
                self.act(transport::Action::SelectTake(take.clone()));
                ui.close_menu();
            }
        }
        if let Some(Origin::File(path)) = origins(ui, &[], &[], &workspace.remembered().takes, None) {
            self.act(Action::OpenFile(path));
        }
        ui.separator();
        self.button_if(
            transport.drive().is_some(),
            ui,
            "Keep the last 20 s",
            "Of live play (K)",
            transport::Action::KeepLast,
        );
        self.tour_buttons(ui);
        self.button(ui, "Open a take…", "A CSV file, such as a game's log", Action::Choose(FileTask::Open));
        self.button(
            ui,
            "Convert a game's log…",
            "From Unity, Unreal or Godot, or in other units",
            Action::Choose(FileTask::ConvertLog),
        );
        self.button(ui, "Save take…", "As CSV", Action::Choose(FileTask::SaveTake));
    }

    fn profile_menu(&mut self, ui: &mut Ui, workspace: &Workspace) {
        if let Some(origin) = origins(
            ui,
            &PRESETS,
            &PRESET_FAMILIES,
            &workspace.remembered().profiles,
            Some(&workspace.profile().origin),
        ) {
            self.act(workspace::Action::OpenProfile(origin));
        }
        ui.separator();
        for (index, draft) in workspace.profile_drafts().iter().enumerate() {
            self.button(
                ui,
                format!("{} *", short(&draft.value.name, 40)),
                "Unsaved changes",
                workspace::Action::OpenProfileDraft(index),
            );
        }
        if !(workspace.profile_drafts().is_empty() && workspace.scene_drafts().is_empty()) {
            self.discard_button(ui, "Discard other unsaved work");
        }
        self.button(ui, "Open a profile…", "A RON file", Action::Choose(FileTask::Open));
        self.button(ui, "Save profile", "Ctrl+S", Action::Save(Which::Profile));
    }

    pub(super) fn match_rig(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let Some(pin) = workspace.pin().filter(|pin| !matches!(pin.follows, Follows::Export(_))) else {
            return;
        };
        let mut matches = pin.follows == Follows::Rig;
        let tooltip =
            "Distance, pivot, lens, zoom, curves and assists follow A, so that only the collision differs";
        if ui.checkbox(&mut matches, "B has A's rig and lens").on_hover_text(tooltip).changed() {
            self.act(workspace::Action::MatchRig(matches));
        }
    }

    fn compare_menu(&mut self, ui: &mut Ui, workspace: &Workspace) {
        let pinned = workspace.pinned().is_some();
        self.button(
            ui,
            "Pin the present values as B",
            "B. Then go on tuning A against them",
            workspace::Action::PinPresent,
        );
        self.button_if(pinned, ui, "Flip A and B", "F. Works in live play too", Action::Flip);
        let values = workspace
            .pinned()
            .unwrap_or(&workspace.profile().value)
            .renamed(workspace.profile().value.name.clone());
        self.button_if(
            pinned,
            ui,
            "Copy B's values to A",
            "B was better after all",
            workspace::Action::EditProfile(Box::new(values)),
        );
        self.button_if(pinned, ui, "Unpin B", "Stop comparing", workspace::Action::Unpin);
        self.match_rig(ui, workspace);
        ui.separator();
        ui.weak("Pin as B");
        if let Some(origin) = origins(ui, &PRESETS, &PRESET_FAMILIES, &workspace.remembered().profiles, None)
        {
            self.act(workspace::Action::PinOrigin(origin));
        }
        self.button(ui, "A file…", "A RON profile", Action::Choose(FileTask::Pin));
    }
}

//! Exporting the profile, and recording a clip.

use clap::ValueEnum;
use egui::{ComboBox, Grid, RichText, Ui};

use super::menu::profile_name;
use super::{GOOD, Panels, WARNING, lane_mark, short};
use crate::app::{Action, FileTask, Results, Transport, Workspace, workspace};
use crate::export::{Fidelity, Sheet, Target};
use crate::files::{Origin, PRESETS};
use crate::render::clip::Views;

const SIZES: [[u32; 2]; 4] = [[640, 360], [960, 540], [1280, 720], [1920, 1080]];

impl Panels {
    pub(super) fn export(&mut self, ui: &mut Ui, workspace: &Workspace) {
        ui.horizontal(|ui| {
            for &target in Target::value_variants() {
                let name = format!("{target:?}");
                let name =
                    if matches!(target, Target::Ron | Target::Json) { name.to_uppercase() } else { name };
                let help =
                    target.to_possible_value().and_then(|value| value.get_help().map(ToString::to_string));
                ui.selectable_value(&mut self.options.export_target, target, name)
                    .on_hover_text(help.unwrap_or_default());
            }
        });
        let (target, profile) = (self.options.export_target, &workspace.profile().value);
        let (text, sheet) = (target.text(profile), target.sheet(profile));
        ui.horizontal(|ui| {
            self.button(ui, "Save as…", "Write it to a file", Action::Choose(FileTask::Export(target)));
            if ui.button("Copy").on_hover_text("Put it on the clipboard").clicked() {
                ui.ctx().copy_text(text.clone());
                self.act(Action::Tell("Copied to the clipboard".into()));
            }
            if sheet.is_some()
                && ui
                    .button("Preview as exported")
                    .on_hover_text("Pins what survives as B, so that you see what you would lose")
                    .clicked()
            {
                self.act(workspace::Action::PinAsExported(target));
                self.options.dialog = None;
            }
        });
        ui.separator();
        let height = (ui.ctx().screen_rect().height() - 220.0).min(560.0);
        egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink(false).show(
            ui,
            |ui| match &sheet {
                Some(sheet) => sheet_table(ui, sheet),
                None => drop(ui.label(RichText::new(text).monospace().size(11.5))),
            },
        );
    }

    pub(super) fn clip(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        transport: &Transport,
        results: &Results,
    ) {
        let clip = &mut self.options.clip;
        Grid::new("clip").num_columns(2).show(ui, |ui| {
            for (lane, profile) in workspace.profiles().iter().enumerate() {
                ui.label(lane_mark(lane).0);
                ui.colored_label(lane_mark(lane).1, short(&profile.name, 32));
                ui.end_row();
            }
            for (slot, extra) in clip.extra.iter_mut().enumerate() {
                ui.label("and");
                ComboBox::from_id_salt(("extra", slot))
                    .selected_text(extra.as_ref().map_or("nothing".into(), profile_name))
                    .width(190.0)
                    .show_ui(ui, |ui| {
                        ui.selectable_value(extra, None, "nothing");
                        let files = workspace.remembered().profiles.iter().cloned().map(Origin::File);
                        for origin in
                            PRESETS.iter().map(|(name, _)| Origin::BuiltIn((*name).into())).chain(files)
                        {
                            ui.selectable_value(extra, Some(origin.clone()), profile_name(&origin));
                        }
                    });
                ui.end_row();
            }
            let (from, to) = transport.playback().span(transport.take().seconds());
            ui.label("Take");
            ui.label(format!("{}, from {from:.2} to {to:.2} s", short(&transport.take().name, 24)))
                .on_hover_text("In and Out on the timeline choose a part");
            ui.end_row();
            choice_row(
                ui,
                "View",
                &mut clip.views,
                [(Views::Game, "Game"), (Views::Top, "Top"), (Views::Both, "Both")],
            );
            choice_row(ui, "Size", &mut clip.size, SIZES.map(|size| (size, format!("{}p", size[1]))));
            let formats = [("mp4", "MP4 at 60 fps"), ("gif", "GIF at 25 fps")];
            choice_row(
                ui,
                "Format",
                &mut clip.extension,
                formats.into_iter().skip(usize::from(!cfg!(feature = "mp4"))),
            );
        });
        if workspace.pinned().is_none() && clip.extra == [None, None] {
            ui.colored_label(WARNING, "To compare, pin a profile as B or choose one above.");
        }
        ui.separator();
        self.button_if(
            results.output().is_none(),
            ui,
            "Record to…",
            "Choose the file, and go on working while it records",
            Action::Choose(FileTask::Clip),
        );
    }
}

pub(super) fn choice_row<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut T,
    choices: impl IntoIterator<Item = (T, impl Into<egui::WidgetText>)>,
) {
    ui.label(name);
    ui.horizontal(|ui| {
        choices.into_iter().for_each(|(choice, text)| drop(ui.selectable_value(chosen, choice, text)));
    });
    ui.end_row();
}

fn sheet_table(ui: &mut Ui, sheet: &Sheet) {
    ui.strong(&sheet.title);
    Grid::new("sheet").striped(true).max_col_width(250.0).show(ui, |ui| {
        for field in &sheet.fields {
            let tint = match field.fidelity {
                Fidelity::Exact => GOOD,
                Fidelity::Approximate => WARNING,
                Fidelity::Unsupported => ui.visuals().weak_text_color(),
            };
            ui.add(egui::Label::new(&field.name).extend());
            ui.add(egui::Label::new(RichText::new(&field.value).strong()).extend());
            ui.add(egui::Label::new(RichText::new(field.fidelity.word()).color(tint)).extend());
            ui.label(RichText::new(&field.note).size(11.0));
            ui.end_row();
        }
    });
}

//! The panels. They use egui alone. Each is given the parts of the app that it shows, and returns actions.

mod audit;
mod banners;
mod caption;
mod chart;
mod check;
mod curves;
mod dialogs;
mod export;
mod layout;
mod level;
mod limits;
mod log;
mod menu;
mod mode_track;
mod modes;
mod outside;
mod plots;
mod scores;
mod settings;
#[cfg(test)]
mod tests;
mod time_zoom;
mod timeline;
mod views;

use egui::{
    CentralPanel, Color32, Context, Frame, RichText, SidePanel, TextureId, TopBottomPanel, Ui, WidgetText,
    vec2,
};

use super::options::{Options, SecondView, Tab};
use super::{Action, App};
use crate::app::results::Sight;
use crate::app::{Results, Transport, Workspace, workspace};
use crate::export::palette;
use crate::render::Shot;
use crate::render::style::colour;

const GOOD: Color32 = Color32::from_rgb(110, 210, 130);
const WARNING: Color32 = Color32::from_rgb(245, 200, 80);
const BAD: Color32 = Color32::from_rgb(255, 110, 105);

/// What the panels need from the window.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    /// The pictures of the game view and of the second view.
    pub textures: [TextureId; 2],
    pub mouse_is_captured: bool,
    pub is_choosing_a_file: bool,
    /// There is no graphics card, and the game is being played.
    pub is_short_of_time: bool,
}

/// A picture that the window should draw into one of the textures.
#[derive(Clone, PartialEq)]
pub struct Picture {
    pub shot: Shot,
    pub pixels: [u32; 2],
}

/// What the keyboard and the mouse are busy with.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "they are separate facts")]
pub struct Attention {
    pub typing: bool,
    pub over_game_view: bool,
    pub clicked_game_view: bool,
    /// The game view is being dragged.
    pub looking: bool,
}

#[derive(Default)]
pub struct Output {
    pub actions: Vec<Action>,
    pub pictures: [Option<Picture>; 2],
    pub attention: Attention,
}

/// What one frame of the panels hands back. It holds none of the app's state.
struct Panels {
    surroundings: Surroundings,
    /// A copy for widgets to change. It goes back as an action.
    options: Options,
    output: Output,
}

pub fn set_style(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.style_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 3.0);
        style.spacing.scroll =
            egui::style::ScrollStyle { bar_width: 5.0, ..egui::style::ScrollStyle::solid() };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.35;
        style.visuals.panel_fill = Color32::from_rgb(28, 30, 36);
        style.visuals.window_fill = Color32::from_rgb(34, 37, 44);
        style.visuals.extreme_bg_color = Color32::from_rgb(17, 18, 23);
        style.visuals.selection.bg_fill = Color32::from_rgb(34, 98, 156);
        style.visuals.selection.stroke.color = Color32::WHITE;
        style.visuals.slider_trailing_fill = true;
        style.visuals.widgets.noninteractive.weak_bg_fill = Color32::from_gray(70);
        style.visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(190);
        style.visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(215);
    });
}

pub fn show(context: &Context, app: &App, surroundings: Surroundings) -> Output {
    let App { workspace, transport, results, notices, .. } = app;
    let (sight, question) = (&app.sight(), app.question.as_ref());
    let mut panels = Panels {
        surroundings,
        options: Options { held_pitch: None, ..app.options.clone() },
        output: Output::default(),
    };
    if surroundings.mouse_is_captured {
        // The hidden pointer wanders over the panels, and must not press anything there.
        let screen = context.screen_rect();
        let cover = egui::Area::new("captured".into()).order(egui::Order::Foreground).fixed_pos(screen.min);
        cover.show(context, |ui| ui.allocate_rect(screen, egui::Sense::click_and_drag()));
    }
    panels.follow_playhead(transport, sight);
    let black = CentralPanel::default().frame(Frame::NONE.fill(Color32::BLACK));
    if panels.options.fills_window {
        panels.banners(context, workspace, transport, results, notices);
        black.show(context, |ui| panels.views(ui, workspace, results, sight, notices, transport));
    } else {
        TopBottomPanel::top("menu").show(context, |ui| panels.menu(ui, workspace, transport, results));
        let side =
            SidePanel::left("side").resizable(false).exact_width(panels.side_width(context.screen_rect()));
        let side =
            side.show(context, |ui| panels.side(ui, workspace, results, sight, transport)).response.rect;
        panels.banners(context, workspace, transport, results, notices);
        TopBottomPanel::bottom("timeline")
            .show(context, |ui| panels.timeline(ui, transport, sight, workspace));
        TopBottomPanel::top("caption").show(context, |ui| panels.caption(ui, workspace, transport));
        let room = context.available_rect();
        TopBottomPanel::bottom("plots")
            .exact_height(panels.plots_height(room))
            .show(context, |ui| panels.plots(ui, transport, workspace, results, sight));
        let views = context.available_rect();
        black.show(context, |ui| panels.views(ui, workspace, results, sight, notices, transport));
        panels.splitters(context, side, room, views);
        panels.check_window(context, results, workspace);
    }
    panels.dialogs(context, workspace, transport, results, question);
    if surroundings.mouse_is_captured {
        context.set_cursor_icon(egui::CursorIcon::None);
    }

    let Panels { options, mut output, .. } = panels;
    if options != app.options {
        output.actions.insert(0, Action::SetOptions(Box::new(options)));
    }
    output.attention.typing = context.wants_keyboard_input() || question.is_some();
    if !context.input(|input| input.pointer.any_down()) && !output.attention.typing {
        output.actions.push(workspace::Action::EndGesture.into());
    }
    output
}

impl Panels {
    fn act(&mut self, action: impl Into<Action>) {
        self.output.actions.push(action.into());
    }

    /// A button that gives `action`, and closes the menu that it is in.
    fn button(&mut self, ui: &mut Ui, text: impl Into<WidgetText>, tooltip: &str, action: impl Into<Action>) {
        self.button_if(true, ui, text, tooltip, action);
    }

    fn button_if(
        &mut self,
        enabled: bool,
        ui: &mut Ui,
        text: impl Into<WidgetText>,
        tooltip: &str,
        action: impl Into<Action>,
    ) {
        if ui
            .add_enabled(enabled, egui::Button::new(text))
            .on_hover_text(tooltip)
            .on_disabled_hover_text(tooltip)
            .clicked()
        {
            self.act(action);
            ui.close_menu();
        }
    }

    fn side(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        results: &Results,
        sight: &Sight,
        transport: &Transport,
    ) {
        ui.add_space(3.0);
        ui.horizontal(|ui| {
            let level = if workspace.scene().is_unsaved() { "Level *" } else { "Level" };
            let tabs = [
                (Tab::Tune, "Tune", "The camera's settings and scores"),
                (Tab::Level, level, "Layers, objects, tours and test scenes"),
                (Tab::Audit, "Audit", "Find the level's trouble spots"),
            ];
            for (tab, name, tooltip) in tabs {
                let chosen = ui
                    .selectable_value(&mut self.options.tab, tab, RichText::new(name).size(14.0))
                    .on_hover_text(tooltip);
                match self.options.second_view {
                    _ if !chosen.clicked() => {}
                    SecondView::Other if tab != Tab::Tune => self.options.second_view = SecondView::Free,
                    _ if tab == Tab::Tune && workspace.pinned().is_some() => {
                        self.options.second_view = SecondView::Other;
                    }
                    _ => {}
                }
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.check_summary(ui, results);
            });
        });
        ui.separator();
        match self.options.tab {
            Tab::Tune => {
                TopBottomPanel::bottom("scores").frame(Frame::NONE).show_inside(ui, |ui| {
                    self.warnings(ui, workspace, sight);
                    self.scores(ui, transport, sight);
                });
                self.settings(ui, workspace, sight);
            }
            Tab::Level => drop(
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.level(ui, workspace, results, sight)),
            ),
            Tab::Audit => self.audit(ui, workspace, results, sight),
        }
    }
}

/// "A" or "B", and its colour.
fn lane_mark(lane: usize) -> (&'static str, Color32) {
    (["A", "B"][lane], colour(palette::of_profile(lane)))
}

/// `text`, cut to the width of `most` letters. Chinese and Japanese ones count double.
fn short(text: &str, most: usize) -> String {
    let mut width = 0;
    let too_wide = |&(_, letter): &(usize, char)| {
        width += if letter >= '\u{2e80}' { 2 } else { 1 };
        width > most
    };
    text.char_indices()
        .find(too_wide)
        .map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(text).strong());
}

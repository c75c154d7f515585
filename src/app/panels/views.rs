//! The game view, the second view, and the take's caption over them.

use egui::{Align, Align2, Color32, Layout, PointerButton, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};

use super::{Panels, Picture, lane_mark, short};
use crate::app::options::SecondView;
use crate::app::results::Seen;
use crate::app::results::Sight;
use crate::app::{Action, FileTask, Notices, Results, Transport, Workspace, transport, workspace};
use crate::files::Origin;
use crate::render::overlay::{crosshair, fault_mark, plate};
use crate::render::{Outside, Shot, View};

const MARGIN: egui::Vec2 = vec2(6.0, 6.0);

impl Panels {
    pub(super) fn caption(&mut self, ui: &mut Ui, workspace: &Workspace, transport: &Transport) {
        let take = transport.take();
        ui.allocate_ui_with_layout(vec2(ui.available_width(), 30.0), Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_height(30.0);
            if transport.drive().is_some() {
                self.button(ui, "Keep the last 20 s", "Saw something odd? Make a take of it (K)", transport::Action::KeepLast);
            } else if transport.own_take().is_some() {
                self.button(ui, "Save take…", "As CSV", Action::Choose(FileTask::SaveTake));
            } else if let Some(preset) = take.shown_by.as_ref().filter(|_| workspace.profile().value.modes.is_empty()) {
                let open = workspace::Action::OpenProfile(Origin::BuiltIn(preset.clone()));
                self.button(ui, format!("Open {}", short(preset, 24)), "This take is about modes, and your profile has none", open);
            } else if let Some(preset) = &take.fails {
                let pin = workspace::Action::PinOrigin(Origin::BuiltIn(preset.clone()));
                self.button(ui, format!("See {} fail", short(preset, 24)), "Pins it as B, beside your profile", pin);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if transport.drive().is_none() && transport.own_take().is_some() {
                    let mut name = take.name.clone();
                    let label = ui.label("Take name");
                    if ui.text_edit_singleline(&mut name).labelled_by(label.id).changed() {
                        self.act(transport::Action::RenameTake(name));
                    }
                    return;
                }
                let live = "Live play: W A S D walk, Shift sprints, Space jumps, Q aims, C crouches, X swaps shoulders. T goes back; F1 lists the keys.";
                let words = if transport.drive().is_some() { live } else { &take.caption };
                ui.add(egui::Label::new(RichText::new(short(words, 200)).color(Color32::from_gray(225))).wrap());
            });
        });
    }

    pub(super) fn views(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        results: &Results,
        sight: &Sight,
        notices: &Notices,
        transport: &Transport,
    ) {
        let lane = sight.main;
        let Some(seen) = sight.lanes.get(lane) else { return };
        let other = sight.lanes.get(1 - lane);
        if other.is_none() && self.options.second_view == SecondView::Other {
            self.options.second_view = SecondView::Free;
        }
        let share = match (self.options.tab, self.options.second_view) {
            (_, SecondView::Other) => 0.5,
            (crate::app::options::Tab::Tune, _) => 0.55,
            _ => 0.38,
        };
        let whole = ui.available_rect_before_wrap();
        let (left, right) = whole.split_left_right_at_x((whole.left() + whole.width() * share).round());
        let right = right.with_min_x(right.left() + 2.0);

        self.game_view(ui, 0, left, seen, lane, workspace);
        self.steer(ui, left, transport);
        match other {
            Some(other) if self.options.second_view == SecondView::Other => {
                self.game_view(ui, 1, right, other, 1 - lane, workspace);
            }
            _ => self.outside_view(ui, right, seen, other, results, sight, workspace),
        }
        self.second_view_choice(ui, right, other.is_some().then(|| lane_mark(1 - lane).0));
        self.notice(ui, right, notices);
    }

    /// Shows the picture of `pane` in `rect`, and asks the window to draw `shot` into it.
    pub(super) fn picture(&mut self, ui: &Ui, pane: usize, rect: Rect, shot: Shot) {
        let upside_down = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
        ui.painter().image(self.surroundings.textures[pane], rect, upside_down, Color32::WHITE);
        let size =
            (rect.size() * ui.pixels_per_point()).round().clamp(vec2(16.0, 16.0), vec2(8192.0, 8192.0));
        self.output.pictures[pane] = Some(Picture { shot, pixels: [size.x as u32, size.y as u32] });
    }

    pub(super) fn shot(seen: &Seen, view: View, outside: Option<Outside>) -> Shot {
        Shot { stage: seen.stage.clone(), moment: seen.moment.clone(), view, outside }
    }

    fn game_view(
        &mut self,
        ui: &Ui,
        pane: usize,
        rect: Rect,
        seen: &Seen,
        lane: usize,
        workspace: &Workspace,
    ) {
        // Never wider than the screen that is scored, or it would show clipping that no player sees.
        let screen = Rect::from_center_size(
            rect.center(),
            vec2(rect.width().min(rect.height() * self.options.aspect), rect.height()),
        );
        self.picture(ui, pane, screen, Self::shot(seen, View::of_game(&seen.moment), None));
        let painter = ui.painter_at(rect);
        if seen.moment.is_aiming() {
            crosshair(&painter, screen);
        }
        if let Some((age, fault)) = seen.fault {
            let below_the_buttons = if pane == 1 { 32.0 } else { 0.0 };
            fault_mark(&painter, screen, below_the_buttons, fault, 15.0, 1.0 - 0.6 * age);
        }
        let ((mark, tint), name) = (lane_mark(lane), short(&seen.profile.name, 24));
        let name = if workspace.pinned().is_some() { format!("{mark}: {name}") } else { name };
        let named = plate(&painter, screen.min + MARGIN, Align2::LEFT_TOP, &name, 14.0, tint);
        let (mode, is_preview) =
            (seen.moment.mode(&seen.profile), self.options.edited_mode(&workspace.profile().value).is_some());
        let mode = if mode.is_empty() {
            String::new()
        } else {
            format!(", {}{}", if is_preview { "previewing " } else { "" }, short(mode, 20))
        };
        let length = format!("d {:.2} m{mode}", seen.moment.camera.distance);
        plate(
            &painter,
            named.left_bottom() + vec2(0.0, 2.0),
            Align2::LEFT_TOP,
            &length,
            11.5,
            Color32::WHITE,
        );
        if pane == 1 {
            let why = crate::analysis::reason(&seen.moment.camera, &seen.profile, seen.stage.scene());
            plate(
                &painter,
                screen.left_bottom() + MARGIN * vec2(1.0, -1.0),
                Align2::LEFT_BOTTOM,
                &why,
                11.5,
                Color32::WHITE,
            );
        }
    }

    /// A click captures the mouse, and a drag with the right button looks round without.
    fn steer(&mut self, ui: &Ui, rect: Rect, transport: &Transport) {
        let response = ui.interact(rect, ui.id().with("game view"), Sense::CLICK | Sense::DRAG);
        let attention = &mut self.output.attention;
        attention.over_game_view = response.hovered();
        attention.clicked_game_view = response.clicked();
        attention.looking =
            response.dragged_by(PointerButton::Secondary) || response.dragged_by(PointerButton::Primary);
        if response.clicked() || response.drag_started() {
            self.act(transport::Action::Drive);
        }
        let hint = match () {
            () if self.surroundings.mouse_is_captured => "Esc releases the mouse",
            () if transport.drive().is_some() => "Click to look round with the mouse",
            () => "Click, or press W A S D, to take over",
        };
        plate(
            &ui.painter_at(rect),
            rect.center_bottom() - vec2(0.0, 6.0),
            Align2::CENTER_BOTTOM,
            hint,
            11.0,
            Color32::from_gray(200),
        );
    }

    fn second_view_choice(&mut self, ui: &mut Ui, rect: Rect, other: Option<&str>) {
        let corner =
            UiBuilder::new().max_rect(rect.shrink2(MARGIN)).layout(Layout::right_to_left(Align::Min));
        egui::Frame::new().fill(Color32::from_black_alpha(200)).corner_radius(3).inner_margin(2).show(
            &mut ui.new_child(corner),
            |ui| {
                let view = &mut self.options.second_view;
                ui.selectable_value(view, SecondView::Top, "Top")
                    .on_hover_text("From above. The wheel zooms, and a right-drag pans");
                ui.selectable_value(view, SecondView::Free, "Free")
                    .on_hover_text("From outside. Drag to turn it; a double click resets it");
                if let Some(mark) = other {
                    ui.selectable_value(view, SecondView::Other, mark)
                        .on_hover_text("The other profile's game view");
                }
            },
        );
    }
}

//! The game view and the second view.

use egui::{Align, Align2, Color32, Layout, PointerButton, Rect, Sense, Ui, UiBuilder, pos2, vec2};

use super::banners::notice;
use super::{Panels, Picture, lane_mark, short};
use crate::app::options::{SecondView, Shading};
use crate::app::results::{Seen, Sight};
use crate::app::{Notices, Results, Transport, Workspace, transport};
use crate::render::overlay::{crosshair, fault_mark, plate, thirds};
use crate::render::{Outside, Shot, View};

const MARGIN: egui::Vec2 = vec2(6.0, 6.0);

impl Panels {
    pub(super) fn views(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        results: &Results,
        sight: &Sight,
        notices: &Notices,
        transport: &Transport,
    ) {
        let (lane, whole) = (sight.main, ui.available_rect_before_wrap());
        if lane >= sight.lanes.len() {
            return;
        }
        let has_other = sight.lanes.len() > 1;
        if !has_other && self.options.second_view == SecondView::Other {
            self.options.second_view = SecondView::Free;
        }
        let (left, right) = if self.options.fills_window { (whole, whole) } else { self.two_views(whole) };
        self.game_view(ui, 0, left, sight, workspace);
        self.steer(ui, left, transport);
        if !self.options.fills_window {
            if self.options.second_view == SecondView::Other {
                self.game_view(ui, 1, right, sight, workspace);
            } else {
                self.outside_view(ui, right, results, sight, workspace);
            }
            self.second_view_choice(ui, right, has_other.then(|| lane_mark(1 - lane).0));
        }
        notice(ui, whole, notices);
    }

    /// Shows the picture of `pane` in `rect`, and asks the window to draw `shot` into it.
    pub(super) fn picture(&mut self, ui: &Ui, pane: usize, rect: Rect, shot: Shot) {
        let upside_down = Rect::from_min_max(pos2(0.0, 1.0), pos2(1.0, 0.0));
        ui.painter().image(self.surroundings.textures[pane], rect, upside_down, Color32::WHITE);
        let size =
            (rect.size() * ui.pixels_per_point()).round().clamp(vec2(16.0, 16.0), vec2(8192.0, 8192.0));
        self.output.pictures[pane] = Some(Picture { shot, pixels: [size.x as u32, size.y as u32] });
    }

    pub(super) fn shot(&self, seen: &Seen, view: View, outside: Option<Outside>) -> Shot {
        let shaded = match self.options.preferences.shading {
            Shading::Auto => !self.surroundings.is_short_of_time,
            shading => shading == Shading::On,
        };
        Shot { stage: seen.stage.clone(), moment: seen.moment.clone(), view, outside, shaded }
    }

    /// The player's screen, letterboxed in `rect`. The second `pane` has the other lane.
    fn game_view(&mut self, ui: &Ui, pane: usize, rect: Rect, sight: &Sight, workspace: &Workspace) {
        let (lane, guides) = (sight.main ^ pane, self.options.preferences.guides);
        let (seen, width) = (&sight.lanes[lane], rect.width().min(rect.height() * self.options.aspect));
        let size = vec2(width, width / self.options.aspect).round();
        let screen = Rect::from_min_size((rect.center() - size / 2.0).round(), size);
        self.picture(ui, pane, screen, self.shot(seen, View::of_game(&seen.moment), None));
        let painter = ui.painter_at(rect);
        if guides.thirds {
            thirds(&painter, screen);
        }
        if guides.crosshair || seen.moment.is_aiming() {
            crosshair(&painter, screen);
        }
        if let Some((age, fault)) = seen.fault {
            let below_the_buttons = if pane == 1 { (rect.top() + 32.0 - screen.top()).max(0.0) } else { 0.0 };
            fault_mark(&painter, screen, below_the_buttons, fault, 15.0, 1.0 - 0.6 * age);
        }
        // Where there are black bars, the words stand on them and leave the picture alone.
        let (top_left, bottom_left) = (rect.min + MARGIN, rect.left_bottom() + MARGIN * vec2(1.0, -1.0));
        let ((mark, tint), name) = (lane_mark(lane), short(&seen.profile.name, 24));
        let name = if sight.lanes.len() > 1 { format!("{mark}: {name}") } else { name };
        let named = plate(&painter, top_left, Align2::LEFT_TOP, &name, 14.0, tint);
        let is_preview = self.options.edited_mode(&workspace.profile().value).is_some();
        let mode = match seen.moment.mode(&seen.profile) {
            "" => String::new(),
            mode => format!(", {}{}", if is_preview { "previewing " } else { "" }, short(mode, 20)),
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
            plate(&painter, bottom_left, Align2::LEFT_BOTTOM, &why, 11.5, Color32::WHITE);
        }
    }

    /// A click captures the mouse, and a drag with the right button looks round without.
    fn steer(&mut self, ui: &mut Ui, rect: Rect, transport: &Transport) {
        let response = ui.interact(rect, ui.id().with("game view"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, "Game view"));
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
        let (painter, at) = (ui.painter_at(rect), rect.left_bottom() + MARGIN * vec2(1.0, -1.0));
        plate(&painter, at, Align2::LEFT_BOTTOM, hint, 11.0, Color32::from_gray(200));

        let corner =
            UiBuilder::new().max_rect(rect.shrink2(MARGIN)).layout(Layout::right_to_left(Align::Max));
        let label = if self.options.fills_window { "Back (G)" } else { "Fill (G)" };
        let fill = ui.new_child(corner).add(egui::Button::new(label).fill(Color32::from_black_alpha(200)));
        self.options.fills_window ^= fill.on_hover_text("The game view can have the whole window").clicked();
    }

    fn second_view_choice(&mut self, ui: &mut Ui, rect: Rect, other: Option<&str>) {
        let corner =
            UiBuilder::new().max_rect(rect.shrink2(MARGIN)).layout(Layout::right_to_left(Align::Min));
        egui::Frame::new().fill(Color32::from_black_alpha(200)).corner_radius(3).inner_margin(2).show(
            &mut ui.new_child(corner),
            |ui| {
                let view = &mut self.options.second_view;
                ui.selectable_value(view, SecondView::Top, "Top")
                    .on_hover_text("A floor plan. The wheel zooms, and a drag pans");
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

//! How the window is divided, and the splitters that change it.

use egui::{
    Color32, Context, CursorIcon, LayerId, Pos2, Rect, Sense, Ui, UiBuilder, WidgetInfo, WidgetType, vec2,
};

use super::Panels;
use crate::app::options::{SecondView, Tab};

/// The game view's usual share of the width: while tuning, beside B, and on the other tabs.
const GAME_SHARES: [f32; 3] = [0.68, 0.5, 0.38];
/// How far from a splitter it can be taken hold of, in points.
const GRIP: f32 = 3.0;

/// `value` within `range`, even if that is empty or the value is no number.
fn within(value: f32, [least, most]: [f32; 2]) -> f32 {
    value.min(most).max(least)
}

impl Panels {
    pub(super) fn side_width(&self, screen: Rect) -> f32 {
        let usual = if screen.width() < 1200.0 { 300.0 } else { 340.0 };
        within(self.options.preferences.splits.side.unwrap_or(usual), [300.0, screen.width() / 2.0]).round()
    }

    /// The plots' part of `room`, which they share with the views. Left alone, they have what the game view leaves.
    pub(super) fn plots_height(&self, room: Rect) -> f32 {
        let splits = &self.options.preferences.splits;
        let game = room.width() * splits.game[0].unwrap_or(GAME_SHARES[0]) / self.options.aspect;
        let usual = within(1.0 - game / room.height(), [0.3, 0.45]);
        within(splits.plots.unwrap_or(usual) * room.height(), [130.0, room.height() - 120.0]).round()
    }

    fn arrangement(&self) -> usize {
        match (self.options.tab, self.options.second_view) {
            (_, SecondView::Other) => 1,
            (Tab::Tune, _) => 0,
            _ => 2,
        }
    }

    /// The places of the game view and of the second view.
    pub(super) fn two_views(&self, whole: Rect) -> (Rect, Rect) {
        let share = self.options.preferences.splits.game[self.arrangement()];
        let width = whole.width() * share.unwrap_or(GAME_SHARES[self.arrangement()]);
        let (left, right) = whole
            .split_left_right_at_x((whole.left() + within(width, [160.0, whole.width() - 160.0])).round());
        (left, right.with_min_x(right.left() + 2.0))
    }

    /// They come last, so that they lie over the panels. `room` is that of the `views` and the plots together.
    pub(super) fn splitters(&mut self, context: &Context, side: Rect, room: Rect, views: Rect) {
        let over_all = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.screen_rect());
        let ui = &Ui::new(context.clone(), "splitters".into(), over_all);
        let (between, arrangement) = (self.two_views(views).0.right() + 1.0, self.arrangement());
        let splits = &mut self.options.preferences.splits;
        splitter(ui, "Side splitter", side.with_min_x(side.right()), &mut splits.side, |at| at.x);
        let height = |at: Pos2| (room.bottom() - at.y) / room.height();
        splitter(ui, "Plots splitter", views.with_min_y(views.bottom()), &mut splits.plots, height);
        let width = |at: Pos2| (at.x - views.left()) / views.width();
        let line = views.with_min_x(between).with_max_x(between);
        splitter(ui, "Views splitter", line, &mut splits.game[arrangement], width);
    }
}

/// A drag on `line` sets `value` from the pointer's place, and a double click takes that back.
fn splitter(ui: &Ui, name: &str, line: Rect, value: &mut Option<f32>, of_pointer: impl Fn(Pos2) -> f32) {
    let (across, cursor) = if line.width() == 0.0 {
        (vec2(1.0, 0.0), CursorIcon::ResizeHorizontal)
    } else {
        (vec2(0.0, 1.0), CursorIcon::ResizeVertical)
    };
    let response = ui.interact(line.expand2(GRIP * across), ui.id().with(name), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, name));
    if response.hovered() || response.dragged() {
        ui.painter().rect_filled(line.expand2(1.5 * across), 0.0, Color32::from_rgb(90, 160, 225));
    }
    if response.double_clicked() {
        *value = None;
    } else if let Some(at) = response.interact_pointer_pos().filter(|_| response.dragged()) {
        *value = Some(of_pointer(at));
    }
    response.on_hover_and_drag_cursor(cursor).on_hover_text("Drag to resize; a double click resets it");
}

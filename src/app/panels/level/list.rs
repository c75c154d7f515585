//! The list of objects, whose selection is that of the outside view.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Response, Sense, TextEdit, Ui, vec2};

use crate::app::options::Order;
use crate::app::panels::Panels;
use crate::app::results::Sight;
use crate::camera::ObjectId;
use crate::render::Shared;
use crate::render::style::{colour, finish_of};
use crate::scene::Object;
use crate::take::Stage;

const ROW: f32 = 17.0;
const ROWS: usize = 7;

/// The objects that match a search, in order. It is kept between frames, since there may be 100,000.
#[derive(Clone)]
struct Listing {
    of: (Shared<Stage>, String, Order),
    ids: Arc<[ObjectId]>,
}

impl Listing {
    fn new(of: (Shared<Stage>, String, Order)) -> Self {
        let (objects, search) = (&of.0.scene().objects, of.1.to_lowercase());
        let matches = |object: &Object| {
            let has = |word: &str| {
                object.name.to_lowercase().contains(word) || finish_of(object).name.eq_ignore_ascii_case(word)
            };
            search.split_whitespace().all(has)
        };
        let mut indices: Vec<_> = (0..objects.len()).filter(|&index| matches(&objects[index])).collect();
        if of.2 == Order::Width {
            // The bits of a positive number sort as it does.
            indices.sort_by_cached_key(|&index| {
                objects[index].bounds.extents().with_y(0.0).max_element().to_bits()
            });
        }
        Self { ids: indices.into_iter().map(|index| ObjectId(index as u64)).collect(), of }
    }
}

impl Panels {
    pub(super) fn object_list(&mut self, ui: &mut Ui, stage: &Shared<Stage>, sight: &Sight) {
        let (id, level) = (ui.id().with("listing"), &mut self.options.level);
        let of = (stage.clone(), level.search.clone(), level.order);
        let listing = ui
            .data(|data| data.get_temp::<Listing>(id))
            .filter(|known| known.of == of)
            .unwrap_or_else(|| Listing::new(of));
        ui.data_mut(|data| data.insert_temp(id, listing.clone()));
        let ids = &listing.ids;
        ui.horizontal(|ui| {
            let search =
                TextEdit::singleline(&mut level.search).hint_text("Name or layer").desired_width(100.0);
            ui.add(search).widget_info(|| {
                egui::WidgetInfo::labeled(egui::WidgetType::TextEdit, true, "Search the objects")
            });
            let is_by_width = level.order == Order::Width;
            if ui
                .selectable_label(is_by_width, "Narrowest first")
                .on_hover_text("Or else as in the file")
                .clicked()
            {
                level.order = if is_by_width { Order::File } else { Order::Width };
            }
            if ui.button(format!("Select {}", ids.len())).on_hover_text("Every object in the list").clicked()
            {
                level.select(ids.iter().copied());
            }
        });
        let mut rows = egui::ScrollArea::vertical()
            .id_salt("objects")
            .max_height(ROW * ROWS as f32)
            .min_scrolled_height(ROW * ROWS as f32)
            .auto_shrink(false);
        if std::mem::take(&mut level.reveals)
            && let Some(row) = ids.iter().position(|id| Some(*id) == level.anchor)
        {
            rows = rows.vertical_scroll_offset(ROW * row.saturating_sub(ROWS / 2) as f32);
        }
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            rows.show_rows(ui, ROW, ids.len(), |ui, shown| {
                for index in shown {
                    let Some(object) = stage.scene().object(ids[index]) else { continue };
                    let response = row(ui, object, self.options.level.selected.contains(&ids[index]));
                    if response.clicked() {
                        self.click_row(ui, ids, index);
                    }
                    if let Some(seen) = sight.lanes.first().filter(|_| response.double_clicked()) {
                        self.options.outside.pan = object.bounds.center()
                            - self.options.outside.held_at.unwrap_or(seen.moment.pivot());
                    }
                }
            });
        });
    }

    fn click_row(&mut self, ui: &Ui, ids: &[ObjectId], index: usize) {
        let (level, held) = (&mut self.options.level, ui.input(|input| input.modifiers));
        match ids.iter().position(|id| Some(*id) == level.anchor).filter(|_| held.shift) {
            Some(anchor) => level.selected.extend(&ids[anchor.min(index)..=anchor.max(index)]),
            None => level.click(Some(ids[index]), held.command || held.ctrl),
        }
    }
}

/// An object's layer, name and size.
fn row(ui: &mut Ui, object: &Object, is_selected: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::SelectableLabel, true, is_selected, &object.name)
    });
    let (painter, font, finish, size) =
        (ui.painter(), FontId::proportional(11.5), finish_of(object), object.bounds.extents());
    let fill = match () {
        () if is_selected => ui.visuals().selection.bg_fill,
        () if response.hovered() => Color32::from_gray(52),
        () => ui.visuals().extreme_bg_color,
    };
    painter.rect_filled(rect, 0.0, fill);
    painter.text(
        rect.right_center() - vec2(3.0, 0.0),
        Align2::RIGHT_CENTER,
        finish.name,
        font.clone(),
        colour(finish.colour),
    );
    let [x, y, z] = size.to_array().map(|metres| format!("{metres:.*}", usize::from(metres < 10.0)));
    let measures = painter.text(
        rect.right_center() - vec2(56.0, 0.0),
        Align2::RIGHT_CENTER,
        format!("{x} × {z} × {y}"),
        font.clone(),
        Color32::from_gray(165),
    );
    let for_name = painter.with_clip_rect(rect.with_max_x(measures.left() - 6.0));
    for_name.text(
        rect.left_center() + vec2(3.0, 0.0),
        Align2::LEFT_CENTER,
        object.name.replace('\n', " "),
        font,
        Color32::from_gray(225),
    );
    response.on_hover_ui(|ui| {
        ui.label(format!(
            "{}\nIts box is {x} m along X and {z} along Z, and {y} m high\n\nCtrl and Shift select more; a double click shows it",
            object.name
        ));
    })
}

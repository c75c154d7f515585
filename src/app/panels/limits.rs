//! What the check holds the open scene's takes to.

use egui::{DragValue, Grid, Ui};

use crate::analysis::{Better, Score};
use crate::scene::{LIMIT, SceneFile};

pub(super) fn limits(ui: &mut Ui, scene: &mut SceneFile) {
    let (limits, mut removed) = (&mut scene.limits, None);
    Grid::new("limits").num_columns(4).min_col_width(0.0).show(ui, |ui| {
        for (index, (score, value)) in limits.0.iter_mut().enumerate() {
            let label = ui.label(score.label()).on_hover_text(score.help());
            ui.weak(if score.better() == Better::Lower { "at most" } else { "at least" });
            let field = DragValue::new(value)
                .range(LIMIT)
                .speed(if score.decimals() == 0 { 0.1 } else { 0.01 })
                .suffix(format!(" {}", score.unit()).trim_end())
                .update_while_editing(false);
            let field = if score.decimals() == 0 { field.max_decimals(0) } else { field };
            ui.add(field).labelled_by(label.id).on_hover_text("On each take, at 30, 60 and 144 Hz");
            if ui.small_button("×").on_hover_text("Remove this limit").clicked() {
                removed = Some(index);
            }
            ui.end_row();
        }
    });
    removed.map(|index| limits.0.remove(index));
    let add = ui.menu_button("Add a limit", |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        for score in Score::ALL {
            if limits.of(score).is_none() && ui.button(score.label()).on_hover_text(score.help()).clicked() {
                limits.0.push((score, if score.better() == Better::Lower { 0.0 } else { 0.6 }));
                ui.close_menu();
            }
        }
    });
    add.response.on_hover_text(
        "A take of this scene fails past a limit, here and in `boomlab check`. Clipped frames and hidden time are \
         held to zero unless they have one",
    );
}

//! What the check holds the open scene's takes to.

use egui::{DragValue, Grid, Ui};

use crate::analysis::{Better, Score};
use crate::app::results::Checked;
use crate::files::Origin;
use crate::scene::{LIMIT, SceneFile};

/// The worst of a score on the scene's takes, rounded outwards. A new limit starts there, and so holds what is.
fn present_worst(score: Score, checked: Option<&Checked>, origin: &Origin) -> f32 {
    let verdicts = checked
        .iter()
        .flat_map(|checked| checked.verdicts.iter().filter(|it| checked.origins[it.case] == *origin));
    let (values, fineness) =
        (verdicts.map(|verdict| verdict.scores[score]), if score.decimals() == 0 { 1.0 } else { 100.0 });
    match score.better() {
        Better::Lower => (values.fold(0.0, f32::max) * fineness).ceil() / fineness,
        Better::Higher => (values.fold(1.0, f32::min) * fineness).floor() / fineness,
    }
}

pub(super) fn limits(ui: &mut Ui, scene: &mut SceneFile, checked: Option<&Checked>, origin: &Origin) {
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
                limits.0.push((score, present_worst(score, checked, origin)));
                ui.close_menu();
            }
        }
    });
    add.response.on_hover_text(
        "A take of this scene fails past a limit, here and in `boomlab check`. Clipped frames and hidden time are \
         held to zero unless they have one",
    );
}

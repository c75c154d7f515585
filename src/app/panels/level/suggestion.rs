//! Suggested layers, shown before they are applied.

use egui::{Grid, RichText, Ui};

use crate::analysis::Score;
use crate::app::panels::{GOOD, Panels, WARNING, heading, short};
use crate::app::results::Suggested;
use crate::app::{Action, Results, Workspace, results};
use crate::camera::Layer;
use crate::render::overlay::Overlay;
use crate::render::style::{FINISHES, colour};
use crate::scene::SceneFile;

const SCORES: [Score; 5] =
    [Score::ClippedFrames, Score::Snaps, Score::PullIns, Score::Travel, Score::ObscuredSeconds];
/// The most boxes that are drawn.
const MOST_OUTLINED: usize = 400;

fn tint(layer: Layer) -> egui::Color32 {
    colour(FINISHES[if layer == Layer::Slim { 2 } else { 1 }].colour)
}

impl Panels {
    pub(super) fn suggestion(
        &mut self,
        ui: &mut Ui,
        edited: &mut SceneFile,
        workspace: &Workspace,
        results: &Results,
    ) {
        if results.is_suggesting() {
            ui.horizontal(|ui| {
                ui.spinner();
                self.button(ui, "Cancel", "Stop looking at the shapes", results::Action::DismissSuggestion);
            });
        }
        let Some(Suggested { file, changes, warnings, take, scores, .. }) = results.suggested(workspace)
        else {
            return;
        };
        egui::Frame::group(ui.style()).show(ui, |ui| {
            let count = |layer| changes.iter().filter(|change| change.layer == layer).count();
            for warning in warnings {
                ui.colored_label(WARNING, format!("⚠ {warning}"));
            }
            if changes.is_empty() {
                ui.label("No pillar, crate or pole is left an Occluder. One that shares corners with a wall or floor cannot be told from it.");
                return self.button(ui, "Close", "Nothing changes", results::Action::DismissSuggestion);
            }
            heading(ui, &format!("{} would be Solid, and {} Slim", count(Layer::Solid), count(Layer::Slim)));
            egui::ScrollArea::vertical().id_salt("changes").max_height(140.0).auto_shrink([false, true]).show_rows(ui, 14.0, changes.len(), |ui, rows| {
                for change in &changes[rows] {
                    ui.label(RichText::new(format!("{:?}: {}", change.layer, short(&change.name, 32))).size(11.5).color(tint(change.layer)));
                }
            });
            Grid::new("gain").min_row_height(14.0).show(ui, |ui| {
                for title in [&format!("On {}", short(take, 16)), "Now", "After"] { ui.strong(title); }
                for score in SCORES {
                    ui.end_row();
                    ui.label(score.label()).on_hover_text(score.help());
                    let values = [0, 1].map(|side| scores[side][score]);
                    for (value, is_best) in values.into_iter().zip(score.best_of(&values)) {
                        let text = RichText::new(format!("{} {}", score.show(value), score.unit()));
                        ui.label(if is_best { text.color(GOOD) } else { text });
                    }
                }
            });
            ui.horizontal(|ui| {
                if ui.button("Apply").on_hover_text("Undo takes it back").clicked() {
                    edited.clone_from(file);
                    self.act(results::Action::DismissSuggestion);
                    self.act(Action::Tell(format!("Gave {} objects a layer; Ctrl+Z takes that back", changes.len())));
                }
                self.button(ui, "Cancel", "Nothing changes", results::Action::DismissSuggestion);
            });
        });
    }
}

/// A box in its new layer's colour round each object that would change, if it is in view and starts under `ceiling`.
pub(in crate::app::panels) fn outline_changes(overlay: &Overlay<'_>, suggested: &Suggested, ceiling: f32) {
    let is_in_view = |place: glam::Vec3| {
        place.y < ceiling
            && overlay.view.project(place, overlay.rect).is_some_and(|(at, _)| overlay.rect.contains(at))
    };
    for change in suggested
        .changes
        .iter()
        .filter(|change| is_in_view(change.bounds.center().with_y(change.bounds.mins.y)))
        .take(MOST_OUTLINED)
    {
        overlay.cage(&change.bounds, tint(change.layer));
    }
}

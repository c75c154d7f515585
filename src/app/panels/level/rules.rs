//! The rules that give a layer to every object of one kind.

use egui::{ComboBox, DragValue, TextEdit, Ui};

use super::LAYERS;
use crate::app::panels::{WARNING, short};
use crate::scene::{LayerRule, SIZE, Scene};

pub(super) fn rules(ui: &mut Ui, rules: &mut Vec<LayerRule>, scene: &Scene) {
    ui.weak("The first that matches wins.");
    let (mut raised, mut removed) = (None, None);
    for (index, rule) in rules.iter_mut().enumerate() {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            let width = ui.available_width() - 196.0;
            ui.add(
                TextEdit::singleline(&mut rule.name)
                    .id(pattern_id(index))
                    .hint_text("name pattern")
                    .desired_width(width),
            )
            .on_hover_text(
                "Names to match, such as *pillar*, in any letter case: * is any text and ? is one letter",
            );
            ui.add(TextEdit::singleline(&mut rule.tag).hint_text("tag").desired_width(42.0))
                .on_hover_text("A tag to match");
            ComboBox::from_id_salt(("rule", index))
                .selected_text(format!("{:?}", rule.layer))
                .width(80.0)
                .show_ui(ui, |ui| {
                    for (layer, help) in LAYERS {
                        ui.selectable_value(&mut rule.layer, layer, format!("{layer:?}")).on_hover_text(help);
                    }
                });
            if ui
                .add_enabled(index > 0, egui::Button::new("⏶").small())
                .on_hover_text("Try this rule earlier")
                .clicked()
            {
                raised = Some(index);
            }
            if ui.small_button("×").on_hover_text("Delete this rule").clicked() {
                removed = Some(index);
            }
        });
        ui.horizontal_wrapped(|ui| {
            let mut is_by_width = rule.narrower_than.is_some();
            ui.checkbox(&mut is_by_width, "Narrower than").on_hover_text(
                "In both level directions: a pillar, and not a thin wall. Split a merged mesh first",
            );
            let mut metres = rule.narrower_than.unwrap_or(0.8);
            if is_by_width {
                ui.add(DragValue::new(&mut metres).range(SIZE).speed(0.02).suffix(" m"));
            }
            rule.narrower_than = is_by_width.then_some(metres);
            match scene.rule_matches.get(index) {
                Some(0) if rule.name.is_empty() || rule.name.contains('*') => {
                    ui.colored_label(WARNING, "No object")
                }
                Some(0) => ui.colored_label(WARNING, format!("No object; try *{}*", short(&rule.name, 20))),
                Some(1) => ui.weak("1 object"),
                Some(count) => ui.weak(format!("{count} objects")),
                None => ui.weak(""),
            }
        });
    }
    if let Some(index) = raised {
        rules.swap(index - 1, index);
    }
    if let Some(index) = removed {
        rules.remove(index);
    }
    if ui.button("Add a rule").on_hover_text("Give a layer to every object of one kind").clicked() {
        ui.memory_mut(|memory| memory.request_focus(pattern_id(rules.len())));
        rules.push(LayerRule::default());
    }
}

fn pattern_id(index: usize) -> egui::Id {
    egui::Id::new(("rule pattern", index))
}

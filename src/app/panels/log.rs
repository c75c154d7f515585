//! The dialog that converts a game's log.

use clap::ValueEnum;
use egui::{DragValue, Grid, Ui};

use super::export::choice_row;
use super::{Panels, short};
use crate::app::Action;
use crate::take::{Axes, Engine};

impl Panels {
    pub(super) fn log(&mut self, ui: &mut Ui) {
        let (path, conversion) = &mut self.options.log;
        ui.strong(short(&path.file_name().unwrap_or_default().to_string_lossy(), 48));
        Grid::new("log").num_columns(2).show(ui, |ui| {
            let rate = conversion.ticks_per_second;
            let preset = |engine: &Engine| {
                (
                    crate::take::Conversion { ticks_per_second: rate, ..engine.conversion() },
                    format!("{engine:?}"),
                )
            };
            choice_row(ui, "Engine", conversion, Engine::value_variants().iter().map(preset));
            choice_row(
                ui,
                "Unit",
                &mut conversion.metres_per_unit,
                [(1.0, "Metres"), (0.01, "Centimetres"), (0.001, "Millimetres"), (0.0254, "Inches")],
            );
            let axes = [
                (Axes::OURS, "Y up"),
                (Axes::UNITY, "Y up, left-handed"),
                (Axes::BLENDER, "Z up"),
                (Axes::UNREAL, "Z up, left-handed"),
            ];
            choice_row(ui, "Axes", &mut conversion.axes, axes);
            choice_row(ui, "Angles", &mut conversion.in_radians, [(false, "Degrees"), (true, "Radians")]);
            choice_row(
                ui,
                "Positive pitch",
                &mut conversion.pitch_looks_up,
                [(false, "Looks down"), (true, "Looks up")],
            );
            ui.label("Time");
            ui.horizontal(|ui| {
                for (rate, name) in [(1.0, "Seconds"), (1000.0, "Milliseconds"), (60.0, "Frames")] {
                    ui.selectable_value(&mut conversion.ticks_per_second, rate, name);
                }
                ui.add(DragValue::new(&mut conversion.ticks_per_second).range(1.0..=1e9).suffix(" a second"));
            });
            ui.end_row();
            ui.label("Feet are below by");
            ui.add(DragValue::new(&mut conversion.feet_below).range(-100.0..=100.0).speed(0.01).suffix(" m"))
                .on_hover_text("Raise it if the character floats");
        });
        ui.separator();
        self.button(
            ui,
            "Open it converted",
            "As a new take, which you can save. The log stays as it is",
            Action::OpenLog,
        );
    }
}

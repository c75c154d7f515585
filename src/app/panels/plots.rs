//! d(α), d(t), and the sweep of the slider in hand.

use clap::ValueEnum;
use egui::{Align, ComboBox, DragValue, Layout, Rect, RichText, Ui, UiBuilder, vec2};

use super::Panels;
use super::chart::{Cursor, draw};
use super::time_zoom::TimeAxis;
use crate::app::results::Sight;
use crate::app::{Action, FileTask, Results, Transport, Workspace, transport, workspace};
use crate::camera::shortest_turn;
use crate::export::chart::Chart;
use crate::export::plots::Quantity;
use crate::files::Origin;
use crate::profile::{Model, Profile};
use crate::render::Shared;

/// The steps of the lesson on the corner scene: name, what it shows, whiskers, and hard limit.
const LESSON: [(&str, &str, bool, bool); 3] = [
    (
        "1 Cliff",
        "No whiskers. At the corner the safe distance falls off a cliff, and the camera snaps down it.",
        false,
        true,
    ),
    (
        "2 Easing",
        "No hard limit either. Easing alone lags, and the lag is spent inside the building (red).",
        false,
        false,
    ),
    ("3 Whiskers", "Whiskers see the corner coming, and turn the cliff into a clean ramp.", true, true),
];

impl Panels {
    pub(super) fn plots(
        &mut self,
        ui: &mut Ui,
        transport: &Transport,
        workspace: &Workspace,
        results: &Results,
        sight: &Sight,
    ) {
        let swept =
            self.options.in_hand.is_some() && transport.drive().is_none() && self.options.mode.is_none();
        let whole = ui.available_rect_before_wrap();
        let cuts: &[f32] = if swept { &[0.0, 0.37, 0.73, 1.0] } else { &[0.0, 0.5, 1.0] };
        for (column, cut) in cuts.windows(2).enumerate() {
            let span = whole.lerp_inside(vec2(cut[0], 0.0)).x + if column > 0 { 8.0 } else { 0.0 }
                ..=whole.lerp_inside(vec2(cut[1], 0.0)).x;
            let ui = &mut ui.new_child(
                UiBuilder::new().id_salt(column).max_rect(Rect::from_x_y_ranges(span, whole.y_range())),
            );
            ui.set_clip_rect(ui.max_rect().expand(2.0));
            ui.spacing_mut().item_spacing.x = 4.0;
            match column {
                0 => self.lap_plot(ui, workspace, transport, results, sight),
                1 => self.time_plot(ui, transport, sight),
                _ => self.sweep_plot(ui, workspace, results),
            }
        }
    }

    /// A plot's title, its own controls, and a button that saves it.
    fn header(
        &mut self,
        ui: &mut Ui,
        title: &str,
        tooltip: &str,
        chart: Option<&Shared<Chart>>,
        controls: impl FnOnce(&mut Self, &mut Ui),
    ) {
        ui.horizontal(|ui| {
            ui.label(RichText::new(title).strong()).on_hover_text(tooltip);
            controls(self, ui);
            if let Some(chart) = chart {
                let save = Action::Choose(FileTask::SavePlot(chart.clone()));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.button(ui, "💾", "Save this plot as PNG or SVG", save);
                });
            }
        });
    }

    fn lap_plot(
        &mut self,
        ui: &mut Ui,
        workspace: &Workspace,
        transport: &Transport,
        results: &Results,
        sight: &Sight,
    ) {
        let chart = results.lap();
        let tooltip = "One lap from rest round the character's present place. α is 0° in front and 180° behind. Click to seek.";
        self.header(ui, "d(α)", tooltip, chart, |panels, ui| {
            let (mut speed, forward) = (panels.options.lap_speed.abs(), panels.options.lap_speed > 0.0);
            ui.add(DragValue::new(&mut speed).range(10.0..=720.0).max_decimals(0).suffix("°/s"))
                .on_hover_text("The lap's speed. Raise it to see where whiskers run out");
            let turned = ui
                .button(if forward { "↺" } else { "↻" })
                .on_hover_text("The lap's direction, from above")
                .clicked();
            panels.options.lap_speed = if forward == turned { -speed } else { speed };
            if workspace.scene().origin == Origin::BuiltIn("corner".into())
                && workspace.profile().value.model == Model::Boomlab
            {
                panels.lesson(ui, &workspace.profile().value);
            }
        });
        let Some((chart, seen)) = chart.zip(sight.lanes.first()) else { return };
        let cursor = Cursor { x: seen.moment.alpha().into(), y: Some(seen.moment.camera.distance) };
        let clicked = draw(ui, "Plot of d(α)", chart, [0.0, 360.0], &cursor, "°").pressed;
        if let Some((alpha, runs)) =
            clicked.zip(sight.shown.as_deref()).filter(|_| transport.drive().is_none())
        {
            // Of the moments at that angle, the one nearest to the playhead.
            let far = |moment: &&crate::analysis::Moment| {
                f64::from(shortest_turn(moment.alpha(), alpha as f32).abs())
                    + 0.5 * (moment.row.t - transport.playback().t).abs()
            };
            let rows = runs.runs[0].trace.moments.iter();
            self.output.actions.extend(
                rows.min_by(|a, b| far(a).total_cmp(&far(b)))
                    .map(|moment| transport::Action::Seek(moment.row.t).into()),
            );
        }
    }

    fn lesson(&mut self, ui: &mut Ui, profile: &Profile) {
        let roomy = ui.available_width() > 225.0;
        for (name, shows, whiskers, hard_limit) in LESSON {
            let here = (profile.whiskers.count > 0, profile.collision.hard_limit) == (whiskers, hard_limit);
            if ui
                .selectable_label(here, if roomy { name } else { &name[..1] })
                .on_hover_text(format!("{shows}\n\nIt sets the whisker count and the hard limit."))
                .clicked()
            {
                let mut profile = profile.clone();
                if profile.whiskers.count > 0 {
                    self.options.lesson_whiskers = profile.whiskers.count;
                }
                profile.whiskers.count = if whiskers { self.options.lesson_whiskers } else { 0 };
                profile.collision.hard_limit = hard_limit;
                self.output.actions.extend([
                    workspace::Action::EditProfile(Box::new(profile)).into(),
                    Action::Tell(shows.into()),
                ]);
            }
        }
    }

    fn time_plot(&mut self, ui: &mut Ui, transport: &Transport, sight: &Sight) {
        let runs = sight.shown.as_deref();
        self.header(ui, "d(t)", "The take over time. Click to seek. The wheel zooms it and the timeline, a right-drag pans, and a double click shows all.", runs.map(|runs| &runs.chart), |panels, ui| {
            let options = &mut panels.options;
            ComboBox::from_id_salt("quantity").selected_text(options.quantity.label()).width(56.0).show_ui(ui, |ui| {
                for &quantity in Quantity::value_variants() {
                    ui.selectable_value(&mut options.quantity, quantity, quantity.label());
                }
            });
            if options.quantity == Quantity::Distance {
                let ideal = "The farthest curve that stays under the safe distance at this speed, as a camera that knew the future would run. The gap to it is what is left to gain.";
                ui.checkbox(&mut options.show_ideal, "ideal").on_hover_text(ideal);
                ui.add_enabled(options.show_ideal, DragValue::new(&mut options.ideal_speed).range(0.5..=30.0).speed(0.1).max_decimals(1).suffix(" m/s")).on_hover_text(ideal);
            }
        });
        let Some(runs) = runs else { return };
        let seconds = self.shown_seconds(sight);
        let drawn = draw(ui, "Plot of d(t)", &runs.chart, seconds, &Cursor { x: sight.t, y: None }, " s");
        if transport.drive().is_none() {
            self.output.actions.extend(drawn.pressed.map(|t| transport::Action::Seek(t).into()));
            self.zoom_time(&drawn.response, TimeAxis { seconds, across: drawn.across }, sight);
        }
    }

    fn sweep_plot(&mut self, ui: &mut Ui, workspace: &Workspace, results: &Results) {
        let Some(setting) = self.options.in_hand else { return };
        let chart = results.sweep_of(setting);
        let tooltip = "How this take's scores change across the slider's range. Click to set it.";
        self.header(ui, chart.map_or(setting.label, |chart| &chart.x_label), tooltip, chart, |panels, ui| {
            if ui.small_button("×").on_hover_text("Close until a slider is moved").clicked() {
                panels.options.in_hand = None;
            }
            if results.is_sweeping() {
                ui.spinner();
            }
        });
        let Some((chart, range)) = chart.zip(setting.range()) else { return };
        let cursor = Cursor {
            x: (setting.get)(&workspace.profile().value).as_number().unwrap_or_default().into(),
            y: None,
        };
        if let Some(x) =
            draw(ui, "Plot of the sweep", chart, [*range.start(), *range.end()].map(f64::from), &cursor, "")
                .pressed
        {
            let number = ((x * 100.0).round() / 100.0) as f32;
            self.act(workspace::Action::Set(
                setting,
                setting.value_near(number.clamp(*range.start(), *range.end())),
            ));
        }
    }
}

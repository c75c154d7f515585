//! d(α), d(t), and the sweep of the slider in hand.

use egui::{Align, Color32, ComboBox, DragValue, Layout, Rect, RichText, Sense, Ui, UiBuilder, vec2};
use egui_plot::{GridMark, LineStyle, Plot, PlotBounds, PlotPoints, Points, VLine};

use super::{Panels, short};
use crate::app::results::Sight;
use crate::app::{Action, FileTask, Results, Transport, Workspace, transport, workspace};
use crate::camera::shortest_turn;
use crate::export::chart::{Chart, Line, Stroke};
use crate::export::plots::Quantity;
use crate::files::Origin;
use crate::profile::{Model, Profile};
use crate::render::Shared;
use crate::render::style::colour;

/// A line is thinned to about this many points, keeping its peaks.
const MOST_POINTS: usize = 1500;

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

/// Where the present is on a plot, and the value there.
struct Cursor {
    x: f64,
    y: Option<f32>,
}

impl Panels {
    pub(super) fn plots(
        &mut self,
        ui: &mut Ui,
        transport: &Transport,
        workspace: &Workspace,
        results: &Results,
        sight: &Sight,
    ) {
        let swept = self.options.in_hand.is_some() && transport.drive().is_none();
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
        let clicked = draw(ui, chart, [0.0, 360.0], &cursor, "°");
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
        self.header(ui, "d(t)", "The whole take. Click to seek.", runs.map(|runs| &runs.chart), |panels, ui| {
            let options = &mut panels.options;
            ComboBox::from_id_salt("quantity").selected_text(options.quantity.label()).width(56.0).show_ui(ui, |ui| {
                for quantity in [Quantity::Distance, Quantity::EyeHeight, Quantity::Speed] {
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
        let seconds = runs.runs[0].trace.seconds();
        let cursor =
            Cursor { x: if transport.drive().is_some() { seconds } else { transport.playback().t }, y: None };
        if let Some(t) = draw(ui, &runs.chart, [0.0, seconds.max(0.1)], &cursor, " s")
            .filter(|_| transport.drive().is_none())
        {
            self.act(transport::Action::Seek(t));
        }
    }

    fn sweep_plot(&mut self, ui: &mut Ui, workspace: &Workspace, results: &Results) {
        let Some(setting) = self.options.in_hand else { return };
        let chart = results.sweep_of(setting);
        let tooltip = "How this take's scores change across the slider's range. Click to set it.";
        self.header(ui, &short(setting.label, 16), tooltip, chart, |panels, ui| {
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
        if let Some(x) = draw(ui, chart, [*range.start(), *range.end()].map(f64::from), &cursor, "") {
            let number = ((x * 100.0).round() / 100.0) as f32;
            self.act(workspace::Action::Set(
                setting,
                setting.value_near(number.clamp(*range.start(), *range.end())),
            ));
        }
    }
}

/// Draws `chart` under its legend, and returns the x that is being clicked or dragged over.
fn draw(
    ui: &mut Ui,
    chart: &Chart,
    [left, right]: [f64; 2],
    cursor: &Cursor,
    x_unit: &'static str,
) -> Option<f64> {
    legend(ui, &chart.lines);
    let values = || {
        chart
            .lines
            .iter()
            .flat_map(|line| &line.points)
            .map(|point| f64::from(point[1]))
            .filter(|y| y.is_finite())
    };
    let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let least = if chart.y_label == Quantity::EyeHeight.label() { least - 0.1 } else { least.min(0.0) };
    let bounds = PlotBounds::from_min_max(
        [left - (right - left) * 0.025, least],
        [right + (right - left) * 0.035, most + (most - least).max(0.5) * 0.08],
    );

    let mut plot = Plot::new("plot")
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_double_click_reset(false)
        .sense(Sense::CLICK | Sense::DRAG)
        // The grid's lines are as bright as text once they are the upper figure apart; this keeps them faint.
        .grid_spacing(18.0..=6000.0)
        .custom_x_axes(vec![
            egui_plot::AxisHints::new_x()
                .label_spacing(36.0..=40.0)
                .formatter(move |mark, _| format!("{}{x_unit}", tick(mark))),
        ])
        .custom_y_axes(vec![
            egui_plot::AxisHints::new_y()
                .label_spacing(12.0..=16.0)
                .min_thickness(18.0)
                .formatter(|mark, _| tick(mark)),
        ])
        .label_formatter(move |name, at| format!("{name}\n{:.2} at {:.2}{x_unit}", at.y, at.x));
    if x_unit == "°" {
        plot = plot.x_grid_spacer(egui_plot::uniform_grid_spacer(|_| [15.0, 45.0, 90.0]));
    }
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds(bounds);
        for line in &chart.lines {
            let (width, style) = match line.stroke {
                Stroke::Solid => (1.4, LineStyle::Solid),
                Stroke::Dashed => (1.2, LineStyle::Dashed { length: 5.0 }),
                Stroke::Thick => (2.4, LineStyle::Solid),
            };
            for piece in line.points.split(|point| point[1].is_nan()).filter(|piece| !piece.is_empty()) {
                plot.line(
                    egui_plot::Line::new(&line.name, thinned(piece))
                        .color(colour(line.colour))
                        .width(width)
                        .style(style),
                );
            }
        }
        plot.vline(VLine::new("now", cursor.x).color(Color32::from_white_alpha(170)).width(1.0));
        if let Some(y) = cursor.y {
            plot.points(Points::new("now", [cursor.x, y.into()]).color(Color32::WHITE).radius(3.5));
        }
    });
    let pressed = shown.response.clicked() || shown.response.dragged();
    shown
        .response
        .interact_pointer_pos()
        .filter(|_| pressed)
        .map(|at| shown.transform.value_from_position(at).x)
}

fn tick(mark: GridMark) -> String {
    ((mark.value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

/// `points`, or of each few the lowest and the highest, so that a pop in a long take still shows.
fn thinned(points: &[[f32; 2]]) -> PlotPoints<'static> {
    let wide = |point: &[f32; 2]| point.map(f64::from);
    if points.len() <= MOST_POINTS {
        return points.iter().map(wide).collect();
    }
    let extremes = |few: &[[f32; 2]]| {
        let by_height = |a: &&[f32; 2], b: &&[f32; 2]| a[1].total_cmp(&b[1]);
        let mut both = [few.iter().min_by(by_height), few.iter().max_by(by_height)]
            .map(|point| wide(point.unwrap_or(&few[0])));
        both.sort_by(|a, b| a[0].total_cmp(&b[0]));
        both
    };
    points.chunks(2 * points.len() / MOST_POINTS).flat_map(extremes).collect()
}

/// A sample of each line and its name, above the plot, where it hides nothing. It keeps one height, so that the
/// plot does not jump when a line comes or goes.
fn legend(ui: &mut Ui, lines: &[Line]) {
    let rows = if ui.available_width() < 460.0 { 2.0 } else { 1.0 };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0 * rows), Sense::hover());
    let (painter, mut at) = (ui.painter_at(rect.expand(1.0)), rect.min + vec2(0.0, 6.0));
    for line in lines {
        let name = painter.layout_no_wrap(
            short(&line.name, 18),
            egui::FontId::proportional(11.0),
            ui.visuals().text_color(),
        );
        let width = 17.0 + name.size().x;
        if at.x + width > rect.right() {
            at = egui::pos2(rect.left(), at.y + 12.0);
        }
        let (ends, stroke) = (
            [at, at + vec2(14.0, 0.0)],
            egui::Stroke::new(if line.stroke == Stroke::Thick { 3.0 } else { 1.4 }, colour(line.colour)),
        );
        painter.extend(egui::Shape::dashed_line(
            &ends,
            stroke,
            if line.stroke == Stroke::Dashed { 3.5 } else { 14.0 },
            2.0,
        ));
        painter.galley(at + vec2(17.0, -name.size().y / 2.0), name, Color32::WHITE);
        at.x += width + 8.0;
    }
}

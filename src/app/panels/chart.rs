//! Drawing a chart in the window.

use egui::{Color32, PointerButton, Rangef, Response, Sense, Ui, vec2};
use egui_plot::{GridMark, LineStyle, Plot, PlotBounds, PlotPoints, Points, VLine};

use super::short;
use crate::export::chart::{Chart, Line, Stroke};
use crate::export::plots::Quantity;
use crate::render::style::colour;

/// A line is thinned to about this many points, keeping its peaks.
const MOST_POINTS: usize = 1500;
/// Points left free at each end of the x axis, so that its first and last number fit.
const END_ROOM: f64 = 18.0;

/// Where the present is on a plot, and the value there.
pub(super) struct Cursor {
    pub x: f64,
    pub y: Option<f32>,
}

pub(super) struct Drawn {
    pub response: Response,
    /// Where the span's two ends are on the screen.
    pub across: Rangef,
    /// The x that is being clicked or dragged over.
    pub pressed: Option<f64>,
}

/// Draws `chart` from `left` to `right`, under its legend.
pub(super) fn draw(
    ui: &mut Ui,
    name: &str,
    chart: &Chart,
    [left, right]: [f64; 2],
    cursor: &Cursor,
    x_unit: &str,
) -> Drawn {
    legend(ui, &chart.lines);
    let margin = (right - left) * END_ROOM / (f64::from(ui.available_width()) - 4.0 * END_ROOM).max(END_ROOM);
    let span = [left - margin, right + margin];
    let heights =
        chart.lines.iter().flat_map(|line| within(&line.points, span)).map(|point| f64::from(point[1]));
    let heights = heights.filter(|y| y.is_finite());
    let (least, most) =
        (heights.clone().reduce(f64::min).unwrap_or(0.0), heights.reduce(f64::max).unwrap_or(1.0));
    let has_no_zero =
        [Quantity::EyeHeight, Quantity::Yaw, Quantity::Pitch].iter().any(|it| chart.y_label == it.label());
    let least = if has_no_zero { least } else { least.min(0.0) };
    let room = (most - least).max(0.5) * 0.06;
    let bounds = PlotBounds::from_min_max([span[0], least - room], [span[1], most + room]);

    let marks = x_marks([left, right], ui.available_width(), x_unit == "°");
    let plot = Plot::new("plot")
        .x_grid_spacer(move |_| marks.clone())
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
                .label_spacing(1.0..=2.0)
                .formatter(move |mark, _| format!("{}{x_unit}", tick(mark))),
        ])
        .custom_y_axes(vec![
            egui_plot::AxisHints::new_y()
                .label_spacing(12.0..=16.0)
                .min_thickness(18.0)
                .formatter(|mark, _| tick(mark)),
        ])
        .label_formatter(move |name, at| format!("{name}\n{:.2} at {:.2}{x_unit}", at.y, at.x));
    let shown = plot.show(ui, |plot| {
        plot.set_plot_bounds(bounds);
        for line in &chart.lines {
            let (width, style) = match line.stroke {
                Stroke::Solid => (1.4, LineStyle::Solid),
                Stroke::Dashed => (1.2, LineStyle::Dashed { length: 5.0 }),
                Stroke::Thick => (2.4, LineStyle::Solid),
            };
            for piece in
                within(&line.points, span).split(|point| point[1].is_nan()).filter(|piece| !piece.is_empty())
            {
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
    let (response, transform) = (shown.response, shown.transform);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Other, true, name));
    let is_pressed = response.clicked() || response.dragged_by(PointerButton::Primary);
    let pressed = response.interact_pointer_pos().filter(|_| is_pressed);
    Drawn {
        across: Rangef::new(transform.position_from_point_x(left), transform.position_from_point_x(right)),
        pressed: pressed.map(|at| transform.value_from_position(at).x.clamp(left, right)),
        response,
    }
}

/// Round numbers within the span, as many as can be read in this `width`.
fn x_marks([left, right]: [f64; 2], width: f32, are_degrees: bool) -> Vec<GridMark> {
    let least = (right - left) * 40.0 / (f64::from(width) - 4.0 * END_ROOM).max(80.0);
    let decade = 10_f64.powf(least.log10().floor());
    let steps =
        if are_degrees { [15.0, 45.0, 90.0, 180.0] } else { [1.0, 2.0, 5.0, 10.0].map(|step| step * decade) };
    let step_size = steps.into_iter().find(|&step| step >= least).unwrap_or(steps[3]);
    let numbers = (left / step_size - 1e-6).ceil() as i64..=(right / step_size + 1e-6).floor() as i64;
    numbers.take(200).map(|number| GridMark { value: number as f64 * step_size, step_size }).collect()
}

/// The part of a line that shows in `span`, with a point beyond each end. A lap may run backwards, and is left whole.
fn within(points: &[[f32; 2]], span: [f64; 2]) -> &[[f32; 2]] {
    if !points.is_sorted_by_key(|point| point[0]) {
        return points;
    }
    let [first, last] = span.map(|x| points.partition_point(|point| f64::from(point[0]) < x));
    &points[first.saturating_sub(1)..points.len().min(last + 1)]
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

/// A sample of each line and its name, above the plot, where it hides nothing. A narrow one keeps room for two rows,
/// so that the plot does not jump when a line comes or goes.
fn legend(ui: &mut Ui, lines: &[Line]) {
    const ROW: f32 = 12.0;
    let (room, painter) = (ui.available_rect_before_wrap(), ui.painter().clone());
    let mut at = room.min + vec2(0.0, ROW / 2.0);
    for line in lines {
        let name = painter.layout_no_wrap(
            short(&line.name, 30),
            egui::FontId::proportional(11.0),
            ui.visuals().text_color(),
        );
        let width = 17.0 + name.size().x;
        if at.x + width > room.right() && at.x > room.left() {
            at = egui::pos2(room.left(), at.y + ROW);
        }
        let stroke =
            egui::Stroke::new(if line.stroke == Stroke::Thick { 3.0 } else { 1.4 }, colour(line.colour));
        let dash = if line.stroke == Stroke::Dashed { 3.5 } else { 14.0 };
        painter.extend(egui::Shape::dashed_line(&[at, at + vec2(14.0, 0.0)], stroke, dash, 2.0));
        painter.galley(at + vec2(17.0, -name.size().y / 2.0), name, Color32::WHITE);
        at.x += width + 8.0;
    }
    let least = if room.width() < 460.0 { 2.0 * ROW } else { ROW };
    ui.allocate_space(vec2(room.width(), (at.y + ROW / 2.0 - room.top()).max(least)));
}

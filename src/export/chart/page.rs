//! What all plots share: the file, the title, the axes and the legend's place.

use std::ops::Range;
use std::path::Path;
use std::sync::Once;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::export::image::save_png;
use crate::files::{self, Error, Result};

const SIZE: [u32; 2] = [1200, 700];
/// plotters draws on whole pixels, so pages are drawn at twice their size and shrunk. Every length in this
/// module and its siblings is in these half pixels.
const CANVAS: (u32, u32) = (2 * SIZE[0], 2 * SIZE[1]);
const TITLE_HEIGHT: u32 = 110;
const X_AXIS_HEIGHT: u32 = 110;
const Y_AXIS_WIDTH: u32 = 150;
const MARGIN: u32 = 40;
const WIDEST_LEGEND_TEXT: u32 = 640;
const LEGEND_TEXT_LEFT: u32 = 90;
const LEGEND_ROW_HEIGHT: u32 = 56;
const FONT: &str = "sans-serif";

pub type Area<B> = DrawingArea<B, Shift>;
pub type Axes<'a, B> = ChartContext<'a, B, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub type Drawn<B, T = ()> = std::result::Result<T, DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;

/// Something that fills a page.
pub trait Figure {
    fn draw<B: DrawingBackend>(&self, page: &Area<B>) -> Drawn<B>;
}

enum Format {
    Png,
    Svg,
}

impl Format {
    fn of(path: &Path) -> Result<Self> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Ok(Self::Png),
            Some("svg") => Ok(Self::Svg),
            _ => Err(Error::new("a plot must be a PNG or an SVG")
                .in_file(path.display())
                .remedy("end the file name with `.png` or `.svg`")),
        }
    }
}

/// Checks the extension alone, so that a command can fail before it does its work.
///
/// # Errors
///
/// If it is neither `.png` nor `.svg`.
pub fn check_plot_path(path: &Path) -> Result<()> {
    Format::of(path).map(drop)
}

pub fn save(figure: &impl Figure, path: &Path) -> Result<()> {
    static LOAD_FONT: Once = Once::new();
    LOAD_FONT.call_once(|| {
        // A font that did not load is reported when text is first drawn.
        let _ = plotters::style::register_font(FONT, FontStyle::Normal, epaint_default_fonts::UBUNTU_LIGHT);
    });
    let failed = |cause: String| Error::new(format!("cannot draw the plot: {cause}")).in_file(path.display());
    match Format::of(path)? {
        Format::Png => {
            let mut rgb = vec![0; (CANVAS.0 * CANVAS.1 * 3) as usize];
            render(figure, BitMapBackend::with_buffer(&mut rgb, CANVAS)).map_err(failed)?;
            save_png(path, SIZE, &halve(rgb.as_chunks().0))
        }
        Format::Svg => {
            let mut svg = String::new();
            render(figure, SVGBackend::with_string(&mut svg, CANVAS)).map_err(failed)?;
            let size = |[width, height]: [u32; 2]| format!("width=\"{width}\" height=\"{height}\"");
            files::save(path, svg.replacen(&size(CANVAS.into()), &size(SIZE), 1).as_bytes())
        }
    }
}

fn render(figure: &impl Figure, backend: impl DrawingBackend) -> std::result::Result<(), String> {
    let page = backend.into_drawing_area();
    page.fill(&WHITE)
        .and_then(|()| figure.draw(&page))
        .and_then(|()| page.present())
        .map_err(|error| error.to_string())
}

/// RGBA at half the canvas's size.
fn halve(canvas: &[[u8; 3]]) -> Vec<u8> {
    let width = CANVAS.0 as usize;
    let mut rgba = Vec::with_capacity(canvas.len());
    for rows in canvas.chunks_exact(2 * width) {
        for x in (0..width).step_by(2) {
            let block = [rows[x], rows[x + 1], rows[width + x], rows[width + x + 1]];
            let mean = |i: usize| (block.iter().map(|pixel| u16::from(pixel[i])).sum::<u16>() / 4) as u8;
            rgba.extend([mean(0), mean(1), mean(2), 255]);
        }
    }
    rgba
}

pub fn colour([r, g, b]: [u8; 3]) -> RGBColor {
    RGBColor(r, g, b)
}

pub fn text_style(size: u32) -> TextStyle<'static> {
    (FONT, size).into_font().color(&BLACK)
}

/// `text` on one line, without what XML forbids, and cut to `width`.
pub fn fitted(text: &str, style: &TextStyle<'_>, width: u32) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let mut text: String = text.chars().take(300).map(|c| if is_forbidden(c) { ' ' } else { c }).collect();
    if text_width(&text, style) > width {
        while text_width(&format!("{text}…"), style) > width && text.pop().is_some() {}
        text.push('…');
    }
    text
}

pub fn text_width(text: &str, style: &TextStyle<'_>) -> u32 {
    style.font.box_size(text).map_or(0, |size| size.0)
}

/// Draws the title, and the legend to the right of the plot. Returns the room left for the plot.
///
/// `draw_key` is given the number of a name, and the left middle of a space 70 wide for its key.
pub fn frame<B: DrawingBackend>(
    page: &Area<B>,
    title: &str,
    names: &[&str],
    draw_key: impl Fn(usize, (i32, i32)) -> Drawn<B>,
) -> Drawn<B, Area<B>> {
    let style = text_style(54);
    page.draw_text(
        &fitted(title, &style, CANVAS.0 - Y_AXIS_WIDTH - MARGIN),
        &style,
        (Y_AXIS_WIDTH as i32, 30),
    )?;

    let row_height =
        ((CANVAS.1 - TITLE_HEIGHT - MARGIN) / names.len().max(1) as u32).clamp(16, LEGEND_ROW_HEIGHT);
    let style = text_style(row_height.min(38)).pos(Pos::new(HPos::Left, VPos::Center));
    let names: Vec<_> = names.iter().map(|name| fitted(name, &style, WIDEST_LEGEND_TEXT)).collect();
    // The spare fifth is for SVG viewers, whose fonts are wider.
    let widths = names.iter().map(|name| LEGEND_TEXT_LEFT + text_width(name, &style) * 6 / 5 + MARGIN);
    let left = CANVAS.0 - widths.max().unwrap_or(0);
    for (row, name) in names.iter().enumerate() {
        let y = (TITLE_HEIGHT + row_height / 2 + row as u32 * row_height) as i32;
        draw_key(row, (left as i32, y))?;
        page.draw_text(name, &style, ((left + LEGEND_TEXT_LEFT) as i32, y + 5))?;
    }
    Ok(page.margin(TITLE_HEIGHT, MARGIN / 2, MARGIN / 2, CANVAS.0 - left + MARGIN))
}

/// The width and height inside the axes that [`axes`] draws on `area`.
pub fn inner_size<B: DrawingBackend>(area: &Area<B>) -> [f64; 2] {
    let (width, height) = area.dim_in_pixel();
    [width - Y_AXIS_WIDTH, height - X_AXIS_HEIGHT].map(f64::from)
}

/// Draws axes and a grid. Each tick is labelled with its value times that axis's entry in `signs`.
pub fn axes<'a, B: DrawingBackend>(
    area: &'a Area<B>,
    [x, y]: [Range<f64>; 2],
    labels: [&str; 2],
    signs: [f64; 2],
) -> Drawn<B, Axes<'a, B>> {
    let mut axes = (ChartBuilder::on(area).x_label_area_size(X_AXIS_HEIGHT).y_label_area_size(Y_AXIS_WIDTH))
        .build_cartesian_2d(x, y)?;
    let style = text_style(38);
    (axes.configure_mesh())
        .max_light_lines(0)
        .bold_line_style(RGBColor(225, 225, 225).stroke_width(2))
        .axis_style(RGBColor(90, 90, 90).stroke_width(2))
        .label_style(text_style(34))
        .x_labels(13)
        .x_label_formatter(&|x| tick_label(x * signs[0]))
        .y_label_formatter(&|y| tick_label(y * signs[1]))
        .x_desc(fitted(labels[0], &style, CANVAS.1))
        .y_desc(fitted(labels[1], &style, CANVAS.1 - TITLE_HEIGHT - X_AXIS_HEIGHT))
        .axis_desc_style(style)
        .draw()?;
    Ok(axes)
}

fn tick_label(value: f64) -> String {
    // Adding zero turns −0 into 0.
    let value = ((value * 1e6).round() / 1e6 + 0.0) as f32;
    if value.abs() >= 1e7 { format!("{value:.1e}") } else { value.to_string() }
}

/// The range of `values`, widened if it is too narrow to put ticks on.
pub fn extent(values: impl Iterator<Item = f32>) -> Range<f64> {
    let bounds =
        values.map(|value| (f64::from(value), f64::from(value))).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = bounds.unwrap_or_default();
    let scale = low.abs().max(1.0);
    if high - low > scale * 1e-5 { low..high } else { low..low + (scale * 1e-3).max(1.0) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_png_and_svg_are_plots() {
        let allowed = ["a.png", "a.SVG", "a.jpg", "png"].map(|name| check_plot_path(Path::new(name)).is_ok());
        assert_eq!(allowed, [true, true, false, false]);
    }

    #[test]
    fn ticks_are_short() {
        assert_eq!([0.1 + 0.2, -0.0, 360.0, 2e9].map(tick_label), ["0.3", "0", "360", "2.0e9"]);
    }
}

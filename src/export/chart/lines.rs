//! Line charts.

use std::path::Path;

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::page::{self, Area, Drawn, Figure};
use crate::files::Result;

/// Lines against shared axes. The y axis includes 0.
#[derive(Clone, Debug)]
pub struct Chart {
    /// Shown above the plot.
    pub title: String,
    /// The x axis's quantity and unit.
    pub x_label: String,
    /// The y axis's quantity and unit.
    pub y_label: String,
    /// The curves. Later ones are drawn on top.
    pub lines: Vec<Line>,
}

/// One curve of a [`Chart`].
#[derive(Clone, Debug)]
pub struct Line {
    /// Shown in the legend.
    pub name: String,
    /// Red, green and blue.
    pub colour: [u8; 3],
    /// How it is drawn.
    pub stroke: Stroke,
    /// Each is `[x, y]`. One that is not finite breaks the line.
    pub points: Vec<[f32; 2]>,
}

/// How a [`Line`] is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// Thin and unbroken.
    Solid,
    /// Thin, in dashes.
    Dashed,
    /// Twice as wide.
    Thick,
}

impl Chart {
    /// Saves a PNG or an SVG, by the extension of `path`.
    ///
    /// # Errors
    ///
    /// If the extension is neither, or the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<()> {
        page::save(self, path)
    }
}

impl Figure for Chart {
    fn draw<B: DrawingBackend>(&self, page: &Area<B>) -> Drawn<B> {
        let names: Vec<_> = self.lines.iter().map(|line| line.name.as_str()).collect();
        let area = page::frame(page, &self.title, &names, |row, (x, y)| {
            self.lines[row].draw(page, vec![(x, y), (x + 70, y)])
        })?;
        let points = || self.lines.iter().flat_map(|line| &line.points).filter(|point| is_finite(**point));
        let x = page::extent(points().map(|point| point[0]));
        let y = page::extent(points().map(|point| point[1]).chain([0.0]));
        let room = (y.end - y.start) * 0.05;
        let y = if y.start < 0.0 { y.start - room } else { 0.0 }..y.end + room;
        let axes = page::axes(&area, [x, y], [&self.x_label, &self.y_label], [1.0, 1.0])?;
        for line in &self.lines {
            for run in line.points.split(|point| !is_finite(*point)) {
                let pixels: Vec<_> =
                    run.iter().map(|&[x, y]| axes.backend_coord(&(x.into(), y.into()))).collect();
                line.draw(page, thinned(&pixels))?;
            }
        }
        Ok(())
    }
}

impl Line {
    fn draw<B: DrawingBackend>(&self, page: &Area<B>, pixels: Vec<(i32, i32)>) -> Drawn<B> {
        let colour = page::colour(self.colour);
        match (self.stroke, &pixels[..]) {
            (_, []) => Ok(()),
            (_, &[only]) => page.draw(&Circle::new(only, 6, colour.filled())),
            (Stroke::Solid, _) => page.draw(&PathElement::new(pixels, colour.stroke_width(4))),
            (Stroke::Dashed, _) => page.draw(&DashedPathElement::new(pixels, 16, 11, colour.stroke_width(3))),
            (Stroke::Thick, _) => page.draw(&PathElement::new(pixels, colour.stroke_width(7))),
        }
    }
}

fn is_finite([x, y]: [f32; 2]) -> bool {
    x.is_finite() && y.is_finite()
}

/// Keeps the ends and extremes in each column of pixels, so that a long take stays small and loses no spike.
fn thinned(pixels: &[(i32, i32)]) -> Vec<(i32, i32)> {
    let mut kept = Vec::new();
    for column in pixels.chunk_by(|a, b| a.0 == b.0) {
        let (first, last) = (column[0], column[column.len() - 1]);
        let (top, bottom) =
            column.iter().fold((first, first), |(top, bottom), &pixel| (top.min(pixel), bottom.max(pixel)));
        kept.extend(if first <= last { [first, top, bottom, last] } else { [first, bottom, top, last] });
    }
    kept.dedup();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    fn saved(name: &str, points: &[[f32; 2]]) -> Vec<u8> {
        let line = Line {
            name: "<b>&\u{1}".into(),
            colour: [255, 0, 0],
            stroke: Stroke::Solid,
            points: points.to_vec(),
        };
        let chart = Chart {
            title: "Wall".into(),
            x_label: "α (°)".into(),
            y_label: "d (m)".into(),
            lines: vec![line],
        };
        let folder = tempfile::tempdir().unwrap();
        chart.save(&folder.path().join(name)).unwrap();
        std::fs::read(folder.path().join(name)).unwrap()
    }

    fn svg(points: &[[f32; 2]]) -> String {
        String::from_utf8(saved("plot.svg", points)).unwrap()
    }

    #[test]
    fn both_formats_are_1200_by_700() {
        let png = saved("plot.png", &[[0.0, 1.0], [1.0, 2.0]]);
        assert_eq!(png[16..24], [1200_u32.to_be_bytes(), 700_u32.to_be_bytes()].concat());
        assert!(svg(&[]).starts_with("<svg width=\"1200\" height=\"700\""));
    }

    #[test]
    fn names_stay_text_in_svg() {
        let svg = svg(&[]);
        assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains('\u{1}'));
    }

    #[test]
    fn a_gap_breaks_the_line() {
        let svg = svg(&[[0.0, 1.0], [1.0, 2.0], [2.0, f32::NAN], [3.0, 1.0], [4.0, 2.0]]);
        assert_eq!(svg.matches("stroke=\"#FF0000\"").count(), 3, "two pieces and the legend's key");
    }

    #[test]
    fn constant_and_extreme_data_are_drawn() {
        for value in [0.0, -4.0, 1e-30, f32::MAX, f32::MIN, f32::INFINITY] {
            assert!(svg(&[[value, value], [value, value]]).contains("</svg>"));
        }
    }

    #[test]
    fn thinning_keeps_a_spike() {
        assert_eq!(
            thinned(&[(0, 5), (0, 6), (0, 90), (0, 7), (0, 5), (1, 5)]),
            [(0, 5), (0, 90), (0, 5), (1, 5)]
        );
    }
}

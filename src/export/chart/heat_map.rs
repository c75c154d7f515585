//! Coloured cells on a level's plan.

use std::path::Path;

use plotters::prelude::*;

use super::page::{self, Area, Drawn, Figure};
use crate::files::Result;

/// A level from above, to equal scales, with x to the right and z downward.
#[derive(Clone, Debug)]
pub struct HeatMap {
    /// Shown above the map.
    pub title: String,
    /// The side of a cell, in metres.
    pub cell_size: f32,
    /// Each cell's centre, as `[x, z]`, and its colour. Later ones are drawn on top.
    pub cells: Vec<([f32; 2], [u8; 3])>,
    /// What the colours mean.
    pub legend: Vec<(String, [u8; 3])>,
    /// Places to mark and name.
    pub labels: Vec<([f32; 2], String)>,
}

impl HeatMap {
    /// Saves a PNG or an SVG, by the extension of `path`.
    ///
    /// # Errors
    ///
    /// If the extension is neither, or the file cannot be written.
    pub fn save(&self, path: &Path) -> Result<()> {
        page::save(self, path)
    }
}

impl Figure for HeatMap {
    fn draw<B: DrawingBackend>(&self, page: &Area<B>) -> Drawn<B> {
        let names: Vec<_> = self.legend.iter().map(|(name, _)| name.as_str()).collect();
        let area = page::frame(page, &self.title, &names, |row, (x, y)| {
            page.draw(&Rectangle::new(
                [(x + 20, y - 15), (x + 70, y + 15)],
                page::colour(self.legend[row].1).filled(),
            ))
        })?;

        let half = if self.cell_size.is_finite() { f64::from(self.cell_size.abs()) / 2.0 } else { 0.0 };
        let is_finite = |place: &[f32; 2]| place.iter().all(|value| value.is_finite());
        let cells = self.cells.iter().filter(|cell| is_finite(&cell.0));
        let labels = self.labels.iter().filter(|label| is_finite(&label.0));
        let places = cells.clone().map(|cell| cell.0).chain(labels.clone().map(|label| label.0));
        // plotters' second axis points up, so it holds −z.
        let extents = [page::extent(places.clone().map(|[x, _]| x)), page::extent(places.map(|[_, z]| -z))];
        let size = page::inner_size(&area);
        let needed = |axis: usize| (extents[axis].end - extents[axis].start + 2.0 * half) / size[axis];
        let metres_a_pixel = needed(0).max(needed(1)) * 1.06;
        let ranges = [0, 1].map(|axis| {
            let (middle, reach) =
                (extents[axis].start.midpoint(extents[axis].end), metres_a_pixel * size[axis] / 2.0);
            middle - reach..middle + reach
        });
        let axes = page::axes(&area, ranges, ["x (m)", "z (m)"], [1.0, -1.0])?;
        let pixel = |[x, z]: [f32; 2], offset: f64| {
            axes.backend_coord(&(f64::from(x) + offset, -f64::from(z) - offset))
        };

        for &(centre, colour) in cells {
            // Overlapping by a pixel leaves no seams, and no cell too small to see.
            let (right, bottom) = pixel(centre, half);
            page.draw(&Rectangle::new(
                [pixel(centre, -half), (right + 1, bottom + 1)],
                page::colour(colour).filled(),
            ))?;
        }
        let right_edge = axes.plotting_area().get_pixel_range().0.end;
        for (place, name) in labels {
            draw_label(page, pixel(*place, 0.0), name, right_edge)?;
        }
        Ok(())
    }
}

/// A dot, and beside it the name on a pale ground.
fn draw_label<B: DrawingBackend>(
    page: &Area<B>,
    (x, y): (i32, i32),
    name: &str,
    right_edge: i32,
) -> Drawn<B> {
    let style = page::text_style(34);
    let name = page::fitted(name, &style, 500);
    let width = page::text_width(&name, &style) as i32 + 16;
    let left = if x + 14 + width <= right_edge { x + 14 } else { x - 14 - width };
    page.draw(&Circle::new((x, y), 9, WHITE.filled()))?;
    page.draw(&Circle::new((x, y), 6, BLACK.filled()))?;
    page.draw(&Rectangle::new([(left, y - 20), (left + width, y + 20)], WHITE.mix(0.85).filled()))?;
    page.draw_text(&name, &style, (left + 8, y - 11))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(cells: Vec<([f32; 2], [u8; 3])>) -> String {
        let map = HeatMap { title: "Level".into(), cell_size: 1.0, cells, legend: vec![], labels: vec![] };
        let folder = tempfile::tempdir().unwrap();
        map.save(&folder.path().join("map.svg")).unwrap();
        std::fs::read_to_string(folder.path().join("map.svg")).unwrap()
    }

    #[test]
    fn x_runs_right_and_z_runs_down_to_one_scale() {
        let svg = svg(vec![([0.0, 0.0], [255, 0, 0]), ([30.0, 10.0], [0, 0, 255])]);
        let corner = |colour: &str| {
            let parts: Vec<_> = svg.lines().find(|line| line.contains(colour)).unwrap().split('"').collect();
            [parts[1], parts[3]].map(|number| number.parse::<f32>().unwrap())
        };
        let (red, blue) = (corner("#FF0000"), corner("#0000FF"));
        let (right, down) = (blue[0] - red[0], blue[1] - red[1]);
        assert!(down > 0.0 && (right / down - 3.0).abs() < 0.02, "{right} by {down}");
    }

    #[test]
    fn an_empty_map_is_drawn() {
        assert!(svg(vec![]).contains("z (m)"));
        assert!(svg(vec![([f32::NAN, 0.0], [0; 3])]).contains("z (m)"));
    }
}

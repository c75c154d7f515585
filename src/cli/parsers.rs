//! The values that flags take.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::analysis::ASPECT;
use crate::export::chart::check_plot_path;

/// A parser for a number within `range`.
pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("use a number from {} to {}", range.start(), range.end()))
    }
}

/// A parser for a screen's shape.
pub fn aspect(text: &str) -> Result<f32, String> {
    let (width, height) = text.split_once([':', 'x', '/']).unwrap_or((text, "1"));
    let ratio = width.trim().parse::<f32>().ok().zip(height.trim().parse::<f32>().ok()).map(|(w, h)| w / h);
    ratio
        .filter(|ratio| (0.1..=10.0).contains(ratio))
        .ok_or_else(|| format!("use a ratio such as 16:9 or {ASPECT:.2}"))
}

/// A parser for a plot's file, so that a wrong extension is refused before the work is done.
pub fn plot_file(text: &str) -> Result<PathBuf, String> {
    check_plot_path(text.as_ref())
        .map(|()| text.into())
        .map_err(|error| format!("{}; use .png or .svg", error.cause()))
}

/// A parser for a size in pixels.
pub fn size(text: &str) -> Result<[u32; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    sides.ok_or_else(|| "write it as in 1280x720".to_owned())
}

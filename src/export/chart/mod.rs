//! Plots as PNG or SVG files.

mod heat_map;
mod lines;
mod page;

pub use self::heat_map::HeatMap;
pub use self::lines::{Chart, Line, Stroke};
pub use self::page::check_plot_path;

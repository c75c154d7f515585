//! `boomlab curve`.

use std::fmt::Write;
use std::path::PathBuf;

use super::arguments::{OneProfile, OneScene};
use super::output::print;
use super::parsers::{number, plot_file};
use crate::analysis::{ASPECT, Orbit};
use crate::export::plots;
use crate::files::{self, Error, Result};
use crate::take::Row;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    #[command(flatten)]
    scene: OneScene,
    #[command(flatten)]
    profile: OneProfile,
    /// The boom's pitch, in degrees; it is clamped to ±89
    #[arg(long, default_value_t = 0.0, value_parser = number(-180.0..=180.0))]
    pitch: f64,
    /// Degrees from row to row
    #[arg(long, default_value_t = 1.0, value_parser = number(0.01..=360.0))]
    step: f64,
    /// The orbit's speed in °/s; negative goes the other way round
    #[arg(long, default_value_t = 90.0, value_parser = number(-10_000.0..=10_000.0))]
    speed: f64,
    /// Also draw it, as PNG or SVG
    #[arg(long, value_name = "FILE", value_parser = plot_file)]
    plot: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.speed.abs() < 0.01 {
        return Err(
            Error::new("at a --speed of 0 the lap never ends").remedy("give it in °/s, as in --speed 90")
        );
    }
    let (stage, profile) = (arguments.scene.open()?, arguments.profile.open(ASPECT)?);
    files::spare(&arguments.scene.inputs(&stage, arguments.profile.argument()), arguments.plot.as_deref())?;
    let (feet, facing) = (stage.spawn.position.into(), stage.spawn.facing);
    let around = Row { feet, facing, pitch: arguments.pitch as f32, ..Row::default() };
    let lap = Orbit { around, speed: arguments.speed as f32, step: arguments.step as f32 }
        .lap(&stage.world, &profile);
    if let Some(path) = &arguments.plot {
        let title = format!("d(α) on {} at {}°/s", stage.scene().file.name, arguments.speed);
        plots::d_alpha(title, &[(&profile.name, &lap)]).save(path)?;
    }
    let mut csv = String::from("alpha,d_safe,d\n");
    for point in &lap.points {
        let _ = writeln!(csv, "{},{:.5},{:.5}", point.alpha, point.safe, point.d);
    }
    print(&csv)
}

//! `boomlab tour`.

use std::path::PathBuf;

use super::arguments::OneScene;
use super::output::print;
use super::parsers::number;
use crate::files::{self, Result};
use crate::take::{MAX_SECONDS, Temper, Tour};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: OneScene,
    /// The same seed gives the same tour of the same level
    #[arg(long, default_value_t = Tour::default().seed)]
    seed: u64,
    /// How long it lasts
    #[arg(long, default_value_t = Tour::default().seconds, value_parser = number(0.1..=MAX_SECONDS), allow_negative_numbers = true)]
    seconds: f64,
    /// How much it looks round
    #[arg(long, value_enum, default_value_t)]
    hand: Temper,
    /// The CSV file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (stage, &Arguments { seed, seconds, hand, .. }) = (arguments.scene.open()?, arguments);
    files::spare(&arguments.scene.inputs(&stage, &[]), arguments.output.as_deref())?;
    let csv = Tour { seed, seconds, temper: hand }.of(&stage.world, stage.spawn)?.to_csv();
    arguments.output.as_ref().map_or_else(|| print(&csv), |path| files::save(path, csv.as_bytes()))
}

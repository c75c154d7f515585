//! `boomlab clip`.

use std::path::PathBuf;
use std::sync::Arc;

use super::arguments::{Overrides, SceneAndTake};
use super::output::{Meter, note};
use super::parsers::{number, size};
use super::warnings::warn_of_modes;
use crate::analysis::{ASPECT, Replay};
use crate::files::{self, Result};
use crate::render::clip::{Order, Views};
use crate::render::window;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    #[command(flatten)]
    take: SceneAndTake,
    /// A preset or a RON file; up to four
    #[arg(long, default_value = "balanced")]
    profile: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    /// The clip's file: .mp4 or .gif
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// In pixels, from 64x64 to 3840x2160; odd sides are rounded down
    #[arg(long, default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// Frames a second [default: 60 for MP4, 25 for GIF]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=240))]
    fps: Option<u32>,
    /// Where in the take to start, in seconds
    #[arg(long, value_name = "S", default_value_t = 0.0, value_parser = number(0.0..=1e6))]
    from: f64,
    /// Where to stop [default: the take's end]
    #[arg(long, value_name = "S", value_parser = number(0.0..=1e6))]
    to: Option<f64>,
    /// What to show of each profile
    #[arg(long, value_enum, default_value_t)]
    view: Views,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (stage, take) = arguments.take.open()?;
    let profiles = arguments.overrides.open_all(&arguments.profile, ASPECT)?;
    files::spare(&arguments.take.inputs(&stage, &arguments.profile), Some(&arguments.output))?;
    warn_of_modes(&stage, &take, &profiles);
    let order = Order {
        stage: Arc::new(stage),
        take,
        profiles,
        path: arguments.output.clone(),
        size: arguments.size,
        fps: arguments.fps,
        from: arguments.from,
        to: arguments.to.unwrap_or(f64::INFINITY),
        views: arguments.view,
        replay: Replay::default(),
    };
    let clip = order.prepare()?;
    window::look_for_display()?;
    if arguments.fps.is_some_and(|asked| asked != clip.fps) {
        note(&format!("a GIF counts time in hundredths of a second, so it has {} frames a second", clip.fps));
    }
    let meter = Meter::new("clip");
    window::run("Boomlab: recording a clip", [360, 80], clip.record(move |share| meter.show(share)))
}

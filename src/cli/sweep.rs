//! `boomlab sweep`.

use std::fmt::Write;
use std::path::PathBuf;

use super::arguments::{OneProfile, Rate, SceneAndTake};
use super::output::{note, print};
use super::parsers::plot_file;
use super::warnings::{idle_warning, warn_of_modes};
use crate::analysis::{Score, evenly};
use crate::export::plots;
use crate::files::{self, Error, Result};
use crate::profile::Setting;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    take: SceneAndTake,
    #[command(flatten)]
    profile: OneProfile,
    /// The setting and its span, as in `timing.clip_time=0.1..1.0`
    #[arg(long, value_name = "SECTION.FIELD=FROM..TO")]
    vary: String,
    /// How many rows, both ends included
    #[arg(long, default_value_t = 20, value_parser = clap::value_parser!(u32).range(2..=10_000))]
    steps: u32,
    #[command(flatten)]
    rate: Rate,
    /// Also draw it, as PNG or SVG
    #[arg(long, value_name = "FILE", value_parser = plot_file)]
    plot: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (setting, span) =
        span(&arguments.vary).map_err(|error| error.in_file(format!("--vary {}", arguments.vary)))?;
    let ((stage, take), profile) =
        (arguments.take.open()?, arguments.profile.open(arguments.rate.screen.aspect)?);
    files::spare(&arguments.take.inputs(&stage, arguments.profile.argument()), arguments.plot.as_deref())?;
    warn_of_modes(&stage, &take, std::slice::from_ref(&profile));
    if let Some(warning) = idle_warning(&profile, setting) {
        note(&format!("warning: {warning}"));
    }
    let replay = arguments.rate.replay_of(&take)?;
    let rows = replay.sweep(&stage.world, &take, &profile, setting, &evenly(span, arguments.steps as usize));
    if let Some(path) = &arguments.plot {
        let title = format!("{} on {}: {}", profile.name, stage.scene().file.name, take.name);
        plots::sweep(title, setting, &rows, take.seconds()).save(path)?;
    }
    let mut csv = format!("{},{}\n", setting.path, Score::ALL.map(Score::key).join(","));
    for (value, scores) in &rows {
        let _ = writeln!(csv, "{value},{}", Score::ALL.map(|score| scores.json(score).to_string()).join(","));
    }
    print(&csv)
}

fn span(text: &str) -> Result<(&'static Setting, [f32; 2])> {
    let parts = text.split_once('=').and_then(|(path, span)| Some((path, span.split_once("..")?)));
    let Some((path, (from, to))) = parts else {
        return Err(
            Error::new("this is no span of a setting").remedy("write it as in timing.clip_time=0.1..1.0")
        );
    };
    let setting = files::find_setting(path.trim())?;
    if setting.range().is_none() {
        return Err(Error::new(format!("`{path}` is not a number"))
            .remedy("compare its values with `boomlab compare`"));
    }
    let end =
        |text: &str| files::parse_value(setting, text).map(|value| value.as_number().unwrap_or_default());
    Ok((setting, [end(from)?, end(to.trim_start_matches('='))?]))
}

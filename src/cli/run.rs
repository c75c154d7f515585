//! `boomlab run`.

use std::path::PathBuf;

use super::arguments::{OneProfile, Rate, SceneAndTake};
use super::output::{print, print_json};
use super::warnings::warn_of_modes;
use crate::analysis::Score;
use crate::export::table;
use crate::files::{self, Result};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    take: SceneAndTake,
    #[command(flatten)]
    profile: OneProfile,
    #[command(flatten)]
    rate: Rate,
    /// Write what the camera did on each frame, as CSV
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Print the scores as one flat JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let ((stage, take), profile) =
        (arguments.take.open()?, arguments.profile.open(arguments.rate.screen.aspect)?);
    files::spare(&arguments.take.inputs(&stage, arguments.profile.argument()), arguments.trace.as_deref())?;
    warn_of_modes(&stage, &take, std::slice::from_ref(&profile));
    let run = arguments.rate.replay_of(&take)?.run(&stage.world, &take, &profile);
    if let Some(path) = &arguments.trace {
        files::save(path, run.trace.to_csv(stage.scene(), &profile).as_bytes())?;
    }
    if arguments.json {
        return print_json(&run.scores.to_json().into());
    }
    let row = |score: Score| {
        vec![score.key().to_owned(), format!("{} {}", score.show(run.scores[score]), score.unit())]
    };
    print(&table(&Score::ALL.map(row)))
}

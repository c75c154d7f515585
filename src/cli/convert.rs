//! `boomlab convert`.

use std::path::PathBuf;

use super::log::Log;
use super::output::print;
use super::warnings::warn_of_take;
use crate::files::{self, Result};
use crate::take::Take;

#[derive(clap::Args)]
pub struct Arguments {
    /// A game's log, as CSV
    file: PathBuf,
    /// The take file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    log: Log,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    files::spare(std::slice::from_ref(&arguments.file), arguments.output.as_deref())?;
    let take = Take::read_log(&arguments.file, &arguments.log.conversion())?;
    warn_of_take(&take);
    arguments
        .output
        .as_ref()
        .map_or_else(|| print(&take.to_csv()), |path| files::save(path, take.to_csv().as_bytes()))
}

//! `boomlab export`.

use std::path::PathBuf;

use super::arguments::{Overrides, files_among};
use super::output::{note, print};
use crate::analysis::ASPECT;
use crate::export::Target;
use crate::files::{self, Result};

#[derive(clap::Args)]
pub struct Arguments {
    /// A preset or a RON file
    #[arg(default_value = "balanced")]
    profile: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    /// What to export it as
    #[arg(long, value_enum, default_value_t)]
    to: Target,
    /// Write it here instead of printing it
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // A profile may be rewritten in place, as long as it stays a profile.
    if arguments.to != Target::Ron {
        files::spare(&files_among([&arguments.profile]), arguments.output.as_deref())?;
    }
    let profile = arguments.overrides.open(&arguments.profile, ASPECT)?;
    if arguments.to != Target::Json
        && arguments.output.as_ref().is_some_and(|path| path.extension() == Some("json".as_ref()))
    {
        note("warning: the file will not be JSON; for that, add --to json");
    }
    match &arguments.output {
        Some(path) => arguments.to.save(&profile, path),
        None => print(&arguments.to.text(&profile)),
    }
}

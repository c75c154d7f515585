//! The command line: arguments here, then one file a command.

mod arguments;
mod audit;
mod check;
mod clip;
mod compare;
#[cfg(windows)]
mod console;
mod convert;
mod curve;
mod export;
mod info;
mod log;
mod output;
mod parsers;
mod report;
mod run;
mod summary;
mod sweep;
mod tour;
mod warnings;
mod window;

use std::io::Write;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::files::{Error, Result, terminal_text};

/// Tune how a third-person camera deals with walls. With no command, it opens the window.
#[derive(Parser)]
#[command(name = "boomlab", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Print d(α): one lap round the spawn, as CSV
    Curve(curve::Arguments),
    /// Replay a take and print its scores
    Run(run::Arguments),
    /// Print the scores of several profiles side by side, and the settings that differ
    Compare(compare::Arguments),
    /// Record profiles side by side as MP4 or GIF (needs a display)
    Clip(clip::Arguments),
    /// Replay every take at 30, 60 and 144 Hz against limits; exits with 1 if one is broken
    Check(check::Arguments),
    /// Print scores against one setting, as CSV
    Sweep(sweep::Arguments),
    /// Print one row for each profile over all takes, as a Markdown table
    Summary(summary::Arguments),
    /// Print what a scene holds
    Info(info::Arguments),
    /// Print a take of a plausible player's route through a level, as CSV
    Tour(tour::Arguments),
    /// Print a game's log as a take, in Boomlab's units and axes
    Convert(convert::Arguments),
    /// Find a level's trouble spots
    Audit(audit::Arguments),
    /// Write a review pack: a page with scores, plots, clips of the worst moments and the profiles
    Report(report::Arguments),
    /// Print a profile as RON, JSON or a sheet for an engine
    Export(export::Arguments),
}

/// Runs the program.
pub fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        // Its message may quote an argument, with any escape code in that.
        Err(error) if error.use_stderr() => {
            let _ = write!(std::io::stderr(), "{}", terminal_text(&error.render().to_string()));
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let done = |result: Result<()>| result.map(|()| ExitCode::SUCCESS);
    let result = match arguments.command {
        None => done(window::open(&arguments.window)),
        Some(Command::Curve(arguments)) => done(curve::run(&arguments)),
        Some(Command::Run(arguments)) => done(run::run(&arguments)),
        Some(Command::Compare(arguments)) => done(compare::run(&arguments)),
        Some(Command::Clip(arguments)) => done(clip::run(&arguments)),
        Some(Command::Check(arguments)) => check::run(&arguments),
        Some(Command::Sweep(arguments)) => done(sweep::run(&arguments)),
        Some(Command::Summary(arguments)) => done(summary::run(&arguments)),
        Some(Command::Info(arguments)) => done(info::run(&arguments)),
        Some(Command::Tour(arguments)) => done(tour::run(&arguments)),
        Some(Command::Convert(arguments)) => done(convert::run(&arguments)),
        Some(Command::Audit(arguments)) => done(audit::run(&arguments)),
        Some(Command::Report(arguments)) => done(report::run(&arguments)),
        Some(Command::Export(arguments)) => done(export::run(&arguments)),
    };
    result.unwrap_or_else(|error| ExitCode::from(report(&error)))
}

/// Prints `error`, and returns the exit status for it.
fn report(error: &Error) -> u8 {
    let _ = writeln!(std::io::stderr(), "{error}");
    2
}

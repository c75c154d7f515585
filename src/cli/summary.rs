//! `boomlab summary`.

use std::fmt::Write;
use std::path::PathBuf;

use rayon::prelude::*;

use super::arguments::{Overrides, open_scenes};
use super::output::print;
use crate::analysis::check::Case;
use crate::analysis::{ASPECT, Replay, Score};
use crate::files::{Result, markdown_text};

const COLUMNS: [Score; 14] = [
    Score::ClippedFrames,
    Score::HiddenSeconds,
    Score::Pops,
    Score::LargestStep,
    Score::Reversals,
    Score::RoomKept,
    Score::Snaps,
    Score::PullIns,
    Score::NeedlessPullIns,
    Score::Travel,
    Score::RushedSeconds,
    Score::CrowdedSeconds,
    Score::CoveredSeconds,
    Score::TurnedSeconds,
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Built-in scenes, scene files or mesh files [default: all built-in scenes]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// A preset or a RON file; may be repeated
    #[arg(long, default_values = [
        "balanced", "spring-arm", "unity-wall-clip", "cinemachine-follow", "cinemachine-deoccluder", "lyra",
    ])]
    profile: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
}

/// Counts and times are added up over all takes; the largest step is the largest of all, and room kept the mean.
pub fn run(arguments: &Arguments) -> Result<()> {
    let cases: Vec<_> = open_scenes(&arguments.scenes)?.iter().flat_map(Case::all_of).collect();
    let heading = |score: Score| match score.unit() {
        "" => score.label().to_owned(),
        unit => format!("{} ({unit})", score.label()),
    };
    let mut table = format!(
        "| Profile | {} |\n|---{}|\n",
        COLUMNS.map(heading).join(" | "),
        "|--:".repeat(COLUMNS.len())
    );
    for profile in arguments.overrides.open_all(&arguments.profile, ASPECT)? {
        let replay = |case: &Case| Replay::default().run(&case.stage.world, &case.take, &profile).scores;
        let all: Vec<_> = cases.par_iter().map(replay).collect();
        let cell = |score: Score| {
            let values = all.iter().map(|scores| scores[score]);
            match score {
                Score::LargestStep => format!("{:.2}", values.fold(0.0, f32::max)),
                Score::RoomKept => format!("{:.2}", values.sum::<f32>() / all.len() as f32),
                _ => score.show(values.sum()),
            }
        };
        let _ = writeln!(table, "| {} | {} |", markdown_text(&profile.name), COLUMNS.map(cell).join(" | "));
    }
    print(&table)
}

//! `boomlab check`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::{Arg, ArgMatches, Command};
use serde_json::json;

use super::arguments::{OneProfile, Screen, open_scenes};
use super::output::{print, print_json};
use super::parsers::number;
use super::warnings::{warn_of_misfit, warn_of_modes, warn_of_take};
use crate::analysis::check::{Bound, Case, DEFAULT_BOUNDS, Failure, Verdict, check};
use crate::analysis::{Better, Score};
use crate::export::{json_of, table};
use crate::files::{Result, one_line};
use crate::take::Take;

/// The scores in the table, whatever the limits.
const SHOWN: [Score; 5] =
    [Score::ClippedFrames, Score::HiddenSeconds, Score::Pops, Score::LargestStep, Score::RoomKept];
/// These come after the result, so that it keeps its column.
const PICTURE: [Score; 4] =
    [Score::Snaps, Score::NeedlessPullIns, Score::CrowdedSeconds, Score::CoveredSeconds];

#[derive(clap::Args)]
pub struct Arguments {
    /// Built-in scenes, scene files or mesh files [default: all built-in scenes]
    #[arg(value_name = "SCENE")]
    scenes: Vec<PathBuf>,
    /// A take file to replay as well, on each scene; may be repeated
    #[arg(long, value_name = "FILE")]
    take: Vec<PathBuf>,
    #[command(flatten)]
    log: super::log::Log,
    #[command(flatten)]
    profile: OneProfile,
    #[command(flatten)]
    screen: Screen,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    bounds: Bounds,
}

/// One flag for each score.
struct Bounds(Vec<Bound>);

fn flag(score: Score) -> String {
    format!(
        "{}-{}",
        if score.better() == Better::Lower { "max" } else { "min" },
        score.key().replace('_', "-")
    )
}

impl clap::Args for Bounds {
    fn augment_args(command: Command) -> Command {
        command.args(Score::ALL.map(|score| {
            let default = DEFAULT_BOUNDS.iter().find(|bound| bound.score == score);
            let default = default.map(|bound| format!(" [default: the scene's limit, else {}]", bound.value));
            Arg::new(score.key())
                .long(flag(score))
                .value_name("N")
                .value_parser(number(0.0..=1e9))
                .allow_negative_numbers(true)
                .help(score.help().to_owned() + &default.unwrap_or_default())
                .help_heading("Limits")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Bounds {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let bound = |score: Score| Some(Bound { score, value: *matches.get_one::<f64>(score.key())? as f32 });
        Ok(Self(Score::ALL.into_iter().filter_map(bound).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|bounds| *self = bounds)
    }
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let profile = arguments.profile.open(arguments.screen.aspect)?;
    let extra = arguments
        .take
        .iter()
        .map(|path| Take::read_log(path, &arguments.log.conversion()).map(Arc::new))
        .collect::<Result<Vec<_>>>()?;
    for take in &extra {
        warn_of_take(take);
    }
    let (mut cases, mut left_out) = (Vec::new(), Vec::new());
    for stage in open_scenes(&arguments.scenes)? {
        left_out.extend(
            stage
                .filed
                .iter()
                .filter(|filed| filed.take.is_err())
                .map(|filed| filed.stamp.path.display().to_string()),
        );
        cases.extend(Case::all_of(&stage));
        cases.extend(extra.iter().map(|take| Case { stage: stage.clone(), take: take.clone() }));
    }
    for case in &cases {
        warn_of_misfit(&case.stage, &case.take);
        warn_of_modes(&case.stage, &case.take, std::slice::from_ref(&profile));
    }
    let verdicts = check(&cases, &profile, &arguments.bounds.0, arguments.screen.aspect);
    let failed = verdicts.iter().filter(|verdict| !verdict.failures.is_empty()).count();
    let names =
        |verdict: &Verdict| (&cases[verdict.case].stage.scene().file.name, &cases[verdict.case].take.name);

    if arguments.json {
        let failure = |failure: &Failure| {
            let Failure { bound, value, t, object } = failure;
            json!({"score": bound.score.key(), "value": json_of(value), "limit": json_of(&bound.value), "t": t, "object": object})
        };
        let result = |verdict: &Verdict| {
            let ((scene, take), failures) =
                (names(verdict), verdict.failures.iter().map(failure).collect::<Vec<_>>());
            json!({"scene": scene, "take": take, "hz": verdict.hz as u32, "scores": verdict.scores.to_json(), "failures": failures})
        };
        let results: Vec<_> = verdicts.iter().map(result).collect();
        print_json(
            &json!({"profile": profile.name, "passed": failed == 0, "results": results, "left_out": left_out}),
        )?;
    } else {
        let head = ["scene", "take", "hz"]
            .into_iter()
            .chain(SHOWN.map(Score::key))
            .chain(["result"])
            .chain(PICTURE.map(Score::key));
        let mut rows = vec![head.map(String::from).collect()];
        rows.extend(verdicts.iter().map(|verdict| {
            let ((scene, take), failures) =
                (names(verdict), verdict.failures.iter().map(Failure::to_string).collect::<Vec<_>>());
            let result =
                if failures.is_empty() { "ok".to_owned() } else { format!("FAIL {}", failures.join("; ")) };
            let scores = SHOWN.map(|score| score.show(verdict.scores[score]));
            [scene.clone(), take.clone(), verdict.hz.to_string()]
                .into_iter()
                .chain(scores)
                .chain([result])
                .chain(PICTURE.map(|score| score.show(verdict.scores[score])))
                .collect()
        }));
        print(&format!(
            "{}\n{}: {} of {} replays are within the limits\n",
            table(&rows),
            one_line(&profile.name),
            verdicts.len() - failed,
            verdicts.len()
        ))?;
        left_out.iter().try_for_each(|path| {
            print(&format!("Not checked, since it cannot be read: {}\n", one_line(path)))
        })?;
    }
    Ok(ExitCode::from(u8::from(failed > 0)))
}

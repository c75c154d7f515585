//! `boomlab compare`.

use std::path::PathBuf;

use serde_json::json;

use super::arguments::{Overrides, Rate, SceneAndTake};
use super::output::{print, print_json};
use super::parsers::plot_file;
use super::warnings::warn_of_modes;
use crate::analysis::Score;
use crate::export::plots::{self, Quantity};
use crate::export::{json_of, table};
use crate::files::{self, Error, Result};
use crate::profile::{Profile, Setting};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    take: SceneAndTake,
    /// A preset or a RON file; give two or more
    #[arg(long, required = true)]
    profile: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    rate: Rate,
    /// Also draw d(t), as PNG or SVG
    #[arg(long, value_name = "FILE", value_parser = plot_file)]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.profile.len() < 2 {
        return Err(Error::new("there is only one profile to compare")
            .remedy("give --profile twice, or use `boomlab run`"));
    }
    let (stage, take) = arguments.take.open()?;
    let profiles = arguments.overrides.open_all(&arguments.profile, arguments.rate.screen.aspect)?;
    files::spare(&arguments.take.inputs(&stage, &arguments.profile), arguments.plot.as_deref())?;
    warn_of_modes(&stage, &take, &profiles);
    let runs = arguments.rate.replay_of(&take)?.run_all(&stage.world, &take, &profiles);
    let differences = Profile::differences(&profiles.iter().collect::<Vec<_>>());
    let lists = Profile::list_differences(&profiles.iter().collect::<Vec<_>>());
    let scene = &stage.scene().file.name;
    if let Some(path) = &arguments.plot {
        plots::over_time(format!("d(t) on {scene}: {}", take.name), &runs, Quantity::Distance, None)
            .save(path)?;
    }

    if arguments.json {
        let values = |setting: &Setting| {
            let pointer = format!("/{}", setting.path.replace('.', "/"));
            profiles.iter().map(|profile| json_of(profile).pointer(&pointer).cloned()).collect::<Vec<_>>()
        };
        let scores: Vec<_> = runs
            .iter()
            .map(|run| json!({"name": run.profile.name, "scores": run.scores.to_json()}))
            .collect();
        let mut differences: serde_json::Map<_, _> =
            differences.iter().map(|setting| (setting.path.to_owned(), json!(values(setting)))).collect();
        for list in ["by_pitch", "modes"] {
            let values: Vec<_> = profiles.iter().map(|profile| json_of(profile)[list].take()).collect();
            if values.iter().any(|value| *value != values[0]) {
                differences.insert(list.to_owned(), values.into());
            }
        }
        return print_json(
            &json!({"scene": scene, "take": take.name, "profiles": scores, "differences": differences}),
        );
    }

    let row = |head: &str, cells: Vec<String>| [vec![head.to_owned()], cells].concat();
    let mut rows =
        vec![row("score (* is best)", profiles.iter().map(|profile| profile.name.clone()).collect())];
    rows.extend(Score::ALL.map(|score| {
        let values: Vec<_> = runs.iter().map(|run| run.scores[score]).collect();
        let cell = |(&value, best)| score.show(value) + if best { " *" } else { "" };
        row(score.key(), values.iter().zip(score.best_of(&values)).map(cell).collect())
    }));
    rows.push(Vec::new());
    rows.push(row(
        if differences.is_empty() && lists.is_empty() {
            "no setting differs"
        } else {
            "settings that differ"
        },
        Vec::new(),
    ));
    rows.extend(
        differences.iter().map(|setting| {
            row(setting.path, profiles.iter().map(|profile| profile.shown(setting)).collect())
        }),
    );
    rows.extend(lists.into_iter().map(|(path, values)| row(&path, values)));
    print(&table(&rows))
}

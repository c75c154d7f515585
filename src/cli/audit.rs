//! `boomlab audit`.

use std::path::PathBuf;

use serde_json::json;

use super::arguments::{OneProfile, OneScene};
use super::output::{Meter, note, print, print_json};
use super::parsers::{number, plot_file};
use crate::analysis::audit::{Audit, Finding, INCOMPLETE, NO_FLOOR, Trouble, audit};
use crate::analysis::{ASPECT, Progress};
use crate::export::{json_of, plots, table};
use crate::files::{self, Error, Result};
use crate::physics::Patch;
use crate::scene::Scene;

/// How many findings the table lists. The JSON has all.
const LISTED: usize = 30;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: OneScene,
    #[command(flatten)]
    profile: OneProfile,
    /// Metres between spots
    #[arg(long, default_value_t = 1.0, value_parser = number(0.1..=20.0), allow_negative_numbers = true)]
    spacing: f64,
    /// Also draw a heat map, as PNG or SVG
    #[arg(long, value_name = "FILE", value_parser = plot_file)]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (stage, profile) = (arguments.scene.open()?, arguments.profile.open(ASPECT)?);
    files::spare(&arguments.scene.inputs(&stage, arguments.profile.argument()), arguments.plot.as_deref())?;
    let progress = Progress::default();
    let audit = Meter::new("audit")
        .during(|| audit(&stage, &profile, arguments.spacing as f32, &progress), || progress.share())
        .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    let Some(audit) = audit.filter(|audit| !audit.spots.is_empty()) else {
        return Err(Error::new(NO_FLOOR).remedy("set `spawn` in a scene file, or place it in the window"));
    };
    if !audit.is_complete {
        note(&format!("warning: {INCOMPLETE}"));
    }
    let scene = stage.scene();
    if let Some(path) = &arguments.plot {
        plots::heat_map(format!("{} on {}", profile.name, scene.file.name), &audit, scene).save(path)?;
    }
    if arguments.json { print_json(&as_json(&audit, scene)) } else { print(&as_text(&audit, scene)) }
}

fn as_json(audit: &Audit, scene: &Scene) -> serde_json::Value {
    let finding = |finding @ Finding { worst, feet, spots }: &Finding| {
        json!({
                   "object": scene.name_of(Some(worst.object)),
                   "trouble": worst.trouble.key(),
                   "spots": spots,
                   "worst": json_of(&worst.amount),
                   "position": json_of(&feet.to_array()),
        "motion": finding.motion(),
               })
    };
    let patch =
        |patch: &Patch| json!({"area": json_of(&patch.area), "position": json_of(&patch.feet.to_array())});
    let troubled: serde_json::Map<_, _> = Trouble::ALL
        .into_iter()
        .map(|trouble| (trouble.key().to_owned(), audit.spots_with(trouble).into()))
        .collect();
    json!({
           "scene": scene.file.name,
           "spacing": json_of(&audit.spacing),
           "spots": audit.spots.len(),
           "complete": audit.is_complete,
           "walks": audit.walks,
    "unreached_area": json_of(&audit.unreached_area()),
    "unreached": audit.unreached.iter().map(patch).collect::<Vec<_>>(),
           "troubled_spots": troubled,
           "findings": audit.findings.iter().map(finding).collect::<Vec<_>>(),
       })
}

fn as_text(audit: &Audit, scene: &Scene) -> String {
    let mut text = format!("{}\n", audit.summary());
    text.extend(audit.unreached_words().map(|words| words + "\n"));
    if audit.findings.is_empty() {
        return text;
    }
    let mut rows = vec![["trouble", "object", "spots", "worst", "at", "motion"].map(String::from).to_vec()];
    rows.extend(audit.findings.iter().take(LISTED).map(|finding @ Finding { worst, feet, spots }| {
        let object = scene.name_of(Some(worst.object)).to_owned();
        vec![
            worst.trouble.key().into(),
            object,
            spots.to_string(),
            worst.trouble.describe(worst.amount),
            format!("{feet:.1}"),
            finding.motion().into(),
        ]
    }));
    let advice = Trouble::ALL.into_iter().filter(|&trouble| audit.spots_with(trouble) > 0);
    let advice: Vec<_> =
        advice.map(|trouble| vec![trouble.key().to_owned(), trouble.advice().to_owned()]).collect();
    text += &["", &table(&rows), &table(&advice)].join("\n");
    text
}

//! `boomlab report`.

use std::path::PathBuf;
use std::sync::Arc;

use super::arguments::{OneScene, Overrides, Screen};
use super::output::{Meter, note, print};
use super::warnings::{warn_of_misfit, warn_of_modes};
use crate::analysis::Replay;
use crate::files::{Error, Result, one_line};
use crate::render::report::{BEFORE_CLIPS, Folder, Headway, Order, Pack};
use crate::render::window;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    scene: OneScene,
    /// A preset or a RON file; up to four, of which the first is audited
    #[arg(long, default_value = "balanced")]
    profile: Vec<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    #[command(flatten)]
    screen: Screen,
    /// The folder to write; it is made if need be
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let stage = Arc::new(arguments.scene.open()?);
    let profiles = arguments.overrides.open_all(&arguments.profile, arguments.screen.aspect)?;
    for take in stage.takes() {
        warn_of_misfit(&stage, take);
        warn_of_modes(&stage, take, &profiles);
    }
    let with_clips = window::look_for_display().is_ok();
    if !with_clips {
        note(
            "warning: there is no display, so the pack has no clips. On a server, put `xvfb-run -a` before the command",
        );
    }
    let (takes, replay) =
        (stage.takes().to_vec(), Replay { aspect: arguments.screen.aspect, ..Replay::default() });
    let inputs = arguments.scene.inputs(&stage, &arguments.profile);
    let order = Order {
        inputs,
        stage,
        takes,
        profiles,
        folder: arguments.output.clone(),
        replay,
        audit: None,
        with_clips,
    };
    let (meter, headway) = (Meter::new("report"), Headway::default());
    let prepared = meter.during(|| order.prepare(&headway), || BEFORE_CLIPS * headway.share());
    let Pack { clips, folder } =
        prepared.map_err(|_| Error::new("the review pack failed; this is a fault in Boomlab"))??;
    if clips.is_empty() {
        return publish(folder);
    }
    window::run("Boomlab: writing a review pack", [360, 80], async move {
        let each = (1.0 - BEFORE_CLIPS) / clips.len() as f32;
        for (index, clip) in clips.into_iter().enumerate() {
            clip.prepare()?.record(|share| meter.show(BEFORE_CLIPS + each * (index as f32 + share))).await?;
        }
        drop(meter);
        publish(folder)
    })
}

fn publish(folder: Folder) -> Result<()> {
    print(&format!("{}\n", one_line(&folder.publish()?.to_string_lossy())))
}

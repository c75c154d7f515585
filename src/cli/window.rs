//! `boomlab` with no command.

use std::path::PathBuf;

use clap::CommandFactory;

use super::arguments::{Overrides, size};
use crate::app::{self, App, Start, Store};
use crate::files::{Error, Origin, Result, nearest_name};
use crate::render::window;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in scene, a scene file or a mesh file
    #[arg(default_value = "corner")]
    scene: PathBuf,
    /// A preset or a RON file
    #[arg(long, default_value = "balanced")]
    profile: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
    /// One of the scene's takes, or a CSV file [default: the scene's first]
    #[arg(long)]
    take: Option<PathBuf>,
    /// A preset or a RON file to pin as B
    #[arg(long, value_name = "PROFILE")]
    pin: Option<PathBuf>,
    /// Start paused, this many seconds into the take
    #[arg(long, value_name = "S", value_parser = super::arguments::number(0.0..=1e6))]
    at: Option<f64>,
    /// The window's size in pixels
    #[arg(long, default_value = "1360x820", value_parser = size)]
    size: [u32; 2],
}

pub fn open(arguments: &Arguments) -> Result<()> {
    let scene = Origin::of_argument(&arguments.scene);
    if let Origin::BuiltIn(name) = &scene
        && crate::scene::BUILT_IN.iter().all(|(known, _)| known != name)
        && let Some(command) =
            nearest_name(name, super::Arguments::command().get_subcommands().map(clap::Command::get_name))
    {
        return Err(Error::new(format!("there is no scene or command called `{name}`"))
            .remedy(format!("did you mean `{command}`?")));
    }
    let start = Start {
        scene,
        profile: Origin::of_argument(&arguments.profile),
        take: arguments.take.as_ref().map(Origin::of_argument),
        pin: arguments.pin.as_ref().map(Origin::of_argument),
        paused_at: arguments.at,
    };
    let app = App::new(&start, Store::of_user(), |profile| arguments.overrides.apply(profile))?;
    window::look_for_display()?;
    window::run("Boomlab", arguments.size.map(|side| side.clamp(320, 8192) as i32), app::run(app))
}

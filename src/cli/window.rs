//! `boomlab` with no command.

use std::path::PathBuf;

use clap::CommandFactory;

use super::arguments::Overrides;
use super::parsers::size;
use crate::app::{self, App, Start, Store};
use crate::files::{Error, Origin, Result, nearest_name};
use crate::render::window;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in scene, a scene file or a mesh file [default: corner; with no argument but --size, the window
    /// reopens where it was left]
    scene: Option<PathBuf>,
    /// A preset or a RON file [default: balanced]
    #[arg(long)]
    profile: Option<PathBuf>,
    #[command(flatten)]
    overrides: Overrides,
    /// One of the scene's takes, or a CSV file [default: the scene's first]
    #[arg(long)]
    take: Option<PathBuf>,
    /// A preset or a RON file to pin as B
    #[arg(long, value_name = "PROFILE")]
    pin: Option<PathBuf>,
    /// Start paused, this many seconds into the take
    #[arg(long, value_name = "S", value_parser = super::parsers::number(0.0..=1e6))]
    at: Option<f64>,
    /// The window's size in pixels [default: 1360x820]
    #[arg(long, value_parser = size)]
    size: Option<[u32; 2]>,
}

pub fn open(arguments: &Arguments) -> Result<()> {
    #[cfg(windows)]
    super::console::close_if_unshared();
    let or = |argument: &Option<PathBuf>, usual: &str| {
        Origin::of_argument(argument.as_deref().unwrap_or(usual.as_ref()))
    };
    let scene = or(&arguments.scene, "corner");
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
        profile: or(&arguments.profile, "balanced"),
        take: arguments.take.as_ref().map(Origin::of_argument),
        pin: arguments.pin.as_ref().map(Origin::of_argument),
        paused_at: arguments.at,
    };
    let names_nothing =
        [&arguments.scene, &arguments.profile, &arguments.take, &arguments.pin].iter().all(|it| it.is_none());
    let (reopens, store) =
        (names_nothing && arguments.at.is_none() && arguments.overrides.is_empty(), Store::of_user());
    let bookmark = store.bookmark();
    let size = arguments
        .size
        .or(bookmark.as_ref().and_then(|bookmark| bookmark.window_size).filter(|_| reopens))
        .unwrap_or([1360, 820]);
    let mut app = App::new(&start, store, |profile| arguments.overrides.apply(profile))?;
    window::look_for_display()?;
    match bookmark {
        Some(mut bookmark) if reopens => {
            bookmark.window_size.take_if(|_| arguments.size.is_some());
            app.go_back_to(bookmark);
        }
        Some(bookmark) => app.go_on_checking(bookmark),
        None => {}
    }
    window::run("Boomlab", size.map(|side| side.clamp(320, 8192) as i32), app::run(app))
}

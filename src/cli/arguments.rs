//! Arguments that several commands share.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::log::Log;
use super::output::note;
use super::parsers::{aspect, number};
use super::warnings::{idle_warning, warn_of_misfit, warn_of_take};
use crate::analysis::Replay;
use crate::files::{self, Error, Opened, Origin, Result};
use crate::profile::{Profile, Setting};
use crate::scene::BUILT_IN;
use crate::take::{Stage, Take};

/// The most frames in one replay: an hour at 240 Hz.
const MAX_FRAMES: f64 = 864_001.0;

#[derive(Args)]
pub struct Overrides {
    /// Change a setting of every profile named, as in `timing.clip_time=0.4`; may be repeated
    #[arg(long, value_name = "SECTION.FIELD=VALUE")]
    set: Vec<String>,
    /// Give every profile the first one's rig and lens, so that only the collision differs
    #[arg(long)]
    match_rig: bool,
}

impl Overrides {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty()
    }

    pub fn apply(&self, profile: &mut Profile) -> Result<()> {
        let assign = |assignment| {
            files::assign(profile, assignment).map_err(|error| error.in_file(format!("--set {assignment}")))
        };
        self.set.iter().map(String::as_str).try_for_each(assign)?;
        profile.check().map_err(|flaw| Error::new(flaw.cause).remedy(flaw.remedy).in_file("--set"))
    }

    /// A warning for each change that does nothing to `profile`.
    fn idle(&self, profile: &Profile) -> impl Iterator<Item = String> {
        self.set.iter().filter_map(|assignment| {
            idle_warning(profile, Setting::named(assignment.split_once('=')?.0.trim())?)
        })
    }

    /// Opens a profile and changes it. Its warnings go to standard error.
    pub fn open(&self, profile: &PathBuf, aspect: f32) -> Result<Profile> {
        let Opened { value: mut profile, warning } = files::read_profile(&Origin::of_argument(profile))?;
        self.apply(&mut profile)?;
        for warning in warning.into_iter().chain(self.idle(&profile)).chain(profile.warnings(aspect)) {
            note(&format!("warning: {}: {warning}", profile.name));
        }
        Ok(profile)
    }

    /// Opens several profiles. Where two have one name, each is called by its argument.
    pub fn open_all(&self, arguments: &[PathBuf], aspect: f32) -> Result<Vec<Profile>> {
        let mut profiles =
            arguments.iter().map(|profile| self.open(profile, aspect)).collect::<Result<Vec<_>>>()?;
        if let Some((first, others)) = profiles.split_first_mut().filter(|_| self.match_rig) {
            for other in others {
                *other = other.on_the_rig_of(first);
            }
        }
        let names: Vec<_> = profiles.iter().map(|profile| profile.name.clone()).collect();
        for (profile, argument) in profiles.iter_mut().zip(arguments) {
            if names.iter().filter(|name| **name == profile.name).count() > 1 {
                profile.name = format!("{} ({})", profile.name, Origin::of_argument(argument));
            }
        }
        Ok(profiles)
    }
}

/// The files among some arguments, which may also be the names of built-in things.
pub fn files_among<'a>(arguments: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
    arguments.into_iter().filter(|argument| Origin::of_argument(argument).path().is_some()).cloned().collect()
}

#[derive(Args)]
pub struct OneProfile {
    /// A preset or a RON file
    #[arg(long, default_value = "balanced")]
    profile: PathBuf,
    #[command(flatten)]
    overrides: Overrides,
}

impl OneProfile {
    pub fn open(&self, aspect: f32) -> Result<Profile> {
        self.overrides.open(&self.profile, aspect)
    }

    pub fn argument(&self) -> &[PathBuf] {
        std::slice::from_ref(&self.profile)
    }
}

#[derive(Args)]
pub struct OneScene {
    /// A built-in scene, a scene file or a mesh file
    scene: PathBuf,
}

impl OneScene {
    pub fn open(&self) -> Result<Stage> {
        open_scene(&self.scene)
    }

    /// Every file that a command reads: the scene with its meshes and takes, and those among `others`.
    pub fn inputs(&self, stage: &Stage, others: &[PathBuf]) -> Vec<PathBuf> {
        let mut inputs = files_among(others.iter().chain([&self.scene]));
        inputs.extend(stage.stamps().map(|stamp| stamp.path.clone()));
        inputs
    }
}

#[derive(Args)]
pub struct SceneAndTake {
    #[command(flatten)]
    scene: OneScene,
    /// One of the scene's takes, or a CSV file [default: the scene's first]
    #[arg(long)]
    take: Option<PathBuf>,
    #[command(flatten)]
    log: Log,
}

impl SceneAndTake {
    pub fn open(&self) -> Result<(Stage, Arc<Take>)> {
        let stage = self.scene.open()?;
        let origin = self.take.as_ref().map(Origin::of_argument);
        let take = stage.take_as(origin.as_ref(), &self.log.conversion())?;
        // The scene's own takes have been warned of as it opened.
        if let Some(Origin::File(_)) = origin {
            warn_of_take(&take);
        }
        warn_of_misfit(&stage, &take);
        Ok((stage, take))
    }

    /// As [`OneScene::inputs`], with the take.
    pub fn inputs(&self, stage: &Stage, others: &[PathBuf]) -> Vec<PathBuf> {
        self.scene.inputs(stage, &[self.take.as_slice(), others].concat())
    }
}

fn open_scene(scene: &Path) -> Result<Stage> {
    let stage = Stage::open(&Origin::of_argument(scene))?;
    for complaint in stage.scene().warnings.iter().chain(&stage.complaints()) {
        note(&format!("warning: {}: {complaint}", stage.scene().file.name));
    }
    stage.filed.iter().flat_map(|filed| &filed.take).for_each(|take| warn_of_take(take));
    Ok(stage)
}

/// The scenes named, or all built-in ones.
pub fn open_scenes(scenes: &[PathBuf]) -> Result<Vec<Arc<Stage>>> {
    let built_in = BUILT_IN.map(|(name, _)| PathBuf::from(name));
    let scenes = if scenes.is_empty() { &built_in } else { scenes };
    scenes.iter().map(|scene| open_scene(scene).map(Arc::new)).collect()
}

#[derive(Args)]
pub struct Screen {
    /// The screen's shape, as in 21:9 or 2.33
    #[arg(long, default_value = "16:9", value_parser = aspect)]
    pub aspect: f32,
}

#[derive(Args)]
pub struct Rate {
    /// Frames a second, from 1 to 2000
    #[arg(long, default_value_t = 60.0, value_parser = number(1.0..=2000.0), allow_negative_numbers = true)]
    hz: f64,
    #[command(flatten)]
    pub screen: Screen,
}

impl Rate {
    pub fn replay_of(&self, take: &Take) -> Result<Replay> {
        if take.seconds() * self.hz > MAX_FRAMES {
            let cause = format!("{:.0} s at {} Hz is over {MAX_FRAMES} frames", take.seconds(), self.hz);
            return Err(Error::new(cause).remedy("lower --hz, or trim the take"));
        }
        Ok(Replay { hz: self.hz, aspect: self.screen.aspect, ..Replay::default() })
    }
}

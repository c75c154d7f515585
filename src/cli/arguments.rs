//! Arguments that several commands share.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::log::Log;
use super::output::note;
use crate::analysis::{ASPECT, Diagnosis, Replay, diagnose, misfit, missing_modes};
use crate::export::chart::check_plot_path;
use crate::files::{self, Error, Origin, Result};
use crate::profile::{Profile, Setting};
use crate::scene::BUILT_IN;
use crate::take::{Conversion, Stage, Take, home_of};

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
        let mut profile = files::open_profile(&Origin::of_argument(profile))?;
        self.apply(&mut profile)?;
        for warning in self.idle(&profile).chain(profile.warnings(aspect)) {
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
        let take =
            stage.take_as(self.take.as_ref().map(Origin::of_argument).as_ref(), &self.log.conversion())?;
        warn_of_take(&take);
        warn_of_misfit(&stage, &take);
        Ok((stage, take))
    }
}

pub fn warn_of_take(take: &Take) {
    if let Some(warning) = &take.warning {
        note(&format!("warning: {}: {warning}", take.name));
    }
}

pub fn warn_of_misfit(stage: &Stage, take: &Take) {
    if let Some(Diagnosis { words, cure }) = diagnose(&stage.world, take) {
        let advice = match cure.flags() {
            flags if flags.is_empty() => "Leave out the --log flags".to_owned(),
            flags if take.conversion == Conversion::default() => format!("To convert it, add {flags}"),
            flags => format!("In place of its --log flags, use {flags}"),
        };
        note(&format!("warning: {}: {words}. {advice}", take.name));
    } else if let Some(sign) = misfit(&stage.world, take) {
        let is_opened = |file: &&PathBuf| !stage.scene().file.take_files.contains(file);
        let home = take.file.as_ref().filter(is_opened).and_then(|file| home_of(file, &[]));
        let hint =
            home.as_ref().and_then(Origin::path).map(|home| format!(". Is it for {}?", home.display()));
        let (take, scene) = (&take.name, &stage.scene().file.name);
        note(&format!("warning: {take} does not fit {scene}: {sign}{}", hint.unwrap_or_default()));
    }
}

pub fn warn_of_modes(stage: &Stage, take: &Take, profiles: &[Profile]) {
    for profile in profiles {
        for warning in missing_modes(stage.scene(), take, profile) {
            note(&format!("warning: {} on {}: {warning}", profile.name, take.name));
        }
    }
}

/// A warning, if changing `setting` does nothing to `profile`.
pub fn idle_warning(profile: &Profile, setting: &Setting) -> Option<String> {
    Some(format!("{} has no effect. {}", setting.path, profile.why_idle(setting)?))
}

fn open_scene(scene: &Path) -> Result<Stage> {
    let stage = Stage::open(&Origin::of_argument(scene))?;
    for complaint in stage.scene().warnings.iter().chain(&stage.complaints()) {
        note(&format!("warning: {}: {complaint}", stage.scene().file.name));
    }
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

/// A parser for a number within `range`.
pub fn number(range: RangeInclusive<f64>) -> impl Fn(&str) -> std::result::Result<f64, String> + Clone {
    move |text| {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("use a number from {} to {}", range.start(), range.end()))
    }
}

fn aspect(text: &str) -> std::result::Result<f32, String> {
    let (width, height) = text.split_once([':', 'x', '/']).unwrap_or((text, "1"));
    let ratio = width.trim().parse::<f32>().ok().zip(height.trim().parse::<f32>().ok()).map(|(w, h)| w / h);
    ratio
        .filter(|ratio| (0.1..=10.0).contains(ratio))
        .ok_or_else(|| format!("use a ratio such as 16:9 or {ASPECT:.2}"))
}

/// A parser for a plot's file, so that a wrong extension is refused before the work is done.
pub fn plot_file(text: &str) -> std::result::Result<PathBuf, String> {
    check_plot_path(text.as_ref())
        .map(|()| text.into())
        .map_err(|error| format!("{}; use .png or .svg", error.cause()))
}

/// A parser for a size in pixels.
pub fn size(text: &str) -> std::result::Result<[u32; 2], String> {
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
    sides.ok_or_else(|| "write it as in 1280x720".to_owned())
}

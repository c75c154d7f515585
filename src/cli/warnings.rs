//! Warnings about a take or a profile, which never stop a command.

use std::path::PathBuf;

use super::output::note;
use crate::analysis::{Diagnosis, diagnose, misfit, missing_modes};
use crate::files::Origin;
use crate::profile::{Profile, Setting};
use crate::take::{Conversion, Stage, Take, home_of};

pub fn warn_of_take(take: &Take) {
    if let Some(warning) = take.named_warning() {
        note(&format!("warning: {warning}"));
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

//! The limits on what a profile may say.

use std::ops::RangeInclusive;

use super::{Profile, Setting};

pub(crate) const MOST_MODES: usize = 64;
pub(crate) const MOST_KEYS: usize = 32;
pub(crate) const BLEND_TIME: RangeInclusive<f32> = 0.0..=10.0;
/// The ranges of a pitch key's fields.
pub(crate) const KEY_PITCH: RangeInclusive<f32> = -90.0..=90.0;
pub(crate) const KEY_SCALE: RangeInclusive<f32> = 0.05..=10.0;
pub(crate) const KEY_LIFT: RangeInclusive<f32> = -25.0..=25.0;
pub(crate) const KEY_FOV: RangeInclusive<f32> = -90.0..=90.0;

/// Something wrong with a profile.
pub(crate) struct Flaw {
    /// The fields that lead to it. `#2` is the second item of a list.
    pub place: Vec<String>,
    pub cause: String,
    pub remedy: String,
}

fn flaw(place: &[&str], cause: String, remedy: impl Into<String>) -> Result<(), Flaw> {
    Err(Flaw { place: place.iter().map(ToString::to_string).collect(), cause, remedy: remedy.into() })
}

fn within(place: [&str; 3], owner: &str, value: f32, range: RangeInclusive<f32>) -> Result<(), Flaw> {
    if range.contains(&value) {
        return Ok(());
    }
    let cause = format!("`{}` of {owner} is {value}, which is out of range", place[2]);
    flaw(&place, cause, format!("use {} to {}", range.start(), range.end()))
}

impl Profile {
    /// Finds the first flaw. A mode's overrides need no check, since none can be made out of range.
    pub(crate) fn check(&self) -> Result<(), Flaw> {
        for setting in Setting::all() {
            let value = (setting.get)(self);
            if !setting.allows(&value) {
                let cause = format!("`{}` is {value}, which is out of range", setting.path);
                return flaw(
                    &[setting.section(), setting.field()],
                    cause,
                    format!("use {}", setting.accepts()),
                );
            }
        }
        self.check_pitch_limits(&["rig"], "")?;
        self.check_keys()?;
        self.check_modes()
    }

    fn check_pitch_limits(&self, place: &[&str], whose: &str) -> Result<(), Flaw> {
        let (min, max) = (self.rig.min_pitch, self.rig.max_pitch);
        if min <= max {
            return Ok(());
        }
        let cause = format!("{whose}`rig.min_pitch` is {min}, which is above `rig.max_pitch`, {max}");
        flaw(place, cause, "make the minimum the lower; positive pitch raises the camera")
    }

    fn check_keys(&self) -> Result<(), Flaw> {
        if self.by_pitch.len() > MOST_KEYS {
            return flaw(&["by_pitch"], format!("`by_pitch` has over {MOST_KEYS} keys"), "remove some");
        }
        for (index, key) in self.by_pitch.iter().enumerate() {
            let (item, owner) = (format!("#{}", index + 1), format!("key {} of `by_pitch`", index + 1));
            within(["by_pitch", &item, "pitch"], &owner, key.pitch, KEY_PITCH)?;
            within(["by_pitch", &item, "distance_scale"], &owner, key.distance_scale, KEY_SCALE)?;
            within(["by_pitch", &item, "lift"], &owner, key.lift, KEY_LIFT)?;
            within(["by_pitch", &item, "extra_fov"], &owner, key.extra_fov, KEY_FOV)?;
            if let Some(last) = self.by_pitch[..index].last().filter(|last| last.pitch >= key.pitch) {
                let cause =
                    format!("{owner} is out of order: its pitch of {} follows {}", key.pitch, last.pitch);
                return flaw(
                    &["by_pitch", &item, "pitch"],
                    cause,
                    "give each key a higher pitch than the last",
                );
            }
        }
        Ok(())
    }

    fn check_modes(&self) -> Result<(), Flaw> {
        if self.modes.len() > MOST_MODES {
            return flaw(&["modes"], format!("there are over {MOST_MODES} modes"), "remove some");
        }
        for (index, mode) in self.modes.iter().enumerate() {
            let (item, name) = (format!("#{}", index + 1), mode.name.as_str());
            let place = ["modes", &item, "name"];
            if name.is_empty() {
                return flaw(
                    &place,
                    format!("mode {} has no name", index + 1),
                    "name it; no name means the base",
                );
            } else if name.trim() != name {
                return flaw(
                    &place,
                    format!("the name of mode {name:?} starts or ends with a space"),
                    "remove it",
                );
            } else if self.modes[..index].iter().any(|other| other.name == name) {
                return flaw(&place, format!("two modes are called {name:?}"), "rename or remove one");
            }
            within(["modes", &item, "blend_time"], &format!("mode {name:?}"), mode.blend_time, BLEND_TIME)?;
            self.in_mode(mode)
                .check_pitch_limits(&["modes", &item, "set"], &format!("in mode {name:?}, "))?;
        }
        Ok(())
    }
}

//! Modes: named overrides of a profile's numbers.

use std::fmt;

use serde::de::{DeserializeSeed, Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::sections::PATHS;
use super::{Profile, ProfileError, Setting};

/// Named overrides of a profile's numbers, as for aiming. A game selects one with
/// `Input::with_mode`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Mode {
    /// No two modes of a profile share one.
    pub name: String,
    /// Seconds that the blend into it takes, and the blend from it back to the base.
    #[serde(default = "usual_blend_time")]
    pub blend_time: f32,
    #[serde(default)]
    set: Overrides,
}

fn usual_blend_time() -> f32 {
    0.5
}

/// A mode's name, boiled down so that it can be copied: its 64-bit FNV-1a hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ModeId(u64);

impl ModeId {
    /// The id of the empty name, which stands for the profile's own values.
    pub const BASE: Self = Self(0xcbf2_9ce4_8422_2325);

    pub fn of(name: &str) -> Self {
        Self(
            name.bytes()
                .fold(Self::BASE.0, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)),
        )
    }
}

impl Mode {
    /// A mode that overrides nothing yet.
    pub fn new(name: impl Into<String>, blend_time: f32) -> Self {
        Self { name: name.into(), blend_time, set: Overrides::default() }
    }

    /// Overrides the number at `path`, such as `rig.distance`.
    ///
    /// # Errors
    ///
    /// If no number has that path, or `value` is out of its range.
    pub fn set(&mut self, path: &str, value: f32) -> Result<(), ProfileError> {
        let setting =
            Setting::named(path).ok_or_else(|| ProfileError::new(format!("there is no `{path}`")))?;
        can_be_overridden(setting).and_then(|()| fits(setting, value)).map_err(ProfileError::new)?;
        self.put(setting, Some(value));
        Ok(())
    }

    /// Sets an override, or with `None` takes it away.
    pub(crate) fn put(&mut self, setting: &'static Setting, value: Option<f32>) {
        self.set.0.retain(|(other, _)| *other != setting);
        self.set.0.extend(value.map(|value| (setting, value)));
        self.set.0.sort_by_key(|(setting, _)| PATHS.iter().position(|path| *path == setting.path));
    }

    pub(crate) fn get(&self, path: &str) -> Option<f32> {
        self.overrides().find(|(setting, _)| setting.path == path).map(|(_, value)| value)
    }

    /// The settings that the mode overrides and their values, in the order of a saved profile.
    pub(crate) fn overrides(&self) -> impl Iterator<Item = (&'static Setting, f32)> + '_ {
        self.set.0.iter().copied()
    }
}

impl Profile {
    pub(crate) fn mode(&self, id: ModeId) -> Option<&Mode> {
        self.modes.iter().find(|mode| id != ModeId::BASE && ModeId::of(&mode.name) == id)
    }

    /// The profile with the overrides of `mode` in place of its own values.
    pub(crate) fn in_mode(&self, mode: &Mode) -> Self {
        let mut profile = self.clone();
        mode.overrides().for_each(|(setting, value)| (setting.put)(&mut profile, setting.value_near(value)));
        profile
    }
}

fn can_be_overridden(setting: &Setting) -> Result<(), String> {
    setting
        .range()
        .map(drop)
        .ok_or_else(|| format!("a mode can only set numbers, and `{}` is none", setting.path))
}

fn fits(setting: &Setting, value: f32) -> Result<(), String> {
    let near = setting.value_near(value);
    (setting.allows(&near) && near.as_number() == Some(value))
        .then_some(())
        .ok_or_else(|| format!("`{}` is {value}, and must be {}", setting.path, setting.accepts()))
}

/// A map from paths to numbers. It is checked as it is read, so that an error has the reader's own place.
#[derive(Clone, Debug, Default, PartialEq)]
struct Overrides(Vec<(&'static Setting, f32)>);

impl Serialize for Overrides {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(setting, value)| (setting.path, value)))
    }
}

impl<'de> Deserialize<'de> for Overrides {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Overrides {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map such as {\"rig.distance\": 1.5}")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        let mut mode = Mode::new("", 0.0);
        while let Some(setting) = map.next_key_seed(NewPath(&mode))? {
            let value = map.next_value()?;
            fits(setting, value).map_err(Error::custom)?;
            mode.put(setting, Some(value));
        }
        Ok(mode.set)
    }
}

/// Reads the path of a number that the mode does not set yet.
struct NewPath<'a>(&'a Mode);

impl<'de> DeserializeSeed<'de> for NewPath<'_> {
    type Value = &'static Setting;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
        let path = String::deserialize(input)?;
        let setting = Setting::named(&path).ok_or_else(|| Error::unknown_field(&path, PATHS))?;
        can_be_overridden(setting).map_err(Error::custom)?;
        self.0.get(&path).map_or(Ok(setting), |_| Err(Error::duplicate_field(setting.path)))
    }
}

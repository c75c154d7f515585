//! Profiles in and out of RON.

use std::fmt::{self, Write};

use serde::Deserialize;

use super::{Profile, Setting, Value};

/// The newest profile format.
pub(crate) const VERSION: u32 = 2;

/// Why a text is not a valid profile. `Display` names the place and the cause.
#[derive(Clone, Debug, PartialEq)]
pub struct ProfileError(String);

impl fmt::Display for ProfileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for ProfileError {}

/// A profile's version alone, so that a newer file is refused as newer and not for a field it adds.
#[derive(Deserialize)]
#[serde(rename = "Profile")]
struct Versioned {
    version: u32,
}

fn check_version(version: u32) -> Result<(), ProfileError> {
    match version {
        0 => Err(ProfileError("there is no version 0".into())),
        1..=VERSION => Ok(()),
        _ => Err(ProfileError(format!(
            "the profile is version {version}, newer than this boomlab, which reads up to {VERSION}"
        ))),
    }
}

impl Profile {
    /// Reads a profile as the sandbox exports it. Fields that are left out take their defaults.
    ///
    /// # Errors
    ///
    /// If the text is not RON, has an unknown field or a value out of range, or is of a newer version.
    pub fn from_ron(text: &str) -> Result<Self, ProfileError> {
        let text = text.trim_start_matches('\u{feff}');
        if let Ok(Versioned { version }) = ron::from_str(text) {
            check_version(version)?;
        }
        let profile: Self = ron::from_str(text).map_err(|error| ProfileError(error.to_string()))?;
        profile.validate()?;
        Ok(profile.upgraded())
    }

    /// The profile as one of the newest version. What an older one lacks is off, so no value changes.
    pub(crate) fn upgraded(self) -> Self {
        Self { version: VERSION, ..self }
    }

    /// Checks a profile that did not come from [`Profile::from_ron`]: one read from JSON, or changed in code.
    ///
    /// # Errors
    ///
    /// If a value is out of range, or the version is not known.
    pub fn validate(&self) -> Result<(), ProfileError> {
        check_version(self.version)?;
        self.out_of_range().map_or(Ok(()), |(setting, value)| {
            Err(ProfileError(format!("`{}` is {value}, and must be {}", setting.path, setting.accepts())))
        })
    }

    /// Writes every field, one a line and in a fixed order, so that profiles diff cleanly.
    pub fn to_ron(&self) -> String {
        let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
        let mut text = format!(
            "Profile(\n    version: {VERSION},\n    name: {},\n    notes: {},\n",
            quoted(&self.name),
            quoted(&self.notes)
        );
        let settings: Vec<_> = Setting::all().collect();
        for section in settings.chunk_by(|a, b| a.section() == b.section()) {
            let line = |setting: &&Setting| format!("{}: {},", setting.field(), (setting.get)(self));
            let lines = section.iter().map(line).collect::<Vec<_>>().join("\n        ");
            let _ = match section[0].section() {
                "" => writeln!(text, "    {lines}"),
                name => writeln!(text, "    {name}: (\n        {lines}\n    ),"),
            };
        }
        text + ")\n"
    }

    /// The first setting whose value is out of its range.
    pub(crate) fn out_of_range(&self) -> Option<(&'static Setting, Value)> {
        Setting::all()
            .map(|setting| (setting, (setting.get)(self)))
            .find(|(setting, value)| !setting.allows(value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saved_profile_loads_to_the_same_values() {
        let mut profile =
            Profile { name: "狭い \"室内\"".into(), notes: "two\nlines \\".into(), ..Profile::default() };
        profile.collision.sphere_radius = 0.1 + 0.2;
        profile.collision.ignore_tags = vec!["glass".into(), "it's \"odd\"".into()];
        assert_eq!(Profile::from_ron(&profile.to_ron()), Ok(profile));
    }

    #[test]
    fn numbers_are_saved_short_and_one_a_line() {
        let text = Profile::default().to_ron();
        assert!(text.contains("\n        sphere_radius: 0.2,\n"), "{text}");
        assert_eq!(text.matches(": ").count(), 3 + 8 + Setting::all().count());
    }

    #[test]
    fn a_newer_file_is_refused_as_newer_whatever_it_adds() {
        let error = Profile::from_ron("Profile(lens: (tilt: Dutch), version: 3)").unwrap_err();
        assert!(error.to_string().contains("newer"), "{error}");
    }

    #[test]
    fn json_is_held_to_the_same_versions_and_ranges() {
        let valid = |text| serde_json::from_str::<Profile>(text).unwrap().validate().is_ok();
        let texts = ["{}", r#"{"version": 0}"#, r#"{"version": 3}"#, r#"{"rig": {"distance": -1}}"#];
        assert_eq!(texts.map(valid), [true, false, false, false]);
    }

    #[test]
    fn values_out_of_range_are_refused_by_name() {
        for radius in ["-1", "NaN", "inf", "7"] {
            let error = Profile::from_ron(&format!("(collision: (sphere_radius: {radius}))")).unwrap_err();
            assert!(error.to_string().contains("collision.sphere_radius"), "{error}");
        }
    }
}

//! Profiles in and out of RON.

use std::fmt::Write;

use serde::Deserialize;

use super::{Mode, PitchKey, Profile, ProfileError, Setting};

/// The newest profile format.
pub(crate) const VERSION: u32 = 2;

/// A profile's version alone, so that a newer file is refused as newer and not for a field it adds.
#[derive(Deserialize)]
#[serde(rename = "Profile")]
struct Versioned {
    version: u32,
}

fn check_version(version: u32) -> Result<(), ProfileError> {
    match version {
        0 => Err(ProfileError::new("there is no version 0".into())),
        1..=VERSION => Ok(()),
        _ => Err(ProfileError::new(format!(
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
        let profile: Self = ron::from_str(text).map_err(|error| ProfileError::new(error.to_string()))?;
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
    /// If a value is out of range, two modes have one name, keys are out of order, or the version is not known.
    pub fn validate(&self) -> Result<(), ProfileError> {
        check_version(self.version)?;
        self.check().map_err(|flaw| ProfileError::new(format!("{}; {}", flaw.cause, flaw.remedy)))
    }

    /// Writes the fields one a line and in a fixed order, so that profiles diff cleanly. Pitch limits, lead, assists,
    /// curves and modes are left out where they are not in use.
    pub fn to_ron(&self) -> String {
        let quoted = |text: &str| ron::to_string(text).unwrap_or_default();
        let mut text = format!(
            "Profile(\n    version: {VERSION},\n    name: {},\n    notes: {},\n",
            quoted(&self.name),
            quoted(&self.notes)
        );
        let settings: Vec<_> = Setting::all().filter(|setting| !setting.is_unused_extra(self)).collect();
        for section in settings.chunk_by(|a, b| a.section() == b.section()) {
            let line = |setting: &&Setting| format!("{}: {},", setting.field(), (setting.get)(self));
            let lines = section.iter().map(line).collect::<Vec<_>>().join("\n        ");
            let _ = match section[0].section() {
                "" => writeln!(text, "    {lines}"),
                name => writeln!(text, "    {name}: (\n        {lines}\n    ),"),
            };
        }
        let key = |PitchKey { pitch, distance_scale, lift, extra_fov }: &PitchKey| {
            format!(
                "(pitch: {pitch:?}, distance_scale: {distance_scale:?}, lift: {lift:?}, extra_fov: {extra_fov:?})"
            )
        };
        let mode = |mode: &Mode| {
            let line = |(setting, value): (&Setting, f32)| {
                format!("            \"{}\": {},\n", setting.path, setting.value_near(value))
            };
            let set: String = mode.overrides().map(line).collect();
            format!(
                "(name: {}, blend_time: {:?}, set: {{\n{set}        }})",
                quoted(&mode.name),
                mode.blend_time
            )
        };
        let lists: [(_, Vec<_>); 2] = [
            ("by_pitch", self.by_pitch.iter().map(key).collect()),
            ("modes", self.modes.iter().map(mode).collect()),
        ];
        for (name, items) in lists.iter().filter(|list| !list.1.is_empty()) {
            let _ = writeln!(text, "    {name}: [\n        {},\n    ],", items.join(",\n        "));
        }
        text + ")\n"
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
        profile.by_pitch = vec![PitchKey::new(-10.0), PitchKey { lift: 1e-5, ..PitchKey::new(0.1) }];
        profile.modes = vec![Mode::new("狙う \"", 0.25), Mode::new("plain", 0.0)];
        profile.modes[0].set("whiskers.count", 3.0).unwrap();
        profile.modes[0].set("rig.distance", 1.5).unwrap();
        assert_eq!(
            serde_json::from_str::<Profile>(&serde_json::to_string(&profile).unwrap()).unwrap(),
            profile
        );
        profile.collision.ignore_tags = vec!["glass".into(), "it's \"odd\"".into()];
        assert_eq!(Profile::from_ron(&profile.to_ron()), Ok(profile));
    }

    #[test]
    fn numbers_are_saved_short_and_one_a_line() {
        let text = Profile::default().to_ron();
        assert!(text.contains("\n        sphere_radius: 0.2,\n"), "{text}");
        assert_eq!(text.matches(": ").count(), 3 + 8 + Setting::all().count() - 8);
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

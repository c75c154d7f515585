//! Presets, profile files, and `section.field=value`.

use serde::Deserialize;

use super::{Error, Opened, Origin, Result, Source, parse_ron, stem, unknown_name};
use crate::profile::{Profile, Setting, VERSION, Value};

const MAX_BYTES: u64 = 1 << 20;

/// The profiles inside the binary, by name: ours, the textbook approaches, then the engines' models.
pub const PRESETS: [(&str, &str); 13] = [
    ("balanced", include_str!("../../presets/balanced.ron")),
    ("adventure", include_str!("../../presets/adventure.ron")),
    ("over-the-shoulder", include_str!("../../presets/over-the-shoulder.ron")),
    ("tight-interiors", include_str!("../../presets/tight-interiors.ron")),
    ("far-mmo", include_str!("../../presets/far-mmo.ron")),
    ("strict-hold", include_str!("../../presets/strict-hold.ron")),
    ("classic-fan", include_str!("../../presets/classic-fan.ron")),
    ("smoothed", include_str!("../../presets/smoothed.ron")),
    ("spring-arm", include_str!("../../presets/spring-arm.ron")),
    ("unity-wall-clip", include_str!("../../presets/unity-wall-clip.ron")),
    ("cinemachine-follow", include_str!("../../presets/cinemachine-follow.ron")),
    ("cinemachine-deoccluder", include_str!("../../presets/cinemachine-deoccluder.ron")),
    ("lyra", include_str!("../../presets/lyra.ron")),
];

/// As `read_profile`, for a caller that has nowhere to show a warning.
pub fn open_profile(origin: &Origin) -> Result<Profile> {
    Ok(read_profile(origin)?.value)
}

/// A preset or a profile file. A file that gives no name goes by its own.
pub fn read_profile(origin: &Origin) -> Result<Opened<Profile>> {
    #[derive(Deserialize)]
    #[serde(rename = "Profile")]
    struct Named {
        #[serde(rename = "name")]
        _name: String,
    }
    match origin {
        Origin::BuiltIn(name) => {
            Ok(Opened { value: parse_profile(&Source::built_in("preset", name, &PRESETS)?)?, warning: None })
        }
        Origin::File(path) => {
            let source = Source::read(path, MAX_BYTES)?;
            let mut profile = parse_profile(&source)?;
            if parse_ron::<Named>(&source, "Profile", VERSION).is_err() {
                profile.name = stem(path);
            }
            Ok(Opened { value: profile, warning: source.warning })
        }
    }
}

pub fn parse_profile(source: &Source) -> Result<Profile> {
    let profile: Profile = parse_ron(source, "Profile", VERSION)?;
    profile.check().map_err(|flaw| {
        let place: Vec<_> = flaw.place.iter().map(String::as_str).collect();
        source.error_at_field(&place, flaw.cause).remedy(flaw.remedy)
    })?;
    Ok(profile.upgraded())
}

fn out_of_range(setting: &Setting, value: &Value) -> String {
    format!("`{}` is {value}, which is out of range", setting.path)
}

/// The setting at `section.field`.
pub fn find_setting(path: &str) -> Result<&'static Setting> {
    Setting::named(path).ok_or_else(|| match Setting::all().find(|setting| setting.field() == path) {
        Some(setting) => {
            Error::new(format!("`{path}` needs its section")).remedy(format!("write `{}`", setting.path))
        }
        None => {
            unknown_name("setting", path, &Setting::all().map(|setting| setting.path).collect::<Vec<_>>())
        }
    })
}

/// A value for `setting`, written in RON and in range.
pub fn parse_value(setting: &Setting, text: &str) -> Result<Value> {
    let error = match setting.parse(text) {
        Some(value) if setting.allows(&value) => return Ok(value),
        Some(value) => Error::new(out_of_range(setting, &value)),
        None => Error::new(format!("`{text}` is not a value for `{}`", setting.path)),
    };
    Err(error.remedy(format!("use {}", setting.accepts())))
}

/// Applies `section.field=value`.
pub fn assign(profile: &mut Profile, assignment: &str) -> Result<()> {
    let Some((path, text)) = assignment.split_once('=') else {
        return Err(
            Error::new(format!("`{assignment}` has no value")).remedy("write it as in timing.clip_time=0.4")
        );
    };
    let words = || ron::from_str(text).unwrap_or_else(|_| text.to_owned());
    match path.trim() {
        "name" => profile.name = words(),
        "notes" => profile.notes = words(),
        path => {
            let setting = find_setting(path)?;
            (setting.put)(profile, parse_value(setting, text)?);
        }
    }
    Ok(())
}

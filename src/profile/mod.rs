//! A camera's settings, and their RON form.
//!
//! Lengths are in metres, times in seconds and angles in degrees.

mod advice;
mod by_pitch;
mod error;
mod format;
mod model;
mod modes;
mod sections;
mod setting;
pub(crate) mod validate;
mod value;

use serde::{Deserialize, Serialize};

#[cfg(feature = "sandbox")]
pub(crate) use advice::POP_SPEED;
pub(crate) use advice::TOP_OVER_MEAN_SPEED;
pub use by_pitch::PitchKey;
pub use error::ProfileError;
pub(crate) use format::VERSION;
pub use model::Model;
pub use modes::Mode;
pub(crate) use modes::ModeId;
pub(crate) use sections::MOST_WHISKERS;
pub use sections::{
    Aim, Assist, Close, Collision, Fades, Lens, Rig, Solids, Timing, WhenCramped, Whiskers, Zoom,
};
pub(crate) use setting::Setting;
#[cfg(feature = "sandbox")]
pub(crate) use value::{Kind, Value};

/// All settings of a camera. Fields may be changed between any two updates.
///
/// `Default` gives the values that a file gets for fields that it leaves out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Profile {
    version: u32,
    /// The name shown in menus, plots and clips.
    pub name: String,
    /// The designer's own notes.
    pub notes: String,
    /// Which camera runs.
    pub model: Model,
    /// Where the camera sits when nothing is in the way.
    pub rig: Rig,
    /// The lens.
    pub lens: Lens,
    /// What the camera keeps clear of.
    pub collision: Collision,
    /// Early warning of occluders.
    pub whiskers: Whiskers,
    /// How the boom moves.
    pub timing: Timing,
    /// Framing on a short boom.
    pub close: Close,
    /// How far the player can zoom.
    pub zoom: Zoom,
    /// What is drawn see-through.
    pub fades: Fades,
    /// Turns and swaps that the camera makes by itself.
    pub assist: Assist,
    /// The keys of the curves over pitch, lowest pitch first.
    pub by_pitch: Vec<PitchKey>,
    /// Named overrides, as for aiming.
    pub modes: Vec<Mode>,
}

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: "Untitled".to_owned(),
            notes: String::new(),
            model: Model::Boomlab,
            rig: Rig::default(),
            lens: Lens::default(),
            collision: Collision::default(),
            whiskers: Whiskers::default(),
            timing: Timing::default(),
            close: Close::default(),
            zoom: Zoom::default(),
            fades: Fades::default(),
            assist: Assist::default(),
            by_pitch: Vec::new(),
            modes: Vec::new(),
        }
    }
}

impl Profile {
    pub(crate) fn renamed(&self, name: String) -> Self {
        Self { name, ..self.clone() }
    }

    /// A copy without names, tags, curves or modes, which allocates nothing.
    pub(crate) fn settings_alone(&self) -> Self {
        Self {
            name: String::new(),
            notes: String::new(),
            rig: self.rig.clone(),
            lens: self.lens.clone(),
            collision: Collision { ignore_tags: Vec::new(), ..self.collision },
            whiskers: self.whiskers.clone(),
            timing: self.timing.clone(),
            close: self.close.clone(),
            zoom: self.zoom.clone(),
            fades: self.fades.clone(),
            assist: self.assist.clone(),
            by_pitch: Vec::new(),
            modes: Vec::new(),
            ..*self
        }
    }

    /// Whether the view's pitch can part from the player's own, by a limit or by recentring, in any mode. If not,
    /// a game should clamp the player's pitch to ±89°; if so, it must not.
    pub fn steers_pitch(&self) -> bool {
        let paths = ["rig.min_pitch", "rig.max_pitch", "assist.recentre_speed"];
        self.rig.min_pitch > -89.0
            || self.rig.max_pitch < 89.0
            || self.assist.recentre_speed > 0.0
            || self.modes.iter().any(|mode| paths.iter().any(|path| mode.get(path).is_some()))
    }

    /// The value of `setting` as people read it: a dash, if the model has no such setting.
    pub(crate) fn shown(&self, setting: &Setting) -> String {
        if setting.models.contains(&self.model) { (setting.get)(self).to_string() } else { "–".to_owned() }
    }

    /// The same, with its unit, and in words.
    pub(crate) fn shown_with_unit(&self, setting: &Setting) -> String {
        match setting.kind {
            value::Kind::Number { unit, .. } if setting.models.contains(&self.model) => {
                format!("{}{}{unit}", self.shown(setting), if unit.starts_with('°') { "" } else { " " })
            }
            value::Kind::Choice(_) => in_words(&self.shown(setting)),
            _ => self.shown(setting),
        }
    }

    /// This profile with the rig, lens, zoom, curves and recentring of `other`, and its modes as far as they set
    /// those. So only the collision is its own.
    pub(crate) fn on_the_rig_of(&self, other: &Self) -> Self {
        let Self { rig, lens, zoom, assist, by_pitch, mut modes, .. } = other.clone();
        for setting in
            Setting::all().filter(|setting| !["rig", "lens", "zoom", "assist"].contains(&setting.section()))
        {
            for mode in &mut modes {
                mode.put(setting, None);
            }
        }
        let notes =
            format!("{} Here it has the rig and lens of {}.", self.notes, other.name).trim_start().to_owned();
        Self { notes, rig, lens, zoom, assist, by_pitch, modes, ..self.clone() }
    }

    /// The settings in which any of `profiles` differ. One that only one of them has is no difference of its own.
    pub(crate) fn differences(profiles: &[&Self]) -> Vec<&'static Setting> {
        let differs = |setting: &&Setting| {
            let having = profiles.iter().filter(|profile| setting.models.contains(&profile.model));
            let mut values = having.map(|profile| (setting.get)(profile));
            values.next().is_some_and(|first| values.any(|value| value != first))
        };
        Setting::all().filter(differs).collect()
    }

    /// Every difference between `profiles` as people read it: a label, and what each profile has there.
    pub(crate) fn differences_in_words(profiles: &[&Self]) -> Vec<(String, Vec<String>)> {
        let values = |setting| profiles.iter().map(|profile| profile.shown_with_unit(setting)).collect();
        let settings = Self::differences(profiles)
            .into_iter()
            .map(|setting| (setting.label.to_owned(), values(setting)));
        let labelled = |path: &str| {
            let (mode, setting) =
                path.rsplit_once(": ").and_then(|(mode, path)| Some((mode, Setting::named(path)?)))?;
            Some(match setting.kind {
                value::Kind::Number { unit, .. } if !unit.is_empty() => {
                    format!("{mode}: {} ({unit})", setting.label)
                }
                _ => format!("{mode}: {}", setting.label),
            })
        };
        let lists = Self::list_differences(profiles)
            .into_iter()
            .map(|(path, values)| (labelled(&path).unwrap_or(path), values));
        settings.chain(lists).collect()
    }

    /// The curves and modes in which any of `profiles` differ: each one's path, and what each profile has there.
    pub(crate) fn list_differences(profiles: &[&Self]) -> Vec<(String, Vec<String>)> {
        let mut rows = Vec::new();
        let mut add = |path: String, of: &dyn Fn(&Self) -> Option<String>| {
            let values: Vec<_> = profiles.iter().map(|profile| of(profile).unwrap_or("–".into())).collect();
            if values.iter().any(|value| *value != values[0]) && rows.iter().all(|row: &(_, _)| row.0 != path)
            {
                rows.push((path, values));
            }
        };
        for index in 0..profiles.iter().map(|profile| profile.by_pitch.len()).max().unwrap_or(0) {
            add(format!("pitch key {}", index + 1), &|profile| {
                let PitchKey { pitch, distance_scale, lift, extra_fov } = profile.by_pitch.get(index)?;
                Some(format!("{pitch}°: ×{distance_scale}, {lift} m, {extra_fov}°"))
            });
        }
        for mode in profiles.iter().flat_map(|profile| &profile.modes) {
            let id = ModeId::of(&mode.name);
            add(format!("mode {}", mode.name), &|profile| {
                Some(format!("{} s", profile.mode(id)?.blend_time))
            });
            // Where a profile lacks the whole mode, that says it all.
            for (setting, _) in mode.overrides().filter(|_| profiles.iter().all(|it| it.mode(id).is_some())) {
                let value = |profile: &Self| Some(format!("{:?}", profile.mode(id)?.get(setting.path)?));
                add(format!("{}: {}", mode.name, setting.path), &value);
            }
        }
        rows
    }
}

/// An identifier as people read it: `JumpAcross` and `jump-across` are both "Jump across".
pub(crate) fn in_words(identifier: &str) -> String {
    let mut words = String::new();
    for letter in identifier.chars() {
        match letter {
            _ if words.is_empty() => words.extend(letter.to_uppercase()),
            '-' | '_' => words.push(' '),
            _ if letter.is_uppercase() => words.extend([' '].into_iter().chain(letter.to_lowercase())),
            _ => words.push(letter),
        }
    }
    words.replace("mmo", "MMO")
}

impl Setting {
    /// Every setting, in the order of a saved profile.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        std::iter::once(&sections::MODEL).chain(sections::IN_SECTIONS)
    }

    /// Whether it is one of the rig's extras, and `profile` makes no use of it. Files and sheets leave those out.
    pub fn is_unused_extra(&self, profile: &Profile) -> bool {
        match self.path {
            "rig.min_pitch" | "rig.max_pitch" | "rig.lead_time" => {
                (self.get)(profile) == (self.get)(&Profile::default())
            }
            _ => self.section() == "assist" && profile.assist == Assist::default(),
        }
    }

    /// The setting at `section.field`.
    pub fn named(path: &str) -> Option<&'static Self> {
        Self::all().find(|setting| setting.path == path)
    }
}

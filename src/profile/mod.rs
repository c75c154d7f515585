//! A camera's settings, and their RON form.
//!
//! Lengths are in metres, times in seconds and angles in degrees.

mod advice;
mod format;
mod sections;
mod setting;

use serde::{Deserialize, Serialize};

#[cfg(feature = "sandbox")]
pub(crate) use advice::POP_SPEED;
pub(crate) use advice::TOP_OVER_MEAN_SPEED;
pub use format::ProfileError;
pub(crate) use format::VERSION;
pub(crate) use sections::MOST_WHISKERS;
pub use sections::{
    Aim, Close, Collision, Fades, Lens, Model, Rig, Solids, Timing, WhenCramped, Whiskers, Zoom,
};
#[cfg(feature = "sandbox")]
pub(crate) use setting::Kind;
pub(crate) use setting::{Setting, Value};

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
        }
    }
}

impl Profile {
    pub(crate) fn renamed(&self, name: String) -> Self {
        Self { name, ..self.clone() }
    }

    /// The value of `setting` as people read it: a dash, if the model has no such setting.
    pub(crate) fn shown(&self, setting: &Setting) -> String {
        if setting.models.contains(&self.model) { (setting.get)(self).to_string() } else { "–".to_owned() }
    }

    /// The same, with its unit.
    pub(crate) fn shown_with_unit(&self, setting: &Setting) -> String {
        match setting.kind {
            setting::Kind::Number { unit, .. } if setting.models.contains(&self.model) => {
                format!("{}{}{unit}", self.shown(setting), if unit.starts_with('°') { "" } else { " " })
            }
            _ => self.shown(setting),
        }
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
}

impl Setting {
    /// Every setting, in the order of a saved profile.
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        std::iter::once(&sections::MODEL).chain(sections::IN_SECTIONS)
    }

    /// The setting at `section.field`.
    pub fn named(path: &str) -> Option<&'static Self> {
        Self::all().find(|setting| setting.path == path)
    }
}

//! A profile in one engine's own field names and units.

use std::fmt;

use crate::files::one_line;
use crate::profile::{Profile, Setting};

/// How well a value survives in the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    Exact,
    Approximate,
    Unsupported,
}

impl Fidelity {
    pub fn word(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Approximate => "approximate",
            Self::Unsupported => "unsupported",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// The engine's name for it; ours, if it is unsupported.
    pub name: String,
    pub value: String,
    pub fidelity: Fidelity,
    pub note: String,
}

/// The setting at `path`, as the engine's field `name`.
pub(super) type Carried = (&'static str, Field);

pub(super) fn text(
    path: &'static str,
    name: impl Into<String>,
    value: &str,
    fidelity: Fidelity,
    note: &str,
) -> Carried {
    (path, Field { name: name.into(), value: value.to_owned(), fidelity, note: note.to_owned() })
}

pub(super) fn number(
    path: &'static str,
    name: impl Into<String>,
    value: f32,
    fidelity: Fidelity,
    note: &str,
) -> Carried {
    text(path, name, &short(value), fidelity, note)
}

pub(super) fn exact(path: &'static str, name: impl Into<String>, value: f32) -> Carried {
    number(path, name, value, Fidelity::Exact, "")
}

/// `value` with three decimals at most.
pub(super) fn short(value: f32) -> String {
    // Adding zero turns −0 into 0.
    ((value * 1000.0).round() / 1000.0 + 0.0).to_string()
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub title: String,
    pub fields: Vec<Field>,
    /// What survives: the engine's model with these values.
    pub as_exported: Profile,
}

impl Sheet {
    /// A sheet of `fields`, each with the setting that it carries. Every other setting that `profile` uses is
    /// listed as unsupported.
    pub(super) fn new(
        component: &str,
        profile: &Profile,
        as_exported: Profile,
        fields: Vec<(&str, Field)>,
    ) -> Self {
        let lost = Setting::all().filter(|setting| {
            setting.path != "model"
                && profile.why_idle(setting).is_none()
                && !setting.is_unused_extra(profile)
                && fields.iter().all(|(path, _)| *path != setting.path)
        });
        let mut lost: Vec<_> = lost
            .map(|setting| Field {
                name: setting.path.to_owned(),
                value: (setting.get)(profile).to_string(),
                fidelity: Fidelity::Unsupported,
                note: match setting.section() {
                    "whiskers" => "a game gets whiskers from the boomlab crate",
                    "assist" | "close" | "zoom" | "fades" => "up to the game's own code",
                    _ => "",
                }
                .to_owned(),
            })
            .collect();
        let names: Vec<_> = profile.modes.iter().map(|mode| format!("{:?}", mode.name)).collect();
        let keys = profile.by_pitch.len();
        for (path, count, value) in
            [("by_pitch", keys, format!("{keys} keys")), ("modes", names.len(), names.join(", "))]
        {
            if count > 0 && fields.iter().all(|field| field.0 != path) {
                lost.push(text(path, path, &value, Fidelity::Unsupported, "up to the game's own code").1);
            }
        }
        let fields = fields.into_iter().map(|(_, field)| field).chain(lost).collect();
        // The name starts the sheet, where a spreadsheet that it is pasted into would look for a formula.
        let name = one_line(&profile.name);
        let name =
            if name.starts_with(char::is_alphanumeric) { name } else { format!("Profile \"{name}\"").into() };
        Self { title: format!("{name} for {component}"), fields, as_exported }
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |field: &Field| {
            [field.name.as_str(), &field.value, field.fidelity.word(), &field.note].map(String::from).to_vec()
        };
        write!(f, "{}\n\n{}", self.title, super::table(&self.fields.iter().map(row).collect::<Vec<_>>()))
    }
}

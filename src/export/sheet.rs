//! A profile in one engine's own field names and units.

use std::fmt;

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
    pub name: &'static str,
    pub value: String,
    pub fidelity: Fidelity,
    pub note: &'static str,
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
                && fields.iter().all(|(path, _)| *path != setting.path)
        });
        let lost: Vec<_> = lost
            .map(|setting| Field {
                name: setting.path,
                value: (setting.get)(profile).to_string(),
                fidelity: Fidelity::Unsupported,
                note: match setting.section() {
                    "whiskers" => "a game gets whiskers from the boomlab crate",
                    "close" | "zoom" | "fades" => "up to the game's own code",
                    _ => "",
                },
            })
            .collect();
        let fields = fields.into_iter().map(|(_, field)| field).chain(lost).collect();
        Self { title: format!("{} for {component}", profile.name), fields, as_exported }
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |field: &Field| {
            [field.name, &field.value, field.fidelity.word(), field.note].map(String::from).to_vec()
        };
        write!(f, "{}\n\n{}", self.title, super::table(&self.fields.iter().map(row).collect::<Vec<_>>()))
    }
}

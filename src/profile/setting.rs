//! The description of one setting, from which sliders, validation, `--set`, sweeps and docs are made.

use std::ops::RangeInclusive;

use super::value::{Kind, Value};
use super::{Model, Profile};

/// One setting of a profile.
#[derive(Debug)]
pub(crate) struct Setting {
    /// `section.field`, as typed after `--set`.
    pub path: &'static str,
    pub label: &'static str,
    /// The field's doc comment, its lines run together.
    pub help: &'static str,
    pub kind: Kind,
    /// The models that read it.
    pub models: &'static [Model],
    pub get: fn(&Profile) -> Value,
    /// Does nothing if the value is of another kind.
    pub put: fn(&mut Profile, Value),
}

impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path
    }
}

impl Setting {
    pub fn section(&self) -> &'static str {
        self.path.split_once('.').map_or("", |(section, _)| section)
    }

    pub fn field(&self) -> &'static str {
        self.path.split_once('.').map_or(self.path, |(_, field)| field)
    }

    /// The usual span of a number or a count.
    pub fn range(&self) -> Option<RangeInclusive<f32>> {
        match &self.kind {
            Kind::Number { range, .. } => Some(range.clone()),
            Kind::Count { most } => Some(0.0..=*most as f32),
            Kind::Switch | Kind::Choice(_) | Kind::Tags => None,
        }
    }

    /// The values that a number or a count may have.
    pub fn allowed(&self) -> Option<RangeInclusive<f32>> {
        match &self.kind {
            Kind::Number { range, most, .. } => {
                Some(if *range.start() < 0.0 { -most } else { *range.start() }..=*most)
            }
            _ => self.range(),
        }
    }

    /// What the setting accepts, in words.
    pub fn accepts(&self) -> String {
        match &self.kind {
            Kind::Number { unit, .. } => {
                let range = self.allowed().unwrap_or(0.0..=0.0);
                format!("{} to {} {unit}", range.start(), range.end()).trim_end().to_owned()
            }
            Kind::Count { most } => format!("a whole number from 0 to {most}"),
            Kind::Switch => "true or false".to_owned(),
            Kind::Choice(choices) => choices.iter().map(|choice| choice.name).collect::<Vec<_>>().join(", "),
            Kind::Tags => "a list such as [\"glass\"]".to_owned(),
        }
    }

    /// Whether `value` is in range. NaN is not.
    pub fn allows(&self, value: &Value) -> bool {
        match (self.allowed(), value.as_number()) {
            (Some(range), Some(number)) => range.contains(&number),
            _ => true,
        }
    }

    /// The value of this setting that is nearest to `number`.
    pub fn value_near(&self, number: f32) -> Value {
        match self.kind {
            Kind::Count { .. } => Value::Count(number.round() as u32),
            _ => Value::Number(number),
        }
    }

    /// Reads a value written in RON, without checking its range.
    pub fn parse(&self, text: &str) -> Option<Value> {
        match &self.kind {
            Kind::Number { .. } => ron::from_str(text).ok().map(Value::Number),
            Kind::Count { .. } => ron::from_str(text).ok().map(Value::Count),
            Kind::Switch => ron::from_str(text).ok().map(Value::Switch),
            Kind::Choice(choices) => choices
                .iter()
                .find(|choice| choice.name == text.trim())
                .map(|choice| Value::Choice(choice.name)),
            Kind::Tags => ron::from_str(text).ok().map(Value::Tags),
        }
    }
}

/// Declares sections of a profile: `field: type = default, label, kind, models;`.
macro_rules! settings {
    ($($(#[doc = $doc:literal])+ pub struct $name:ident in $section:ident {
        $($(#[doc = $help:literal])+ $field:ident: $type:ty = $default:expr, $label:literal, $kind:expr, $models:expr;)+
    })+) => {
        $(
            $(#[doc = $doc])+
            #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
            #[serde(default, deny_unknown_fields)]
            #[non_exhaustive]
            pub struct $name { $($(#[doc = $help])+ pub $field: $type,)+ }

            impl Default for $name {
                fn default() -> Self {
                    Self { $($field: $default,)+ }
                }
            }
        )+

        pub(super) static PATHS: &[&str] = &[$($(concat!(stringify!($section), ".", stringify!($field)),)+)+];

        /// Every setting but the model, in the order of a saved profile.
        pub(super) static IN_SECTIONS: &[Setting] = &[$($(Setting {
            path: concat!(stringify!($section), ".", stringify!($field)),
            label: $label,
            help: concat!($($help),+).trim_ascii(),
            kind: $kind,
            models: $models,
            get: |profile| profile.$section.$field.value(),
            put: |profile, value| profile.$section.$field.put(value),
        },)+)+];
    };
}

pub(super) use settings;

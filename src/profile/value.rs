//! The kinds of value that a setting takes.

use std::fmt;
use std::ops::RangeInclusive;

/// The values that a setting takes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    /// A slider spans `range`. Values up to `most` can be typed, for a giant's rig.
    Number {
        unit: &'static str,
        range: RangeInclusive<f32>,
        most: f32,
    },
    Count {
        most: u32,
    },
    Switch,
    Choice(&'static [Choice]),
    Tags,
}

/// One variant of an enum setting.
#[derive(Debug, PartialEq)]
pub(crate) struct Choice {
    pub name: &'static str,
    pub help: &'static str,
}

/// The value of any setting. `Display` gives its RON.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Number(f32),
    Count(u32),
    Switch(bool),
    Choice(&'static str),
    Tags(Vec<String>),
}

impl Value {
    pub fn as_number(&self) -> Option<f32> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Count(count) => Some(count as f32),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number:?}"),
            Self::Count(count) => write!(f, "{count}"),
            Self::Switch(on) => write!(f, "{on}"),
            Self::Choice(name) => f.write_str(name),
            Self::Tags(tags) => f.write_str(&ron::to_string(tags).map_err(|_| fmt::Error)?),
        }
    }
}

/// A type that a setting's field can have.
pub(super) trait Field {
    fn value(&self) -> Value;
    fn put(&mut self, value: Value);
}

macro_rules! plain_fields {
    ($($type:ty => $variant:ident),*) => {$(
        impl Field for $type {
            fn value(&self) -> Value {
                Value::$variant(self.clone())
            }
            fn put(&mut self, value: Value) {
                if let Value::$variant(value) = value {
                    *self = value;
                }
            }
        }
    )*};
}

plain_fields!(f32 => Number, u32 => Count, bool => Switch, Vec<String> => Tags);

/// Declares an enum whose variants a setting chooses between.
macro_rules! choices {
    ($(#[doc = $doc:literal])+ pub enum $name:ident { $($(#[doc = $help:literal])+ $variant:ident,)+ }) => {
        $(#[doc = $doc])+
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $name { $($(#[doc = $help])+ $variant,)+ }

        impl $name {
            pub(super) const KIND: Kind =
                Kind::Choice(&[$(Choice { name: stringify!($variant), help: concat!($($help),+).trim_ascii() },)+]);
        }

        impl Field for $name {
            fn value(&self) -> Value {
                Value::Choice(match self { $(Self::$variant => stringify!($variant),)+ })
            }
            fn put(&mut self, value: Value) {
                match value {
                    $(Value::Choice(stringify!($variant)) => *self = Self::$variant,)+
                    _ => {}
                }
            }
        }
    };
}

pub(super) use choices;

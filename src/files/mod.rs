//! Reading files as people save them, and writing files without risk to what was there.

mod cell;
mod error;
mod kind;
mod origin;
mod profiles;
mod ron;
mod save;
mod text;
mod tokens;

pub use self::cell::csv_text;
pub use self::error::{Error, Result};
pub use self::kind::{FileKind, has_comments};
pub use self::origin::{Origin, Stamp, absolute, stem, unknown_name};
#[cfg(test)]
pub use self::profiles::parse_profile;
pub use self::profiles::{PRESETS, assign, find_setting, open_profile, parse_value};
pub use self::ron::{nearest_name, parse_ron};
pub use self::save::{PendingFile, save};
pub use self::text::{Source, decode};

//! Reading files as people save them, and writing files without risk to what was there.

mod error;
mod inputs;
mod kind;
mod names;
mod origin;
mod profiles;
mod ron;
mod save;
mod text;
mod tokens;

pub use self::error::{Error, Result};
pub use self::inputs::{is_same_file, spare};
pub use self::kind::{FileKind, has_comments};
pub use self::names::{csv_text, markdown_text, one_line, terminal_text};
pub use self::origin::{Origin, Stamp, absolute, stem, unknown_name};
#[cfg(test)]
pub use self::profiles::parse_profile;
pub use self::profiles::{PRESETS, assign, find_setting, open_profile, parse_value, read_profile};
pub use self::ron::{nearest_name, parse_ron};
pub use self::save::{PendingFile, save};
pub use self::text::{Opened, Source, decode};

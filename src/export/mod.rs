//! What leaves Boomlab: engine sheets, plots, pictures and video.

pub mod chart;
mod engines;
pub mod image;
pub mod palette;
pub mod plots;
mod rig_fields;
mod sheet;
mod table;
pub mod video;

use std::path::Path;

use clap::ValueEnum;
use serde_json::Value;

use crate::files::{self, Result};
use crate::profile::Profile;
pub use sheet::{Fidelity, Sheet};
pub use table::table;

/// What a profile can be exported as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum Target {
    /// The profile itself, for a game that ships this library
    #[default]
    Ron,
    /// The same structure as JSON
    Json,
    /// A sheet for Unity's `ProtectCameraFromWallClip`
    Unity,
    /// A sheet for Cinemachine 3
    Cinemachine,
    /// A sheet for Unreal's spring arm, or for Lyra
    Unreal,
    /// A sheet for Godot's `SpringArm3D`
    Godot,
}

impl Target {
    /// The extensions that its file may have, the usual one first.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Ron => &["ron"],
            Self::Json => &["json"],
            _ => &["txt", "md"],
        }
    }

    /// The sheet, if this is an engine.
    pub fn sheet(self, profile: &Profile) -> Option<Sheet> {
        match self {
            Self::Ron | Self::Json => None,
            Self::Unity => Some(engines::unity(profile)),
            Self::Cinemachine => Some(engines::cinemachine(profile)),
            Self::Unreal => Some(engines::unreal(profile)),
            Self::Godot => Some(engines::godot(profile)),
        }
    }

    /// Writes [`text`](Self::text) to a file. In a Markdown file a sheet is a code block, so that no name is markup.
    pub fn save(self, profile: &Profile, path: &Path) -> Result<()> {
        let is_markdown = path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("md"));
        let text = match self.sheet(profile) {
            Some(sheet) if is_markdown => {
                format!("    {}\n", sheet.to_string().trim_end().replace('\n', "\n    "))
            }
            _ => self.text(profile),
        };
        files::save(path, text.as_bytes())
    }

    pub fn text(self, profile: &Profile) -> String {
        match self.sheet(profile) {
            Some(sheet) => sheet.to_string(),
            None if self == Self::Json => serde_json::to_string_pretty(profile).unwrap_or_default() + "\n",
            None => profile.to_ron(),
        }
    }
}

/// `value` as JSON, with its numbers as short as they are typed.
pub fn json_of(value: &impl serde::Serialize) -> Value {
    serde_json::to_string(value).and_then(|text| serde_json::from_str(&text)).unwrap_or_default()
}

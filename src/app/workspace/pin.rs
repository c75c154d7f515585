//! B, and what of A it keeps in step with.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Draft;
use crate::export::Target;
use crate::profile::{Model, Profile};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pin {
    /// The profile as it was pinned.
    pub own: Profile,
    /// The file that it was read from, which no output may replace.
    #[serde(default)]
    pub file: Option<PathBuf>,
    pub follows: Follows,
    /// The unsaved edits that it was pinned from, which may by now be nowhere else.
    pub draft: Option<Draft<Profile>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Follows {
    Nothing,
    /// B has A's rig and lens, so that only the collision differs.
    Rig,
    /// B is what survives of A in this engine.
    Export(Target),
}

impl Pin {
    /// An engine's camera is pinned to compare its collision, so it takes A's rig.
    pub fn of(own: Profile) -> Self {
        Self {
            follows: if own.model == Model::Boomlab { Follows::Nothing } else { Follows::Rig },
            own,
            file: None,
            draft: None,
        }
    }

    /// The profile that is shown as B while `a` is being tuned.
    pub fn beside(&self, a: &Profile) -> Profile {
        match self.follows {
            Follows::Nothing => self.own.clone(),
            Follows::Rig => self.own.on_the_rig_of(a),
            Follows::Export(target) => target.sheet(a).map_or_else(|| a.clone(), |sheet| sheet.as_exported),
        }
    }
}

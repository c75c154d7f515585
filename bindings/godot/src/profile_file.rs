//! The profile, read again whenever its file changes.

use boomlab::profile::Profile;
use godot::classes::{FileAccess, Time};
use godot::prelude::*;

const MILLISECONDS_BETWEEN_LOOKS: u64 = 300;

pub struct ProfileFile {
    /// The last good one. Before there is any, it is the preset `balanced`.
    pub profile: Profile,
    /// Why the file as it now is was not taken.
    pub error: Option<String>,
    /// The path and the text that were last seen, and the clock then.
    seen: Option<(GString, Option<GString>)>,
    looked_at: u64,
}

impl Default for ProfileFile {
    fn default() -> Self {
        let profile = Profile::from_ron(include_str!("../../../presets/balanced.ron")).unwrap_or_default();
        Self { profile, error: None, seen: None, looked_at: 0 }
    }
}

impl ProfileFile {
    /// It goes by the text, since a file's time is only good to a second. A fault is reported once.
    pub fn follow(&mut self, path: &GString) {
        let now = Time::singleton().get_ticks_msec();
        let is_known = self.seen.as_ref().is_some_and(|seen| seen.0 == *path);
        if path.is_empty() || (is_known && now < self.looked_at + MILLISECONDS_BETWEEN_LOOKS) {
            return;
        }
        let text = FileAccess::file_exists(path).then(|| FileAccess::get_file_as_string(path));
        self.looked_at = now;
        if self.seen.replace((path.clone(), text.clone())) == self.seen {
            return;
        }
        let read = text
            .ok_or("there is no such file".to_owned())
            .and_then(|text| Profile::from_ron(&text.to_string()).map_err(|error| error.to_string()));
        self.error = read.map(|profile| self.profile = profile).err();
        if let Some(error) = &self.error {
            godot_error!(
                "Boomlab: cannot use the profile {path}: {error}. {:?} stays in use",
                self.profile.name
            );
        }
    }
}

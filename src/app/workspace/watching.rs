//! Reloading files that change.

use super::Workspace;
use super::document::OnDisk;
use super::history::Edit;
use crate::app::Notices;
use crate::files::{self, Result, Stamp};
use crate::scene::SceneFile;

/// Seconds between looks at the disk.
const INTERVAL: f64 = 0.4;

#[derive(Default)]
pub struct Watch {
    next_look: f64,
    /// The scene was edited, or one of its files changed, since the stage was built.
    pub stage_is_stale: bool,
    /// The meshes and take files as last seen, if they had changed by then, and whether a rebuild was tried for that.
    changed_parts: Option<(Vec<Stamp>, bool)>,
}

impl Watch {
    pub fn scene_replaced(&mut self) {
        (self.stage_is_stale, self.changed_parts) = (false, None);
    }
}

impl Workspace {
    /// Returns whether it was time to look.
    pub(super) fn watch_disk(&mut self, notices: &mut Notices) -> bool {
        if notices.clock() < self.watch.next_look {
            return false;
        }
        self.watch.next_look = notices.clock() + INTERVAL;
        self.look_at_parts(notices);
        self.look_at_shelf();
        let (profile, scene) = (self.look_at_profile(notices), self.look_at_scene(notices));
        notices.report(profile.and(scene));
        true
    }

    fn look_at_profile(&mut self, notices: &mut Notices) -> Result<()> {
        if let OnDisk::Reloaded(before) = self.profile.look_at_file(files::read_profile)? {
            self.reloaded(Edit::Profile(Box::new(before)), &self.profile.origin.to_string(), notices);
        }
        Ok(())
    }

    fn look_at_scene(&mut self, notices: &mut Notices) -> Result<()> {
        if let OnDisk::Reloaded(before) = self.scene.look_at_file(SceneFile::open)?
            && (before != self.scene.value || notices.error().is_some())
        {
            self.watch.stage_is_stale = true;
            self.reloaded(Edit::Scene(Box::new(before)), &self.scene.origin.to_string(), notices);
        }
        Ok(())
    }

    fn reloaded(&mut self, before: Edit, name: &str, notices: &mut Notices) {
        self.history.end_gesture();
        self.history.record(before);
        self.history.end_gesture();
        notices.dismiss_error();
        notices.tell(format!("Reloaded {name}"));
    }

    /// A mesh or a take file is read again once it has stopped changing, since an exporter takes a while to write it.
    fn look_at_parts(&mut self, notices: &mut Notices) {
        let changed: Vec<_> = self
            .stage
            .stamps()
            .filter(|stamp| !stamp.is_current())
            .map(|stamp| Stamp::of(&stamp.path))
            .collect();
        match &mut self.watch.changed_parts {
            _ if changed.is_empty() => self.watch.changed_parts = None,
            Some((seen, tried)) if *seen == changed => {
                if !std::mem::replace(tried, true) {
                    self.watch.stage_is_stale = true;
                    notices.tell(format!("Reloading {}", changed[0].path.display()));
                }
            }
            other => *other = Some((changed, false)),
        }
    }
}

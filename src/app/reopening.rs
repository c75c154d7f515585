//! Noting where the window was left, and going back there.

use std::sync::Arc;
use std::time::Duration;

use super::App;
use super::transport::Playback;
use super::workspace::{self, Arrival, Bookmark};
use crate::files::{Origin, Result};
use crate::take::Take;

/// The window waits this long for its scene before it opens, and then shows a banner.
const PATIENCE: Duration = Duration::from_secs(2);

impl App {
    /// `None` while a scene is loading. A running playhead is only noted at the `end`, since it changes on every frame.
    pub(super) fn bookmark(&self, end: bool) -> Option<Bookmark> {
        let (workspace, options, mut place) = (&self.workspace, &self.options, self.transport.place());
        if place.playback.playing && !end {
            place.playback = Playback { t: 0.0, ..place.playback };
        }
        let (scene, place) = self.unreached.clone().unwrap_or((workspace.scene().origin.clone(), place));
        let opened =
            self.transport.own_takes().iter().filter_map(|own| Some((own.scene.clone(), own.file.clone()?)));
        (!workspace.is_opening()).then(|| Bookmark {
            scene,
            profile: workspace.profile().origin.clone(),
            profile_is_edited: workspace.profile().is_unsaved(),
            pin: workspace.pin().cloned(),
            place,
            shelf: workspace.shelf().cloned().collect(),
            opened_takes: opened.collect(),
            tab: options.tab,
            second_view: options.second_view,
            quantity: options.quantity,
            aspect: options.aspect,
            hz: options.hz,
            window_size: self.window_size,
        })
    }

    /// Keeps the bookmark's other scenes in the check, when the window starts on its arguments and does not reopen.
    pub fn go_on_checking(&mut self, bookmark: Bookmark) {
        let scenes = std::iter::once(bookmark.scene).chain(bookmark.shelf);
        let is_other = |scene: &Origin| {
            scene.path().is_some_and(std::path::Path::exists) && *scene != self.workspace.scene().origin
        };
        self.workspace.fill_shelf(scenes.filter(is_other).collect());
    }

    /// Opens what was open. Whatever has gone since is named in a warning, and costs nothing else.
    pub fn go_back_to(&mut self, bookmark: Bookmark) {
        let Bookmark { scene, profile, profile_is_edited, pin, place, shelf, opened_takes, .. } = bookmark;
        let draft = self.workspace.profile_drafts().iter().rposition(|draft| draft.origin == profile);
        let open = match draft.filter(|_| profile_is_edited) {
            Some(index) => workspace::Action::OpenProfileDraft(index),
            None => workspace::Action::OpenProfile(profile.clone()),
        };
        let opened = self.workspace.apply(open, &mut self.notices);
        self.warn_if_gone(&profile, opened);
        self.workspace.resume_pin(pin.filter(|pin| pin.own.check().is_ok()));
        for (scene, path) in opened_takes {
            let read = Take::read(&path).map(|take| self.transport.list_take(scene, Arc::new(take)));
            self.warn_if_gone(&Origin::File(path), read);
        }
        self.workspace.open_scene(&scene, Arrival::At(place.clone()));
        let loaded = self.workspace.collect_scene(PATIENCE, &mut self.notices);
        self.unreached = loaded.is_err().then(|| (scene.clone(), place));
        self.warn_if_gone(&scene, loaded);
        self.workspace.fill_shelf(shelf);
        self.workspace.offer_only_what_is_not_open(&scene, self.transport.own_takes());
        self.follow_workspace();

        let options = &mut self.options;
        (options.tab, options.second_view, options.quantity) =
            (bookmark.tab, bookmark.second_view, bookmark.quantity);
        // The file is Boomlab's own, but anyone can edit it.
        if (0.1..=10.0).contains(&bookmark.aspect) && crate::analysis::check::RATES.contains(&bookmark.hz) {
            (options.aspect, options.hz) = (bookmark.aspect, bookmark.hz);
        }
        self.window_size = bookmark.window_size;
        self.notices.tell("This is where you left off");
        self.results.ask_for_replay(&self.workspace, &self.transport, &self.options, Duration::MAX);
    }

    fn warn_if_gone(&mut self, origin: &Origin, opened: Result<()>) {
        if let Err(error) = opened {
            let name = origin.path().map_or_else(|| origin.to_string(), |path| path.display().to_string());
            self.notices
                .warn(format!("{name} was open last time, and cannot be opened now: {}", error.cause()));
        }
    }
}

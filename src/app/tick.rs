//! One frame of the app: time moves on, jobs come back, and what has changed is worked out anew.

use super::App;
use super::results::Sight;
use super::transport::{self, Controls};
use super::workspace::Keepsakes;

impl App {
    pub fn tick(&mut self, controls: &Controls, seconds: f64) {
        self.notices.advance(seconds);
        let is_time_to_keep = self.workspace.tick(&mut self.notices);
        self.follow_workspace();
        let modes = self.workspace.profile().value.modes.len();
        self.options.mode = self.options.mode.filter(|&index| index < modes);
        if is_time_to_keep {
            let (takes, preferences) = (self.transport.unsaved(), &self.options.preferences);
            let kept = self.workspace.keep(Keepsakes { takes, preferences, bookmark: self.bookmark(false) });
            self.notices.report(kept);
        }
        self.with_transport(|transport, on| transport.tick(controls, seconds, on));
        match self.results.take_tour() {
            Some(Ok(tour)) => {
                self.notices.tell(format!("Made {}; save it to keep it with the scene", tour.name));
                self.with_transport(|transport, on| transport.add_take(tour.into(), on));
            }
            Some(Err(error)) => self.notices.report(Err(error)),
            None => {}
        }
        let collected = self.results.collect(&mut self.notices);
        if collected.as_ref().is_ok_and(|&audit_is_back| audit_is_back) {
            self.options.outside.reach = self.options.outside.reach.max(4.0);
        }
        self.notices.report(collected.map(drop));
        self.results.refresh(&self.workspace, &self.transport, &self.options);
    }

    /// The cameras as they are now.
    pub(super) fn sight(&self) -> Sight {
        self.results.sight(&self.workspace, &self.transport, &self.options)
    }

    /// Whether anything moves or is being worked on, so that the window must not idle.
    pub fn is_lively(&self) -> bool {
        self.workspace.is_busy()
            || self.results.is_busy()
            || self.results.output().is_some()
            || self.transport.is_moving()
    }

    /// Ends live play, so that a running recording is kept, and stores what is unsaved. Returns whether the window
    /// may close: if the work cannot be stored, not until it is asked a second time.
    pub fn close(&mut self) -> bool {
        self.apply(transport::Action::Replay);
        let (takes, preferences) = (self.transport.unsaved(), &self.options.preferences);
        let Err(error) =
            self.workspace.keep_now(Keepsakes { takes, preferences, bookmark: self.bookmark(true) })
        else {
            return true;
        };
        let error = error.remedy("unsaved work cannot be kept: save it yourself, or quit again to lose it");
        let was_told = self.notices.error() == Some(&error);
        self.notices.report(Err(error));
        was_told
    }
}

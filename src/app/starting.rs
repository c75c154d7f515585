//! Opening the window's first scene, profile and take.

use std::time::Duration;

use super::transport::{Playback, Transport};
use super::workspace::{self, Store, Workspace};
use super::{App, Notices, Options, Results};
use crate::files::{Origin, Result};
use crate::profile::Profile;

/// What the command line asks the window to open.
pub struct Start {
    pub scene: Origin,
    pub profile: Origin,
    pub take: Option<Origin>,
    pub pin: Option<Origin>,
    /// It starts paused, this many seconds into the take.
    pub paused_at: Option<f64>,
}

impl App {
    /// `change` is applied to A and to B.
    pub fn new(start: &Start, store: Store, change: impl Fn(&mut Profile) -> Result<()>) -> Result<Self> {
        let mut notices = Notices::default();
        let (mut workspace, left_takes) = Workspace::open(&start.scene, &start.profile, store, &mut notices)?;
        if let Some(origin) = &start.pin {
            workspace.apply(workspace::Action::PinOrigin(origin.clone()), &mut notices)?;
        }
        workspace.change_both(change)?;
        let take = workspace.stage().take(start.take.as_ref())?;
        let mut app = Self {
            transport: Transport::new(take.clone(), left_takes),
            options: Options::new(workspace.remembered().preferences.clone()),
            workspace,
            results: Results::default(),
            notices,
            question: None,
            window_size: None,
            unreached: None,
            requests: Vec::new(),
        };
        match &start.take {
            Some(Origin::File(_)) => app.with_transport(|transport, on| transport.add_take(take, on)),
            Some(Origin::BuiltIn(_)) => {}
            None => app.show_set_up_of_bare_mesh(),
        }
        app.follow_workspace();
        let playback = start.paused_at.map_or_else(Playback::default, Playback::paused_at);
        app.with_transport(|transport, on| transport.select_take(transport.take().0.clone(), playback, on));
        app.results.ask_for_replay(&app.workspace, &app.transport, &app.options, Duration::MAX);
        Ok(app)
    }
}

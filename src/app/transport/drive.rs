//! Live play: the pipeline of a replay, fed one frame at a time at a fixed rate.

use std::collections::VecDeque;

use super::controls::{Controls, Pending};
use crate::analysis::{Detail, Follower, Moment, Preview, Trace, take_of};
use crate::app::options::Preferences;
use crate::camera::Frame;
use crate::files::Origin;
use crate::profile::Profile;
use crate::render::Shared;
use crate::take::{HZ, MAX_SECONDS, Player, Row, Stage, Take};

/// How much live play is kept, in seconds.
pub const KEPT_SECONDS: usize = 20;
const KEPT_FRAMES: usize = KEPT_SECONDS * HZ as usize + 1;
/// Live play starts with this many frames of the replay, so that the camera is taken over in mid-move.
pub const WARM_UP_FRAMES: usize = 2 * HZ as usize;
/// After a stall, no more than this many seconds are caught up.
const LONGEST_STALL: f64 = 0.25;

/// One profile's camera, and what it did lately.
struct Lane {
    follower: Follower,
    moments: VecDeque<Moment>,
}

pub struct Drive {
    /// The scene that it began on, which a recording is listed under.
    scene: Origin,
    stage: Shared<Stage>,
    player: Player,
    /// A, and B if one is pinned. None is empty.
    lanes: Vec<Lane>,
    /// Seconds that have passed but are not yet a frame.
    unspent: f64,
    pending: Pending,
    /// The number of frames since live play began.
    frame: u64,
    recording: Option<Vec<Row>>,
    /// The lane whose view the player steers by.
    steered: usize,
}

impl Drive {
    /// Takes over at the end of `lead_in`.
    pub fn new(scene: Origin, stage: Shared<Stage>, lead_in: &Take, profiles: &[Profile]) -> Self {
        let rows: Vec<_> = lead_in.frames(HZ).collect();
        let player = Player::new(rows.last().copied().unwrap_or_default(), stage.spawn);
        let mut drive = Self {
            scene,
            stage,
            player,
            lanes: Vec::new(),
            unspent: 0.0,
            pending: Pending::default(),
            frame: 0,
            recording: None,
            steered: 0,
        };
        drive.lanes = profiles
            .iter()
            .map(|profile| drive.lane(Follower::default(), rows.iter().copied(), profile))
            .collect();
        drive
    }

    fn lane(&self, follower: Follower, rows: impl Iterator<Item = Row>, profile: &Profile) -> Lane {
        let mut lane = Lane { follower, moments: VecDeque::new() };
        for row in rows {
            lane.moments.push_back(lane.follower.follow(&self.stage.world, profile, row, HZ, Detail::Probes));
        }
        lane
    }

    /// Catches up with a new stage, with a profile that was pinned or unpinned, with the lane that is on show, and
    /// with the mode that is being previewed.
    pub fn adopt(&mut self, stage: &Shared<Stage>, profiles: &[Profile], shown: usize, preview: Preview) {
        if self.stage != *stage {
            if stage.spawn != self.stage.spawn {
                self.player.teleport(stage.spawn);
            }
            (self.stage, self.player.respawn) = (stage.clone(), stage.spawn);
        }
        self.lanes.truncate(profiles.len());
        if let Some(joining) = profiles.get(self.lanes.len()) {
            let follower = Follower::joining_at(&self.lanes[0].moments[0]);
            self.lanes.push(self.lane(follower, self.moments(0).map(|moment| moment.row), joining));
        }
        self.steered = shown.min(self.lanes.len() - 1);
        self.lanes.iter_mut().for_each(|lane| lane.follower.preview = preview);
    }

    pub fn advance(
        &mut self,
        controls: &Controls,
        preferences: &Preferences,
        profiles: &[Profile],
        seconds: f64,
    ) {
        self.pending.add(controls, preferences, seconds as f32);
        self.unspent = (self.unspent + seconds).min(LONGEST_STALL);
        let frames = (self.unspent * HZ + 1e-6) as u32;
        self.unspent -= f64::from(frames) / HZ;
        let (world, body) = (&self.stage.world, &self.stage.scene().file.character);
        for left in (1..=frames).rev() {
            // The player steers by the view, which recentring may have turned from their own look.
            let seen = self.lanes[self.steered].moments.back().map(|moment| moment.camera);
            let yaw = seen.map_or(self.player.row().yaw, |seen| seen.yaw);
            let mut intent = self.pending.spend(controls, preferences, body, yaw, left);
            if let Some(Frame { asked, .. }) = seen {
                let [lowest, highest] = asked.pitch_limits.map(|limit| limit - asked.look.pitch);
                intent.tilt = intent.tilt.max(lowest).min(highest);
            }
            let row = self.player.step(world, intent);
            for (lane, profile) in self.lanes.iter_mut().zip(profiles) {
                if lane.moments.len() == KEPT_FRAMES {
                    lane.moments.pop_front();
                }
                lane.moments.push_back(lane.follower.follow(world, profile, row, HZ, Detail::Probes));
            }
            self.recording.iter_mut().for_each(|rows| rows.push(row));
            self.frame += 1;
        }
    }

    /// Starts with a cut and fresh cameras, which is how a replay starts, so that it shows what is seen now.
    pub fn start_recording(&mut self) {
        let (zoom, look) = (self.now(0).camera.asked.zoom, self.now(self.steered).camera.asked.look);
        let shift = zoom - self.player.row().zoom;
        self.player.cut(zoom, look);
        for lane in &mut self.lanes {
            // The kept frames are shifted too, or the new running total would read as a zoom.
            lane.moments.iter_mut().for_each(|moment| moment.row.zoom += shift);
            lane.follower = Follower::default();
        }
        self.recording = Some(Vec::new());
    }

    pub fn stage(&self) -> &Shared<Stage> {
        &self.stage
    }

    pub fn frame(&self) -> u64 {
        self.frame
    }

    pub fn recording(&self) -> Option<&[Row]> {
        self.recording.as_deref()
    }

    /// Whether the recording is as long as a take can be.
    pub fn is_full(&self) -> bool {
        self.recording().is_some_and(|rows| rows.len() as f64 >= (MAX_SECONDS - 1.0) * HZ)
    }

    /// The recording and its scene, unless it is empty.
    pub fn into_recording(self) -> Option<(Origin, Vec<Row>)> {
        Some((self.scene, self.recording.filter(|rows| !rows.is_empty())?))
    }

    /// The latest frames of a lane, oldest first.
    pub fn moments(&self, lane: usize) -> impl ExactSizeIterator<Item = &Moment> + DoubleEndedIterator {
        self.lanes[lane.min(self.lanes.len() - 1)].moments.iter()
    }

    /// The moment to draw: between the last two frames.
    pub fn now(&self, lane: usize) -> Moment {
        let moments = &self.lanes[lane.min(self.lanes.len() - 1)].moments;
        let last = &moments[moments.len() - 1];
        moments[moments.len().saturating_sub(2)].towards(last, (self.unspent * HZ).clamp(0.0, 1.0) as f32)
    }

    /// The kept frames as a take.
    pub fn latest_take(&self, name: &str) -> Take {
        take_of(name, self.moments(0))
    }

    /// The kept frames of each lane, without their whiskers.
    pub fn traces(&self, profiles: &[Profile]) -> Vec<(Profile, Trace)> {
        let bare = |moment: &Moment| Moment { probes: Box::default(), ..*moment };
        let trace = |lane: &Lane| Trace { hz: HZ, moments: lane.moments.iter().map(bare).collect() };
        profiles.iter().cloned().zip(self.lanes.iter().map(trace)).collect()
    }
}

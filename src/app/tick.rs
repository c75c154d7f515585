//! One frame of the state: time moves on, jobs come back, and what has changed is worked out anew.

use std::time::Duration;

use super::State;
use super::controls::Controls;
use super::results::{CheckQuestion, LapQuestion, ReplayQuestion, Shown, Swept, TimePlot};
use crate::analysis::audit::NO_FLOOR;
use crate::analysis::{Orbit, Preview, Replay};
use crate::files::{Error, Result};
use crate::take::{HZ, MAX_SECONDS, ModeName, Row};

/// How long a frame waits for a re-run, so that a quick one shows in the same frame as the slider.
const PATIENCE: Duration = Duration::from_millis(8);
/// Live play is scored once in this many frames.
const LIVE_FRAMES: u64 = 6;

impl State {
    pub fn tick(&mut self, controls: &Controls, seconds: f64) {
        self.clock += seconds;
        if let Err(error) = self.collect_scene().and_then(|()| self.collect_audit()) {
            self.error = Some(error);
        }
        self.watch_disk();
        if self.loading.is_none() && std::mem::take(&mut self.watch.stage_is_stale) {
            self.rebuild_stage();
        }

        if let Some(sheet) = self.previewing.and_then(|target| target.sheet(&self.profile.value)) {
            self.pinned = Some(sheet.as_exported);
        }
        if controls.moves(&self.options.preferences) {
            self.start_driving();
        }
        self.options.mode = self.options.mode.filter(|&index| index < self.profile.value.modes.len());
        let (profiles, shown, preview) = (self.profiles(), self.main_lane(), self.replay().preview);
        if let Some(drive) = &mut self.drive {
            drive.adopt(&self.stage, &profiles, shown, preview);
            drive.advance(controls, &self.options.preferences, &profiles, seconds);
            if drive.recording.as_ref().is_some_and(|rows| rows.len() as f64 >= (MAX_SECONDS - 1.0) * HZ) {
                self.stop_driving();
            }
        } else {
            self.playback.advance(
                seconds.min(0.25) * self.options.speed,
                self.take.seconds(),
                self.options.looping,
            );
        }

        if let Err(error) = self.results.collect() {
            self.error = Some(error);
        }
        if self.drive.is_some() {
            self.ask_for_live_scores();
        } else {
            self.ask_for_replay(PATIENCE);
        }
        self.ask_for_lap();
        self.ask_for_sweep();
        self.ask_for_check();
    }

    /// Ends live play, so that a running recording is kept, and stores what is unsaved. Returns whether the window
    /// may close: if the work cannot be stored, not until it is asked a second time.
    pub fn close(&mut self) -> bool {
        self.stop_driving();
        let Err(error) = self.autosave_now() else { return true };
        let error = error.remedy("unsaved work cannot be kept: save it yourself, or quit again to lose it");
        self.error.replace(error.clone()) == Some(error)
    }

    fn collect_audit(&mut self) -> Result<()> {
        let Some(result) = self.auditing.as_ref().and_then(|(_, job)| job.poll(Duration::ZERO)) else {
            return Ok(());
        };
        self.auditing = None;
        let Some(audited) = result? else { return Ok(()) };
        if audited.audit.spots.is_empty() {
            return Err(Error::new(NO_FLOOR).remedy("place the spawn on the Level tab"));
        }
        self.tell(audited.audit.summary());
        self.options.outside.reach = self.options.outside.reach.max(4.0);
        self.audited = Some(audited);
        Ok(())
    }

    fn time_plot(&self) -> TimePlot {
        TimePlot {
            quantity: self.options.quantity,
            ideal_speed: self.options.show_ideal.then_some(self.options.ideal_speed),
        }
    }

    pub(super) fn replay(&self) -> Replay {
        let mode = self.edited_mode().map_or(ModeName::BASE, |mode| ModeName::new(&mode.name));
        let preview = Preview { mode, pitch: self.options.held_pitch.filter(|_| self.drive.is_none()) };
        Replay { hz: self.options.hz, aspect: self.options.aspect, preview, ..Replay::default() }
    }

    fn replay_question(&self) -> ReplayQuestion {
        ReplayQuestion {
            stage: self.stage.clone(),
            take: self.take.clone(),
            profiles: self.profiles(),
            replay: self.replay(),
        }
    }

    pub(super) fn ask_for_replay(&mut self, wait: Duration) {
        self.results.replay.ask((self.replay_question(), self.time_plot()), wait, Shown::of_replay);
    }

    fn ask_for_live_scores(&mut self) {
        let Some(drive) = &self.drive else { return };
        let question = (drive.frame / LIVE_FRAMES, self.time_plot());
        if self.results.live.would_start(&question) {
            let (stage, traces, aspect) =
                (drive.stage.clone(), drive.traces(&self.profiles()), self.options.aspect);
            self.results.live.ask(question, Duration::ZERO, move |(_, plot)| {
                Shown::of_traces(stage, traces, aspect, plot)
            });
        }
    }

    fn ask_for_lap(&mut self) {
        let Some(seen) = self.seen(0) else { return };
        // Rounded, so that a character that all but stands still does not ask again on every frame.
        let round = |value: f32, per_unit: f32| (value * per_unit).round() / per_unit;
        let (row, moves) = (seen.moment.row, seen.stage.scene().objects.iter().any(|object| object.moves));
        let around = Row {
            feet: row.feet.map(|metres| round(metres, 100.0)),
            facing: row.facing.round(),
            pitch: seen.moment.camera.asked.look.pitch.round(),
            mode: ModeName::new(seen.moment.mode(&seen.profile)),
            side: row.side,
            body_height: row.body_height.map(|metres| round(metres, 20.0).max(0.05)),
            zoom: round(seen.moment.camera.asked.zoom, 50.0),
            scene_t: if moves { (row.scene_t * 15.0).round() / 15.0 } else { 0.0 },
            ..Row::default()
        };
        let orbit = Orbit { around, speed: self.options.lap_speed, step: 1.0 };
        self.results.lap.ask(
            LapQuestion { stage: seen.stage, profiles: self.profiles(), orbit },
            Duration::ZERO,
            LapQuestion::answer,
        );
    }

    fn ask_for_sweep(&mut self) {
        let Some(setting) =
            self.options.in_hand.filter(|_| self.drive.is_none() && self.options.mode.is_none())
        else {
            return;
        };
        // The setting's own value is left out of the question, so that dragging its slider sweeps only once.
        let mut profile = self.profile.value.clone();
        (setting.put)(&mut profile, (setting.get)(&self.profile.saved));
        let question = ReplayQuestion { profiles: vec![profile], ..self.replay_question() };
        self.results.sweep.ask((question, setting), Duration::ZERO, Swept::new);
    }

    fn ask_for_check(&mut self) {
        let question = CheckQuestion {
            profile: self.profile.value.clone(),
            aspect: self.options.aspect,
            stage: self.stage.clone(),
            origin: self.scene.origin.clone(),
            own_takes: self.own_takes_here().map(|own| own.take.clone()).collect(),
        };
        self.results.check.ask(question, Duration::ZERO, CheckQuestion::answer);
    }
}

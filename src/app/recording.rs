//! Takes in the window: driving, recording, trimming, and moving about in them.

use std::path::PathBuf;
use std::sync::Arc;

use super::State;
use super::drive::{Drive, KEPT_SECONDS, WARM_UP_FRAMES};
use super::jobs::Latest;
use super::playback::Playback;
use super::state::OwnTake;
use crate::analysis::take_of;
use crate::render::Shared;
use crate::take::{Row, Take};

impl State {
    pub(super) fn select_take(&mut self, take: Arc<Take>, playback: Playback) {
        self.stop_driving();
        (self.take, self.playback) = (Shared(take), playback);
    }

    /// Lists a take under the open scene, and plays it.
    pub(super) fn add_take(&mut self, take: Arc<Take>, file: Option<PathBuf>) {
        if let Some(warning) = &take.warning {
            self.tell(warning);
        }
        self.own_takes.retain(|own| file.is_none() || own.file != file || own.scene != self.scene.origin);
        self.own_takes.push(OwnTake { scene: self.scene.origin.clone(), take: Shared(take.clone()), file });
        self.select_take(take, Playback::default());
    }

    fn unused_take_name(&self, stem: &str) -> String {
        let mut names = (1..=self.own_takes.len() + 1).map(|number| format!("{stem} {number}"));
        names.find(|name| self.own_takes.iter().all(|own| own.take.name != *name)).unwrap_or_default()
    }

    /// Takes over from the playhead.
    pub(super) fn start_driving(&mut self) {
        if self.drive.is_some() {
            return;
        }
        let lead_in = match self.results.replay.answer().filter(|runs| runs.stage == self.stage) {
            Some(runs) => {
                let (run, frame) = (&runs.runs[0], runs.runs[0].trace.index_at(self.playback.t));
                take_of("", run.trace.moments[frame.saturating_sub(WARM_UP_FRAMES)..=frame].iter())
            }
            None => Take::new(
                "",
                vec![Row { feet: self.stage.spawn.position.into(), pitch: 10.0, ..Row::default() }],
            ),
        };
        self.results.live = Latest::default();
        self.drive = Some(Drive::new(self.stage.clone(), &lead_in, &self.profiles()));
    }

    /// Goes back to the replay: of the recording, if one was running.
    pub(super) fn stop_driving(&mut self) {
        if let Some(rows) =
            self.drive.take().and_then(|drive| drive.recording).filter(|rows| !rows.is_empty())
        {
            let take = Take::new(self.unused_take_name("take"), rows);
            self.tell(format!("Recorded {:.1} s as {}", take.seconds(), take.name));
            self.add_take(Arc::new(take), None);
        }
    }

    pub(super) fn toggle_recording(&mut self) {
        self.start_driving();
        match &mut self.drive {
            Some(drive) if drive.recording.is_none() => {
                drive.start_recording();
                self.tell("Recording; R stops");
            }
            _ => self.stop_driving(),
        }
    }

    pub(super) fn keep_last(&mut self) {
        let Some(drive) = &self.drive else {
            return self
                .tell(format!("K keeps the last {KEPT_SECONDS} s of live play; press W, A, S or D to play"));
        };
        let take = drive.latest_take(&self.unused_take_name("kept"));
        self.stop_driving();
        self.tell(format!(
            "Kept the last {:.1} s as {}; N goes to the next fault",
            take.seconds(),
            take.name
        ));
        self.add_take(Arc::new(take), None);
    }

    pub(super) fn rename_take(&mut self, name: String) {
        if let Some(own) = self.own_takes.iter_mut().find(|own| own.take == self.take) {
            own.take = Shared(Arc::new(Take { name, ..Take::clone(&own.take) }));
            self.take = own.take.clone();
        }
    }

    /// Makes a new take of the marked part. The whole one stays.
    pub(super) fn trim_take(&mut self) {
        let Some(run) = self.results.replay.answer().map(|runs| runs.runs[0].clone()) else { return };
        let (from, to) = self.playback.span(self.take.seconds());
        let moments = run.trace.moments[run.trace.index_at(from)..=run.trace.index_at(to)].iter();
        let take = take_of(&self.unused_take_name(&format!("{} part", self.take.name)), moments);
        self.tell(format!(
            "Trimmed to {:.1} s as {}; the whole take is still in the Take menu",
            take.seconds(),
            take.name
        ));
        self.add_take(Arc::new(take), None);
    }

    pub(super) fn mark(&mut self, start: bool) {
        let Playback { t, mark_in, mark_out, .. } = &mut self.playback;
        if self.drive.is_some() {
            return;
        }
        if start {
            (*mark_in, *mark_out) = (Some(*t), mark_out.filter(|out| out > t));
        } else {
            (*mark_in, *mark_out) = (mark_in.filter(|mark| mark < t), Some(*t));
        }
    }

    pub(super) fn step_frames(&mut self, frames: i32) {
        let frame = (self.playback.t * self.options.hz + 1e-3).floor() + f64::from(frames);
        self.playback = Playback {
            t: (frame / self.options.hz).clamp(0.0, self.take.seconds()),
            playing: false,
            ..self.playback
        };
    }

    /// Goes to where the next fault of A or B begins, round the end of the take if need be.
    pub(super) fn go_to_next_fault(&mut self) {
        let Some(runs) = self.results.replay.answer().filter(|_| self.drive.is_none()).cloned() else {
            return;
        };
        let trace = &runs.runs[0].trace;
        let (count, now) = (trace.moments.len(), trace.index_at(self.playback.t));
        let begins = |frame: usize| {
            runs.runs.iter().find_map(|run| {
                let is_new =
                    |&fault: &_| frame == 0 || run.marks[frame - 1].faults().all(|last| last != fault);
                let fault = run.marks[frame].faults().find(is_new)?.words();
                Some((frame, format!("{fault} in {} at {:.2} s", run.profile.name, frame as f64 / trace.hz)))
            })
        };
        match (1..=count).find_map(|ahead| begins((now + ahead) % count)) {
            Some((frame, words)) => {
                self.playback = Playback { t: frame as f64 / trace.hz, playing: false, ..self.playback };
                self.tell(words);
            }
            None => self.tell("This take has no snap, clip, needless pull-in or crowded stretch"),
        }
    }
}

//! Making takes by driving, recording and trimming, and finding their faults.

use std::sync::Arc;

use super::drive::{Drive, KEPT_SECONDS, WARM_UP_FRAMES};
use super::{On, OwnTake, Playback, Transport};
use crate::analysis::take_of;
use crate::render::Shared;
use crate::take::{Row, Take};

impl Transport {
    fn unused_take_name(&self, stem: &str, on: &On<'_>) -> String {
        let own = self.own_takes.iter().map(|own| &own.take.0);
        // A saved `take 1` is `take-1`, after its file. The next must not be offered that file again.
        let taken: Vec<_> = own.chain(on.stage.takes()).map(|take| take.name.replace('-', " ")).collect();
        (1..=taken.len() + 1)
            .map(|number| format!("{stem} {number}"))
            .find(|name| !taken.contains(&name.replace('-', " ")))
            .unwrap_or_default()
    }

    /// Starts live play with the character where the playhead has it.
    pub(super) fn start_driving(&mut self, on: &On<'_>) {
        if self.drive.is_some() {
            return;
        }
        let lead_in = if let Some(run) = on.replayed.first() {
            let frame = run.trace.index_at(self.playback.t);
            take_of("", run.trace.moments[frame.saturating_sub(WARM_UP_FRAMES)..=frame].iter())
        } else {
            Take::new("", vec![Row { feet: on.stage.spawn.position.into(), pitch: 10.0, ..Row::default() }])
        };
        self.drive = Some(Drive::new(on.scene.clone(), on.stage.clone(), &lead_in, on.profiles));
    }

    /// Goes back to the replay: of the recording, if one was running.
    pub(super) fn stop_driving(&mut self, on: &mut On<'_>) {
        let Some((scene, rows)) = self.drive.take().and_then(Drive::into_recording) else { return };
        let take = Shared(Arc::new(Take::new(self.unused_take_name("take", on), rows)));
        on.notices.tell(format!("Recorded {:.1} s as {}", take.seconds(), take.name));
        (self.take, self.playback) = (take.clone(), Playback::default());
        self.own_takes.push(OwnTake { scene, take, file: None });
    }

    pub(super) fn toggle_recording(&mut self, on: &mut On<'_>) {
        self.start_driving(on);
        match &mut self.drive {
            Some(drive) if drive.recording().is_none() => {
                drive.start_recording();
                on.notices.tell("Recording; R stops");
            }
            _ => self.stop_driving(on),
        }
    }

    pub(super) fn keep_last(&mut self, on: &mut On<'_>) {
        let Some(drive) = &self.drive else {
            let words = format!("K keeps the last {KEPT_SECONDS} s of live play; press W, A, S or D to play");
            return on.notices.tell(words);
        };
        let take = drive.latest_take(&self.unused_take_name("kept", on));
        self.stop_driving(on);
        on.notices.tell(format!(
            "Kept the last {:.1} s as {}; N goes to the next fault",
            take.seconds(),
            take.name
        ));
        self.add_take(Arc::new(take), on);
    }

    /// Makes a new take of the marked part. The whole one stays.
    pub(super) fn trim_take(&mut self, on: &mut On<'_>) {
        let Some(run) = on.replayed.first() else { return };
        let (from, to) = self.playback.span(self.take.seconds());
        let moments = run.trace.moments[run.trace.index_at(from)..=run.trace.index_at(to)].iter();
        let take = take_of(&self.unused_take_name(&format!("{} part", self.take.name), on), moments);
        let (seconds, name) = (take.seconds(), &take.name);
        on.notices
            .tell(format!("Trimmed to {seconds:.1} s as {name}; the whole take is still in the Take menu"));
        self.add_take(Arc::new(take), on);
    }

    /// Goes to where the next fault of A or B begins, round the end of the take if need be.
    pub(super) fn go_to_next_fault(&mut self, on: &mut On<'_>) {
        let Some(trace) = on.replayed.first().filter(|_| self.drive.is_none()).map(|run| &run.trace) else {
            return;
        };
        let (count, now) = (trace.moments.len(), trace.index_at(self.playback.t));
        let begins = |frame: usize| {
            on.replayed.iter().find_map(|run| {
                let is_new =
                    |&fault: &_| frame == 0 || run.marks[frame - 1].faults().all(|last| last != fault);
                let fault = run.marks[frame].faults().find(is_new)?.words();
                Some((frame, format!("{fault} in {} at {:.2} s", run.profile.name, frame as f64 / trace.hz)))
            })
        };
        match (1..=count).find_map(|ahead| begins((now + ahead) % count)) {
            Some((frame, words)) => {
                self.playback = Playback { t: frame as f64 / trace.hz, playing: false, ..self.playback };
                on.notices.tell(words);
            }
            None => on.notices.tell("This take has no snap, clip, needless pull-in or crowded stretch"),
        }
    }
}

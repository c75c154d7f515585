//! A review pack: a folder with a page that opens offline, and its plots, clips and profiles.

mod folder;
mod moments;
mod page;

use std::path::PathBuf;
use std::sync::Arc;

use super::clip::{self, Views};
use crate::analysis::audit::{Audit, audit};
use crate::analysis::check::{Case, Verdict, check};
use crate::analysis::{Orbit, Progress, Replay, Scores};
use crate::export::plots::{self, Quantity};
use crate::files::{self, Error, Result};
use crate::profile::Profile;
use crate::take::{Row, Stage, Take};
pub use folder::{Folder, INDEX};
use moments::Worst;

/// The share of a pack's work that is done before the clips.
pub const BEFORE_CLIPS: f32 = 0.3;
const MOST_CLIPS: usize = 3;
/// A clip starts this many seconds before its moment, and ends this many after.
const AROUND: (f64, f64) = (2.0, 1.5);
/// Metres between the audit's spots.
const SPACING: f32 = 1.5;

/// A pack to make.
pub struct Order {
    pub stage: Arc<Stage>,
    pub takes: Vec<Arc<Take>>,
    /// The first is the one under review.
    pub profiles: Vec<Profile>,
    pub folder: PathBuf,
    /// The files that it is made from. They may lie in an earlier pack, and must outlast it.
    pub inputs: Vec<PathBuf>,
    pub replay: Replay,
    /// An audit of the first profile, if there is one already.
    pub audit: Option<Arc<Audit>>,
    /// Whether to record clips, which needs a display.
    pub with_clips: bool,
}

/// How far a pack's two long parts have got, and the way to stop them.
#[derive(Default)]
pub struct Headway {
    takes: Progress,
    audit: Progress,
}

impl Headway {
    pub fn share(&self) -> f32 {
        f32::midpoint(self.takes.share(), self.audit.share())
    }

    pub fn cancel(&self) {
        self.takes.cancel();
        self.audit.cancel();
    }
}

/// One take under every profile.
struct Reviewed {
    take: Arc<Take>,
    /// The scores of each profile in turn.
    scores: Vec<Scores>,
    /// The check's verdicts on each profile in turn.
    verdicts: Vec<Vec<Verdict>>,
    plot: String,
}

/// A pack that lacks only its clips. Dropping it leaves nothing behind.
pub struct Pack {
    pub clips: Vec<clip::Order>,
    pub folder: Folder,
}

impl Order {
    /// Works everything out, and writes all but the clips. It needs no GL, so any thread can.
    pub fn prepare(self, headway: &Headway) -> Result<Pack> {
        let cancelled = || Error::new("the review pack was cancelled");
        if self.profiles.len() > clip::MOST_PROFILES {
            let cause = format!(
                "a review pack holds up to {} profiles, not {}",
                clip::MOST_PROFILES,
                self.profiles.len()
            );
            return Err(Error::new(cause).remedy("make two packs"));
        }
        let (folder, world) = (Folder::new(&self.folder, &self.inputs)?, &self.stage.world);
        let (mut reviewed, mut worst) = (Vec::new(), Vec::new());
        headway.takes.expect(self.takes.len());
        for (index, take) in self.takes.iter().enumerate() {
            let (runs, plot) =
                (self.replay.run_all(world, take, &self.profiles), format!("plots/take-{}.svg", index + 1));
            plots::over_time(take.name.clone(), &runs, Quantity::Distance, None)
                .save(&folder.draft(&plot))?;
            worst.extend(Worst::of(index, &runs, self.stage.scene()));
            let case = [Case { stage: self.stage.clone(), take: take.clone() }];
            let verdicts =
                self.profiles.iter().map(|profile| check(&case, profile, &[], self.replay.aspect)).collect();
            let scores = runs.iter().map(|run| run.scores.clone()).collect();
            reviewed.push(Reviewed { take: take.clone(), scores, verdicts, plot });
            headway.takes.tick().then_some(()).ok_or_else(cancelled)?;
        }
        let spacing = SPACING * self.stage.scene().file.character.height / 1.8;
        let anew = || audit(&self.stage, &self.profiles[0], spacing, &headway.audit).map(Arc::new);
        let audit = self.audit.clone().or_else(anew).ok_or_else(cancelled)?;
        if !audit.findings.is_empty() {
            plots::heat_map(self.profiles[0].name.clone(), &audit, self.stage.scene())
                .save(&folder.draft(page::HEAT_MAP))?;
        }
        self.lap().save(&folder.draft(page::LAP))?;
        for (index, profile) in self.profiles.iter().enumerate() {
            files::save(&folder.draft(&page::profile_file(index, profile)), profile.to_ron().as_bytes())?;
        }
        let worst = moments::the_worst(worst, MOST_CLIPS);
        files::save(&folder.draft(folder::INDEX), page::html(&self, &reviewed, &worst, &audit).as_bytes())?;
        let clips = worst.iter().enumerate().filter(|_| self.with_clips).map(|(index, worst)| clip::Order {
            stage: self.stage.clone(),
            take: self.takes[worst.take].clone(),
            profiles: self.profiles.clone(),
            path: folder.draft(&page::clip_file(index)),
            size: [960, 540],
            fps: cfg!(feature = "mp4").then_some(30),
            from: (worst.t - AROUND.0).max(0.0),
            to: worst.t + AROUND.1,
            views: Views::Game,
            replay: self.replay,
        });
        Ok(Pack { clips: clips.collect(), folder })
    }

    /// d(α) round the spawn.
    fn lap(&self) -> crate::export::chart::Chart {
        let spawn = self.stage.spawn;
        let around = Row { feet: spawn.position.into(), facing: spawn.facing, pitch: 10.0, ..Row::default() };
        let laps: Vec<_> = self
            .profiles
            .iter()
            .map(|it| Orbit { around, speed: 90.0, step: 1.0 }.lap(&self.stage.world, it))
            .collect();
        let named: Vec<_> = self.profiles.iter().map(|profile| profile.name.as_str()).zip(&laps).collect();
        plots::d_alpha("d(α): one lap round the spawn at 90°/s".into(), &named)
    }
}

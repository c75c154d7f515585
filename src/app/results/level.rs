//! Jobs on the level itself: suggesting layers, and making a tour.

use std::time::Duration;

use super::Results;
use crate::analysis::{Replay, Scores};
use crate::app::jobs::{Job, in_background};
use crate::app::{Transport, Workspace};
use crate::files::Result;
use crate::physics::World;
use crate::render::Shared;
use crate::scene::{Change, SceneFile, suggest};
use crate::take::{Stage, Take, Temper, Tour};

pub struct Suggested {
    of: Shared<Stage>,
    /// The scene with the changes made.
    pub file: SceneFile,
    pub changes: Vec<Change>,
    pub warnings: Vec<String>,
    /// A's scores on the take of this name, before and after.
    pub take: String,
    pub scores: [Scores; 2],
}

#[derive(Default)]
pub(super) struct LevelJobs {
    suggesting: Option<Job<Result<Suggested>>>,
    suggested: Option<Suggested>,
    touring: Option<Job<Result<Take>>>,
    tours_made: u64,
}

impl LevelJobs {
    pub fn suggest(&mut self, workspace: &Workspace, transport: &Transport) {
        let (of, take, profile) =
            (workspace.stage().clone(), transport.take().clone(), workspace.profile().value.clone());
        let work = move || {
            let found = suggest(of.scene())?;
            let (file, after) = (found.scene.file.clone(), World::new(found.scene));
            let scores =
                [&of.world, &after].map(|world| Replay::default().run(world, &take, &profile).scores);
            Ok(Suggested {
                of,
                file,
                changes: found.changes,
                warnings: found.warnings,
                take: take.name.clone(),
                scores,
            })
        };
        (self.suggesting, self.suggested) = (Some(Job::start(move || in_background(work))), None);
    }

    pub fn dismiss_suggestion(&mut self) {
        (self.suggesting, self.suggested) = (None, None);
    }

    /// Each has the next seed, after that of the tour that a bare level opens on.
    pub fn make_tour(&mut self, stage: Shared<Stage>, temper: Temper) {
        self.tours_made += 1;
        let tour = Tour { seed: Tour::default().seed + self.tours_made, temper, ..Tour::default() };
        let name = format!("{}tour {}", if temper == Temper::Busy { "busy " } else { "" }, tour.seed);
        self.touring = Some(Job::start(move || Ok(Take { name, ..tour.of(&stage.world, stage.spawn)? })));
    }

    /// Drops the suggestion and the tour, which belong to the scene that was open before.
    pub fn forget(&mut self) {
        *self = Self { tours_made: self.tours_made, ..Self::default() };
    }

    pub fn collect(&mut self) -> Result<()> {
        if let Some(result) = self.suggesting.as_ref().and_then(|job| job.poll(Duration::ZERO)) {
            self.suggesting = None;
            self.suggested = Some(result??);
        }
        Ok(())
    }

    pub fn is_busy(&self) -> bool {
        self.suggesting.is_some() || self.touring.is_some()
    }
}

impl Results {
    pub fn is_suggesting(&self) -> bool {
        self.level.suggesting.is_some()
    }

    /// The suggestion, unless the scene has been edited since.
    pub fn suggested(&self, workspace: &Workspace) -> Option<&Suggested> {
        self.level.suggested.as_ref().filter(|it| it.of == *workspace.stage() && !workspace.is_busy())
    }

    /// A tour that has just been made.
    pub fn take_tour(&mut self) -> Option<Result<Take>> {
        let result = self.level.touring.as_ref()?.poll(Duration::ZERO)?;
        self.level.touring = None;
        Some(result.flatten())
    }
}

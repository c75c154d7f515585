//! Whether a take file has been opened on its own level.

use std::path::{Path, PathBuf};

use crate::analysis::{Diagnosis, diagnose, misfit};
use crate::files::Origin;
use crate::files::is_same_file;
use crate::render::Shared;
use crate::scene::{SceneFile, Shape};
use crate::take::{Stage, Take, home_of};

#[derive(Clone, PartialEq)]
pub struct FitQuestion {
    pub stage: Shared<Stage>,
    pub scene: Origin,
    pub take: Shared<Take>,
}

/// A take that seems to be for another level.
pub struct Stray {
    pub question: FitQuestion,
    /// What gives it away on this level.
    pub sign: Option<String>,
    pub home: Option<Origin>,
    /// What looks wrong with the take's units or axes, if it may be on the right level after all.
    pub diagnosis: Option<Diagnosis>,
}

fn meshes(scene: &SceneFile) -> impl Iterator<Item = &Path> {
    scene.objects.iter().filter_map(|entry| match &entry.shape {
        Shape::Mesh { path, .. } => Some(path.as_path()),
        _ => None,
    })
}

impl FitQuestion {
    /// The take's home is looked for among the `recent` scenes too.
    pub fn answer(self, recent: &[PathBuf]) -> Option<Stray> {
        let (file, here) = (self.take.file.as_ref()?, &self.stage.scene().file);
        let sign = misfit(&self.stage.world, &self.take);
        let is_listed_here = here.take_files.iter().any(|listed| is_same_file(listed, file));
        let is_this_level = |home: &Origin| {
            let shares_a_mesh =
                |home: SceneFile| meshes(&home).any(|a| meshes(here).any(|b| is_same_file(a, b)));
            *home == self.scene
                || (sign.is_none()
                    && (is_listed_here || SceneFile::open(home).is_ok_and(|home| shares_a_mesh(home.value))))
        };
        let home = home_of(file, recent).filter(|home| !is_this_level(home));
        let diagnosis = diagnose(&self.stage.world, &self.take);
        (sign.is_some() || home.is_some() || diagnosis.is_some()).then_some(Stray {
            question: self,
            sign,
            home,
            diagnosis,
        })
    }
}

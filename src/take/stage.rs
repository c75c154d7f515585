//! A scene that is ready to play.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::Take;
use super::filed::Filed;
use crate::files::{Error, Origin, Result, Stamp, stem, unknown_name};
use crate::physics::{World, find_spawn, reachable_floor};
use crate::scene::{Scene, SceneFile, Script, Spawn};

/// A scene's world, its spawn and its takes.
pub struct Stage {
    pub world: World,
    pub spawn: Spawn,
    pub spawn_has_floor: bool,
    /// One for each of the scene's `take_files`.
    pub filed: Vec<Filed>,
    takes: OnceLock<Vec<Arc<Take>>>,
}

impl Stage {
    pub fn open(origin: &Origin) -> Result<Self> {
        Self::load(SceneFile::open(origin)?, None).map_err(|error| error.in_file(origin))
    }

    /// Reuses what it can of `earlier`: its meshes, the spawn that was found on them, and its take files.
    pub fn load(file: SceneFile, earlier: Option<&Self>) -> Result<Self> {
        let world = World::new(Scene::load(file, earlier.map(Self::scene))?);
        let found_before = earlier.filter(|earlier| {
            earlier.scene().file.spawn.is_none() && earlier.scene().has_the_meshes_of(&world.scene)
        });
        let spawn = world.scene.file.spawn.or(found_before.map(|earlier| earlier.spawn));
        let spawn = spawn.unwrap_or_else(|| find_spawn(&world));
        if let Some(fault) = world.scene.file.takes_too_long(Some(spawn)) {
            let cause =
                format!("from the spawn that was found, the takes of {} {fault}", world.scene.file.name);
            return Err(Error::new(cause).remedy("shorten them, or give the scene a `spawn`"));
        }
        let spawn_has_floor = reachable_floor(&world, spawn.position.into(), 1.0).next().is_some();
        let filed =
            Filed::read_all(&world.scene.file.take_files, earlier.map_or(&[], |earlier| &earlier.filed));
        Ok(Self { world, spawn, spawn_has_floor, filed, takes: OnceLock::new() })
    }

    pub fn scene(&self) -> &Scene {
        &self.world.scene
    }

    /// The meshes and take files, as they were when they were read.
    pub fn stamps(&self) -> impl Iterator<Item = &Stamp> {
        let meshes = self.scene().geometry.iter().flat_map(|geometry| &geometry.files);
        meshes.chain(self.filed.iter().map(|filed| &filed.stamp))
    }

    /// What is wrong with the scene's take files.
    pub fn complaints(&self) -> Vec<String> {
        let mut names: HashSet<_> =
            self.scene().file.takes.iter().map(|script| script.name.as_str()).collect();
        let twins = self
            .filed
            .iter()
            .filter_map(|filed| filed.take.as_ref().ok())
            .filter(|take| !names.insert(&take.name));
        let twins =
            twins.map(|take| format!("two takes are called {:?}, and that name means the first", take.name));
        self.filed.iter().filter_map(Filed::complaint).chain(twins).collect()
    }

    /// The scripted takes, played on first use, and then those of files. A scene with none gets one orbit at its spawn.
    pub fn takes(&self) -> &[Arc<Take>] {
        if let Some(takes) = self.takes.get() {
            return takes;
        }
        let play = |script: &Script| Arc::new(Take::of_script(script, &self.world, self.spawn));
        let Spawn { position, facing } = self.spawn;
        // Played outside the lock: a thread that waits for rayon may be handed another call of this function.
        let mut takes: Vec<_> = self.scene().file.takes.par_iter().map(play).collect();
        takes.extend(self.filed.iter().filter_map(|filed| filed.take.clone().ok()));
        if takes.is_empty() {
            takes.push(play(&Script::orbit(position, facing, facing)));
        }
        self.takes.get_or_init(|| takes)
    }

    /// One of the scene's takes, by default its first, or a take file.
    pub fn take(&self, origin: Option<&Origin>) -> Result<Arc<Take>> {
        match origin {
            None => Ok(self.takes()[0].clone()),
            Some(Origin::File(path)) => Take::read(path).map(Arc::new),
            Some(Origin::BuiltIn(name)) => {
                self.takes().iter().find(|take| take.name == *name).cloned().ok_or_else(|| {
                    let mut named = self.filed.iter().filter(|filed| stem(&filed.stamp.path) == *name);
                    if let Some(error) = named.find_map(|filed| filed.take.clone().err()) {
                        return error;
                    }
                    unknown_name(
                        "take",
                        name,
                        &self.takes().iter().map(|take| take.name.as_str()).collect::<Vec<_>>(),
                    )
                })
            }
        }
    }
}

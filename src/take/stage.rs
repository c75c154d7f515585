//! A scene that is ready to play.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;

use super::filed::Filed;
use super::{Conversion, Take, Tour};
use crate::files::{Error, Opened, Origin, Result, Stamp, stem, unknown_name};
use crate::physics::{Floor, World, find_spawn};
use crate::scene::{Object, Scene, SceneFile, Script, Spawn};

/// A scene's world, its spawn and its takes.
pub struct Stage {
    pub world: World,
    pub spawn: Spawn,
    pub spawn_has_floor: bool,
    /// One for each of the scene's `take_files`.
    pub filed: Vec<Filed>,
    /// The tour that it starts with in the window, or why there can be none.
    pub tour: Option<Result<Arc<Take>>>,
    takes: OnceLock<Vec<Arc<Take>>>,
}

impl Stage {
    pub fn open(origin: &Origin) -> Result<Self> {
        let Opened { value, warning } = SceneFile::open(origin)?;
        let mut scene = Scene::load(value, None).map_err(|error| error.in_file(origin))?;
        scene.warnings.extend(warning);
        Self::of_scene(scene, None).map_err(|error| error.in_file(origin))
    }

    /// Reuses what it can of `earlier`: its meshes, the spawn that was found on them, and its take files.
    pub fn load(file: SceneFile, earlier: Option<&Self>) -> Result<Self> {
        Self::of_scene(Scene::load(file, earlier.map(Self::scene))?, earlier)
    }

    /// As the window has it: a level with meshes and no takes starts with a tour. The tour of `earlier` is kept while
    /// only layers change, so that they are compared on one walk.
    #[must_use]
    pub fn with_tour(self, earlier: Option<&Self>) -> Self {
        let (scene, file) = (self.scene(), &self.scene().file);
        let is_bare =
            file.takes.is_empty() && file.take_files.is_empty() && scene.objects.iter().any(Object::is_mesh);
        let is_alike = |earlier: &&Self| {
            (earlier.spawn, earlier.scene().file.character) == (self.spawn, file.character)
                && earlier.scene().has_the_meshes_of(scene)
        };
        let anew = || Tour::default().of(&self.world, self.spawn).map(Arc::new);
        Self {
            tour: is_bare
                .then(|| earlier.filter(is_alike).and_then(|it| it.tour.clone()).unwrap_or_else(anew)),
            ..self
        }
    }

    pub fn of_scene(scene: Scene, earlier: Option<&Self>) -> Result<Self> {
        let world = World::new(scene);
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
        let spawn_has_floor =
            !Floor::walk(&world, spawn.position.into(), 1.0, |_| false).footholds.is_empty();
        let filed =
            Filed::read_all(&world.scene.file.take_files, earlier.map_or(&[], |earlier| &earlier.filed));
        Ok(Self { world, spawn, spawn_has_floor, filed, tour: None, takes: OnceLock::new() })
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

    /// What looks wrong with the take files that could be read.
    pub fn take_warnings(&self) -> impl Iterator<Item = String> {
        self.filed.iter().flat_map(|filed| &filed.take).filter_map(|take| take.named_warning())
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
            takes.extend(self.tour.clone().and_then(Result::ok));
            takes.push(play(&Script::orbit(position, facing, facing)));
        }
        self.takes.get_or_init(|| takes)
    }

    /// As [`take`](Self::take), with a take file converted.
    pub fn take_as(&self, origin: Option<&Origin>, conversion: &Conversion) -> Result<Arc<Take>> {
        match origin {
            Some(Origin::File(path)) => Take::read_log(path, conversion).map(Arc::new),
            _ if *conversion == Conversion::default() => self.take(origin),
            _ => Err(Error::new("the --log flags convert a take file, and none is named")
                .remedy("add --take FILE.csv")),
        }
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

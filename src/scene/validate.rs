//! The limits on what a scene file may say.

use std::ops::RangeInclusive;

use super::body::Spawn;
use super::format::{Entry, SceneFile, Shape};
use super::script::Script;
use crate::files::{Result, Source};

pub const MAX_OBJECTS: usize = 100_000;
const MAX_RULES: usize = 1000;
const MAX_TAKE_FILES: usize = 1000;
pub const MAX_ZONES: usize = 1000;
/// The most that a scene's scripted takes may last together, since they are played when it opens.
const MAX_SCRIPT_SECONDS: f32 = 1800.0;
const MAX_STEPS: f32 = 1000.0;

pub const COORDINATE: RangeInclusive<f32> = -1e6..=1e6;
pub const SIZE: RangeInclusive<f32> = 0.001..=1e5;
pub const SCALE: RangeInclusive<f32> = 0.0001..=1e4;
const ANGLE: RangeInclusive<f32> = -1e5..=1e5;

/// Checks the numbers of one part of the file, which `within` finds.
struct Checker<'a> {
    source: &'a Source,
    within: [&'a str; 2],
    owner: String,
}

impl Checker<'_> {
    fn numbers(&self, field: &str, values: &[f32], range: RangeInclusive<f32>) -> Result<()> {
        match values.iter().find(|value| !range.contains(value)) {
            Some(value) => {
                let remedy = format!("use a number from {} to {}", range.start(), range.end());
                self.refuse(field, &format!("has {value}, which is out of range"), &remedy)
            }
            None => Ok(()),
        }
    }

    fn refuse(&self, field: &str, fault: &str, remedy: &str) -> Result<()> {
        let path: Vec<_> =
            self.within.into_iter().filter(|needle| !["", "\"\""].contains(needle)).chain([field]).collect();
        Err(self.source.error_at_field(&path, format!("`{field}` of {} {fault}", self.owner)).remedy(remedy))
    }
}

pub(super) fn check(scene: &SceneFile, source: &Source) -> Result<()> {
    let section = |name| Checker { source, within: [name, ""], owner: format!("the {name}") };
    let top = Checker { source, within: ["", ""], owner: "the scene".into() };
    if scene.objects.len() > MAX_OBJECTS {
        return top.refuse("objects", &format!("has over {MAX_OBJECTS} items"), "merge them into a mesh");
    }
    if scene.rules.len() > MAX_RULES {
        return top.refuse(
            "rules",
            &format!("has over {MAX_RULES} items"),
            "use `*` in names to cover more with one",
        );
    }
    if let Some(spawn) = scene.spawn {
        section("spawn").numbers("position", &spawn.position, COORDINATE)?;
        section("spawn").numbers("facing", &[spawn.facing], ANGLE)?;
    }
    let (body, character) = (scene.character, section("character"));
    character.numbers("height", &[body.height], 0.2..=10.0)?;
    character.numbers("radius", &[body.radius], 0.05..=body.height / 2.0)?;
    character.numbers("step_height", &[body.step_height], 0.0..=body.height)?;
    character.numbers("jump_height", &[body.jump_height], 0.0..=20.0)?;
    character.numbers("walk_speed", &[body.walk_speed], 0.1..=100.0)?;
    character.numbers("sprint_speed", &[body.sprint_speed], 0.1..=100.0)?;

    for rule in &scene.rules {
        Checker { source, within: ["rules", ""], owner: "a rule".into() }.numbers(
            "narrower_than",
            rule.narrower_than.as_slice(),
            SIZE,
        )?;
    }
    for entry in scene.objects.iter() {
        let quoted = format!("\"{}\"", entry.name);
        check_entry(
            entry,
            &Checker { source, within: ["objects", &quoted], owner: format!("object {quoted}") },
        )?;
    }
    if scene.take_files.len() > MAX_TAKE_FILES {
        return top.refuse(
            "take_files",
            &format!("has over {MAX_TAKE_FILES} items"),
            "split them among scenes",
        );
    }
    if scene.zones.len() > MAX_ZONES {
        return top.refuse("zones", &format!("has over {MAX_ZONES} items"), "cover more with each");
    }
    for (index, zone) in scene.zones.iter().enumerate() {
        let item = format!("#{}", index + 1);
        let checker = Checker { source, within: ["zones", &item], owner: format!("zone {:?}", zone.name) };
        checker.numbers("position", &zone.position, COORDINATE)?;
        checker.numbers("size", &zone.size, SIZE)?;
    }
    for script in &scene.takes {
        let quoted = format!("\"{}\"", script.name);
        check_script(
            script,
            &Checker { source, within: ["takes", &quoted], owner: format!("take {quoted}") },
        )?;
    }
    if let Some(fault) = scene.takes_too_long(scene.spawn) {
        return top.refuse("takes", &fault, "shorten them, or keep long takes as CSV files");
    }
    Ok(())
}

impl SceneFile {
    /// By how much the scripted takes break their limit, if they do. With no `spawn`, a walk from it counts as nothing.
    pub fn takes_too_long(&self, spawn: Option<Spawn>) -> Option<String> {
        let of_script = |script: &Script| {
            let first_goal = || script.steps.iter().find_map(|step| step.to).map(|[x, z]| [x, 0.0, z]);
            let start = script.position.or(spawn.map(|spawn| spawn.position)).or_else(first_goal);
            let steps = script.step_seconds(start.unwrap_or_default(), &self.character);
            steps.map(|(seconds, _)| seconds.max(0.02)).sum::<f32>() + 0.1
        };
        let seconds: f32 = self.takes.iter().map(of_script).sum();
        (seconds > MAX_SCRIPT_SECONDS)
            .then(|| format!("last {seconds:.0} s together, over the limit of {MAX_SCRIPT_SECONDS}"))
    }
}

fn check_entry(entry: &Entry, checker: &Checker<'_>) -> Result<()> {
    match entry.shape {
        Shape::Box { size } | Shape::Ramp { size } => checker.numbers("size", &size, SIZE)?,
        Shape::Cylinder { radius, height } | Shape::Capsule { radius, height } => {
            checker.numbers("radius", &[radius], SIZE)?;
            checker.numbers("height", &[height], SIZE)?;
        }
        Shape::Sphere { radius } => checker.numbers("radius", &[radius], SIZE)?,
        Shape::Stairs { size, steps } => {
            checker.numbers("size", &size, SIZE)?;
            checker.numbers("steps", &[steps as f32], 1.0..=MAX_STEPS)?;
        }
        Shape::Mesh { scale, .. } => checker.numbers("scale", &[scale], SCALE)?,
    }
    checker.numbers("position", &entry.position, COORDINATE)?;
    checker.numbers("rotation", &entry.rotation, ANGLE)?;
    for (seconds, position) in &entry.path {
        checker.numbers("path", &[*seconds], 0.0..=1e6)?;
        checker.numbers("path", position, COORDINATE)?;
    }
    if entry.path.windows(2).any(|keys| keys[1].0 < keys[0].0) {
        return checker.refuse("path", "has time running backwards", "put its keys in order of time");
    }
    Ok(())
}

fn check_script(script: &Script, checker: &Checker<'_>) -> Result<()> {
    checker.numbers("position", &script.position.unwrap_or_default(), COORDINATE)?;
    checker.numbers("facing", script.facing.as_slice(), ANGLE)?;
    checker.numbers("yaw", script.yaw.as_slice(), ANGLE)?;
    checker.numbers("pitch", &[script.pitch], ANGLE)?;
    for step in &script.steps {
        checker.numbers("seconds", &[step.seconds], 0.0..=MAX_SCRIPT_SECONDS)?;
        checker.numbers("teleport", &step.teleport.unwrap_or_default(), COORDINATE)?;
        checker.numbers("to", &step.to.unwrap_or_default(), COORDINATE)?;
        checker.numbers("speed", step.speed.as_slice(), 0.01..=100.0)?;
        checker.numbers("turn", &[step.turn], ANGLE)?;
        checker.numbers("tilt", &[step.tilt], ANGLE)?;
        checker.numbers("zoom", &[step.zoom], -100.0..=100.0)?;
    }
    Ok(())
}

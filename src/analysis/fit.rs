//! Whether a take was played on a level.

use glam::Vec3;

use crate::physics::World;
use crate::scene::Object;
use crate::take::{Conversion, Row, Take};

/// The take is looked at this many times a second, for at most this many seconds.
const HZ: f64 = 20.0;
const SECONDS: usize = 120;

/// What says that `take` is from another level, if anything does.
pub fn misfit(world: &World, take: &Take) -> Option<String> {
    let is_converted = take.conversion != Conversion::default();
    stray(world, take).or_else(|| off_the_floor(world, take).filter(|_| is_converted))
}

fn stray(world: &World, take: &Take) -> Option<String> {
    if take.is_scripted || world.scene.objects.is_empty() {
        return None;
    }
    let (body, rows) =
        (&world.scene.file.character, take.frames(HZ).take(SECONDS * HZ as usize).collect::<Vec<_>>());
    let (low, fixed) =
        (Vec3::Y * body.height / 3.0, world.at(0.0).only(|it| it.stops_the_character() && !it.moves));
    let has_floor = |row: &&crate::take::Row| {
        let solid = world.at(row.scene_t).only(Object::stops_the_character);
        solid.cast(row.feet + low, Vec3::NEG_Y, 4.0 * body.height, 0.0).is_some()
    };
    let afloat = 1.0 - rows.iter().filter(has_floor).count() as f32 / rows.len() as f32;
    // A stair or a low prop may be clipped by a log's rounding, so it counts only if the chest goes through too.
    let through_a_wall = |pair: &&[crate::take::Row]| {
        let (way, length) = (pair[1].feet - pair[0].feet).normalize_and_length();
        let is_barred = |up: Vec3| fixed.cast(pair[0].feet + up, way, length, 0.0).is_some();
        !pair[1].cut && length > 0.0 && is_barred(low) && is_barred(2.0 * low)
    };
    let walls = rows.windows(2).filter(through_a_wall).count();
    if afloat > 0.6 {
        Some(format!("there is no floor under the character for {:.0}% of it", 100.0 * afloat))
    } else {
        (walls > rows.len() / (20.0 * HZ) as usize).then(|| "the character walks through walls".to_owned())
    }
}

/// The share of the take in which the feet are on a floor.
fn footing(world: &World, take: &Take) -> f32 {
    let (slack, rows) =
        (0.04 * world.scene.file.character.height, take.rows.iter().step_by(take.rows.len().div_ceil(400)));
    let is_down = |row: &&Row| {
        world.at(row.scene_t).cast(row.feet + Vec3::Y * slack, Vec3::NEG_Y, 2.0 * slack, 0.0).is_some()
    };
    rows.clone().filter(is_down).count() as f32 / rows.len() as f32
}

/// Words for a take whose feet are mostly sunk into the floor or above it. Play that flies or swims is like that too, so
/// it only counts against a take whose axes are in doubt.
pub(super) fn off_the_floor(world: &World, take: &Take) -> Option<String> {
    (footing(world, take) < 0.5).then(|| "the feet are seldom on the floor".to_owned())
}

//! Signs that a game's log is in other units or axes.

use super::fit::{misfit, off_the_floor};
use crate::physics::World;
use crate::take::{Axes, Conversion, Engine, Row, Take};

/// A shorter take is written by hand, and says too little.
const LEAST_ROWS: usize = 20;
/// A usual speed of over this many of the character's heights a second is no speed in metres.
const FASTEST: f32 = 16.0;

pub struct Diagnosis {
    /// What looks wrong.
    pub words: String,
    /// How to convert the take's file, in place of any conversion that it was read with.
    pub cure: Conversion,
}

fn median(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(0.0)
}

/// A pitch that is never over a right angle in radians, and a yaw or pitch that is not plainly at rest.
fn is_in_radians(rows: &[Row]) -> bool {
    let most = |of: fn(&Row) -> f32| rows.iter().map(|row| of(row).abs()).fold(0.0, f32::max);
    let (yaw, pitch) = (most(|row| row.yaw), most(|row| row.pitch));
    let turns = rows.iter().any(|row| (row.yaw - rows[0].yaw).abs() > 0.3);
    let is_odd = pitch > 0.02 && pitch.fract() != 0.0;
    pitch < 1.58 && if yaw < 6.3 { turns || is_odd } else { yaw < 60.0 && turns && is_odd }
}

/// `None` if nothing looks wrong, or no conversion would mend it.
pub fn diagnose(world: &World, take: &Take) -> Option<Diagnosis> {
    if take.is_scripted || take.rows.len() < LEAST_ROWS {
        return None;
    }
    let (mut cure, mut signs) = (Conversion::default(), Vec::new());
    let steps = || take.rows.windows(2).filter(|pair| pair[1].t > pair[0].t && !pair[1].cut);
    match median(steps().map(|pair| (pair[1].t - pair[0].t) as f32)) {
        gap if gap >= 2.0 => {
            cure.ticks_per_second = 1000.0;
            signs.push(format!("its rows are {gap:.0} s apart, as if `t` were in milliseconds"));
        }
        1.0 => {
            cure.ticks_per_second = 60.0;
            signs.push("`t` goes up by 1 a row, as frame numbers do".to_owned());
        }
        _ => {}
    }
    if is_in_radians(&take.rows) {
        cure.in_radians = true;
        signs.push("its angles are so small that they look like radians".to_owned());
        if median(take.rows.iter().map(|row| row.pitch)) < 0.0 {
            cure.pitch_looks_up = true;
            signs.push("its pitch is mostly negative, as a Godot camera's is when it looks down".to_owned());
        }
    }
    let speeds = steps().map(|pair| {
        pair[0].feet.distance(pair[1].feet) / ((pair[1].t - pair[0].t) / cure.ticks_per_second) as f32
    });
    let speed = median(speeds.filter(|&speed| speed > 0.0));
    if speed > FASTEST * world.scene.file.character.height {
        cure.metres_per_unit = 0.01;
        signs.push(format!("the character moves at {speed:.0} m/s, as if it were in centimetres"));
    }
    // Wrong axes cannot be told from the log alone, so each guess is tried against the level.
    let misfit_of = |cure: &Conversion| {
        let take = Take::new("", take.rows.iter().map(|&row| cure.row(row)).collect());
        misfit(world, &take).or_else(|| off_the_floor(world, &take))
    };
    if let Some(sign) = misfit_of(&cure) {
        let unreal = Conversion {
            ticks_per_second: cure.ticks_per_second,
            metres_per_unit: cure.metres_per_unit,
            ..Engine::Unreal.conversion()
        };
        let others = [Axes::UNITY, Axes::BLENDER, Axes::UNREAL].map(|axes| Conversion { axes, ..cure });
        let mut cures =
            (cure.metres_per_unit != 1.0).then_some(unreal).into_iter().chain(others).chain([unreal]);
        if let Some(better) = cures.find(|cure| misfit_of(cure).is_none()) {
            cure = better;
            signs.push(format!("{sign}, which is mended if the log is {}", cure.axes.words()));
        }
    }
    (!signs.is_empty()).then(|| Diagnosis { words: signs.join("; "), cure: cure.after(&take.conversion) })
}

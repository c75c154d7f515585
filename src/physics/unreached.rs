//! The floor that the character cannot walk to.

use std::collections::{BTreeMap, HashMap};

use glam::{IVec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use super::World;
use super::floor::{Floor, obstacles};
use super::region::{Outlook, places_under};

/// The level is sampled on a grid of about a metre, or coarser if that would take more columns than this.
const MOST_COLUMNS: f32 = 60_000.0;
/// A smaller patch, in the character's heights squared, is a table or a ledge.
const LEAST_AREA: f32 = 1.2;

#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// Its area in m².
    pub area: f32,
    /// A place on it, near its middle.
    pub feet: Vec3,
    pub places: Vec<Vec3>,
}

/// The patches that `floor` leaves out, largest first. Roofs and the insides of blocks are no floor.
pub fn unreached(world: &World, floor: &Floor) -> Vec<Patch> {
    let (bounds, height, solid) = (world.scene.bounds, world.scene.file.character.height, obstacles(world));
    let wanted = (bounds.extents().xz().element_product() / MOST_COLUMNS)
        .sqrt()
        .max(bounds.extents().xz().max_element() / MOST_COLUMNS)
        .max(height / 1.8);
    let every = (wanted / floor.spacing).round().max(1.0) as i32;
    let pitch = every as f32 * floor.spacing;
    let [low, high] =
        [bounds.mins, bounds.maxs].map(|corner| ((corner - floor.start).xz() / pitch).round().as_ivec2());
    let column = |at: IVec2| {
        let top =
            (floor.start + (at.as_vec2() * pitch).extend(0.0).xzy()).with_y(bounds.maxs.y + 2.0 * height);
        let places = places_under(world, solid, top);
        let lowest = places.last().copied();
        let missed = places.into_iter().filter(move |&feet| floor.find(at * every, feet.y).is_none());
        missed.map(move |feet| (at, feet, Some(feet) != lowest))
    };
    let columns =
        (low.x..=high.x).into_par_iter().flat_map_iter(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z)));
    let missed: Vec<_> = columns.flat_map_iter(column).collect();

    let mut left: HashMap<IVec2, BTreeMap<usize, f32>> = HashMap::new();
    for (index, &(at, feet, _)) in missed.iter().enumerate() {
        left.entry(at).or_default().insert(index, feet.y);
    }
    let mut patches = Vec::new();
    for first in 0..missed.len() {
        let mut patch: Vec<_> = left
            .get_mut(&missed[first].0)
            .and_then(|column| column.remove(&first))
            .map(|_| first)
            .into_iter()
            .collect();
        let mut done = 0;
        while let Some(&(at, feet, _)) = patch.get(done).map(|&index| &missed[index]) {
            for step in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
                let Some(column) = left.get_mut(&(at + step)) else { continue };
                patch.extend(column.extract_if(.., |_, y| (*y - feet.y).abs() < 0.7 * pitch).map(|it| it.0));
            }
            done += 1;
        }
        let area = patch.len() as f32 * pitch * pitch;
        patches.extend((area >= LEAST_AREA * height * height).then_some((area, patch)));
    }
    // A file may have all its faces the wrong way round, as the floor that was reached shows.
    let reached: Vec<_> = floor.footholds.iter().map(|foothold| foothold.feet).collect();
    let is_inside_out = Outlook::from(world, &reached).from_behind > 0.5;
    let as_floor = |(area, patch): (f32, Vec<usize>)| {
        let places: Vec<_> = patch.iter().map(|&index| missed[index].1).collect();
        let (outlook, is_over_floor) = (
            Outlook::from(world, &places),
            2 * patch.iter().filter(|&&index| missed[index].2).count() > patch.len(),
        );
        let is_a_roof = is_over_floor && outlook.roofed < 0.5 && outlook.walled < 0.2;
        let middle =
            places.iter().map(|feet| feet.as_dvec3()).sum::<glam::DVec3>().as_vec3() / places.len() as f32;
        let feet = places.iter().copied().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
        (!is_a_roof && (outlook.from_behind > 0.5) == is_inside_out).then_some(Patch { area, feet, places })
    };
    let mut patches: Vec<_> = patches.into_par_iter().filter_map(as_floor).collect();
    patches.sort_by(|a, b| b.area.total_cmp(&a.area));
    patches
}

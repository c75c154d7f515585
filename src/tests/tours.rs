//! Generated tours.

use super::rig::*;
use crate::analysis::misfit;
use crate::camera::Layer::Occluder;
use crate::camera::shortest_turn;
use crate::scene::{Entry, Shape, Spawn};
use crate::take::{Take, Temper, Tour};

/// Two rooms of 8 by 8 m with a door of 0.9 m between them, and in the second, stairs to a gallery.
fn house() -> Vec<Entry> {
    let slab = |low, high| block("", Occluder, low, high);
    vec![
        slab([-4.0, -0.2, -12.0], [4.0, 0.0, 4.0]),
        slab([-4.0, 0.0, -4.1], [1.3, 3.0, -3.9]),
        slab([2.2, 0.0, -4.1], [4.0, 3.0, -3.9]),
        Entry::new("", Occluder, Shape::Stairs { size: [1.6, 3.0, 4.5], steps: 15 }, [-3.0, 1.5, -8.25]),
        slab([-4.0, 2.8, -18.0], [4.0, 3.0, -10.5]),
    ]
}

#[test]
fn a_tour_goes_through_the_door_and_up_the_stairs_without_falling_or_sticking() {
    for (seed, world) in (1..).zip(as_shapes_and_as_mesh(&house())) {
        for temper in [Temper::Calm, Temper::Busy] {
            let tour = Tour { seed, seconds: 40.0, temper }.of(&world, Spawn::default()).unwrap();
            assert!(tour.rows.iter().any(|row| row.feet.y > 2.95 && row.feet.z < -12.0), "{seed}");
            assert!(tour.rows.iter().all(|row| !row.cut) && misfit(&world, &tour).is_none());
            let path = |rows: &[crate::take::Row]| {
                rows.windows(2).map(|pair| pair[0].feet.distance(pair[1].feet)).sum::<f32>()
            };
            assert!(tour.rows.chunks_exact(60).all(|second| path(second) > 1.5), "{seed}");
        }
    }
}

#[test]
fn a_seed_gives_one_tour_and_another_seed_another() {
    let world = world(house());
    let [first, again, other] = [5, 5, 6]
        .map(|seed| Tour { seed, seconds: 10.0, ..Tour::default() }.of(&world, Spawn::default()).unwrap());
    assert!(first == again && first != other && first.rows.len() == 601);
}

/// The yaw's speed on each frame in °/s, slowest first.
fn yaw_speeds(take: &Take) -> Vec<f32> {
    let mut speeds: Vec<_> =
        take.rows.windows(2).map(|pair| shortest_turn(pair[0].yaw, pair[1].yaw).abs() * 60.0).collect();
    speeds.sort_by(f32::total_cmp);
    speeds
}

/// People's figures are a median of 34°/s, 90% under 223 and 99% under 694, at rest for 24% of the time and over
/// 45°/s for 45%.
#[test]
fn a_busy_hand_is_within_a_third_of_peoples_figures_and_a_calm_one_is_half_as_fast() {
    let world = world([ground()]);
    let [calm, busy] = [Temper::Calm, Temper::Busy].map(|temper| {
        yaw_speeds(&Tour { seed: 3, seconds: 240.0, temper }.of(&world, Spawn::default()).unwrap())
    });
    let (at, share_under) = (
        |speeds: &[f32], share: f32| speeds[(speeds.len() as f32 * share) as usize],
        |limit: f32| busy.partition_point(|&speed| speed < limit) as f32 / busy.len() as f32,
    );
    for (ours, theirs) in [
        (at(&busy, 0.5), 34.0),
        (at(&busy, 0.9), 223.0),
        (at(&busy, 0.99), 694.0),
        (share_under(1.0), 0.24),
        (1.0 - share_under(45.0), 0.45),
    ] {
        assert_near(ours, theirs, theirs / 3.0);
    }
    assert!(at(&calm, 0.9) < at(&busy, 0.9) / 2.0);
}

#[test]
fn a_level_with_no_floor_to_tour_says_why() {
    for (low, high, cause) in [
        ([5.0, 0.0, 0.0], [5.2, 3.0, 9.0], "no floor under the spawn"),
        ([-0.4, -1.0, -0.4], [0.4, 0.0, 0.4], "only 0.6 m²"),
    ] {
        let error =
            Tour::default().of(&world([block("", Occluder, low, high)]), Spawn::default()).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_slow_character_that_takes_no_steps_tours_open_floor_without_a_jump() {
    let mut file = crate::scene::SceneFile::blank("");
    (file.character.walk_speed, file.character.step_height) = (0.6, 0.0);
    let stage = crate::take::Stage::load(file, None).unwrap();
    let tour = Tour { seconds: 10.0, ..Tour::default() }.of(&stage.world, stage.spawn).unwrap();
    assert!(tour.rows.iter().all(|row| row.feet.y < 0.05) && tour.rows[600].feet.length() > 4.0);
}

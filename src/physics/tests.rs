//! The character, the floor that it reaches, and finding a spawn.

use glam::{Vec2, Vec3};

use super::*;
use crate::camera::Layer::{Ghost, Occluder, Slim, Solid};
use crate::scene::{Entry, Shape, Spawn};
use crate::take::{Intent, Player, Row};
use crate::tests::rig::*;

/// The feet on each frame of `seconds` of `walk` from `start`.
fn path(world: &World, start: Vec3, walk: Walk, seconds: f32) -> Vec<Vec3> {
    let mut player = Player::new(Row { feet: start, ..Row::default() }, Spawn::default());
    (0..(seconds * 60.0) as usize)
        .map(|_| player.step(world, Intent { walk, ..Intent::default() }).feet)
        .collect()
}

fn forward(speed: f32) -> Walk {
    Walk { velocity: Vec2::new(0.0, -speed), ..Walk::default() }
}

fn end_of(path: &[Vec3]) -> Vec3 {
    path[path.len() - 1]
}

#[test]
fn it_walks_level_and_at_full_speed_on_floors_of_any_size_anywhere() {
    for (half, far) in [(20.0, 0.0), (1000.0, 0.0), (1000.0, 5000.0)] {
        for world in as_shapes_and_as_mesh(&[block(
            "floor",
            Occluder,
            [far - half, -1.0, -half],
            [far + half, 0.0, half],
        )]) {
            for speed in [3.5, 7.0] {
                let path = path(&world, Vec3::X * far, forward(speed), 2.0);
                assert!(
                    path.iter().all(|feet| feet.y.abs() < 0.004),
                    "{half} at {far}: {:?}",
                    path.iter().find(|feet| feet.y.abs() >= 0.004)
                );
                assert_near(path[59].z - path[119].z, speed, 0.01);
            }
        }
    }
}

#[test]
fn it_climbs_and_descends_real_steps_without_losing_much_speed() {
    let stairs = Entry::new(
        "stairs",
        Occluder,
        Shape::Stairs { size: [3.0, 2.88, 4.48], steps: 16 },
        [0.0, 1.44, -3.24],
    );
    let landing = block("landing", Occluder, [-2.0, 0.0, -20.0], [2.0, 2.88, -5.48]);
    for world in as_shapes_and_as_mesh(&[ground(), stairs, landing]) {
        for speed in [1.0, 3.0, 7.0] {
            let top = end_of(&path(&world, Vec3::ZERO, forward(speed), 9.0 / speed));
            assert_near(top.y, 2.88, 0.01);
            let down = path(&world, Vec3::new(0.0, 2.88, -6.0), forward(-speed), 8.0 / speed);
            assert_near(end_of(&down).y, 0.0, 0.01);
        }
    }
}

#[test]
fn it_steps_onto_a_kerb_but_not_onto_a_ledge() {
    for (height, reached) in [(0.1, 0.1), (0.2, 0.2), (0.3, 0.3), (0.35, 0.35), (0.39, 0.39), (0.6, 0.0)] {
        for world in as_shapes_and_as_mesh(&[
            ground(),
            block("step", Occluder, [-5.0, 0.0, -20.0], [5.0, height, -1.0]),
        ]) {
            assert_near(end_of(&path(&world, Vec3::ZERO, forward(3.5), 1.5)).y, reached, 0.01);
        }
    }
}

#[test]
fn it_jumps_as_high_as_the_scene_says_and_not_through_a_ceiling() {
    let highest = |world: &World| {
        path(world, Vec3::ZERO, Walk { jump: true, ..Walk::default() }, 1.0)
            .iter()
            .map(|feet| feet.y)
            .max_by(f32::total_cmp)
            .unwrap()
    };
    assert_near(highest(&world([ground()])), 1.1, 0.02);
    assert_near(
        highest(&world([ground(), block("ceiling", Occluder, [-5.0, 2.3, -5.0], [5.0, 3.0, 5.0])])),
        0.48,
        0.02,
    );
}

#[test]
fn it_walks_through_ghosts_and_blockers_only() {
    for (layer, visible, passes) in [
        (Occluder, true, false),
        (Solid, true, false),
        (Slim, true, false),
        (Ghost, true, true),
        (Occluder, false, true),
    ] {
        let wall = Entry { visible, ..block("wall", layer, [-5.0, 0.0, -2.0], [5.0, 3.0, -1.0]) };
        assert_eq!(
            end_of(&path(&world([ground(), wall]), Vec3::ZERO, forward(3.5), 1.5)).z < -0.65,
            passes,
            "{layer:?}"
        );
    }
}

#[test]
fn a_van_pushes_it_aside() {
    let van = moving(block("van", Solid, [-7.0, 0.0, -1.0], [-3.0, 2.5, 1.0]), [6.0, 0.0, 0.0], 2.0);
    assert_near(end_of(&path(&world([ground(), van]), Vec3::ZERO, Walk::default(), 3.0)).x, 3.36, 0.03);
}

#[test]
fn falling_off_the_world_is_a_cut_back_to_the_spawn() {
    let (world, spawn) = (world([ground()]), Spawn { position: [1.0, 0.0, 2.0], facing: 0.0 });
    let mut player = Player::new(standing(60.0, 0.0), spawn);
    let back = (0..200).map(|_| player.step(&world, Intent::default())).find(|row| row.cut).unwrap();
    assert_eq!(back.feet, Vec3::new(1.0, 0.0, 2.0));
}

/// A closed room of 10 by 10 m with a table in it, on no other ground.
fn room() -> Vec<Entry> {
    let slab = |low, high| block("room", Occluder, low, high);
    let mut room = vec![
        slab([-5.0, -0.2, -5.0], [5.0, 0.0, 5.0]),
        slab([-5.2, 3.0, -5.2], [5.2, 3.2, 5.2]),
        slab([-1.0, 0.0, -1.0], [1.0, 0.9, 1.0]),
    ];
    room.extend([-5.2, 5.0].into_iter().flat_map(|at| {
        [slab([at, 0.0, -5.0], [at + 0.2, 3.0, 5.0]), slab([-5.0, 0.0, at], [5.0, 3.0, at + 0.2])]
    }));
    room
}

#[test]
fn the_spawn_is_found_on_the_floor_of_a_room_and_not_on_its_roof_or_its_table() {
    for world in as_shapes_and_as_mesh(&room()) {
        let feet = Vec3::from(find_spawn(&world).position);
        assert!(feet.y.abs() < 0.001 && (1.3..4.7).contains(&feet.abs().max_element()), "{feet}");
    }
}

#[test]
fn the_reachable_floor_of_a_room_is_all_but_its_table_and_its_edges() {
    // Grid points from −4.5 to 4.5, less the 25 from −1 to 1.
    assert_eq!(
        Floor::walk(&world(room()), Vec3::new(3.0, 0.0, 3.0), 0.5, |_| true).footholds.len(),
        19 * 19 - 25
    );
}

#[test]
fn a_crouch_fits_under_a_slab_and_lasts_until_there_is_room_to_stand() {
    let world = world([ground(), block("slab", Occluder, [-3.0, 1.2, -6.0], [3.0, 2.0, -2.0])]);
    assert!(path(&world, Vec3::ZERO, forward(2.0), 3.0)[179].z > -2.0);
    let mut player = Player::new(Row::default(), Spawn::default());
    let mut step = |frame| {
        player.step(&world, Intent { walk: Walk { crouch: frame < 90, ..forward(2.0) }, ..Intent::default() })
    };
    let rows: Vec<_> = (0..270).map(&mut step).collect();
    let under = rows.iter().filter(|row| (-6.0..-2.0).contains(&row.feet.z));
    assert!(
        under.clone().count() > 100
            && under.clone().all(|row| row.body_height.unwrap() < 1.2 && row.mode.as_str() == "crouch")
    );
    assert_eq!((rows[269].body_height, rows[269].mode.as_str()), (None, ""));
}

#[test]
fn the_character_rides_lifts_and_trains_and_lands_a_jump_where_it_began() {
    for by in [[0.0, 12.0, 0.0], [0.0, -20.0, 0.0], [40.0, 0.0, 10.0], [8.0, 8.0, 0.0]] {
        let deck = moving(block("deck", Occluder, [-1.5, -0.3, -1.5], [1.5, 0.0, 1.5]), by, 4.0);
        let world = world([deck, block("sea bed", Occluder, [-1.0, -31.0, -1.0], [1.0, -30.0, 1.0])]);
        let mut player = Player::new(Row { feet: Vec3::Y * 0.01, ..Row::default() }, Spawn::default());
        let rows: Vec<_> = (0..180)
            .map(|frame| {
                player.step(
                    &world,
                    Intent { walk: Walk { jump: frame == 90, ..Walk::default() }, ..Intent::default() },
                )
            })
            .collect();
        let aboard = |frame: usize| rows[frame].feet - Vec3::from(by) * rows[frame].t as f32 / 4.0;
        assert!(
            aboard(60).length() < 0.25 && aboard(110).y > 1.0,
            "{by:?}: {} and {}",
            aboard(60),
            aboard(110)
        );
        assert!(aboard(179).distance(aboard(60)) < 0.02, "{by:?}: {}", aboard(179));
    }
}

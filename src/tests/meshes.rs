//! The camera and the character are as good on meshes as on boxes.

use glam::{Vec2, Vec3};

use super::rig::*;
use crate::analysis::Score;
use crate::camera::Layer::{Occluder, Slim, Solid};
use crate::files::Origin;
use crate::physics::{Floor, Walk};
use crate::scene::Script;
use crate::take::{Intent, Player, Row, Stage, Take};

#[test]
fn a_scene_as_one_obj_gives_the_same_camera_as_its_boxes_even_5_km_away() {
    for name in ["corner-90", "doorway", "clutter", "corridor"] {
        let ((stage, take), balanced) = (case(name), preset("balanced", &[]));
        let boxes = run(&stage.world, &take, &balanced);
        // Out there single precision holds a position to half a millimetre, and a grazed wall makes more of that.
        for (shift, tolerance) in [(Vec3::ZERO, 0.0005), (Vec3::new(5000.0, 0.0, -5000.0), 0.005)] {
            let mesh = world_of_obj(&obj_of(stage.scene(), shift, |_| true), Occluder);
            let moved =
                Take::new(name, take.rows.iter().map(|row| Row { feet: row.feet + shift, ..*row }).collect());
            let run = run(&mesh, &moved, &balanced);
            for (on_mesh, on_boxes) in run.frames().zip(boxes.frames()) {
                assert_near(on_mesh.safe_distance, on_boxes.safe_distance, tolerance);
                assert_near(on_mesh.distance, on_boxes.distance, 0.05);
            }
            assert_eq!(
                (run.scores[Score::ClippedFrames], run.scores[Score::Reversals]),
                (0.0, boxes.scores[Score::Reversals]),
                "{name}"
            );
        }
    }
}

#[test]
fn the_seams_of_a_tiled_wall_cause_no_jitter() {
    let tiles: Vec<_> = (0..40)
        .map(|i| block("tile", Occluder, [i as f32 / 2.0 - 10.0, 0.0, 1.0], [i as f32 / 2.0 - 9.5, 4.0, 2.0]))
        .collect();
    for world in as_shapes_and_as_mesh(&tiles) {
        for frame in
            run(&world, &take(3.0, |t| Row { yaw: 60.0, ..standing(2.0 * t - 5.0, 0.0) }), &profile(&[]))
                .frames()
        {
            assert_near(frame.distance, 1.6, 0.0002);
        }
    }
}

fn level(name: &str) -> Stage {
    let folder =
        std::env::var("BOOMLAB_LEVELS").expect("BOOMLAB_LEVELS must name the folder of public levels");
    Stage::open(&Origin::File(std::path::Path::new(&folder).join(name))).unwrap()
}

const LEVELS: [&str; 5] = [
    "recast_dungeon.obj",
    "recast_nav_test.obj",
    "godot_room.glb",
    "ecctrl_testMap.glb",
    "godot_truck_town/town_model.gltf",
];

#[test]
#[ignore = "needs the public levels, in the folder that BOOMLAB_LEVELS names"]
fn on_public_levels_the_spawn_is_on_a_floor_and_a_ramble_never_clips_and_seldom_snaps() {
    for name in LEVELS {
        let stage = level(name);
        assert!(
            !Floor::walk(&stage.world, stage.spawn.position.into(), 0.5, |count| count < 200).is_whole,
            "{name}"
        );
        let standing =
            Take::of_script(&Script::orbit(stage.spawn.position, 0.0, 0.0), &stage.world, stage.spawn);
        assert!(
            standing.rows.iter().all(|row| row.feet.distance(stage.spawn.position.into()) < 0.1),
            "{name}"
        );
        let (mut snaps, mut arms_snaps) = (0.0, 0.0);
        for seed in 0..3 {
            let take = crate::analysis::walks::ramble(&stage, seed);
            let [scores, arm] = ["balanced", "spring-arm"]
                .map(|name| run(&stage.world, &take, &preset(name, &["rig.distance=4"])).scores);
            (snaps, arms_snaps) = (snaps + scores[Score::Snaps], arms_snaps + arm[Score::Snaps]);
            assert_eq!(
                (scores[Score::ClippedFrames], scores[Score::HiddenSeconds]),
                (0.0, 0.0),
                "{name}, seed {seed}"
            );
        }
        // That was a minute, in which the window calls over five snaps a bad picture.
        assert!(snaps <= 5.0 && 4.0 * snaps <= arms_snaps, "{name}: {snaps}, and the arm has {arms_snaps}");
    }
}

#[test]
#[ignore = "needs the public levels, in the folder that BOOMLAB_LEVELS names"]
fn on_a_public_level_the_character_climbs_the_dungeons_stairs() {
    let stage = level("recast_dungeon.obj");
    let start = Vec3::new(-12.5, 0.0, 0.0);
    let floor = Floor::walk(&stage.world, start, 0.25, |_| true).footholds;
    let top =
        floor.iter().position(|foothold| foothold.feet.y > 9.9).expect("the upper floor cannot be reached");
    // Back from there to the start, always to the neighbour that was reached first.
    let mut way = vec![top];
    while let Some(&last) = way.last().filter(|&&last| last > 0) {
        let beside = |other: &crate::physics::Foothold| {
            (other.cell - floor[last].cell).abs().element_sum() == 1
                && (other.feet.y - floor[last].feet.y).abs() < 0.6
        };
        way.push(floor[..last].iter().position(beside).unwrap());
    }
    let mut player = Player::new(Row { feet: start, pitch: 15.0, ..Row::default() }, stage.spawn);
    let mut rows = vec![player.row()];
    while let Some(&next) = way.last().filter(|_| rows.len() < 3000) {
        let to = floor[next].feet - player.row().feet;
        if to.with_y(0.0).length() < 0.5 {
            way.pop();
            continue;
        }
        let walk = Walk { velocity: Vec2::new(to.x, to.z).normalize() * 3.5, ..Walk::default() };
        let turn = crate::camera::shortest_turn(player.row().yaw, player.row().facing) / 40.0;
        rows.push(player.step(&stage.world, Intent { walk, turn, ..Intent::default() }));
    }
    assert!(way.is_empty() && player.row().feet.y > 9.5, "stuck at {}", player.row().feet);
    let scores = run(&stage.world, &Take::new("climb", rows), &preset("balanced", &[])).scores;
    assert_eq!((scores[Score::ClippedFrames], scores[Score::HiddenSeconds]), (0.0, 0.0));
    assert!(scores[Score::Snaps] <= 1.0, "{}", scores[Score::Snaps]);
}

#[test]
fn a_crowd_of_props_between_eye_and_character_only_fades() {
    let past = take(4.0, |t| standing(t - 2.0, 0.0));
    for layer in [Solid, Slim] {
        let post = |z: f32| block(&format!("post {z}"), layer, [-0.1, 0.0, z], [0.1, 3.0, z + 0.12]);
        let posts: Vec<_> = (0..10_u8).map(|index| post(0.7 + 0.25 * f32::from(index))).collect();
        for world in as_shapes_and_as_mesh(&posts) {
            assert_near(run(&world, &past, &profile(&[])).least_d(), 4.0, 0.001);
        }
    }
}

#[test]
fn the_air_between_two_thin_panels_of_one_mesh_is_free() {
    for thickness in [0.005, 0.02, 0.1] {
        let fence = |z: f32| block("fence", Solid, [-5.0, 0.0, z], [5.0, 3.0, z + thickness]);
        let obj =
            obj_of(&world([fence(1.5), fence(12.0)]).scene, Vec3::ZERO, |_| true).replace("o fence\n", "");
        let run = run(&world_of_obj(&obj, Solid), &still(0.5), &profile(&[]));
        assert_eq!((run.least_d(), run.scores[Score::ClippedFrames]), (4.0, 0.0), "{thickness} m");
    }
}

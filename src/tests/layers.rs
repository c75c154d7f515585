//! What each layer, blockers and tags do to the camera.

use glam::Vec3;

use super::rig::*;
use crate::analysis::Score;
use crate::camera::Layer::{Ghost, Occluder, Slim, Solid};
use crate::camera::{ObjectId, State};
use crate::scene::Entry;
use crate::take::Row;

fn crate_between(near: f32, far: f32) -> Entry {
    block("crate", Solid, [-1.0, 0.0, near], [1.0, 3.0, far])
}

#[test]
fn only_an_occluder_between_camera_and_character_pulls_in_and_only_solids_fade() {
    for (layer, d, fades) in
        [(Occluder, 1.7, false), (Solid, 4.0, true), (Slim, 4.0, true), (Ghost, 4.0, false)]
    {
        let world = world([post(layer, 0.1, 4.0, [0.0, 2.0])]);
        let frame = run(&world, &still(1.0), &profile(&[])).at(1.0);
        assert_near(frame.distance, d, 0.001);
        assert_eq!(
            frame.faded().map(|(id, opacity)| (id, (opacity * 100.0).round())).next(),
            fades.then_some((ObjectId(0), 30.0))
        );
        assert_eq!(first_frame(&world, Row::default(), &profile(&["fades.solids=false"])).faded().count(), 0);
    }
}

#[test]
fn a_faded_solid_comes_back_gradually() {
    let run = run_case("pillars", &profile(&[]));
    let opacity = |frame: &crate::camera::Frame| {
        Vec3::X * frame.faded().find(|fade| fade.0 == ObjectId(1)).map_or(1.0, |fade| fade.1)
    };
    assert!(run.frames().any(|frame| opacity(frame).x < 0.35) && run.largest_change(opacity) < 0.2);
    assert_eq!(run.at(7.0).faded().count(), 0);
}

#[test]
fn the_camera_passes_through_a_ghost() {
    let run =
        run(&world([block("bush", Ghost, [-1.0, 0.0, 3.0], [1.0, 3.0, 5.0])]), &still(0.5), &profile(&[]));
    assert_eq!((run.d(0.5), run.scores[Score::ClippedFrames]), (4.0, 0.0));
}

#[test]
fn one_column_does_not_yank_the_camera_unless_solids_pull_in() {
    assert_eq!(run_case("pillars", &profile(&[])).least_d(), 4.0);
    let naive = run_case("pillars", &profile(&["collision.solids=PullIn", "whiskers.count=0"]));
    // Nine dips, and so a turn at the foot of each and at the top between each two.
    assert_eq!(naive.scores[Score::Reversals], 17.0);
    assert_near(naive.least_d(), 1.5 / 5_f32.to_radians().cos(), 0.01);
}

#[test]
fn zooming_across_a_solid_is_one_jump_each_way() {
    for world in as_shapes_and_as_mesh(&[crate_between(2.0, 3.0)]) {
        let zoom = take(7.0, |t| Row {
            zoom: -3.0 + 5.0 * (ramp(t, 0.5, 3.0) - ramp(t, 4.0, 6.5)),
            ..Row::default()
        });
        let run = run(&world, &zoom, &profile(&[]));
        assert_eq!(
            (run.scores[Score::SolidJumps], run.scores[Score::Pops], run.scores[Score::ClippedFrames]),
            (2.0, 0.0, 0.0)
        );
        assert!(run.frames().all(|frame| !(1.801..3.199).contains(&frame.distance)));
        assert_near(run.d(3.9), 6.0, 0.005);
        assert_near(run.d(7.0), 1.0, 0.002);
    }
}

#[test]
fn a_return_jumps_across_a_solid_instead_of_staying_trapped() {
    let door = moving(block("door", Occluder, [-1.0, 0.0, 1.2], [1.0, 3.0, 1.3]), [0.0, -20.0, 0.0], 1.0);
    let run = run(&world([door, crate_between(2.0, 3.0)]), &still(4.0), &profile(&[]));
    assert_eq!((run.scores[Score::SolidJumps], run.scores[Score::ClippedFrames]), (1.0, 0.0));
    assert_near(run.d(4.0), 4.0, 0.001);
}

#[test]
fn a_camera_that_would_be_in_a_solid_rests_on_its_near_face_and_names_it() {
    for world in as_shapes_and_as_mesh(&[crate_between(3.0, 6.0)]) {
        let frame = run(&world, &still(2.0), &profile(&[])).at(2.0);
        assert_near(frame.distance, 2.8, 0.001);
        assert_eq!(
            (frame.state, frame.limited_by, frame.safe_distance),
            (State::Blocked, Some(ObjectId(0)), 4.0)
        );
    }
}

#[test]
fn a_solid_quad_has_no_inside_and_a_crate_with_no_bottom_has() {
    let quad = "v -1 0 3\nv 1 0 3\nv 1 3 3\nv -1 3 3\nf 1 2 3 4\n";
    assert_eq!(first_frame(&world_of_obj(quad, Solid), Row::default(), &profile(&[])).distance, 4.0);
    let open_crate =
        format!("{quad}v -1 0 6\nv 1 0 6\nv 1 3 6\nv -1 3 6\nf 5 6 7 8\nf 1 5 8 4\nf 2 6 7 3\nf 4 3 7 8\n");
    assert_near(
        first_frame(&world_of_obj(&open_crate, Solid), Row::default(), &profile(&[])).distance,
        2.8,
        0.001,
    );
}

#[test]
fn a_passer_by_changes_nothing_until_it_meets_the_camera_which_steps_round() {
    for height in [1.8, 6.0] {
        let crossing = |z| {
            run(
                &world([moving(post(Slim, 0.25, height, [-3.0, z]), [6.0, 0.0, 0.0], 4.0)]),
                &still(6.0),
                &profile(&[]),
            )
        };
        assert!(crossing(2.0).frames().all(|frame| Vec3::from(frame.eye) == Vec3::new(0.0, 1.6, 4.0)));

        let run = crossing(4.0);
        assert!(
            run.frames().all(|frame| frame.distance == 4.0 && Vec3::from(frame.forward()) == Vec3::NEG_Z)
        );
        assert!(run.frames().any(|frame| frame.eye.x.abs() > 0.3));
        assert_eq!(run.scores[Score::ClippedFrames], 0.0);
        assert!(
            run.largest_change(|frame| frame.eye.into()) < 0.13,
            "{}",
            run.largest_change(|frame| frame.eye.into())
        );
        assert!(Vec3::from(run.at(6.0).eye).abs_diff_eq(Vec3::new(0.0, 1.6, 4.0), 0.001));
    }
}

#[test]
fn the_camera_steps_round_a_pole_on_the_side_that_has_room() {
    let wall = block("wall", Occluder, [0.4, 0.0, 2.0], [1.0, 4.0, 6.0]);
    let run =
        run(&world([post(Slim, 0.1, 4.0, [-0.02, 4.0]), wall]), &still(2.0), &profile(&["whiskers.count=0"]));
    let frame = run.at(2.0);
    assert!(
        frame.eye.x < -0.32 && frame.distance == 4.0 && run.scores[Score::ClippedFrames] == 0.0,
        "{frame:?}"
    );
}

#[test]
fn a_blocker_pulls_in_but_not_while_it_holds_the_pivot() {
    let world =
        world([Entry { visible: false, ..block("blocker", Occluder, [-9.0, 0.0, 2.0], [9.0, 4.0, 3.0]) }]);
    let d_at = |z| first_frame(&world, standing(0.0, z), &profile(&[])).distance;
    assert_near(d_at(0.0), 1.8, 0.001);
    assert_eq!(d_at(2.5), 4.0);
    assert_eq!(d_at(1.7), 0.5);
    let through = run(&world, &take(4.0, |t| standing(0.0, 8.0 - 3.0 * t)), &profile(&[]));
    assert_eq!(
        (through.scores[Score::Pops], through.scores[Score::HiddenSeconds], through.least_d()),
        (0.0, 0.0, 0.5)
    );
}

#[test]
fn an_ignored_tag_makes_an_object_of_any_layer_vanish() {
    for layer in [Occluder, Solid, Slim] {
        let world = world([Entry { tags: vec!["glass".into()], ..post(layer, 0.3, 4.0, [0.0, 4.0]) }]);
        let eye = |changes: &[&str]| Vec3::from(first_frame(&world, Row::default(), &profile(changes)).eye);
        assert_ne!(eye(&["collision.ignore_tags=[\"smoke\"]"]), Vec3::new(0.0, 1.6, 4.0));
        assert_eq!(eye(&["collision.ignore_tags=[\"smoke\", \"glass\"]"]), Vec3::new(0.0, 1.6, 4.0));
    }
}

#[test]
fn a_sway_at_the_far_face_of_a_solid_does_not_throw_the_camera_to_and_fro() {
    let world = world([crate_between(2.5, 3.8)]);
    for metres in [0.002, 0.05] {
        let sway = run(
            &world,
            &take(6.0, |t| standing(0.0, metres * (std::f32::consts::TAU * t).sin())),
            &profile(&[]),
        );
        assert!(
            sway.scores[Score::SolidJumps] <= 1.0 && sway.scores[Score::ClippedFrames] == 0.0,
            "{:?}",
            sway.scores
        );
    }
    // But a far side that stays free, however narrowly, is reached.
    let step = run(&world, &take(4.0, |t| standing(0.0, 0.05 * ramp(t, 0.0, 1.0) - 0.02)), &profile(&[]));
    assert!(step.d(0.0) < 2.4 && step.d(4.0) > 3.999);
}

#[test]
fn a_camera_that_rests_on_a_solid_stays_blocked_at_any_frame_rate() {
    for hz in [30.0, 144.0, 1000.0] {
        let run = run_at(hz, &world([crate_between(3.98, 6.0)]), &still(1.0), &profile(&[]));
        assert!(run.frames().all(|frame| frame.state == State::Blocked), "{hz} Hz");
    }
}

#[test]
fn the_camera_rises_in_front_of_a_solid_only_if_there_is_no_place_beyond() {
    for world in as_shapes_and_as_mesh(&[crate_between(0.4, 6.0)]) {
        let run = run(
            &world,
            &take(4.0, |t| standing(0.0, (t - 2.0).min(0.0))),
            &profile(&["collision.when_cramped=Rise"]),
        );
        assert_near(run.d(4.0), 0.5, 0.005);
        assert_near(run.at(4.0).pitch, (0.2_f32 / 0.5).acos().to_degrees(), 0.5);
        assert_eq!((run.scores[Score::ClippedFrames], run.at(4.0).limited_by), (0.0, Some(ObjectId(0))));
    }
    let beyond =
        run(&world([crate_between(0.4, 2.0)]), &still(1.0), &profile(&["collision.when_cramped=Rise"]))
            .at(1.0);
    assert_eq!((beyond.distance, beyond.pitch), (4.0, 0.0));
}

#[test]
fn walking_and_orbiting_among_big_solids_never_throws_the_camera_to_and_fro() {
    for seed in 0..300 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut between = |low: f32, high: f32| low + (high - low) * rng.f32();
        let (near, half_width) = (between(0.35, 0.9), between(0.5, 4.0));
        let solid = block(
            "container",
            Solid,
            [-half_width, 0.0, near],
            [half_width, between(1.7, 4.0), near + between(0.5, 4.0)],
        );
        let (yaw, turn, pitch, walk) =
            (between(0.0, 360.0), between(-120.0, 120.0), between(-5.0, 30.0), between(-1.5, 1.5));
        let moves = take(4.0, |t| Row { yaw: yaw + turn * t, pitch, ..standing(walk * (t - 2.0), 0.0) });
        let policy = format!("collision.when_cramped={}", ["Rise", "GoCloser"][seed as usize % 2]);
        let run = run(&world([ground(), solid]), &moves, &preset("balanced", &[&policy]));
        let d: Vec<_> = run.frames().map(|frame| frame.distance).collect();
        let jumps: Vec<_> = (1..d.len())
            .map(|frame| (frame, d[frame] - d[frame - 1]))
            .filter(|jump| jump.1.abs() > 0.5)
            .collect();
        // Across and back again within a tenth of a second.
        let bounces =
            jumps.windows(2).filter(|pair| pair[0].1 > 0.0 && pair[1].1 < 0.0 && pair[1].0 - pair[0].0 <= 6);
        assert_eq!((bounces.count(), run.scores[Score::ClippedFrames]), (0, 0.0), "seed {seed}: {jumps:?}");
    }
}

#[test]
fn the_seam_of_two_blockers_is_passed_as_one_blocker_is() {
    let blocker = |from: f32, to: f32| Entry {
        visible: false,
        ..block("blocker", Occluder, [from, 0.0, -0.1], [to, 4.0, 0.1])
    };
    let seam = world([blocker(-6.0, 0.0), blocker(0.0, 6.0)]);
    assert_eq!(first_frame(&seam, standing(0.05, -0.2), &profile(&[])).distance, 4.0);
}

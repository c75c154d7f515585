//! Faults that people report in other cameras: where the camera and the pivot end up.

use glam::Vec3;

use super::rig::*;
use crate::analysis::{Orbit, Score};
use crate::camera::Layer::{Occluder, Solid};
use crate::take::Row;

#[test]
fn a_grazed_wall_stays_a_radius_from_the_eye() {
    for world in as_shapes_and_as_mesh(&[wall_at(1.0)]) {
        for yaw in (0..=70).map(|degrees| degrees as f32) {
            let frame = first_frame(&world, looking(yaw, 0.0), &profile(&[]));
            assert_near(frame.safe_distance, 0.8 / yaw.to_radians().cos(), 0.001);
            assert_near(frame.distance, frame.safe_distance, 0.001);
        }
        let turn = take(2.0, |t| looking(35.0 * t, 0.0));
        assert_eq!(run(&world, &turn, &profile(&[])).scores[Score::ClippedFrames], 0.0);
        assert!(run(&world, &turn, &preset("unity-wall-clip", &[])).scores[Score::ClippedFrames] > 0.0);
    }
}

#[test]
fn a_sphere_that_starts_in_a_wall_neither_passes_it_nor_collapses() {
    for world in as_shapes_and_as_mesh(&[wall_at(0.3)]) {
        for radius in [0.2, 0.3, 0.5, 1.0] {
            let profile = profile(&[&format!("collision.sphere_radius={radius}")]);
            let run = run(&world, &take(4.0, |t| looking(90.0 * t, 0.0)), &profile);
            assert!(run.frames().all(|frame| frame.eye.z < 0.3));
            assert_eq!(run.scores[Score::ClippedFrames], 0.0);
            for t in [1.1, 2.0, 2.9] {
                assert_eq!(run.at(t).safe_distance, 4.0, "radius {radius} at {t} s");
            }
        }
    }
}

#[test]
fn a_pivot_that_would_be_in_a_beam_ducks_and_recovers_smoothly() {
    let beam = block("beam", Occluder, [-5.0, 1.5, -0.5], [5.0, 2.0, 0.5]);
    for world in as_shapes_and_as_mesh(&[beam, wall_at(2.0)]) {
        let run = run(&world, &take(6.0, |t| standing(0.0, -4.0 * ramp(t, 0.5, 3.5))), &profile(&[]));
        assert!(run.at(0.0).pivot.y < 1.3);
        assert_near(run.d(0.0), 1.8, 0.002);
        assert_eq!(
            (run.scores[Score::ClippedFrames], run.scores[Score::HiddenSeconds], run.scores[Score::Pops]),
            (0.0, 0.0, 0.0)
        );
        assert!(run.largest_change(|frame| Vec3::Y * frame.pivot.y) < 0.03);
        assert_near(run.at(6.0).pivot.y, 1.6, 0.001);
    }
}

#[test]
fn the_shoulder_offset_comes_before_the_sweep() {
    let world = world([block("block", Occluder, [0.5, 0.0, 2.0], [3.0, 5.0, 5.0])]);
    let frame = run(&world, &still(2.0), &profile(&["rig.shoulder_offset=1"])).at(2.0);
    assert!(Vec3::from(frame.eye).abs_diff_eq(Vec3::new(1.0, 1.6, 1.8), 0.002), "{frame:?}");
}

#[test]
fn the_shoulder_stays_on_this_side_of_a_thin_wall() {
    let world = world([block("thin wall", Occluder, [0.5, 0.0, -3.0], [0.55, 4.0, 10.0])]);
    let shoulder = profile(&["rig.shoulder_offset=0.75"]);
    let walk = take(8.0, |t| standing(0.0, -12.0 * ramp(t, 1.0, 5.0)));
    let ours = run(&world, &walk, &shoulder);
    assert!((0.2..=0.3).contains(&ours.at(0.5).pivot.x));
    assert!(ours.largest_change(|frame| Vec3::X * frame.pivot.x) < 0.03);
    assert_near(ours.at(8.0).pivot.x, 0.75, 0.001);
    assert_eq!((ours.scores[Score::ClippedFrames], ours.scores[Score::Pops]), (0.0, 0.0));
    // Unity's script does not sweep to the shoulder, so the scene does catch a camera out.
    let unswept = preset("unity-wall-clip", &["rig.shoulder_offset=0.75"]);
    assert!(first_frame(&world, Row::default(), &unswept).pivot.x > 0.55);

    let sway = run(&world, &take(4.0, |t| looking((6.0 * t).sin(), 0.0)), &shoulder);
    assert_eq!(sway.scores[Score::Pops], 0.0);
}

#[test]
fn the_shoulder_tucks_in_before_the_character_reaches_a_wall() {
    let world = world([block("wall", Occluder, [0.5, 0.0, -20.0], [3.0, 4.0, -3.0])]);
    let run = run(&world, &take(3.0, |t| standing(0.0, -3.5 * t)), &profile(&["rig.shoulder_offset=0.75"]));
    assert!(run.largest_change(|frame| Vec3::X * frame.pivot.x) < 0.08);
    assert!(run.at(3.0).pivot.x < 0.3);
}

#[test]
fn the_two_shoulders_are_mirror_images() {
    let world = world([wall_at(1.0)]);
    let [right, left] = [1.0, -1.0].map(|side: f32| {
        run(
            &world,
            &take(4.0, |t| looking(side * 90.0 * t, 0.0)),
            &profile(&[&format!("rig.shoulder_offset={}", side * 0.5)]),
        )
    });
    for (right, left) in right.frames().zip(left.frames()) {
        assert!(Vec3::from(right.eye).abs_diff_eq(Vec3::from(left.eye) * Vec3::new(-1.0, 1.0, 1.0), 0.002));
    }
}

#[test]
fn a_low_ceiling_shortens_the_boom_as_the_pitch_rises() {
    let world = world([block("ceiling", Occluder, [-50.0, 2.0, -50.0], [50.0, 3.0, 50.0])]);
    for pitch in (0..=45).map(|degrees| degrees as f32) {
        assert_near(
            first_frame(&world, looking(0.0, pitch), &profile(&[])).safe_distance,
            (0.2 / pitch.to_radians().sin()).min(4.0),
            0.001,
        );
    }
}

#[test]
fn a_lagging_pivot_stays_below_a_slab() {
    let world = world([block("slab", Occluder, [-5.0, 0.9, -20.0], [5.0, 1.5, -1.0])]);
    let drop = take(2.0, |t| Row { feet: Vec3::new(0.0, -ramp(t, 0.0, 0.15), -6.0 * t), ..Row::default() });
    let run = run(&world, &drop, &profile(&["rig.height_time=2"]));
    assert!(run.frames().filter(|frame| frame.pivot.z < -1.0).all(|frame| frame.pivot.y < 0.7));
    assert_eq!((run.scores[Score::ClippedFrames], run.scores[Score::HiddenSeconds]), (0.0, 0.0));
}

#[test]
fn a_big_floor_gives_no_jitter() {
    for half in [5.0, 50.0, 500.0] {
        for world in
            as_shapes_and_as_mesh(&[block("floor", Occluder, [-half, -1.0, -half], [half, 0.0, half])])
        {
            let walk = take(2.0, |t| Row { yaw: 40.0 * t, pitch: -30.0, ..standing(t - 1.0, 0.7 * t - 0.5) });
            for frame in run(&world, &walk, &profile(&[])).frames() {
                assert_near(frame.safe_distance, 2.8, 0.0005);
            }
        }
    }
}

#[test]
fn the_sphere_does_not_slip_into_a_crack() {
    for (gap, expected) in [(0.0, 1.8), (0.05, 1.8016), (0.3, 2.0 - 0.0175_f32.sqrt())] {
        let panel = |from: f32, to: f32| block("panel", Occluder, [from, 0.0, 2.0], [to, 4.0, 2.1]);
        for world in as_shapes_and_as_mesh(&[panel(-9.0, -gap / 2.0), panel(gap / 2.0, 9.0)]) {
            assert_near(run(&world, &still(1.0), &profile(&[])).d(1.0), expected, 0.001);
            let past = run(&world, &take(2.0, |t| standing(t - 1.0, 0.0)), &profile(&[]));
            assert!(past.scores[Score::LargestStep] < 0.02 && past.scores[Score::Reversals] == 0.0);
        }
    }
}

#[test]
fn a_single_quad_blocks_from_either_side() {
    for face in ["f 1 2 3 4", "f 4 3 2 1"] {
        let world = world_of_obj(&format!("v -5 -5 2\nv 5 -5 2\nv 5 8.2 2\nv -5 8.2 2\n{face}\n"), Occluder);
        assert_near(first_frame(&world, Row::default(), &profile(&[])).distance, 1.8, 0.001);
    }
}

#[test]
fn the_view_does_not_flip_at_the_pole_or_at_360() {
    let world = world([block("far", Solid, [90.0; 3], [91.0; 3])]);
    let wild = take(4.0, |t| Row { zoom: -9.0, ..looking(300.0 + 40.0 * t, 95.0 * (2.0 * t).sin()) });
    let run = run(&world, &wild, &profile(&[]));
    assert!(run.frames().all(|frame| frame.pitch.abs() <= 89.0
        && (0.0..360.0).contains(&frame.yaw)
        && frame.distance == 1.0));
    assert!(run.largest_change(|frame| frame.forward().into()) < 0.06);
    for speed in [90.0, -90.0] {
        let lap = Orbit { around: Row { facing: 250.0, ..Row::default() }, speed, step: 1.0 }
            .lap(&world, &profile(&[]));
        assert!(lap.points.iter().enumerate().all(|(index, point)| point.alpha == index as f32));
    }
}

#[test]
fn each_cramped_policy_does_what_it_says() {
    // The sphere's centre can come to 0.2 m behind the pivot, so half a metre of boom needs a pitch of acos 0.4.
    let (world, back_up) = (world([wall_at(2.0)]), take(4.0, |t| standing(0.0, 1.6 * ramp(t, 0.0, 1.5))));
    let with = |policy: &str| run(&world, &back_up, &profile(&[&format!("collision.when_cramped={policy}")]));

    let rise = with("Rise");
    assert_near(rise.d(4.0), 0.5, 0.005);
    assert_near(rise.at(4.0).pitch, 0.4_f32.acos().to_degrees(), 0.3);
    assert_near(rise.at(4.0).safe_distance, 0.2, 0.001);
    assert!(rise.scores[Score::ClippedFrames] == 0.0 && rise.scores[Score::LargestSwing] < 0.05);

    let closer = with("GoCloser");
    assert_near(closer.d(4.0), 0.2, 0.001);
    assert_eq!((closer.at(4.0).pitch, closer.at(4.0).character_opacity), (0.0, 0.0));

    let keep = with("KeepDistance");
    assert_eq!(keep.least_d(), 0.5);
    assert!(keep.scores[Score::ClippedFrames] > 0.0);
}

#[test]
fn with_no_room_above_either_the_camera_stays_short() {
    let world = world([wall_at(0.4), block("ceiling", Occluder, [-5.0, 1.9, -5.0], [5.0, 3.0, 5.0])]);
    let frame = run(&world, &still(2.0), &profile(&["collision.when_cramped=Rise"])).at(2.0);
    assert_near(frame.distance, 0.2, 0.001);
    assert_eq!(frame.pitch, 0.0);
}

//! Faults that people report in other cameras: how the camera moves.

use glam::Vec3;

use super::rig::*;
use crate::analysis::Score;
use crate::camera::{Camera, Input};
use crate::take::{Row, Take};

#[test]
fn the_character_fades_continuously_as_the_camera_sways_near_it() {
    let sway = take(3.0, |t| standing(0.0, 0.05 * (4.0 * std::f32::consts::PI * t).sin()));
    let faded = run(&world([wall_at(0.7)]), &sway, &profile(&[]));
    assert!(faded.frames().all(|frame| frame.character_opacity > 0.0 && frame.character_opacity < 1.0));
    assert!(faded.largest_change(|frame| Vec3::X * frame.character_opacity) < 0.04);
    assert_eq!(
        run(&world([wall_at(0.7)]), &sway, &profile(&["fades.character=false"])).at(1.0).character_opacity,
        1.0
    );
}

#[test]
fn backing_up_to_a_wall_only_ever_shortens_the_boom() {
    let run = run(&world([wall_at(5.0)]), &take(4.0, |t| standing(0.0, t)), &profile(&[]));
    assert!(run.trace.moments.windows(2).all(|pair| pair[1].camera.distance <= pair[0].camera.distance));
    assert!(run.scores[Score::LargestStep] < 0.03);
    assert_near(run.d(4.0), 0.8, 0.1);
}

#[test]
fn easing_the_height_takes_two_thirds_of_the_ripple_out_of_stairs() {
    for up in [1.0, -1.0] {
        let height = |t: f32| up * 0.18 * (3.0 * (t - 0.5) / 0.28).floor().clamp(0.0, 16.0);
        let climb = take(3.0, |t| Row { feet: Vec3::new(0.0, height(t), -3.0 * t), ..Row::default() });
        let ripple =
            |changes: &[&str]| run(&world([]), &climb, &profile(changes)).scores[Score::HeightRipple];
        assert!(ripple(&[]) < ripple(&["rig.height_time=0"]) / 3.0);
    }
}

#[test]
fn the_camera_does_not_trail_a_tick_behind_at_20_hz() {
    let (world, back) = (world([wall_at(8.0)]), take(2.0, |t| standing(0.0, (6.0 * t).min(7.6))));
    for changes in [&[][..], &["whiskers.count=0"], &["rig.follow_time=0.5"]] {
        assert_eq!(run_at(20.0, &world, &back, &profile(changes)).scores[Score::ClippedFrames], 0.0);
    }
    assert!(run_at(20.0, &world, &back, &preset("unity-wall-clip", &[])).scores[Score::ClippedFrames] > 0.0);
}

#[test]
fn a_return_is_the_same_at_any_frame_rate() {
    let (walled, open, profile) = (world([wall_at(1.2)]), world([]), profile(&["timing.return_time=1.2"]));
    let uneven = [0.004, 0.031, 0.0, 0.015];
    for steps in [&[1.0 / 30.0][..], &[1.0 / 60.0], &[1.0 / 144.0], &uneven, &[0.01, 0.25, 0.01, 0.01]] {
        let (mut camera, input, mut t) = (Camera::new(), Input::new([0.0; 3], 0.0, 0.0), 0.0_f32);
        assert_near(camera.update(&profile, &walled.at(0.0), input, 0.0).distance, 1.0, 1e-4);
        for &dt in steps.iter().cycle().take(400) {
            t += dt;
            // A critically damped spring that is 99% done at 1.2 s.
            let x = 6.638 * t / 1.2;
            let d = camera.update(&profile, &open.at(0.0), input, dt).distance;
            assert_near(d, 4.0 - 3.0 * (1.0 + x) * (-x).exp(), 0.002);
            assert!(d <= 4.0);
        }
    }
}

#[test]
fn a_teleport_restarts_the_camera_in_place() {
    let rows = vec![
        Row::default(),
        Row { t: 1.0, cut: true, ..standing(0.0, 50.0) },
        Row { t: 2.0, ..standing(0.0, 50.0) },
    ];
    let run = run(&world([wall_at(51.5)]), &Take::new("cut", rows), &profile(&["rig.follow_time=1"]));
    assert_eq!(run.d(59.0 / 60.0), 4.0);
    assert!(Vec3::from(run.at(1.0).eye).abs_diff_eq(Vec3::new(0.0, 1.6, 51.3), 0.001));
    assert_eq!((run.scores[Score::Pops], run.scores[Score::Reversals]), (0.0, 0.0));
    assert!(run.scores[Score::LargestStep] < 0.001);
}

#[test]
fn after_a_cut_nothing_is_left_of_what_came_before() {
    let ((stage, take), profile) = (case("corner-180"), preset("balanced", &[]));
    let (mut used, mut fresh, world) = (Camera::new(), Camera::new(), stage.world.at(0.0));
    for step in 0..100 {
        used.update(
            &preset("lyra", &[]),
            &world,
            Input::new([0.01 * step as f32, 0.0, 0.5], 7.0 * step as f32, 30.0),
            0.02,
        );
        used.update(&profile, &world, Input::new([0.0, 0.0, 0.8], 3.0 * step as f32, 0.0), 0.02);
    }
    for row in take.frames(60.0) {
        let input = Input::new(row.feet, row.yaw, row.pitch).with_cut(row.cut);
        assert_eq!(
            used.update(&profile, &world, input, 1.0 / 60.0),
            fresh.update(&profile, &world, input, 1.0 / 60.0)
        );
    }
}

#[test]
fn input_that_is_not_a_number_is_passed_over() {
    let (world, profile, mut camera) = (world([wall_at(2.0)]), profile(&[]), Camera::new());
    let good = camera.update(&profile, &world.at(0.0), Input::new([0.0; 3], 0.0, 0.0), 0.0);
    let bad = Input::new([f32::NAN; 3], f32::INFINITY, f32::NAN).with_zoom(f32::NAN);
    for dt in [0.016, -1.0, f32::NAN] {
        assert_eq!(camera.update(&profile, &world.at(0.0), bad, dt).eye, good.eye);
    }
}

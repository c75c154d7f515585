//! Each score, on a camera that really has its fault.

use glam::Vec3;

use super::rig::*;
use crate::analysis::{ASPECT, Replay, Run, Score, ideal};
use crate::camera::Layer::{Occluder, Slim, Solid};
use crate::take::Row;

#[test]
fn a_camera_with_no_faults_scores_none() {
    let scores =
        run(&world([ground()]), &take(3.0, |t| Row { yaw: 40.0 * t, ..standing(t, 0.0) }), &profile(&[]))
            .scores;
    for score in Score::ALL {
        assert_near(scores[score], if score == Score::RoomKept { 1.0 } else { 0.0 }, 1e-5);
    }
}

#[test]
fn clipped_frames_count_an_eye_inside_a_shape_or_a_mesh() {
    for world in as_shapes_and_as_mesh(&[wall_at(0.4)]) {
        let stubborn = profile(&["collision.when_cramped=KeepDistance", "collision.closest_distance=0.9"]);
        assert_eq!(run(&world, &still(1.0), &stubborn).scores[Score::ClippedFrames], 61.0);
    }
}

#[test]
fn clipped_frames_count_a_near_plane_that_only_a_wide_screen_pushes_into_a_wall() {
    // The near plane's half width is 0.3 · tan 30° · aspect: 0.31 m at 16:9 and 0.62 m at 32:9.
    let world = world([block("wall", Occluder, [0.4, 0.0, -9.0], [1.0, 4.0, 9.0])]);
    let lens = profile(&["lens.near_plane=0.3", "collision.sphere_radius=0.35"]);
    let clipped = |aspect| {
        Replay { aspect, ..Replay::default() }.run(&world, &still(0.5), &lens).scores[Score::ClippedFrames]
    };
    assert_eq!((clipped(16.0 / 9.0), clipped(32.0 / 9.0)), (0.0, 31.0));
}

#[test]
fn hidden_and_obscured_seconds_are_the_time_that_a_box_takes_to_cross_the_line() {
    for (layer, score, other) in [
        (Occluder, Score::HiddenSeconds, Score::ObscuredSeconds),
        (Solid, Score::ObscuredSeconds, Score::HiddenSeconds),
    ] {
        let crossing = moving(block("box", layer, [-3.0, 0.0, 2.0], [-2.0, 3.0, 2.5]), [6.0, 0.0, 0.0], 3.0);
        let scores = run(&world([crossing]), &still(3.0), &profile(&["timing.occlusion_grace=5"])).scores;
        assert_near(scores[score], 0.5, 0.02);
        assert_eq!(scores[other], 0.0);
    }
}

#[test]
fn a_jump_out_of_a_solid_is_no_step_and_no_pop() {
    let lid = moving(block("crate", Solid, [-1.0, 500.0, 3.0], [1.0, 503.0, 5.0]), [0.0, -500.0, 0.0], 0.5);
    let scores = run(&world([lid]), &still(1.0), &profile(&[])).scores;
    assert_eq!((scores[Score::SolidJumps], scores[Score::Pops], scores[Score::LargestStep]), (1.0, 0.0, 0.0));
}

#[test]
fn a_snap_is_one_pop_of_its_size_and_a_slower_change_is_none() {
    let lid = moving(block("wall", Occluder, [-1.0, 500.0, 1.2], [1.0, 503.0, 5.0]), [0.0, -500.0, 0.0], 0.5);
    let scores = run(&world([lid]), &still(1.0), &profile(&[])).scores;
    assert_near(scores[Score::LargestStep], 3.0, 0.001);
    assert_eq!(scores[Score::Pops], 1.0);
    for (speed, pops) in [(14.0, 0.0), (16.0, 6.0)] {
        let zoom = take(1.0, |t| Row { zoom: speed * t.min(0.1), ..Row::default() });
        assert_eq!(run(&world([]), &zoom, &profile(&[])).scores[Score::Pops], pops);
    }
}

#[test]
fn largest_swing_is_a_rise_or_a_sidestep_but_not_the_players_own_turn() {
    let jump_back = take(1.0, |t| standing(0.0, if t < 0.5 { 0.0 } else { 1.6 }));
    let snap_rise = run(
        &world([wall_at(2.0)]),
        &jump_back,
        &profile(&["collision.when_cramped=Rise", "timing.clip_time=0"]),
    );
    assert_near(snap_rise.scores[Score::LargestSwing], 0.21_f32.sqrt(), 0.005);
    let passer_by = moving(post(Slim, 0.25, 1.8, [-3.0, 4.0]), [6.0, 0.0, 0.0], 4.0);
    assert!(run(&world([passer_by]), &still(4.0), &profile(&[])).scores[Score::LargestSwing] > 0.02);
    assert_eq!(
        run(&world([]), &take(1.0, |t| looking(900.0 * t, 80.0 * t)), &profile(&[])).scores
            [Score::LargestSwing],
        0.0
    );
}

#[test]
fn lag_and_room_kept_see_a_camera_that_stays_in() {
    // One frame at a wall, then 2 s in the open with the boom held at 1 m.
    let away = take(2.0, |t| standing(0.0, if t > 0.0 { -10.0 } else { 0.0 }));
    let scores =
        run(&world([wall_at(1.2)]), &away, &profile(&["timing.hold_time=5", "whiskers.count=0"])).scores;
    assert_near(scores[Score::LagSeconds], 2.0, 0.001);
    assert_near(scores[Score::RoomKept], 121.0 / 481.0, 0.001);
}

#[test]
fn reversals_count_turns_of_over_5_cm() {
    for (amplitude, reversals) in [(0.02, 0.0), (0.1, 6.0)] {
        let pump =
            take(3.0, |t| Row { zoom: amplitude * (std::f32::consts::TAU * t).sin(), ..Row::default() });
        assert_eq!(run(&world([]), &pump, &profile(&[])).scores[Score::Reversals], reversals);
    }
}

#[test]
fn height_ripple_is_the_rms_of_a_shake_and_nothing_on_a_steady_climb() {
    let ripple = |height: fn(f32) -> f32| {
        let take = take(10.0, |t| Row { feet: Vec3::Y * height(t), ..Row::default() });
        run(&world([]), &take, &profile(&["rig.height_time=0"])).scores[Score::HeightRipple]
    };
    // At 8 Hz the window holds two whole periods, so its average is zero.
    assert_near(ripple(|t| 0.1 * (8.0 * std::f32::consts::TAU * t).sin()), 0.1 / 2_f32.sqrt(), 0.001);
    assert_near(ripple(|t| 2.0 * t), 0.0, 1e-5);
}

#[test]
fn scores_do_not_believe_the_solver() {
    let (world, honest) = (world([wall_at(2.0)]), profile(&[]));
    let mut trace = run(&world, &still(1.0), &honest).trace;
    for moment in &mut trace.moments {
        (moment.camera.safe_distance, moment.camera.distance, moment.camera.eye.z) = (2.5, 2.5, 2.5);
    }
    let scores = Run::of_trace(&world, &honest, trace, ASPECT).scores;
    assert_eq!(scores[Score::ClippedFrames], 61.0);
    assert_near(scores[Score::RoomKept], 2.5 / 1.8, 0.001);
}

#[test]
fn the_ideal_curve_starts_down_just_in_time_for_a_cliff() {
    let run = run_case("corner-90", &profile(&[]));
    let (curve, cliff) =
        (ideal(&run.trace, 6.0), run.frames().position(|frame| frame.safe_distance < 4.0).unwrap());
    let foot = run.trace.moments[cliff].camera.safe_distance;
    assert!(curve.iter().zip(run.frames()).all(|(ideal, frame)| *ideal <= frame.safe_distance));
    for before in 0..40 {
        assert_near(curve[cliff - before], (foot + 0.1 * before as f32).min(4.0), 0.02);
    }
}

#[test]
fn the_worst_frame_of_a_ripple_is_at_its_step_and_of_a_reversal_at_its_turn() {
    let step_and_zoom = take(4.0, |t| Row {
        feet: glam::Vec3::Y * 0.2 * ramp(t, 1.0, 1.01),
        zoom: ramp(t, 1.5, 2.0) - ramp(t, 3.0, 4.0),
        ..Row::default()
    });
    let run = run(&world([ground()]), &step_and_zoom, &profile(&["rig.height_time=0"]));
    assert_near(run.worst_frame(Score::HeightRipple) as f32 / 60.0, 1.0, 0.02);
    assert_near(run.worst_frame(Score::Reversals) as f32 / 60.0, 3.05, 0.02);
}

#[test]
fn a_snap_is_counted_once_however_many_frames_it_takes_and_rushing_starts_at_9_metres_a_second() {
    // A spring arm follows a wall that comes in by 3 m at a steady speed.
    let follow = |speed: f32| {
        let wall = moving(wall_at(4.2), [0.0, 0.0, -3.0], 3.0 / speed);
        let arm = preset("spring-arm", &["rig.distance=4", "collision.sphere_radius=0.2"]);
        run(&world([wall]), &still(1.0), &arm).scores
    };
    for (speed, snaps, rushed) in [(6.0, 0.0, 0.0), (12.0, 0.0, 0.25), (18.0, 1.0, 1.0 / 6.0)] {
        let scores = follow(speed);
        assert_eq!(
            (scores[Score::Snaps], scores[Score::PullIns], scores[Score::NeedlessPullIns]),
            (snaps, 1.0, 0.0)
        );
        assert_near(scores[Score::RushedSeconds], rushed, 0.001);
        assert_near(scores[Score::Travel], 3.0, 0.001);
    }
}

#[test]
fn the_players_own_zoom_is_no_pull_in_snap_or_travel() {
    let zoom = take(1.0, |t| Row { zoom: -3.0 * ramp(t, 0.2, 0.3), ..Row::default() });
    let scores = run(&world([]), &zoom, &profile(&[])).scores;
    assert_eq!([Score::PullIns, Score::Snaps, Score::Travel].map(|score| scores[score]), [0.0; 3]);

    // During a hold, a notch outward lengthens the boom and yet lowers the wanted distance.
    let pier = block("pier", Occluder, [-1.0, 0.0, 1.7], [1.0, 4.0, 1.9]);
    let notch = take(2.0, |t| Row { zoom: f32::from(t > 1.2) * 0.5, ..looking(90.0 * t, 0.0) });
    let held = run(&world([pier]), &notch, &profile(&[]));
    assert!(held.at(1.3).wanted_distance < 3.0 && held.d(1.3) > held.d(1.1) + 0.4);
    assert_eq!(held.scores[Score::Snaps], 0.0);
}

#[test]
fn a_pull_in_for_a_wall_that_never_crosses_the_boom_is_needless() {
    let pier = block("pier", Occluder, [0.5, 0.0, -6.0], [1.5, 4.0, -3.0]);
    let past = take(6.0, |t| standing(0.0, 2.0 - 3.0 * t));
    let scores = run(&world([pier]), &past, &profile(&["whiskers.aim=FromCamera"])).scores;
    assert_eq!((scores[Score::PullIns], scores[Score::NeedlessPullIns]), (1.0, 1.0));
}

#[test]
fn a_camera_that_is_held_in_the_characters_head_is_crowded_and_covered() {
    // One frame at a wall, then 2 s in the open with the boom held at 0.5 m.
    let away = take(2.0, |t| standing(0.0, if t > 0.0 { -10.0 } else { 0.0 }));
    let held = profile(&["timing.hold_time=5", "whiskers.count=0"]);
    let scores = run(&world([wall_at(0.7)]), &away, &held).scores;
    assert_near(scores[Score::CrowdedSeconds], 2.0, 0.001);
    assert_near(scores[Score::CoveredSeconds], 121.0 / 60.0, 0.001);
    // At 2 m the body is 17° wide, and the middle of the screen 38°.
    let scores = run(&world([wall_at(2.2)]), &away, &held).scores;
    assert_eq!((scores[Score::CrowdedSeconds], scores[Score::CoveredSeconds]), (0.0, 0.0));
}

#[test]
fn a_rise_of_over_15_degrees_has_turned_the_view() {
    // Half a metre of boom needs a pitch of 66° with 0.2 m of room, and of 11° with 0.49 m.
    for (room, turned) in [(0.2, 61.0 / 60.0), (0.49, 0.0)] {
        let scores =
            run(&world([wall_at(room + 0.2)]), &still(1.0), &profile(&["collision.when_cramped=Rise"]))
                .scores;
        assert_near(scores[Score::TurnedSeconds], turned, 0.001);
    }
}

#[test]
fn a_pivot_that_is_thrown_is_a_swing_and_a_snap() {
    let pillar =
        moving(block("pillar", Solid, [0.3, 500.0, -0.2], [0.9, 503.0, 0.2]), [0.0, -500.0, 0.0], 0.5);
    let run = run(&world([pillar]), &still(1.0), &profile(&["rig.shoulder_offset=0.6"]));
    assert_near(run.scores[Score::LargestSwing], 0.6 - run.at(0.5).pivot.x, 0.001);
    assert!(run.scores[Score::LargestSwing] > 0.5);
    assert_eq!((run.scores[Score::Snaps], run.scores[Score::Pops]), (1.0, 0.0));
}

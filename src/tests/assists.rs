//! Pitch limits, recentring, avoiding, swapping shoulders and lead.

use glam::Vec3;

use super::rig::*;
use crate::analysis::Score;
use crate::camera::Layer::Occluder;
use crate::camera::shortest_turn;
use crate::take::Row;

const RECENTRING: [&str; 3] = ["assist.recentre_speed=60", "assist.recentre_wait=1", "assist.rest_pitch=12"];

/// Running along −X at 4 m/s, and facing that way.
fn running_west(t: f32, yaw: f32, pitch: f32) -> Row {
    Row { facing: 90.0, yaw, pitch, ..standing(-4.0 * t, 0.0) }
}

#[test]
fn pitch_stops_at_its_limit_and_turns_back_with_no_dead_travel() {
    let pitch = |t: f32| 80.0 * ramp(t, 0.0, 1.0) - 20.0 * ramp(t, 1.0, 2.0);
    for model in ["model=Boomlab", "model=SpringArm"] {
        let run =
            run(&world([]), &take(2.0, |t| looking(0.0, pitch(t))), &profile(&["rig.max_pitch=45", model]));
        for (t, expected) in [(0.5, 40.0), (1.0, 45.0), (1.1, 43.0), (2.0, 25.0)] {
            assert_near(run.at(t).pitch, expected, 0.01);
        }
        assert_eq!(run.scores[Score::TurnedSeconds], 0.0);
    }
    let plain = run(&world([]), &take(2.0, |t| looking(0.0, 120.0 - 55.0 * t)), &profile(&[]));
    assert_eq!([0.0, 2.0].map(|t| plain.at(t).pitch), [89.0, 10.0]);
}

#[test]
fn recentring_waits_keeps_to_its_speed_and_ends_behind_the_character_at_the_rest_pitch() {
    for (hz, facing_unknown) in [(30.0, false), (60.0, true), (144.0, false)] {
        let row = |t| Row {
            facing_unknown,
            facing: f32::from(!facing_unknown) * 90.0,
            ..running_west(t, 10.0, 40.0)
        };
        let run = run_at(hz, &world([]), &take(6.0, row), &profile(&RECENTRING));
        assert_eq!(run.at(0.95).yaw, 10.0);
        assert!(run.largest_change(|frame| Vec3::new(frame.yaw, frame.pitch, 0.0)) * hz as f32 <= 60.01);
        assert!(run.frames().all(|frame| frame.yaw < 90.01));
        assert_near(run.at(6.0).yaw, 90.0, 0.1);
        assert_near(run.at(6.0).pitch, 12.0, 0.1);
        assert_eq!([Score::TurnedSeconds, Score::LargestSwing].map(|score| run.scores[score]), [0.0; 2]);
    }
}

#[test]
fn look_input_ends_recentring_at_once_and_the_view_then_turns_as_the_hand_does() {
    let run = run(
        &world([]),
        &take(3.0, |t| running_west(t, 20.0 - 10.0 * ramp(t, 1.5, 2.5), 12.0)),
        &profile(&RECENTRING),
    );
    assert!(run.at(1.5).yaw > 35.0);
    assert_near(run.at(3.0).yaw, run.at(1.5).yaw - 10.0, 0.01);
}

#[test]
fn standing_riding_or_running_at_the_camera_does_not_recentre() {
    let train =
        moving(block("train", Occluder, [-3.0, -1.0, -3.0], [3.0, 0.0, 3.0]), [-40.0, 0.0, 0.0], 10.0);
    for (world, speed, yaw) in [(world([]), 0.0, 0.0), (world([train]), 1.0, 0.0), (world([]), 1.0, 255.0)] {
        let run = run(&world, &take(5.0, |t| running_west(speed * t, yaw, 12.0)), &profile(&RECENTRING));
        assert_near(run.at(5.0).yaw, yaw, 0.01);
    }
}

/// Walking along −Z, with the camera behind and to the right, towards a wall that starts on that side.
fn past_a_wall(yaw: impl Fn(f32) -> f32, angle: f32) -> crate::analysis::Run {
    let wall = block("wall", Occluder, [1.0, 0.0, -16.0], [4.0, 5.0, -10.0]);
    let take = take(12.0, |t| Row { yaw: yaw(t), ..standing(0.0, -3.0 * t) });
    run(&world([wall]), &take, &preset("balanced", &[&format!("assist.avoid_angle={angle}")]))
}

#[test]
fn with_no_look_input_the_camera_turns_away_from_a_wall_in_place_of_pulling_in() {
    // The sphere meets the wall after 0.8 m sideways.
    assert_near(past_a_wall(|_| 30.0, 0.0).least_d(), 1.6, 0.05);
    let avoided = past_a_wall(|_| 30.0, 35.0);
    assert!(avoided.least_d() > 3.5, "{}", avoided.least_d());
    assert!(avoided.frames().all(|frame| (-35.01..=0.0).contains(&shortest_turn(30.0, frame.yaw))));
    assert!(avoided.scores[Score::TurnedSeconds] > 1.0);
    assert_near(avoided.at(12.0).yaw, 30.0, 0.5);
}

#[test]
fn avoiding_never_goes_against_the_player() {
    let yaw = |t: f32| 30.0 + 10.0 * ramp(t, 3.9, 6.0);
    let run = past_a_wall(yaw, 35.0);
    assert!(run.at(3.9).yaw < 29.0);
    assert_near(shortest_turn(run.at(3.9).yaw, run.at(6.2).yaw), 10.0, 0.01);
    assert_near(run.at(12.0).yaw, run.at(6.2).yaw, 0.01);
    assert!(run.scores[Score::LargestSwing] < 0.15);
}

#[test]
fn the_camera_takes_the_open_shoulder_along_a_wall_but_not_for_a_post_or_in_a_corridor() {
    let wall = |from: f32, to: f32, z: f32| block("wall", Occluder, [from, 0.0, z], [to, 4.0, -4.0]);
    let shoulder = profile(&["rig.shoulder_offset=0.6", "assist.swap_shoulder=true"]);
    let walk = |objects: &[_]| run(&world(objects), &take(12.0, |t| standing(0.0, -2.0 * t)), &shoulder);
    let along = walk(&[wall(0.45, 2.0, -12.0)]);
    assert_eq!([0.5, 5.0, 12.0].map(|t| (along.at(t).pivot.x * 100.0).round()), [60.0, -60.0, 60.0]);
    assert_eq!(along.scores[Score::Snaps], 0.0);
    for other in [walk(&[wall(0.45, 0.65, -4.2)]), walk(&[wall(0.45, 2.0, -12.0), wall(-2.0, -0.45, -12.0)])]
    {
        assert!(other.frames().all(|frame| frame.pivot.x >= 0.0));
    }
}

#[test]
fn the_pivot_leads_by_its_time_and_never_through_a_wall() {
    let leading = profile(&["rig.lead_time=0.3"]);
    let open = run(&world([]), &take(4.0, |t| running_west(t, 0.0, 0.0)), &leading);
    assert_near(open.at(4.0).pivot.x, -16.0 - 1.2, 0.01);
    assert!(open.scores[Score::LargestSwing] < 0.001);

    let wall = block("wall", Occluder, [-13.0, 0.0, -9.0], [-12.4, 4.0, 9.0]);
    let stopped = run(&world([wall]), &take(6.0, |t| running_west(t.min(3.0), 0.0, 0.0)), &leading);
    assert!(stopped.frames().all(|frame| frame.pivot.x > -12.2 && (frame.pivot.y - 1.6).abs() < 0.01));
    assert_near(stopped.at(6.0).pivot.x, -12.0, 0.01);
    assert_eq!(stopped.scores[Score::Snaps], 0.0);
}

#[test]
fn recentring_slows_down_rather_than_swing_the_boom_into_a_wall() {
    let wall = block("wall", Occluder, [0.5, 0.0, -9.0], [4.0, 5.0, 9.0]);
    let run = run(
        &world([wall]),
        &take(9.0, |t| running_west(t / 4.0, 0.0, 12.0)),
        &preset("balanced", &RECENTRING),
    );
    // At its full speed it would be at 60° after 2.1 s, where the wall leaves 2.8 m.
    assert!(run.least_d() > 3.3, "{}", run.least_d());
    assert_near(run.at(9.0).yaw, 90.0, 1.0);
}

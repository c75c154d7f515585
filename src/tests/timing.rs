//! Easing, the hard limit, holds and grace.

use super::rig::*;
use crate::analysis::Score;
use crate::camera::Layer::Occluder;
use crate::camera::{ObjectId, State};
use crate::physics::World;
use crate::scene::Entry;
use crate::take::Row;

/// A thin wall 1.2 m behind the pivot, which is there from `from` to `to` seconds.
fn shutter(from: f32, to: f32) -> World {
    let (there, away) = ([0.0, 1.6, 1.21], [0.0, -50.0, 1.21]);
    let path = vec![
        (0.0, away),
        (from - 0.001, away),
        (from - 0.001, there),
        (to - 0.001, there),
        (to - 0.001, away),
        (100.0, away),
    ];
    world([Entry { path, ..block("shutter", Occluder, [-9.0, -2.0, 0.0], [9.0, 2.0, 0.02]) }])
}

#[test]
fn times_are_what_a_stopwatch_shows_and_moves_start_gently() {
    let changes = [
        "whiskers.count=0",
        "collision.hard_limit=false",
        "collision.sphere_radius=0.01",
        "timing.clip_time=1",
        "timing.return_time=2",
    ];
    let run = run(&shutter(1.0, 4.0), &still(7.0), &profile(&changes));
    let (tick, gap) = (1.0 / 60.0, 4.0 - 1.19);
    assert_near(run.at(2.0 - tick).eased_distance, 1.19 + 0.01 * gap, 0.003);
    assert_near(run.d(6.0 - tick), 4.0 - 0.01 * gap, 0.003);
    assert!(4.0 - run.d(1.0) < (run.d(1.1) - run.d(1.1 + tick)) / 4.0);
}

#[test]
fn times_of_zero_snap() {
    let run = run(
        &shutter(1.0, 2.0),
        &still(3.0),
        &profile(&["collision.hard_limit=false", "timing.clip_time=0", "timing.return_time=0"]),
    );
    assert_near(run.d(1.0), 1.0, 0.001);
    assert_eq!(run.d(2.0), 4.0);
}

#[test]
fn the_states_follow_one_another_and_name_the_object() {
    let run = run(&shutter(1.0, 2.0), &still(5.0), &profile(&["timing.hold_time=0.5"]));
    let mut states: Vec<_> = run.frames().map(|frame| (frame.state, frame.limited_by)).collect();
    states.dedup();
    let by = Some(ObjectId(0));
    let expected = [
        (State::Free, None),
        (State::PullingIn, by),
        (State::Blocked, by),
        (State::Holding, by),
        (State::Returning, by),
        (State::Free, None),
    ];
    assert_eq!(states, expected);
}

#[test]
fn without_the_hard_limit_the_camera_goes_behind_the_corner_and_is_thrown_out() {
    let naive = run_case("corner-90", &preset("smoothed", &[]));
    assert!(naive.scores[Score::HiddenSeconds] > 0.0 && naive.scores[Score::Pops] > 0.0);
    assert_eq!(naive.scores[Score::ClippedFrames], 0.0);
    assert!(
        run_case("corner-90", &profile(&["whiskers.count=0"]))
            .frames()
            .all(|frame| frame.distance <= frame.safe_distance)
    );
}

#[test]
fn a_fast_orbit_holds_the_camera_in_until_300_ms_after_it_slows() {
    let orbit = take(6.0, |t| looking(90.0 * t.min(2.0) + 30.0 * (t - 2.0).max(0.0), 0.0));
    for hz in [30.0, 60.0, 144.0] {
        let run = run_at(hz, &world([wall_at(1.2)]), &orbit, &profile(&[]));
        let returns = run.first(|frame| frame.distance > 1.001).row.t;
        assert!((2.3..2.305 + 1.5 / hz).contains(&returns), "{returns} at {hz} Hz");
        assert_eq!(run.at(1.5).state, State::Holding);
    }
    assert!(run(&world([wall_at(1.2)]), &orbit, &profile(&["timing.hold_orbit_speed=100"])).d(2.0) > 3.5);
}

#[test]
fn hold_time_keeps_the_nearest_distance_that_long() {
    let run = run(&shutter(1.0, 2.0), &still(5.0), &profile(&["timing.hold_time=0.8"]));
    assert_near(run.d(2.78), 1.0, 0.001);
    assert!(run.d(2.9) > 1.05);
}

#[test]
fn grace_lets_an_occluder_hide_the_character_that_long() {
    let patient = profile(&["timing.occlusion_grace=0.5"]);
    assert_eq!(run(&shutter(1.0, 1.4), &still(3.0), &patient).least_d(), 4.0);
    let long = run(&shutter(1.0, 3.0), &still(3.0), &patient);
    assert_near(long.scores[Score::HiddenSeconds], 0.5, 0.02);
    assert_near(long.d(1.6), 1.0, 0.001);
}

#[test]
fn even_in_its_grace_the_camera_never_enters_the_occluder() {
    for name in ["corner-90", "doorway", "clutter"] {
        assert_eq!(
            run_case(name, &profile(&["timing.occlusion_grace=2"])).scores[Score::ClippedFrames],
            0.0,
            "{name}"
        );
    }
}

#[test]
fn an_orbit_that_arrives_in_bursts_holds_by_its_true_speed() {
    let holds = |speed: f32| {
        let bursts = take(3.0, |t| looking(speed * (t * 15.0 + 0.01).floor() / 15.0, -20.0));
        // A floor that leaves the boom 1.5 m, and sinks away after a second.
        let floor = block("floor", Occluder, [-9.0, -0.9, -9.0], [9.0, 0.9, 9.0]);
        let path = vec![(1.0, [0.0; 3]), (1.5, [0.0, -9.0, 0.0]), (9.0, [0.0, -9.0, 0.0])];
        run(&world([Entry { path, ..floor }]), &bursts, &profile(&["whiskers.count=0"])).d(3.0) < 3.0
    };
    assert_eq!([holds(30.0), holds(60.0)], [false, true]);
}

#[test]
fn a_return_to_the_far_end_of_the_zoom_does_not_pop() {
    let zoomed_out = take(4.0, |_| Row { zoom: 4.0, ..Row::default() });
    for hz in [30.0, 144.0] {
        let run = run_at(hz, &shutter(0.0, 1.0), &zoomed_out, &profile(&[]));
        assert!(run.d(0.5) < 1.1 && run.d(2.3) > 7.9 && run.scores[Score::Pops] == 0.0, "{:?}", run.scores);
    }
}

#[test]
fn below_the_holds_floor_the_camera_returns_even_while_the_player_turns() {
    let orbit = take(4.0, |t| looking(60.0 * t, 0.0));
    for (floor, d) in [(0.0, 1.0), (0.5, 2.0), (1.0, 4.0)] {
        let held = profile(&["whiskers.count=0", &format!("timing.hold_floor={floor}")]);
        assert_near(run(&shutter(0.0, 0.5), &orbit, &held).d(4.0), d, 0.02);
    }
}

#[test]
fn flicks_neither_stop_a_return_dead_nor_make_stairs_of_it() {
    let flicks = take(6.0, |t| looking(30.0 * (t / 0.45).floor() + 30.0 * ramp(t % 0.45, 0.35, 0.45), 0.0));
    for name in ["balanced", "strict-hold"] {
        let run = run(&shutter(0.0, 0.01), &flicks, &preset(name, &["timing.hold_time=0"]));
        let speeds: Vec<_> = run.marks.iter().map(|marks| marks.own_move * 60.0).collect();
        assert!(speeds.windows(2).all(|pair| pair[0] - pair[1] < 0.5), "{name}: {speeds:?}");
        assert_eq!(speeds.chunk_by(|a, b| (*a > 0.3) == (*b > 0.3)).filter(|run| run[0] > 0.3).count(), 1);
        assert_near(run.d(6.0), 4.0, 0.01);
    }
}

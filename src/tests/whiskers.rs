//! The fan, the look-ahead whiskers and the guards.

use super::rig::*;
use crate::analysis::Score;
use crate::camera::Layer::{Occluder, Solid};
use crate::camera::ProbeKind;
use crate::scene::Entry;
use crate::take::Row;

/// A wall along the boom, `gap` metres to its right.
fn wall_beside(layer: crate::camera::Layer, gap: f32) -> crate::physics::World {
    world([block("wall", layer, [gap, 0.0, -50.0], [gap + 1.0, 5.0, 50.0])])
}

#[test]
fn the_fans_outer_ray_is_idle_and_the_next_one_pulls_in() {
    let fan = profile(&["whiskers.aim=FromCamera", "whiskers.count=5", "whiskers.spread=30"]);
    // From 4 m back, the rays at 30° and 15° end 2.31 m and 1.07 m to the side.
    let touching = run(&wall_beside(Occluder, 1.5), &still(1.0), &fan);
    let hits: Vec<_> =
        touching.trace.moments[0].probes.iter().filter(|probe| probe.hit).map(|probe| probe.kind).collect();
    assert_eq!((touching.d(1.0), hits), (4.0, vec![ProbeKind::Idle]));
    let pulled = run(&wall_beside(Occluder, 0.5), &still(1.0), &fan);
    assert_near(pulled.d(1.0), 4.0 - 0.5 / 15_f32.to_radians().tan() - 0.2, 0.001);
    assert_eq!(run(&wall_beside(Solid, 0.5), &still(1.0), &fan).d(1.0), 4.0);
}

#[test]
fn the_fan_widens_with_speed() {
    let fan = profile(&[
        "whiskers.aim=FromCamera",
        "whiskers.count=5",
        "whiskers.spread=30",
        "whiskers.widening=2",
    ]);
    let at =
        |speed: f32| run(&wall_beside(Occluder, 1.5), &take(3.0, |t| standing(0.0, -speed * t)), &fan).d(3.0);
    assert_eq!(at(2.0), 4.0);
    // At 15 m/s the spread is 60°, so the active ray is at 30°.
    assert_near(at(15.0), 4.0 - 1.5 / 30_f32.to_radians().tan() - 0.2, 0.005);
}

#[test]
fn the_fan_starts_before_the_corner_lines_up_and_earlier_with_more_rays() {
    let start = |count: u32| {
        let run =
            run_case("corner-90", &profile(&["whiskers.aim=FromCamera", &format!("whiskers.count={count}")]));
        run.first(|frame| frame.distance < 3.999).row.yaw
    };
    assert!(start(9) < start(5) && start(5) < 305.0);
    assert!(start(3) > 312.0);
}

#[test]
fn ahead_starts_nearly_a_clip_time_early_and_costs_nothing_in_a_corridor() {
    let run = run_case("corner-90", &profile(&["timing.clip_time=0.5"]));
    let (starts, cliff) =
        (run.first(|frame| frame.distance < 3.999), run.first(|frame| frame.safe_distance < 4.0));
    assert_near((cliff.row.t - starts.row.t) as f32, 0.42, 0.08);
    assert_eq!(run_case("corridor", &profile(&[])).least_d(), 4.0);
    assert!(run_case("corridor", &preset("classic-fan", &[])).scores[Score::RoomKept] < 0.5);
}

#[test]
fn the_forecast_is_stopped_by_walls() {
    // Were the character carried on through the wall, the wall would lie across every future boom.
    let world = world([block("wall", Occluder, [-9.0, 0.0, -6.0], [9.0, 5.0, -5.5])]);
    assert_eq!(
        run(&world, &take(2.0, |t| standing(0.0, (-6.0 * t).max(-5.1))), &profile(&[])).least_d(),
        4.0
    );
}

#[test]
fn both_takes_the_nearer_of_the_two_goals() {
    let with = |aim: &str| profile(&[&format!("whiskers.aim={aim}"), "whiskers.count=5"]);
    let beside = |aim| first_frame(&wall_beside(Occluder, 0.9), Row::default(), &with(aim)).distance;
    assert!(beside("Both") == beside("FromCamera") && beside("Both") < beside("Ahead"));
    let door = |aim| run_case("doorway", &with(aim)).scores[Score::Pops];
    assert!(door("Both") == 0.0 && door("FromCamera") > 0.0);
}

fn turn_from_rest(short_by: f32, seconds: f32) -> crate::take::Take {
    take(3.0, move |t| {
        let share = ramp(t, 1.0, 1.0 + seconds);
        looking(312.8 - short_by + 110.0 * share * share * (3.0 - 2.0 * share), 0.0)
    })
}

#[test]
fn the_guard_covers_a_turn_from_rest_just_short_of_a_corner() {
    let world = world([building()]);
    for short_by in [5.0, 8.0, 15.0, 30.0] {
        for hz in [30.0, 60.0, 144.0] {
            let pops = run_at(hz, &world, &turn_from_rest(short_by, 1.0), &profile(&[])).scores[Score::Pops];
            assert_eq!(pops, 0.0, "{short_by}° short at {hz} Hz");
        }
    }
    let unguarded = run(&world, &turn_from_rest(5.0, 1.0), &profile(&["whiskers.guard_angle=0"]));
    assert!(unguarded.d(1.0) == 4.0 && unguarded.scores[Score::Pops] > 0.0);
}

#[test]
fn a_flick_too_fast_to_foresee_snaps_but_never_clips() {
    let scores = run(&world([building()]), &turn_from_rest(60.0, 0.05), &profile(&[])).scores;
    assert!(scores[Score::Pops] > 0.0);
    assert_eq!((scores[Score::ClippedFrames], scores[Score::HiddenSeconds]), (0.0, 0.0));
}

#[test]
fn a_trembling_mouse_leaves_the_camera_calm_even_beside_a_corner() {
    for yaw in [270.0, 295.0, 303.0, 308.0, 20.0] {
        let tremor = |t: f32| fastrand::Rng::with_seed((t * 60.0 + 0.01) as u64 * 7919).f32() * 0.8 - 0.4;
        let run = run(
            &world([building()]),
            &take(6.0, |t| looking(yaw + tremor(t), tremor(t + 50.0))),
            &profile(&[]),
        );
        // It may settle a little closer, once, as it learns that the hand is restless.
        assert!(
            run.scores[Score::Reversals] <= 1.0
                && run.scores[Score::LargestStep] < 0.1
                && run.scores[Score::Travel] < 0.5,
            "yaw {yaw}: {:?}",
            run.scores
        );
    }
}

#[test]
fn a_flat_wall_or_a_narrow_corridor_costs_no_room() {
    for gap in [0.3, 0.5, 0.8] {
        let corridor =
            world([-gap - 1.0, gap].map(|x| block("wall", Occluder, [x, 0.0, -50.0], [x + 1.0, 5.0, 50.0])));
        for world in [wall_beside(Occluder, gap), corridor] {
            assert_eq!(
                run(&world, &take(3.0, |t| standing(0.0, -3.5 * (t - 1.0).max(0.0))), &profile(&[]))
                    .least_d(),
                4.0,
                "{gap}"
            );
        }
    }
}

#[test]
fn a_drop_off_a_ledge_and_a_jump_under_a_ceiling_are_foreseen() {
    for depth in [2.0, 4.0] {
        let world = world([
            block("ledge", Occluder, [-9.0, -9.0, 0.0], [9.0, 0.0, 20.0]),
            block("below", Occluder, [-9.0, -9.0, -30.0], [9.0, -depth, 0.0]),
        ]);
        let height = |t: f32| (-10.0 * (t - 1.0).max(0.0).powi(2)).max(-depth);
        let drop =
            take(3.0, |t| Row { feet: glam::Vec3::new(0.0, height(t), 3.5 - 3.5 * t), ..looking(0.0, 10.0) });
        assert_eq!(run(&world, &drop, &profile(&[])).scores[Score::Pops], 0.0, "{depth}");
    }
    let world = world([ground(), block("ceiling", Occluder, [-9.0, 2.8, -9.0], [9.0, 4.0, 9.0])]);
    let jump = take(3.0, |t| Row {
        feet: glam::Vec3::Y * (0.85 - 10.0 * (t - 1.3).powi(2)).max(0.0),
        ..looking(0.0, 10.0)
    });
    assert_eq!(run(&world, &jump, &profile(&[])).scores[Score::Pops], 0.0);
}

/// A wall 2 m behind the character, whose edge reaches the boom after `2 - 0.2 / speed` seconds.
fn gate(speed: f32) -> Entry {
    let edge = -2.0 * speed;
    moving(block("gate", Occluder, [edge - 40.0, 0.0, 2.0], [edge, 4.0, 2.2]), [3.0 * speed, 0.0, 0.0], 3.0)
}

#[test]
fn an_occluder_that_slides_into_the_boom_is_foreseen() {
    for speed in [0.5, 3.0, 12.0] {
        let world = world([ground(), gate(speed)]);
        for hz in [30.0, 60.0, 144.0] {
            let run = run_at(hz, &world, &still(3.0), &profile(&[]));
            assert_eq!(
                (run.scores[Score::Pops], run.scores[Score::HiddenSeconds]),
                (0.0, 0.0),
                "{speed} m/s, {hz} Hz"
            );
            assert_near(run.d(3.0), 1.8, 0.002);
        }
        // Guards apart, it starts no earlier than the clip time before the gate arrives.
        let unguarded = run(&world, &still(3.0), &profile(&["whiskers.guard_angle=0"]));
        assert_eq!((unguarded.d(2.0 - 0.2 / speed - 0.65), unguarded.scores[Score::Pops]), (4.0, 0.0));
        assert!(run(&world, &still(3.0), &profile(&["whiskers.count=0"])).scores[Score::Pops] > 0.0);
    }
}

#[test]
fn an_occluder_that_passes_clear_of_the_boom_changes_nothing() {
    let beside = moving(block("tram", Occluder, [1.0, 0.0, -20.0], [3.0, 4.0, -10.0]), [0.0, 0.0, 40.0], 4.0);
    let beyond = moving(block("bus", Occluder, [-20.0, 0.0, 4.5], [-10.0, 4.0, 7.0]), [40.0, 0.0, 0.0], 4.0);
    assert_eq!(run(&world([ground(), beside, beyond]), &still(4.0), &profile(&[])).least_d(), 4.0);
}

#[test]
fn a_lift_that_carries_the_character_is_no_threat() {
    for by in [-12.0, 12.0] {
        let slab = |name, y: f32| {
            moving(block(name, Occluder, [-6.0, y, -6.0], [6.0, y + 0.2, 6.0]), [0.0, by, 0.0], 4.0)
        };
        let ride = take(3.9, |t| Row { feet: glam::Vec3::Y * by * t / 4.0, ..Row::default() });
        let run = run(&world([slab("floor", -0.2), slab("ceiling", 2.8)]), &ride, &profile(&[]));
        assert_eq!(run.least_d(), 4.0, "{by}");
    }
}

//! The player's zoom against the automatic moves.

use super::rig::*;
use crate::analysis::Run;
use crate::camera::Layer::Solid;
use crate::camera::State;
use crate::physics::World;
use crate::profile::Profile;
use crate::take::Row;

/// One frame of `metres` of zoom at `t`, in the take that `at` gives, and the same take without it.
fn zoomed(world: &World, profile: &Profile, t: f32, metres: f32, at: impl Fn(f32) -> Row) -> [Run; 2] {
    [metres, 0.0].map(|metres| {
        run(
            world,
            &take(6.0, |now| Row { zoom: if now > t - 0.01 { metres } else { 0.0 }, ..at(now) }),
            profile,
        )
    })
}

#[test]
fn when_free_zoom_changes_the_wanted_distance_within_its_limits() {
    for (metres, wanted) in [(1.5, 5.5), (-1.5, 2.5), (20.0, 8.0), (-20.0, 1.0)] {
        let [run, _] = zoomed(&world([]), &profile(&[]), 1.0, metres, |_| Row::default());
        assert_eq!(
            (run.at(1.0).wanted_distance, run.d(1.0), run.at(1.1).state),
            (wanted, wanted, State::Free)
        );
    }
}

#[test]
fn while_pulling_in_zoom_is_ignored_and_marked() {
    for metres in [1.0, -1.0] {
        let [with, without] = zoomed(&world([building()]), &profile(&[]), 0.9, metres, |t| {
            looking(215.0 + 90.0 * t.min(1.5), 0.0)
        });
        assert_eq!((with.at(0.9).state, with.at(0.9).zoom_ignored), (State::PullingIn, true));
        assert!(
            with.frames()
                .zip(without.frames())
                .all(|(a, b)| (a.distance, a.wanted_distance) == (b.distance, b.wanted_distance))
        );
    }
}

#[test]
fn when_blocked_zooming_in_goes_on_from_the_present_length() {
    let [run, _] = zoomed(&world([wall_at(3.0)]), &profile(&[]), 1.0, -0.5, |_| Row::default());
    assert_near(run.d(1.0), 2.3, 0.001);
    assert_near(run.at(6.0).wanted_distance, 2.3, 0.001);
}

#[test]
fn a_zoom_with_no_room_to_act_leaves_the_wanted_distance_alone() {
    for (wall, metres) in [(3.0, 1.0), (0.9, -1.0)] {
        let [run, _] = zoomed(&world([wall_at(wall)]), &profile(&[]), 1.0, metres, |_| Row::default());
        assert_eq!((run.at(6.0).wanted_distance, run.at(1.0).zoom_ignored), (4.0, true));
    }
}

#[test]
fn when_holding_zoom_goes_on_from_the_present_length_as_far_as_the_safe_distance() {
    // The boom is held at 1.8 m, and by 1.5 s the character has walked off to where there is 3 m of room.
    let (world, holding) = (world([wall_at(2.0)]), profile(&["timing.hold_time=5"]));
    for (metres, d) in [(-0.5, 1.3), (0.5, 2.3), (3.0, 3.0)] {
        let [with, without] =
            zoomed(&world, &holding, 1.5, metres, |t| standing(0.0, -1.2 * ramp(t, 0.1, 0.6)));
        assert_eq!(without.at(1.5).state, State::Holding);
        assert_near(with.d(1.5), d, 0.002);
        assert_near(with.at(1.5).wanted_distance, d, 0.002);
    }
}

#[test]
fn zoom_ends_a_return_and_goes_on_from_the_present_length() {
    for metres in [0.2, -0.2] {
        let [with, without] =
            zoomed(&world([wall_at(1.5)]), &profile(&[]), 0.5, metres, |t| standing(0.0, -20.0 * t.min(0.3)));
        assert_eq!(without.at(0.5).state, State::Returning);
        assert_near(with.d(0.5), without.d(0.5 - 1.0 / 60.0) + metres, 0.001);
        assert_near(with.d(6.0), with.d(0.5), 0.001);
    }
}

#[test]
fn a_solid_never_blocks_zoom() {
    let world = world([block("truck", Solid, [-2.0, 0.0, 3.0], [2.0, 3.0, 7.0])]);
    for (metres, wanted) in [(2.0, 6.0), (-0.5, 3.5)] {
        let [run, _] = zoomed(&world, &profile(&[]), 1.0, metres, |_| Row::default());
        assert_eq!(run.at(1.0).wanted_distance, wanted);
        assert_near(run.d(2.0), 2.8, 0.001);
    }
}

#[test]
fn the_players_zoom_outlasts_a_wall_and_a_teleport() {
    let wall = block("wall", crate::camera::Layer::Occluder, [2.0, 0.0, 2.0], [6.0, 5.0, 3.0]);
    let pass = take(8.0, |t| Row { zoom: 2.0, cut: t == 7.0, ..standing(3.0 * t.min(5.0), 0.0) });
    let run = run(&world([wall]), &pass, &profile(&[]));
    assert_near(run.least_d(), 1.8, 0.002);
    assert_near(run.d(6.9), 6.0, 0.001);
    assert_eq!(run.d(8.0), 6.0);
}

#[test]
fn zooming_out_beside_a_corner_never_brings_the_camera_in() {
    let run = run(
        &world([building()]),
        &take(4.0, |t| Row { zoom: 3.0 * ramp(t, 0.5, 3.5), ..looking(305.0, 0.0) }),
        &profile(&[]),
    );
    assert!(run.d(0.0) < 3.5 && run.least_d() > run.d(0.0) - 0.05);
    assert_near(run.at(4.0).wanted_distance, 7.0, 0.001);
}

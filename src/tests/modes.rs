//! Modes, zones, sides, stances and curves.

use glam::Vec3;

use super::rig::*;
use crate::analysis::{Run, Score, missing_modes};
use crate::camera::Layer::Occluder;
use crate::camera::{Side, Zone};
use crate::files::{self, Source};
use crate::physics::World;
use crate::profile::{Mode, Model, PitchKey, Profile};
use crate::scene::{Scene, SceneFile};
use crate::take::{ModeName, Row};

/// A plain rig of 4 m, with `aim` at 1.5 m and `sprint` at 6 m.
fn with_modes(changes: &[&str]) -> Profile {
    let mode = |name, seconds, set: &[(&str, f32)]| {
        let mut mode = Mode::new(name, seconds);
        for &(path, value) in set {
            mode.set(path, value).unwrap();
        }
        mode
    };
    let mut profile = profile(changes);
    profile.modes = vec![
        mode("aim", 0.25, &[("rig.distance", 1.5), ("rig.shoulder_offset", 0.5), ("lens.fov", 45.0)]),
        mode("sprint", 1.0, &[("rig.distance", 6.0), ("lens.fov", 100.0)]),
        mode("peer", 0.5, &[("lens.fov", 30.0)]),
    ];
    profile
}

/// The mode that is chosen between two times.
fn between(t: f32, from: f32, to: f32, name: &str) -> ModeName {
    ModeName::new(if (from..to).contains(&t) { name } else { "" })
}

#[track_caller]
fn assert_calm(run: &Run) {
    let faults = [Score::ClippedFrames, Score::HiddenSeconds, Score::Snaps, Score::Pops, Score::PullIns];
    assert_eq!(faults.map(|score| run.scores[score]), [0.0; 5]);
}

#[test]
fn a_blend_takes_its_time_both_ways_under_every_model_and_rate_and_is_scored_as_nothing() {
    let aim = take(3.0, |t| Row { mode: between(t, 1.0, 2.0, "aim"), ..Row::default() });
    for (model, hz) in [("Boomlab", 30.0), ("Boomlab", 60.0), ("Boomlab", 144.0), ("SpringArm", 60.0)] {
        let run = run_at(hz, &world([]), &aim, &with_modes(&[&format!("model={model}")]));
        assert_eq!(
            [0.95, 1.27, 1.95, 2.27].map(|t| (run.d(t), run.at(t).fov)),
            [(4.0, 60.0), (1.5, 45.0), (1.5, 45.0), (4.0, 60.0)]
        );
        assert_near(run.d(1.125 - 1.0 / hz as f32), 2.75, 0.15);
        assert_near(run.at(1.5).pivot.x, 0.5, 1e-5);
        assert_calm(&run);
        assert!(run.scores[Score::Travel] + run.scores[Score::LargestSwing] < 0.001);
    }
}

#[test]
fn a_third_mode_in_mid_blend_changes_neither_length_nor_speed_at_once() {
    let mode = |t: f32| if t < 1.5 { between(t, 1.0, 1.5, "sprint") } else { ModeName::new("peer") };
    let run =
        run_at(720.0, &world([]), &take(3.0, |t| Row { mode: mode(t), ..Row::default() }), &with_modes(&[]));
    let lengths: Vec<_> = run.frames().map(|frame| frame.distance).collect();
    assert_near(run.d(1.5), 5.0, 0.02);
    // It is moving at 3 m/s then.
    assert!(lengths.windows(3).all(|d| (d[0] - 2.0 * d[1] + d[2]).abs() * 720.0 < 0.2));
    assert_eq!((run.d(3.0), run.at(3.0).fov), (4.0, 30.0));
}

#[test]
fn nor_does_a_slow_blend_after_a_quick_one() {
    let mode = |t: f32| if t < 1.125 { between(t, 1.0, 2.0, "aim") } else { ModeName::SPRINT };
    let run =
        run_at(720.0, &world([]), &take(3.0, |t| Row { mode: mode(t), ..Row::default() }), &with_modes(&[]));
    let lengths: Vec<_> = run.frames().map(|frame| frame.distance).collect();
    // It is moving at 15 m/s then.
    assert!(
        lengths.windows(3).all(|d| (d[0] - 2.0 * d[1] + d[2]).abs() * 720.0 < 0.6) && run.least_d() > 1.5
    );
}

#[test]
fn zoom_belongs_to_the_base_and_to_modes_with_no_distance_of_their_own() {
    let zoom = |t: f32| 1.0 + 2.0 * ramp(t, 1.5, 1.8);
    let aimed = take(4.0, |t| Row { zoom: zoom(t), mode: between(t, 0.0, 2.0, "aim"), ..Row::default() });
    let aimed = run(&world([]), &aimed, &with_modes(&[]));
    assert_eq!([0.0, 1.9, 4.0].map(|t| aimed.d(t)), [1.5, 1.5, 5.0]);
    let peered = take(4.0, |t| Row { zoom: zoom(t), mode: between(t, 1.0, 2.0, "peer"), ..Row::default() });
    assert_near(run(&world([]), &peered, &with_modes(&[])).d(1.95), 7.0, 0.001);
}

#[test]
fn aiming_at_a_wall_or_in_mid_pull_in_ends_at_the_distance_that_the_player_chose() {
    for (from, seconds) in [(0.2, 0.1), (0.6, 0.3), (0.9, 0.15), (1.0, 1.0), (1.4, 0.5), (2.5, 1.0)] {
        let yaw = |t: f32| 240.0 + 120.0 * (ramp(t, 0.3, 1.6) - ramp(t, 3.0, 4.3));
        let take = take(8.0, |t| Row {
            zoom: 0.7,
            mode: between(t, from, from + seconds, "aim"),
            ..looking(yaw(t), 0.0)
        });
        let run = run(&world([building()]), &take, &with_modes(&[]));
        assert!(run.least_d() < 1.1);
        assert_near(run.d(8.0), 4.7, 0.02);
        assert_eq!([Score::ClippedFrames, Score::HiddenSeconds].map(|score| run.scores[score]), [0.0; 2]);
    }
}

#[test]
fn a_mode_that_widens_the_lens_does_not_cut_the_wall_open() {
    let beside = block("wall", Occluder, [0.21, 0.0, -9.0], [1.0, 4.0, 9.0]);
    let run = run(
        &world([beside]),
        &take(2.0, |t| Row { mode: between(t, 0.5, 9.0, "sprint"), ..Row::default() }),
        &with_modes(&[]),
    );
    assert_eq!((run.at(2.0).fov, run.scores[Score::ClippedFrames]), (100.0, 0.0));
}

#[test]
fn a_swap_mirrors_the_shoulder_smoothly_and_waits_for_the_boom_beside_a_door_frame() {
    let swap = take(4.0, |t| Row { side: if t < 1.0 { Side::Own } else { Side::Other }, ..Row::default() });
    for whiskers in ["whiskers.count=8", "whiskers.count=0"] {
        let shoulder = profile(&["rig.shoulder_offset=0.5", "whiskers.guard_angle=0", whiskers]);
        let open = run(&world([]), &swap, &shoulder);
        assert_eq!([0.9, 1.5].map(|t| open.at(t).pivot.x), [0.5, -0.5]);
        assert!(open.largest_change(|frame| frame.pivot.into()) < 0.07);
        assert_calm(&open);

        let frame = block("frame", Occluder, [-3.0, 0.0, 1.2], [0.1, 3.0, 1.4]);
        let door = run(&world([frame]), &swap, &shoulder);
        assert_eq!(door.d(0.9), 4.0);
        assert_near(door.d(4.0), 1.0, 0.01);
        assert_near(door.at(4.0).pivot.x, -0.5, 0.001);
        assert_eq!(
            [Score::Snaps, Score::HiddenSeconds].map(|score| door.scores[score]),
            [0.0; 2],
            "{whiskers}"
        );
    }
}

#[test]
fn the_pivot_follows_the_bodys_height() {
    let crouch = take(2.0, |t| Row { body_height: (t > 0.5).then_some(0.9), ..Row::default() });
    let run = run(&world([ground()]), &crouch, &profile(&[]));
    assert_near(run.at(2.0).pivot.y, 0.8, 0.001);
    assert!(run.largest_change(|frame| frame.pivot.into()) < 0.085);
    assert_calm(&run);
}

#[test]
fn curves_set_distance_lift_and_lens_even_while_the_hold_is_on() {
    let mut curved = profile(&[]);
    let (low, high) = (PitchKey::new(-40.0), PitchKey::new(50.0));
    curved.by_pitch = vec![
        PitchKey { distance_scale: 0.5, extra_fov: 5.0, ..low },
        PitchKey { distance_scale: 1.5, lift: 0.2, ..high },
    ];
    for model in [Model::Boomlab, Model::SpringArm] {
        curved.model = model;
        let run = run(&world([]), &take(1.5, |t| looking(0.0, 100.0 * t - 70.0)), &curved);
        for (t, d, height, fov) in [(0.1, 2.0, 1.6, 65.0), (0.75, 4.0, 1.7, 62.5), (1.4, 6.0, 1.8, 60.0)] {
            let frame = run.at(t);
            assert!(
                Vec3::new(frame.distance, frame.pivot.y, frame.fov)
                    .abs_diff_eq(Vec3::new(d, height, fov), 0.001),
                "{frame:?}"
            );
        }
        assert_calm(&run);
    }
}

fn with_zones(zones: Vec<Zone>) -> World {
    let mut file = SceneFile::new("test", Vec::new());
    file.zones = zones;
    World::new(Scene::load(file, None).unwrap())
}

fn modes_of(run: &Run) -> Vec<&str> {
    let mut modes: Vec<_> = run.trace.moments.iter().map(|moment| moment.mode(&run.profile)).collect();
    modes.dedup();
    modes
}

#[test]
fn the_smallest_zone_selects_its_mode_unless_the_player_has_one_and_an_edge_does_not_flicker() {
    let world = with_zones(vec![
        Zone::new("sprint", [6.0, 2.0, 0.0], [8.0, 4.0, 8.0]),
        Zone::new("peer", [7.0, 2.0, 0.0], [2.0, 4.0, 2.0]),
    ]);
    let through = take(12.0, |t| Row { mode: between(t, 3.0, 4.0, "aim"), ..standing(t, 0.0) });
    assert_eq!(
        modes_of(&run(&world, &through, &with_modes(&[]))),
        ["", "sprint", "aim", "sprint", "peer", "sprint", ""]
    );
    let dither = take(6.0, |t| standing(2.0 - 0.2 * (5.0 * t).cos(), 0.0));
    assert_eq!(modes_of(&run(&world, &dither, &with_modes(&[]))), ["", "sprint"]);
}

#[test]
fn a_mode_that_the_profile_lacks_is_the_base_with_a_warning() {
    let (world, take) =
        (world([]), take(1.0, |t| Row { mode: between(t, 0.2, 0.8, "Aim"), ..Row::default() }));
    assert_eq!(run(&world, &take, &with_modes(&[])).least_d(), 4.0);
    let warnings = missing_modes(&world.scene, &take, &with_modes(&[]));
    assert!(warnings.len() == 1 && warnings[0].ends_with("Did you mean \"aim\"?"), "{warnings:?}");
}

#[test]
fn a_bad_mode_or_key_is_refused_with_its_line_and_its_cause() {
    for (fields, cause) in [
        ("modes: [(name: \"a\", set: {\n\"rig.distnace\": 1})]", "rig.distnace"),
        ("modes: [(name: \"a\", set: {\n\"lens.fov\": 500})]", "`lens.fov` is 500"),
        ("modes: [(name: \"a\", set: {\n\"whiskers.count\": 2.5})]", "a whole number"),
        ("modes: [(name: \"a\", set: {\n\"collision.hard_limit\": 1})]", "only set numbers"),
        ("modes: [(name: \"a\", set: {\"lens.fov\": 50,\n\"lens.fov\": 40})]", "lens.fov"),
        (
            "modes: [(name: \"a\", set:\n{\"rig.max_pitch\": -60})], rig: (min_pitch: -50)",
            "above `rig.max_pitch`",
        ),
        ("modes: [(name: \"a\"),\n(name: \"a\")]", "two modes are called \"a\""),
        ("modes: [(name: \"a\"),\n(name: \"\")]", "mode 2 has no name"),
        ("modes: [(name: \"a\"),\n(name: \"b\", blend_time: -1)]", "`blend_time` of mode \"b\""),
        ("by_pitch: [(pitch: 10),\n(pitch: 10)]", "key 2 of `by_pitch` is out of order"),
        ("by_pitch: [(pitch: 10),\n(pitch: 20, distance_scale: NaN)]", "`distance_scale` of key 2"),
    ] {
        let text = format!("Profile(version: 2, {fields})");
        let report = files::parse_profile(&Source::new("mine.ron", &text)).unwrap_err().to_string();
        assert!(report.contains("mine.ron:2:") && report.contains(cause), "{report}");
        assert!(Profile::from_ron(&text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

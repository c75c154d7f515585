//! What holds for every scene, take and valid profile.

use std::cell::Cell;

use glam::Vec3;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::rig::*;
use crate::analysis::ASPECT;
use crate::camera::{CollisionWorld, Filter, Layer, Side};
use crate::physics::World;
use crate::profile::{Kind, Mode, Model, PitchKey, Profile, Setting, Value, WhenCramped};
use crate::scene::{Entry, Shape};
use crate::take::{ModeName, Row, Take};

/// Any valid profile. Each number is at its default, at an end of its range, or anywhere in it.
fn profiles() -> impl Strategy<Value = Profile> {
    prop::collection::vec((0..10_u8, 0.0..1.0_f32), Setting::all().count()).prop_map(|draws| {
        let mut profile = Profile::default();
        for (setting, (how, share)) in Setting::all().zip(draws).filter(|(_, (how, _))| *how > 3) {
            let share = [0.0, 1.0, share, share.powi(2), share.powi(3), share.powi(4)][usize::from(how) - 4];
            let value = match (&setting.kind, setting.range()) {
                (_, Some(range)) => setting.value_near(range.start() + (range.end() - range.start()) * share),
                (Kind::Choice(choices), _) => Value::Choice(
                    choices[((share * choices.len() as f32) as usize).min(choices.len() - 1)].name,
                ),
                (Kind::Switch, _) => Value::Switch(share < 0.5),
                _ => continue,
            };
            (setting.put)(&mut profile, value);
        }
        profile.rig.min_pitch = profile.rig.min_pitch.min(profile.rig.max_pitch);
        profile
    })
}

/// `profile` with three modes, which take their numbers from `others`, and a curve.
fn with_a_rig(mut profile: Profile, others: &[Profile], picks: u64) -> Profile {
    let mut random = fastrand::Rng::with_seed(picks);
    for (name, other) in MODES[1..].iter().zip(others) {
        let mut mode = Mode::new(*name, [0.0, 0.1, 0.3, 2.0][random.usize(..4)]);
        // Grace hides the character by design, and limits that cross are refused.
        let may_set = |setting: &&Setting| {
            setting.path != "timing.occlusion_grace" && !setting.path.ends_with("_pitch")
        };
        for setting in Setting::all().filter(may_set).filter(|_| random.bool()) {
            let least = if setting.path == "collision.sphere_radius" { 0.05 } else { f32::MIN };
            mode.put(setting, (setting.get)(other).as_number().map(|value| value.max(least)));
        }
        profile.modes.push(mode);
    }
    let mut key = |pitch| PitchKey {
        pitch,
        distance_scale: 0.3 + random.f32(),
        lift: random.f32() - 0.3,
        extra_fov: 30.0 * random.f32(),
    };
    profile.by_pitch = vec![key(-30.0), key(5.0), key(40.0)];
    profile
}

const MODES: [&str; 4] = ["", "aim", "sprint", "crouch"];

/// `take`, with the mode, the side and the stance switched every few frames.
fn with_switches(take: &Take, seed: u64) -> Take {
    let (mut random, mut last) = (fastrand::Rng::with_seed(seed), Row::default());
    let switched = |row: Row| {
        match random.u8(..30) {
            0 | 1 => last.mode = ModeName::new(MODES[random.usize(..4)]),
            2 => last.side = if random.bool() { Side::Own } else { Side::Other },
            3 => last.body_height = random.bool().then(|| 0.5 + random.f32()),
            _ => {}
        }
        Row { mode: last.mode, side: last.side, body_height: last.body_height, ..row }
    };
    Take::new("switches", take.frames(60.0).map(switched).collect())
}

fn scenes() -> impl Strategy<Value = Vec<Entry>> {
    let layers = prop::sample::select(
        &[Layer::Occluder, Layer::Occluder, Layer::Solid, Layer::Slim, Layer::Ghost][..],
    );
    let object = (
        layers,
        0..5_u8,
        [0.05..4.0_f32, 0.05..5.0, 0.05..4.0],
        [-7.0..7.0_f32, 0.0..3.5, -7.0..7.0],
        [-30.0..30.0_f32, 0.0..360.0, -30.0..30.0],
        0..8_u8,
    );
    let entry = object.prop_map(|(layer, kind, size, position, rotation, odd)| {
        let shape = match kind {
            0 => Shape::Cylinder { radius: size[0] / 4.0, height: size[1] },
            1 => Shape::Sphere { radius: size[0] / 3.0 },
            2 => Shape::Stairs { size, steps: 4 },
            _ => Shape::Box { size },
        };
        let entry = Entry { rotation, visible: odd != 0, ..Entry::new("thing", layer, shape, position) };
        if odd == 1 { moving(entry, [size[2] * 3.0, 0.0, -size[0] * 3.0], 2.0) } else { entry }
    });
    prop::collection::vec(entry, 0..24).prop_map(|objects| [vec![ground()], objects].concat())
}

/// `objects`, with those whose bit is set in `meshes` made of triangles.
fn with_meshes(objects: &[Entry], meshes: u32) -> World {
    let folder = tempfile::tempdir().unwrap();
    let entry = |(index, entry): (usize, &Entry)| {
        if meshes >> index & 1 == 0 {
            return entry.clone();
        }
        let alone = world([Entry::new("mesh", Layer::Solid, entry.shape.clone(), [0.0; 3])]);
        let path = folder.path().join(format!("{index}.obj"));
        std::fs::write(&path, obj_of(&alone.scene, Vec3::ZERO, |_| true)).unwrap();
        Entry { shape: Shape::mesh(path), ..entry.clone() }
    };
    world(objects.iter().enumerate().map(entry).collect::<Vec<_>>())
}

/// Up to 3 s of moves that heed no wall, with flicks, zooms and teleports.
fn takes() -> impl Strategy<Value = Take> {
    let row = (
        0.01..0.5_f64,
        [-2.0..2.0_f32, 0.0..0.6, -2.0..2.0],
        0.0..360.0_f32,
        -95.0..95.0_f32,
        -4.0..4.0_f32,
        0..12_u8,
    );
    prop::collection::vec(row, 1..7).prop_map(|draws| {
        let mut last = Row::default();
        let row = |(seconds, [x, y, z], yaw, pitch, zoom, odd): (f64, [f32; 3], f32, f32, f32, u8)| {
            let (t, feet) = (last.t + seconds, (last.feet + Vec3::new(x, 0.0, z)).with_y(y));
            last = Row {
                t,
                scene_t: t,
                feet,
                yaw,
                pitch: if odd < 6 { pitch / 5.0 } else { pitch },
                zoom,
                cut: odd == 0,
                ..Row::default()
            };
            last
        };
        Take::new("random", draws.into_iter().map(row).collect())
    })
}

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(20_260_101),
        failure_persistence: None,
        max_shrink_iters: 2000,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(1600))]

    #[test]
    fn every_number_is_finite_and_a_camera_left_alone_settles(objects in scenes(), mut take in takes(), profile in profiles()) {
        // Long enough for the slowest model: Lyra with a time of 5 s.
        let last = take.rows[take.rows.len() - 1];
        take.rows.push(Row { t: last.t + 100.0, scene_t: last.scene_t + 100.0, cut: false, ..last });
        let run = run_at(10.0, &world(objects), &take, &profile);
        for frame in run.frames() {
            let numbers = [frame.distance, frame.safe_distance, frame.wanted_distance, frame.yaw, frame.pitch, frame.character_opacity];
            prop_assert!(numbers.iter().all(|number| number.is_finite()) && Vec3::from(frame.eye).is_finite(), "{frame:?}");
            prop_assert!(frame.distance >= 0.0);
        }
        prop_assert!(crate::analysis::Score::ALL.iter().all(|&score| run.scores[score].is_finite()));
        let end: Vec<_> = run.frames().skip(run.marks.len() - 60).map(|frame| frame.distance).collect();
        prop_assert!(end.iter().all(|d| (d - end[0]).abs() <= 0.001), "{end:?}");
    }

    #[test]
    fn any_profile_survives_a_save(profile in profiles(), other in profiles(), picks: u64) {
        let profile = with_a_rig(profile, &[other], picks);
        prop_assert_eq!(Profile::from_ron(&profile.to_ron()), Ok(profile));
    }
}

#[test]
fn once_the_pivot_has_room_nothing_clips_and_no_occluder_hides_it() {
    assert_always_safe(takes(), profiles());
}

#[test]
fn nor_when_modes_sides_and_stances_switch_at_random() {
    let takes = (takes(), any::<u64>()).prop_map(|(take, seed)| with_switches(&take, seed));
    let rigs = (profiles(), [profiles(), profiles(), profiles()], any::<u64>());
    let rigs = rigs.prop_map(|(profile, others, picks)| with_a_rig(profile, &others, picks));
    assert_always_safe(takes, prop_oneof![rigs, Just(preset("adventure", &[]))]);
}

fn assert_always_safe(takes: impl Strategy<Value = Take>, profiles: impl Strategy<Value = Profile>) {
    let (checked, skipped) = (Cell::new(0), Cell::new(0));
    let meshes = prop_oneof![Just(0), any::<u32>()];
    let cases = (scenes(), meshes, takes, profiles, prop::sample::select(&[20.0, 60.0, 144.0][..]));
    let outcome = TestRunner::new(config(1600)).run(&cases, |(objects, meshes, take, mut profile, hz)| {
        (profile.model, profile.collision.hard_limit, profile.timing.occlusion_grace) =
            (Model::Boomlab, true, 0.0);
        if profile.collision.when_cramped == WhenCramped::KeepDistance {
            profile.collision.when_cramped = WhenCramped::Rise;
        }
        profile.collision.sphere_radius = profile.collision.sphere_radius.max(0.05);
        profile.lens.near_plane *=
            0.9 * profile.collision.sphere_radius / profile.lens.near_plane_radius(ASPECT);
        let run = run_at(hz, &with_meshes(&objects, meshes), &take, &profile);
        // The takes heed no wall, so the character is sometimes inside one, where no camera can see it.
        let shapes = world(objects);
        for (moment, marks) in run.trace.moments.iter().zip(&run.marks) {
            let solid = shapes.at(moment.row.scene_t).only(|object| object.layer != Layer::Ghost);
            if solid.nearest(moment.pivot().into(), 0.05, &Filter::ALL).is_some() {
                skipped.update(|frames| frames + 1);
                continue;
            }
            checked.update(|frames| frames + 1);
            prop_assert_eq!((marks.clipped, marks.hidden), (None, None), "{:?}", moment);
            prop_assert!(
                moment.camera.rise > 0.0 || moment.camera.distance <= moment.camera.safe_distance + 1e-4
            );
        }
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(checked.get() > 9 * skipped.get(), "{checked:?} frames checked and {skipped:?} skipped");
}

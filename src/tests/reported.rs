//! Faults that were found in this camera: each as it was reported, in `tests/faults`, and then others of its kind.

use glam::Vec3;

use super::rig::*;
use crate::analysis::{Run, Score};
use crate::camera::Layer::{Occluder, Slim, Solid};
use crate::files::{self, Origin};
use crate::profile::Profile;
use crate::scene::Entry;
use crate::take::{Row, Stage, Take};

fn file(name: &str) -> std::path::PathBuf {
    case_file("../faults").join(name)
}

fn replay(name: &str, profile: &Profile) -> Run {
    let stage = Stage::open(&Origin::File(file(&format!("{name}.ron")))).unwrap();
    run(&stage.world, &Take::read(&file(&format!("{name}.csv"))).unwrap(), profile)
}

fn balanced() -> Profile {
    preset("balanced", &[])
}

#[track_caller]
fn assert_smooth_and_clear(run: &Run, case: impl std::fmt::Debug) {
    let faults = [Score::ClippedFrames, Score::HiddenSeconds, Score::Pops, Score::Snaps];
    assert_eq!(faults.map(|score| run.scores[score]), [0.0; 4], "{case:?}");
}

#[test]
fn the_pivot_and_the_eye_follow_the_character_under_a_slab() {
    for (name, underside) in [("crawl-70cm", 0.7), ("crouch-130cm", 1.3)] {
        let run = replay(name, &balanced());
        assert_smooth_and_clear(&run, name);
        assert!(run.at(3.0).pivot.y < underside && run.at(3.0).eye.y < underside, "{name}");
        assert!(run.scores[Score::LargestSwing] < 0.15, "{name}: {:?}", run.scores);
    }
    for (underside, thickness) in [(0.65, 0.1), (0.9, 0.3), (0.9, 3.0), (1.1, 0.2), (1.5, 2.0)] {
        let slab = block("slab", Occluder, [-5.0, underside, -6.0], [5.0, underside + thickness, 0.0]);
        for (world, speed) in as_shapes_and_as_mesh(&[ground(), slab]).iter().zip([1.0, 2.5]) {
            let through = take(18.0 / speed, |t| Row { pitch: 10.0, ..standing(0.0, 2.0 - speed * t) });
            let run = run(world, &through, &balanced());
            assert_smooth_and_clear(&run, (underside, thickness, speed));
            assert!(run.at(6.0 / speed).eye.y < underside, "{underside} {thickness} {speed}");
            assert_near(run.at(18.0).pivot.y, 1.6, 0.01);
        }
    }
}

#[test]
fn a_shoulder_that_is_turned_through_a_post_does_not_jump() {
    let shoulder = preset("over-the-shoulder", &[]);
    let run = replay("post", &shoulder);
    assert_smooth_and_clear(&run, "post");
    assert!(run.scores[Score::LargestSwing] < 0.08, "{:?}", run.scores);
}

#[test]
fn a_jump_under_a_lintel_or_a_ceiling_does_not_pull_the_camera_in() {
    for name in ["jump-past-lintel", "jump-under-ceiling"] {
        assert_smooth_and_clear(&replay(name, &balanced()), name);
    }
    for (ceiling, pitch) in [(2.2, 5.0), (2.4, 20.0), (2.7, 10.0), (3.2, 25.0)] {
        let world = world([ground(), block("ceiling", Occluder, [-30.0, ceiling, -30.0], [30.0, 5.0, 30.0])]);
        let height = |t: f32| (5.0 * (t % 1.0) - 10.0 * (t % 1.0).powi(2)).clamp(0.0, ceiling - 1.8);
        let hops = take(3.0, |t| Row { feet: Vec3::new(0.0, height(t), -3.0 * t), ..looking(0.0, pitch) });
        let run = run(&world, &hops, &balanced());
        assert_smooth_and_clear(&run, ceiling);
        assert!(run.least_d() > 0.6 * run.d(0.0), "{ceiling}: {}", run.least_d());
    }
}

#[test]
fn riding_is_not_walking() {
    assert_eq!(replay("train-10", &balanced()).least_d(), 4.0);
    let lift = replay("lift-down", &balanced());
    assert!(lift.frames().all(|frame| (frame.distance - lift.d(0.0)).abs() < 0.02));
    assert_near(lift.d(0.0), 1.04, 0.02);

    // A walk through a cabin gives the same boom whichever way the cabin is going.
    let walk_in_a_cabin = |velocity: Vec3| {
        let parts = [
            block("floor", Occluder, [-3.0, -0.2, -6.0], [3.0, 0.0, 3.0]),
            block("roof", Occluder, [-3.0, 2.8, -6.0], [3.0, 3.0, 3.0]),
            block("end", Occluder, [-3.0, 0.0, 3.0], [3.0, 2.8, 3.2]),
        ];
        let walk = |t: f32| Vec3::Z * (5.0 * ramp(t, 1.0, 3.0) - 4.0);
        let ride = take(4.0, |t| Row { feet: velocity * t + walk(t), ..looking(0.0, 10.0) });
        run(&world(parts.map(|part| moving(part, (velocity * 5.0).into(), 5.0))), &ride, &balanced())
    };
    let at_rest = walk_in_a_cabin(Vec3::ZERO);
    for velocity in [Vec3::Z * 20.0, Vec3::Z * -20.0, Vec3::new(8.0, 4.0, 0.0), Vec3::Y * -6.0] {
        for (riding, at_rest) in walk_in_a_cabin(velocity).frames().zip(at_rest.frames()) {
            assert_near(riding.distance, at_rest.distance, 0.1);
        }
    }
}

#[test]
fn a_door_that_is_paused_is_a_door_at_rest() {
    let door = block("door", Occluder, [-4.8, 0.0, 1.5], [-0.8, 3.0, 1.7]);
    let at_rest = run(&world([ground(), door]), &take(3.0, |_| looking(0.0, 10.0)), &balanced());
    let paused = replay("paused-door", &balanced());
    assert_near(paused.least_d(), at_rest.least_d(), 0.002);
    assert!(paused.least_d() > 3.5, "nothing is in the way, and the boom is {} m", paused.least_d());
}

#[test]
fn a_rise_starts_before_the_wall_is_reached() {
    let rising = preset("balanced", &["collision.when_cramped=Rise"]);
    assert!(replay("back-to-wall", &rising).least_d() > 0.45);
    for speed in [1.0, 3.5, 7.0] {
        let back = take(6.0, |t| Row { pitch: 10.0, ..standing(0.0, (speed * t).min(4.65)) });
        assert!(run(&world([wall_at(5.0)]), &back, &rising).least_d() > 0.45, "{speed} m/s");
    }
    let turn = take(3.0, |t| looking(180.0 - 180.0 * ramp(t, 0.5, 2.5), 10.0));
    assert!(run(&world([wall_at(0.35)]), &turn, &rising).least_d() > 0.45);
}

#[test]
fn a_bob_at_a_blocker_or_a_row_of_piers_or_posts_does_not_make_the_camera_pump() {
    let shoulder = preset("over-the-shoulder", &[]);
    for (name, profile) in
        [("swim-bob", balanced()), ("shoulder-piers", shoulder), ("fence-posts", balanced())]
    {
        let run = replay(name, &profile);
        assert_smooth_and_clear(&run, name);
        assert!(run.scores[Score::Reversals] <= 2.0, "{name}: {:?}", run.scores);
        let sideways = |moment: &crate::analysis::Moment| moment.pivot().x - moment.row.feet.x;
        let swayed: f32 =
            run.trace.moments.windows(2).map(|pair| (sideways(&pair[1]) - sideways(&pair[0])).abs()).sum();
        // Once in, and once out.
        assert!(swayed <= 2.0 * profile.rig.shoulder_offset + 0.01, "{name}: {swayed}");
    }
    for (gap, speed) in [(0.5, 1.5), (1.0, 3.0), (2.0, 5.0)] {
        let posts: Vec<_> = (0..20).map(|i| post(Solid, 0.05, 3.0, [2.0 + gap * i as f32, 4.0])).collect();
        let along = take(20.0 * gap / speed, |t| standing(speed * t, 0.0));
        assert!(run(&world(posts), &along, &balanced()).scores[Score::Reversals] <= 2.0, "{gap}");
    }
}

#[test]
fn neither_the_eye_nor_the_pivot_enters_something_slim() {
    let shoulder = files::open_profile(&Origin::File(file("slim-shoulder.profile.ron"))).unwrap();
    for (name, profile) in [("slim-mesh", balanced()), ("slim-shoulder", shoulder)] {
        assert_eq!(replay(name, &profile).scores[Score::ClippedFrames], 0.0, "{name}");
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let (radius, z, speed) = (0.05 + 0.45 * rng.f32(), 3.6 + 0.8 * rng.f32(), 20.0 + 200.0 * rng.f32());
        for world in as_shapes_and_as_mesh(&[post(Slim, radius, 4.0, [0.0, z])]) {
            let run = run(&world, &take(80.0 / speed, |t| looking(speed * t - 40.0, 0.0)), &balanced());
            assert_eq!(run.scores[Score::ClippedFrames], 0.0, "{radius} {z} {speed}");
        }
    }
}

#[test]
fn the_frame_has_a_near_plane_that_fits_a_narrow_corridor() {
    let run = replay("narrow", &preset("balanced", &["lens.near_plane=0.3", "collision.sphere_radius=0.47"]));
    assert_eq!(run.scores[Score::ClippedFrames], 0.0);
    // The walls are 0.4 m from the pivot.
    assert_near(run.at(0.0).near_plane, 0.3 * 0.4 / 0.47, 0.005);
}

/// `balanced` for a character of `size` times a person's.
fn sized(size: f32) -> Profile {
    let mut profile = balanced();
    let Profile { rig, lens, collision, close, zoom, fades, .. } = &mut profile;
    let lengths =
        [&mut rig.distance, &mut rig.pivot_height, &mut lens.near_plane, &mut zoom.min, &mut zoom.max]
            .into_iter()
            .chain([
                &mut collision.sphere_radius,
                &mut collision.closest_distance,
                &mut fades.character_distance,
            ])
            .chain([&mut close.within, &mut close.lift, &mut close.side]);
    lengths.for_each(|metres| *metres *= size);
    Profile::from_ron(&profile.to_ron()).unwrap()
}

#[test]
fn a_tiny_character_stays_on_the_screen_as_it_falls() {
    for moment in replay("tiny-fall", &sized(0.125)).trace.moments {
        let head = moment.row.feet + Vec3::Y * 0.2 - moment.eye();
        assert!(head.angle_between(moment.camera.forward().into()).to_degrees() < 30.0);
    }
}

#[test]
fn a_tiny_character_and_a_giant_get_the_same_camera_to_scale() {
    let at_size = |size: f32| {
        let scaled = |name, layer, low: [f32; 3], high: [f32; 3]| -> Entry {
            block(name, layer, low.map(|x| x * size), high.map(|x| x * size))
        };
        let world = world([
            scaled("ground", Occluder, [-20.0, -1.0, -40.0], [20.0, 0.0, 20.0]),
            scaled("house", Occluder, [1.0, 0.0, -4.0], [6.0, 5.0, 0.0]),
            scaled("beam", Occluder, [-9.0, 1.5, -13.0], [9.0, 4.0, -12.0]),
            scaled("crate", Solid, [-1.5, 0.0, -21.0], [-0.6, 3.0, -20.0]),
        ]);
        let yaw = |t: f32| 60.0 * (ramp(t, 1.5, 2.5) - ramp(t, 3.0, 4.0)) - 20.0 * ramp(t, 7.0, 8.0);
        let walk = take(10.0, |t| Row { yaw: yaw(t), pitch: 10.0, ..standing(0.0, -3.0 * t * size) });
        run(&world, &walk, &sized(size))
    };
    let person = at_size(1.0);
    assert!(person.least_d() < 2.0);
    for size in [0.125, 10.0] {
        let run = at_size(size);
        let apart =
            run.frames().zip(person.frames()).map(|(a, b)| (Vec3::from(a.eye) / size).distance(b.eye.into()));
        let mean = apart.sum::<f32>() / run.marks.len() as f32;
        assert!(mean < 0.03, "{size}: {mean}");
        assert_eq!(run.scores[Score::ClippedFrames] + run.scores[Score::Snaps], 0.0, "{size}");
    }
}

#[test]
fn a_pane_that_the_profile_ignores_is_no_fault() {
    let run = replay("ignored-glass", &preset("balanced", &["collision.ignore_tags=[\"glass\"]"]));
    assert_smooth_and_clear(&run, "ignored-glass");
    assert_eq!(run.least_d(), 4.0);
}

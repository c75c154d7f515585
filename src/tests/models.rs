//! The engines' models, against the figures from the engines' own descriptions.

use super::rig::*;
use crate::analysis::Score;
use crate::camera::Layer::{Occluder, Slim, Solid};
use crate::camera::{Camera, Input, ProbeKind};
use crate::physics::World;
use crate::profile::Profile;
use crate::scene::Entry;
use crate::take::Row;

/// `d` on each of `frames` frames at 60 Hz, after a cut in the world `before`.
fn steps(profile: &Profile, before: &World, after: &World, frames: usize) -> Vec<f32> {
    let (mut camera, input) = (Camera::new(), Input::new([0.0; 3], 0.0, 0.0));
    camera.update(profile, &before.at(0.0), input, 0.0);
    (0..frames).map(|_| camera.update(profile, &after.at(0.0), input, 1.0 / 60.0).distance).collect()
}

fn d_behind(objects: impl Into<Vec<Entry>>, profile: &Profile) -> f32 {
    first_frame(&world(objects), Row::default(), profile).distance
}

#[test]
fn the_spring_arm_snaps_both_ways_has_no_closest_distance_and_one_mask() {
    let (arm, open, walled) =
        (preset("spring-arm", &["collision.closest_distance=1"]), world([]), world([wall_at(0.3)]));
    assert_near(steps(&arm, &open, &walled, 1)[0], 0.18, 0.001);
    assert_eq!(steps(&arm, &walled, &open, 1), [3.0]);
    for layer in [Solid, Slim] {
        assert_near(d_behind([post(layer, 0.3, 4.0, [0.0, 2.0])], &arm), 1.58, 0.001);
    }
}

#[test]
fn unity_smooth_damps_through_a_wall_and_rests_on_its_surface() {
    let (unity, open, walled) = (preset("unity-wall-clip", &[]), world([]), world([wall_at(1.0)]));
    let inward = steps(&unity, &open, &walled, 60);
    for (d, expected) in inward.iter().zip([3.5646, 2.8416, 2.2145, 1.7613, 1.4615, 1.2731]) {
        assert_near(*d, expected, 0.0002);
    }
    assert_near(inward[59], 1.0, 0.0002);
    // 99% of the way back after 3.32 return times.
    assert_near(steps(&unity, &walled, &open, 80)[79], 3.97, 0.003);
    assert!(run_case("corner-180", &unity).scores[Score::ClippedFrames] > 0.0);
}

#[test]
fn unity_keeps_its_closest_distance_skips_its_tag_and_has_no_zoom() {
    let unity = preset("unity-wall-clip", &[]);
    assert_eq!(d_behind([wall_at(0.3)], &unity), 0.5);
    assert_eq!(d_behind([Entry { tags: vec!["Player".into()], ..wall_at(2.0) }], &unity), 4.0);
    assert_eq!(first_frame(&world([]), Row { zoom: 2.0, ..Row::default() }, &unity).distance, 4.0);
}

#[test]
fn unitys_ray_fallback_misses_the_last_three_radii_and_hits_things_in_front() {
    let unity = preset("unity-wall-clip", &["collision.sphere_radius=0.3"]);
    let at_the_nose = block("shelf", Occluder, [0.1, 1.0, -0.4], [1.0, 2.0, -0.2]);
    assert_near(d_behind([wall_at(3.2)], &unity), 3.2, 0.001);
    assert_eq!(d_behind([wall_at(3.2), at_the_nose.clone()], &unity), 4.0);
    assert_near(d_behind([wall_at(3.0), at_the_nose.clone()], &unity), 3.0, 0.001);
    assert_eq!(d_behind([block("pane", Occluder, [-1.0, 0.0, -0.5], [1.0, 3.0, -0.45])], &unity), 0.5);

    let probes = &run(&world([at_the_nose]), &still(0.0), &unity).trace.moments[0].probes;
    let shapes: Vec<_> =
        probes.iter().map(|probe| (probe.kind, probe.radius, probe.from.z, probe.hit)).collect();
    assert_eq!(shapes, [(ProbeKind::Overlap, 0.3, -0.3, true), (ProbeKind::Whisker, 0.0, -0.6, false)]);
}

#[test]
fn cinemachine_follow_snaps_in_and_is_99_percent_back_after_its_damping() {
    let (follow, open, walled) = (preset("cinemachine-follow", &[]), world([]), world([wall_at(0.4)]));
    assert_near(steps(&follow, &open, &walled, 1)[0], 0.2, 0.001);
    let outward = steps(&follow, &walled, &open, 30);
    assert_near(outward[0], 2.0 - 1.8 * (-4.605 / 30.0_f32).exp(), 0.001);
    assert_near(outward[29], 1.982, 0.001);
    // A post at the shoulder moves the start of the sweep, and not the camera.
    let beside = world([block("post", Occluder, [0.8, 0.0, -0.1], [1.2, 4.0, 0.0])]);
    let eye = first_frame(
        &beside,
        Row::default(),
        &preset("cinemachine-follow", &["rig.shoulder_offset=1", "collision.sphere_radius=0.05"]),
    )
    .eye;
    assert!(glam::Vec3::from(eye).abs_diff_eq(glam::vec3(1.0, 1.6, 2.0), 0.001), "{eye:?}");
}

#[test]
fn the_spring_arm_and_lyra_sweep_from_the_character_to_the_offset_camera() {
    let beside = world([block("wall", Occluder, [0.5, 0.0, -9.0], [1.0, 4.0, 9.0])]);
    let with =
        |name| preset(name, &["rig.shoulder_offset=0.6", "rig.distance=3", "collision.sphere_radius=0.2"]);
    // The line to (0.6, 3) comes within a radius of the wall half way.
    let eye = first_frame(&beside, Row::default(), &with("spring-arm")).eye;
    assert!(glam::Vec3::from(eye).abs_diff_eq(glam::vec3(0.3, 1.6, 1.5), 0.001), "{eye:?}");
    assert_eq!(run(&beside, &still(1.0), &with("lyra")).scores[Score::ClippedFrames], 0.0);
}

#[test]
fn the_deoccluder_damps_both_ways_and_does_not_see_what_is_near_the_target() {
    let (deoccluder, open, walled) =
        (preset("cinemachine-deoccluder", &[]), world([]), world([wall_at(2.4)]));
    assert_near(steps(&deoccluder, &open, &walled, 12)[11], 2.02, 0.001);
    assert_near(steps(&deoccluder, &walled, &open, 24)[23], 3.98, 0.001);
    assert_eq!(d_behind([block("pane", Occluder, [-1.0, 0.0, 0.2], [1.0, 3.0, 0.25])], &deoccluder), 4.0);
    assert_eq!(d_behind([wall_at(4.05)], &deoccluder), 4.0);
    // Its sweep starts 0.7 m back, with a radius of 0.4 m.
    assert_near(d_behind([wall_at(0.9)], &deoccluder), 0.7, 0.001);

    let waiting = preset("cinemachine-deoccluder", &["timing.occlusion_grace=0.24", "timing.hold_time=0.49"]);
    assert_eq!(steps(&waiting, &open, &walled, 60).iter().position(|&d| d < 4.0), Some(14));
    assert_eq!(steps(&waiting, &walled, &open, 60).iter().position(|&d| d > 2.001), Some(29));
    // The hold runs from the nearest approach, so after a long block there is none left.
    let (mut camera, input) = (Camera::new(), Input::new([0.0; 3], 0.0, 0.0));
    let mut update = |world: &World| camera.update(&waiting, &world.at(0.0), input, 1.0 / 60.0).distance;
    assert!((0..60).map(|_| update(&walled)).all(|d| d < 2.001));
    assert!(update(&open) > 2.1);
}

#[test]
fn lyra_snaps_to_its_centre_blends_to_its_rays_and_crowds_a_corridor() {
    let (lyra, open, walled) = (preset("lyra", &[]), world([]), world([wall_at(2.0)]));
    assert_near(steps(&lyra, &open, &walled, 1)[0], 1.84, 0.001);
    assert_near(steps(&lyra, &walled, &open, 1)[0], 1.84 + 2.16 / 9.0, 0.001);
    // Only the ray at 32° reaches a wall 1.5 m to the side, and it sleeps for five frames after a miss.
    let beside = world([block("wall", Occluder, [1.5, 0.0, -9.0], [2.0, 4.0, 9.0])]);
    let (inward, goal) = (steps(&lyra, &open, &beside, 60), 1.5 / 32_f32.to_radians().sin() - 0.02);
    assert_eq!(inward[..5], [4.0; 5]);
    assert_near(inward[5], 4.0 - (4.0 - goal) / 6.0, 0.001);
    assert_near(inward[59], goal, 0.001);
    assert_near(run_case("corridor", &lyra).scores[Score::RoomKept], 0.48, 0.015);
}

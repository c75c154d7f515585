//! What version 2 promised. The files in `fixtures/v2` and the values here are frozen: if a change breaks this
//! test, the change is wrong.
#![cfg(feature = "sandbox")]

mod common;
#[path = "fixtures/v2/program.rs"]
mod program;

use common::{Folder, column, repository};
use serde_json::json;

fn fixture(name: &str) -> String {
    format!("\"{}\"", repository("tests/fixtures/v2").join(name).display())
}

#[test]
fn a_program_on_the_second_api_still_works() {
    program::run().unwrap();
}

#[test]
fn a_version_2_profile_opens_whole_and_what_it_leaves_out_is_off() {
    let folder = Folder::new();
    let exported = folder.output(&format!("boomlab export {}", fixture("profile.ron")));
    for line in include_str!("fixtures/v2/profile.ron").lines().filter(|line| !line.contains("version")) {
        assert!(exported.lines().any(|kept| kept == line), "{line}");
    }
    folder.write("bare.ron", r#"Profile(version: 2, by_pitch: [(pitch: 5)], modes: [(name: "a")])"#);
    let bare = folder.json("boomlab export bare.ron --to json");
    let then = json!({
        "/rig/min_pitch": -89.0, "/rig/max_pitch": 89.0, "/rig/lead_time": 0.0, "/timing/hold_floor": 0.0,
        "/close/within": 1.5, "/close/lift": 0.0, "/close/side": 0.0, "/close/extra_fov": 0.0,
        "/assist/recentre_speed": 0.0, "/assist/recentre_wait": 1.5, "/assist/rest_pitch": 12.0,
        "/assist/avoid_angle": 0.0, "/assist/swap_shoulder": false, "/by_pitch/0/distance_scale": 1.0,
        "/by_pitch/0/lift": 0.0, "/by_pitch/0/extra_fov": 0.0, "/modes/0/blend_time": 0.5, "/modes/0/set": {},
    });
    for (pointer, value) in then.as_object().unwrap() {
        assert_eq!(bare.pointer(pointer), Some(value), "{pointer}");
    }
}

#[test]
fn a_version_2_scene_and_take_give_the_same_trace() {
    let (folder, run) =
        (Folder::new(), format!("boomlab run {} --profile {}", fixture("scene.ron"), fixture("profile.ron")));
    // Each row is a cut: to the base, to aiming over the left shoulder, to a crouch in the zone, and to the top pitch.
    folder.output(&format!("{run} --take take --hz 1 --trace trace.csv"));
    let trace = folder.read("trace.csv");
    assert!(trace.lines().next().unwrap().contains("limited_by,fov,mode,character_opacity"));
    assert_eq!(
        trace.lines().skip(1).map(|line| line.split(',').nth(16).unwrap()).collect::<Vec<_>>(),
        ["", "aim", "indoor", ""]
    );
    for (name, expected) in [
        ("d", [4.0, 1.5, 2.5, 6.0]),
        ("pivot_x", [0.0, -0.5, 0.0, 0.0]),
        ("pivot_y", [1.6, 1.6, 0.8, 1.8]),
        ("pitch", [0.0, 0.0, 0.0, 40.0]),
        ("fov", [60.0, 45.0, 60.0, 65.0]),
    ] {
        assert_eq!(column(&trace, name), expected, "{name}");
    }

    folder.output(&format!("{run} --trace script.csv"));
    for (name, expected) in [("d", 1.5), ("pivot_x", -0.5), ("pivot_y", 0.97)] {
        assert!((column(&folder.read("script.csv"), name).pop().unwrap() - expected).abs() < 0.02, "{name}");
    }
}

#[test]
fn a_split_part_keeps_its_mark_and_so_its_layer() {
    let folder = Folder::new();
    // As an occluder, the panel 2 m behind the character would pull the camera in.
    folder.output(&format!("boomlab run {} --trace trace.csv", fixture("parts.ron")));
    assert!(column(&folder.read("trace.csv"), "d").iter().all(|&d| d == 4.0));
}

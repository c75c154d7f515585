//! What version 1 promised. The files in `fixtures/v1` and the values here are frozen: if a change breaks this
//! test, the change is wrong.
#![cfg(feature = "sandbox")]

mod common;
#[path = "fixtures/v1/program.rs"]
mod program;

use boomlab::profile::Profile;
use common::{Folder, column, repository};
use serde_json::{Value, json};

fn fixture(name: &str) -> String {
    format!("\"{}\"", repository("tests/fixtures/v1").join(name).display())
}

/// Whether `now` holds all of `then`. Later versions may add fields.
fn holds(now: &Value, then: &Value) -> bool {
    then.as_object().map_or(now == then, |fields| fields.iter().all(|(key, value)| holds(&now[key], value)))
}

#[test]
fn a_program_on_the_first_api_still_works() {
    program::run().unwrap();
}

#[test]
fn a_version_1_profile_opens_whole() {
    let (text, exported) = (
        include_str!("fixtures/v1/profile.ron"),
        Folder::new().output(&format!("boomlab export {}", fixture("profile.ron"))),
    );
    assert_eq!(Profile::from_ron(text).unwrap().to_ron(), exported);
    assert!(
        text.lines()
            .filter(|line| !line.contains("version"))
            .all(|line| exported.lines().any(|kept| kept == line))
    );
}

#[test]
fn fields_that_a_version_1_profile_leaves_out_keep_their_defaults() {
    let folder = Folder::new();
    folder.write("bare.ron", "Profile(version: 1)");
    let then = json!({
        "model": "Boomlab",
        "rig": {"distance": 4.0, "pivot_height": 1.6, "shoulder_offset": 0.0, "follow_time": 0.0, "height_time": 0.4},
        "lens": {"fov": 60.0, "near_plane": 0.1},
        "collision": {
            "sphere_radius": 0.2, "closest_distance": 0.5, "hard_limit": true, "when_cramped": "Rise",
            "solids": "JumpAcross", "ignore_tags": [], "ignore_within": 0.3,
        },
        "whiskers": {"count": 8, "aim": "Ahead", "spread": 30.0, "widening": 1.5, "guard_angle": 25.0},
        "timing": {
            "clip_time": 0.6, "return_time": 1.2, "return_delay": 0.3, "hold_orbit_speed": 45.0,
            "hold_time": 0.0, "occlusion_grace": 0.0,
        },
        "zoom": {"min": 1.0, "max": 8.0},
        "fades": {"character": true, "character_distance": 0.9, "solids": true, "solid_opacity": 0.3},
    });
    assert!(holds(&folder.json("boomlab export bare.ron --to json"), &then));
}

#[test]
fn a_version_1_scene_and_take_open_whole_and_give_the_same_columns() {
    let (folder, scene) = (Folder::new(), fixture("scene.ron"));
    let info = folder.json(&format!("boomlab info {scene} --json"));
    assert!(
        holds(
            &info,
            &json!({"objects": 10, "bounds": [[-20.0, -1.0, -20.0], [20.0, 5.0, 20.0]], "spawn": [0.0, 0.0, 0.0], "takes": ["all"]})
        ),
        "{info}"
    );

    // Each row is a cut: to the wall, the blocker, the bush, the pillar, and the open with some zoom.
    let scores = folder.json(&format!(
        "boomlab run {scene} --take {} --hz 1 --set whiskers.count=0 --trace trace.csv --json",
        fixture("take.csv")
    ));
    let trace = folder.read("trace.csv");
    assert!(trace.starts_with("t,alpha,d,d_safe,d_wanted,pivot_x,pivot_y,pivot_z,camera_x,camera_y,camera_z,yaw,pitch,state,limited_by"));
    assert_eq!(column(&trace, "d"), [1.8, 2.8, 4.0, 3.5, 5.5]);
    assert_eq!(column(&trace, "alpha"), [180.0, 270.0, 90.0, 330.0, 330.0]);
    let keys = "clipped_frames hidden_seconds obscured_seconds solid_jumps largest_step pops largest_swing lag_seconds reversals room_kept height_ripple";
    assert!(keys.split(' ').all(|key| scores[key].is_number()), "{scores}");

    folder.output(&format!("boomlab run {scene} --set model=SpringArm --trace script.csv"));
    let last = |name| column(&folder.read("script.csv"), name).pop().unwrap();
    for (name, expected) in [("t", 3.5), ("pivot_x", 5.0), ("yaw", 30.0), ("pitch", 15.0), ("d_wanted", 5.0)]
    {
        assert!((last(name) - expected).abs() < 0.001, "{name} is {}", last(name));
    }
}

#[test]
fn every_command_keeps_its_flags_keys_and_columns() {
    let folder = Folder::new();
    let scores = "clipped_frames,hidden_seconds,obscured_seconds,solid_jumps,largest_step,pops,largest_swing,lag_seconds,reversals,room_kept,height_ripple";
    let limits: String = scores
        .split(',')
        .filter(|key| *key != "room_kept")
        .flat_map(|key| [" --max-".into(), key.replace('_', "-"), " 999".into()])
        .collect();
    for (line, pointers) in [
        (
            "compare corner --take orbit --profile balanced --profile lyra --hz 30 --aspect 21:9 --plot a.svg",
            "/profiles/1/name /profiles/1/scores/pops /differences",
        ),
        (
            &format!("check corner --profile balanced --min-room-kept 0.99{limits}"),
            "/passed /results/0/scene /results/0/take /results/0/hz /results/0/scores/pops /results/0/failures/0/score \
             /results/0/failures/0/value /results/0/failures/0/limit /results/0/failures/0/t /results/0/failures/0/object",
        ),
        (
            "audit corner --profile spring-arm --spacing 8 --plot b.svg",
            "/scene /spacing /spots /complete /troubled_spots/cramped /troubled_spots/obscured /troubled_spots/pop \
             /troubled_spots/clip /findings/0/object /findings/0/trouble /findings/0/spots /findings/0/worst /findings/0/position/2",
        ),
    ] {
        let json: Value =
            serde_json::from_slice(&folder.run(&format!("boomlab {line} --json")).stdout).expect(line);
        for pointer in pointers.split_whitespace() {
            assert!(json.pointer(pointer).is_some(), "{line}: no {pointer} in {json}");
        }
    }
    assert!(
        folder.output("boomlab curve corner --pitch 5 --step 10 --speed 45").starts_with("alpha,d_safe,d")
    );
    let sweep = folder.output("boomlab sweep corner --vary timing.clip_time=0.1..1 --steps 2");
    assert!(sweep.starts_with(&format!("timing.clip_time,{scores}")), "{sweep}");
}

//! The commands' results, as other programs read them.
#![cfg(feature = "sandbox")]

mod common;

use common::{Folder, column};
use serde_json::json;

const WALL: &str = r#"Scene(spawn: (facing: 90), objects: [
    (name: "=1+1 <b>", layer: Occluder, shape: Box(size: (40, 9, 1)), position: (0, 0, 2.5)),
    (name: "floor", layer: Occluder, shape: Box(size: (40, 1, 40)), position: (0, -0.5, 0)),
])"#;

fn with_wall() -> Folder {
    let folder = Folder::new();
    folder.write("wall.ron", WALL);
    folder.write("still.csv", "t,x,y,z,yaw,pitch\n0,0,0,0,0,0\n1,0,0,0,0,0\n");
    folder
}

#[test]
fn curve_prints_one_lap_with_alpha_counted_from_the_facing() {
    let folder = with_wall();
    let csv = folder.output("boomlab curve wall.ron --step 10 --pitch 20 --plot lap.svg");
    assert!(csv.starts_with("alpha,d_safe,d\n") && folder.read("lap.svg").contains("<svg"));
    assert_eq!(column(&csv, "alpha"), (0..36).map(|step| f64::from(step) * 10.0).collect::<Vec<_>>());
    for (alpha, safe) in column(&csv, "alpha").into_iter().zip(column(&csv, "d_safe")) {
        let towards_wall = (alpha - 90.0).to_radians().cos() * 20_f64.to_radians().cos();
        assert!((safe - 1.8 / towards_wall.max(0.45)).abs() < 0.001, "{alpha}: {safe}");
    }
}

#[test]
fn run_gives_flat_scores_and_a_trace_whose_names_stay_text() {
    let folder = with_wall();
    let scores = folder.json("boomlab run wall.ron --take still.csv --hz 30 --set collision.sphere_radius=0.5 --trace trace.csv --json");
    assert_eq!(
        (scores.as_object().unwrap().len(), &scores["pops"], &scores["room_kept"]),
        (19, &json!(0), &json!(1.0))
    );
    let trace = folder.read("trace.csv");
    assert_eq!(column(&trace, "d"), [1.5; 31]);
    assert!(
        trace.lines().nth(1).unwrap().contains(",blocked,")
            && !trace.contains(",=1+1")
            && trace.contains("=1+1 <b>"),
        "{trace}"
    );
}

#[test]
fn compare_marks_the_best_and_lists_what_differs() {
    let folder = Folder::new();
    folder.output("boomlab export balanced --set whiskers.count=0 --set name=<b> --output blind.ron");
    let line = "boomlab compare corner --profile balanced --profile blind.ron";
    let result = folder.json(&format!("{line} --json --plot both.svg"));
    assert_eq!(result["differences"], json!({"whiskers.count": [8, 0]}));
    assert_eq!(
        (&result["profiles"][0]["scores"]["pops"], &result["profiles"][1]["name"]),
        (&json!(0), &json!("<b>"))
    );
    assert!(folder.read("both.svg").contains("&lt;b&gt;"));
    let table = folder.output(line);
    assert!(table.lines().any(|row| row.starts_with("pops") && row.contains("0 *")), "{table}");
}

#[test]
fn check_passes_balanced_and_names_the_time_and_object_of_a_failure() {
    let folder = with_wall();
    assert_eq!(folder.json("boomlab check --json")["passed"], json!(true));
    let line = "boomlab check wall.ron --take still.csv --set collision.when_cramped=KeepDistance --set collision.closest_distance=2.2";
    let failed = folder.run(&format!("{line} --json"));
    assert_eq!(failed.status.code(), Some(1));
    let results = &serde_json::from_slice::<serde_json::Value>(&failed.stdout).unwrap()["results"];
    assert_eq!((&results[5]["take"], &results[5]["hz"]), (&json!("still"), &json!(144)));
    assert_eq!(
        results[5]["failures"][0],
        json!({"score": "clipped_frames", "value": 145.0, "limit": 0.0, "t": 0.0, "object": "=1+1 <b>"})
    );
    assert!(String::from_utf8_lossy(&folder.run(line).stdout).contains("at 0.00 s: =1+1 <b>"));

    for (flags, status) in [
        ("--profile spring-arm --aspect 1:1 --set lens.near_plane=0.05", 0),
        ("--profile spring-arm --max-pops 0", 1),
        ("--min-room-kept 0.99", 1),
        ("--aspect 10:1", 1),
    ] {
        assert_eq!(
            folder.run(&format!("boomlab check corner {flags}")).status.code(),
            Some(status),
            "{flags}"
        );
    }
}

#[test]
fn sweep_has_both_ends_and_agrees_with_run() {
    let folder = Folder::new();
    let csv =
        folder.output("boomlab sweep corner --vary timing.clip_time=0.2..1.0 --steps 5 --plot sweep.png");
    assert_eq!(column(&csv, "timing.clip_time"), [0.2, 0.4, 0.6, 0.8, 1.0]);
    assert_eq!(
        json!(column(&csv, "largest_step")[1]),
        folder.json("boomlab run corner --set timing.clip_time=0.4 --json")["largest_step"]
    );
    assert!(std::fs::read(folder.path("sweep.png")).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn info_and_audit_describe_a_bare_mesh() {
    let folder = Folder::new();
    folder.write("floor.obj", "v -3 1 -2\nv -3 1 2\nv 3 1 2\nv 3 1 -2\nf 1 2 3 4\nf 1 1 2\n");
    let info = folder.json("boomlab info floor.obj --json");
    assert_eq!(
        (&info["objects"], &info["triangles"], &info["spawn"][1]),
        (&json!(1), &json!(3), &json!(1.0))
    );
    assert_eq!(info["bounds"], json!([[-3.0, 1.0, -2.0], [3.0, 1.0, 2.0]]));
    let audit = folder.json("boomlab audit floor.obj --json --plot map.svg");
    assert!(
        (24..=35).contains(&audit["spots"].as_u64().unwrap()) && audit["findings"] == json!([]),
        "{audit}"
    );
}

#[test]
#[ignore = "needs the public levels, in the folder that BOOMLAB_LEVELS names"]
fn info_gives_every_public_level_its_expected_triangles_and_bounds() {
    let (folder, levels) = (Folder::new(), std::env::var("BOOMLAB_LEVELS").unwrap());
    let expected: serde_json::Value =
        serde_json::from_slice(&std::fs::read(format!("{levels}/expected.json")).unwrap()).unwrap();
    for (name, expected) in expected.as_object().unwrap() {
        let info = folder.json(&format!("boomlab info \"{levels}/{name}\" --json"));
        assert_eq!(info["triangles"], expected["triangles"], "{name}");
        for (corner, axis) in (0..6).map(|index| (index / 3, index % 3)) {
            let [ours, theirs] = [&info, expected].map(|of| of["bounds"][corner][axis].as_f64().unwrap());
            assert!((ours - theirs).abs() < 0.001, "{name}: {ours} is not {theirs}");
        }
    }
}

#[test]
fn export_gives_ron_that_loads_again_json_of_the_same_shape_and_a_sheet_for_each_engine() {
    let folder = Folder::new();
    folder.output("boomlab export far-mmo --set whiskers.aim=FromCamera --output mine.ron");
    assert_eq!(folder.output("boomlab export mine.ron"), folder.read("mine.ron"));
    let json = folder.json("boomlab export mine.ron --to json");
    assert_eq!(
        (&json["version"], &json["whiskers"]["aim"], &json["collision"]["sphere_radius"]),
        (&json!(2), &json!("FromCamera"), &json!(0.3))
    );
    for (engine, row) in [
        ("unity", "sphereCastRadius 0.3 approximate"),
        ("cinemachine", "CameraDistance 9 exact"),
        ("unreal", "ProbeSize 30 exact"),
        ("godot", "whiskers.count 12 unsupported"),
    ] {
        let sheet = folder.output(&format!("boomlab export mine.ron --to {engine}"));
        assert!(sheet.split_whitespace().collect::<Vec<_>>().join(" ").contains(row), "{sheet}");
    }
}

/// An orbit beside a wall that is 2 m from the pivot, in a scene with these further fields.
fn walled_scene(folder: &Folder, fields: &str) {
    let wall = "(layer: Occluder, shape: Box(size: (9, 9, 1)), position: (0, 0, 2.5))";
    let floor = "(layer: Occluder, shape: Box(size: (20, 1, 20)), position: (0, -0.5, 0))";
    folder.write("yard.ron", format!("Scene(version: 2, objects: [{floor}, {wall}], {fields})"));
    std::fs::create_dir_all(folder.path("takes")).expect("no folder");
    folder.write("takes/turn.csv", "t,x,y,z,yaw,pitch\n0,0,0,0,170,0\n3,0,0,0,0,0\n4,0,0,0,0,0\n");
}

#[test]
fn check_holds_a_scenes_take_files_to_its_limits_and_a_flag_overrides_them() {
    let folder = Folder::new();
    // The boom comes in from 4 m to 1.8 m.
    for (limit, flag, status) in
        [(1.0, "", 1), (3.0, "", 0), (1.0, "--max-travel 3", 0), (3.0, "--max-travel 1", 1)]
    {
        walled_scene(&folder, &format!(r#"take_files: ["takes/turn.csv"], limits: {{"travel": {limit:?}}}"#));
        assert_eq!(
            folder.run(&format!("boomlab check yard.ron {flag}")).status.code(),
            Some(status),
            "{limit} {flag}"
        );
    }
    walled_scene(&folder, r#"limits: {"snap": 0.0}"#);
    folder.refuses("boomlab check yard.ron", &["yard.ron:1", "`snaps`"]);
}

#[test]
fn a_missing_take_file_is_named_and_the_others_still_play() {
    let folder = Folder::new();
    walled_scene(&folder, r#"take_files: ["takes/gone.csv", "takes/turn.csv"]"#);
    let run = folder.run("boomlab run yard.ron --take turn");
    assert!(run.status.success() && String::from_utf8_lossy(&run.stderr).contains("gone.csv"));
    assert!(
        folder.json("boomlab check yard.ron --json")["left_out"][0].as_str().unwrap().contains("gone.csv")
    );
    folder.refuses("boomlab run yard.ron --take gone", &["gone.csv"]);
}

#[test]
fn a_review_pack_replaces_an_earlier_one_and_nothing_else() {
    let folder = Folder::new();
    walled_scene(&folder, r#"take_files: ["takes/turn.csv"]"#);
    folder.output("boomlab report yard.ron --profile balanced --profile lyra --output pack");
    folder.write("pack/notes.txt", "mine");
    folder.output("boomlab report yard.ron --output pack");
    assert!(!folder.path("pack/profiles/2-lyra.ron").exists() && folder.read("pack/notes.txt") == "mine");
    assert!(folder.read("pack/index.html").contains("no display"));
    folder.write("pack/profiles/1-balanced.ron", "Profile(name: \"Edited\")");
    folder.refuses("boomlab report yard.ron --output pack", &["1-balanced.ron", "another folder"]);
    folder.write("pack/index.html", "mine");
    folder.refuses("boomlab report yard.ron --output pack", &["index.html", "another folder"]);
}

//! Files as people save them, and bad input.
#![cfg(feature = "sandbox")]

mod common;

use std::process::Stdio;

use common::{Folder, repository};

/// `text` as Windows programs save it.
fn encodings(text: &str) -> [Vec<u8>; 3] {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    [
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}

#[test]
fn files_as_people_save_them_give_the_same_scores_as_clean_ones() {
    let folder = Folder::new();
    let [scene, take] = ["ron", "csv"]
        .map(|kind| std::fs::read_to_string(repository(&format!("tests/cases/doorway.{kind}"))).unwrap());
    std::fs::create_dir(folder.path("私の 关卡")).unwrap();
    let scores = |files: [&[u8]; 3]| {
        for (name, bytes) in ["場 面.ron", "录 像.CSV", "設 定.RON"].into_iter().zip(files) {
            folder.write(&format!("私の 关卡/{name}"), bytes);
        }
        folder.output(r#"boomlab run "私の 关卡/場 面.ron" --take "私の 关卡/录 像.CSV" --profile "私の 关卡/設 定.RON" --json"#)
    };
    let clean =
        scores([&scene, &take, "Profile(rig: (distance: 5.0), whiskers: (count: 6))"].map(str::as_bytes));

    let scene = scene.replace("Scene(", "/* 门 */ (").replace(".0,", ",");
    let profile = "// mine\n(rig: (distance: 5,), whiskers: (count: 6.0),)\n";
    let spreadsheet = format!(
        "My take;;\n\n{}",
        take.replace(',', " ; ").replace('.', ",").replace('\n', ";note\n;;;\n").to_uppercase()
    );
    for take in [spreadsheet, take.replace(',', "\t")] {
        for ((scene, take), profile) in encodings(&scene).iter().zip(encodings(&take)).zip(encodings(profile))
        {
            assert_eq!(scores([scene, &take, &profile]), clean);
        }
    }
}

#[test]
fn a_bad_file_gets_its_line_its_cause_and_a_remedy() {
    let folder = Folder::new();
    let cases: [(&str, &str, &[&str]); 12] = [
        ("p.ron", "Profile(\ncollision: (sphere_raduis: 0.3))", &["p.ron:2", "did you mean `sphere_radius`"]),
        ("p.ron", "Profile(\n\nrig: (distance: NaN))", &["p.ron:3", "NaN", "0.1 to 50"]),
        ("p.ron", "Profile(whiskers: (\ncount: 99))", &["p.ron:2", "out of range", "0 to 32"]),
        ("p.ron", "Profile(version: 99, wings: true)", &["p.ron", "newer"]),
        ("p.ron", "", &["p.ron", "empty"]),
        ("p.ron", &"(rig: ".repeat(100_000), &["p.ron"]),
        (
            "s.ron",
            "Scene(objects: [\n(name: \"a\", shape: Box(size: (1, -1, 1)))])",
            &["s.ron:2", "size", "-1"],
        ),
        ("s.ron", "Scene(objects: [(shape: Mesh(path: \"gone.glb\"))])", &["gone.glb"]),
        ("s.ron", "Scene(takes: [(steps: [(to: (90000, 0))])])", &["s.ron", "limit"]),
        ("t.csv", "t,x,y,z,yaw,pitch\n1,0,0,0,0,0\n0,0,0,0,0,0\n", &["t.csv:3", "backwards"]),
        ("t.csv", "t,x,y,z,pitch\n0,0,0,0,0\n", &["t.csv:1", "yaw"]),
        ("t.csv", "t,x,y,z,yaw,pitch\n0,0,0,0,0,0\n1e9,0,0,0,0,0\n", &["t.csv:3", "3600"]),
    ];
    for (name, text, words) in cases {
        folder.write(name, text);
        let arguments = [("p.ron", "corner --profile"), ("s.ron", ""), ("t.csv", "corner --take")]
            .into_iter()
            .find(|known| known.0 == name)
            .unwrap()
            .1;
        folder.refuses(&format!("boomlab run {arguments} {name}"), words);
    }
}

#[test]
fn a_bad_flag_is_named() {
    let folder = Folder::new();
    let cases: [(&str, &[&str]); 14] = [
        ("run corner --hz 0", &["--hz", "1 to 2000"]),
        ("run corner --hz NaN", &["--hz"]),
        ("run cornr", &["did you mean `corner`"]),
        ("rnu", &["did you mean `run`"]),
        ("run corner --take nope", &["orbit"]),
        ("run corner --set timing.clip_tme=1", &["timing.clip_time"]),
        ("run corner --set whiskers.aim=Up", &["Ahead, FromCamera, Both"]),
        ("curve corner --speed 0", &["--speed"]),
        ("curve corner --plot lap.jpg", &[".png"]),
        ("sweep corner --vary timing.clip_time=0..9", &["0 to 5"]),
        ("clip corner --output a.avi", &[".gif"]),
        ("clip corner --output a.gif --size 9000x9000", &["3840"]),
        ("clip corner --output a.gif --from 99", &["empty"]),
        ("export balanced --output nowhere/a.ron", &["nowhere"]),
    ];
    for (line, words) in cases {
        folder.refuses(&format!("boomlab {line}"), words);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_names_the_commands_that_need_none_and_leaves_no_file() {
    let folder = Folder::new();
    for line in [
        "boomlab",
        "boomlab clip corner --output a.gif",
        &format!("env DISPLAY=unix:64000 {}", env!("CARGO_BIN_EXE_boomlab")),
    ] {
        folder.refuses(line, &["display", "`curve`", "`run`"]);
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("trace.csv", "old");
    // A limit on the size of files fails a write halfway, as a full disk does.
    folder.refuses(
        &format!(
            "sh -c \"trap '' XFSZ; ulimit -f 8; exec {} run corner --trace trace.csv\"",
            env!("CARGO_BIN_EXE_boomlab")
        ),
        &["trace.csv"],
    );
    assert_eq!((folder.read("trace.csv").as_str(), folder.path("").read_dir().unwrap().count()), ("old", 1));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = Folder::new();
    let mut child = folder
        .command("boomlab")
        .args(["curve", "corner", "--step", "0.02"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn a_log_in_other_conventions_is_warned_of_and_the_flags_that_it_names_mend_it() {
    let (folder, log) = (Folder::new(), |name: &str| {
        common::repository(&format!("tests/faults/logs/{name}.csv")).display().to_string()
    });
    let play = |name: &str, flags: &str| {
        let output =
            folder.run(&format!("boomlab run corner --take \"{}\" --trace out.csv {flags}", log(name)));
        let trace = ["camera_x", "camera_y", "camera_z"]
            .map(|axis| common::column(&folder.read("out.csv"), axis)[170]);
        (String::from_utf8_lossy(&output.stderr).into_owned(), trace)
    };
    let (warning, right) = play("right", "");
    assert_eq!(warning, "");
    for (name, sign) in [
        ("radians", "radians"),
        ("centimetres", "centimetres"),
        ("milliseconds", "milliseconds"),
        ("frame-numbers", "frame numbers"),
        ("left-handed", "left-handed"),
        ("unreal", "Z up"),
    ] {
        let (warning, _) = play(name, "");
        let (rest, eye) = play(name, warning.split_once("add ").expect(name).1);
        assert!(warning.contains(sign) && rest.is_empty(), "{warning} {rest}");
        assert!(eye.iter().zip(right).all(|(a, b)| (a - b).abs() < 0.001), "{name}: {eye:?}");
    }
    for (name, flags, advice) in
        [("unreal", "--log-unit 0.01", "use --log unreal"), ("right", "--log unity", "Leave out")]
    {
        let (warning, _) = play(name, flags);
        assert!(warning.contains(advice), "{name} {flags}: {warning}");
    }
    folder.refuses(&format!("boomlab check corner --take \"{}\"", log("frame-times")), &["the same `t`"]);
}

#[test]
fn no_command_writes_over_one_of_its_inputs() {
    let folder = Folder::new();
    let files = [
        ("t.csv", "t,x,y,z,yaw,pitch\n0,0,0,0,0,0\n1,0,0,0,90,0\n"),
        ("listed.csv", "t,x,y,z,yaw,pitch\n0,0,0,0,0,0\n"),
        ("p.ron", "Profile(rig: (distance: 3))"),
        ("p.svg", "Profile(rig: (distance: 3))"),
        ("p.gif", "Profile(rig: (distance: 3))"),
        ("m.obj", "v -9 0 -9\nv 0 0 9\nv 9 0 -9\nf 1 2 3\n"),
        (
            "s.ron",
            r#"Scene(version: 2, objects: [(shape: Mesh(path: "m.obj"))], take_files: ["listed.csv"])"#,
        ),
    ];
    for (name, text) in files {
        folder.write(name, text);
    }
    std::fs::hard_link(folder.path("t.csv"), folder.path("link.csv")).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(".", folder.path("here")).unwrap();
        std::os::unix::fs::symlink("p.ron", folder.path("soft.txt")).unwrap();
        folder.refuses("boomlab export p.ron --to unity --output here/soft.txt", &["input p.ron"]);
    }
    for line in [
        "run corner --take t.csv --trace t.csv",
        "run corner --take t.csv --trace ./link.csv",
        "run corner --profile p.ron --trace p.ron",
        "run s.ron --trace s.ron",
        "run s.ron --trace m.obj",
        "run s.ron --trace listed.csv",
        "tour m.obj --output m.obj",
        "convert t.csv --log unity --output t.csv",
        "export p.ron --to godot --output p.ron",
        "export p.ron --to json --output p.ron",
        "curve corner --profile p.svg --plot p.svg",
        "audit corner --profile p.svg --plot p.svg",
        "sweep corner --vary timing.clip_time=0..1 --profile p.svg --plot p.svg",
        "compare corner --profile lyra --profile p.svg --plot p.svg",
        "clip corner --profile p.gif --output p.gif",
    ] {
        folder.refuses(&format!("boomlab {line}"), &["would replace the input"]);
    }
    assert!(files.iter().all(|(name, text)| folder.read(name) == *text));
    folder.output("boomlab export p.ron --set lens.fov=50 --output p.ron");
    assert!(folder.read("p.ron").contains("fov: 50") && folder.read("p.ron").contains("distance: 3"));

    folder.output("boomlab report s.ron --profile balanced --profile lyra --output pack");
    folder.refuses(
        "boomlab report s.ron --profile pack/profiles/1-balanced.ron --set lens.fov=50 --output pack",
        &["input"],
    );
    assert!(
        !folder
            .run("boomlab report s.ron --profile pack/profiles/1-balanced.ron --output new/../pack")
            .status
            .success()
    );
    folder.output("boomlab report s.ron --profile pack/profiles/2-lyra.ron --output pack");
    assert!(folder.path("pack/profiles/2-lyra.ron").exists());
}

#[test]
fn a_stray_byte_in_any_kind_of_file_is_warned_of_by_its_line_and_garbles_no_other_name() {
    let folder = Folder::new();
    for (name, before, after) in [
        ("p.ron", "Profile(name: \"柱\",\nnotes: \"", "\")"),
        (
            "s.ron",
            "Scene(name: \"门\",\n\nobjects: [(shape: Mesh(path: \"m.obj\"))], version: 2, take_files: [\"t.csv\"]) // ",
            "",
        ),
        ("m.obj", "v -9 0 -9\nv 0 0 9\nv 9 0 -9\n# ", "\nf 1 2 3"),
        ("t.csv", "t,x,y,z,yaw,pitch,note\n0,0,0,0,0,0,\u{fffd}\n1,0,0,0,0,0\n2,0,0,0,0,0\n3,0,0,0,0,0,", ""),
    ] {
        folder.write(name, [before.as_bytes(), b"\xb0", after.as_bytes()].concat());
    }
    let output = folder.run("boomlab compare s.ron --profile p.ron --profile lyra --json");
    let (result, warnings) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert!(result.contains('柱') && result.contains('门'), "{result}{warnings}");
    for (name, line) in [("p.ron", 2), ("s.ron", 3), ("m.obj", 4), ("t.csv", 5)] {
        let words = format!("{name} has bytes that are not UTF-8, the first on line {line}.");
        assert_eq!(warnings.matches(&words).count(), 1, "{name}: {warnings}");
    }
}

#[test]
fn a_name_with_line_breaks_markup_and_escape_codes_stays_text_in_every_table_and_message() {
    let (folder, name) = (Folder::new(), r"=a\nFAKE\u{1b}[2J\u{9b} <b>|*x*");
    folder.write("p.ron", format!(r#"Profile(version: 2, name: "{name}", lens: (near_plane: 0.5), collision: (ignore_tags: ["{name}"]), modes: [(name: "{name}")])"#));
    folder.write("s.ron", format!(r#"Scene(name: "{name}", spawn: (position: (0, 0, 0)), takes: [(name: "{name}", steps: [(seconds: 1, turn: 360)])], objects: [(name: "{name}", layer: Occluder, shape: Box(size: (2, 1, 2)), position: (0, -0.5, 0)), (name: "{name}", layer: Occluder, shape: Box(size: (1, 4, 1)), position: (1, 2, 0))])"#));
    let sheets =
        ["unity", "cinemachine", "unreal", "godot"].map(|engine| format!("export p.ron --to {engine}"));
    for line in [
        "summary s.ron --profile p.ron",
        "compare s.ron --profile p.ron --profile lyra",
        "check s.ron --profile p.ron",
        "info s.ron",
        "audit s.ron --profile spring-arm",
        "run s.ron --take none",
    ]
    .into_iter()
    .chain(sheets.iter().map(String::as_str))
    {
        let output = folder.run(&format!("boomlab {line}"));
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(text.contains("FAKE") && !text.contains(['\u{1b}', '\u{9b}']), "{line}: {text}");
        assert!(text.lines().all(|line| !line.trim_start().starts_with("FAKE")), "{line}: {text}");
    }
    assert!(folder.output("boomlab summary s.ron --profile p.ron").contains(r"&lt;b&gt;\|\*x\* |"));
    assert!(folder.output("boomlab export p.ron --to godot").starts_with("Profile \"=a"));
    folder.output("boomlab export p.ron --to godot --output sheet.md");
    assert!(folder.read("sheet.md").lines().all(|line| line.starts_with("    ")));
}

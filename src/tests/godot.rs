//! The addon in a real Godot 4, which `BOOMLAB_GODOT` names. `BOOMLAB_ADDON` is a folder that `scripts/godot-addon`
//! has filled with `--demo`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use glam::Vec3;
use serde_json::{Value, json};

use super::rig::*;
use crate::analysis::{ASPECT, Run, Score};
use crate::camera::{Layer, Side};
use crate::files::Origin;
use crate::scene::{BUILT_IN, Object, Scene, Shape};
use crate::take::{HZ, Row, Stage, Take};

const ENGINES: [&str; 2] = ["Jolt Physics", "GodotPhysics3D"];

struct Project(tempfile::TempDir);

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

impl Project {
    /// The demo and the tests' scripts, with these `[physics]` settings.
    fn new(engine: &str, more: &str) -> Self {
        let (project, root) = (Self(tempfile::tempdir().unwrap()), Path::new(env!("CARGO_MANIFEST_DIR")));
        copy(
            std::env::var("BOOMLAB_ADDON").expect("BOOMLAB_ADDON must name the addon's folder").as_ref(),
            &project.path(""),
        );
        copy(&root.join("bindings/godot/tests"), &project.path(""));
        copy(&root.join("presets"), &project.path(""));
        let settings = "config_version=5\n[application]\nrun/main_scene=\"res://demo.tscn\"\n[physics]";
        fs::write(
            project.path("project.godot"),
            format!("{settings}\n3d/physics_engine={engine:?}\n{more}\n"),
        )
        .unwrap();
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Returns what it printed. A script's fault would leave it running, so it quits after many frames.
    fn godot(&self, arguments: &str) -> String {
        let mut godot =
            Command::new(std::env::var_os("BOOMLAB_GODOT").expect("BOOMLAB_GODOT must name a Godot 4"));
        godot.current_dir(self.path("")).env("HOME", self.path(".home"));
        let output =
            godot.args(["--headless", "--quit-after", "60000"]).args(arguments.split(' ')).output().unwrap();
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()
    }

    /// Runs a script, and returns the JSON that it wrote and what it printed.
    fn script(&self, name: &str, fps: u32, result: &str) -> (Value, String) {
        let printed = self.godot(&format!("--fixed-fps {fps} --script {name}"));
        assert!(!printed.contains("SCRIPT ERROR") && !printed.contains("panic"), "{printed}");
        (serde_json::from_slice(&fs::read(self.path(result)).expect(&printed)).unwrap(), printed)
    }
}

fn object_json(scene: &Scene, object: &Object) -> Value {
    let entry = &scene.file.objects[object.entry];
    let corners = |order: [usize; 3]| -> Vec<_> {
        scene
            .part_of(object)
            .triangles()
            .iter()
            .flat_map(|face| order.map(|at| face[at].to_array()))
            .collect()
    };
    let (shape, fields) = match entry.shape {
        Shape::Box { size } => ("Box", json!({"size": size})),
        Shape::Cylinder { radius, height } => ("Cylinder", json!({"radius": radius, "height": height})),
        Shape::Capsule { radius, height } => ("Capsule", json!({"radius": radius, "height": height})),
        Shape::Sphere { radius } => ("Sphere", json!({"radius": radius})),
        Shape::Ramp { .. } => ("ConvexPolygon", json!({"points": corners([0, 1, 2])})),
        // One-sided, and wound Godot's way.
        Shape::Stairs { .. } | Shape::Mesh { .. } => ("ConcavePolygon", json!({"data": corners([0, 2, 1])})),
    };
    let layer = match object.layer {
        Layer::Occluder => 1 + u32::from(object.is_blocker()),
        Layer::Solid => 4,
        Layer::Slim => 8,
        Layer::Ghost => 16,
    };
    json!({"shape": shape, "fields": fields, "layer": layer, "tags": entry.tags, "moves": object.moves, "position": entry.position_at(0.0).to_array(), "rotation": entry.rotation})
}

fn case_json(scene: &Scene, take: &Take, profile: &str) -> Value {
    let mut zoomed = 0.0;
    let row = |row: Row| {
        let moving = scene.objects.iter().enumerate().filter(|(_, object)| object.moves);
        let moved: Vec<_> = moving
            .map(|(index, object)| json!([index, scene.pose_of(object, row.scene_t).translation.to_array()]))
            .collect();
        json!({
            "feet": row.feet.to_array(), "facing": row.facing, "yaw": row.yaw, "pitch": row.pitch, "cut": row.cut, "moved": moved,
            "zoom": row.zoom - std::mem::replace(&mut zoomed, row.zoom), "mode": row.mode.as_str(),
            "other_shoulder": row.side == Side::Other, "body_height": row.body_height.unwrap_or(0.0),
        })
    };
    let objects: Vec<_> = scene.objects.iter().map(|object| object_json(scene, object)).collect();
    json!({"profile": format!("res://{profile}.ron"), "objects": objects, "rows": take.frames(HZ).map(row).collect::<Vec<_>>()})
}

/// Each frame is the eye, the pivot, yaw, pitch, field of view, near plane, and a real spring arm's length.
fn replay(engine: &str, cases: &[(Arc<Stage>, Arc<Take>)], profile: &str) -> Vec<Vec<[f32; 11]>> {
    let project = Project::new(engine, "");
    let cases: Vec<_> = cases.iter().map(|(stage, take)| case_json(stage.scene(), take, profile)).collect();
    fs::write(project.path("cases.json"), json!(cases).to_string()).unwrap();
    serde_json::from_value(project.script("replay.gd", 60, "frames.json").0).unwrap()
}

#[test]
#[ignore = "needs a Godot 4 in BOOMLAB_GODOT, and the addon in BOOMLAB_ADDON"]
fn on_both_physics_no_built_in_take_clips_or_hides_and_the_eye_is_within_5_cm_of_the_sandboxs() {
    let stages = BUILT_IN.map(|(name, _)| Arc::new(Stage::open(&Origin::of_argument(name)).unwrap()));
    let cases: Vec<_> = stages
        .iter()
        .flat_map(|stage| stage.takes().iter().map(|take| (stage.clone(), take.clone())))
        .collect();
    let (balanced, mut faults) = (preset("balanced", &[]), Vec::new());
    for engine in ENGINES {
        let mut means = Vec::new();
        for ((stage, take), frames) in cases.iter().zip(replay(engine, &cases, "balanced")) {
            let (mut trace, mut apart) = (run(&stage.world, take, &balanced).trace, 0.0);
            assert_eq!(frames.len(), trace.moments.len());
            for (moment, seen) in trace.moments.iter_mut().zip(&frames) {
                let (camera, eye, pivot) =
                    (&mut moment.camera, Vec3::from_slice(seen), Vec3::from_slice(&seen[3..]));
                apart += eye.distance(camera.eye.into()) / frames.len() as f32;
                (camera.eye, camera.pivot, camera.offset, camera.distance) =
                    (eye.into(), pivot.into(), Vec3::ZERO, eye.distance(pivot));
                (camera.yaw, camera.pitch, camera.fov, camera.near_plane) =
                    (seen[6], seen[7], seen[8], seen[9]);
            }
            let scores = Run::of_trace(&stage.world, &balanced, trace, ASPECT).scores;
            let (clipped, hidden) = (scores[Score::ClippedFrames], scores[Score::HiddenSeconds]);
            if !(apart <= 0.05 && clipped + hidden == 0.0) {
                faults.push(format!(
                    "{engine}, {} {}: {apart} m apart, {clipped} clipped, {hidden} s hidden",
                    stage.scene().file.name,
                    take.name
                ));
            }
            means.push(apart);
        }
        let (mean, worst) =
            (means.iter().sum::<f32>() / means.len() as f32, means.iter().copied().fold(0.0, f32::max));
        println!(
            "{engine}: {} takes, {:.1} mm apart on average, and {:.1} mm on the worst",
            means.len(),
            1e3 * mean,
            1e3 * worst
        );
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs a Godot 4 in BOOMLAB_GODOT, and the addon in BOOMLAB_ADDON"]
fn our_spring_arm_is_within_3_cm_of_the_real_one_but_for_a_frame_at_each_snap() {
    let cases = ["corner-90", "corner-180", "doorway", "clutter"]
        .map(case)
        .map(|(stage, take)| (Arc::new(stage), Arc::new(take)));
    let model = preset("spring-arm", &["rig.distance=4", "collision.sphere_radius=0.2"]);
    for engine in ENGINES {
        for ((stage, take), frames) in cases.iter().zip(replay(engine, &cases, "spring-arm")) {
            let ours = run(&stage.world, take, &model);
            let mut gaps: Vec<_> =
                ours.frames().zip(&frames).map(|(ours, real)| (ours.distance - real[10]).abs()).collect();
            gaps.sort_by(f32::total_cmp);
            let largest = gaps[gaps.len() - 1 - ours.scores[Score::Snaps] as usize];
            println!("{engine}, {}: {:.0} mm", take.name, 1e3 * largest);
            assert!(largest < 0.03, "{engine}, {}: {largest}", take.name);
        }
    }
}

#[test]
#[ignore = "needs a Godot 4 in BOOMLAB_GODOT, and the addon in BOOMLAB_ADDON"]
fn the_node_reloads_fades_reads_input_and_records_what_boomlab_replays() {
    for (engine, more) in [(ENGINES[0], ""), (ENGINES[1], "3d/run_on_separate_thread=true")] {
        let project = Project::new(engine, more);
        let (seen, printed) = project.script("node.gd", 60, "seen.json");
        let numbers = |value: &Value| serde_json::from_value::<Vec<f32>>(value.clone()).unwrap();
        let looks = seen["looks"].as_array().unwrap().iter().flat_map(numbers);
        let all = numbers(&seen["booms"])
            .into_iter()
            .chain(numbers(&json!([seen["past_glass"]])))
            .chain(numbers(&seen["transparencies"]));
        // 100 counts are 15°, and the stick's 180°/s are 3° a tick.
        let expected = [3.0, 2.0, 2.0, 5.0, 3.3, 0.75, 0.0, 90.0, 0.0, 75.0, 6.0, 87.0, 0.0];
        let found: Vec<_> = all.chain(looks).collect();
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02),
            "{engine}: {found:?}"
        );
        assert_eq!(
            (&seen["is_restored"], &seen["exported"], &seen["errors"][3]),
            (&json!(true), &json!(0), &json!(""))
        );
        assert!(
            printed.matches("ERROR: Boomlab: cannot use the profile res://live.ron: 1:").count() == 1,
            "{printed}"
        );

        let (stage, take) = (
            Stage::open(&Origin::File(project.path("level.ron"))).unwrap(),
            Take::read(&project.path("take.csv")).unwrap(),
        );
        let (replayed, eyes) =
            (run(&stage.world, &take, &preset("adventure", &[])), seen["eyes"].as_array().unwrap());
        assert!((take.rows[0].zoom - 1.0).abs() < 0.01 && seen["has_target"] == json!(false));
        assert!(stage.scene().objects.len() == 6 && stage.scene().find("The _long_ wall").is_some());
        assert!(eyes.len() == replayed.marks.len() && replayed.scores[Score::PullIns] > 0.0);
        let apart = replayed
            .frames()
            .zip(eyes)
            .map(|(ours, real)| Vec3::from_slice(&numbers(real)).distance(ours.eye.into()));
        assert_near(apart.sum::<f32>() / eyes.len() as f32, 0.0, 0.05);
    }
}

#[test]
#[ignore = "needs a Godot 4 in BOOMLAB_GODOT, and the addon in BOOMLAB_ADDON"]
fn the_eye_moves_evenly_when_frames_and_ticks_differ() {
    for fps in [45, 144] {
        let places: Vec<f32> =
            serde_json::from_value(Project::new(ENGINES[0], "").script("smooth.gd", fps, "places.json").0)
                .unwrap();
        let (steps, even) =
            (places.windows(2).skip(fps as usize / 2).map(|pair| pair[1] - pair[0]), 3.0 / fps as f32);
        assert!(
            steps.len() > 30 && steps.clone().all(|step| (step - even).abs() < 0.1 * even),
            "{:?}",
            steps.collect::<Vec<_>>()
        );
    }
}

#[test]
#[ignore = "needs a Godot 4 in BOOMLAB_GODOT, and the addon in BOOMLAB_ADDON"]
fn an_exported_demo_has_its_profile() {
    let project = Project::new(ENGINES[0], "");
    let preset = "[preset.0]\nname=\"Game\"\nplatform=\"Linux\"\nexport_filter=\"all_resources\"\ninclude_filter=\"\"\nexclude_filter=\"\"\n[preset.0.options]\n";
    fs::write(project.path("export_presets.cfg"), preset).unwrap();
    let exporting = project.godot("--export-pack Game game.pck");
    assert!(!exporting.contains("SCRIPT ERROR"), "{exporting}");
    let game = Project(tempfile::tempdir().unwrap());
    fs::copy(project.path("game.pck"), game.path("game.pck")).expect(&exporting);
    copy(&project.path("addons/boomlab/bin"), &game.path("addons/boomlab/bin"));
    let printed = game.godot("--main-pack game.pck --fixed-fps 60 --script res://demo_check.gd");
    assert!(printed.contains("boom 3.6, error \"\"") && !printed.contains("ERROR"), "{printed}");
}

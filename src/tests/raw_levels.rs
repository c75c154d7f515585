//! Levels as they are exported: merged, unnamed, sealed, in other units or on their side.

use std::fmt::Write;

use glam::Vec3;

use super::rig::*;
use crate::analysis::audit::audit;
use crate::analysis::{Progress, Score};
use crate::camera::Layer::{self, Ghost, Occluder, Slim, Solid};
use crate::files::Origin;
use crate::scene::{Entry, Scene, SceneFile, Shape, suggest};
use crate::take::{Stage, Tour};

fn slab(low: [f32; 3], high: [f32; 3]) -> Entry {
    block("", Occluder, low, high)
}

fn obj(objects: &[Entry]) -> String {
    let text = obj_of(&world(objects).scene, Vec3::ZERO, |_| true);
    text.lines().filter(|line| !line.starts_with("o ")).flat_map(|line| [line, "\n"]).collect()
}

/// A scene of `level.obj`, with more fields for the mesh, for its entry and for the scene.
fn open(text: &str, [mesh, entry, scene]: [&str; 3]) -> (Stage, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let ron = format!(
        r#"Scene(objects: [(name: "hall", layer: Occluder, shape: Mesh(path: "level.obj", {mesh}), {entry})], {scene})"#
    );
    std::fs::write(folder.path().join("level.obj"), text).unwrap();
    std::fs::write(folder.path().join("scene.ron"), ron).unwrap();
    (Stage::open(&Origin::File(folder.path().join("scene.ron"))).unwrap(), folder)
}

fn layer_at(scene: &Scene, point: [f32; 3]) -> Layer {
    let holding = scene.objects.iter().filter(|object| object.bounds.contains_local_point(point.into()));
    holding.min_by(|a, b| a.bounds.volume().total_cmp(&b.bounds.volume())).unwrap().layer
}

fn fault(name: &str) -> Stage {
    let path = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/faults/{name}.ron"));
    Stage::open(&Origin::File(path)).unwrap()
}

#[test]
fn narrower_than_finds_the_pillar_of_a_split_mesh_and_not_its_thin_wall() {
    let text =
        obj(&[ground(), slab([2.0, 0.0, 2.0], [2.7, 3.0, 2.7]), slab([-5.0, 0.0, 4.0], [-1.0, 3.0, 4.1])]);
    for (split, layers) in [("split: true", &[Occluder, Solid, Occluder][..]), ("", &[Occluder])] {
        let (stage, _) = open(&text, [split, "", "rules: [(narrower_than: 0.8, layer: Solid)]"]);
        assert_eq!(stage.scene().objects.iter().map(|object| object.layer).collect::<Vec<_>>(), layers);
    }
}

#[test]
fn a_parts_layer_survives_a_re_export_that_reorders_adds_and_renames() {
    let [a, b, new] = [0.0, 3.0, 6.0].map(|x| slab([x, 0.0, 2.0], [x + 1.0, 1.0, 3.0]));
    let (before, _) =
        open(&format!("o obj.7\n{}", obj(&[ground(), a.clone(), b.clone()])), ["split: true", "", ""]);
    let nodes = format!("nodes: {{{:?}: Ghost}}", before.scene().objects[1].name);
    let (after, _) = open(&format!("o obj.8\n{}", obj(&[new, b, ground(), a])), ["split: true", &nodes, ""]);
    assert_eq!([0.5, 3.5, 6.5].map(|x| layer_at(after.scene(), [x, 0.5, 2.5])), [Ghost, Occluder, Occluder]);
    assert!(after.scene().warnings.is_empty());
}

#[test]
fn past_the_object_limit_a_mesh_is_left_whole_with_a_warning() {
    let mut text = String::new();
    for index in 0..=crate::scene::MAX_OBJECTS {
        let (x, z) = (index % 400 * 2, index / 400 * 2);
        writeln!(text, "v {x} 0 {z}\nv {x} 0 {z}.5\nv {x}.5 0 {z}\nf -3 -2 -1").unwrap();
    }
    let (stage, _folder) = open(&text, ["split: true", "", "spawn: ()"]);
    assert!(stage.scene().objects.len() == 1 && stage.scene().warnings[0].contains("left whole"));
}

#[test]
fn suggestions_go_by_what_parts_make_together() {
    let turned = |entry: Entry| Entry { rotation: [0.0, 40.0, 0.0], ..entry };
    let shaped = |shape, position| Entry::new("", Occluder, shape, position);
    // Parts that shared a corner would be one, so tiles, panels and steps are a hair apart.
    let tiles = (0..144)
        .map(|i| [(i % 12) as f32, (i / 12) as f32])
        .map(|[x, z]| slab([x, -0.1, z], [x + 0.99, 0.0, z + 0.99]));
    let panels = (0..8).map(|i| i as f32).map(|x| slab([x, 0.001, 11.0], [x + 0.99, 3.0, 11.2]));
    let steps = (0..5)
        .map(|i| i as f32)
        .map(|i| slab([9.0, 0.001, 1.0 + 0.3 * i], [10.2, 0.2 + 0.2 * i, 1.29 + 0.3 * i]));
    let cases = [
        (slab([1.2, 0.0, 1.2], [1.8, 4.0, 1.8]), Solid),
        (turned(slab([3.2, 0.0, 1.2], [4.4, 1.2, 2.4])), Solid),
        (slab([2.3, 0.0, 10.2], [3.1, 0.8, 10.995]), Solid),
        (post(Occluder, 0.06, 3.0, [6.5, 1.5]), Slim),
        (turned(slab([1.2, 0.0, 5.2], [3.0, 3.0, 5.4])), Occluder),
        (shaped(Shape::Ramp { size: [1.5, 0.8, 2.0] }, [6.0, 0.4, 5.3]), Occluder),
        (shaped(Shape::Stairs { size: [1.2, 1.0, 1.6], steps: 5 }, [9.5, 0.5, 6.3]), Occluder),
    ];
    let all: Vec<_> =
        tiles.chain(panels).chain(steps).chain(cases.iter().map(|case| case.0.clone())).collect();
    let (stage, _folder) = open(&obj(&all), ["", "", "spawn: ()"]);
    let found = suggest(stage.scene()).unwrap();
    for (entry, layer) in &cases {
        assert_eq!(layer_at(&found.scene, entry.position), *layer, "{entry:?}");
    }
    assert_eq!(found.changes.len(), 4);
    assert!(suggest(&found.scene).unwrap().changes.is_empty());
}

#[test]
#[ignore = "needs the folder of levels in BOOMLAB_LEVELS"]
fn suggested_layers_calm_the_camera_in_a_furnished_public_level_and_clip_nothing() {
    let level = std::path::Path::new(&std::env::var("BOOMLAB_LEVELS").unwrap()).join("godot_room.glb");
    let bare = Stage::open(&Origin::File(level)).unwrap();
    let layered = Stage::of_scene(suggest(bare.scene()).unwrap().scene, Some(&bare)).unwrap();
    let tour = Tour { seconds: 90.0, ..Tour::default() }.of(&bare.world, bare.spawn).unwrap();
    let [before, after] =
        [bare, layered].map(|stage| run(&stage.world, &tour, &preset("balanced", &[])).scores);
    assert!(after[Score::Travel] < 0.8 * before[Score::Travel]);
    // Real play is held to two snaps a minute, and this is a minute and a half.
    assert!(after[Score::Snaps] <= 3.0, "{}", after[Score::Snaps]);
    assert_eq!([after[Score::ClippedFrames], after[Score::HiddenSeconds]], [0.0; 2]);
}

#[test]
fn the_spawn_is_outside_a_block_whichever_way_its_faces_are_wound() {
    let flipped = |text: String| -> String {
        let flip = |line: &str| {
            line.strip_prefix("f ").map_or(line.to_owned(), |corners| {
                format!("f {}", corners.rsplit(' ').collect::<Vec<_>>().join(" "))
            })
        };
        text.lines().map(|line| flip(line) + "\n").collect()
    };
    // In the middle of its floor, and along one edge of it.
    for (low, high) in [([-8.0, 0.0, -8.0], [8.0, 6.0, 8.0]), ([-15.0, 0.0, -15.0], [15.0, 4.0, 6.0])] {
        let (floor, solid) = (slab([-15.0, -1.0, -15.0], [15.0, 0.0, 15.0]), slab(low, high));
        let (plain, of_floor) = (obj(&[floor.clone(), solid]), obj(&[floor]).len());
        let block_flipped = plain[..of_floor].to_owned() + &flipped(plain[of_floor..].to_owned());
        for text in [plain.clone(), flipped(plain), block_flipped] {
            let [x, y, z] = open(&text, [""; 3]).0.spawn.position;
            assert!(
                y.abs() < 0.01 && (x.abs() > high[0] || !(low[2]..high[2]).contains(&z)),
                "{x}, {y}, {z}"
            );
        }
    }
}

#[test]
fn the_spawn_is_on_the_deck_and_not_in_the_sealed_space_under_it() {
    assert_near(fault("sealed-bilge").spawn.position[1], 0.0, 0.01);
}

#[test]
fn the_audit_says_how_much_floor_is_behind_a_closed_door_and_counts_no_roof_or_block() {
    let unreached =
        |name| audit(&fault(name), &preset("balanced", &[]), 3.0, &Progress::default()).unwrap().unreached;
    // The house is 6 m square inside, and the character keeps a radius from its walls.
    let house = unreached("closed-door");
    assert!(
        house.len() == 1 && (20.0..37.0).contains(&house[0].area) && house[0].feet.length() < 1.0,
        "{house:?}"
    );
    assert_eq!(unreached("solid-block"), []);
}

#[test]
fn a_level_in_centimetres_or_on_its_side_gets_a_warning_and_a_sound_one_none() {
    assert!(fault("room-cm").scene().warnings[0].contains("centimetres"));
    assert!(fault("room-z-up").scene().warnings[0].contains("up: Z"));
    let walls = [-1.2, 1.0].map(|z| slab([-15.0, 0.0, z], [15.0, 4.0, z + 0.2]));
    let corridor = obj(&[&walls[..], &[slab([-15.0, -0.2, -1.2], [15.0, 0.0, 1.2])]].concat());
    assert!(
        open(&corridor, [""; 3]).0.scene().warnings.is_empty()
            && fault("closed-door").scene().warnings.is_empty()
    );
}

#[test]
#[ignore = "needs the folder of levels in BOOMLAB_LEVELS"]
fn a_public_level_is_warned_of_when_it_is_laid_on_its_side_and_only_then() {
    for name in [
        "recast_dungeon.obj",
        "recast_nav_test.obj",
        "ecctrl_testMap.glb",
        "godot_truck_town/town_model.gltf",
    ] {
        let mut file =
            SceneFile::of_mesh(&std::path::Path::new(&std::env::var("BOOMLAB_LEVELS").unwrap()).join(name));
        assert_eq!(Scene::load(file.clone(), None).unwrap().warnings, [""; 0]);
        if let Shape::Mesh { up, .. } = &mut file.objects[0].shape {
            *up = crate::scene::UpAxis::Z;
        }
        assert!(Scene::load(file, None).unwrap().warnings.concat().contains("up: Y"), "{name}");
    }
}

#[test]
fn rules_and_nodes_match_every_name_that_the_file_gives_and_a_stray_key_is_warned_of() {
    let pole = obj(&[post(Occluder, 0.3, 4.0, [0.0, 4.0])]);
    for (names, entry, scene, layer) in [
        ("o level", r#"nodes: {"level": Ghost}"#, "", Ghost),
        ("o level", r#"nodes: {"hall": Ghost}"#, "", Ghost),
        ("o level", "", r#"rules: [(name: "lev*", layer: Ghost)]"#, Ghost),
        ("", "", r#"rules: [(name: "lev*", layer: Ghost)]"#, Occluder),
        ("o Pillar\ng stone", "", r#"rules: [(name: "*pillar*", layer: Solid)]"#, Solid),
        ("o Pillar\ng stone", "", r#"rules: [(name: "stone", layer: Solid)]"#, Solid),
    ] {
        let (stage, _) = open(&format!("{names}\n{pole}"), ["", entry, scene]);
        assert_eq!(
            (stage.scene().objects[0].layer, stage.scene().warnings.len()),
            (layer, 0),
            "{names} {entry} {scene}"
        );
    }
    assert!(open(&pole, ["", r#"nodes: {"polo": Ghost}"#, ""]).0.scene().warnings[0].contains("polo"));
}

#[test]
fn collision_meshes_stand_in_for_the_rest_when_asked() {
    let node = |name: &str| format!("o {name}\nv 0 0 0\nv 0 0 9\nv 9 0 0\nf -3 -2 -1\n");
    let text = ["floor", "Wall", "UCX_Wall_00"].map(node).concat();
    assert_eq!(open(&text, [""; 3]).0.scene().geometry[0].scenery, Some(1));
    let (stage, _) = open(&text, ["colliders: true", "", ""]);
    assert_eq!(
        stage.scene().objects.iter().map(|object| &object.name).collect::<Vec<_>>(),
        ["floor", "UCX_Wall_00"]
    );
}

#[test]
fn the_spawn_is_on_thick_ground_and_under_a_roof_that_has_a_chimney() {
    assert_near(
        open(&obj(&[slab([-10.0, -4.0, -10.0], [10.0, 0.0, 10.0])]), [""; 3]).0.spawn.position[1],
        0.0,
        0.01,
    );
    let mut room = vec![
        slab([-5.0, -0.2, -5.0], [5.0, 0.0, 5.0]),
        slab([-5.2, 3.0, -5.2], [5.2, 3.2, 5.2]),
        slab([1.0, 3.2, 1.0], [1.6, 5.0, 1.6]),
    ];
    room.extend([-5.2, 5.0].into_iter().flat_map(|at| {
        [slab([at, 0.0, -5.0], [at + 0.2, 3.0, 5.0]), slab([-5.0, 0.0, at], [5.0, 3.0, at + 0.2])]
    }));
    assert_near(open(&obj(&room), [""; 3]).0.spawn.position[1], 0.0, 0.01);
}

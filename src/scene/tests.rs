//! The scene format.

use super::*;
use crate::camera::Layer::{Ghost, Occluder, Slim, Solid};
use crate::files::{Origin, Source};

const TWO_NODES: &str =
    "o floor\nv 0 0 0\nv 0 0 4\nv 2 0 0\nf 1 2 3\no Pillar.001\nv 0 0 0\nv 1 0 0\nv 0 3 0\nf 4 5 6\n";

fn parse(text: &str) -> Result<Scene> {
    Scene::load(SceneFile::parse(&Source::new("test.ron", text))?, None)
}

fn layers(scene: &Scene) -> Vec<Layer> {
    scene.objects.iter().map(|object| object.layer).collect()
}

#[test]
fn a_layer_is_the_objects_own_else_the_first_matching_rules_else_solid() {
    let scene = parse(
        r#"Scene(
            rules: [(name: "*wall*", layer: Occluder), (tag: "leaf", layer: Ghost), (name: "w*", layer: Slim)],
            objects: [
                (name: "wall", layer: Slim, shape: Sphere(radius: 1)),
                (name: "North WALL", tags: ["leaf"], shape: Sphere(radius: 1)),
                (name: "willow", tags: ["leaf"], shape: Sphere(radius: 1)),
                (name: "crate", shape: Sphere(radius: 1)),
            ],
        )"#,
    );
    assert_eq!(layers(&scene.unwrap()), [Slim, Occluder, Ghost, Solid]);
}

#[test]
fn rotation_is_z_then_x_then_y() {
    let scene = parse("(objects: [(shape: Sphere(radius: 1), rotation: (90, 90, 90))])").unwrap();
    // X goes to Y about Z, on to Z about X, and back to X about Y.
    assert!((scene.objects[0].pose * Vec3::X).abs_diff_eq(Vec3::X, 1e-6));
    assert!((scene.objects[0].pose * Vec3::Y).abs_diff_eq(Vec3::Z, 1e-6));
}

#[test]
fn a_path_is_linear_and_repeats() {
    let scene = parse("(objects: [(shape: Sphere(radius: 1), position: (9, 9, 9), path: [(0, (0, 0, 0)), (2, (4, 0, 0))])])").unwrap();
    assert_eq!(
        [0.0, 0.5, 2.5].map(|t| scene.pose_of(&scene.objects[0], t).translation),
        [Vec3::ZERO, Vec3::X, Vec3::X]
    );
}

#[test]
fn every_built_in_scene_survives_a_save() {
    for (name, text) in BUILT_IN {
        let file = SceneFile::parse(&Source::new(name, text)).unwrap();
        let saved = file.to_ron("saved.ron".as_ref()).unwrap();
        assert!(!saved.contains("Some(") && !saved.contains("#!"), "{saved}");
        assert_eq!(SceneFile::parse(&Source::new(name, saved)).unwrap(), file);
    }
}

#[test]
fn a_bad_number_is_refused_with_its_line_and_its_object() {
    for (shape, field) in [
        ("Box(size: (1, -2, 1))", "size"),
        ("Sphere(radius: NaN)", "radius"),
        ("Stairs(size: (1, 1, 1), steps: 0)", "steps"),
    ] {
        let text = format!(
            "Scene(objects: [\n(name: \"a\", shape: Box(size: (1, 1, 1))),\n(name: \"b\", shape: {shape}),\n])"
        );
        let error = parse(&text).err().unwrap().to_string();
        assert!(
            error.contains("test.ron:3") && error.contains(&format!("`{field}` of object \"b\"")),
            "{error}"
        );
    }
}

#[test]
fn a_mesh_has_one_object_a_node_and_its_layers_survive_a_re_export_and_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let (mesh, saved) = (folder.path().join("art/レベル 1.obj"), folder.path().join("scenes/level.ron"));
    for path in [&mesh, &saved] {
        std::fs::create_dir(path.parent().unwrap()).unwrap();
    }
    std::fs::write(&mesh, TWO_NODES).unwrap();
    let mut file = SceneFile::open(&Origin::File(mesh.clone())).unwrap().value;
    assert_eq!(layers(&Scene::load(file.clone(), None).unwrap()), [Occluder, Occluder]);

    file.rules.push(LayerRule {
        narrower_than: None,
        name: "*pillar*".into(),
        tag: String::new(),
        layer: Solid,
    });
    file.objects[0].nodes.insert("floor".into(), Ghost);
    let text = file.to_ron(&saved).unwrap();
    assert!(text.contains("\"../art/レベル 1.obj\""), "{text}");
    std::fs::write(&saved, text).unwrap();
    std::fs::write(
        &mesh,
        format!(
            "o new\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n{}",
            TWO_NODES.replace("f 4 5 6", "f -3 -2 -1").replace("f 1 2 3", "f -3 -2 -1")
        ),
    )
    .unwrap();
    assert_eq!(
        layers(&Scene::load(SceneFile::read(&saved).unwrap().value, None).unwrap()),
        [Occluder, Ghost, Solid]
    );
}

#[test]
fn scale_and_up_axis_refit_a_mesh_and_a_huge_one_hints_at_centimetres() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.obj");
    std::fs::write(&path, TWO_NODES).unwrap();
    let load = |scale, up| {
        Scene::load(
            SceneFile::new(
                "a",
                vec![Entry::new(
                    "a",
                    Occluder,
                    Shape::Mesh { path: path.clone(), scale, up, split: false, colliders: false },
                    [0.0; 3],
                )],
            ),
            None,
        )
        .unwrap()
    };
    let turned = load(2.0, UpAxis::Z).bounds;
    assert_eq!((turned.mins, turned.maxs), (Vec3::new(0.0, 0.0, -6.0), Vec3::new(4.0, 8.0, 0.0)));
    assert!(
        load(100.0, UpAxis::Y).geometry[0].hints.iter().any(|hint| matches!(hint, Hint::Centimetres(_)))
            && !load(10.0, UpAxis::Y).geometry[0]
                .hints
                .iter()
                .any(|hint| matches!(hint, Hint::Centimetres(_)))
    );
}

use glam::{Mat4, Vec3};
use serde_json::json;

use super::sample::{Sample, float_bytes};
use super::{area, assert_bounds, faces_only, load_files, names};

const QUARTER_TURN_ABOUT_Z: [f32; 4] = [0.0, 0.0, 1.0, 1.0];

#[test]
fn a_child_is_scaled_then_turned_then_moved_by_its_parent() {
    let mut sample = Sample::square();
    let shift = Mat4::from_translation(Vec3::X).to_cols_array();
    sample.json["nodes"] = json!([
        { "children": [1], "translation": [0, 0, 5], "rotation": QUARTER_TURN_ABOUT_Z, "scale": [2, 3, 1] },
        { "mesh": 0, "matrix": shift },
    ]);
    assert_bounds(&sample.load().unwrap(), [-3.0, 2.0, 5.0], [0.0, 4.0, 5.0]);
}

#[test]
fn large_offsets_that_cancel_lose_no_precision() {
    let mut sample = Sample::square();
    sample.json["nodes"] = json!([
        { "children": [1], "translation": [-1e9, 0, 0] },
        { "mesh": 0, "translation": [1e9 + 0.25, 0, 0] },
    ]);
    assert_bounds(&sample.load().unwrap(), [0.25, 0.0, 0.0], [1.25, 1.0, 0.0]);
}

#[test]
fn mirrored_nodes_and_instances_keep_facing_outwards() {
    let mut sample = Sample::square();
    let moves = sample.add_floats(&[[0.0; 3], [5.0, 0.0, 0.0], [0.0, 0.0, 2.0]]);
    let turns = sample.add_floats(&[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 1.0], QUARTER_TURN_ABOUT_Z]);
    let scales = sample.add_floats(&[[1.0; 3], [-1.0, 1.0, 1.0], [2.0; 3]]);
    let attributes = json!({ "TRANSLATION": moves, "ROTATION": turns, "SCALE": scales });
    sample.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": attributes } });
    sample.json["nodes"][0]["scale"] = json!([1, -1, 1]);
    let model = sample.load().unwrap();
    assert_eq!((model.triangles_in_file, names(&model)), (6, vec!["Floor"]));
    assert_bounds(&model, [-2.0, -2.0, 0.0], [5.0, 0.0, 2.0]);
    assert!(faces_only(&model, Vec3::Z));
}

#[test]
fn a_name_comes_from_the_node_an_ancestor_the_mesh_or_the_file() {
    let mut sample = Sample::square();
    let mut named_mesh = sample.json["meshes"][0].clone();
    named_mesh["name"] = json!("Crate");
    sample.add("meshes", named_mesh);
    sample.json["scenes"][0]["nodes"] = json!([0, 3, 4, 5, 6]);
    sample.json["nodes"] = json!([
        { "name": "Wall", "mesh": 1, "children": [1] }, { "children": [2] }, { "mesh": 1 },
        { "name": "Wall (2)", "mesh": 0 }, { "mesh": 1 }, { "name": " ", "mesh": 0 }, { "name": "Wall", "mesh": 0 },
    ]);
    let model = sample.load().unwrap();
    assert_eq!(names(&model), ["Wall", "Wall (3)", "Wall (2)", "Crate", "level", "Wall (4)"]);
}

#[test]
fn the_default_scene_is_shown_or_else_the_first_or_else_every_root() {
    let mut sample = Sample::square();
    sample.add("nodes", json!({ "name": "Roof", "mesh": 0 }));
    sample.json["scene"] = json!(sample.add("scenes", json!({ "nodes": [1] })));
    assert_eq!(names(&sample.load().unwrap()), ["Roof"]);
    sample.json.as_object_mut().unwrap().remove("scene");
    assert_eq!(names(&sample.load().unwrap()), ["Floor"]);
    sample.json.as_object_mut().unwrap().remove("scenes");
    assert_eq!(names(&sample.load().unwrap()), ["Floor", "Roof"]);
}

#[test]
fn a_very_deep_hierarchy_does_not_overflow_the_stack() {
    let mut sample = Sample::square();
    let chain = (1..=20_000).map(|child| json!({ "children": [child] }));
    sample.json["nodes"] = chain.chain([json!({ "mesh": 0 })]).collect();
    assert_eq!(area(&sample.load().unwrap()), 1.0);
}

#[test]
fn strips_and_fans_cover_the_square_with_one_winding() {
    let (mut strip, mut fan) = (Sample::square(), Sample::square());
    let indices = strip.add_indices(&[0, 1, 3, 2]);
    *strip.primitive() = json!({ "attributes": { "POSITION": 0 }, "indices": indices, "mode": 5 });
    *fan.primitive() = json!({ "attributes": { "POSITION": 0 }, "mode": 6 });
    for model in [strip.load().unwrap(), fan.load().unwrap()] {
        assert_eq!((model.triangles_in_file, area(&model)), (2, 1.0));
        assert!(faces_only(&model, Vec3::Z));
    }
}

#[test]
fn points_lines_textures_and_unknown_extensions_are_ignored() {
    let mut sample = Sample::square();
    sample.primitive()["material"] = json!(7);
    sample.primitive()["attributes"]["NORMAL"] = json!(99);
    let primitives = sample.json["meshes"][0]["primitives"].as_array_mut().unwrap();
    primitives.extend((0..4).map(|mode| json!({ "attributes": { "POSITION": 0 }, "mode": mode })));
    sample.add("buffers", json!({ "uri": "textures.bin", "byteLength": 100 }));
    sample.json["images"] = json!([{ "uri": "absent.ktx2" }]);
    sample.json["extensionsRequired"] = json!(["KHR_texture_basisu", "ACME_sparkle"]);
    let model = sample.load().unwrap();
    assert!(
        model.triangles_in_file == 2
            && model.warnings.len() == 1
            && model.warnings[0].contains("ACME_sparkle")
    );
}

#[test]
fn a_hidden_node_is_left_out_with_its_children() {
    let mut sample = Sample::square();
    let shown = |visible: bool| json!({ "KHR_node_visibility": { "visible": visible } });
    sample.json["nodes"] = json!([
        { "name": "floor", "mesh": 0, "children": [1], "extensions": shown(true) },
        { "name": "door", "mesh": 0, "children": [2], "extensions": shown(false) },
        { "name": "handle", "mesh": 0, "extensions": shown(true) },
    ]);
    assert_eq!(sample.load().unwrap().nodes.iter().map(|node| &node.name).collect::<Vec<_>>(), ["floor"]);
}

#[test]
fn nulls_and_indices_written_as_floats_are_forgiven() {
    let mut sample = Sample::square();
    sample.json["nodes"][0] =
        json!({ "name": null, "children": null, "mesh": 0.0, "scale": [-2.0, 1.5, 1.0] });
    assert_eq!(area(&sample.load().unwrap()), 3.0);
}

#[test]
fn quantised_and_interleaved_positions_are_read() {
    let mut sample = Sample::square();
    let (low, high) = (i16::MIN, i16::MAX);
    let vertices = [[9, low, 0, 0], [9, high, 0, 0], [9, high, high, 0], [9, low, high, 0]];
    let bytes: Vec<u8> = vertices.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
    let accessor = sample.add_accessor(&bytes, 5122, "VEC3", 4);
    sample.primitive()["attributes"]["POSITION"] = json!(accessor);
    sample.json["accessors"][accessor]["byteOffset"] = json!(2);
    sample.json["accessors"][accessor]["normalized"] = json!(true);
    sample.json["bufferViews"][accessor]["byteStride"] = json!(8);
    assert_bounds(&sample.load().unwrap(), [-1.0, 0.0, 0.0], [1.0, 1.0, 0.0]);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut sample = Sample::square();
    let indices = sample.add_view(&[1, 2]);
    let values = sample.add_view(&float_bytes(&[2.0, 0.0, 0.0, 2.0, 1.0, 0.0]));
    sample.json["accessors"][0]["sparse"] = json!({
        "count": 2, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values },
    });
    assert_eq!(area(&sample.load().unwrap()), 2.0);
    sample.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(area(&sample.load().unwrap()), 1.0);
}

#[test]
fn meshopt_is_decoded_under_both_of_its_names() {
    for extension in ["EXT_meshopt_compression", "KHR_meshopt_compression"] {
        let mut sample = Sample::square();
        sample.pack_with_meshopt(extension, 3);
        assert_eq!(area(&sample.load().unwrap()), 9.0);
    }
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut sample = Sample::square();
    let joints = sample.add_accessor(&[0; 16], 5121, "VEC4", 4);
    let weights = sample.add_floats(&[[1.0, 0.0, 0.0, 0.0]; 4]);
    let binds = sample.add_floats(&[Mat4::from_translation(Vec3::NEG_Z).to_cols_array()]);
    sample.primitive()["attributes"] = json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    sample.json["skins"] = json!([{ "joints": [1], "inverseBindMatrices": binds }]);
    sample.json["nodes"] =
        json!([{ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }, { "translation": [0, 0, 4] }]);
    assert_bounds(&sample.load().unwrap(), [0.0, 0.0, 3.0], [1.0, 1.0, 3.0]);
}

#[test]
fn saved_morph_weights_shape_the_mesh() {
    let mut sample = Sample::square();
    sample.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    sample.json["meshes"][0]["weights"] = json!([0.5]);
    assert_bounds(&sample.load().unwrap(), [0.0; 3], [1.5, 1.5, 0.0]);
}

#[test]
fn an_external_buffer_is_found_by_its_escaped_or_literal_name_and_listed() {
    let sample = Sample::square();
    for (uri, name) in
        [("a%20%E2%9D%A4.bin", "a ❤.bin"), ("100%.bin", "100%.bin"), ("a%20b.bin", "a%20b.bin")]
    {
        let text = ["\u{feff}".as_bytes(), &sample.gltf(uri)].concat();
        let model = load_files(&[("level.GLTF", &text), (name, &sample.buffer)]).unwrap();
        let files: Vec<_> = model.files.iter().map(|path| path.file_name().unwrap()).collect();
        assert_eq!(files, ["level.GLTF", name]);
    }
}

#[test]
fn a_buffer_may_be_embedded_as_a_data_uri() {
    let mut sample = Sample::square();
    // The bytes 0 0 0, 1 0 0, 0 1 0: one triangle without indices.
    let uri = "data:application/octet-stream;base64,AAAAAQAAAAEA";
    *sample.primitive() = json!({ "attributes": { "POSITION": 0 } });
    sample.json["accessors"] =
        json!([{ "bufferView": 0, "componentType": 5121, "type": "VEC3", "count": 3 }]);
    sample.json["bufferViews"] = json!([{ "buffer": 0, "byteLength": 9 }]);
    sample.json["buffers"] = json!([{ "byteLength": 9 }]);
    assert_eq!(area(&load_files(&[("level.gltf", &sample.gltf(uri))]).unwrap()), 0.5);
}

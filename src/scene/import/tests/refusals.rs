use std::fs::File;
use std::path::Path;

use serde_json::{Value, json};

use super::sample::Sample;
use super::{assert_refused, load_files};
use crate::scene::import::{MAX_FILE_BYTES, MAX_TRIANGLES, guarded, is_mesh_path, load};

const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n";

#[test]
fn mesh_paths_include_formats_that_are_only_explained() {
    assert!(["a.GLB", "a.gltf", "a.Obj", "a.fbx", "a.usdz"].iter().all(|name| is_mesh_path(Path::new(name))));
    assert!(!["a.ron", "a.bin", "obj"].iter().any(|name| is_mesh_path(Path::new(name))));
}

#[test]
fn a_file_that_is_not_a_readable_mesh_is_named_for_what_it_is() {
    for (name, bytes, cause) in [
        ("a.glb", &b""[..], "is empty"),
        ("a.glb", LFS_POINTER, "git lfs pull"),
        ("a.obj", LFS_POINTER, "git lfs pull"),
        ("a.FBX", b"anything", "FBX files are not supported"),
        ("a.obj", b"Kaydara FBX Binary  \0", "FBX files are not supported"),
        ("a.txt", b"hello", "not a glTF, GLB or OBJ"),
        ("a.glb", b"<html>Not found</html>", "not valid glTF"),
        ("a.glb", b"glTF\x01\0\0\0\x0c\0\0\0", "version 1"),
        ("a.gltf", br#"{ "nodes": { "root": {} } }"#, "version 1"),
        ("a.gltf", b"{\n\"nodes\": 3 }", "a.gltf:2:"),
        ("a.gltf", b"{}", "no triangles"),
    ] {
        assert_refused(load_files(&[(name, bytes)]), &[cause]);
    }
}

#[test]
fn a_folder_a_missing_file_and_an_oversized_file_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.obj");
    assert_refused(load(folder.path()), &["a folder"]);
    assert_refused(load(&path), &["is missing"]);
    File::create(&path).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert_refused(load(&path), &["the limit is 2048 MiB"]);
}

#[test]
fn a_file_cut_off_anywhere_is_called_truncated() {
    let sample = Sample::square();
    for (name, whole) in [("a.glb", sample.glb()), ("a.gltf", sample.gltf("a.bin"))] {
        for length in (4..whole.len()).step_by(7) {
            assert_refused(load_files(&[(name, &whole[..length])]), &["truncated"]);
        }
    }
}

#[test]
fn a_bad_external_buffer_is_named() {
    let sample = Sample::square();
    let text = sample.gltf("data.bin");
    assert_refused(load_files(&[("a.gltf", &text)]), &["`data.bin` is missing"]);
    for (bytes, cause) in [(LFS_POINTER, "Git LFS"), (&sample.buffer[..20], "truncated"), (b"", "empty")] {
        assert_refused(load_files(&[("a.gltf", &text), ("data.bin", bytes)]), &["`data.bin`", cause]);
    }
}

#[test]
fn a_buffer_at_a_url_is_never_fetched() {
    let text = Sample::square().gltf("https://example.invalid/data.bin");
    assert_refused(load_files(&[("a.gltf", &text)]), &["never fetched"]);
}

#[test]
fn a_fault_in_the_document_is_named() {
    for (pointer, value, cause) in [
        ("/scene", json!(3), "scene index 3 is out of range"),
        ("/scenes/0/nodes/0", json!(3), "node index 3 is out of range"),
        ("/nodes/0/mesh", json!(3), "mesh index 3 is out of range"),
        ("/nodes", json!([{ "children": [1] }, { "children": [0] }]), "cycle"),
        ("/nodes/0", json!({ "mesh": 0, "scale": [1e8, 1, 1] }), "from the origin"),
        ("/accessors/0/count", json!(3), "vertex index 3 is out of range"),
        ("/accessors/0/count", json!(5), "does not fit"),
        ("/accessors/0/count", json!(u32::MAX), "the limit is"),
        ("/accessors/1/count", json!(3 * MAX_TRIANGLES + 3), "the limit is"),
        ("/accessors/0/type", json!("VEC2"), "VEC2"),
        ("/accessors/0/bufferView", Value::Null, "no vertex data"),
        ("/bufferViews/0/byteOffset", json!(40), "past the end"),
    ] {
        let mut sample = Sample::square();
        *sample.json.pointer_mut(pointer).unwrap() = value;
        assert_refused(sample.load(), &[cause]);
    }
}

#[test]
fn a_vertex_that_is_not_finite_is_reported_with_its_node() {
    let mut sample = Sample::square();
    sample.buffer[..4].copy_from_slice(&f32::NAN.to_le_bytes());
    assert_refused(sample.load(), &["`Floor`", "not a finite number"]);
}

#[test]
fn too_many_instances_are_refused_before_a_buffer_is_opened() {
    let mut sample = Sample::square();
    let moves =
        sample.add("accessors", json!({ "componentType": 5126, "type": "VEC3", "count": MAX_TRIANGLES }));
    sample.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        json!(moves);
    assert_refused(load_files(&[("a.gltf", &sample.gltf("absent.bin"))]), &["counting every instance"]);
}

#[test]
fn a_hierarchy_that_doubles_at_every_level_is_refused() {
    let mut sample = Sample::square();
    sample.json["nodes"] =
        (1..64).map(|next| json!({ "children": [next, next] })).chain([json!({})]).collect();
    assert_refused(sample.load(), &["nodes, counting every instance"]);
}

#[test]
fn damaged_compressed_data_is_refused() {
    let mut draco = Sample::square();
    draco.primitive()["extensions"]["KHR_draco_mesh_compression"] =
        json!({ "bufferView": 0, "attributes": { "POSITION": 0 } });
    assert_refused(draco.load(), &["Draco"]);

    for (count, cause) in [(40_000, "meshopt"), (u32::MAX, "the limit is")] {
        let mut meshopt = Sample::square();
        meshopt.pack_with_meshopt("EXT_meshopt_compression", 1);
        meshopt.json["bufferViews"][2]["extensions"]["EXT_meshopt_compression"]["count"] = json!(count);
        assert_refused(meshopt.load(), &[cause]);
    }
}

#[test]
fn a_panic_in_a_decoder_becomes_an_error() {
    let error = guarded::<(), String>("Draco data", || panic!("a bug in the decoder")).unwrap_err();
    assert!(error.cause().starts_with("cannot decode Draco data"));
}

//! Damages good files at random. Loading may fail, but must not panic or break the contract.

use fastrand::Rng;
use serde_json::{Value, json};

use super::load_files;
use super::sample::Sample;

const ROUNDS: usize = 1500;

/// Loads `rounds` files, and checks that the damage was neither always fatal nor always harmless.
pub fn survive(name: &str, rounds: usize, mut damaged: impl FnMut(&mut Rng) -> Vec<u8>) {
    let mut rng = Rng::with_seed(1);
    let mut loaded = 0;
    for _ in 0..rounds {
        match load_files(&[(name, &damaged(&mut rng))]) {
            Ok(_) => loaded += 1,
            Err(error) => assert!(error.to_string().contains(name)),
        }
    }
    assert!((1..rounds).contains(&loaded), "{loaded} of {rounds} loaded");
}

pub fn overwrite_bytes(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..bytes.len());
        bytes[at] = if rng.bool() { rng.u8(..) } else { *rng.choice(b"0123456789-e./\\# \n").unwrap() };
    }
    bytes
}

fn change_numbers(value: &mut Value, rng: &mut Rng) {
    match value {
        Value::Object(fields) => fields.values_mut().for_each(|field| change_numbers(field, rng)),
        Value::Array(items) => items.iter_mut().for_each(|item| change_numbers(item, rng)),
        Value::Number(_) if rng.usize(..40) == 0 => {
            let odd = [json!(-1), json!(1e300), json!(u32::MAX), json!(u64::MAX), json!(5120), Value::Null];
            *value = if rng.bool() { json!(rng.u8(..8)) } else { rng.choice(odd).unwrap() };
        }
        _ => {}
    }
}

fn sample_with_many_features() -> Sample {
    let mut sample = Sample::square();
    let weights = sample.add_floats(&[[1.0, 0.0, 0.0, 0.0]; 4]);
    let binds = sample.add_floats(&[glam::Mat4::IDENTITY.to_cols_array()]);
    sample.pack_with_meshopt("EXT_meshopt_compression", 2);
    sample.json["accessors"][0]["sparse"] = json!({
        "count": 2, "indices": { "bufferView": 1, "componentType": 5121 }, "values": { "bufferView": 0 },
    });
    let attributes = json!({ "POSITION": 0, "JOINTS_0": weights, "WEIGHTS_0": weights });
    let strip = json!({ "attributes": attributes, "mode": 5, "targets": [{ "POSITION": 0 }] });
    sample.add("meshes", json!({ "primitives": [strip], "weights": [0.5] }));
    sample.json["skins"] = json!([{ "joints": [0], "inverseBindMatrices": binds }]);
    sample.json["nodes"] = json!([
        { "mesh": 0, "children": [1, 2], "rotation": [0, 0, 0, 1], "scale": [1, -1, 1] },
        { "mesh": 1, "skin": 0 },
        { "mesh": 1, "extensions": { "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } } } },
    ]);
    sample
}

#[test]
fn an_obj_with_random_bytes_changed_loads_soundly_or_is_refused() {
    let text = "o Café\nv 0 0 0\nv 3 0 0\nv 3 2 0\nv 2 2 0\nv 2 1 0.5\nv 1 1 0\nv 1 2 0\nv 0 2 0\n\
                f 1 2 3 4 \\\n5 6 7 8\ng a\nf -1/1 -2/1 -5//1 # b\ng b\nf 1 3 2 4 8 5\n";
    survive("a.obj", ROUNDS, |rng| overwrite_bytes(text.as_bytes(), rng));
}

#[test]
fn a_glb_with_random_bytes_changed_loads_soundly_or_is_refused() {
    let glb = sample_with_many_features().glb();
    survive("a.glb", ROUNDS, |rng| overwrite_bytes(&glb, rng));
}

#[test]
fn a_glb_with_random_numbers_changed_loads_soundly_or_is_refused() {
    survive("a.glb", ROUNDS, |rng| {
        let mut sample = sample_with_many_features();
        change_numbers(&mut sample.json, rng);
        sample.glb()
    });
}

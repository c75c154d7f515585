//! A small glTF file for tests to vary.

use serde_json::{Value, json};

use super::{Model, Result, load_files};

/// A document and its one buffer.
pub struct Sample {
    pub json: Value,
    pub buffer: Vec<u8>,
}

pub fn float_bytes(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Sample {
    /// The unit square, facing +Z, in a node called "Floor". Accessor 0 holds its corners in
    /// anticlockwise order, and accessor 1 its indices.
    pub fn square() -> Self {
        let json = json!({
            "asset": { "version": "2.0" },
            "scene": 0,
            "scenes": [{ "nodes": [0] }],
            "nodes": [{ "name": "Floor", "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [],
            "bufferViews": [],
            "buffers": [{}],
        });
        let mut sample = Self { json, buffer: Vec::new() };
        sample.add_floats(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]]);
        sample.add_indices(&[0, 1, 2, 0, 2, 3]);
        sample
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn add(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn add_view(&mut self, bytes: &[u8]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.buffer.len());
        self.add("bufferViews", view)
    }

    pub fn add_accessor(&mut self, bytes: &[u8], component_type: u32, shape: &str, count: usize) -> usize {
        let view = self.add_view(bytes);
        let accessor =
            json!({ "bufferView": view, "componentType": component_type, "type": shape, "count": count });
        self.add("accessors", accessor)
    }

    pub fn add_floats<const WIDTH: usize>(&mut self, elements: &[[f32; WIDTH]]) -> usize {
        let shape = if WIDTH == 16 { "MAT4".to_owned() } else { format!("VEC{WIDTH}") };
        self.add_accessor(&float_bytes(elements.as_flattened()), 5126, &shape, elements.len())
    }

    pub fn add_indices(&mut self, indices: &[u8]) -> usize {
        self.add_accessor(indices, 5121, "SCALAR", indices.len())
    }

    /// Stores the square's corners again as bytes, scaled by `size`, in a meshopt attribute stream.
    pub fn pack_with_meshopt(&mut self, extension: &str, size: u8) {
        // Each byte of the element in turn: a header for "stored whole", then 16 zigzag differences.
        let (up, down) = (2 * size, 2 * size - 1);
        let mut stream = vec![0xa0];
        for differences in [[0, up, 0, down], [0, 0, up, 0], [0; 4], [0; 4]] {
            stream.extend([3].into_iter().chain(differences).chain([0; 12]));
        }
        stream.extend([0; 32]);
        let accessor = self.add_accessor(&stream, 5121, "VEC3", 4);
        let view = self.json["bufferViews"].as_array_mut().unwrap().last_mut().unwrap();
        let packed = json!({
            "buffer": 0, "byteOffset": view["byteOffset"], "byteLength": stream.len(),
            "byteStride": 4, "count": 4, "mode": "ATTRIBUTES",
        });
        *view =
            json!({ "buffer": 1, "byteLength": 16, "byteStride": 4, "extensions": { extension: packed } });
        self.add("buffers", json!({ "byteLength": 16 }));
        self.primitive()["attributes"]["POSITION"] = json!(accessor);
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let (json, binary) = (text.len(), self.buffer.len());
        let header = [*b"glTF", word(2), word(28 + json + binary), word(json), *b"JSON"];
        [header.as_flattened(), &text, &word(binary), b"BIN\0", &self.buffer].concat()
    }

    /// The document alone, pointing at `uri` for its buffer.
    pub fn gltf(&self, uri: &str) -> Vec<u8> {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = json!(uri);
        serde_json::to_vec_pretty(&json).unwrap()
    }

    pub fn load(&self) -> Result<Model> {
        load_files(&[("level.glb", &self.glb())])
    }
}

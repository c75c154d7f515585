//! Gets the document out of a JSON or GLB file.

use std::ops::Range;

use serde_json::Value;

use super::schema::Document;
use crate::files::{Error, Result, decode};
use crate::scene::import::damaged;

const GLB_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// The document, and the binary chunk if there is one.
pub fn open(mut bytes: Vec<u8>, warnings: &mut Vec<String>) -> Result<(Document, Option<Vec<u8>>)> {
    let mut read = |json: &[u8]| {
        let text = decode(json)?;
        warnings.extend(text.warning);
        parse(&text.value)
    };
    if !bytes.starts_with(b"glTF") {
        return Ok((read(&bytes)?, None));
    }
    let declared = word(&bytes, 8)?;
    match word(&bytes, 4)? {
        2 => {}
        version => return Err(wrong_version(version)),
    }
    if bytes.len() < declared {
        return Err(damaged(format!(
            "the file is truncated: it has {} of its {declared} bytes",
            bytes.len()
        )));
    }
    let json = find_chunk(&bytes, *b"JSON")?.ok_or_else(|| damaged("the GLB file has no JSON chunk"))?;
    let mut text = bytes[json].to_vec();
    // The padding should be spaces, but some exporters use zeros.
    while text.pop_if(|last| *last == 0).is_some() {}
    let document = read(&text)?;
    let binary = find_chunk(&bytes, *b"BIN\0")?.map(|chunk| {
        bytes.truncate(chunk.end);
        bytes.drain(..chunk.start);
        bytes
    });
    Ok((document, binary))
}

fn word(bytes: &[u8], at: usize) -> Result<usize> {
    let word = bytes.get(at..).and_then(<[u8]>::first_chunk);
    Ok(u32::from_le_bytes(*word.ok_or_else(|| damaged("the file is truncated inside its header"))?) as usize)
}

fn find_chunk(bytes: &[u8], kind: [u8; 4]) -> Result<Option<Range<usize>>> {
    let mut header = GLB_HEADER_BYTES;
    while header + CHUNK_HEADER_BYTES <= bytes.len() {
        let start = header + CHUNK_HEADER_BYTES;
        let end = start.saturating_add(word(bytes, header)?);
        if end > bytes.len() {
            return Err(damaged("the file is truncated: a chunk runs past its end"));
        }
        if bytes[..start].ends_with(&kind) {
            return Ok(Some(start..end));
        }
        header = end;
    }
    Ok(None)
}

fn wrong_version(version: usize) -> Error {
    Error::new(format!("glTF version {version} is not supported")).remedy("export the level as glTF 2.0")
}

fn parse(text: &str) -> Result<Document> {
    let error = match serde_json::from_str(text) {
        Ok(document) => return Ok(document),
        Err(error) => error,
    };
    if let Ok(mut value) = serde_json::from_str::<Value>(text) {
        // Version 1 keeps its nodes by name, not in a list.
        if value["nodes"].is_object() {
            return Err(wrong_version(1));
        }
        forgive(&mut value);
        if let Ok(document) = serde_json::from_value(value) {
            return Ok(document);
        }
    }
    let cause = if error.is_eof() {
        "the file is truncated: its JSON ends early".to_owned()
    } else {
        format!("the file is not valid glTF: {error}")
    };
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = line_start + error.column().saturating_sub(1);
    Err(damaged(cause).at(text, at..at + 1))
}

/// Mends two habits of home-made exporters: `null` for an absent field, and `3.0` for an index.
fn forgive(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(forgive);
        }
        Value::Array(items) => items.iter_mut().for_each(forgive),
        Value::Number(number) => {
            if let Some(whole) = number.as_f64().filter(|&float| float == f64::from(float as u32)) {
                *number = (whole as u32).into();
            }
        }
        _ => {}
    }
}

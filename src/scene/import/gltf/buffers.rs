//! The bytes behind a document, loaded or unpacked when geometry first needs them.

use std::cell::OnceCell;

use draco_gltf::{MeshoptFilter, MeshoptMode, decode_data_uri, meshopt};

use super::schema::{Document, Meshopt, item};
use crate::files::{Error, Result};
use crate::scene::import::source::Source;
use crate::scene::import::{damaged, guarded};

/// A document with its data.
pub struct Buffers<'a> {
    pub document: &'a Document,
    source: &'a Source<'a>,
    binary_chunk: Option<Vec<u8>>,
    loaded: Vec<OnceCell<Vec<u8>>>,
    unpacked_views: Vec<OnceCell<Vec<u8>>>,
}

impl<'a> Buffers<'a> {
    pub fn new(document: &'a Document, source: &'a Source, binary_chunk: Option<Vec<u8>>) -> Self {
        let loaded = vec![OnceCell::new(); document.buffers.len()];
        let unpacked_views = vec![OnceCell::new(); document.buffer_views.len()];
        Self { document, source, binary_chunk, loaded, unpacked_views }
    }

    /// The bytes of a buffer view.
    pub fn view(&self, index: usize) -> Result<&[u8]> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        match &view.extensions.meshopt {
            Some(packed) => Ok(cached(&self.unpacked_views[index], || self.unpack(packed))?),
            None => self.slice(view.buffer, view.byte_offset, view.byte_length),
        }
    }

    fn unpack(&self, packed: &Meshopt) -> Result<Vec<u8>> {
        let stream = self.slice(packed.buffer, packed.byte_offset, packed.byte_length)?;
        let size = packed.count.saturating_mul(packed.byte_stride);
        self.source.spend(size as u64)?;
        guarded("meshopt data", || {
            let mode = MeshoptMode::from_name(&packed.mode)?;
            let filter = MeshoptFilter::from_name(packed.filter.as_deref().unwrap_or("NONE"))?;
            let mut bytes = vec![0; size];
            meshopt::decode_buffer_view(&mut bytes, stream, mode, filter, packed.count, packed.byte_stride)
                .map(|()| bytes)
        })
    }

    fn slice(&self, index: usize, offset: usize, length: usize) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let bytes = match (&buffer.uri, &self.binary_chunk) {
            (Some(uri), _) => cached(&self.loaded[index], || self.load(uri))?,
            (None, Some(chunk)) if index == 0 => chunk,
            (None, _) => return Err(damaged(format!("buffer {index} has no data"))),
        };
        // Some exporters count padding that they do not write.
        if bytes.len().next_multiple_of(4) < buffer.byte_length {
            let file = buffer.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
            let name = file.map_or_else(|| index.to_string(), |file| format!("`{file}`"));
            let (size, declared) = (bytes.len(), buffer.byte_length);
            return Err(damaged(format!(
                "buffer {name} is truncated: it has {size} of its {declared} bytes"
            )));
        }
        let slice = bytes.get(offset..offset.saturating_add(length));
        slice.ok_or_else(|| damaged(format!("a view runs past the end of buffer {index}")))
    }

    fn load(&self, uri: &str) -> Result<Vec<u8>> {
        if uri.starts_with("data:") {
            return guarded("an embedded buffer", || decode_data_uri(uri, None));
        }
        let name = unescape(uri).replace('\\', "/");
        if is_remote(&name) {
            return Err(Error::new(format!("the buffer `{uri}` is a URL, and buffers are never fetched"))
                .remedy("export as GLB, or save the buffer beside the mesh and put its file name in `uri`"));
        }
        let mut path = self.source.beside_mesh(&name);
        // Some exporters do not escape, so a `%20` may be part of the file's name.
        if !path.exists() && self.source.beside_mesh(uri).exists() {
            path = self.source.beside_mesh(uri);
        }
        let remedy = "copy it along with the .gltf file, or export as GLB, which is a single file";
        self.source.read(&path, &format!("the buffer `{name}`"), remedy)
    }
}

/// The cell's value, made now if this is its first use.
pub fn cached<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    if let Some(value) = cell.get() {
        return Ok(value);
    }
    let value = make()?;
    Ok(cell.get_or_init(|| value))
}

/// Undoes percent escapes, which are the same as in a plain data URI. Leaves a malformed name as it is.
fn unescape(uri: &str) -> String {
    let bytes = guarded("a file name", || decode_data_uri(&format!("data:,{uri}"), None));
    bytes.ok().and_then(|bytes| String::from_utf8(bytes).ok()).unwrap_or_else(|| uri.to_owned())
}

/// Whether it is a URL or a network share. A drive letter is neither.
fn is_remote(name: &str) -> bool {
    name.starts_with("//") || name.find(":/").is_some_and(|scheme_length| scheme_length > 1)
}

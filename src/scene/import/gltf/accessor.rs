//! Reads numbers in place, so that primitives that share one large accessor pay only for what they use.

use super::buffers::Buffers;
use super::schema::{self, item};
use crate::files::Result;
use crate::scene::import::{MAX_VERTICES, check_limit, damaged};

/// How one number is stored.
#[derive(Clone, Copy, PartialEq)]
enum Component {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Component {
    fn from_code(code: u32) -> Result<Self> {
        Ok(match code {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            // 5124 is signed and not allowed, but exporters use it for indices.
            5124 | 5125 => Self::U32,
            5126 => Self::F32,
            _ => return Err(damaged(format!("component type {code} is not one of glTF 2.0's"))),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, bytes: &[u8], normalized: bool) -> f64 {
        let (value, largest) = match self {
            Self::I8 => (f64::from(bytes[0] as i8), f64::from(i8::MAX)),
            Self::U8 => (f64::from(bytes[0]), f64::from(u8::MAX)),
            Self::I16 => (f64::from(i16::from_le_bytes([bytes[0], bytes[1]])), f64::from(i16::MAX)),
            Self::U16 => (f64::from(u16::from_le_bytes([bytes[0], bytes[1]])), f64::from(u16::MAX)),
            Self::U32 => return f64::from(u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
            Self::F32 => return f64::from(f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])),
        };
        if normalized { (value / largest).max(-1.0) } else { value }
    }
}

/// A list of elements, each a fixed count of numbers, checked to lie inside its bytes.
pub struct Accessor<'a> {
    pub count: usize,
    /// Without bytes, every number is zero.
    bytes: Option<&'a [u8]>,
    stride: usize,
    component: Component,
    normalized: bool,
    /// The rising indices of elements that are replaced, and their replacements.
    sparse: Option<Box<[Accessor<'a>; 2]>>,
}

/// What an accessor's elements look like.
#[derive(Clone, Copy)]
pub struct Layout {
    pub count: usize,
    /// How many numbers an element has.
    pub width: usize,
    pub component_type: u32,
    pub normalized: bool,
}

impl<'a> Accessor<'a> {
    /// Opens one of the document's accessors, whose elements must have `width` numbers.
    pub fn open(buffers: &'a Buffers, index: usize, width: usize) -> Result<Self> {
        let schema::Accessor { buffer_view, byte_offset, component_type, normalized, count, shape, sparse } =
            item(&buffers.document.accessors, index, "accessor")?;
        if !matches!((shape.as_str(), width), ("SCALAR", 1) | ("VEC3", 3) | ("VEC4", 4) | ("MAT4", 16)) {
            return Err(damaged(format!("accessor {index} is a {shape} where {width} numbers are needed")));
        }
        let in_view = |view: usize, offset: usize, layout| {
            let bytes = buffers.view(view)?.get(offset..).unwrap_or_default();
            Self::new(Some(bytes), buffers.document.buffer_views[view].byte_stride, layout)
        };
        let layout =
            Layout { count: *count, width, component_type: *component_type, normalized: *normalized };
        let mut accessor = match buffer_view {
            Some(view) => in_view(*view, *byte_offset, layout)?,
            None => Self::new(None, 0, layout)?,
        };
        if let Some(schema::Sparse { count, indices, values }) = sparse {
            let index_layout =
                Layout { count: *count, width: 1, component_type: indices.component_type, normalized: false };
            accessor.sparse = Some(Box::new([
                in_view(indices.buffer_view, indices.byte_offset, index_layout)?,
                in_view(values.buffer_view, values.byte_offset, Layout { count: *count, ..layout })?,
            ]));
        }
        Ok(accessor)
    }

    /// An accessor over `bytes`. A `stride` of zero means tightly packed.
    pub fn new(bytes: Option<&'a [u8]>, stride: usize, layout: Layout) -> Result<Self> {
        let Layout { count, width, component_type, normalized } = layout;
        check_limit(count, MAX_VERTICES, "vertices")?;
        let component = Component::from_code(component_type)?;
        let element = width * component.size();
        let stride = if stride == 0 { element } else { stride };
        let end = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(element));
        if stride < element || bytes.is_some_and(|bytes| bytes.len() < end) {
            return Err(damaged(format!("an accessor of {count} elements does not fit in its buffer view")));
        }
        Ok(Self { count, bytes, stride, component, normalized, sparse: None })
    }

    /// Whether the file gives no value at all.
    pub fn is_blank(&self) -> bool {
        self.bytes.is_none() && self.sparse.is_none()
    }

    /// The element at `index`, which must be below `count`. `WIDTH` is the width it was opened with.
    pub fn get<const WIDTH: usize>(&self, index: usize) -> [f64; WIDTH] {
        if let Some([indices, values]) = self.sparse.as_deref()
            && let Some(entry) = indices.search(index as f64)
        {
            return values.get(entry);
        }
        let Some(bytes) = self.bytes else { return [0.0; WIDTH] };
        let element = &bytes[index * self.stride..];
        std::array::from_fn(|at| self.component.read(&element[at * self.component.size()..], self.normalized))
    }

    /// Finds a value in a rising list of scalars.
    fn search(&self, wanted: f64) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            let [value] = self.get(middle);
            match value.total_cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle,
            }
        }
        None
    }
}

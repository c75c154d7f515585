//! CSV records that know their place in the text, so that errors can mark a cell.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use crate::files::Error;

/// One row of cells.
pub struct Record<'a> {
    text: &'a str,
    span: Range<usize>,
    delimiter: u8,
    cells: StringRecord,
}

/// The records of `text` from the byte `start` on.
pub fn records(text: &str, start: usize, delimiter: u8) -> impl Iterator<Item = Record<'_>> {
    let mut reader = (ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter))
        .from_reader(&text.as_bytes()[start..]);
    let mut end = start;
    std::iter::from_fn(move || {
        let mut cells = StringRecord::with_capacity(128, 16);
        // A flexible reader of valid UTF-8 in memory has no way to fail.
        reader.read_record(&mut cells).ok().filter(|&found| found)?;
        let from = text.len() - text[end..].trim_start_matches(['\n', '\r']).len();
        end = start + reader.position().byte() as usize;
        let span = from..from + text[from..end].trim_end_matches(['\n', '\r']).len();
        Some(Record { text, span, delimiter, cells })
    })
}

impl Record<'_> {
    /// How many cells there are, empty ones included.
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// A cell without spaces or quotes around it. Beyond the row's end it is empty.
    pub fn cell(&self, at: usize) -> &str {
        let is_padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\'' | '\u{feff}' | '\u{200b}');
        self.cells.get(at).unwrap_or("").trim_matches(is_padding)
    }

    /// The character between cells.
    pub fn delimiter(&self) -> u8 {
        self.delimiter
    }

    /// The cell whose quotation mark is never closed, and which so swallows the rows below.
    pub fn unclosed_cell(&self) -> Option<usize> {
        let raw = &self.text[self.span.clone()];
        let is_open = raw.contains('\n') && raw.matches('"').count() % 2 == 1;
        is_open.then(|| self.width() - 1)
    }

    /// Points `error` at a cell, or at the row's end if it has no such cell.
    pub fn mark(&self, at: usize, error: Error) -> Error {
        let mut quoted = false;
        let mut cells = self.text.as_bytes()[self.span.clone()].split(|&byte| {
            quoted ^= byte == b'"';
            !quoted && byte == self.delimiter
        });
        let offset: usize = cells.by_ref().take(at).map(|cell| cell.len() + 1).sum();
        let start = (self.span.start + offset).min(self.span.end);
        error.at(self.text, start..start + cells.next().map_or(0, <[u8]>::len))
    }
}

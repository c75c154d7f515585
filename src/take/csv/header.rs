//! Finding a take's header, its delimiter and its columns.

use std::cmp::Reverse;
use std::ops::Range;

use super::table::{Record, records};
use crate::files::{Error, Result, nearest_name};

/// How many lines of titles and comments may come before the header.
const MOST_LINES_ABOVE: usize = 200;
/// A longer line is not taken for a header.
const LONGEST_HEADER_BYTES: usize = 1 << 16;
const EXAMPLE: &str = "t,x,y,z,facing,yaw,pitch,zoom,cut";

/// A column that Boomlab reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Column {
    T,
    X,
    Y,
    Z,
    Yaw,
    Pitch,
    Facing,
    Zoom,
    Cut,
    SceneT,
    CameraMode,
    CameraSide,
    BodyHeight,
}

impl Column {
    const REQUIRED: [Self; 6] = [Self::T, Self::X, Self::Y, Self::Z, Self::Yaw, Self::Pitch];
    const OPTIONAL: [Self; 7] = [
        Self::Facing,
        Self::Zoom,
        Self::Cut,
        Self::SceneT,
        Self::CameraMode,
        Self::CameraSide,
        Self::BodyHeight,
    ];

    /// Its name in a header.
    pub fn name(self) -> &'static str {
        [
            "t",
            "x",
            "y",
            "z",
            "yaw",
            "pitch",
            "facing",
            "zoom",
            "cut",
            "scene_t",
            "camera_mode",
            "camera_side",
            "body_height",
        ][self as usize]
    }

    /// Its unit, and other ways to write that.
    fn units(self) -> &'static [&'static str] {
        match self {
            Self::T | Self::SceneT => &["seconds", "s", "sec"],
            Self::X | Self::Y | Self::Z | Self::Zoom | Self::BodyHeight => &["metres", "m", "meters"],
            // The last is what a legacy encoding's ° is read as.
            Self::Yaw | Self::Pitch | Self::Facing => &["degrees", "deg", "°", "\u{fffd}"],
            Self::Cut => &["0/1", "bool"],
            Self::CameraMode => &["text", "name"],
            Self::CameraSide => &["1/-1", "±1"],
        }
    }

    /// Whether `heading` is likely a slip for this column. Logs have many a `camera_x` and `mode` of their own, so for
    /// the rig's columns it has to be very near.
    fn is_misspelt_as(self, heading: &str) -> bool {
        match self {
            Self::CameraMode | Self::CameraSide | Self::BodyHeight => {
                strsim::damerau_levenshtein(&heading.to_lowercase(), self.name()) <= 1
            }
            _ => nearest_name(heading, [self.name()]).is_some(),
        }
    }

    /// The column that a heading such as `Yaw (deg)` names, and the unit that it gives.
    fn named(heading: &str) -> Option<(Self, String)> {
        let heading = heading.trim_start_matches(['#', '/']).to_lowercase();
        let (name, unit) = heading.split_once(['(', '[']).unwrap_or((&heading, ""));
        let letters = |name: &str| name.replace([' ', '_', '-'], "");
        let name = letters(name.trim());
        let column =
            Self::REQUIRED.into_iter().chain(Self::OPTIONAL).find(|column| letters(column.name()) == name)?;
        Some((column, unit.trim_matches([')', ']', ' ']).to_owned()))
    }
}

/// The layout of a take file.
pub struct Header {
    /// The header's bytes in the text.
    pub line: Range<usize>,
    /// The character between cells.
    pub delimiter: u8,
    /// Points out a heading that is not read, but looks like an optional column that is missing.
    pub warning: Option<String>,
    width: usize,
    places: [Option<usize>; 13],
}

impl Header {
    /// Takes the first of the lines that name the most required columns, and for choice not a comment.
    pub fn find(text: &str) -> Result<Self> {
        let lines = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some(*end - line.len()..*end)
        });
        let (line, record, _) = (lines.take(MOST_LINES_ABOVE + 1))
            .filter(|line| line.len() <= LONGEST_HEADER_BYTES)
            .flat_map(|line| b",;\t|".map(|delimiter| (line.clone(), delimiter)))
            .filter_map(|(line, delimiter)| {
                let record = records(&text[..line.end], line.start, delimiter).next()?;
                let named: Vec<_> =
                    (0..record.width()).filter_map(|at| Column::named(record.cell(at))).collect();
                let count = Column::REQUIRED
                    .iter()
                    .filter(|&&wanted| named.iter().any(|found| found.0 == wanted))
                    .count();
                (count >= 2).then_some((line, record, count))
            })
            .min_by_key(|(_, record, count)| (Reverse(*count), record.cell(0).starts_with(['#', '/'])))
            .ok_or_else(|| {
                Error::new("the take has no header row")
                    .at(text, 0..text.len())
                    .remedy(format!("name the columns above the numbers, with commas between: `{EXAMPLE}`"))
            })?;
        let places = places(&record)?;
        let header = Self {
            line,
            delimiter: record.delimiter(),
            warning: misspelt(&record, &places),
            width: record.width(),
            places,
        };
        match Column::REQUIRED.into_iter().find(|&column| header.place(column).is_none()) {
            Some(column) => Err(header.missing(column, text, &record)),
            None => Ok(header),
        }
    }

    /// Which cell of a row holds `column`.
    pub fn place(&self, column: Column) -> Option<usize> {
        self.places[column as usize]
    }

    /// False for an empty row or a comment, and an error for a row that does not fit the header.
    pub fn holds_data(&self, record: &Record<'_>) -> Result<bool> {
        let (width, expected) = (record.width(), self.width);
        if let Some(at) = record.unclosed_cell() {
            return Err(
                record.mark(at, Error::new("a quotation mark is never closed").remedy("close or remove it"))
            );
        }
        let Some(last_filled) = (0..width).rfind(|&at| !record.cell(at).is_empty()) else { return Ok(false) };
        if self.is_comment(record) {
            return Ok(false);
        }
        let (at, remedy) = if last_filled >= expected {
            (expected, "name every column; with decimal commas, put semicolons between the cells")
        } else if self.places.iter().flatten().any(|&at| at >= width) {
            (width, "fill in the row, or remove it if it is a note or was cut off")
        } else {
            return Ok(true);
        };
        let cause = format!("the header has {expected} cells, but this row has {width}");
        Err(record.mark(at, Error::new(cause).remedy(remedy)))
    }

    /// A row of full width may start with `#` without being a comment: `#N/A`, or an ID in another column.
    fn is_comment(&self, record: &Record<'_>) -> bool {
        let first = record.cell(0);
        first.strip_prefix('#').or_else(|| first.strip_prefix("//")).is_some_and(|rest| {
            let is_spreadsheet_error = rest.starts_with(|c: char| c.is_alphabetic() || c == '#');
            record.width() != self.width || (self.places.contains(&Some(0)) && !is_spreadsheet_error)
        })
    }

    fn missing(&self, column: Column, text: &str, record: &Record<'_>) -> Error {
        let name = column.name();
        let error = Error::new(format!("missing column `{name}`"));
        let resembles = |&at: &usize| {
            let heading = record.cell(at).to_lowercase();
            let has_word =
                heading.split(['_', '.', ' ']).any(|word| word == name || (name, word) == ("t", "time"));
            !self.places.contains(&Some(at)) && (has_word || nearest_name(&heading, [name]).is_some())
        };
        match (0..self.width).find(resembles) {
            Some(at) => record.mark(at, error.remedy(format!("if this is it, rename it to `{name}`"))),
            None => {
                error.at(text, self.line.clone()).remedy("a take needs `t`, `x`, `y`, `z`, `yaw` and `pitch`")
            }
        }
    }
}

fn places(record: &Record<'_>) -> Result<[Option<usize>; 13]> {
    let mut places = [None; 13];
    for at in 0..record.width() {
        let Some((column, unit)) = Column::named(record.cell(at)) else { continue };
        let (name, units) = (column.name(), column.units());
        if places[column as usize].replace(at).is_some() {
            let error = Error::new(format!("the column `{name}` appears twice"));
            return Err(record.mark(at, error.remedy("remove or rename one")));
        }
        if !unit.is_empty() && !units.contains(&unit.as_str()) {
            let error = Error::new(format!("`{name}` must be in {}, not `{unit}`", units[0]));
            return Err(record.mark(at, error.remedy(format!("convert the column, and call it `{name}`"))));
        }
    }
    Ok(places)
}

fn misspelt(record: &Record<'_>, places: &[Option<usize>]) -> Option<String> {
    let unread = (0..record.width()).filter(|&at| !places.contains(&Some(at))).map(|at| record.cell(at));
    unread
        .flat_map(|heading| Column::OPTIONAL.map(|column| (heading, column)))
        .find(|&(heading, column)| places[column as usize].is_none() && column.is_misspelt_as(heading))
        .map(|(heading, column)| {
            format!("The column `{heading}` is ignored. Did you mean `{}`?", column.name())
        })
}

//! Numbers as spreadsheets write them around the world.

use std::borrow::Cow;
use std::str::FromStr;

use super::header::Column;
use super::table::Record;
use crate::files::{Error, Result};

/// The largest position, angle or zoom.
const LARGEST_VALUE: f64 = 1e6;
/// The largest clock reading, which leaves room for Unix times.
const LARGEST_TIME: f64 = 1e13;
const PLAIN_NUMBERS: &str = "write numbers such as `1234.5`, without units or thousands separators";

/// Reads the numbers of one file, which must agree on their decimal mark.
#[derive(Default)]
pub struct Numbers {
    mark: Mark,
}

#[derive(Default)]
enum Mark {
    #[default]
    Unseen,
    /// Seen only in numbers such as `1,234`, where it may group thousands. The error is for the first.
    Doubtful(char, Error),
    Decimal(char),
}

impl Numbers {
    /// The finite number in a cell.
    pub fn read<T: FromStr + Into<f64> + Copy>(
        &mut self,
        record: &Record<'_>,
        at: usize,
        column: Column,
    ) -> Result<T> {
        let (cell, name) = (record.cell(at), column.name());
        let limit = if matches!(column, Column::T | Column::SceneT) { LARGEST_TIME } else { LARGEST_VALUE };
        let error = match plain(cell).parse::<T>() {
            Ok(value) if value.into().abs() <= limit => return self.note_mark(record, at).map(|()| value),
            Ok(value) if value.into().is_finite() => {
                Error::new(format!("`{name}` is {cell}, beyond the limit of ±{limit:e}"))
                    .remedy("check that the take is in metres, seconds and degrees")
            }
            Ok(_) => Error::new(format!("`{name}` is {cell}, which is not a finite number"))
                .remedy("correct the value, or remove the row"),
            Err(_) if cell.is_empty() => {
                Error::new(format!("`{name}` is empty")).remedy("fill it in, or remove the row")
            }
            Err(_) => {
                Error::new(format!("`{name}` is `{cell}`, which is not a number")).remedy(PLAIN_NUMBERS)
            }
        };
        Err(record.mark(at, error))
    }

    /// Fails if no number in the file settled what its mark means.
    pub fn finish(self) -> Result<()> {
        if let Mark::Doubtful(_, error) = self.mark { Err(error) } else { Ok(()) }
    }

    fn note_mark(&mut self, record: &Record<'_>, at: usize) -> Result<()> {
        let cell = record.cell(at);
        let Some((whole, fraction)) = cell.split_once(['.', ',']) else { return Ok(()) };
        let mark = char::from(cell.as_bytes()[whole.len()]);
        let usual_mark = if record.delimiter() == b';' { ',' } else { '.' };
        let digits = whole.trim_start_matches(|c: char| !c.is_ascii_digit());
        let may_group = (1..=3).contains(&digits.len()) && !digits.starts_with('0') && fraction.len() == 3;
        match self.mark {
            Mark::Doubtful(seen, _) | Mark::Decimal(seen) if seen != mark => {
                let error = Error::new(format!("`{cell}` has `{mark}`, but earlier numbers have `{seen}`"));
                return Err(record
                    .mark(at, error.remedy("use one decimal mark throughout, and no thousands separators")));
            }
            _ if mark == usual_mark || !may_group => self.mark = Mark::Decimal(mark),
            Mark::Unseen => {
                let error =
                    Error::new(format!("`{cell}` is ambiguous: `{mark}` may mark decimals or thousands"));
                let remedy = format!("write `{whole}{usual_mark}{fraction}` or `{whole}{fraction}`");
                self.mark = Mark::Doubtful(mark, record.mark(at, error.remedy(remedy)));
            }
            Mark::Doubtful(..) | Mark::Decimal(_) => {}
        }
        Ok(())
    }
}

/// A number with a decimal point and an ASCII minus.
pub fn plain(cell: &str) -> Cow<'_, str> {
    if cell.is_ascii() && !cell.contains(',') {
        Cow::Borrowed(cell)
    } else {
        Cow::Owned(cell.replace(',', ".").replace(['−', '–'], "-"))
    }
}

/// The `cut` in a cell. An empty one is no cut.
pub fn flag(record: &Record<'_>, at: usize) -> Result<bool> {
    let cell = record.cell(at);
    let is_one_of = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(cell));
    let number = plain(cell).parse::<f32>();
    if number == Ok(0.0) || is_one_of(&["", "false", "no"]) {
        Ok(false)
    } else if number == Ok(1.0) || is_one_of(&["true", "yes"]) {
        Ok(true)
    } else {
        let error = Error::new(format!("`cut` is `{cell}`, which is neither 0 nor 1"));
        Err(record.mark(at, error.remedy("write 1 in a row reached by a teleport, and 0 in the others")))
    }
}

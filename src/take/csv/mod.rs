//! Takes as CSV, from Boomlab, a game's log or a spreadsheet.

mod header;
mod number;
mod table;
#[cfg(test)]
mod tests;

use std::fmt::Write;

use glam::Vec3;

use self::header::{Column, Header};
use self::number::Numbers;
use self::table::Record;
use super::Row;
use crate::files::{Error, Result, Source};

/// The largest take file: room for an hour at 240 rows a second.
pub const MAX_BYTES: u64 = 128 << 20;
/// The longest take.
pub const MAX_SECONDS: f64 = 3600.0;

/// Reads at least one row, with `t` counted from the first; and a warning, if a column looks misspelt.
///
/// # Errors
///
/// If a column or a value is missing, unreadable, ambiguous or out of range, or time runs backwards.
pub fn parse(source: &Source) -> Result<(Vec<Row>, Option<String>)> {
    let read = |header: Header| Ok((read_rows(&source.text, &header)?, header.warning));
    Header::find(&source.text).and_then(read).map_err(|error| error.in_file(&source.name))
}

fn read_rows(text: &str, header: &Header) -> Result<Vec<Row>> {
    let mut numbers = Numbers::default();
    let mut rows: Vec<Row> = Vec::new();
    let mut first_t = None;
    for record in table::records(text, header.line.end, header.delimiter) {
        if !header.holds_data(&record)? {
            continue;
        }
        let mut row = read_row(header, &record, &mut numbers)?;
        row.t = since(*first_t.get_or_insert(row.t), row.t);
        if header.place(Column::SceneT).is_none() {
            row.scene_t = row.t;
        }
        if let Some(error) = time_fault(rows.last().map_or(0.0, |last| last.t), row.t) {
            return Err(record.mark(header.place(Column::T).unwrap_or(0), error));
        }
        rows.push(row);
    }
    numbers.finish()?;
    if rows.is_empty() {
        let error = Error::new("the take has no rows").remedy("add at least one row below the header");
        return Err(error.at(text, header.line.clone()));
    }
    Ok(rows)
}

/// Subtracting Unix times leaves noise below a microsecond, which is rounded away.
fn since(first: f64, t: f64) -> f64 {
    if first == 0.0 { t } else { ((t - first) * 1e6).round() / 1e6 }
}

fn time_fault(previous: f64, t: f64) -> Option<Error> {
    if t < previous {
        Some(
            Error::new("time runs backwards")
                .remedy("sort the rows by `t`, or split the file where the clock restarts"),
        )
    } else if t > MAX_SECONDS {
        Some(
            Error::new(format!("the take is longer than the limit of {MAX_SECONDS} seconds"))
                .remedy("give `t` in seconds, not milliseconds or frames, or trim the take"),
        )
    } else {
        None
    }
}

fn read_row(header: &Header, record: &Record<'_>, numbers: &mut Numbers) -> Result<Row> {
    let mut time =
        |column| header.place(column).map_or(Ok(0.0), |at| numbers.read::<f64>(record, at, column));
    let (t, scene_t) = (time(Column::T)?, time(Column::SceneT)?);
    let mut value =
        |column| header.place(column).map_or(Ok(0.0), |at| numbers.read::<f32>(record, at, column));
    Ok(Row {
        t,
        scene_t,
        feet: Vec3::new(value(Column::X)?, value(Column::Y)?, value(Column::Z)?),
        facing: value(Column::Facing)?,
        yaw: value(Column::Yaw)?,
        pitch: value(Column::Pitch)?,
        zoom: value(Column::Zoom)?,
        cut: header.place(Column::Cut).map_or(Ok(false), |at| number::flag(record, at))?,
    })
}

/// The rows as CSV: times to a microsecond, all else exactly, and `scene_t` only if it differs from `t`.
pub fn write(rows: &[Row]) -> String {
    let microseconds = |seconds: f64| (seconds * 1e6).round();
    let has_scene_t = rows.iter().any(|row| microseconds(row.scene_t) != microseconds(row.t));
    let mut text = String::from("t,x,y,z,facing,yaw,pitch,zoom,cut");
    text += if has_scene_t { ",scene_t\n" } else { "\n" };
    // Writing to a `String` cannot fail.
    for row in rows {
        let _ = write!(text, "{}", microseconds(row.t) / 1e6);
        for value in [row.feet.x, row.feet.y, row.feet.z, row.facing, row.yaw, row.pitch, row.zoom] {
            let is_tiny = value != 0.0 && value.abs() < 1e-4;
            let _ = if is_tiny { write!(text, ",{value:e}") } else { write!(text, ",{value}") };
        }
        text += if row.cut { ",1" } else { ",0" };
        if has_scene_t {
            let _ = write!(text, ",{}", microseconds(row.scene_t) / 1e6);
        }
        text.push('\n');
    }
    text
}

//! Takes as CSV, from Boomlab, a game's log or a spreadsheet.

mod header;
mod number;
mod rig;
mod table;
#[cfg(test)]
mod tests;

use glam::Vec3;

use self::header::{Column, Header};
use self::number::Numbers;
use self::table::Record;
use super::{Conversion, ModeName, Row};
use crate::camera::Side;
use crate::files::{Error, Result, Source, csv_text};

/// The largest take file: room for an hour at 240 rows a second.
pub const MAX_BYTES: u64 = 128 << 20;
/// The longest take, in seconds.
pub const MAX_SECONDS: f64 = 3600.0;

/// Reads at least one row, with `t` counted from the first; and a warning, if the file has stray bytes or a
/// column looks misspelt.
///
/// # Errors
///
/// If a column or a value is missing, unreadable, ambiguous or out of range, or time runs backwards.
pub fn parse(source: &Source) -> Result<(Vec<Row>, Option<String>)> {
    parse_log(source, &Conversion::default())
}

pub fn parse_log(source: &Source, conversion: &Conversion) -> Result<(Vec<Row>, Option<String>)> {
    let read = |header: Header| {
        let warnings = source.warning.iter().chain(&header.warning).cloned();
        Ok((
            read_rows(&source.text, &header, conversion)?,
            warnings.reduce(|first, next| format!("{first}; {next}")),
        ))
    };
    Header::find(&source.text).and_then(read).map_err(|error| error.in_file(&source.name))
}

fn read_rows(text: &str, header: &Header, conversion: &Conversion) -> Result<Vec<Row>> {
    let (mut numbers, mut modes) = (Numbers::default(), rig::Modes::default());
    let mut rows: Vec<Row> = Vec::new();
    let mut first_t = None;
    for record in table::records(text, header.line.end, header.delimiter) {
        if !header.holds_data(&record)? {
            continue;
        }
        let mut row = read_row(header, &record, &mut numbers)?;
        row.mode =
            header.place(Column::CameraMode).map_or(Ok(ModeName::BASE), |at| modes.read(&record, at))?;
        row.side = header.place(Column::CameraSide).map_or(Ok(Side::Own), |at| rig::side(&record, at))?;
        row.body_height = header
            .place(Column::BodyHeight)
            .map_or(Ok(None), |at| rig::body_height(&record, at, &mut numbers, conversion.metres_per_unit))?;
        row.t = since(*first_t.get_or_insert(row.t), row.t);
        if header.place(Column::SceneT).is_none() {
            row.scene_t = row.t;
        }
        if *conversion != Conversion::default() {
            row = conversion.row(row);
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
    } else if rows.len() > 2 && rows[rows.len() - 1].t == 0.0 {
        let error = Error::new("every row has the same `t`, as if it were the frame's length");
        return Err(error.remedy("log the running time in seconds").at(text, header.line.clone()));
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
                .remedy("sort the rows by `t`, or split the file where the clock restarts; `t` is the running time, not the frame's length"),
        )
    } else if t > MAX_SECONDS {
        Some(
            Error::new(format!("the take is longer than the limit of {MAX_SECONDS} seconds"))
                .remedy("give `t` in seconds, or trim the take; --log-rate converts milliseconds and frames"),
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
        facing_unknown: header.place(Column::Facing).is_none(),
        ..Row::default()
    })
}

/// The rows as CSV: times to a microsecond, and all else exactly. The columns after `cut` are there only if they
/// say something.
pub fn write(rows: &[Row]) -> String {
    /// A heading, whether a row needs it, and its cell.
    type Field = (&'static str, fn(&Row) -> bool, fn(&Row) -> String);
    fn time(seconds: f64) -> String {
        ((seconds * 1e6).round() / 1e6).to_string()
    }
    fn exact(value: f32) -> String {
        if value != 0.0 && value.abs() < 1e-4 { format!("{value:e}") } else { value.to_string() }
    }
    let fields: [Field; 13] = [
        ("t", |_| true, |row| time(row.t)),
        ("x", |_| true, |row| exact(row.feet.x)),
        ("y", |_| true, |row| exact(row.feet.y)),
        ("z", |_| true, |row| exact(row.feet.z)),
        ("facing", |row| !row.facing_unknown, |row| exact(row.facing)),
        ("yaw", |_| true, |row| exact(row.yaw)),
        ("pitch", |_| true, |row| exact(row.pitch)),
        ("zoom", |_| true, |row| exact(row.zoom)),
        ("cut", |_| true, |row| u8::from(row.cut).to_string()),
        ("scene_t", |row| time(row.scene_t) != time(row.t), |row| time(row.scene_t)),
        ("camera_mode", |row| !row.mode.is_base(), |row| csv_text(row.mode.as_str()).into_owned()),
        ("camera_side", |row| row.side != Side::Own, |row| row.side.sign().to_string()),
        (
            "body_height",
            |row| row.body_height.is_some(),
            |row| row.body_height.map(exact).unwrap_or_default(),
        ),
    ];
    let fields: Vec<_> = fields.iter().filter(|(_, is_needed, _)| rows.iter().any(is_needed)).collect();
    let line = |cell: &dyn Fn(&Field) -> String| {
        fields.iter().map(|field| cell(field)).collect::<Vec<_>>().join(",") + "\n"
    };
    let mut text = line(&|field| field.0.to_owned());
    text.extend(rows.iter().map(|row| line(&|field| field.2(row))));
    text
}

//! The cells that drive the rig: mode, side and body height.

use super::header::Column;
use super::number::Numbers;
use super::table::Record;
use crate::camera::Side;
use crate::files::{Error, Result};
use crate::take::ModeName;

const MOST_MODES: usize = 256;
const TALLEST: f32 = 50.0;

/// The modes that one file has named so far.
#[derive(Default)]
pub struct Modes(Vec<ModeName>);

impl Modes {
    pub fn read(&mut self, record: &Record<'_>, at: usize) -> Result<ModeName> {
        let cell = record.cell(at);
        if let Some(&known) = self.0.iter().find(|known| known.as_str() == cell) {
            return Ok(known);
        }
        if self.0.len() == MOST_MODES {
            let error = Error::new(format!("`camera_mode` has over {MOST_MODES} different names"));
            return Err(record.mark(at, error.remedy("write a mode's name, or nothing for the base")));
        }
        self.0.push(ModeName::new(cell));
        Ok(self.0[self.0.len() - 1])
    }
}

/// An empty cell is the profile's own side.
pub fn side(record: &Record<'_>, at: usize) -> Result<Side> {
    match super::number::plain(record.cell(at)).parse::<f32>() {
        _ if record.cell(at).is_empty() => Ok(Side::Own),
        Ok(1.0) => Ok(Side::Own),
        Ok(-1.0) => Ok(Side::Other),
        _ => {
            let error =
                Error::new(format!("`camera_side` is `{}`, which is neither 1 nor -1", record.cell(at)));
            Err(record.mark(at, error.remedy("write 1 for the profile's own shoulder, and -1 for the other")))
        }
    }
}

/// An empty cell is a standing character.
pub fn body_height(
    record: &Record<'_>,
    at: usize,
    numbers: &mut Numbers,
    metres_per_unit: f32,
) -> Result<Option<f32>> {
    if record.cell(at).is_empty() {
        return Ok(None);
    }
    let height: f32 = numbers.read(record, at, Column::BodyHeight)?;
    let metres = height * metres_per_unit;
    if metres > 0.0 && metres <= TALLEST {
        return Ok(Some(height));
    }
    let error = Error::new(format!("`body_height` is {metres}, and must be above 0 and at most {TALLEST}"));
    Err(record.mark(at, error.remedy("give the character's whole height, in metres")))
}

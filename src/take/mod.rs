//! Takes: what the player did over time.

mod convert;
mod csv;
mod filed;
mod mode_name;
mod play;
mod row;
mod stage;
#[cfg(test)]
mod tests;
mod tour;

use std::path::{Path, PathBuf};

use crate::camera::shortest_turn;
use crate::files::{self, Result, Source};
pub use convert::{Axes, Conversion, Engine};
pub use csv::MAX_SECONDS;
pub use filed::home_of;
pub use mode_name::ModeName;
pub use play::{Intent, Player};
pub use row::Row;
pub use stage::Stage;
pub use tour::{Temper, Tour};

/// The rate of live play and of scripts, in frames a second.
pub const HZ: f64 = 60.0;
/// A frame this near a row, in seconds, is at that row. Files round their times.
const SAME_TIME: f64 = 2e-5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Take {
    pub name: String,
    /// What to watch, and which settings matter.
    pub caption: String,
    /// A preset that does badly on it.
    pub fails: Option<String>,
    /// A preset that has the modes and assists that it is about.
    pub shown_by: Option<String>,
    /// The take was played from a scene's script.
    pub is_scripted: bool,
    /// Where it was read from.
    pub file: Option<PathBuf>,
    /// How its file was converted as it was read.
    pub conversion: Conversion,
    /// What looks wrong with its file.
    pub warning: Option<String>,
    /// The rows in order of time, from zero. There is always at least one.
    pub rows: Vec<Row>,
}

impl Take {
    /// A take of `rows`, with time counted from the first.
    pub fn new(name: impl Into<String>, mut rows: Vec<Row>) -> Self {
        let start = rows.first().map_or(0.0, |row| row.t);
        for row in &mut rows {
            row.t -= start;
        }
        Self { name: name.into(), rows, ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let take = Self::parse(&files::stem(path), &Source::read(path, csv::MAX_BYTES)?)?;
        Ok(Self { file: Some(files::absolute(path)), ..take })
    }

    /// A converted log is no longer what its file holds, so it has none.
    pub fn read_log(path: &Path, conversion: &Conversion) -> Result<Self> {
        if *conversion == Conversion::default() {
            return Self::read(path);
        }
        let (rows, warning) = csv::parse_log(&Source::read(path, csv::MAX_BYTES)?, conversion)?;
        Ok(Self { warning, conversion: *conversion, ..Self::new(files::stem(path), rows) })
    }

    pub fn parse(name: &str, source: &Source) -> Result<Self> {
        let (rows, warning) = csv::parse(source)?;
        Ok(Self { warning, ..Self::new(name, rows) })
    }

    /// Its warning, after its name.
    pub fn named_warning(&self) -> Option<String> {
        Some(format!("{}: {}", self.name, self.warning.as_ref()?))
    }

    pub fn to_csv(&self) -> String {
        csv::write(&self.rows)
    }

    pub fn seconds(&self) -> f64 {
        self.rows.last().map_or(0.0, |row| row.t)
    }

    /// The frames of a replay at `hz`. The first is a cut, and so is the first at or after each teleport.
    pub fn frames(&self, hz: f64) -> impl ExactSizeIterator<Item = Row> {
        let count = if self.rows.is_empty() { 0 } else { (self.seconds() * hz).round() as usize + 1 };
        let mut at = 0;
        (0..count).map(move |frame| {
            let (t, mut cut) = (frame as f64 / hz, frame == 0);
            while let Some(next) = self.rows.get(at + 1).filter(|next| next.t <= t + SAME_TIME) {
                cut |= next.cut;
                at += 1;
            }
            let row = self.rows[at];
            let between = match self.rows.get(at + 1) {
                _ if t - row.t <= SAME_TIME => row,
                Some(next) if !next.cut => row.towards(next, (t - row.t) / (next.t - row.t)),
                _ => Row { scene_t: row.scene_t + t - row.t, ..row },
            };
            // Unity logs a pitch of −10° as 350.
            Row { t, cut, pitch: shortest_turn(0.0, between.pitch), ..between }
        })
    }
}

impl Row {
    /// The angle from the character's facing to a boom at `yaw`: 0° in front, 180° behind.
    pub fn alpha_at(&self, yaw: f32) -> f32 {
        (yaw - self.facing + 180.0).rem_euclid(360.0) % 360.0
    }

    /// The row `share` of the way to `next`, with angles going the short way round. Mode, side and height hold.
    #[must_use]
    pub fn towards(&self, next: &Self, share: f64) -> Self {
        let part = share as f32;
        let angle = |from: f32, to: f32| from + shortest_turn(from, to) * part;
        Self {
            t: self.t + (next.t - self.t) * share,
            scene_t: self.scene_t + (next.scene_t - self.scene_t) * share,
            feet: self.feet + (next.feet - self.feet) * part,
            facing: angle(self.facing, next.facing),
            yaw: angle(self.yaw, next.yaw),
            pitch: angle(self.pitch, next.pitch),
            zoom: self.zoom + (next.zoom - self.zoom) * part,
            ..*self
        }
    }
}

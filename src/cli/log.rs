//! The flags that convert a game's log.

use super::parsers::number;
use crate::take::{Axes, Conversion, Engine};

#[derive(clap::Args)]
#[group(id = "log flags")]
#[expect(clippy::struct_field_names, reason = "the fields name the flags")]
pub struct Log {
    /// Convert a take file from this engine's conventions; the other --log flags override them
    #[arg(long, value_name = "ENGINE")]
    log: Option<Engine>,
    /// Metres for each of its units: 0.01 for centimetres
    #[arg(long, value_name = "M", value_parser = number(1e-4..=100.0))]
    log_unit: Option<f64>,
    /// Its axes that point right, up and back, as in x,y,-z. A left-handed set also turns yaw the other way
    #[arg(long, value_name = "AXES", allow_hyphen_values = true)]
    log_axes: Option<Axes>,
    /// The unit of its angles
    #[arg(long, value_name = "UNIT", value_parser = ["degrees", "radians"])]
    log_angles: Option<String>,
    /// Where a positive pitch looks
    #[arg(long, value_name = "WAY", value_parser = ["down", "up"])]
    log_pitch: Option<String>,
    /// Steps of its `t` in a second: 1000 for milliseconds, or the frame rate for frame numbers
    #[arg(long, value_name = "N", value_parser = number(1e-3..=1e9))]
    log_rate: Option<f64>,
    /// Metres from its position down to the feet
    #[arg(long, value_name = "M", value_parser = number(-100.0..=100.0), allow_negative_numbers = true)]
    log_feet_below: Option<f64>,
}

impl Log {
    pub fn conversion(&self) -> Conversion {
        let base = self.log.map(Engine::conversion).unwrap_or_default();
        Conversion {
            metres_per_unit: self.log_unit.map_or(base.metres_per_unit, |metres| metres as f32),
            axes: self.log_axes.unwrap_or(base.axes),
            in_radians: self.log_angles.as_ref().map_or(base.in_radians, |unit| unit == "radians"),
            pitch_looks_up: self.log_pitch.as_ref().map_or(base.pitch_looks_up, |way| way == "up"),
            ticks_per_second: self.log_rate.unwrap_or(base.ticks_per_second),
            feet_below: self.log_feet_below.map_or(base.feet_below, |metres| metres as f32),
        }
    }
}

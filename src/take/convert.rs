//! Turning another engine's log into a take: its units, axes, angles and clock.

use std::fmt;
use std::str::FromStr;

use clap::ValueEnum;
use glam::{Mat3, Vec3};

use super::Row;

/// The log's axes that point right, up and back: our X, Y and Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes([Vec3; 3]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Engine {
    /// Metres, left-handed, Y up; the camera's `eulerAngles.y` and `.x`
    Unity,
    /// Centimetres, left-handed, Z up; the capsule's centre, and the control rotation
    Unreal,
    /// Metres, and the camera's `rotation.y` and `.x` in radians
    Godot,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Conversion {
    pub metres_per_unit: f32,
    pub axes: Axes,
    pub in_radians: bool,
    /// A positive pitch looks up, where ours raises the camera.
    pub pitch_looks_up: bool,
    /// Steps of `t` in a second: 1000 for milliseconds, or the frame rate for frame numbers.
    pub ticks_per_second: f64,
    /// Metres from the logged point down to the feet.
    pub feet_below: f32,
}

impl Default for Conversion {
    fn default() -> Self {
        Self {
            metres_per_unit: 1.0,
            axes: Axes::OURS,
            in_radians: false,
            pitch_looks_up: false,
            ticks_per_second: 1.0,
            feet_below: 0.0,
        }
    }
}

impl Axes {
    pub const OURS: Self = Self([Vec3::X, Vec3::Y, Vec3::Z]);
    pub const UNITY: Self = Self([Vec3::X, Vec3::Y, Vec3::NEG_Z]);
    pub const UNREAL: Self = Self([Vec3::Y, Vec3::Z, Vec3::NEG_X]);
    pub const BLENDER: Self = Self([Vec3::X, Vec3::Z, Vec3::NEG_Y]);

    fn matrix(self) -> Mat3 {
        Mat3::from_cols(self.0[0], self.0[1], self.0[2]).transpose()
    }

    pub fn words(self) -> &'static str {
        match (self.0[1].z.abs() == 1.0, self.matrix().determinant() < 0.0) {
            (true, true) => "left-handed, with Z up",
            (true, false) => "Z up",
            (false, true) => "left-handed",
            (false, false) => "turned",
        }
    }
}

impl FromStr for Axes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let axis = |word: &str| {
            let (sign, letter) = word.strip_prefix('-').map_or((1.0, word), |letter| (-1.0, letter));
            Some(
                Vec3::AXES[["x", "y", "z"].iter().position(|known| letter.eq_ignore_ascii_case(known))?]
                    * sign,
            )
        };
        let axes = text
            .split(',')
            .map(str::trim)
            .map(axis)
            .collect::<Option<Vec<_>>>()
            .and_then(|axes| axes.try_into().ok());
        axes.map(Self)
            .filter(|axes| axes.matrix().determinant() != 0.0)
            .ok_or_else(|| "name the log's right, up and back, each axis once, as in x,y,-z".to_owned())
    }
}

impl fmt::Display for Axes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = |axis: Vec3| {
            format!(
                "{}{}",
                if axis.min_element() < 0.0 { "-" } else { "" },
                ["x", "y", "z"][axis.abs().max_position()]
            )
        };
        f.write_str(&self.0.map(word).join(","))
    }
}

impl Engine {
    pub fn conversion(self) -> Conversion {
        let plain = Conversion::default();
        match self {
            Self::Unity => Conversion { axes: Axes::UNITY, ..plain },
            Self::Unreal => Conversion {
                metres_per_unit: 0.01,
                axes: Axes::UNREAL,
                pitch_looks_up: true,
                feet_below: 0.9,
                ..plain
            },
            Self::Godot => Conversion { in_radians: true, pitch_looks_up: true, ..plain },
        }
    }
}

impl Conversion {
    /// A yaw of zero looks ahead in every engine, and in a left-handed one it turns the other way.
    pub fn row(&self, row: Row) -> Row {
        let degrees = |angle: f32| if self.in_radians { angle.to_degrees() } else { angle };
        let (matrix, sign) = (self.axes.matrix(), if self.pitch_looks_up { -1.0 } else { 1.0 });
        Row {
            t: row.t / self.ticks_per_second,
            scene_t: row.scene_t / self.ticks_per_second,
            feet: matrix * row.feet * self.metres_per_unit - Vec3::Y * self.feet_below,
            facing: degrees(row.facing) * matrix.determinant() + 0.0,
            yaw: degrees(row.yaw) * matrix.determinant() + 0.0,
            pitch: degrees(row.pitch) * sign + 0.0,
            zoom: row.zoom * self.metres_per_unit,
            body_height: row.body_height.map(|height| height * self.metres_per_unit),
            ..row
        }
    }

    /// One conversion that does what `first` and then this one do.
    #[must_use]
    pub fn after(&self, first: &Self) -> Self {
        let both = self.axes.matrix() * first.axes.matrix();
        Self {
            metres_per_unit: self.metres_per_unit * first.metres_per_unit,
            axes: Axes([0, 1, 2].map(|row| both.row(row))),
            in_radians: self.in_radians || first.in_radians,
            pitch_looks_up: self.pitch_looks_up != first.pitch_looks_up,
            ticks_per_second: self.ticks_per_second * first.ticks_per_second,
            feet_below: self.feet_below.max(first.feet_below),
        }
    }

    /// The command line's flags for it.
    pub fn flags(&self) -> String {
        let engine = Engine::value_variants()
            .iter()
            .find(|engine| Self { ticks_per_second: 1.0, ..*self } == engine.conversion());
        let base = engine.map_or_else(Self::default, |engine| engine.conversion());
        let flags = [
            engine.map(|engine| format!("--log {engine:?}").to_lowercase()),
            (self.metres_per_unit != base.metres_per_unit)
                .then(|| format!("--log-unit {}", self.metres_per_unit)),
            (self.axes != base.axes).then(|| format!("--log-axes {}", self.axes)),
            (self.in_radians != base.in_radians).then(|| "--log-angles radians".to_owned()),
            (self.pitch_looks_up != base.pitch_looks_up).then(|| "--log-pitch up".to_owned()),
            (self.ticks_per_second != 1.0).then(|| format!("--log-rate {}", self.ticks_per_second)),
            (self.feet_below != base.feet_below).then(|| format!("--log-feet-below {}", self.feet_below)),
        ];
        flags.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

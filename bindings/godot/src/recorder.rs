//! Writing what the camera is told as a take.

use boomlab::camera::Input;
use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::global::Error;
use godot::prelude::*;

/// The longest take that Boomlab opens.
const LONGEST_SECONDS: f64 = 3600.0;

/// Rows go to the file as they come, so a game that is stopped loses a second at most. Dropping it closes the file.
pub struct Recorder {
    file: Gd<FileAccess>,
    t: f64,
    zoom: f32,
}

/// The parts of a row that an `Input` does not show.
pub struct Rest<'a> {
    pub facing: f32,
    pub mode: &'a str,
    pub other_shoulder: bool,
    pub body_height: Option<f32>,
}

impl Recorder {
    pub fn start(path: &GString) -> Result<Self, Error> {
        let mut file = FileAccess::open(path, ModeFlags::WRITE).ok_or_else(FileAccess::get_open_error)?;
        file.store_line("t,x,y,z,facing,yaw,pitch,zoom,cut,camera_mode,camera_side,body_height");
        Ok(Self { file, t: 0.0, zoom: 0.0 })
    }

    /// Returns whether there is room for more.
    pub fn add(&mut self, input: &Input, rest: &Rest<'_>, dt: f64) -> bool {
        let Input { feet, yaw, pitch, cut, .. } = *input;
        self.zoom += input.zoom;
        let (side, height) = (
            if rest.other_shoulder { -1 } else { 1 },
            rest.body_height.map(|it| it.to_string()).unwrap_or_default(),
        );
        // A spreadsheet would take some names for formulas.
        let mode = format!(
            "\"{}{}\"",
            if rest.mode.starts_with(['=', '+', '-', '@']) { "'" } else { "" },
            rest.mode.replace('"', "\"\"")
        );
        let row = format!(
            "{:.6},{},{},{},{},{yaw},{pitch},{},{},{mode},{side},{height}",
            self.t,
            feet.x,
            feet.y,
            feet.z,
            rest.facing,
            self.zoom,
            u8::from(cut)
        );
        self.file.store_line(&row);
        if self.t.floor() != (self.t + dt).floor() {
            self.file.flush();
        }
        self.t += dt;
        self.t < LONGEST_SECONDS
    }
}

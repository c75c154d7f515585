//! Recording a clip in a small window that does nothing else.

use std::time::{Duration, Instant};

use super::{Prepared, Recording};
use crate::files::{Error, Result};
use crate::render::Surfaces;

impl Prepared {
    /// `progress` is told the share that is done. Closing the window cancels the clip.
    pub async fn record(self, progress: impl Fn(f32)) -> Result<()> {
        let (mut surfaces, mut recording) = (Surfaces::new()?, Recording::start(self)?);
        while !recording.is_done() {
            if macroquad::input::is_quit_requested() {
                return Err(Error::new("the clip was cancelled"));
            }
            let until = Instant::now() + Duration::from_millis(200);
            while !recording.is_done() && Instant::now() < until {
                recording.render_frame(&mut surfaces)?;
            }
            progress(recording.share_done());
            macroquad::window::clear_background(macroquad::color::DARKGRAY);
            macroquad::shapes::draw_rectangle(
                20.0,
                30.0,
                320.0 * recording.share_done(),
                20.0,
                macroquad::color::SKYBLUE,
            );
            macroquad::window::next_frame().await;
        }
        recording.into_encoder().finish()
    }
}

//! Looping GIFs in which each frame holds only what changed.

use std::borrow::Cow;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::palette::{Colour, Palette, TRANSPARENT};

/// Writes the RGBA `frames`. `fps` must divide 100.
pub fn encode(
    file: impl Write,
    size: [u32; 2],
    fps: u32,
    frames: impl Iterator<Item = Vec<u8>>,
) -> io::Result<()> {
    let [width, height] = size.map(|side| side as u16);
    let mut encoder = Encoder::new(file, width, height, &[]).map_err(io_error)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io_error)?;
    let mut palette = Palette::new();
    let mut screen = Screen::default();
    for rgba in frames {
        palette.adapt(rgba.as_chunks().0);
        let frame = Frame {
            width,
            height,
            delay: (100 / fps) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: Some(palette.colours().as_flattened().to_vec()),
            buffer: Cow::Owned(screen.update(rgba, &palette)),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(io_error)?;
    }
    encoder.into_inner().map(drop).map_err(io_error)
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// What a player shows after the frames so far.
#[derive(Default)]
struct Screen {
    shown: Vec<Colour>,
    last_rgba: Vec<u8>,
}

impl Screen {
    /// The palette indices that turn the screen into `rgba`.
    fn update(&mut self, rgba: Vec<u8>, palette: &Palette) -> Vec<u8> {
        let colours = palette.colours();
        let pixels = rgba.as_chunks::<4>().0;
        let mut indices: Vec<u8> = pixels.iter().map(|&pixel| palette.index(pixel)).collect();
        if self.shown.is_empty() {
            self.shown = indices.iter().map(|&index| colours[usize::from(index)]).collect();
        }
        let mut previous = TRANSPARENT;
        let history = self.last_rgba.as_chunks::<4>().0.iter().zip(&mut self.shown);
        for ((index, pixel), (last_pixel, shown)) in indices.iter_mut().zip(pixels).zip(history) {
            let colour = colours[usize::from(*index)];
            // A pixel that is right already can be repainted or skipped: whichever continues the run.
            let skip = if colour == *shown { *index != previous } else { pixel == last_pixel };
            if skip {
                *index = TRANSPARENT;
            } else {
                *shown = colour;
            }
            previous = *index;
        }
        self.last_rgba = rgba;
        indices
    }
}

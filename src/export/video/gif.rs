//! Looping GIFs in which each frame holds only what changed.

use std::borrow::Cow;
use std::io::{self, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::palette::{Palette, TRANSPARENT};

/// Shorter runs of unchanged pixels are repainted: skipping them would add edges, which cost more.
const SHORTEST_SKIP: usize = 200;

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
    let mut last = Vec::new();
    for rgba in frames {
        palette.adapt(rgba.as_chunks().0);
        let frame = Frame {
            width,
            height,
            delay: (100 / fps) as u16,
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            palette: Some(palette.colours().as_flattened().to_vec()),
            buffer: Cow::Owned(changes(last.as_chunks().0, rgba.as_chunks().0, &palette)),
            ..Frame::default()
        };
        encoder.write_frame(&frame).map_err(io_error)?;
        last = rgba;
    }
    encoder.into_inner().map(drop).map_err(io_error)
}

fn io_error(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// The palette indices that turn the `last` frame, which is empty at first, into `pixels`.
fn changes(last: &[[u8; 4]], pixels: &[[u8; 4]], palette: &Palette) -> Vec<u8> {
    let mut indices: Vec<u8> = pixels.iter().map(|&pixel| palette.index(pixel)).collect();
    let unchanged: Vec<bool> = last.iter().zip(pixels).map(|(old, new)| old == new).collect();
    let mut start = 0;
    for run in unchanged.chunk_by(|a, b| a == b) {
        if run[0] && run.len() >= SHORTEST_SKIP {
            indices[start..start + run.len()].fill(TRANSPARENT);
        }
        start += run.len();
    }
    indices
}

//! A GIF palette that changes as little as it can, so that colours do not flicker.

use std::cmp::Reverse;

/// Red, green and blue.
pub type Colour = [u8; 3];

/// The one index that is never a colour.
pub const TRANSPARENT: u8 = 255;

/// Colours are counted in bins of six bits a channel.
const BINS: usize = 1 << 18;
/// A colour on more than one pixel in this many is a surface, and is matched closely.
const SURFACE_SHARE: usize = 400;
/// How far a surface may be from its palette colour, in steps of 0 to 255.
const SURFACE_TOLERANCE: u32 = 6;
/// The same for rarer colours, which are mostly the blends at edges. Fewer of them compress better.
const EDGE_TOLERANCE: u32 = 18;

/// Up to 255 colours, and a table from any colour of the latest frame to one of them.
pub struct Palette {
    entries: Vec<Entry>,
    bins: Vec<Bin>,
    indices: Vec<u8>,
    frame: u32,
}

struct Entry {
    colour: Colour,
    last_frame: u32,
}

#[derive(Clone, Copy, Default)]
struct Bin {
    pixels: u32,
    /// The colour of the bin's longest run, so that a flat surface keeps its exact colour.
    colour: Colour,
    longest_run: u32,
}

impl Palette {
    /// A palette with no colours yet.
    pub fn new() -> Self {
        Self { entries: Vec::new(), bins: vec![Bin::default(); BINS], indices: vec![0; BINS], frame: 0 }
    }

    /// Adds what the next frame lacks, commonest first, in place of the colours longest unused.
    pub fn adapt(&mut self, pixels: &[[u8; 4]]) {
        self.frame += 1;
        let mut in_use = 0;
        for (key, bin) in self.count(pixels) {
            let is_surface = bin.pixels as usize > pixels.len() / SURFACE_SHARE;
            // Widening as the palette fills keeps room for rare colours that are unlike all others.
            let tolerance = if is_surface { SURFACE_TOLERANCE } else { EDGE_TOLERANCE } * (1 + in_use / 64);
            let distances = self.entries.iter().map(|entry| distance_squared(entry.colour, bin.colour));
            let index = match distances.zip(0..).min() {
                Some((distance, index))
                    if distance <= tolerance * tolerance || in_use == u32::from(TRANSPARENT) =>
                {
                    index
                }
                _ => self.add(bin.colour),
            };
            in_use += u32::from(self.entries[index].last_frame != self.frame);
            self.entries[index].last_frame = self.frame;
            self.indices[key] = index as u8;
        }
    }

    /// The index for a pixel of the latest frame.
    pub fn index(&self, pixel: [u8; 4]) -> u8 {
        self.indices[key(pixel)]
    }

    /// The colour at every index.
    pub fn colours(&self) -> [Colour; 256] {
        std::array::from_fn(|index| self.entries.get(index).map_or([0; 3], |entry| entry.colour))
    }

    /// The bins that `pixels` fall in, fullest first.
    fn count(&mut self, pixels: &[[u8; 4]]) -> Vec<(usize, Bin)> {
        let mut keys = Vec::new();
        for run in pixels.chunk_by(|a, b| a == b) {
            let ([r, g, b, _], length) = (run[0], run.len() as u32);
            let bin = &mut self.bins[key(run[0])];
            if bin.pixels == 0 {
                keys.push(key(run[0]));
            }
            bin.pixels += length;
            if length > bin.longest_run {
                (bin.colour, bin.longest_run) = ([r, g, b], length);
            }
        }
        let mut bins: Vec<_> =
            keys.into_iter().map(|key| (key, std::mem::take(&mut self.bins[key]))).collect();
        bins.sort_by_key(|(_, bin)| Reverse(bin.pixels));
        bins
    }

    fn add(&mut self, colour: Colour) -> usize {
        let entry = Entry { colour, last_frame: 0 };
        if self.entries.len() < usize::from(TRANSPARENT) {
            self.entries.push(entry);
            return self.entries.len() - 1;
        }
        let stalest =
            (0..self.entries.len()).min_by_key(|&index| self.entries[index].last_frame).unwrap_or(0);
        self.entries[stalest] = entry;
        stalest
    }
}

fn key([r, g, b, _]: [u8; 4]) -> usize {
    usize::from(r >> 2) << 12 | usize::from(g >> 2) << 6 | usize::from(b >> 2)
}

fn distance_squared(a: Colour, b: Colour) -> u32 {
    let squared = |i: usize| u32::from(a[i].abs_diff(b[i])).pow(2);
    squared(0) + squared(1) + squared(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_small_mark_keeps_its_colour_after_the_palette_has_filled() {
        let mut random = fastrand::Rng::with_seed(5);
        let mut palette = Palette::new();
        for _ in 0..5 {
            let noise: Vec<_> =
                (0..300).map(|_| [random.u8(..200), random.u8(..), random.u8(..), 255]).collect();
            palette.adapt(&noise);
        }
        let mut frame: Vec<_> = (0..=255).flat_map(|grey| [[grey, grey, grey, 255]; 40]).collect();
        frame[0] = [255, 0, 0, 255];
        palette.adapt(&frame);
        assert_eq!(palette.colours()[usize::from(palette.index(frame[0]))], [255, 0, 0]);
    }
}

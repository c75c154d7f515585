//! H.264 in MP4.

use std::io::{self, Write};

use muxide::api::{MuxerBuilder, MuxerError, VideoCodec};
use openh264::encoder::{
    BitRate, Complexity, Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod, Profile, QpRange,
    RateControlMode, VuiConfig,
};
use openh264::formats::YUVSlices;
use openh264::{OpenH264API, Timestamp};

/// 5.5 Mbit/s at 720p, so that ten seconds take 7 MB at most.
const BITS_PER_PIXEL_SECOND: u32 = 6;
/// Small clips are mostly text and lines, and need more than their share.
const LOWEST_BITS_PER_SECOND: u32 = 1_500_000;
/// OpenH264 plans for no higher rate than this.
const HIGHEST_PLANNED_FPS: u32 = 60;
const KEYFRAME_SECONDS: u32 = 2;
/// The first byte of the sequence parameter set that starts a keyframe.
const SEQUENCE_HEADER: u8 = 0x67;
/// H.264's levels, times ten, each with the most macroblocks that it allows in a second.
const LEVELS: [(u8, u32); 9] = [
    (30, 40_500),
    (31, 108_000),
    (32, 216_000),
    (40, 245_760),
    (42, 522_240),
    (50, 589_824),
    (51, 983_040),
    (52, 2_073_600),
    (60, 4_177_920),
];
const HIGHEST_LEVEL: u8 = 61;

/// Writes the RGBA `frames`. The index goes first, so the compressed frames are held until the end.
pub fn encode(
    file: impl Write,
    size: [u32; 2],
    fps: u32,
    frames: impl Iterator<Item = Vec<u8>>,
) -> io::Result<()> {
    let mut encoder =
        Encoder::with_api_config(OpenH264API::from_source(), config(size, fps)).map_err(io::Error::other)?;
    let mut muxer = (MuxerBuilder::new(file).video(VideoCodec::H264, size[0], size[1], f64::from(fps)))
        .with_fast_start(true)
        .build()
        .map_err(io_error)?;
    let mut picture = Picture::new(size);
    let mut attempts = 0;
    for (index, rgba) in (0_u32..).zip(frames) {
        picture.fill(&rgba);
        // Over budget, OpenH264 skips a frame. Offering it again later on the encoder's own clock keeps it.
        let coded = loop {
            let clock = Timestamp::from_millis(attempts * 1000 / u64::from(fps.min(HIGHEST_PLANNED_FPS)));
            attempts += 1;
            let coded = encoder.encode_at(&picture.planes(), clock).map_err(io::Error::other)?;
            if coded.frame_type() != FrameType::Skip {
                break coded;
            }
        };
        let is_keyframe = coded.frame_type() == FrameType::IDR;
        let mut bytes = coded.to_vec();
        // OpenH264 picks a level for the rate that it plans for, which may be under the true one.
        if let [0, 0, 0, 1, SEQUENCE_HEADER, _, _, level, ..] = &mut bytes[..] {
            *level = least_level(size, fps).max(*level);
        }
        muxer.write_video(f64::from(index) / f64::from(fps), &bytes, is_keyframe).map_err(io_error)?;
    }
    muxer.finish().map_err(io_error)
}

/// The lowest level that allows this many pixels a second. A player may refuse a stream that goes over its level.
fn least_level([width, height]: [u32; 2], fps: u32) -> u8 {
    let macroblocks = width.div_ceil(16) * height.div_ceil(16) * fps;
    LEVELS.into_iter().find(|&(_, most)| macroblocks <= most).map_or(HIGHEST_LEVEL, |(level, _)| level)
}

fn config([width, height]: [u32; 2], fps: u32) -> EncoderConfig {
    let planned_fps = fps.min(HIGHEST_PLANNED_FPS);
    let bits_per_frame = (width * height * BITS_PER_PIXEL_SECOND).max(LOWEST_BITS_PER_SECOND) / fps.max(24);
    EncoderConfig::new()
        .profile(Profile::High)
        .complexity(Complexity::Low)
        .rate_control_mode(RateControlMode::Bitrate)
        .bitrate(BitRate::from_bps(bits_per_frame * planned_fps))
        .max_frame_rate(FrameRate::from_hz(planned_fps as f32))
        .qp(QpRange::new(16, 40))
        // Without this it prints a warning that cannot be silenced. `encode` retries skipped frames.
        .skip_frames(true)
        // These suit a webcam: they smear thin lines that move over a flat background.
        .adaptive_quantization(false)
        .background_detection(false)
        .intra_frame_period(IntraFramePeriod::from_num_frames(KEYFRAME_SECONDS * fps))
        .vui(VuiConfig::bt709())
}

fn io_error(error: MuxerError) -> io::Error {
    match error {
        MuxerError::Io(error) => error,
        other => io::Error::other(other),
    }
}

/// A frame in limited-range BT.709, which players assume for HD. OpenH264's own conversion is BT.601.
struct Picture {
    width: usize,
    luma: Vec<u8>,
    blue: Vec<u8>,
    red: Vec<u8>,
}

impl Picture {
    fn new([width, height]: [u32; 2]) -> Self {
        let pixels = (width * height) as usize;
        Self {
            width: width as usize,
            luma: vec![0; pixels],
            blue: vec![0; pixels / 4],
            red: vec![0; pixels / 4],
        }
    }

    /// The weights are in 65,536ths. Colour is averaged over blocks of two by two pixels.
    fn fill(&mut self, rgba: &[u8]) {
        let pixels = rgba.as_chunks::<4>().0;
        for (luma, &[r, g, b, _]) in self.luma.iter_mut().zip(pixels) {
            *luma = ((11_966 * u32::from(r) + 40_254 * u32::from(g) + 4064 * u32::from(b) + (33 << 15)) >> 16)
                as u8;
        }
        let blocks = pixels.chunks_exact(2 * self.width).flat_map(|rows| {
            let (upper, lower) = rows.split_at(self.width);
            upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0)
        });
        for (([p, q], [s, t]), (blue, red)) in blocks.zip(self.blue.iter_mut().zip(&mut self.red)) {
            let sum = |i: usize| i32::from(p[i]) + i32::from(q[i]) + i32::from(s[i]) + i32::from(t[i]);
            let (r, g, b) = (sum(0), sum(1), sum(2));
            *blue = ((-6596 * r - 22_188 * g + 28_784 * b + (257 << 17)) >> 18) as u8;
            *red = ((28_784 * r - 26_145 * g - 2639 * b + (257 << 17)) >> 18) as u8;
        }
    }

    fn planes(&self) -> YUVSlices<'_> {
        let size = (self.width, self.luma.len() / self.width);
        YUVSlices::new(
            (&self.luma, &self.blue, &self.red),
            size,
            (self.width, self.width / 2, self.width / 2),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colour_bars_have_their_bt709_values() {
        for (rgba, expected) in [
            ([0, 0, 0, 255], [16, 128, 128]),
            ([255, 255, 255, 255], [235, 128, 128]),
            ([255, 0, 0, 255], [63, 102, 240]),
            ([0, 255, 0, 255], [173, 42, 26]),
            ([0, 0, 255, 255], [32, 240, 118]),
        ] {
            let mut picture = Picture::new([2, 2]);
            picture.fill(&rgba.repeat(4));
            assert_eq!([picture.luma[3], picture.blue[0], picture.red[0]], expected);
        }
    }
}

//! Clips as MP4 or GIF, encoded on a thread of their own.

mod gif;
#[cfg(feature = "mp4")]
mod mp4;
mod palette;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, SyncSender};
use std::thread::{self, JoinHandle};

use crate::files::{Error, PendingFile, Result};

const SMALLEST_SIDE: u32 = 64;
const LARGEST_SIZE: [u32; 2] = [3840, 2160];
const HIGHEST_FPS: u32 = 240;
/// How many raw frames may wait for the worker.
const QUEUED_FRAMES: usize = 3;

/// A kind of clip file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// H.264 in MP4.
    Mp4,
    /// A looping GIF.
    Gif,
}

impl Format {
    /// The format that the extension of `path` asks for.
    ///
    /// # Errors
    ///
    /// If it is neither, or is MP4 in a build without the `mp4` feature.
    pub fn of(path: &Path) -> Result<Self> {
        let error = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gif") => return Ok(Self::Gif),
            Some("mp4") if cfg!(feature = "mp4") => return Ok(Self::Mp4),
            Some("mp4") => Error::new("this build of Boomlab cannot write MP4")
                .remedy("save a `.gif`, or build with the `mp4` feature"),
            _ => {
                Error::new("a clip must be an MP4 or a GIF").remedy("end the file name with `.mp4` or `.gif`")
            }
        };
        Err(error.in_file(path.display()))
    }

    /// The frame rate nearest to `asked` that the format can hold.
    pub fn frame_rate(self, asked: u32) -> u32 {
        match self {
            Self::Mp4 => asked,
            // Delays are whole hundredths of a second, and browsers slow down a delay of one.
            Self::Gif => [50, 25, 20, 10, 5, 4, 2, 1]
                .into_iter()
                .min_by_key(|rate| asked.abs_diff(*rate))
                .unwrap_or(50),
        }
    }
}

/// A clip being written. Dropping it cancels: no file appears, and an old one is untouched.
#[derive(Debug)]
pub struct Encoder {
    path: PathBuf,
    frame_bytes: usize,
    is_empty: bool,
    queued: Arc<AtomicUsize>,
    worker: Option<Worker>,
}

#[derive(Debug)]
struct Worker {
    frames: SyncSender<Vec<u8>>,
    thread: JoinHandle<io::Result<PendingFile>>,
}

impl Encoder {
    /// Starts a clip at `fps`, which must be what [`Format::frame_rate`] gives.
    ///
    /// # Errors
    ///
    /// If the format, size or rate is not supported, or the file cannot be made.
    pub fn start(path: &Path, size: [u32; 2], fps: u32) -> Result<Self> {
        let format = Format::of(path)?;
        check_size(size)?;
        check_rate(format, fps)?;
        let mut file = PendingFile::create(path)?;
        let (sender, receiver) = mpsc::sync_channel(QUEUED_FRAMES);
        let queued = Arc::new(AtomicUsize::new(0));
        let waiting = Arc::clone(&queued);
        let frames = receiver.into_iter().inspect(move |_| {
            waiting.fetch_sub(1, Ordering::SeqCst);
        });
        let encode = move || {
            match format {
                #[cfg(feature = "mp4")]
                Format::Mp4 => mp4::encode(&mut file, size, fps, frames)?,
                #[cfg(not(feature = "mp4"))]
                Format::Mp4 => return Err(io::ErrorKind::Unsupported.into()),
                Format::Gif => gif::encode(&mut file, size, fps, frames)?,
            }
            Ok(file)
        };
        let thread = (thread::Builder::new().name("clip encoder".into()).spawn(encode))
            .map_err(|error| Error::writing(path, &error))?;
        Ok(Self {
            path: path.to_owned(),
            frame_bytes: (size[0] * size[1] * 4) as usize,
            is_empty: true,
            queued,
            worker: Some(Worker { frames: sender, thread }),
        })
    }

    /// Adds a frame, top row first. Alpha is ignored. Waits if the worker is behind.
    ///
    /// # Errors
    ///
    /// If the frame is of the wrong size, or an earlier one could not be written.
    pub fn push(&mut self, rgba: Vec<u8>) -> Result<()> {
        if rgba.len() != self.frame_bytes {
            return Err(Error::new("a frame is not the size of its clip").in_file(self.path.display()));
        }
        self.is_empty = false;
        self.queued.fetch_add(1, Ordering::SeqCst);
        match &self.worker {
            Some(worker) if worker.frames.send(rgba).is_ok() => Ok(()),
            // The worker hangs up only by failing.
            _ => self.stop().map(drop),
        }
    }

    /// Whether [`push`](Self::push) would return at once.
    pub fn has_room(&self) -> bool {
        self.queued.load(Ordering::SeqCst) < QUEUED_FRAMES
            || self.worker.as_ref().is_none_or(|worker| worker.thread.is_finished())
    }

    /// Waits for the last frames, and puts the file in place.
    ///
    /// # Errors
    ///
    /// If there were no frames, or the file could not be written.
    pub fn finish(mut self) -> Result<()> {
        if self.is_empty {
            let error = Error::new("the clip has no frames").remedy("choose a longer part of the take");
            return Err(error.in_file(self.path.display()));
        }
        self.stop()?.commit()
    }

    fn stop(&mut self) -> Result<PendingFile> {
        let outcome = self.worker.take().and_then(|Worker { frames, thread }| {
            drop(frames);
            thread.join().ok()
        });
        (outcome.unwrap_or_else(|| Err(io::Error::other("the encoder has failed"))))
            .map_err(|error| Error::writing(&self.path, &error))
    }
}

impl Drop for Encoder {
    /// Waits for the worker, so that its temporary file is gone even if the program ends next.
    fn drop(&mut self) {
        drop(self.stop());
    }
}

fn check_size([width, height]: [u32; 2]) -> Result<()> {
    let [widest, tallest] = LARGEST_SIZE;
    let remedy = if !(SMALLEST_SIDE..=widest).contains(&width) || !(SMALLEST_SIDE..=tallest).contains(&height)
    {
        format!("choose a size from {SMALLEST_SIDE}x{SMALLEST_SIDE} to {widest}x{tallest}")
    } else if width % 2 == 1 || height % 2 == 1 {
        format!("both sides must be even: try {}x{}", width & !1, height & !1)
    } else {
        return Ok(());
    };
    Err(Error::new(format!("a clip cannot be {width}x{height}")).remedy(remedy))
}

fn check_rate(format: Format, fps: u32) -> Result<()> {
    let nearest = format.frame_rate(fps.clamp(1, HIGHEST_FPS));
    if nearest == fps {
        return Ok(());
    }
    Err(Error::new(format!("this clip cannot run at {fps} frames a second"))
        .remedy(format!("the nearest rate that it can have is {nearest}")))
}

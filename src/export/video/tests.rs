use std::fs;
use std::process::Command;

use super::*;

const SIZE: [u32; 2] = [96, 64];
const BARS: [[u8; 4]; 4] = [[220, 40, 40, 255], [40, 180, 70, 255], [50, 90, 230, 0], [128, 128, 128, 255]];

/// Four bars, which move up by one bar a frame.
fn frame(index: usize) -> Vec<u8> {
    (0..64).flat_map(|y| BARS[(y / 16 + index) % 4].repeat(96)).collect()
}

fn run(program: &str, path: &Path, arguments: &str) -> Vec<u8> {
    let mut command = Command::new(program);
    command.args(["-v", "error", "-i"]).arg(path).args(arguments.split(' '));
    let output = command.output().expect("this test needs ffmpeg");
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    output.stdout
}

/// Writes twelve frames, checks them with ffmpeg, and returns the file.
fn checked_clip(name: &str, fps: u32, tolerance: u8) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    let sequence = [0, 1, 2, 3, 3, 3, 3, 0, 0, 1, 2, 2];
    let mut encoder = Encoder::start(&path, SIZE, fps).unwrap();
    assert!(encoder.has_room());
    for index in sequence {
        encoder.push(frame(index)).unwrap();
    }
    encoder.finish().unwrap();

    let facts =
        run("ffprobe", &path, "-count_frames -show_entries stream=r_frame_rate,nb_read_frames -of csv=p=0");
    assert_eq!(String::from_utf8_lossy(&facts).trim(), format!("{fps}/1,12"));
    let decoded = run("ffmpeg", &path, "-f rawvideo -pix_fmt rgba -");
    assert_eq!(decoded.len(), 12 * frame(0).len());
    for (decoded, index) in decoded.chunks(frame(0).len()).zip(sequence) {
        for bar in 0..4 {
            let pixel = &decoded[((bar * 16 + 8) * 96 + 48) * 4..][..3];
            let expected = BARS[(bar + index) % 4];
            assert!(
                pixel.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance),
                "{pixel:?} for {expected:?}"
            );
        }
    }
    fs::read(path).unwrap()
}

fn place(bytes: &[u8], word: &str) -> Option<usize> {
    bytes.windows(word.len()).position(|window| window == word.as_bytes())
}

/// 720p is 3,600 macroblocks. The levels are those of table A-1 of H.264.
#[cfg(feature = "mp4")]
#[test]
fn an_mp4s_level_allows_its_size_and_rate() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.mp4");
    for (fps, level) in [(30, "31"), (60, "32"), (144, "42"), (240, "51")] {
        let mut encoder = Encoder::start(&path, [1280, 720], fps).unwrap();
        encoder.push(vec![128; 1280 * 720 * 4]).unwrap();
        encoder.finish().unwrap();
        let found = run("ffprobe", &path, "-show_entries stream=level -of csv=p=0");
        assert_eq!(String::from_utf8_lossy(&found).trim(), level);
    }
}

#[cfg(feature = "mp4")]
#[test]
fn an_mp4_keeps_every_frame_and_its_colours_and_starts_fast() {
    for fps in [1, 30, 60, 144] {
        let bytes = checked_clip("clip.MP4", fps, 6);
        assert!(place(&bytes, "moov").unwrap() < place(&bytes, "mdat").unwrap());
    }
}

#[cfg(feature = "mp4")]
#[test]
fn an_mp4_far_over_its_budget_still_keeps_every_frame() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("noise.mp4");
    let mut random = fastrand::Rng::with_seed(6);
    let mut encoder = Encoder::start(&path, [320, 240], 60).unwrap();
    for _ in 0..40 {
        let mut noise = vec![0; 320 * 240 * 4];
        random.fill(&mut noise);
        encoder.push(noise).unwrap();
    }
    encoder.finish().unwrap();
    let count = run("ffprobe", &path, "-count_frames -show_entries stream=nb_read_frames -of csv=p=0");
    assert_eq!(count.trim_ascii(), b"40");
}

#[cfg(not(feature = "mp4"))]
#[test]
fn a_build_without_mp4_says_so() {
    assert!(Format::of(Path::new("clip.mp4")).unwrap_err().to_string().contains("`mp4` feature"));
}

#[test]
fn a_gif_keeps_every_frame_and_its_exact_colours_and_loops() {
    for fps in [25, 50] {
        assert!(place(&checked_clip("clip.gif", fps, 0), "NETSCAPE2.0").is_some());
    }
}

#[test]
fn gif_rates_are_whole_hundredths() {
    assert_eq!([144, 60, 30, 24, 12, 1].map(|asked| Format::Gif.frame_rate(asked)), [50, 50, 25, 25, 10, 1]);
}

#[test]
fn a_cancelled_or_empty_clip_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.gif");
    fs::write(&path, "old").unwrap();
    let mut encoder = Encoder::start(&path, SIZE, 50).unwrap();
    encoder.push(frame(0)).unwrap();
    assert!(encoder.push(vec![0; 4]).is_err());
    drop(encoder);
    assert!(Encoder::start(&path, SIZE, 50).unwrap().finish().is_err());
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn impossible_clips_are_refused_at_the_start() {
    let folder = tempfile::tempdir().unwrap();
    for (name, size, fps, words) in [
        ("a.avi", SIZE, 50, "`.mp4` or `.gif`"),
        ("a.gif", [641, 360], 50, "640x360"),
        ("a.gif", [62, 64], 50, "64x64"),
        ("a.gif", [3840, 2162], 50, "3840x2160"),
        ("a.gif", SIZE, 0, "0 frames"),
        ("a.gif", SIZE, 60, "is 50"),
        ("lost/a.gif", SIZE, 50, "folder"),
    ] {
        let report = Encoder::start(&folder.path().join(name), size, fps).unwrap_err().to_string();
        assert!(report.contains(words), "{report}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("clip.gif");
    std::os::unix::fs::symlink("/dev/full", &path).unwrap();
    let mut encoder = Encoder::start(&path, SIZE, 50).unwrap();
    let error = (0..100).try_for_each(|index| encoder.push(frame(index))).unwrap_err();
    assert!(error.cause().contains("disk is full") && encoder.has_room());
}

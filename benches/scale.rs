//! Loading levels of 100,000 and 1,000,000 triangles: time, that of suggesting layers, and on Linux the most memory held.
//!
//! It leaves the levels in the target folder, for timing the window with `BOOMLAB_FRAME_TIMES=1`.

use std::fmt::Write;
use std::path::Path;
use std::time::Instant;

use boomlab::internal::{Origin, Stage, suggest};

/// Rolling ground of about `triangles` triangles, in square nodes of 200 each.
fn level(triangles: usize) -> Result<String, std::fmt::Error> {
    let (tiles, mut obj) = ((triangles as f64 / 200.0).sqrt().ceil() as usize, String::new());
    for tile in 0..tiles * tiles {
        writeln!(obj, "o tile {tile}")?;
        for corner in 0..121 {
            let (x, z) = (
                (tile % tiles * 10 + corner % 11) as f32 / 2.0,
                (tile / tiles * 10 + corner / 11) as f32 / 2.0,
            );
            writeln!(obj, "v {x} {:.4} {z}", (x / 5.0).sin() * (z / 7.0).cos())?;
        }
        for first in (0..110).filter(|corner| corner % 11 != 10).map(|corner| tile * 121 + corner + 1) {
            writeln!(obj, "f {first} {} {}\nf {first} {} {}", first + 11, first + 12, first + 12, first + 1)?;
        }
    }
    Ok(obj)
}

/// One merged mesh of a floor and `side` by `side` crates.
fn crates(side: usize) -> Result<String, std::fmt::Error> {
    let mut obj = format!("v -3 0 -3\nv -3 0 {0}\nv {0} 0 {0}\nv {0} 0 -3\nf 1 2 3 4\n", 3 * side);
    for index in 0..side * side {
        for corner in 0..8 {
            writeln!(
                obj,
                "v {} {} {}",
                3 * (index % side) + corner / 4,
                corner / 2 % 2,
                3 * (index / side) + corner % 2
            )?;
        }
        obj += "f -8 -7 -5 -6\nf -4 -2 -1 -3\nf -8 -4 -3 -7\nf -6 -5 -1 -2\nf -8 -6 -2 -4\nf -7 -3 -1 -5\n";
    }
    Ok(obj)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for triangles in [100_000, 1_000_000] {
        let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("level-{triangles}.obj"));
        std::fs::write(&path, level(triangles)?)?;
        let (mut seconds, mut count) = (Vec::new(), 0);
        for _ in 0..5 {
            let start = Instant::now();
            let stage = Stage::open(&Origin::File(path.clone()))?;
            stage.takes();
            seconds.push(start.elapsed().as_secs_f64());
            count = stage.scene().triangle_count();
        }
        seconds.sort_by(f64::total_cmp);
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim();
        println!(
            "{count} triangles: {:.3} s (median of 5), peak memory {peak}: {}",
            seconds[2],
            path.display()
        );
    }
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("crates.obj");
    std::fs::write(&path, crates(289)?)?;
    let start = Instant::now();
    let stage = Stage::open(&Origin::File(path.clone()))?;
    let loaded = start.elapsed().as_secs_f64();
    let changes = suggest(stage.scene())?.changes.len();
    let (triangles, more) = (stage.scene().triangle_count(), start.elapsed().as_secs_f64() - loaded);
    println!(
        "{triangles} triangles in one mesh: {loaded:.2} s to open, {more:.2} s to split and give {changes} a layer: {}",
        path.display()
    );
    Ok(())
}

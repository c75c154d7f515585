//! Real levels: what suggested layers do to the camera, and how long tours and the audit take.
//!
//! The arguments are mesh files.

use std::time::Instant;

use boomlab::internal::{Origin, Progress, Replay, Score, Stage, Temper, Tour, audit, open_profile, suggest};

const SCORES: [Score; 7] = [
    Score::ClippedFrames,
    Score::HiddenSeconds,
    Score::Snaps,
    Score::PullIns,
    Score::Travel,
    Score::CoveredSeconds,
    Score::ObscuredSeconds,
];
const TOURS: u64 = 8;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let profile = open_profile(&Origin::of_argument("balanced"))?;
    let paths: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    if paths.is_empty() {
        println!("Name the levels to measure: cargo bench --bench levels -- FILE...");
    }
    for path in paths {
        let stage = Stage::open(&Origin::File(path.into()))?;
        let (audited, audit_time) =
            timed(|| audit(&stage, &profile, 1.0, &Progress::default()).ok_or("cancelled"));
        let (audited, suggestion) = (audited?, suggest(stage.scene())?);
        let tour = |seed| {
            Tour { seed, seconds: 30.0, temper: [Temper::Calm, Temper::Busy][seed as usize % 2] }
                .of(&stage.world, stage.spawn)
        };
        let (tours, tour_time) = timed(|| (0..TOURS).map(tour).collect::<Result<Vec<_>, _>>());
        println!(
            "{}: audit of {} spots and {} walks {audit_time:.1} s; a tour {:.2} s; {} objects get a layer",
            stage.scene().file.name,
            audited.spots.len(),
            audited.walks,
            tour_time / TOURS as f64,
            suggestion.changes.len()
        );
        let (tours, layered) = (tours?, Stage::of_scene(suggestion.scene, Some(&stage))?);
        for (name, stage) in [("bare", &stage), ("suggested", &layered)] {
            let runs: Vec<_> =
                tours.iter().map(|tour| Replay::default().run(&stage.world, tour, &profile).scores).collect();
            let total = |score: Score| runs.iter().map(|scores| scores[score]).sum::<f32>();
            let totals = SCORES.map(|score| format!("{} {}", score.key(), score.show(total(score))));
            println!(
                "  {name:9}  {}, room_kept {:.2}",
                totals.join(", "),
                total(Score::RoomKept) / TOURS as f32
            );
        }
    }
    Ok(())
}

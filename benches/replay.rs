//! Replaying and scoring 20 s with `balanced`, as the window does while a slider is dragged.
//!
//! If `BOOMLAB_LEVELS` names a folder, the meshes in it and one folder down are timed too.

use std::path::{Path, PathBuf};

use boomlab::internal::{BUILT_IN, Detail, Origin, Replay, Row, Stage, Take, open_profile, ramble};
use criterion::Criterion;

/// The scene's own takes, one after another and over again, for 20 s.
fn twenty_seconds(stage: &Stage) -> Take {
    let rows = stage.takes().iter().cycle().flat_map(|take| take.frames(60.0)).take(1201);
    Take::new(
        "all",
        rows.enumerate().map(|(frame, row)| Row { t: frame as f64 / 60.0, zoom: 0.0, ..row }).collect(),
    )
}

fn levels(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_mesh = |path: &PathBuf| {
        path.extension().is_some_and(|kind| kind == "obj" || kind == "glb" || kind == "gltf")
    };
    paths
        .flat_map(|path| if path.is_dir() && !path.ends_with("formats") { levels(&path) } else { vec![path] })
        .filter(is_mesh)
        .collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    let (profile, replay) = (
        open_profile(&Origin::of_argument("balanced"))?,
        Replay { detail: Detail::Probes, ..Replay::default() },
    );
    let meshes = std::env::var_os("BOOMLAB_LEVELS").map(|folder| levels(folder.as_ref())).unwrap_or_default();
    for origin in BUILT_IN
        .map(|(name, _)| Origin::of_argument(name))
        .into_iter()
        .chain(meshes.into_iter().map(Origin::File))
    {
        let stage = Stage::open(&origin)?;
        let take = if origin.path().is_some() { ramble(&stage, 1) } else { twenty_seconds(&stage) };
        criterion.bench_function(&format!("20 s on {origin}"), |bencher| {
            bencher.iter(|| replay.run(&stage.world, &take, &profile));
        });
    }
    criterion.final_summary();
    Ok(())
}

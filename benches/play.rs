//! Every preset on the recorded play in the folder that `BOOMLAB_PLAY` names, and what `balanced` costs there.

use boomlab::internal::{
    Figures, Origin, PRESETS, Recording, Replay, Take, on_the_common_rig, open_profile, queries,
};
use criterion::Criterion;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder =
        std::env::var_os("BOOMLAB_PLAY").ok_or("BOOMLAB_PLAY must name a folder of recorded play")?;
    let recordings = Recording::all_in(folder.as_ref())?;
    let balanced = open_profile(&Origin::of_argument("balanced"))?;
    for group in recordings.chunk_by(|a, b| a.group == b.group) {
        println!("\n| {} | {} |", group[0].group, Figures::HEADER);
        for (name, _) in PRESETS {
            let profile = on_the_common_rig(open_profile(&Origin::of_argument(name))?);
            println!("| {} | {} |", profile.name, Figures::new(group.iter(), &profile));
        }
        let counts: Vec<_> =
            group.iter().flat_map(|it| queries(&it.stage.world, &it.take, &balanced)).collect();
        let mean = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        println!("Queries an update: {mean:.1} on average, {} at most\n", counts.iter().max().unwrap_or(&0));
    }

    let mut criterion = Criterion::default().sample_size(20).configure_from_args();
    for Recording { stage, take, .. } in &recordings {
        let start = Take::new("start", take.frames(60.0).take(1201).collect());
        criterion.bench_function(&format!("20 s of {}", take.name), |bencher| {
            bencher.iter(|| Replay::default().run(&stage.world, &start, &balanced));
        });
    }
    criterion.final_summary();
    Ok(())
}

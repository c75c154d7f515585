//! How well `balanced` does on random walks. The seeds played no part in choosing the camera's constants.

use boomlab::internal::{Mouse, Origin, RandomWalk, Tally, agreement, open_profile};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let balanced = open_profile(&Origin::of_argument("balanced"))?;
    for mouse in [Mouse::Clean, Mouse::Noisy] {
        let walks: Vec<_> = (300_000..301_000).map(|seed| RandomWalk::new(seed, mouse)).collect();
        println!("{mouse:?} mouse\n  balanced: {}", Tally::new(&walks, &balanced));
        let [slow, fast] = [30.0, 144.0].map(|hz| 100.0 * agreement(&walks, &balanced, hz, 0.15));
        println!("  within 0.15 m of 60 Hz: {slow:.1}% of frames at 30 Hz, {fast:.1}% at 144 Hz");
        let (mut unguarded, mut blind, mut gentle) = (balanced.clone(), balanced.clone(), balanced.clone());
        (unguarded.whiskers.guard_angle, blind.whiskers.count) = (0.0, 0);
        (gentle.timing.clip_time, gentle.timing.return_time, gentle.whiskers.guard_angle) = (0.9, 1.3, 45.0);
        for (name, profile) in
            [("no guard", unguarded), ("no whiskers", blind), ("clip 0.9 s, return 1.3 s, guard 45°", gentle)]
        {
            println!("  {name}: {}", Tally::new(&walks, &profile));
        }
    }
    Ok(())
}

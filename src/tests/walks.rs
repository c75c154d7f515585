//! Places that the camera was not tuned for.

use super::rig::*;
use crate::analysis::walks::{Mouse, RandomWalk, Tally, agreement};

/// These seeds played no part in choosing the camera's constants.
fn walks(count: u64, mouse: Mouse) -> Vec<RandomWalk> {
    (100_000..100_000 + count).map(|seed| RandomWalk::new(seed, mouse)).collect()
}

#[test]
fn on_random_walks_balanced_never_clips_seldom_pops_and_keeps_its_room() {
    let walks = walks(100, Mouse::Clean);
    let ours = Tally::new(&walks, &preset("balanced", &[]));
    assert_eq!((ours.clipped_frames, ours.hidden_seconds), (0.0, 0.0), "{ours}");
    assert!(ours.walks_with_a_pop <= 5 && ours.mean_room_kept >= 0.8, "{ours}");
    // The walks are hard enough to tell.
    assert!(Tally::new(&walks, &profile(&["whiskers.count=0"])).walks_with_a_pop >= 90);
}

#[test]
fn a_noisy_mouse_that_comes_in_bursts_changes_little() {
    let [clean, noisy] =
        [Mouse::Clean, Mouse::Noisy].map(|mouse| Tally::new(&walks(50, mouse), &preset("balanced", &[])));
    assert_eq!((noisy.clipped_frames, noisy.hidden_seconds), (0.0, 0.0), "{noisy}");
    assert!(
        noisy.mean_reversals < 1.15 * clean.mean_reversals && noisy.mean_room_kept >= 0.8,
        "{noisy}\n{clean}"
    );
    assert!(noisy.walks_with_a_pop <= 5, "{noisy}");
}

#[test]
fn the_boom_is_the_same_at_30_and_144_hz_as_at_60() {
    for mouse in [Mouse::Clean, Mouse::Noisy] {
        let walks = walks(50, mouse);
        for hz in [30.0, 144.0] {
            let share = agreement(&walks, &preset("balanced", &[]), hz, 0.15);
            assert!(share >= 0.95, "{share} at {hz} Hz with a {mouse:?} mouse");
        }
    }
}

#[test]
fn a_replay_is_identical_from_run_to_run() {
    let trace = || {
        let walk = RandomWalk::new(7, Mouse::Noisy);
        run(&walk.world, &walk.take, &preset("balanced", &[])).trace
    };
    assert!(trace() == trace());
}

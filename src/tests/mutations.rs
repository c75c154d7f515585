//! Damaged profiles and scenes get an error or a usable result, never a panic. The other readers have such tests
//! beside them.

use super::rig::*;
use crate::files::{self, PRESETS, Source};
use crate::profile::Profile;
use crate::scene::{BUILT_IN, SceneFile};
use crate::take::Stage;

const SPLINTERS: [&str; 16] =
    ["NaN", "inf", "-", "0", "1e39", "1e-30", "99999", "(", ")", "[", "\"", ",", "//", "/*", "語", "\0"];

fn mutate(text: &str, rng: &mut fastrand::Rng) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..3) {
        let digits: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at].is_ascii_digit()).collect();
        let at = rng.choice(digits).filter(|_| rng.bool()).unwrap_or_else(|| rng.usize(..=bytes.len()));
        let end = (at + [0, 1, 1, 3, 40, usize::MAX / 2][rng.usize(..6)]).min(bytes.len());
        bytes.splice(at..end, SPLINTERS[rng.usize(..SPLINTERS.len())].bytes());
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

#[test]
fn damaged_profiles_are_refused_by_name_or_run() {
    let (mut rng, world, mut opened) = (fastrand::Rng::with_seed(1), world([building()]), 0);
    for round in 0..3000 {
        let text = mutate(PRESETS[round % PRESETS.len()].1, &mut rng);
        match files::parse_profile(&Source::new("damaged.ron", &text)) {
            Ok(profile) => {
                opened += 1;
                assert!(
                    run(&world, &take(0.2, |t| looking(300.0 + 200.0 * t, 0.0)), &profile)
                        .least_d()
                        .is_finite(),
                    "{text}"
                );
            }
            Err(error) => assert!(error.to_string().contains("damaged.ron"), "{error}"),
        }
        // The sandbox forgives more than a game does, and never less.
        if let Ok(in_a_game) = Profile::from_ron(&text) {
            assert_eq!(files::parse_profile(&Source::new("damaged.ron", &text)), Ok(in_a_game), "{text}");
        }
    }
    assert!((100..2900).contains(&opened), "{opened}");
}

#[test]
fn damaged_scenes_are_refused_by_name_or_run() {
    let (mut rng, mut opened) = (fastrand::Rng::with_seed(2), 0);
    for round in 0..700 {
        let text = mutate(BUILT_IN[round % BUILT_IN.len()].1, &mut rng);
        match SceneFile::parse(&Source::new("damaged.ron", &text)) {
            Ok(mut file) => {
                opened += 1;
                file.takes.truncate(1);
                let stage = Stage::load(file, None).unwrap();
                assert!(
                    run_at(5.0, &stage.world, &stage.takes()[0], &profile(&[])).least_d().is_finite(),
                    "{text}"
                );
            }
            Err(error) => assert!(error.to_string().contains("damaged.ron"), "{error}"),
        }
    }
    assert!((30..670).contains(&opened), "{opened}");
}

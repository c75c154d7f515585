//! Damaged profiles, scenes and logs get an error or a usable result, never a panic. The other readers have such tests
//! beside them.

use super::rig::*;
use crate::analysis::diagnose;
use crate::files::Origin;
use crate::files::{self, PRESETS, Source};
use crate::profile::Profile;
use crate::scene::{BUILT_IN, SceneFile};
use crate::take::{Engine, ModeName, Row, Stage, Take};

const SPLINTERS: [&str; 16] =
    ["NaN", "inf", "-", "0", "1e39", "1e-30", "99999", "(", ")", "[", "\"", ",", "//", "/*", "語", "\0"];

/// `text` with one or two places damaged, which are numbers half of the time.
pub fn mutate(text: &str, rng: &mut fastrand::Rng) -> String {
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
                let mode = ModeName::new(profile.modes.first().map_or("", |mode| &mode.name));
                let turn = take(0.2, |t| Row { mode, ..looking(300.0 + 200.0 * t, 0.0) });
                assert!(run(&world, &turn, &profile).least_d() >= 0.0, "{text}");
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
                    run_at(5.0, &stage.world, &stage.takes()[0], &profile(&[])).least_d() >= 0.0,
                    "{text}"
                );
            }
            Err(error) => assert!(error.to_string().contains("damaged.ron"), "{error}"),
        }
    }
    assert!((30..670).contains(&opened), "{opened}");
}

#[test]
fn damaged_scenes_with_split_meshes_take_files_and_limits_are_refused_by_name_or_run() {
    let (mut rng, mut opened, folder) = (fastrand::Rng::with_seed(3), 0, tempfile::tempdir().unwrap());
    let fixture = |name: &str| std::fs::read_to_string(case_file("../fixtures/v2").join(name)).unwrap();
    for name in ["parts.obj", "take.csv"] {
        std::fs::write(folder.path().join(name), fixture(name)).unwrap();
    }
    let (texts, path) = (["scene.ron", "parts.ron"].map(fixture), folder.path().join("damaged.ron"));
    for round in 0..400 {
        std::fs::write(&path, mutate(&texts[round % 2], &mut rng)).unwrap();
        match Stage::open(&Origin::File(path.clone())) {
            Ok(stage) => {
                opened += 1;
                assert!(run_at(5.0, &stage.world, &stage.takes()[0], &profile(&[])).least_d() >= 0.0);
            }
            Err(error) => assert!([".ron", "-->"].iter().any(|it| error.to_string().contains(it)), "{error}"),
        }
    }
    assert!((20..380).contains(&opened), "{opened}");
}

#[test]
fn damaged_logs_are_refused_by_name_or_run_however_they_are_converted() {
    let (mut rng, mut opened, folder) = (fastrand::Rng::with_seed(4), 0, tempfile::tempdir().unwrap());
    let (world, adventure, path) =
        (world([building()]), preset("adventure", &[]), folder.path().join("damaged.csv"));
    let row = |t: f32| Row { mode: ModeName::AIM, body_height: Some(1.2), ..standing(t, -t) };
    let log = Take::new("", take(0.4, row).frames(60.0).collect()).to_csv();
    for round in 0..900 {
        std::fs::write(&path, mutate(&log, &mut rng)).unwrap();
        match Take::read_log(&path, &[Engine::Unity, Engine::Unreal, Engine::Godot][round % 3].conversion()) {
            Ok(take) => {
                opened += 1;
                assert!(diagnose(&world, &take).is_none_or(|found| !found.words.is_empty()));
                assert!(run_at(5.0, &world, &take, &adventure).least_d() >= 0.0);
            }
            Err(error) => assert!(error.to_string().contains("damaged.csv"), "{error}"),
        }
    }
    assert!((40..860).contains(&opened), "{opened}");
}

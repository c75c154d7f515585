//! Other people's files, checked against an independent reader's `expected.json` in their folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use glam::Vec3;
use serde::Deserialize;

use super::mutation::{overwrite_bytes, survive};
use super::{area, assert_contract, load};

#[derive(Deserialize)]
struct Expected {
    triangles: usize,
    bounds: [[f32; 3]; 2],
}

fn level(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("BOOMLAB_LEVELS").expect("set BOOMLAB_LEVELS to the folder of levels"))
        .join(name)
}

#[test]
#[ignore = "needs the folder of levels in BOOMLAB_LEVELS"]
fn every_public_level_has_its_expected_triangles_and_bounds() {
    let levels: BTreeMap<String, Expected> =
        serde_json::from_slice(&fs::read(level("expected.json")).unwrap()).unwrap();
    assert!(!levels.is_empty());
    for (name, expected) in levels {
        let model = load(&level(&name)).unwrap_or_else(|error| panic!("{error}"));
        assert_contract(&model);
        assert_eq!(model.triangles_in_file, expected.triangles, "{name}");
        for (found, wanted) in model.bounds.into_iter().zip(expected.bounds) {
            assert!(found.abs_diff_eq(Vec3::from(wanted), 2e-4), "{name}: {found} is not {wanted:?}");
        }
    }
}

#[test]
#[ignore = "needs the folder of levels in BOOMLAB_LEVELS"]
fn the_concave_faces_of_the_public_level_nav_test_have_their_true_area() {
    let found = area(&load(&level("recast_nav_test.obj")).unwrap());
    // The true area takes every face as flat. Some are bent, and any triangles over a bent face cover a
    // little more. Fans over the concave faces would add 0.8%.
    let excess = found / 14_993.75 - 1.0;
    assert!((0.0..0.0005).contains(&excess), "{found}");
}

#[test]
#[ignore = "needs the folder of levels in BOOMLAB_LEVELS"]
fn compressed_public_levels_with_random_bytes_changed_load_soundly_or_are_refused() {
    for name in ["ecctrl_testMap.glb", "formats/BoxMeshopt.glb"] {
        let bytes = fs::read(level(name)).unwrap();
        survive("a.glb", 60, |rng| overwrite_bytes(&bytes, rng));
    }
}

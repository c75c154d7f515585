//! The reference cases, and the built-in scenes and presets.

use std::sync::Arc;

use super::rig::*;
use crate::analysis::check::{Case, DEFAULT_BOUNDS, check};
use crate::analysis::{ASPECT, Orbit, Replay, Score};
use crate::files::{Origin, PRESETS};
use crate::profile::{Kind, Profile, Setting, Value};
use crate::scene::BUILT_IN;
use crate::take::{Row, Stage};

const MEASURED: [&str; 4] = ["corner-90", "corner-180", "doorway", "clutter"];

/// One column of a case's expected distances.
fn expected(name: &str, column: usize) -> Vec<f32> {
    let text = std::fs::read_to_string(case_file(&format!("{name}.expected.csv"))).unwrap();
    text.lines().skip(1).map(|line| line.split(',').nth(column).unwrap().parse().unwrap()).collect()
}

fn built_in_cases() -> Vec<Case> {
    let stages = BUILT_IN.map(|(name, _)| Arc::new(Stage::open(&Origin::of_argument(name)).unwrap()));
    stages.iter().flat_map(Case::all_of).collect()
}

#[test]
fn the_safe_distance_is_within_2_mm_of_exact_geometry() {
    for name in MEASURED {
        let (run, exact) = (run_case(name, &preset("balanced", &[])), expected(name, 1));
        assert_eq!(run.marks.len(), exact.len());
        for (frame, exact) in run.frames().zip(exact) {
            assert_near(frame.safe_distance, exact, 0.002);
        }
    }
}

#[test]
fn the_spring_arm_model_is_within_2_cm_of_a_real_godot() {
    let arm = preset("spring-arm", &["rig.distance=4", "collision.sphere_radius=0.2"]);
    for (name, largest_step) in MEASURED.into_iter().zip([2.55, 2.59, 3.12, 1.22]) {
        let run = run_case(name, &arm);
        for (frame, godot) in run.frames().zip(expected(name, 2)) {
            assert_near(frame.distance, godot, 0.02);
        }
        assert_near(run.scores[Score::LargestStep], largest_step, 0.02);
    }
    assert_eq!(run_case("clutter", &arm).scores[Score::Reversals], 19.0);
}

#[test]
fn balanced_meets_every_target_at_once() {
    let profile = preset("balanced", &[]);
    for (name, largest_step) in MEASURED.into_iter().zip([0.10, 0.16, 0.12, 0.05]) {
        let scores = run_case(name, &profile).scores;
        assert!(
            scores[Score::LargestStep] <= largest_step && scores[Score::RoomKept] >= 0.8,
            "{name}: {scores:?}"
        );
        assert!(scores[Score::Reversals] <= 3.0, "{name}: {scores:?}");
        assert_eq!((scores[Score::ClippedFrames], scores[Score::HiddenSeconds]), (0.0, 0.0));
    }
    for name in ["corridor", "pillars"] {
        assert!(run_case(name, &profile).scores[Score::RoomKept] >= 0.99, "{name}");
    }
}

#[test]
fn the_camera_is_never_inside_the_van_and_eases_back() {
    let run = run_case("van", &preset("balanced", &[]));
    assert_eq!(run.scores[Score::ClippedFrames], 0.0);
    assert_near(run.least_d(), 2.8, 0.002);
    assert!(run.scores[Score::LargestStep] < 0.1);
    assert_near(run.d(5.0), 4.0, 0.001);
}

#[test]
fn our_presets_never_clip_or_hide_on_any_built_in_take() {
    let cases = built_in_cases();
    for name in ["balanced", "adventure", "over-the-shoulder", "tight-interiors", "far-mmo", "classic-fan"] {
        for verdict in check(&cases, &preset(name, &[]), &DEFAULT_BOUNDS, ASPECT) {
            assert_eq!(
                verdict.failures,
                [],
                "{name} on {} at {} Hz",
                cases[verdict.case].take.name,
                verdict.hz
            );
            assert!(
                name != "balanced" || verdict.scores[Score::Pops] == 0.0,
                "a pop on {} at {} Hz",
                cases[verdict.case].take.name,
                verdict.hz
            );
        }
    }
}

#[test]
fn every_built_in_take_has_a_caption_and_names_a_preset_that_really_does_worse() {
    let mut fine = Vec::new();
    for Case { stage, take } in built_in_cases() {
        assert!(take.caption.len() > 30, "{}", take.name);
        if take.shown_by.is_some() {
            continue; // These are about the rig, which has tests of its own.
        }
        let [ours, theirs] = ["balanced", take.fails.as_ref().unwrap()]
            .map(|name| run(&stage.world, &take, &preset(name, &[])).scores);
        let worse = [Score::ClippedFrames, Score::HiddenSeconds, Score::Pops]
            .iter()
            .any(|&score| theirs[score] > ours[score])
            || theirs[Score::HeightRipple] > 1.5 * ours[Score::HeightRipple] + 0.002
            || theirs[Score::RoomKept] < ours[Score::RoomKept] - 0.1;
        if !worse {
            fine.push(format!("{}: {}", stage.scene().file.name, take.name));
        }
    }
    assert_eq!(fine, Vec::<String>::new());
}

#[test]
fn presets_spell_out_every_field_exactly_as_a_save_does() {
    for (name, text) in PRESETS {
        assert_eq!(preset(name, &[]).to_ron(), text.replace("\r\n", "\n").replace('\'', "\\'"), "{name}");
    }
}

#[test]
fn every_setting_changes_some_built_in_take_unless_it_is_greyed_out() {
    let cases = built_in_cases();
    let frames = |profile: &Profile, case: &Case| {
        let run = Replay { hz: 20.0, ..Replay::default() }.run(&case.stage.world, &case.take, profile);
        let seen = |frame: &crate::camera::Frame| {
            (
                frame.eye,
                frame.pivot,
                frame.fov,
                frame.near_plane,
                frame.character_opacity,
                frame.faded().next(),
            )
        };
        (run.frames().map(seen).collect::<Vec<_>>(), run.scores)
    };
    for name in [
        "balanced",
        "adventure",
        "classic-fan",
        "spring-arm",
        "unity-wall-clip",
        "cinemachine-follow",
        "cinemachine-deoccluder",
        "lyra",
    ] {
        let base = preset(name, &[]);
        let before: Vec<_> = cases.iter().map(|case| frames(&base, case)).collect();
        for setting in Setting::all() {
            let mut changed = base.clone();
            (setting.put)(&mut changed, another_value(setting, &base));
            let acts = cases.iter().zip(&before).any(|(case, before)| frames(&changed, case) != *before);
            assert_eq!(acts, base.why_idle(setting).is_none(), "{} under {name}", setting.path);
        }
    }
}

fn another_value(setting: &Setting, profile: &Profile) -> Value {
    match ((setting.get)(profile), &setting.kind) {
        (Value::Number(_), _) if setting.path == "lens.fov" => Value::Number(140.0),
        (Value::Number(_), _) if setting.path.ends_with("_pitch") => Value::Number(9.0),
        (Value::Number(_), _) if setting.path == "assist.avoid_angle" => Value::Number(30.0),
        (Value::Number(_), _) if setting.path == "zoom.max" => Value::Number(profile.rig.distance + 0.1),
        (Value::Number(number), Kind::Number { range, .. }) => {
            Value::Number((number * 2.0 + 0.6).min(*range.end()))
        }
        (Value::Count(count), _) => Value::Count(count + 3),
        (Value::Switch(on), _) => Value::Switch(!on),
        (Value::Choice(now), Kind::Choice(choices)) => {
            Value::Choice(choices.iter().find(|choice| choice.name != now).unwrap().name)
        }
        _ => Value::Tags(vec!["traffic".into(), "crowd".into()]),
    }
}

#[test]
fn the_corner_scene_teaches_its_lesson_in_three_steps() {
    let stage = Stage::open(&Origin::of_argument("corner")).unwrap();
    let lap = |changes: &[&str]| {
        Orbit { around: Row::default(), speed: 90.0, step: 1.0 }
            .lap(&stage.world, &preset("balanced", changes))
            .points
    };
    let steepest = |values: Vec<f32>| values.windows(2).map(|pair| pair[0] - pair[1]).fold(0.0, f32::max);

    let cliff = lap(&["whiskers.count=0"]);
    assert!(steepest(cliff.iter().map(|point| point.safe).collect()) > 2.4);
    assert!(steepest(cliff.iter().map(|point| point.d).collect()) > 2.3);
    let easing = lap(&["whiskers.count=0", "collision.hard_limit=false"]);
    assert!(easing.iter().filter(|point| point.eased_in_wall).count() >= 10);
    let whiskers = lap(&[]);
    assert!(steepest(whiskers.iter().map(|point| point.d).collect()) < 0.08);
    assert!(whiskers.iter().all(|point| !point.eased_in_wall && point.d <= point.safe));
    // The hold keeps the camera at its floor for the rest of the lap; without it, it comes back out.
    assert_near(whiskers[359].d, 4.0 * preset("balanced", &[]).timing.hold_floor, 0.05);
    assert!(whiskers[359].d_without_hold > 3.9 && lap(&["timing.hold_floor=0"])[359].d < 1.1);
}

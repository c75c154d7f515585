//! Recorded play on real levels.

use super::rig::*;
use crate::analysis::Score;
use crate::analysis::play::{Figures, Recording, on_the_common_rig, queries};

fn recordings() -> Vec<Recording> {
    let folder = std::env::var("BOOMLAB_PLAY").expect("BOOMLAB_PLAY must name the folder of recorded play");
    Recording::all_in(folder.as_ref()).unwrap()
}

fn figures(recordings: &[Recording], group: &str, name: &str) -> Figures {
    Figures::new(recordings.iter().filter(|it| it.group == group), &on_the_common_rig(preset(name, &[])))
}

/// Snaps, needless pull-ins and travel a minute; per cent rushed, crowded, covered and turned.
fn faults(figures: &Figures) -> Vec<f32> {
    let counts = [Score::Snaps, Score::NeedlessPullIns, Score::Travel];
    let times = [Score::RushedSeconds, Score::CrowdedSeconds, Score::CoveredSeconds, Score::TurnedSeconds];
    counts.map(|it| figures.a_minute(it)).into_iter().chain(times.map(|it| figures.per_cent(it))).collect()
}

#[test]
#[ignore = "needs the recorded play, in the folder that BOOMLAB_PLAY names"]
fn balanced_meets_its_targets() {
    let recordings = recordings();
    for (group, most, least_kept) in [
        ("tours", [0.5, 1.5, 47.0, 1.1, 1.0, 1.5, 0.5], 0.85),
        ("human", [2.0, 3.5, 78.0, 2.0, 4.0, 5.0, 1.0], 0.67),
    ] {
        let figures = figures(&recordings, group, "balanced");
        let within = faults(&figures).into_iter().zip(most).all(|(fault, most)| fault <= most);
        assert!(within && figures.kept >= least_kept, "{group}: {figures}");
    }
}

/// The expected figures were worked out from the traces by a separate program.
#[test]
#[ignore = "needs the recorded play, in the folder that BOOMLAB_PLAY names"]
fn the_scores_of_stock_cameras_are_those_of_an_outside_judge() {
    let recordings = recordings();
    for (group, name, expected) in [
        ("tours", "spring-arm", [20.5, 0.0, 63.0, 1.9, 0.0, 1.6, 0.0]),
        ("human", "spring-arm", [57.5, 0.0, 158.0, 7.8, 0.0, 7.1, 0.0]),
        ("human", "lyra", [27.58, 8.36, 151.95, 4.74, 1.25, 10.28, 0.0]),
    ] {
        for (ours, theirs) in faults(&figures(&recordings, group, name)).into_iter().zip(expected) {
            assert_near(ours, theirs, 0.06 + 0.01 * theirs);
        }
    }
}

#[test]
#[ignore = "needs the recorded play, in the folder that BOOMLAB_PLAY names"]
fn none_of_our_presets_clips_hides_the_character_or_snaps_often_on_its_own_rig() {
    let recordings = recordings();
    for name in [
        "balanced",
        "adventure",
        "over-the-shoulder",
        "tight-interiors",
        "far-mmo",
        "strict-hold",
        "classic-fan",
    ] {
        let figures = Figures::new(recordings.iter(), &preset(name, &[]));
        assert_eq!(
            [Score::ClippedFrames, Score::HiddenSeconds].map(|it| figures.total(it)),
            [0.0; 2],
            "{name}"
        );
        // The window calls five snaps a minute a bad picture. The classic fan is there to show one.
        assert!(name == "classic-fan" || figures.a_minute(Score::Snaps) <= 5.0, "{name}: {figures}");
    }
}

#[test]
#[ignore = "needs the recorded play, in the folder that BOOMLAB_PLAY names"]
fn an_update_makes_33_queries_on_average_and_never_over_80() {
    let balanced = preset("balanced", &[]);
    for group in recordings().chunk_by(|a, b| a.group == b.group) {
        let counts: Vec<_> =
            group.iter().flat_map(|it| queries(&it.stage.world, &it.take, &balanced)).collect();
        let mean = counts.iter().sum::<u32>() as f32 / counts.len() as f32;
        assert!(mean <= 33.0 && counts.iter().all(|&count| count <= 80), "{}: {mean}", group[0].group);
    }
}

#[test]
#[ignore = "needs the recorded play, in the folder that BOOMLAB_PLAY names"]
fn a_recording_fits_its_own_level_and_seldom_another() {
    let recordings = recordings();
    let fits = |level: &Recording, play: &Recording| {
        crate::analysis::misfit(&level.stage.world, &play.take).is_none()
    };
    let (mut strays, mut noticed) = (0, 0);
    for (level, play) in recordings.iter().flat_map(|level| recordings.iter().map(move |play| (level, play)))
    {
        if level.stage.scene().bounds == play.stage.scene().bounds {
            assert!(
                crate::analysis::diagnose(&level.stage.world, &play.take).is_none(),
                "{}",
                play.take.name
            );
            assert!(fits(level, play), "{}", play.take.name);
        } else {
            (strays, noticed) = (strays + 1, noticed + u32::from(!fits(level, play)));
        }
    }
    assert!(10 * noticed >= 9 * strays && strays > 0, "{noticed} of {strays}");
}

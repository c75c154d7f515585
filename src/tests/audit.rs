//! The audit, on a level with planted faults.

use super::rig::*;
use crate::analysis::audit::{Audit, Finding, Trouble, audit, orbit_at};
use crate::analysis::{Progress, Score};
use crate::camera::Layer::{Occluder, Solid};
use crate::profile::Profile;
use crate::scene::{Entry, SceneFile, Spawn};
use crate::take::Stage;

/// A floor of 30 by 20 m with a narrow passage, a row of pillars, a lone pillar and a thin post, all far apart;
/// and beyond a gap, a second floor with a passage of its own.
fn planted(with_blocker: bool) -> Stage {
    let passage = |name: &str, x: f32| {
        [x - 0.7, x + 0.5].map(|x| block(name, Occluder, [x, 0.0, -3.0], [x + 0.2, 3.0, 3.0]))
    };
    let mut objects = vec![
        block("floor", Occluder, [-15.0, -1.0, -10.0], [15.0, 0.0, 10.0]),
        block("island", Occluder, [20.0, -1.0, -5.0], [30.0, 0.0, 5.0]),
        Entry { name: "lone pillar".into(), ..post(Solid, 0.4, 4.0, [0.0, 8.0]) },
        Entry { name: "thin post".into(), ..post(Occluder, 0.1, 4.0, [0.0, -7.0]) },
    ];
    objects.extend(passage("passage", -12.0).into_iter().chain(passage("far passage", 25.0)));
    objects.extend(
        (0..10).map(|i| Entry { name: "row".into(), ..post(Solid, 0.3, 4.0, [10.0, 0.7 * i as f32 - 3.0]) }),
    );
    objects.extend(
        with_blocker.then(|| Entry {
            visible: false,
            ..block("blocker", Occluder, [9.7, 0.0, -3.3], [10.3, 4.0, 3.6])
        }),
    );
    let mut file = SceneFile::new("planted", objects);
    file.spawn = Some(Spawn::default());
    Stage::load(file, None).unwrap()
}

fn findings(stage: &Stage, profile: &Profile) -> (Audit, Vec<(Trouble, String)>) {
    let audit = audit(stage, profile, 1.0, &Progress::default()).unwrap();
    let named = audit
        .findings
        .iter()
        .map(|finding| (finding.worst.trouble, stage.scene().name_of(Some(finding.worst.object)).to_owned()));
    let mut named: Vec<_> = named.collect();
    named.sort();
    named.dedup();
    (audit, named)
}

#[test]
fn the_audits_orbits_find_what_was_planted_and_nothing_else() {
    let stage = planted(false);
    let (audit, mut named) = findings(&stage, &preset("balanced", &[]));
    assert!(named.iter().all(|(_, name)| name != "lone pillar"), "{named:?}");
    assert!(audit.unreached.iter().all(|patch| patch.feet.x > 20.0));
    // The island is 10 m square, less a radius round its edge and its two walls.
    assert_near(audit.unreached_area(), 9.3 * 9.3 - 2.0 * 0.9 * 6.7, 12.0);
    named.retain(|(trouble, _)| {
        [Trouble::Cramped, Trouble::Obscured, Trouble::Pop, Trouble::Clip].contains(trouble)
    });
    assert_eq!(named, [(Trouble::Cramped, "passage".into()), (Trouble::Obscured, "row".into())]);
    assert!((600..=651).contains(&audit.spots.len()), "{}", audit.spots.len());
    assert!(audit.spots.iter().all(|spot| spot.feet.x <= 15.0));
}

#[test]
fn a_blocker_cures_the_row() {
    assert!(
        findings(&planted(true), &preset("balanced", &[]))
            .1
            .iter()
            .all(|(trouble, _)| *trouble != Trouble::Obscured)
    );
}

#[test]
fn a_findings_take_shows_its_pop() {
    let (stage, blind) = (planted(false), profile(&["whiskers.count=0"]));
    let (audit, named) = findings(&stage, &blind);
    assert!(
        named.contains(&(Trouble::Pop, "thin post".into()))
            && named.iter().all(|(_, name)| name != "lone pillar")
    );
    let worst = &audit.findings[0];
    assert_eq!(
        run(&stage.world, &orbit_at(&stage.world, worst.feet), &blind).scores[Score::LargestStep],
        worst.worst.amount
    );
}

#[test]
fn a_finding_opens_on_the_frame_that_has_its_trouble() {
    let (stage, arm) = (planted(false), preset("lyra", &["rig.distance=4"]));
    let mut seen = Vec::new();
    for Finding { worst: fault, feet, .. } in findings(&stage, &arm).0.findings {
        let take = fault.walk.as_deref().cloned().unwrap_or_else(|| orbit_at(&stage.world, feet));
        let marks = run(&stage.world, &take, &arm).marks[(fault.t * 60.0).round() as usize];
        assert!(match fault.trouble {
            Trouble::Snap => marks.snapping,
            Trouble::Covered => marks.covered,
            Trouble::Needless => marks.pull_in == Some(crate::analysis::PullIn::Needless),
            Trouble::Pop => marks.pop,
            Trouble::Cramped => marks.safe_distance < 1.0,
            Trouble::Obscured => marks.obscured.is_some(),
            Trouble::Clip => marks.clipped.or(marks.hidden).is_some(),
        });
        seen.push(fault.trouble);
    }
    assert!(
        [Trouble::Snap, Trouble::Covered, Trouble::Needless].iter().all(|it| seen.contains(it)),
        "{seen:?}"
    );
}

#[test]
fn one_long_trouble_on_one_object_is_several_findings() {
    let walls = [-0.7, 0.5].map(|x| block("level", Occluder, [x, 0.0, -20.0], [x + 0.2, 3.0, 20.0]));
    let file = SceneFile::new(
        "passage",
        [&walls[..], &[block("floor", Occluder, [-0.7, -1.0, -20.0], [0.7, 0.0, 20.0])]].concat(),
    );
    let (audit, _) = findings(&Stage::load(file, None).unwrap(), &preset("balanced", &[]));
    let cramped = audit.findings.iter().filter(|finding| finding.worst.trouble == Trouble::Cramped);
    assert!(cramped.clone().count() >= 4 && cramped.clone().all(|finding| finding.spots <= 9));
}

#[test]
fn a_cancelled_audit_gives_nothing() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(audit(&planted(false), &profile(&[]), 1.0, &progress), None);
}

#[test]
fn a_snap_outward_is_a_pop_too() {
    // From anywhere within reach of the thin post, a spring arm snaps in as the boom meets it and out as it leaves.
    let (audit, _) = findings(&planted(false), &preset("spring-arm", &["rig.distance=4"]));
    let round_the_post = audit
        .spots
        .iter()
        .filter(|spot| (1.0..3.0).contains(&spot.feet.distance(glam::vec3(0.0, 0.0, -7.0))));
    let popping: Vec<_> =
        round_the_post.map(|spot| spot.faults.iter().any(|fault| fault.trouble == Trouble::Pop)).collect();
    assert!(audit.is_complete && popping.len() > 15 && popping.iter().all(|&pops| pops), "{popping:?}");
}

//! A scene's takes and limits, and the check that holds one to the other.

use std::fs;

use super::Desk;
use crate::analysis::Score;
use crate::app::workspace::Which;
use crate::app::{Action, FileTask, results, transport, workspace};
use crate::files::Origin;
use crate::scene::SceneFile;

/// The corner scene in the file `yard.ron`, with a part of its orbit saved as `mine.csv`.
pub(super) fn with_a_saved_take() -> Desk {
    let mut desk = Desk::new("corner");
    desk.apply(Action::Finish(FileTask::Save(Which::Scene), desk.path("yard.ron")));
    desk.apply(transport::Action::TrimTake);
    desk.apply(Action::Finish(FileTask::SaveTake, desk.path("mine.csv")));
    desk
}

fn on_disk(desk: &Desk) -> SceneFile {
    SceneFile::read(&desk.path("yard.ron")).unwrap().value
}

/// Each checked take as `scene: take`, with how many limits it breaks.
fn verdicts(desk: &Desk) -> Vec<(String, usize)> {
    let checked = desk.state.results.checked().unwrap();
    let line = |verdict: &crate::analysis::check::Verdict| {
        let name = format!("{}: {}", checked.origins[verdict.case], checked.cases[verdict.case].take.name);
        (name, verdict.failures.len())
    };
    let mut all: Vec<_> = checked.verdicts.iter().map(line).collect();
    all.sort();
    all
}

fn times_checked(desk: &Desk, name: &str) -> usize {
    verdicts(desk).iter().filter(|verdict| verdict.0 == name).count() / 3
}

#[test]
fn a_saved_take_joins_the_scenes_file_and_is_checked_once() {
    let desk = with_a_saved_take();
    assert_eq!(
        (on_disk(&desk).name.as_str(), on_disk(&desk).take_files),
        ("yard", vec![desk.path("mine.csv")])
    );
    assert!(!desk.state.workspace.scene().is_unsaved() && desk.state.transport.own_takes().is_empty());
    assert_eq!(
        (desk.state.transport.take().name.as_str(), times_checked(&desk, "yard.ron: mine")),
        ("mine", 1)
    );
}

#[test]
fn saving_a_take_saves_no_other_edit_and_drops_no_comment() {
    let mut desk = with_a_saved_take();
    let mut scene = desk.state.workspace.scene().value.clone();
    scene.objects.pop();
    desk.apply(workspace::Action::EditScene(Box::new(scene.clone())));
    desk.apply(Action::Finish(FileTask::SaveTake, desk.path("second.csv")));
    assert_eq!((on_disk(&desk).take_files.len(), on_disk(&desk).objects.len()), (2, scene.objects.len() + 1));

    let mut desk = with_a_saved_take();
    let commented = format!("// Mind the gap.\n{}", fs::read_to_string(desk.path("yard.ron")).unwrap());
    fs::write(desk.path("yard.ron"), &commented).unwrap();
    desk.wait();
    desk.apply(Action::Finish(FileTask::SaveTake, desk.path("second.csv")));
    assert_eq!(fs::read_to_string(desk.path("yard.ron")).unwrap(), commented);
    assert!(desk.state.workspace.scene().is_unsaved() && times_checked(&desk, "yard.ron: second") == 1);
}

#[test]
fn a_take_is_renamed_with_its_file_and_removed_without_it() {
    let mut desk = with_a_saved_take();
    fs::write(desk.path("theirs.csv"), "theirs").unwrap();
    for (name, cause) in [("theirs", "exists"), ("orbit", "already"), ("../up", "'/'")] {
        desk.apply(workspace::Action::RenameTakeFile(desk.path("mine.csv"), name.into()));
        assert!(desk.error().contains(cause) && desk.path("mine.csv").exists(), "{}", desk.error());
    }
    desk.apply(workspace::Action::RenameTakeFile(desk.path("mine.csv"), "v1.2 柱".into()));
    let renamed = desk.path("v1.2 柱.csv");
    assert_eq!(
        (on_disk(&desk).take_files, desk.state.transport.take().name.as_str()),
        (vec![renamed.clone()], "v1.2 柱")
    );
    desk.apply(workspace::Action::RemoveTakeFile(renamed.clone()));
    assert!(on_disk(&desk).take_files.is_empty() && renamed.exists());
    assert_eq!(times_checked(&desk, "yard.ron: v1.2 柱"), 0);
    desk.apply(workspace::Action::Undo);
    assert_eq!(times_checked(&desk, "yard.ron: v1.2 柱"), 1);
}

#[test]
fn a_take_file_that_goes_is_named_and_one_that_comes_back_is_read_again() {
    let mut desk = with_a_saved_take();
    fs::rename(desk.path("mine.csv"), desk.path("away.csv")).unwrap();
    desk.wait();
    assert!(desk.state.results.checked().unwrap().complaints[0].contains("mine.csv"));
    assert_eq!((desk.error().as_str(), times_checked(&desk, "yard.ron: orbit")), ("", 1));
    fs::rename(desk.path("away.csv"), desk.path("mine.csv")).unwrap();
    desk.wait();
    assert_eq!(times_checked(&desk, "yard.ron: mine"), 1);
}

#[test]
fn the_verdict_is_the_same_whichever_scene_is_on_show() {
    let mut desk = with_a_saved_take();
    let mut scene = desk.state.workspace.scene().value.clone();
    // The orbit passes a wall 1.2 m from the pivot, so a boom of 4 m has to travel.
    scene.limits.0.push((Score::Travel, 1.0));
    desk.apply(workspace::Action::EditScene(Box::new(scene)));
    desk.apply(transport::Action::TrimTake);
    let before = verdicts(&desk);
    assert!(
        before.contains(&("yard.ron: mine part 1".into(), 1))
            && before.contains(&("corner: orbit".into(), 0))
    );
    for origin in [Origin::of_argument("doorway"), Origin::File(desk.path("yard.ron"))] {
        desk.apply(workspace::Action::OpenScene(origin));
        assert_eq!(verdicts(&desk), before);
    }
    desk.apply(workspace::Action::OpenScene(Origin::of_argument("doorway")));
    desk.apply(workspace::Action::Unshelve(Origin::File(desk.path("yard.ron"))));
    assert_eq!(desk.state.results.checked().unwrap().failures(), 0);
}

#[test]
fn a_scene_that_is_not_on_show_is_checked_again_when_its_file_changes() {
    let mut desk = with_a_saved_take();
    desk.apply(workspace::Action::OpenScene(Origin::of_argument("doorway")));
    let mut scene = on_disk(&desk);
    scene.limits.0.push((Score::Travel, 1.0));
    fs::write(desk.path("yard.ron"), scene.to_ron(&desk.path("yard.ron")).unwrap()).unwrap();
    desk.wait();
    assert!(verdicts(&desk).contains(&("yard.ron: mine".into(), 1)));
}

#[test]
fn a_take_on_the_wrong_level_offers_its_own_or_warns() {
    let mut desk = with_a_saved_take();
    let stray = |desk: &Desk| {
        let stray = desk.state.results.stray(desk.state.workspace.stage(), desk.state.transport.take());
        stray.map(|stray| (stray.home.clone(), stray.sign.clone()))
    };
    assert_eq!(stray(&desk), None);
    desk.apply(workspace::Action::OpenScene(Origin::of_argument("stairs")));
    desk.apply(Action::OpenFile(desk.path("mine.csv")));
    let home = stray(&desk).unwrap().0.unwrap();
    desk.apply(Action::MoveTakeTo(home));
    assert_eq!((desk.state.workspace.scene().value.name.as_str(), stray(&desk)), ("yard", None));
    assert_eq!((times_checked(&desk, "yard.ron: mine"), times_checked(&desk, "stairs: mine")), (1, 0));

    fs::write(desk.path("sky.csv"), "t,x,y,z,yaw,pitch\n0,0,90,0,0,0\n1,1,90,0,0,0").unwrap();
    desk.apply(Action::OpenFile(desk.path("sky.csv")));
    assert!(matches!(stray(&desk), Some((None, Some(sign))) if sign.contains("no floor")));
    desk.apply(results::Action::DismissStray);
    assert_eq!(stray(&desk), None);
}

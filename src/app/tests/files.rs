//! Saving, reloading and recovering: nothing is lost.

use std::fs;

use super::{Desk, open, settle};
use crate::app::Request;
use crate::app::transport::Controls;
use crate::app::workspace::Which;
use crate::app::{Action, FileTask};
use crate::app::{transport, workspace};
use crate::camera::Layer;
use crate::files::{self, Origin};

/// A desk whose profile is the file `mine.ron`.
fn with_a_file() -> Desk {
    let mut desk = Desk::new("corner");
    desk.apply(Action::Finish(FileTask::Save(Which::Profile), desk.path("mine.ron")));
    desk
}

fn write_radius(desk: &mut Desk, radius: &str) {
    fs::write(desk.path("mine.ron"), format!("Profile(collision: (sphere_radius: {radius}))")).unwrap();
    desk.wait();
}

#[test]
fn saving_a_preset_asks_for_a_file_which_then_joins_the_menu_and_is_remembered() {
    let mut desk = Desk::new("corner");
    desk.set("collision.sphere_radius", 0.35);
    desk.apply(Action::Save(Which::Profile));
    assert!(matches!(desk.state.requests[..], [Request::ChooseFile(FileTask::Save(Which::Profile))]));
    desk.apply(Action::Finish(FileTask::Save(Which::Profile), desk.path("mine.ron")));
    assert_eq!(
        files::open_profile(&Origin::File(desk.path("mine.ron"))).unwrap(),
        desk.state.workspace.profile().value
    );
    assert!(!desk.state.workspace.profile().is_unsaved());
    desk.wait();
    assert_eq!(open("corner", &desk.folder).workspace.remembered().profiles, [desk.path("mine.ron")]);
}

#[test]
fn undo_after_saving_under_a_new_name_keeps_that_name() {
    let mut desk = Desk::new("corner");
    let mut scene = desk.state.workspace.scene().value.clone();
    scene.objects.pop();
    desk.apply(workspace::Action::EditScene(Box::new(scene)));
    desk.set("collision.sphere_radius", 0.35);
    for (which, file) in [(Which::Profile, "mine.ron"), (Which::Scene, "yard.ron")] {
        desk.apply(Action::Finish(FileTask::Save(which), desk.path(file)));
    }
    desk.apply(workspace::Action::Undo);
    desk.apply(workspace::Action::Undo);
    let workspace = &desk.state.workspace;
    assert!(desk.radius() == 0.2 && workspace.scene().is_unsaved());
    assert_eq!([&workspace.profile().value.name, &workspace.stage().scene().file.name], ["mine", "yard"]);
}

#[test]
fn another_file_is_replaced_only_after_asking() {
    let mut desk = Desk::new("corner");
    fs::write(desk.path("theirs.ron"), "theirs").unwrap();
    desk.apply(Action::FinishAskingFirst(FileTask::Save(Which::Profile), desk.path("theirs.ron")));
    assert!(desk.state.question.is_some());
    assert_eq!(fs::read_to_string(desk.path("theirs.ron")).unwrap(), "theirs");
}

#[test]
fn a_failed_save_leaves_the_work_unsaved_and_says_why() {
    let mut desk = Desk::new("corner");
    desk.set("collision.sphere_radius", 0.35);
    desk.apply(Action::Finish(FileTask::Save(Which::Profile), desk.path("no such folder/mine.ron")));
    assert!(
        desk.error().contains("folder") && desk.state.workspace.profile().is_unsaved(),
        "{}",
        desk.error()
    );
}

#[test]
fn a_changed_file_reloads_at_the_same_playhead_and_a_broken_one_changes_nothing() {
    let mut desk = with_a_file();
    desk.apply(transport::Action::Seek(2.0));
    write_radius(&mut desk, "0.4");
    assert_eq!((desk.radius(), desk.state.transport.playback().t), (0.4, 2.0));
    write_radius(&mut desk, "oops");
    assert!(desk.error().contains("mine.ron:1") && desk.radius() == 0.4, "{}", desk.error());
    write_radius(&mut desk, "0.25");
    assert_eq!((desk.radius(), desk.error()), (0.25, String::new()));
}

#[test]
fn a_reload_never_silently_discards_unsaved_edits() {
    let mut desk = with_a_file();
    desk.set("collision.sphere_radius", 0.7);
    write_radius(&mut desk, "0.4");
    assert_eq!((desk.radius(), desk.state.workspace.profile().in_conflict), (0.7, true));
    desk.apply(Action::Save(Which::Profile));
    assert!(desk.state.question.is_some());
    desk.apply(workspace::Action::Reload { document: Which::Profile, from_disk: true });
    assert_eq!(desk.radius(), 0.4);
    desk.apply(workspace::Action::Undo);
    assert_eq!(desk.radius(), 0.7);
}

#[test]
fn opening_something_else_keeps_unsaved_edits_as_a_draft() {
    let mut desk = Desk::new("corner");
    desk.set("collision.sphere_radius", 0.7);
    desk.apply(workspace::Action::OpenProfile(Origin::of_argument("lyra")));
    assert_eq!(desk.radius(), 0.14);
    desk.apply(workspace::Action::OpenProfileDraft(0));
    assert_eq!((desk.radius(), desk.state.workspace.profile().is_unsaved()), (0.7, true));
}

#[test]
fn a_window_that_dies_leaves_its_work_to_the_next_but_not_to_one_beside_it() {
    let mut desk = Desk::new("street");
    desk.set("collision.sphere_radius", 0.7);
    let mut scene = desk.state.workspace.scene().value.clone();
    scene.objects[1].layer = None;
    desk.apply(workspace::Action::EditScene(Box::new(scene.clone())));
    desk.apply(transport::Action::TrimTake);
    desk.wait();
    assert!(!open("corner", &desk.folder).workspace.offers_recovery());

    let Desk { state, folder } = desk;
    let rows = state.transport.take().rows.len();
    drop(state);
    let mut next = open("corner", &folder);
    next.apply(Action::RestoreDrafts);
    settle(&mut next);
    assert_eq!(
        (
            next.workspace.profile().value.collision.sphere_radius,
            &next.workspace.scene().value,
            next.transport.take().rows.len()
        ),
        (0.7, &scene, rows)
    );
    assert!(next.transport.own_take().is_some());
}

#[test]
fn a_mesh_keeps_its_layers_across_a_save_and_a_live_re_export_and_a_broken_one_leaves_it_open() {
    let level = |nodes: &[&str]| {
        let node = |name: &&str| format!("o {name}\nv -9 0 -9\nv 0 0 9\nv 9 0 -9\nf -3 -2 -1\n");
        nodes.iter().map(node).collect::<String>()
    };
    let mut desk = Desk::new("corner");
    fs::write(desk.path("level.obj"), level(&["floor", "rug"])).unwrap();
    desk.apply(Action::OpenFile(desk.path("level.obj")));
    let mut scene = desk.state.workspace.scene().value.clone();
    scene.objects[0].nodes.insert("rug".into(), Layer::Ghost);
    desk.apply(workspace::Action::EditScene(Box::new(scene)));
    desk.apply(Action::Finish(FileTask::Save(Which::Scene), desk.path("level.ron")));

    let layers = |desk: &Desk| {
        desk.state.workspace.stage().scene().objects.iter().map(|object| object.layer).collect::<Vec<_>>()
    };
    fs::write(desk.path("level.obj"), level(&["rug", "floor", "new"])).unwrap();
    desk.wait();
    assert_eq!(layers(&desk), [Layer::Ghost, Layer::Occluder, Layer::Occluder]);
    fs::write(desk.path("level.obj"), "v 0 0 0\nf 1 2 3\n").unwrap();
    desk.wait();
    assert!(desk.error().contains("level.obj:2") && layers(&desk).len() == 3, "{}", desk.error());

    fs::write(desk.path("other.fbx"), "Kaydara FBX Binary").unwrap();
    desk.apply(Action::OpenFile(desk.path("other.fbx")));
    assert!(
        desk.error().contains("FBX")
            && desk.state.workspace.scene().origin == Origin::File(desk.path("level.ron")),
        "{}",
        desk.error()
    );
}

#[test]
fn a_draft_whose_file_changed_meanwhile_is_in_conflict_with_it() {
    let mut desk = with_a_file();
    desk.set("collision.sphere_radius", 0.7);
    desk.apply(workspace::Action::OpenProfile(Origin::of_argument("lyra")));
    write_radius(&mut desk, "0.4");
    desk.apply(workspace::Action::OpenProfileDraft(0));
    assert_eq!((desk.radius(), desk.state.workspace.profile().in_conflict), (0.7, true));
}

#[test]
fn edits_that_live_only_in_b_are_kept_too() {
    let mut desk = Desk::new("corner");
    desk.set("collision.sphere_radius", 0.7);
    desk.apply(workspace::Action::PinPresent);
    desk.set("collision.sphere_radius", 0.8);
    desk.apply(workspace::Action::PinPresent);
    desk.apply(workspace::Action::Undo);
    desk.set("collision.sphere_radius", 0.2);
    assert!(desk.state.close());
    let Desk { state, folder } = desk;
    drop(state);
    assert_eq!(open("corner", &folder).workspace.profile_drafts()[0].value.collision.sphere_radius, 0.7);
}

#[test]
fn quitting_asks_again_if_unsaved_work_cannot_be_kept() {
    let mut desk = Desk::new("corner");
    fs::write(desk.path("home"), "a file where the folder should be").unwrap();
    desk.set("collision.sphere_radius", 0.7);
    assert_eq!([desk.state.close(), desk.state.close()], [false, true]);
}

#[test]
fn a_file_with_a_typo_in_it_is_not_saved_over_without_asking() {
    let mut desk = with_a_file();
    write_radius(&mut desk, "oops");
    desk.apply(Action::Save(Which::Profile));
    assert!(
        desk.state.question.is_some() && fs::read_to_string(desk.path("mine.ron")).unwrap().contains("oops")
    );
}

#[test]
fn an_edit_of_the_level_is_taken_back_if_its_rebuild_is_cancelled_and_built_if_that_is_interrupted() {
    for (interruption, objects) in
        [(workspace::Action::CancelLoading, 0), (workspace::Action::OpenScene(Origin::of_argument("no")), 1)]
    {
        let mut desk = Desk::new("corner");
        let mut scene = desk.state.workspace.scene().value.clone();
        let before = scene.objects.len();
        scene.objects.extend_from_within(..1);
        desk.state.apply(workspace::Action::EditScene(Box::new(scene)));
        desk.state.tick(&Controls::default(), 0.0);
        desk.apply(interruption);
        assert_eq!(desk.state.workspace.stage().scene().file, desk.state.workspace.scene().value);
        assert_eq!(desk.state.workspace.scene().value.objects.len(), before + objects);
    }
}

#[test]
fn a_spawn_that_was_found_on_one_mesh_is_not_used_for_another_of_the_same_size() {
    let mut desk = Desk::new("corner");
    let mut spawn_on = |name: &str, x: f32| {
        // A floor on one side, and a sliver that stretches the bounds to the other.
        let floor = format!("v {x} 0 -9\nv {x} 0 9\nv {0} 0 9\nv {0} 0 -9\nf 1 2 3 4\n", x / 2.0);
        fs::write(desk.path(name), floor + "v -20 0 0\nv 20 0 0\nv 0 0.01 0\nf 5 6 7\n").unwrap();
        desk.apply(Action::OpenFile(desk.path(name)));
        desk.state.workspace.stage().spawn.position[0]
    };
    assert!(spawn_on("west.obj", -20.0) < -10.0 && spawn_on("east.obj", 20.0) > 10.0);
}

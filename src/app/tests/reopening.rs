//! Going back to where the window was left.

use std::fs;

use super::scene_takes::with_a_saved_take;
use super::{Desk, open, settle};
use crate::app::options::{SecondView, Tab};
use crate::app::transport::Controls;
use crate::app::workspace::Which;
use crate::app::{Action, FileTask, Store, transport, workspace};
use crate::files::Origin;

/// Closes the window, lets something happen `overnight`, and starts it with no arguments.
fn next_morning(mut desk: Desk, overnight: impl FnOnce(&std::path::Path)) -> Desk {
    assert!(desk.state.close());
    let Desk { state, folder } = desk;
    drop(state);
    overnight(folder.path());
    let mut state = open("corner", &folder);
    state.go_back_to(Store::at(folder.path().join("home")).bookmark().unwrap());
    settle(&mut state);
    Desk { state, folder }
}

#[test]
fn scene_profile_b_take_playhead_and_layout_come_back_with_their_unsaved_edits() {
    let mut desk = with_a_saved_take();
    desk.apply(workspace::Action::OpenProfile(Origin::of_argument("adventure")));
    desk.set("collision.sphere_radius", 0.7);
    desk.apply(workspace::Action::PinPresent);
    desk.set("collision.sphere_radius", 0.4);
    let mut scene = desk.state.workspace.scene().value.clone();
    scene.objects.pop();
    desk.apply(workspace::Action::EditScene(Box::new(scene.clone())));
    for action in [transport::Action::Seek(2.5), transport::Action::MarkIn, transport::Action::StepFrames(3)]
    {
        desk.apply(action);
    }
    let options = &mut desk.state.options;
    (options.tab, options.second_view, options.preferences.splits.side) =
        (Tab::Level, SecondView::Top, Some(420.0));
    let (profiles, place) = (desk.state.workspace.profiles(), desk.state.transport.place());

    let Desk { state, .. } = &next_morning(desk, |_| ());
    assert_eq!((state.workspace.profiles(), state.transport.place()), (profiles, place));
    assert_eq!(state.workspace.scene().value, scene);
    let options = &state.options;
    assert_eq!(
        (options.tab, options.second_view, options.preferences.splits.side),
        (Tab::Level, SecondView::Top, Some(420.0))
    );
    assert!(!state.workspace.offers_recovery() && !state.workspace.history().can_undo());
}

#[test]
fn the_scenes_and_takes_of_the_check_are_in_it_again() {
    let mut desk = with_a_saved_take();
    desk.apply(workspace::Action::OpenScene(Origin::of_argument("street")));
    desk.apply(Action::OpenFile(desk.path("mine.csv")));
    let origins = |desk: &Desk| desk.state.results.checked().unwrap().origins.clone();
    let before = origins(&desk);
    assert_eq!(origins(&next_morning(desk, |_| ())), before);
}

#[test]
fn a_file_that_has_gone_overnight_is_named_and_costs_nothing_else() {
    let mut desk = with_a_saved_take();
    desk.apply(Action::Finish(FileTask::Save(Which::Profile), desk.path("tuned.ron")));
    let desk = next_morning(desk, |folder| fs::remove_file(folder.join("tuned.ron")).unwrap());
    assert!(desk.state.notices.warnings()[0].contains("tuned.ron"));
    assert_eq!(desk.state.transport.take().name, "mine");
    let desk = next_morning(desk, |folder| fs::rename(folder.join("yard.ron"), folder.join("away")).unwrap());
    assert!(desk.state.notices.warnings()[0].contains("yard.ron"));
    assert_eq!(desk.state.workspace.scene().value.name, "corner");
    let desk = next_morning(desk, |folder| fs::rename(folder.join("away"), folder.join("yard.ron")).unwrap());
    assert_eq!(desk.state.transport.take().name, "mine");
}

#[test]
fn a_damaged_recovery_file_is_named_once_and_kept() {
    let damage =
        |folder: &std::path::Path| fs::write(folder.join("home/unsaved-1.ron"), "(profiles:[(ori").unwrap();
    let desk = next_morning(Desk::new("corner"), damage);
    assert!(desk.state.notices.warnings()[0].contains("unsaved-1.damaged"));
    assert_eq!(fs::read_to_string(desk.path("home/unsaved-1.damaged")).unwrap(), "(profiles:[(ori");
    assert!(next_morning(desk, |_| ()).state.notices.warnings().is_empty());
}

#[test]
fn a_damaged_bookmark_preferences_or_unsaved_work_never_keeps_the_window_from_showing_a_camera() {
    let mut desk = Desk::new("corner");
    desk.apply(workspace::Action::PinPresent);
    desk.set("collision.sphere_radius", 0.4);
    let mut scene = desk.state.workspace.scene().value.clone();
    scene.objects.pop();
    desk.apply(workspace::Action::EditScene(Box::new(scene)));
    desk.state.options.preferences.invert_y = true;
    assert!(desk.state.close());
    let stored = desk.path("home").read_dir().unwrap().flatten().map(|entry| entry.path());
    let stored: Vec<_> = stored
        .filter(|path| path.extension() == Some("ron".as_ref()))
        .map(|path| (path.file_name().unwrap().to_owned(), std::fs::read_to_string(path).unwrap()))
        .collect();
    assert_eq!(stored.len(), 3);
    let (mut rng, mut reopened) = (fastrand::Rng::with_seed(5), 0);
    for _ in 0..200 {
        let folder = tempfile::tempdir().unwrap();
        let home = folder.path().join("home");
        std::fs::create_dir(&home).unwrap();
        let texts: Vec<_> =
            stored.iter().map(|(_, text)| crate::tests::mutations::mutate(text, &mut rng)).collect();
        for ((name, _), text) in stored.iter().zip(&texts) {
            std::fs::write(home.join(name), text).unwrap();
        }
        let mut state = open("corner", &folder);
        if let Some(bookmark) = Store::at(home).bookmark() {
            reopened += 1;
            state.go_back_to(bookmark);
        }
        state.tick(&Controls::default(), 0.02);
        let sight = state.sight();
        assert!(
            !sight.lanes.is_empty() && sight.lanes.iter().all(|seen| seen.moment.camera.distance.is_finite()),
            "{texts:#?}"
        );
    }
    assert!((1..200).contains(&reopened), "{reopened}");
}

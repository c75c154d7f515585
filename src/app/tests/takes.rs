//! Live play, recording and the timeline.

use glam::Vec2;

use super::{Desk, settle};
use crate::analysis::Moment;
use crate::app::controls::Controls;
use crate::app::{Action, FileTask};
use crate::files::Origin;
use crate::tests::rig::assert_near;

/// Walks, turns, jumps and zooms for `frames` uneven frames of the window.
fn play(desk: &mut Desk, frames: usize) {
    for frame in 0..frames {
        let keys = [Vec2::X, Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y][frame / 25 % 4];
        let controls = Controls {
            keys,
            mouse: Vec2::new(-9.0, 0.4),
            jump: frame == 40,
            wheel: f32::from(frame % 70 == 5),
            ..Controls::default()
        };
        desk.state.tick(&controls, [0.007, 0.02, 0.033][frame % 3]);
    }
}

#[test]
fn a_recording_that_is_saved_and_opened_replays_the_camera_that_was_seen_live() {
    let mut desk = Desk::new("corner");
    play(&mut desk, 30);
    desk.apply(Action::ToggleRecording);
    play(&mut desk, 300);
    let drive = desk.state.drive.as_ref().unwrap();
    let live: Vec<Moment> = drive
        .moments(0)
        .skip(drive.moments(0).len() - drive.recording.as_ref().unwrap().len())
        .cloned()
        .collect();
    assert!(live.iter().any(|moment| moment.camera.limited_by.is_some()));
    desk.apply(Action::ToggleRecording);
    desk.apply(Action::Finish(FileTask::SaveTake, desk.path("mine.csv")));

    let mut other = Desk::new("corner");
    other.apply(Action::OpenFile(desk.path("mine.csv")));
    assert!(other.state.runs().unwrap().runs[0].frames().eq(live.iter().map(|moment| &moment.camera)));
}

#[test]
fn walking_takes_over_from_the_playhead_and_a_setting_acts_on_the_next_frame() {
    let mut desk = Desk::new("doorway");
    desk.apply(Action::Seek(1.0));
    let at_playhead = desk.state.seen(0).unwrap().moment;
    desk.state.tick(&Controls { keys: Vec2::NEG_Y, ..Controls::default() }, 0.0);
    assert_eq!(desk.state.drive.as_ref().unwrap().moments(0).last().unwrap().row.feet, at_playhead.row.feet);
    desk.set("rig.distance", 2.0);
    desk.state.tick(&Controls::default(), 1.0 / 60.0);
    assert_eq!(desk.state.drive.as_ref().unwrap().moments(0).last().unwrap().camera.distance, 2.0);
}

#[test]
fn the_last_20_seconds_are_kept_across_an_edit_of_the_level_and_a_trim_leaves_the_whole() {
    let mut desk = Desk::new("corner");
    play(&mut desk, 1200);
    let mut scene = desk.state.scene.value.clone();
    scene.objects.pop();
    desk.apply(Action::EditScene(Box::new(scene)));
    let last = desk.state.drive.as_ref().unwrap().moments(0).last().unwrap().row;
    desk.apply(Action::KeepLast);
    assert_near(desk.state.take.seconds() as f32, 20.0, 1e-4);
    assert_eq!(desk.state.take.rows[1200].feet, last.feet);

    let wanted = desk.state.runs().unwrap().runs[0].at(5.0).wanted_distance;
    for action in [
        Action::Seek(5.0),
        Action::MarkIn,
        Action::Seek(7.5),
        Action::MarkOut,
        Action::TrimTake,
        Action::RenameTake("odd".into()),
    ] {
        desk.apply(action);
    }
    let takes: Vec<_> =
        desk.state.own_takes.iter().map(|own| (own.take.name.as_str(), own.take.rows.len())).collect();
    assert_eq!(takes, [("kept 1", 1201), ("odd", 151)]);
    assert_near(desk.state.runs().unwrap().runs[0].at(0.0).wanted_distance, wanted, 1e-5);
}

#[test]
fn the_playhead_steps_slows_loops_and_finds_the_pop_of_b() {
    let mut desk = Desk::new("corner");
    desk.apply(Action::PinOrigin(Origin::of_argument("spring-arm")));
    desk.apply(Action::NextFault);
    let (pop, d) = (desk.state.playback.t, |desk: &Desk| desk.state.seen(1).unwrap().moment.camera.distance);
    assert!(d(&desk) < 1.6);
    desk.apply(Action::StepFrames(-1));
    assert_eq!(d(&desk), 3.0);

    desk.state.options.speed = 0.25;
    desk.apply(Action::TogglePlay);
    desk.state.tick(&Controls::default(), 0.2);
    assert_near(desk.state.playback.t as f32, pop as f32 - 1.0 / 60.0 + 0.05, 1e-5);
    desk.apply(Action::Seek(1e9));
    desk.state.tick(&Controls::default(), 0.1);
    assert_eq!(desk.state.playback.t, 0.0);
}

#[test]
fn the_present_values_can_be_pinned_and_flipped_to_in_live_play() {
    let mut desk = Desk::new("stairs");
    desk.set("rig.distance", 6.0);
    desk.apply(Action::Drive);
    desk.apply(Action::PinPresent);
    desk.set("rig.distance", 3.0);
    desk.state.tick(&Controls::default(), 0.1);
    settle(&mut desk.state);
    let shown = |desk: &Desk| desk.state.seen(desk.state.main_lane()).unwrap().moment.camera.distance;
    assert_eq!(shown(&desk), 3.0);
    desk.apply(Action::Flip);
    assert_eq!(shown(&desk), 6.0);
}

#[test]
fn a_camera_that_joins_live_play_has_the_zoom_of_a_even_after_zoom_beyond_the_limits() {
    let mut desk = Desk::new("stairs");
    for (wheel, ticks) in [(-4.0, 20), (1.0, 6), (0.0, 90)] {
        for _ in 0..ticks {
            desk.state.tick(&Controls { wheel, keys: Vec2::X * 0.01, ..Controls::default() }, 0.25);
        }
    }
    desk.apply(Action::PinPresent);
    let [a, b] = [0, 1].map(|lane| desk.state.seen(lane).unwrap().moment.camera.wanted_distance);
    assert!(a < 7.5, "{a}");
    assert_near(b, a, 0.001);
}

#[test]
fn opening_a_take_points_out_a_misspelt_column() {
    let mut desk = Desk::new("corner");
    std::fs::write(desk.path("log.csv"), "t,x,y,z,yaw,pitch,zom\n0,0,0,0,0,0,1").unwrap();
    desk.apply(Action::OpenFile(desk.path("log.csv")));
    assert!(desk.state.notice.unwrap().0.contains("`zoom`?"));
}

#[test]
fn aiming_crouching_swapping_and_recentring_are_recorded_and_replay_as_they_were_seen() {
    let mut desk = Desk::new("keep");
    desk.apply(Action::OpenProfile(Origin::of_argument("adventure")));
    let (idle, left) = (Controls::default(), Controls { keys: Vec2::NEG_X, ..Controls::default() });
    let mut play =
        |controls: Controls, frames: usize| (0..frames).for_each(|_| desk.state.tick(&controls, 1.0 / 60.0));
    // It has recentred before the recording starts.
    play(left, 150);
    desk.state.apply(Action::ToggleRecording);
    let swap = Controls { swap_side: true, ..idle };
    for (controls, frames) in [
        (Controls { sprint: true, ..left }, 90),
        (Controls { aim: true, ..idle }, 30),
        (swap, 1),
        (Controls { crouch: true, ..left }, 40),
    ] {
        (0..frames).for_each(|_| desk.state.tick(&controls, 1.0 / 60.0));
    }
    let live = desk.state.drive.as_ref().unwrap().moments(0).last().unwrap().clone();
    desk.apply(Action::ToggleRecording);
    let mut modes: Vec<_> = desk.state.take.rows.iter().map(|row| row.mode.as_str()).collect();
    modes.dedup();
    assert_eq!(modes, ["sprint", "aim", "", "crouch"]);
    assert!(desk.state.take.to_csv().ends_with(",crouch,-1,1.08\n"));
    let replayed = desk.state.runs().unwrap().runs[0].trace.moments.last().unwrap().eye();
    assert!(replayed.distance(live.eye()) < 0.001, "{replayed} and {}", live.eye());
}

//! The panels, clicked as a designer would.

use egui::accesskit::Role;
use egui::{Event, Key, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::{Attention, Output, Surroundings};
use crate::app::Action;
use crate::app::Request;
use crate::app::options::{Dialog, Tab};
use crate::app::shell::Chooser;
use crate::app::shell::keys;
use crate::app::tests::{Desk, settle};
use crate::app::{results, transport, workspace};
use crate::camera::Layer;
use crate::profile::Model;

type Window = Harness<'static, (Desk, Output)>;

fn window(scene: &str, size: [f32; 2]) -> Window {
    let mut chooser = Chooser::default();
    let frame = move |context: &egui::Context, (desk, output): &mut (Desk, Output)| {
        super::set_style(context);
        *output = super::show(context, &desk.state, Surroundings::default());
        output.actions.extend(chooser.show(context));
        output.actions.drain(..).for_each(|action| desk.state.apply(action));
        settle(&mut desk.state);
        for request in std::mem::take(&mut desk.state.requests) {
            if let Request::ChooseFile(task) = request {
                chooser.last_folder = Some(desk.path(""));
                chooser.open(task, &desk.state);
            }
        }
    };
    let mut window =
        Harness::builder().with_size(size).build_state(frame, (Desk::new(scene), Output::default()));
    window.run_steps(3);
    window
}

fn click(window: &mut Window, label: &str) {
    window.get_by_label(label).click();
    window.run_steps(4);
}

fn centre(node: &egui_kittest::kittest::Node<'_>) -> Pos2 {
    let bounds = node.raw_bounds().unwrap();
    pos2(f64::midpoint(bounds.x0, bounds.x1) as f32, f64::midpoint(bounds.y0, bounds.y1) as f32)
}

/// Presses at the first place, moves through the rest, and lets go. Returns the attention at the last.
fn drag(window: &mut Window, places: &[Pos2]) -> Attention {
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: egui::Modifiers::NONE,
    };
    let moves = places[1..].iter().map(|&place| Event::PointerMoved(place));
    for event in [Event::PointerMoved(places[0]), button(places[0], true)].into_iter().chain(moves) {
        window.input_mut().events.push(event);
        window.step();
    }
    let attention = window.state().1.attention;
    window.input_mut().events.push(button(places[places.len() - 1], false));
    window.run_steps(4);
    attention
}

fn state(window: &Window) -> &crate::app::App {
    &window.state().0.state
}

#[test]
fn dragging_a_slider_is_one_undo_step_never_turns_the_camera_and_can_be_reset() {
    let mut window = window("corner", [1280.0, 720.0]);
    let from = centre(&window.get_by_role_and_label(Role::Slider, "Sphere radius"));
    let attention = drag(&mut window, &[from, from + vec2(20.0, 0.0), from + vec2(500.0, 100.0)]);
    assert!(!attention.looking && state(&window).transport.drive().is_none());
    assert_eq!(window.state().0.radius(), 1.0);
    window.get_by_label_contains("Profile: Balanced *");
    click(&mut window, "⟲");
    assert_eq!(window.state().0.radius(), 0.2);
    for radius in [1.0, 0.2] {
        window.state_mut().0.apply(workspace::Action::Undo);
        assert_eq!(window.state().0.radius(), radius);
    }
}

#[test]
fn just_looking_changes_no_value() {
    let mut window = window("corner", [1920.0, 1600.0]);
    window.state_mut().0.set("timing.hold_orbit_speed", 12.345_678);
    for section in ["Lens", "Collision", "Whiskers", "Timing *", "Close", "Zoom", "Fades", "Level"] {
        click(&mut window, section);
    }
    assert_eq!(state(&window).workspace.profile().value.timing.hold_orbit_speed, 12.345_678);
    assert_eq!(
        crate::profile::Profile::differences(&[
            &state(&window).workspace.profile().value,
            &state(&window).workspace.profile().saved
        ])
        .len(),
        1
    );
    assert!(!state(&window).workspace.scene().is_unsaved());
}

#[test]
fn switching_model_greys_out_what_it_lacks_and_converts_the_times() {
    let mut window = window("corner", [1280.0, 720.0]);
    window.get_all_by_role(Role::ComboBox).min_by_key(|list| centre(list).y as i32).unwrap().click();
    window.run_steps(3);
    click(&mut window, "UnityWallClip");
    assert_eq!(
        (
            state(&window).workspace.profile().value.model,
            state(&window).workspace.profile().value.timing.clip_time
        ),
        (Model::UnityWallClip, 0.196)
    );
    assert!(window.get_by_role_and_label(Role::Slider, "Whisker count").is_disabled());
    assert!(!window.get_by_role_and_label(Role::Slider, "Clip time").is_disabled());
}

#[test]
fn the_captions_button_pins_b_and_the_scores_mark_the_better() {
    let mut window = window("corner", [1280.0, 720.0]);
    click(&mut window, "See spring-arm fail");
    window.get_by_label("Snaps | ✔ 0 | 2");
    window.get_by_label("A and B differ in 5 settings");
    assert!(window.query_by_label_contains("Pops |").is_none());
    click(&mut window, "All scores");
    for score in crate::analysis::Score::ALL {
        window.get_by(|node| {
            node.value().or(node.label()).is_some_and(|row| row.starts_with(&format!("{} |", score.label())))
        });
    }
}

#[test]
fn the_lesson_ends_where_it_began_and_shows_its_warning_on_the_way() {
    let mut window = window("corner", [1280.0, 720.0]);
    click(&mut window, "2 Easing");
    window.get_by_label_contains("Without the hard limit");
    click(&mut window, "3 Whiskers");
    assert!(!state(&window).workspace.profile().is_unsaved());
}

#[test]
fn the_timeline_and_both_plots_seek() {
    let mut window = window("corner", [1280.0, 720.0]);
    let middle = centre(&window.get_by_label("Timeline"));
    drag(&mut window, &[middle]);
    assert!(
        (state(&window).transport.playback().t - state(&window).transport.take().seconds() / 2.0).abs()
            < 0.05
    );
    drag(&mut window, &[pos2(1200.0, 580.0)]);
    assert!(state(&window).transport.playback().t > 6.0);
    drag(&mut window, &[pos2(510.0, 580.0)]);
    assert!((100.0..140.0).contains(&state(&window).sight().lanes[0].moment.alpha()));
    window.state_mut().0.apply(transport::Action::Seek(1.6));
    window.run_steps(2);
    window.get_by_label("Pulling in for: building (seen ahead)");
}

#[test]
fn typing_claims_the_keyboard() {
    let mut window = window("corner", [1280.0, 1000.0]);
    click(&mut window, "Name and notes");
    window.get_by_role(Role::TextInput).type_text("wasd");
    window.run_steps(2);
    assert!(
        window.state().1.attention.typing && state(&window).workspace.profile().value.name.contains("wasd")
    );
    window.press_key(Key::Enter);
    window.run_steps(2);
    assert!(!window.state().1.attention.typing);
}

#[test]
fn a_sheet_can_be_copied_and_previewed_as_b() {
    let mut window = window("corner", [1024.0, 640.0]);
    click(&mut window, "Export");
    click(&mut window, "Godot");
    window.get_by_label("Copy").click();
    window.step();
    let copied = |command: &egui::OutputCommand| matches!(command, egui::OutputCommand::CopyText(text) if text.contains("spring_length"));
    assert!(window.output().platform_output.commands.iter().any(copied));
    click(&mut window, "Preview as exported");
    assert_eq!(state(&window).workspace.pinned().unwrap().model, Model::SpringArm);
}

#[test]
fn a_blocker_is_added_dragged_and_deleted_and_a_click_overrides_a_layer() {
    let mut window = window("doorway", [1280.0, 720.0]);
    click(&mut window, "Level");
    click(&mut window, "Top");
    click(&mut window, "Add a blocker");
    let last = |window: &Window| state(window).workspace.scene().value.objects.last().unwrap().clone();
    let added = last(&window);
    assert!(!added.visible && added.position == [0.0, 1.5, 8.0], "{added:?}");
    let picture = window.state().1.pictures[1].clone().unwrap();
    let size = vec2(picture.pixels[0] as f32, picture.pixels[1] as f32);
    let top = window.get_by_label("Top").raw_bounds().unwrap().y0 as f32 - 8.0;
    let rect = egui::Rect::from_min_size(pos2(1280.0 - size.x, top), size);
    let (grip, points_per_metre) = picture.shot.view.project(glam::Vec3::new(0.0, 2.9, 8.0), rect).unwrap();
    drag(&mut window, &[grip, grip + vec2(20.0, 0.0), grip + vec2(2.0 * points_per_metre, 0.0)]);
    assert!((1.9..2.1).contains(&last(&window).position[0]), "{:?}", last(&window));
    click(&mut window, "Delete");
    assert!(!state(&window).workspace.scene().is_unsaved());

    drag(&mut window, &[rect.center() + vec2(-100.0, 100.0)]);
    click(&mut window, "Ghost");
    assert_eq!(state(&window).workspace.stage().scene().objects[0].layer, Layer::Ghost);
}

#[test]
fn at_1024_by_640_no_control_of_any_tab_or_dialog_is_off_the_screen_and_no_glyph_is_missing() {
    let mut window = window("corner", [1024.0, 640.0]);
    for action in [
        Action::from(workspace::Action::PinPresent),
        transport::Action::MarkIn.into(),
        results::Action::StartAudit.into(),
    ] {
        window.state_mut().0.apply(action);
    }
    window.state_mut().0.set("timing.clip_time", 0.3);
    let dialogs =
        [None, Some(Dialog::Export), Some(Dialog::Clip), Some(Dialog::Controls), Some(Dialog::Keys)];
    for (tab, dialog) in [Tab::Tune, Tab::Level, Tab::Audit].into_iter().cycle().zip(dialogs) {
        let options = &mut window.state_mut().0.state.options;
        (options.tab, options.dialog, options.show_check) = (tab, dialog, dialog.is_none());
        window.run_steps(4);
        for node in window.query_all_by(|_| true) {
            let (text, bounds) = (
                node.label().or(node.value()).unwrap_or_default().replace('\n', ""),
                node.raw_bounds().unwrap_or_default(),
            );
            assert!(bounds.x0 >= 0.0 && bounds.x1 <= 1024.5, "{text} is at {bounds:?}");
            assert!(window.ctx.fonts(|fonts| fonts.has_glyphs(&egui::FontId::default(), &text)), "{text}");
        }
    }
    for shortcut in &keys::SHORTCUTS {
        assert!(window.query_all_by_label(shortcut.does).next().is_some());
    }
}

/// Clicks where the control is, so that whatever covers it takes the click instead.
fn click_with_the_mouse(window: &mut Window, label: &str) {
    let place =
        centre(&window.get_all_by_label_contains(label).last().unwrap_or_else(|| panic!("no {label}")));
    drag(window, &[place]);
}

#[test]
fn every_dialog_that_saves_a_file_takes_clicks() {
    for (clicks, file) in [
        (&["Export", "Save as…"][..], "balanced.ron"),
        (&["Export", "Godot", "Save as…"], "balanced.txt"),
        (&["File", "Save profile as…"], "balanced.ron"),
        (&["File", "Save scene as…"], "corner.ron"),
        (&["File", "Save take…"], "orbit.csv"),
        (&["💾"], ".png"),
        (&["Audit", "Run the audit", "Save the heat map…"], "corner.png"),
    ] {
        let mut window = window("corner", [1280.0, 720.0]);
        window.state_mut().0.state.options.audit_spacing = 4.0;
        for label in clicks {
            let place = centre(&window.get_all_by_label(label).next().unwrap());
            drag(&mut window, &[place]);
        }
        click_with_the_mouse(&mut window, "📥  Save");
        let mut saved = window.state().0.path("").read_dir().unwrap().flatten();
        assert!(saved.any(|entry| entry.file_name().to_string_lossy().ends_with(file)), "{clicks:?}");
    }

    let mut window = window("corner", [1280.0, 720.0]);
    for label in ["Clip", "Record to…"] {
        click(&mut window, label);
    }
    click_with_the_mouse(&mut window, "📥  Save");
    assert!(state(&window).results.output().is_some());
}

#[test]
fn every_dialog_that_opens_a_file_takes_clicks() {
    for (task, lane) in [(crate::app::FileTask::Open, 0), (crate::app::FileTask::Pin, 1)] {
        let mut window = window("corner", [1280.0, 720.0]);
        std::fs::write(window.state().0.path("mine.ron"), "Profile(name: \"Mine\")").unwrap();
        window.state_mut().0.apply(Action::Choose(task));
        // The dialog reads the folder on a thread of its own.
        for _ in 0..500 {
            window.run_steps(2);
            if window.query_by_label_contains("mine.ron").is_some() {
                break;
            }
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        // It then takes a few frames to find its size.
        window.run_steps(8);
        click_with_the_mouse(&mut window, "mine.ron");
        click_with_the_mouse(&mut window, "🗀  Open");
        assert_eq!(state(&window).workspace.profiles()[lane].name, "Mine");
    }
}

#[test]
fn a_camera_that_lives_in_the_characters_head_is_warned_of_though_it_never_clips() {
    let mut window = window("corner", [1280.0, 720.0]);
    window.get_by_label("✔ All takes pass");
    for (path, value) in
        [("timing.hold_floor", 0.0), ("timing.hold_time", 5.0), ("close.lift", 0.0), ("close.side", 0.0)]
    {
        window.state_mut().0.set(path, value);
    }
    window.run_steps(2);
    window.get_by_label_contains("takes look bad").click();
    window.run_steps(4);
    window
        .get_all_by_role(Role::Button)
        .find(|button| button.label().unwrap_or_default().starts_with("Covered"))
        .unwrap()
        .click();
    window.run_steps(4);
    let run = &state(&window).sight().shown.unwrap().runs[0];
    assert!(run.marks[run.trace.index_at(state(&window).transport.playback().t)].covered);
}

fn mode_of(window: &Window) -> &crate::profile::Mode {
    &state(window).workspace.profile().value.modes[0]
}

#[test]
fn a_mode_is_added_tuned_previewed_renamed_reverted_and_deleted_all_with_undo() {
    let mut window = window("corner", [1280.0, 1000.0]);
    click(&mut window, "Modes");
    click(&mut window, "Add a mode");
    let from = centre(&window.get_by_role_and_label(Role::Slider, "Sphere radius"));
    drag(&mut window, &[from, from + vec2(20.0, 0.0), from + vec2(500.0, 0.0)]);
    assert_eq!(
        (window.state().0.radius(), mode_of(&window).get("collision.sphere_radius")),
        (0.2, Some(1.0))
    );
    assert_eq!(state(&window).sight().lanes[0].moment.camera.asked.sphere_radius, 1.0);
    window.get_by_label("Mode name").type_text("ing ");
    window.run_steps(2);
    window.press_key(Key::Enter);
    window.run_steps(2);
    let name = mode_of(&window).name.clone();
    assert!(name.contains("ing") && name.trim() == name);
    click(&mut window, "Revert Sphere radius");
    assert_eq!(mode_of(&window).overrides().count(), 2);
    click(&mut window, "Delete the mode");
    assert!(!state(&window).workspace.profile().is_unsaved());
    let undone = [(); 4].map(|()| {
        window.state_mut().0.apply(workspace::Action::Undo);
        (mode_of(&window).name == name, mode_of(&window).overrides().count())
    });
    assert_eq!(undone, [(true, 2), (true, 3), (false, 3), (false, 2)]);
}

#[test]
fn a_key_is_dragged_out_and_cannot_pass_its_neighbour() {
    let mut window = window("corner", [1280.0, 1200.0]);
    click(&mut window, "Curves over pitch");
    click(&mut window, "Add a key");
    let keys = |window: &Window| state(window).workspace.profile().value.by_pitch.clone();
    assert_eq!(keys(&window).iter().map(|key| key.pitch).collect::<Vec<_>>(), [-45.0, 8.0, 60.0]);
    let key = centre(&window.get_by_label("Key 2"));
    drag(&mut window, &[key, key + vec2(15.0, 0.0), key + vec2(40.0, 0.0)]);
    assert!(
        keys(&window)[1].distance_scale > 1.3 && state(&window).sight().lanes[0].moment.camera.distance > 5.0
    );
    let key = centre(&window.get_by_label("Key 2"));
    drag(&mut window, &[key, key - vec2(15.0, 0.0), key - vec2(140.0, 120.0)]);
    assert_eq!(keys(&window)[1].pitch, 59.5);
    window.state_mut().0.apply(workspace::Action::Undo);
    assert!(keys(&window)[1].pitch < 10.0);
}

#[test]
fn a_zone_is_added_moved_and_sized_by_its_handles() {
    let mut window = window("corner", [1280.0, 720.0]);
    for label in ["Level", "Top", "Add a zone"] {
        click(&mut window, label);
    }
    let span = |window: &Window| {
        let zone = &state(window).workspace.scene().value.zones[0];
        [-0.5, 0.5].map(|side| zone.position[0] + side * zone.size[0])
    };
    let [west, east] = span(&window);
    let [middle, handle] = ["Move the zone", "East side"].map(|name| centre(&window.get_by_label(name)));
    let half_way = (middle - handle) / 2.0;
    drag(&mut window, &[handle, handle + half_way / 2.0, handle + half_way]);
    let [new_west, new_east] = span(&window);
    assert!(
        (new_west - west).abs() < 0.001 && (new_east - east / 2.0).abs() < 0.11,
        "{new_west} to {new_east}"
    );
    let middle = centre(&window.get_by_label("Move the zone"));
    drag(&mut window, &[middle, middle + half_way / 2.0, middle + half_way]);
    assert!((span(&window)[1]).abs() < 0.16, "{:?}", span(&window));
    window.state_mut().0.apply(workspace::Action::Undo);
    assert_eq!(span(&window), [new_west, new_east]);
}

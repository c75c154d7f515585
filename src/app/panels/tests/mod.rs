//! The panels, clicked as a designer would.

mod dialogs;
mod layout;
mod level;
mod rig;

use egui::accesskit::Role;
use egui::{Event, Key, PointerButton, Pos2, pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::{Attention, Output, Surroundings};
use crate::app::Action;
use crate::app::Request;
use crate::app::keys;
use crate::app::options::{Dialog, Tab};
use crate::app::shell::Chooser;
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

fn area(window: &Window, label: &str) -> egui::Rect {
    let bounds = window.get_by_label(label).raw_bounds().unwrap();
    egui::Rect::from_x_y_ranges(bounds.x0 as f32..=bounds.x1 as f32, bounds.y0 as f32..=bounds.y1 as f32)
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
    click(&mut window, "Unity wall clip");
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
    click(&mut window, "See Spring arm fail");
    window.get_by_label("Snaps | ✔ 0 | 2");
    window.get_by_label("A and B differ in 3 settings");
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
    let late = area(&window, "Plot of d(t)").lerp_inside(vec2(0.9, 0.5));
    drag(&mut window, &[late]);
    assert!(state(&window).transport.playback().t > 6.0);
    let third = area(&window, "Plot of d(α)").lerp_inside(vec2(0.345, 0.5));
    drag(&mut window, &[third]);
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
    click(&mut window, "Add ⏷");
    click(&mut window, "Blocker");
    let last = |window: &Window| state(window).workspace.scene().value.objects.last().unwrap().clone();
    let added = last(&window);
    assert!(!added.visible && added.position == [0.0, 1.5, 8.0], "{added:?}");
    let picture = window.state().1.pictures[1].clone().unwrap();
    let rect = area(&window, "Outside view");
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

#[test]
fn a_limit_is_set_in_the_check_window_and_fails_the_take() {
    let mut window = window("corner", [1280.0, 900.0]);
    for label in ["✔ All takes pass", "Limits of corner", "Add a limit", "Pull-ins"] {
        click(&mut window, label);
    }
    window.get_by_label("✔ All takes pass");
    let limit = centre(&window.get_by_role_and_label(Role::SpinButton, "Pull-ins"));
    drag(&mut window, &[limit, limit - vec2(20.0, 0.0), limit - vec2(200.0, 0.0)]);
    // Each of the scene's five takes meets the building, at each of three rates.
    window.get_by_label("✖ 15 replays fail");
    assert_eq!(window.get_all_by_label_contains(" s: building").count(), 5);
}

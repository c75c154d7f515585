//! The views' sizes, the splitters, and the zoom in time.

use super::*;

fn game_pixels(window: &Window, pane: usize) -> [f32; 2] {
    window.state().1.pictures[pane].as_ref().unwrap().pixels.map(|side| side as f32)
}

#[test]
fn every_game_view_has_the_scored_aspect_in_any_window() {
    for (size, aspect) in
        [([1024.0, 640.0], 16.0 / 9.0), ([3840.0, 2160.0], 4.0 / 3.0), ([1100.0, 1400.0], 21.0 / 9.0)]
    {
        let mut window = window("corner", size);
        window.state_mut().0.state.options.aspect = aspect;
        click(&mut window, "See Spring arm fail");
        for [width, height] in [0, 1].map(|pane| game_pixels(&window, pane)) {
            assert!((width / aspect - height).abs() <= 1.0, "{width} by {height}");
        }
    }
}

#[test]
fn the_game_view_fills_the_window_and_goes_back() {
    let mut window = window("corner", [1280.0, 720.0]);
    let before = game_pixels(&window, 0);
    click(&mut window, "Fill (G)");
    assert_eq!(game_pixels(&window, 0), [1280.0, 720.0]);
    click(&mut window, "Back (G)");
    assert_eq!(game_pixels(&window, 0), before);
}

#[test]
fn each_splitter_follows_the_pointer_and_leaves_its_panes_usable() {
    let mut window = window("corner", [1400.0, 900.0]);
    for (name, by) in [
        ("Side splitter", vec2(60.0, 0.0)),
        ("Views splitter", vec2(-80.0, 0.0)),
        ("Plots splitter", vec2(0.0, 70.0)),
    ] {
        let from = area(&window, name).center();
        drag(&mut window, &[from, from + by / 2.0, from + by]);
        assert!(area(&window, name).center().distance(from + by) < 2.0, "{name}");
        drag(&mut window, &[from + by, from + by * 2.0, from + by * 40.0]);
    }
    for pane in ["Game view", "Outside view", "Plot of d(t)"] {
        assert!(area(&window, pane).size().min_elem() > 40.0, "{pane}");
    }
    assert!(state(&window).transport.drive().is_none());
}

#[test]
fn pinning_b_moves_no_slider() {
    let mut window = window("corner", [1280.0, 900.0]);
    click(&mut window, "Rig");
    let places = |window: &Window| {
        window.get_all_by_role(Role::Slider).map(|slider| centre(&slider)).collect::<Vec<_>>()
    };
    let before = places(&window);
    click(&mut window, "See Spring arm fail");
    assert!(before.len() > 5 && places(&window) == before);
}

#[test]
fn the_wheel_zooms_the_timeline_and_the_plot_together_about_the_pointer() {
    let mut window = window("corner", [1280.0, 720.0]);
    let time_at = |window: &mut Window, name: &str, share: f32| {
        let place = area(window, name).lerp_inside(vec2(share, 0.5));
        drag(window, &[place]);
        state(window).transport.playback().t
    };
    let held = time_at(&mut window, "Timeline", 0.25);
    let wheel = Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, 500.0),
        modifiers: egui::Modifiers::NONE,
    };
    window.input_mut().events.push(wheel);
    window.run_steps(8);
    assert!((time_at(&mut window, "Timeline", 0.25) - held).abs() < 0.01);
    let middles = ["Timeline", "Plot of d(t)"].map(|name| time_at(&mut window, name, 0.5));
    assert!(
        (middles[0] - middles[1]).abs() < 0.01 && (held..held + 0.5).contains(&middles[0]),
        "{middles:?}"
    );

    window.state_mut().0.apply(transport::Action::Seek(6.0));
    window.run_steps(2);
    assert!((time_at(&mut window, "Timeline", 0.5) - 6.0).abs() < 0.01);
}

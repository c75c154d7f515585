//! The file dialogs, clicked with the mouse.

use super::*;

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
fn the_report_button_writes_into_a_folder_of_the_packs_own_and_a_cancel_leaves_nothing() {
    let mut window = window("corner", [1280.0, 720.0]);
    click(&mut window, "Report");
    window.run_steps(8);
    click_with_the_mouse(&mut window, "🗀  Open");
    let folder = window.state().0.path("corner-review");
    assert_eq!(state(&window).results.output().unwrap().path, folder);
    click(&mut window, "Cancel");
    assert!(state(&window).results.output().is_none() && !folder.exists());
}

#[test]
fn an_unreal_log_is_converted_as_its_banner_suggests() {
    let mut window = window("corner", [1280.0, 720.0]);
    window
        .state_mut()
        .0
        .apply(Action::OpenFile(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults/logs/unreal.csv").into()));
    window.run_steps(3);
    for label in ["Convert…", "Open it converted"] {
        click(&mut window, label);
    }
    let transport = &state(&window).transport;
    assert!(
        transport.own_takes().len() == 1
            && transport.take().rows[360].feet.abs_diff_eq(glam::vec3(-0.056, 0.0, -3.0), 0.001)
    );
}

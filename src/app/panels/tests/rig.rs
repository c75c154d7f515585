//! The editors of modes, curves and zones.

use super::*;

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
    for label in ["Level", "Top", "Zones", "Add a zone"] {
        click(&mut window, label);
    }
    let span = |window: &Window| {
        let zone = &state(window).workspace.scene().value.zones[0];
        [-0.5, 0.5].map(|side| zone.position[0] + side * zone.size[0])
    };
    let [west, east] = span(&window);
    let [middle, handle] = ["Move it", "East side"].map(|name| centre(&window.get_by_label(name)));
    let half_way = (middle - handle) / 2.0;
    drag(&mut window, &[handle, handle + half_way / 2.0, handle + half_way]);
    let [new_west, new_east] = span(&window);
    assert!(
        (new_west - west).abs() < 0.001 && (new_east - east / 2.0).abs() < 0.11,
        "{new_west} to {new_east}"
    );
    let middle = centre(&window.get_by_label("Move it"));
    drag(&mut window, &[middle, middle + half_way / 2.0, middle + half_way]);
    assert!((span(&window)[1]).abs() < 0.16, "{:?}", span(&window));
    window.state_mut().0.apply(workspace::Action::Undo);
    assert_eq!(span(&window), [new_west, new_east]);
}

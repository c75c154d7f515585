//! The Level tab: suggested layers, the list, handles, copies and waypoints.

use glam::Vec3;

use super::*;
use crate::scene::{Entry, Shape};
use crate::tests::rig::{block, ground, obj_of, world};

/// Where a point of the level is in the outside view.
fn on_screen(window: &Window, point: Vec3) -> Pos2 {
    let view = window.state().1.pictures[1].as_ref().unwrap().shot.view;
    view.project(point, area(window, "Outside view")).unwrap().0
}

fn new_scene() -> Window {
    let mut window = window("corner", [1400.0, 1000.0]);
    for label in ["File", "New scene", "Top"] {
        click(&mut window, label);
    }
    window
}

fn last(window: &Window) -> Entry {
    state(window).workspace.scene().value.objects.last().unwrap().clone()
}

/// Drags a handle by `metres` over the ground.
fn pull(window: &mut Window, handle: &str, metres: Vec3) {
    let (from, by) =
        (area(window, handle).center(), on_screen(window, metres) - on_screen(window, Vec3::ZERO));
    drag(window, &[from, from + by / 2.0, from + by]);
}

#[test]
fn a_suggestion_changes_nothing_until_it_is_applied_and_is_one_step_to_undo() {
    let mut window = window("corner", [1400.0, 1000.0]);
    let pillar = block("", Layer::Solid, [2.0, 0.0, 2.0], [2.6, 3.0, 2.6]);
    let path = window.state().0.path("hall.obj");
    std::fs::write(&path, obj_of(&world([ground(), pillar]).scene, Vec3::ZERO, |_| true)).unwrap();
    window.state_mut().0.apply(Action::OpenFile(path));
    window.run_steps(3);
    assert_eq!(state(&window).transport.take().name, "tour");
    let (tour, layers) = (state(&window).transport.take().clone(), |window: &Window| {
        state(window).workspace.stage().scene().objects.iter().map(|object| object.layer).collect::<Vec<_>>()
    });
    click(&mut window, "Suggest layers");
    window.get_by_label("1 would be Solid, and 0 Slim");
    assert!(!state(&window).workspace.scene().is_unsaved());
    click(&mut window, "Apply");
    assert_eq!(layers(&window), [Layer::Occluder, Layer::Solid]);
    assert!(*state(&window).transport.take() == tour);
    window.state_mut().0.apply(workspace::Action::Undo);
    assert!(!state(&window).workspace.scene().is_unsaved());
}

#[test]
fn a_search_and_one_click_give_many_objects_a_layer_and_the_view_shows_them() {
    let mut window = window("pillars", [1400.0, 1000.0]);
    click(&mut window, "Level");
    let pillars = |window: &Window, layer| {
        let objects = state(window).workspace.stage().scene().objects.iter();
        objects.filter(|object| object.name.contains("pillar") && object.layer == layer).count()
    };
    let count = pillars(&window, Layer::Solid);
    window.get_by_label("Search the objects").type_text("PILLAR solid");
    window.run_steps(3);
    click(&mut window, &format!("Select {count}"));
    assert_eq!(
        window.state().1.pictures[1].as_ref().unwrap().shot.outside.as_ref().unwrap().selected.len(),
        count
    );
    click(&mut window, "Ghost");
    assert!(count > 5 && pillars(&window, Layer::Ghost) == count);
}

#[test]
fn handles_resize_move_and_turn_a_shape_on_the_grid() {
    let mut window = new_scene();
    for label in ["Add ⏷", "Wall"] {
        click(&mut window, label);
    }
    let z = last(&window).position[2];
    pull(&mut window, "East side", Vec3::X * 1.03);
    assert_eq!(
        (last(&window).shape, last(&window).position),
        (Shape::Box { size: [5.0, 3.0, 0.2] }, [0.5, 1.5, z])
    );
    pull(&mut window, "Move it", Vec3::new(-0.52, 0.0, -1.97));
    assert!(Vec3::from(last(&window).position).abs_diff_eq(Vec3::new(0.0, 1.5, z - 2.0), 1e-3));
    // From east of its centre to north of it is a quarter turn to the left.
    let (from, north) = (area(&window, "Turn it").center(), on_screen(&window, Vec3::new(0.1, 0.0, z - 4.5)));
    drag(&mut window, &[from, from.lerp(north, 0.5), north]);
    assert_eq!(last(&window).rotation, [0.0, 90.0, 0.0]);
}

#[test]
fn copies_of_a_copy_make_a_spiral_stair_that_waypoints_climb() {
    let mut window = new_scene();
    for label in ["Add ⏷", "Slab", "Duplicate"] {
        click(&mut window, label);
    }
    // The first two treads, 20° apart on a circle of 2 m.
    let tread = |step: f32| {
        let (sin, cos) = (20.0 * step).to_radians().sin_cos();
        Vec3::new(2.0 * cos, 0.1 + 0.2 * step, -2.0 * sin)
    };
    let mut scene = state(&window).workspace.scene().value.clone();
    for step in 0..2_u8 {
        let entry = &mut scene.objects[1 + usize::from(step)];
        (entry.position, entry.rotation) =
            (tread(step.into()).to_array(), [0.0, 20.0 * f32::from(step), 0.0]);
    }
    window.state_mut().0.apply(workspace::Action::EditScene(Box::new(scene)));
    for _ in 0..11 {
        click(&mut window, "Duplicate");
    }
    assert!(
        Vec3::from(last(&window).position).abs_diff_eq(tread(12.0), 0.02) && last(&window).name == "slab 13"
    );

    for label in ["Takes from waypoints", "Click out a new take"] {
        click(&mut window, label);
    }
    for step in [-3.0, 0.0, 3.0, 6.0, 9.0, 12.0] {
        let place = on_screen(&window, tread(step));
        drag(&mut window, &[place]);
    }
    let take = state(&window).transport.take();
    assert!(
        take.name == "route 1" && take.rows.last().unwrap().feet.distance(tread(12.0)) < 0.6,
        "{:?}",
        take.rows.last()
    );
}

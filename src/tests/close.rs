//! What the player sees when the boom is short.

use glam::Vec3;

use super::rig::*;
use crate::analysis::Score;
use crate::camera::Layer::Occluder;
use crate::take::Row;

fn framed(changes: &[&str]) -> crate::profile::Profile {
    let close = ["close.within=1.5", "close.lift=0.35", "close.side=0.2", "close.extra_fov=10"];
    profile(&[&close, changes].concat())
}

#[test]
fn at_the_closest_distance_the_eye_is_lifted_shifted_and_widened_and_looks_the_same_way() {
    let close = run(&world([wall_at(0.7)]), &still(1.0), &framed(&[]));
    let frame = close.at(1.0);
    assert!(Vec3::from(frame.eye).abs_diff_eq(Vec3::new(0.2, 1.95, 0.5), 0.002), "{frame:?}");
    assert_near(frame.fov, 70.0, 0.01);
    assert_eq!(Vec3::from(frame.forward()), Vec3::NEG_Z);
    assert_eq!(close.scores[Score::CoveredSeconds], 0.0);

    let far = first_frame(&world([wall_at(1.71)]), Row::default(), &framed(&[]));
    assert_eq!((far.eye.x, far.eye.y, far.fov), (0.0, 1.6, 60.0));
}

#[test]
fn framing_never_changes_the_booms_length() {
    for name in ["corner-180", "doorway", "clutter"] {
        let [with, without] = [framed(&[]), profile(&[])].map(|profile| run_case(name, &profile));
        assert!(with.frames().zip(without.frames()).all(|(a, b)| a.distance == b.distance), "{name}");
    }
}

#[test]
fn the_lift_gives_way_to_a_lintel_ahead_of_time() {
    let lintel = block("lintel", Occluder, [-5.0, 1.95, -6.3], [5.0, 4.0, -6.0]);
    let zoomed_in = framed(&["zoom.min=0.5"]);
    for world in as_shapes_and_as_mesh(&[lintel]) {
        let run = run(&world, &take(4.0, |t| Row { zoom: -3.5, ..standing(0.0, -3.0 * t) }), &zoomed_in);
        assert_eq!((run.scores[Score::ClippedFrames], run.scores[Score::HiddenSeconds]), (0.0, 0.0));
        assert!(run.at(1.0).eye.y > 1.94 && run.at(4.0).eye.y > 1.94 && run.at(2.2).eye.y < 1.8);
        assert!(run.scores[Score::LargestSwing] < 0.06, "{:?}", run.scores);
    }
}

#[test]
fn the_character_is_gone_before_the_eye_is_inside_it() {
    // Looking straight up, the boom runs down through the body.
    let look_up = take(2.0, |t| looking(0.0, -89.0 * ramp(t, 0.0, 1.0)));
    let back_up = take(2.0, |t| standing(0.0, (8.0 * t).min(5.7)));
    for take in [look_up, back_up] {
        let run = run(&world([ground(), wall_at(6.0)]), &take, &profile(&[]));
        let inside = run.trace.moments.iter().filter(|moment| {
            let from_feet = moment.eye() - moment.row.feet;
            from_feet.with_y(0.0).length() < 0.3 && from_feet.y < 1.61
        });
        assert_eq!(inside.map(|moment| moment.camera.character_opacity).reduce(f32::max), Some(0.0));
    }
}

#[test]
fn a_jump_keeps_the_character_near_the_middle_of_the_screen_on_a_short_boom() {
    let jump =
        take(2.0, |t| Row { feet: Vec3::Y * (1.2 - 10.0 * (t - 1.0).powi(2)).max(0.0), ..Row::default() });
    for moment in run(&world([ground(), wall_at(1.2)]), &jump, &profile(&[])).trace.moments {
        let head = moment.row.feet + Vec3::Y * 1.6 - moment.eye();
        assert!(head.angle_between(Vec3::NEG_Z).to_degrees() < 20.0);
    }
}

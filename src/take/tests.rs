//! Replaying takes, and playing scripts.

use glam::Vec3;

use super::*;
use crate::scene::SceneFile;
use crate::tests::rig::assert_near;

fn frames(csv: &str, hz: f64) -> Vec<Row> {
    Take::parse("take", &Source::new("take.csv", csv)).unwrap().frames(hz).collect()
}

#[test]
fn values_between_rows_are_linear_and_angles_go_the_short_way() {
    let frames = frames("t,x,y,z,yaw,pitch,zoom\n10,0,0,0,350,0,0\n11,4,0,0,10,20,2\n", 4.0);
    let quarter = frames[1];
    assert_eq!((frames.len(), frames[0].cut, quarter.cut), (5, true, false));
    assert_eq!(
        (quarter.t, quarter.feet, quarter.yaw, quarter.pitch, quarter.zoom),
        (0.25, Vec3::X, 355.0, 5.0, 0.5)
    );
}

#[test]
fn the_last_frame_is_the_nearest_to_the_last_row() {
    for (end, count) in [(0.0, 1), (1.04, 11), (1.06, 12)] {
        assert_eq!(frames(&format!("t,x,y,z,yaw,pitch\n0,0,0,0,0,0\n{end},0,0,0,0,0\n"), 10.0).len(), count);
    }
}

#[test]
fn the_row_before_a_teleport_holds_until_then_while_the_scenes_clock_runs_on() {
    let frames = frames("t,x,y,z,yaw,pitch,cut\n0,0,0,0,0,0,0\n0.6,50,0,0,0,0,1\n1,50,0,0,0,0,0\n", 4.0);
    let seen: Vec<_> = frames.iter().map(|row| (row.feet.x, row.cut, row.scene_t)).collect();
    assert_eq!(
        seen,
        [(0.0, true, 0.0), (0.0, false, 0.25), (0.0, false, 0.5), (50.0, true, 0.75), (50.0, false, 1.0)]
    );
}

#[test]
fn alpha_is_0_in_front_and_180_behind() {
    let alpha = |yaw, facing| Row { facing, yaw, ..Row::default() }.alpha_at(yaw);
    assert_eq!((alpha(30.0, 30.0), alpha(180.0, 0.0), alpha(-90.0, 720.0)), (180.0, 0.0, 90.0));
}

fn stage(takes: &str) -> Stage {
    let text = format!(
        "(spawn: (position: (1, 0, 1), facing: 90), objects: [(shape: Box(size: (99, 2, 99)), position: (0, -1, 0))], takes: [{takes}])"
    );
    Stage::load(SceneFile::parse(&Source::new("scene.ron", text)).unwrap(), None).unwrap()
}

#[test]
fn a_script_walks_turns_zooms_and_teleports_as_written() {
    let stage = stage(
        "(name: \"a\", steps: [(to: (7, 1), speed: 3), (seconds: 1, turn: 45, zoom: 2, eased: true), (teleport: (-5, 0, 0))])",
    );
    let rows = &stage.takes()[0].rows;
    let (before, last) = (rows[rows.len() - 2], rows[rows.len() - 1]);
    assert_near(before.t as f32, 3.0, 1e-4);
    assert!(before.feet.abs_diff_eq(Vec3::new(7.0, 0.0, 1.0), 0.01), "{before:?}");
    for (value, expected) in
        [(before.facing, 270.0), (before.yaw, 135.0), (before.zoom, 2.0), (last.feet.x, -5.0)]
    {
        assert_near(value, expected, 0.01);
    }
    assert!(last.cut && !before.cut);
}

#[test]
fn a_scene_with_no_takes_gets_one_orbit_at_its_spawn() {
    let stage = stage("");
    let [orbit] = stage.takes() else { panic!("not one take") };
    assert!(orbit.rows.iter().all(|row| row.feet.abs_diff_eq(Vec3::new(1.0, 0.0, 1.0), 0.005)));
    assert_near(orbit.rows.windows(2).map(|pair| shortest_turn(pair[0].yaw, pair[1].yaw)).sum(), 360.0, 0.01);
}

#[test]
fn a_scripts_length_is_measured_from_the_spawn_that_is_found() {
    let load = |to: &str| {
        let floor = "(shape: Box(size: (20, 1, 20)), position: (5000, 0, 5000))";
        let text = format!("(objects: [{floor}], takes: [(name: \"walk\", steps: [(to: {to})])])");
        let file = crate::scene::SceneFile::parse(&crate::files::Source::new("far.ron", text)).unwrap();
        super::Stage::load(file, None).map(|stage| stage.takes()[0].seconds())
    };
    assert!(load("(5003, 5000)").unwrap() < 5.0);
    assert!(load("(0, 0)").unwrap_err().to_string().contains("over the limit"));
}

#[test]
fn a_pitch_logged_from_0_to_360_is_read_as_signed_and_a_misspelt_column_is_pointed_out() {
    let take = Take::parse(
        "log",
        &crate::files::Source::new("log.csv", "t,x,y,z,yaw,pitch,zom,health\n0,0,0,0,0,350,1,9"),
    )
    .unwrap();
    assert!(take.frames(60.0).map(|row| (row.pitch, row.zoom)).eq([(-10.0, 0.0)]));
    assert_eq!(take.warning.unwrap(), "The column `zom` is ignored. Did you mean `zoom`?");
}

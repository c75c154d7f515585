use glam::Vec3;

use super::{area, assert_bounds, assert_refused, faces_only, load_obj, names};

const SQUARE: &str = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

#[test]
fn a_concave_face_keeps_its_area_and_winding_from_any_first_corner() {
    // A 3 by 2 rectangle with a unit notch.
    let outline = "v 0 0 0\nv 0 3 0\nv 0 3 2\nv 0 2 2\nv 0 2 1\nv 0 1 1\nv 0 1 2\nv 0 0 2\n";
    let mut corners = ["1", "2", "3", "4", "5", "6", "7", "8"];
    for normal in [Vec3::X, Vec3::NEG_X] {
        for _ in 0..corners.len() {
            let model = load_obj(format!("{outline}f {}", corners.join(" "))).unwrap();
            assert_eq!((model.triangles_in_file, area(&model)), (6, 5.0));
            assert!(faces_only(&model, normal));
            corners.rotate_left(1);
        }
        corners.reverse();
    }
}

#[test]
fn a_face_that_runs_round_a_hole_leaves_it_open() {
    let vertices = "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\n";
    assert_eq!(area(&load_obj(format!("{vertices}f 1 2 3 4 1 5 6 7 8 5")).unwrap()), 8.0);
}

#[test]
fn every_way_to_write_a_face_gives_the_same_square() {
    for face in [
        "f 1/1 2/1 3/1 4/1",
        "f 1//1 2//1 3//1 4//1",
        "\tf  1/1/1\t2/1/1 3/1/1 4/1/1 # the floor",
        "f -4 -3 -2 -1\nv 9 9 9",
        "f 1 2 \\\n 3\\\n4",
        "f 1 2 3 # C:\\levels\\\nf 1 3 4",
        "# C:\\levels\\\nf 1 2 3 4",
        "mtllib absent.mtl\nusemtl stone\ns 1\nvt 0 0\nvn 0 0 1\nl 1 2\np 1\nf 1 2 3 4",
    ] {
        let model = load_obj(format!("{SQUARE}{face}")).unwrap();
        assert_eq!((model.triangles_in_file, area(&model)), (2, 1.0), "{face}");
    }
}

#[test]
fn vertices_may_have_colours_or_decimal_commas_and_follow_their_face() {
    let model = load_obj("f 1 2 3\nv 0 0 0 1 0.5 0\nv +1.5e0 0 0 1\nv 0 2,5 0").unwrap();
    assert_bounds(&model, [0.0; 3], [1.5, 2.5, 0.0]);
}

#[test]
fn a_marked_encoding_gives_the_same_name_and_a_legacy_one_a_warning() {
    let text = format!("{SQUARE}o Café\nf 1 2 3\n").replace('\n', "\r\n");
    let marked = format!("\u{feff}{text}");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for bytes in [marked.into_bytes(), utf16] {
        assert_eq!(names(&load_obj(bytes).unwrap()), ["Café"]);
    }
    let model = load_obj(latin1).unwrap();
    assert!(names(&model) == ["Caf\u{fffd}"] && model.warnings[0].contains("not UTF-8"));
}

#[test]
fn objects_and_groups_are_nodes_and_a_reopened_group_is_the_same_node() {
    let headings = ["", "g Wall", "g Box #2", "g Wall", "g Empty\no Tower\ng default", "g Wall # inner"];
    let faces = headings.map(|heading| format!("{heading}\nf 1 2 3\n")).concat();
    let model = load_obj(format!("{SQUARE}{faces}")).unwrap();
    assert_eq!(names(&model), ["level", "Wall", "Box #2", "Tower", "Wall (2)"]);
    assert_eq!(model.nodes[1].triangles.len(), 2);
}

#[test]
fn zero_area_triangles_are_counted_and_then_dropped() {
    let model = load_obj(format!("{SQUARE}v 2 0 0\nf 1 2 3\nf 1 1 4\ng Line\nf 1 2 5")).unwrap();
    assert_eq!((model.triangles_in_file, model.nodes.len(), model.nodes[0].vertices.len()), (3, 1, 3));
}

#[test]
fn a_bad_statement_is_reported_with_its_line() {
    for (statement, cause) in [
        ("f 1 2 5", "index 5 is out of range"),
        ("f 0 1 2", "start at 1"),
        ("f -5 1 2", "4 vertices come before"),
        ("f 1 2 x", "not a vertex index"),
        ("f 1 2", "three corners"),
        ("v 1 2", "three coordinates"),
        ("v 1 2 three", "`three` is not a number"),
        ("v 1 nan 3", "not a finite number"),
        ("v 1 2e7 3", "from the origin"),
    ] {
        assert_refused(load_obj(format!("{SQUARE}{statement}")), &["level.obj:5:", cause]);
    }
}

#[test]
fn a_file_without_surfaces_is_refused() {
    assert_refused(load_obj(format!("{SQUARE}l 1 2 3")), &["no triangles"]);
    assert_refused(load_obj(format!("{SQUARE}f 1 1 1")), &["no triangles with an area"]);
}

use super::*;

const CLEAN: &str =
    "t,x,y,z,facing,yaw,pitch,zoom,cut\n0,0,0,0,0,225,10,0,0\n0.1,1.25,0,-3,90,270,10,0.5,1\n";

fn read(text: &str) -> Result<Vec<Row>> {
    parse(&Source::new("walk.csv", text)).map(|(rows, _)| rows)
}

fn clean_rows() -> [Row; 2] {
    let feet = Vec3::new(1.25, 0.0, -3.0);
    [
        Row { yaw: 225.0, pitch: 10.0, ..Row::default() },
        Row {
            t: 0.1,
            scene_t: 0.1,
            feet,
            facing: 90.0,
            yaw: 270.0,
            pitch: 10.0,
            zoom: 0.5,
            cut: true,
            ..Row::default()
        },
    ]
}

#[test]
fn files_as_people_save_them_read_the_same() {
    let each_line = |change: fn(&str) -> String| CLEAN.lines().map(change).collect::<Vec<_>>().join("\n");
    for text in [
        CLEAN.to_owned(),
        format!("sep=;\n{}", CLEAN.replace(',', ";").replace('.', ",")),
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t").replace('.', ","),
        CLEAN.to_uppercase().replace(',', " , "),
        CLEAN.replace('-', "−").replace(",1\n", ",TRUE\n").replace(",0\n", ",False\n"),
        CLEAN.replace('\n', "\r\n\r\n,,,,\r\n# a note, with a comma\r\n"),
        CLEAN.replace("t,x", "# t (s),X [m]"),
        CLEAN.replace("\n0,", "\n1700000000.2,").replace("\n0.1,", "\n1700000000.3,"),
        format!("\"Level 3, x, y\n# t,x,y,z,yaw,pitch\n\n{CLEAN}"),
        each_line(|line| format!("\"{}\"", line.replace(',', "\",\"").replace('.', ","))),
        each_line(|line| format!("\"柱, \"\"big\"\"\",{line},,")),
    ] {
        assert_eq!(read(&text).unwrap_or_else(|error| panic!("{error}")), clean_rows(), "{text}");
    }
}

#[test]
fn columns_come_in_any_order_and_optional_ones_are_zero() {
    let row =
        Row { feet: Vec3::new(4.0, 3.0, 2.0), yaw: 5.0, pitch: 1.0, facing_unknown: true, ..Row::default() };
    assert_eq!(read("pitch,z,y,x,yaw,t\n1,2,3,4,5,6").unwrap(), [row]);
}

#[test]
fn the_scene_clock_is_not_rebased_and_a_time_may_repeat() {
    let rows = read("t,x,y,z,yaw,pitch,scene_t\n5,0,0,0,0,0,7\n5,0,0,0,0,0,8").unwrap();
    assert_eq!(rows.iter().map(|row| (row.t, row.scene_t)).collect::<Vec<_>>(), [(0.0, 7.0), (0.0, 8.0)]);
}

#[test]
fn mistakes_get_a_cell_a_cause_and_a_remedy() {
    let below = |rows: &str| format!("t,x,y,z,yaw,pitch,cut\n\n1,0,0,0,0,0,0\n{rows}\n");
    for (text, place, words) in [
        (below("0.5,0,0,0,0,0,0"), "4:1", "backwards"),
        (below("3602,0,0,0,0,0,0"), "4:1", "3600 seconds"),
        (below("2,NaN,0,0,0,0,0"), "4:3", "not a finite number"),
        (below("2,0,-inf,0,0,0,0"), "4:5", "not a finite number"),
        (below("2,0,0,2e6,0,0,0"), "4:7", "±1e6"),
        (below("2,0,,0,0,0,0"), "4:5", "`y` is empty"),
        (below("2,\"0,5\",3 m,0,0,0,0"), "4:9", "not a number"),
        (below("#N/A,0,0,0,0,0,0"), "4:1", "not a number"),
        (below("2,0,0"), "4:6", "this row has 3"),
        (below("2,0,5,0,0,0,0,0"), "4:15", "decimal commas"),
        (below("2,0,0,0,0,0,2"), "4:13", "neither 0 nor 1"),
        (below("2,\"1,234\",0,0,0,0,0"), "4:3", "ambiguous"),
        (below("2.5,\"1,234\",0,0,0,0,0"), "4:5", "one decimal mark"),
        (below("2,0,0,0,0,0,\"0\n3,0,0,0,0,0,0"), "4:13", "never closed"),
        ("t,x,y,z,yaw\n".into(), "1:1", "missing column `pitch`"),
        ("x,y,z,Time,yaw,pitch\n".into(), "1:7", "rename it to `t`"),
        ("t,x,y,z,yaw,pitch,X\n".into(), "1:19", "twice"),
        ("t,x,y,z,yaw (rad),pitch\n".into(), "1:9", "must be in degrees"),
        ("t,x,y,z,yaw,pitch\n".into(), "1:1", "no rows"),
        ("0,0,0,0,0,0\n".into(), "1:1", "no header"),
    ] {
        let report = read(&text).unwrap_err().to_string();
        for part in [&format!("walk.csv:{place}\n"), words, "help:"] {
            assert!(report.contains(part), "{part} is not in\n{report}");
        }
    }
}

#[test]
fn written_numbers_are_short() {
    assert_eq!(write(&clean_rows()), CLEAN);
    let row = Row { t: 1.0 / 60.0, scene_t: 2.0, zoom: 1e-9, ..Row::default() };
    assert!(write(&[row]).ends_with("cut,scene_t\n0.016667,0,0,0,0,0,0,1e-9,0,2\n"));
}

#[test]
fn a_bad_side_or_height_is_refused_and_a_logs_own_columns_get_no_warning() {
    for (column, cell) in
        [("camera_side", "0"), ("camera_side", "left"), ("body_height", "0"), ("body_height", "180")]
    {
        let report =
            read(&format!("t,x,y,z,yaw,pitch,{column}\n0,0,0,0,0,0,{cell}")).unwrap_err().to_string();
        assert!(report.contains("walk.csv:2:13") && report.contains(column), "{report}");
    }
    let warning =
        |extra| parse(&Source::new("walk.csv", format!("t,x,y,z,yaw,pitch,{extra}\n0,0,0,0,0,0"))).unwrap().1;
    assert_eq!(warning("mode,side,height,camera_x"), None);
    assert!(warning("camera_mdoe").unwrap().contains("`camera_mode`"));
}

#[test]
fn every_value_survives_writing_and_reading() {
    let mut random = fastrand::Rng::with_seed(3);
    let mut value = || f32::from_bits(random.u32(..1e6_f32.to_bits()) | random.u32(..2) << 31);
    let rows: Vec<_> = (0..2000)
        .map(|i| Row {
            t: f64::from(i) / 8.0,
            scene_t: f64::from(i),
            feet: Vec3::new(value(), value(), value()),
            facing: value(),
            yaw: value(),
            pitch: value(),
            zoom: value(),
            cut: i % 7 == 0,
            facing_unknown: false,
            mode: ModeName::new(["", "aim", "=1+1", "狙う, \"右\" 側"][i as usize % 4]),
            side: if i % 3 == 0 { Side::Other } else { Side::Own },
            body_height: (i % 5 == 0).then_some(1.1),
        })
        .collect();
    assert_eq!(read(&write(&rows)).unwrap(), rows);
}

#[test]
fn damaged_takes_give_sound_rows_or_a_report() {
    let mut random = fastrand::Rng::with_seed(4);
    let pieces: Vec<char> = ",;\t\"\n\r#.-−e9(x柱\u{feff}".chars().collect();
    for _ in 0..1000 {
        let mut text: Vec<char> = CLEAN.chars().collect();
        for _ in 0..random.usize(1..5) {
            let at = random.usize(..text.len());
            text.splice(at..at + random.usize(..2), random.choice(&pieces).copied());
        }
        match read(&String::from_iter(text)) {
            Ok(rows) => {
                assert!(rows[0].t == 0.0 && rows.is_sorted_by_key(|row| row.t));
                assert!(rows.iter().all(|row| row.feet.is_finite() && row.t <= MAX_SECONDS));
            }
            Err(error) => assert!(error.to_string().contains("walk.csv:")),
        }
    }
}

//! The C example and the C# binding. `BOOMLAB_C` names a folder that `scripts/c-library` has filled.
#![cfg(feature = "sandbox")]

mod common;

use common::{Folder, column, repository};

#[test]
#[ignore = "needs the C library in the folder that BOOMLAB_C names, a C compiler and Mono"]
fn c_and_c_sharp_replay_a_reference_case_as_rust_does() {
    let (folder, c) = (Folder::new(), std::env::var("BOOMLAB_C").expect("BOOMLAB_C must name a folder"));
    let [case, profile] =
        ["tests/cases/corner-90", "presets/adventure.ron"].map(|path| repository(path).display().to_string());
    let shared = format!("{}boomlab_c{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    std::fs::copy(format!("{c}/lib/{shared}"), folder.path(&shared)).unwrap();
    folder.output(&format!(r#"cc -std=c99 -Wall -Wextra -Werror -I "{c}/include" "{c}/examples/replay.c" -L. -lboomlab_c -lm -Wl,-rpath,. -o replay"#));
    folder
        .output(&format!(r#"mcs -unsafe -out:replay.exe "{c}/csharp/Boomlab.cs" "{c}/examples/Replay.cs""#));
    folder.output(&format!(
        r#"boomlab run "{case}.ron" --take "{case}.csv" --profile "{profile}" --trace rust.csv"#
    ));
    folder.write("bad.ron", "Profile(lens: (fob: 50))");
    for program in [format!("\"{}\"", folder.path("replay").display()), "mono replay.exe".into()] {
        let trace = folder.output(&format!(r#"{program} "{profile}" "{case}.csv""#));
        for name in ["camera_x", "camera_y", "camera_z", "d", "fov"] {
            let (theirs, ours) = (column(&trace, name), column(&folder.read("rust.csv"), name));
            let gaps: Vec<_> = theirs.iter().zip(&ours).map(|(a, b)| (a - b).abs()).collect();
            assert!(
                theirs.len() == ours.len() && gaps.iter().all(|&gap| gap < 0.002),
                "{program}, {name}: {gaps:?}"
            );
        }
        folder.refuses(&format!(r#"{program} bad.ron "{case}.csv""#), &["fob"]);
    }
}

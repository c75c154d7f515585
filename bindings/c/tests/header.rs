//! The committed header is what the source gives.

use std::path::Path;

#[test]
fn the_header_is_generated_from_the_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let mut text = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(root.join("src/lib.rs"))
        .generate()
        .unwrap()
        .write(&mut text);
    let header = root.join("include/boomlab.h");
    if std::env::var_os("BOOMLAB_WRITE_DOCS").is_some() {
        std::fs::write(&header, &text).unwrap();
    }
    assert!(std::fs::read(header).unwrap() == text, "run BOOMLAB_WRITE_DOCS=1 cargo test -p boomlab-c");
}

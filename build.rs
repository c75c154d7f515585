//! Gives the Windows program its manifest, so that a double click opens no console.

fn main() {
    println!("cargo::rerun-if-changed=boomlab.manifest");
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc") {
        println!("cargo::rustc-link-arg-bins=/MANIFEST:EMBED");
        println!("cargo::rustc-link-arg-bins=/MANIFESTINPUT:{}/boomlab.manifest", env!("CARGO_MANIFEST_DIR"));
    }
}

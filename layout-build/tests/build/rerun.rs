//! Runs cargo on a small package, to see when it reruns the build script.

use std::fs;
use std::process::Command;

use crate::{BAD, Folder, GOOD};

const BUILD_SCRIPT: &str = r##"
fn main() -> Result<(), stridewise::build::Error> {
    let runs = std::fs::read_to_string("runs").unwrap();
    std::fs::write("runs", runs + "x").unwrap();
    let made = std::path::Path::new(&std::env::var("OUT_DIR").unwrap()).join("made.comp");
    std::fs::write(&made, "#version 450").unwrap();
    stridewise::build::Shaders::new("shaders").and(made).include("include").validate()
}"##;

#[test]
fn cargo_reruns_the_script_for_what_it_read_and_nothing_else() {
    let crate_dir = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let manifest = format!(
        "[package]\nname = 'rerun'\nedition = '2024'\n\
         [build-dependencies]\nstridewise = {{ path = {crate_dir:?}, features = [\"build\"] }}\n[workspace]"
    );
    let package = Folder::with(&[
        ("Cargo.toml", &manifest),
        ("Cargo.lock", include_str!("../../../Cargo.lock")),
        ("build.rs", BUILD_SCRIPT),
        ("src/lib.rs", ""),
        ("runs", ""),
        ("shaders/deep/a.comp", "#version 450\n#include \"../../outside/b.glsl\""),
        ("outside/b.glsl", ""),
        ("include/.keep", ""),
    ]);
    let build_after = |(file, contents)| {
        fs::write(package.path(file), contents).unwrap();
        let output = Command::new(env!("CARGO"))
            .args([
                "check",
                "--offline",
                "--target-dir",
                concat!(env!("CARGO_TARGET_TMPDIR"), "/rerun"),
            ])
            .current_dir(package.path(""))
            .output()
            .unwrap();
        let runs = fs::read(package.path("runs")).unwrap().len();
        (runs, output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
    };

    for (edit, wanted_runs) in [
        (("notes.txt", "the first build"), 1),
        (("notes.txt", "no shader"), 1),
        (("outside/unused.glsl", ""), 1),
        (("outside/b.glsl", "// an include"), 2),
        (("shaders/deep/new.comp", GOOD), 3),
        (("shaders/deep/new.comp", GOOD), 4),
        (("include/new.glsl", ""), 5),
    ] {
        let (runs, succeeded, log) = build_after(edit);
        assert_eq!((runs, succeeded), (wanted_runs, true), "after {edit:?}:\n{log}");
    }
    let (_, succeeded, log) = build_after(("shaders/bad.comp", BAD));
    assert!(!succeeded && log.contains("bad.comp:2: "), "{log}");
}

//! What `cargo check` says.

use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn each_mistake_gets_one_error() {
    // The cases are built as a package of trybuild's, whose folder the shader paths start from.
    let shaders = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild/defaults/shaders");
    fs::create_dir_all(&shaders).unwrap();
    for file in fs::read_dir("shaders").unwrap().map(Result::unwrap) {
        fs::copy(file.path(), shaders.join(file.file_name())).unwrap();
    }
    trybuild::TestCases::new().compile_fail("tests/refused/*.rs");
}

#[test]
fn an_edit_to_an_include_fails_the_next_check() {
    let package = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(package.path().join(name), text).unwrap();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    fs::copy(root.join("Cargo.lock"), package.path().join("Cargo.lock")).unwrap();
    write(
        "Cargo.toml",
        &format!(
            "[workspace]\n[package]\nname = 'edited'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
             [dependencies]\ngpu = {{ package = 'stridewise', path = {root:?} }}"
        ),
    );
    write(
        "lib.rs",
        "#[derive(gpu::Std430)] #[layout(crate = \"gpu\", shader = \"a.comp\")] pub struct B { x: u32 }",
    );
    write(
        "a.comp",
        "#version 460\n#include \"types.glsl\"\nlayout(binding = 0) buffer B { Count x; };",
    );
    let check = || {
        let mut cargo = Command::new(env!("CARGO"));
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("../tests/trybuild");
        cargo
            .args(["check", "--offline", "--target-dir"])
            .arg(target)
            .current_dir(package.path())
            .output()
            .unwrap()
    };

    write("types.glsl", "#define Count uint");
    let output = check();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    write("types.glsl", "#define Count float");
    let errors = String::from_utf8(check().stderr).unwrap();
    assert!(
        errors.contains("`B.x` is a uint at offset 0 in Rust, but a float at offset 0 in a.comp:3"),
        "{errors}"
    );
}

/// Generated code calls hidden items, so cargo must never pair crates of two releases.
#[test]
fn our_crates_pin_each_other_exactly() {
    let manifest = include_str!("../../../Cargo.toml");
    let ours: Vec<&str> =
        manifest.lines().filter(|line| line.contains("path = \"layout-")).collect();
    assert_eq!(ours.len(), 5);
    assert!(ours.iter().all(|line| line.contains("version = \"=")), "{ours:?}");
}

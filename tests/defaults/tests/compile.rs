//! When `cargo check` passes and fails for a user's package.

use std::fs;
use std::path::Path;
use std::process::Command;

/// A user's package, which has only the default features.
struct Package(tempfile::TempDir);

impl Package {
    fn new(name: &str, source: &str) -> Self {
        let package = Self(tempfile::tempdir().unwrap());
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
        fs::copy(root.join("Cargo.lock"), package.0.path().join("Cargo.lock")).unwrap();
        let manifest = format!(
            "[workspace]\n[package]\nname = '{name}'\nedition = '2024'\n[lib]\npath = 'lib.rs'\n\
             [dependencies]\ngpu = {{ package = 'stridewise', path = {root:?} }}"
        );
        package.write("Cargo.toml", &manifest);
        package.write(
            "lib.rs",
            &format!("#[derive(gpu::Std430)] #[layout(crate = \"gpu\")] {source}"),
        );
        package
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    /// Adds a crate `other`, whose derive `Material` takes Bevy's attributes, and whose attributes
    /// rewrite a struct after our derive has seen it.
    fn with_other_macros(self) -> Self {
        let manifest = fs::read_to_string(self.0.path().join("Cargo.toml")).unwrap();
        self.write("Cargo.toml", &format!("{manifest}\nother.path = 'other'"));
        fs::create_dir(self.0.path().join("other")).unwrap();
        self.write(
            "other/Cargo.toml",
            "[package]\nname = 'other'\nedition = '2024'\n[lib]\npath = 'lib.rs'\nproc-macro = true",
        );
        self.write(
            "other/lib.rs",
            r#"use proc_macro::TokenStream;
            #[proc_macro_derive(Material, attributes(uniform, texture))]
            pub fn material(_: TokenStream) -> TokenStream { TokenStream::new() }
            #[proc_macro_attribute]
            pub fn with_id(_: TokenStream, item: TokenStream) -> TokenStream {
                item.to_string().replace('{', "{ pub id: u32,").parse().unwrap()
            }
            #[proc_macro_attribute]
            pub fn narrowed(_: TokenStream, item: TokenStream) -> TokenStream {
                item.to_string().replace("u32", "u8").parse().unwrap()
            }
            #[proc_macro_attribute]
            pub fn packing(_: TokenStream, item: TokenStream) -> TokenStream {
                format!(" #[repr(C, packed)] {item}").parse().unwrap()
            }"#,
        );
        self
    }

    /// With no parts, the check must pass.
    #[track_caller]
    fn assert_errors(&self, parts: &[&str]) {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packages");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["check", "--offline", "--target-dir"]).arg(target).current_dir(self.0.path());
        let output = cargo.env_remove("OUT_DIR").output().unwrap();
        let errors = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.success(), parts.is_empty(), "{errors}");
        assert!(parts.iter().all(|part| errors.contains(part)), "{errors}");
    }
}

#[test]
fn an_edit_to_an_include_fails_the_next_check() {
    let package =
        Package::new("included", "#[layout(shader = \"a.comp\")] pub struct B { x: u32 }");
    let shader =
        "#version 460\n#include \"types.glsl\"\nlayout(binding = 0) buffer B { Count x; };";
    package.write("a.comp", shader);
    package.write("types.glsl", "#define Count uint");
    package.assert_errors(&[]);
    package.write("types.glsl", "#define Count float");
    package.assert_errors(&[
        "`B.x` is a uint at offset 0 in Rust, but a float at offset 0 in a.comp:3",
    ]);
}

#[test]
fn an_edit_to_an_import_or_to_the_settings_fails_the_next_check() {
    let package =
        Package::new("imported", "#[layout(shader = \"a.wesl\")] pub struct B { x: u32 }");
    package.write("a.wesl", "import super::types::B; @group(0) @binding(0) var<storage> b: B;");
    package.write("types.wesl", "struct B { @if(WIDE) x: vec2u, @else x: u32 }");
    package.write("stridewise.toml", "");
    package.assert_errors(&[]);
    package.write("stridewise.toml", "[variants]\nnarrow = []\nwide = ['WIDE']");
    package.assert_errors(&["`B.x` is a u32", "types.wesl:1", "under the variant `wide`"]);
    package.write("stridewise.toml", "");
    package.assert_errors(&[]);
    package.write("types.wesl", "struct B { @if(WHOLE) x: u32, @else x: f32 }");
    package.assert_errors(&["`WHOLE` is not defined"]);
}

#[test]
fn an_edit_to_a_constant_fails_the_next_check() {
    let uses = [
        ("#[repr(u32)] pub enum Side { Left = 8 }", "`SIDE_LEFT` is 300"),
        ("pub const LEFT: u8 = gpu::constant!(\"a.comp\", SIDE_LEFT, crate = \"gpu\");", "`u8`"),
        ("const _: () = assert!(gpu::workgroup_size!(\"a.comp\")[0] == 8, \"grown\");", "grown"),
        (
            "#[derive(gpu::Specialization)] #[layout(crate = \"gpu\", shader = \"a.comp\")]
            pub struct Options { #[layout(id = 8)] late: bool }",
            "no specialization constant with the id 8",
        ),
    ];
    for (index, (item, error)) in uses.into_iter().enumerate() {
        // Only one item names the shader, so each must watch the file by itself.
        let head = match index {
            0 => "#[layout(shader = \"a.comp\", prefix = \"SIDE_\")]",
            _ => "pub struct Unchecked { x: u32 }",
        };
        let package = Package::new(&format!("constant{index}"), &format!("{head} {item}"));
        let shader = "#version 460\n#include \"side.h\"\nlayout(local_size_x = SIDE_LEFT) in;
            layout(constant_id = SIDE_LEFT) const bool LATE = false;";
        package.write("a.comp", shader);
        package.write("side.h", "#define SIDE_LEFT 8");
        package.assert_errors(&[]);
        package.write("side.h", "#define SIDE_LEFT 300");
        package.assert_errors(&[error]);
    }
}

#[test]
fn a_shader_may_be_in_the_output_folder() {
    let source = "#[layout(shader = \"$OUT_DIR/a.wgsl\")] pub struct B { x: u32 }";
    let package = Package::new("generated", source);
    package.assert_errors(&["only for a package with a build script"]);
    package.write(
        "build.rs",
        r#"fn main() {
            let path = std::env::var("OUT_DIR").unwrap() + "/a.wgsl";
            std::fs::write(path, "struct B { x: u32 }").unwrap();
        }"#,
    );
    package.assert_errors(&[]);
}

/// Reading fills in the fields that the derive saw, and would leave another uninitialised.
#[test]
fn a_field_that_a_later_macro_adds_fails_the_build() {
    let package = Package::new("rewritten", "#[other::with_id] pub struct B { pub x: u32 }")
        .with_other_macros();
    package.assert_errors(&["gpu::Std430"]);
    package.write(
        "lib.rs",
        "#[other::with_id] #[derive(gpu::Std430)] #[layout(crate = \"gpu\")] \
         pub struct B { pub x: u32 }",
    );
    package.assert_errors(&[]);
}

#[test]
fn a_materials_uniform_must_have_the_binding_of_its_block() {
    let check = |choice: &str, binding: u32, parts: &[&str]| {
        let source = format!(
            "#[derive(other::Material)] #[layout(shader = \"a.wgsl\", {choice})] \
             pub struct B {{ #[uniform({binding})] x: f32, #[texture(9)] image: String }}"
        );
        let package = Package::new("material", &source).with_other_macros();
        package.write(
            "a.wgsl",
            "struct B { x: f32 }
             @group(3) @binding(0) var<uniform> first: B;
             @group(3) @binding(1) var<uniform> second: B;",
        );
        package.assert_errors(parts);
    };
    check("block = \"B\"", 1, &[]);
    check("block = \"second\"", 1, &[]);
    check("block = \"B\"", 2, &["`B.x` has binding 2 in Rust"]);
    check("block = \"second\"", 0, &["binding 1 in a.wgsl:3; write `#[uniform(1)]`"]);
    check("group = 3, binding = 1", 0, &["write `#[uniform(1)]`"]);
}

#[test]
fn a_skipped_field_needs_a_default_only_to_be_read() {
    let declared = "pub struct B { x: u32, #[layout(skip)] pub y: Handle } pub struct Handle;";
    Package::new("written", declared).assert_errors(&[]);
    let read = format!("{declared} pub fn read() {{ gpu::Std430::read::<B>(&[]).unwrap(); }}");
    Package::new("read", &read).assert_errors(&["Handle", "Default"]);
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

#[test]
fn a_field_whose_type_a_later_macro_changes_is_refused() {
    let source = "#[other::narrowed] pub struct B { pub x: u32, pub y: f32 }";
    Package::new("narrowed", source).with_other_macros().assert_errors(&["mismatched types"]);
}

#[test]
fn a_struct_that_a_later_macro_packs_is_refused() {
    let source = "#[other::packing] pub struct B { pub x: u8, pub y: f64 }";
    let package = Package::new("packed", source).with_other_macros();
    package.assert_errors(&["reference to field of packed struct is unaligned"]);
}

#[test]
fn what_needs_a_feature_that_is_off_is_refused() {
    let package = Package::new("lean", "#[layout(shader = \"a.wesl\")] pub struct B { x: u32 }");
    let manifest = fs::read_to_string(package.0.path().join("Cargo.toml")).unwrap();
    let only_wgsl = "default-features = false, features = ['wgsl'], package =";
    package.write("Cargo.toml", &manifest.replace("package =", only_wgsl));
    package.write("a.wesl", "import super::types::B; @group(0) @binding(0) var<storage> b: B;");
    package.write("types.wesl", "struct B { x: u32 }");
    package.assert_errors(&[]);

    package.write("types.wesl", "import engine::Count; struct B { x: Count }");
    package.assert_errors(&["`Cargo.lock`", "enable the `toml` feature"]);
    // The import may hold another `B`, though this one needs nothing of it.
    let reached = "import super::types::B; import engine::other;
        @group(0) @binding(0) var<storage> b: B; fn f() { _ = other; }";
    package.write("a.wesl", reached);
    package.write("types.wesl", "struct B { x: u32 }");
    package.assert_errors(&["`Cargo.lock`", "enable the `toml` feature"]);
    package.write("a.wesl", "import super::types::B; @group(0) @binding(0) var<storage> b: B;");
    package.write("wesl.toml", "root = '.'");
    package.write("types.wesl", "import package::a::Count; struct B { x: Count }");
    package.assert_errors(&["wesl.toml", "enable the `toml` feature"]);
    package.write("stridewise.toml", "define = ['WIDE']");
    package.write("types.wesl", "struct B { @if(WIDE) x: vec2u, @else x: u32 }");
    package.assert_errors(&["stridewise.toml", "enable the `toml` feature"]);

    package.write(
        "lib.rs",
        "#[derive(gpu::Std430)] #[layout(crate = \"gpu\", shader = \"a.wesl\", prefix = \"K_\")]
        #[repr(u32)] pub enum Kind { Point }",
    );
    package.assert_errors(&["`prefix` needs the `constants` feature"]);
}

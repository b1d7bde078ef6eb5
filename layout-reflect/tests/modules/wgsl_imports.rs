//! Each way in which WGSL is composed from several files.

use crate::{assert_says, outline, project};

const LIGHT: &str = "struct Light { position: vec3f, range: f32 }";
const EXPECTED: &str = "position@0 vec3<f32>, range@12 f32";

fn uses(import: &str, ty: &str) -> String {
    format!("{import}\n@group(0) @binding(0) var<uniform> light: {ty};")
}

#[test]
fn wesl_paths() {
    for (import, ty) in [
        ("import package::lib::light::Light;", "Light"),
        ("import package::lib::{light::{Light as Lamp}, other};", "Lamp"),
        ("import package::lib::light;", "light::Light"),
        ("import super::super::lib::light::Light;", "Light"),
        ("", "package::lib::light::Light"),
        ("import engine::light::Light;", "Light"),
    ] {
        let main = uses(import, ty).replace("> light:", "> sun:");
        let files =
            [("Cargo.toml", ""), ("src/pass/main.wesl", &main), ("src/lib/light.wesl", LIGHT)];
        let reader = project(&files).file("far/light.wgsl", LIGHT).package("engine", "far");
        assert_eq!(
            outline(&reader.read("src/pass/main.wesl").unwrap(), "sun"),
            EXPECTED,
            "{import}"
        );
    }
}

#[test]
fn wesl_toml_gives_the_root() {
    let main = uses("import package::light::Light;", "Light");
    let reader = project(&[
        ("wesl.toml", "[package]\nroot = \"gpu\""),
        ("gpu/deep/main.wesl", &main),
        ("gpu/deep/light.wesl", "struct Light { wrong: u32 }"),
        ("gpu/light.wesl", LIGHT),
    ]);
    assert_eq!(outline(&reader.read("gpu/deep/main.wesl").unwrap(), "Light"), EXPECTED);
}

#[test]
fn naga_oil_modules() {
    let module = format!("#define_import_path engine::lighting\n{LIGHT}");
    for (import, ty) in [
        ("#import engine::lighting::Light", "Light"),
        ("#import engine::{\n  lighting::{Light as Lamp},\n}", "Lamp"),
        ("#import engine::lighting as l", "l::Light"),
        ("#import engine::lighting", "lighting::Light"),
        ("#import \"shaders/any name.wgsl\"::Light", "Light"),
    ] {
        let main = uses(import, ty);
        let files = [
            ("Cargo.toml", ""),
            ("assets/shaders/main.wgsl", &main),
            ("assets/shaders/any name.wgsl", &module),
        ];
        let shader = project(&files).read("assets/shaders/main.wgsl").unwrap();
        assert_eq!(outline(&shader, "Light"), EXPECTED, "{import}");
    }
}

#[test]
fn files_that_are_pasted() {
    for import in [
        "#import light",
        "#import <light.wgsl>\n#import <light.wgsl>",
        "#import <./lib/light.wgsl>",
        "#include \"light.wgsl\"",
    ] {
        let main = uses(import, "Light");
        let reader = project(&[("main.wgsl", &main), ("lib/light.wgsl", LIGHT)]).include("lib");
        let shader = reader.read("main.wgsl").unwrap();
        assert_eq!(outline(&shader, "Light"), EXPECTED, "{import}");
        assert!(
            shader.block("Light").unwrap().layout.members()[0].origin.file.ends_with("light.wgsl")
        );
    }
}

#[test]
fn files_that_are_joined() {
    let main = uses("", "Light");
    let reader = project(&[("main.wgsl", &main), ("common.wgsl", LIGHT)]);
    let alone = reader.read("main.wgsl").unwrap();
    assert_says(alone.block("light").unwrap_err(), &["main.wgsl:2:", "`Light`", "prelude"]);
    assert_eq!(
        outline(&reader.prelude("common.wgsl").read("main.wgsl").unwrap(), "Light"),
        EXPECTED
    );
}

#[test]
fn a_buffer_of_another_module_counts_once_a_function_reaches_it() {
    let reader = project(&[
        ("main.wesl", "import super::lib::shade;\n@fragment fn main() { shade(); }"),
        (
            "lib.wesl",
            "@group(0) @binding(0) var<uniform> used: vec4f;
             @group(0) @binding(1) var<uniform> unused: vec4f;
             fn shade() { let unused = used; _ = unused; }",
        ),
    ]);
    let shader = reader.read("main.wesl").unwrap();
    let names: Vec<_> = shader.resources().iter().map(|resource| &resource.name).collect();
    assert_eq!(names, ["used"]);
}

#[test]
fn two_modules_may_each_have_a_struct_of_one_name() {
    let reader = project(&[
        ("main.wesl", "struct B { a: super::a::S, b: super::b::S } var<storage> b: B;"),
        ("a.wesl", "struct S { x: f32 }"),
        ("b.wesl", "struct S { x: vec2f }"),
    ]);
    let shader = reader.read("main.wesl").unwrap();
    assert_eq!(outline(&shader, "B"), "a@0 S{x@0 f32}, b@8 S{x@0 vec2<f32>}");
    assert_says(shader.find("S").unwrap_err(), &["a.wesl:1", "b.wesl:1"]);
}

#[test]
fn a_dependency_is_found_through_the_lock_file() {
    let main = uses("import engine_pbr::light::Light;", "Light");
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in [
        (
            "game/Cargo.toml",
            "[package]\nname = \"game\"\n[dependencies]\nengine-pbr.path = \"../pbr\"",
        ),
        ("game/Cargo.lock", "[[package]]\nname = \"engine-pbr\"\nversion = \"1.0.0\""),
        ("game/src/main.wesl", &main),
        ("pbr/Cargo.toml", "[package]\nname = \"engine-pbr\""),
        ("pbr/src/light.wesl", LIGHT),
    ] {
        let path = folder.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let reader = stridewise_reflect::Reader::new().relative_to(folder.path().join("game"));
    let shader = reader.read("src/main.wesl").unwrap();
    assert_eq!(outline(&shader, "Light"), EXPECTED);
    assert!(shader.files().iter().any(|file| file.ends_with("light.wesl")));
}

#[test]
fn each_fault_has_its_file_line_and_fix() {
    let fault = |files: &[(&str, &str)]| {
        let shader = project(files).read(files[0].0)?;
        shader.block("light").map(drop)
    };
    let check = |import: &str, others: &[(&str, &str)], parts: &[&str]| {
        let main = uses(import, "Light");
        let error = fault(&[&[("main.wgsl", main.as_str())], others].concat()).unwrap_err();
        assert!(error.help().is_some(), "{error}");
        assert_says(error, parts);
    };
    check("import package::gone::Light;", &[], &["main.wgsl:1:", "gone.wesl"]);
    check("import engine::a::Light;", &[], &["main.wgsl:1:", "`engine`", "[packages]"]);
    check("#import engine::a::Light", &[], &["main.wgsl:1:", "#define_import_path engine::a"]);
    check(
        "#import light",
        &[("lib/light.wgsl", LIGHT)],
        &["main.wgsl:1:", "lib/light.wgsl", "`include`"],
    );
    check("import super::a::Light;", &[("a.wesl", "")], &["main.wgsl:1:", "does not declare"]);
    check(
        "import super::a::Light;",
        &[("a.wesl", "\nstruct Light { a: f33 }")],
        &["a.wesl:2:", "f33"],
    );
    check("import super::a::Light;", &[("a.wesl", "import super::main::Light;")], &["cycle"]);
    check("#include \"a.wgsl\"", &[("a.wgsl", "#include \"a.wgsl\"")], &["a.wgsl:1:", "cycle"]);
    check("\n#ifdef A", &[], &["main.wgsl:2:", "no `#endif`"]);
    check("#endif", &[], &["main.wgsl:1:", "no `#if`"]);
    let one =
        "#define_import_path one\n#import two::Two\nstruct Light { a: Two } alias One = vec4f;";
    let two = "#define_import_path two\n#import one::One\nstruct Two { a: One }";
    check("#import one::Light", &[("one.wgsl", one), ("two.wgsl", two)], &["cycle", "naga_oil"]);
}

#[test]
fn attributes_that_naga_oil_would_drop_are_refused() {
    let read = |members: &str| {
        let module = format!("#define_import_path lib\nstruct Light {{ {members} }}");
        let main = uses("#import lib::Light", "Light");
        let reader = project(&[("main.wgsl", &main), ("lib.wgsl", &module)]);
        reader.target(stridewise_reflect::Target::WebGpu).read("main.wgsl").unwrap()
    };
    assert_eq!(outline(&read("@align(16) position: vec3f, range: f32"), "Light"), EXPECTED);
    let error = read("@size(16) position: vec3f, range: f32").block("Light").map(drop).unwrap_err();
    assert_says(error, &["lib.wgsl:2:", "naga_oil drops"]);
}

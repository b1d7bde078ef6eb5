//! `stridewise.toml`, and the flags that add to it.

use serde_json::{Value, json};

use crate::{Project, assert_mentions};

const MATERIAL: &str = "struct Material { color: vec4f, @if(COAT) coat: vec4f }
@group(1) @binding(0) var<uniform> material: Material;
@fragment fn main() { _ = material; }";
const VARIANTS: &str = "[variants]\nplain = []\ncoat = ['COAT']";

#[test]
fn show_names_the_conditions_that_nobody_set() {
    let project = Project::with(&[("a.wesl", MATERIAL)]);
    assert_mentions(&project.run("show a.wesl").succeeded(), &["changes the layout: COAT"]);
    let json: Value = serde_json::from_str(&project.run("show a.wesl --json").succeeded()).unwrap();
    assert_eq!(json["blocks"][0]["unset_conditions"], json!(["COAT"]));
    assert!(
        !project.run("show a.wesl -D COAT --group 1 --binding 0").succeeded().contains("unset")
    );
    assert_mentions(&project.run("check a.wesl -D CAOT").succeeded(), &["ok"]);
    assert_mentions(&project.run("check a.wesl -D Coat").failed(1), &["`Coat`", "`COAT`"]);
}

#[test]
fn each_variant_is_shown_and_checked() {
    let project = Project::with(&[("a.wesl", MATERIAL), ("stridewise.toml", VARIANTS)]);
    assert_mentions(&project.run("show a.wesl").succeeded(), &["variant plain", "variant coat"]);
    let error = project.run("check . --max-uniform-size 16").failed(1);
    assert_mentions(&error, &["takes 32 bytes", "under the variant `coat`"]);
    project.run("check . --max-uniform-size 16 --variant plain").succeeded();
    for command in ["rust a.wesl", "bindings a.wesl", "show a.wesl --at 0"] {
        assert_mentions(&project.run(command).failed(1), &["`plain` and `coat`", "--variant"]);
        project.run(&format!("{command} --variant coat")).succeeded();
    }
}

#[test]
fn a_pipeline_pairs_stages_of_any_name() {
    let block = |ty| format!("#version 450\nlayout(binding = 0) uniform Sky {{ {ty} color; }};");
    let files = |settings: &str| {
        let files = [("a.vert", block("vec4")), ("b.frag", block("ivec4"))];
        Project::with(&[&files[..], &[("stridewise.toml", settings.to_owned())]].concat())
    };
    files("").run("check .").succeeded();
    let paired = files("[pipelines]\nsky = ['a.vert', 'b.frag']");
    assert_mentions(&paired.run("check .").failed(1), &["Sky.color", "ivec4"]);
}

#[test]
fn a_skipped_file_is_read_only_when_it_is_named() {
    let project = Project::with(&[
        ("a.wesl", MATERIAL),
        ("old/b.wgsl", "struct {"),
        ("stridewise.toml", "[[files]]\nmatch = 'old'\nskip = true"),
    ]);
    assert_eq!(project.run("check .").succeeded(), "ok: 1 block in 1 shader\n");
    project.run("check old/b.wgsl").failed(1);
}

#[test]
fn check_prints_json() {
    let project = Project::with(&[("a.wgsl", "\nvar<storage> a: Missing;"), ("b.wesl", MATERIAL)]);
    let run = project.run("check . --json");
    let json: Value = serde_json::from_str(&run.stdout).unwrap();
    assert_eq!((run.status, run.stderr.as_str()), (1, ""));
    assert_eq!(
        (&json["format"], &json["shaders"], &json["blocks"]),
        (&json!(1), &json!(2), &json!(1))
    );
    assert_eq!(
        (&json["errors"][0]["file"], &json["errors"][0]["line"]),
        (&json!("./a.wgsl"), &json!(2))
    );
}

#[test]
fn a_header_is_shown_and_generated() {
    let project = Project::with(&[
        ("types.wgsl", "struct Light { range: f32, position: vec3f }"),
        ("mesh.h", "struct Mesh { float lod[2]; vec3 centre; };"),
    ]);
    assert_mentions(&project.run("show types.wgsl").succeeded(), &["Light struct", "16 12"]);
    assert_mentions(
        &project.run("show mesh.h --block Mesh --rules std140").succeeded(),
        &["32 12"],
    );
    let source = project.run("rust types.wgsl mesh.h").succeeded();
    assert_mentions(&source, &["pub struct Light", "pub struct Mesh"]);
}

#[test]
fn a_uniform_that_webgl_rejects_gets_a_note() {
    let project = Project::with(&[("a.wgsl", "@group(0) @binding(0) var<uniform> time: f32;")]);
    assert_mentions(&project.run("check .").stderr, &["`time` takes 4 bytes", "WebGL2"]);
    assert_eq!(project.run("check . --target webgpu").stderr, "");
}

#[test]
fn preludes_and_packages_are_flags_too() {
    let project = Project::with(&[
        ("a.wesl", "struct B { a: Joined, b: engine::types::Far } var<storage> b: B;"),
        ("common.wgsl", "alias Joined = f32;"),
        ("far/types.wesl", "alias Far = vec2f;"),
    ]);
    let shown = project.run("show a.wesl --prelude common.wgsl --package engine=far").succeeded();
    assert_mentions(&shown, &["size 16 bytes"]);
}

use serde_json::Value;

use crate::{PARTICLES, Project, Run, assert_mentions, finish, spirv};

fn show(declarations: &str, options: &[&str]) -> Run {
    finish(Project::particles().command(&[&["show", declarations], options].concat()), b"")
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn offsets(run: Run) -> Vec<u64> {
    let document = json(&run.succeeded());
    let members = document["blocks"][0]["members"].as_array().unwrap().iter();
    members.map(|member| member["offset"].as_u64().unwrap()).collect()
}

#[test]
fn json_keeps_its_format() {
    let project = Project::with(&[("rig.comp", include_str!("rig.comp"))]);
    let output = project.run("show rig.comp --json").succeeded();
    assert_eq!(json(&output), json(include_str!("rig.json")));
}

#[test]
fn the_table_the_map_and_the_formula() {
    let output = Project::particles().run("show particles.comp").succeeded();
    assert_mentions(
        &output,
        &[
            "Particles storage buffer · std430 · set 0, binding 0 · particles.comp:3",
            "0 4 4 seed uint 4 12 (padding) 16 32 × n 16 particles Particle[] stride 32",
            "28 4 4 ├ life float",
            "48 [position ][life ] particles[1]",
            "padding 12 bytes before the array, none in its elements",
            "particles.length() = (range - 16) / 32",
            "Frame uniform buffer · std140 by default",
        ],
    );
}

#[test]
fn padding_is_counted_at_every_depth() {
    let output = show("struct S { vec3 a; }; S s[2]; mat3 m; float f[3];", &["--rules", "std140"]);
    assert_mentions(&output.succeeded(), &["size 128 bytes", "padding 56 of 128 bytes (44%)"]);
}

#[test]
fn declarations_take_every_form() {
    for declarations in [
        "float a; vec3 b;",
        "float a; vec3 b // no semicolon, and not a uniform }",
        "struct Unused { int x; }; float a; vec3 b;",
        "struct Unused { int x; };\nstruct Last { float a; vec3 b; };",
        "struct Last { float a; vec3 b; }",
        "\u{feff}struct Last { // comment\r float a; vec3 b; };\r",
        "#define T float\nT a; vec3 b;",
        "uniform U { float a; vec3 b; };",
        "#version 450\nbuffer B { float a; vec3 b; };",
    ] {
        assert_eq!(offsets(show(declarations, &["--json"])), [0, 16], "{declarations}");
        let piped = Project::particles();
        let piped = finish(piped.command(&["show", "-", "--json"]), declarations.as_bytes());
        assert_eq!(offsets(piped), [0, 16], "{declarations}");
    }
}

#[test]
fn wgsl_declarations_take_every_form() {
    for declarations in [
        "a: f32, b: vec3f",
        "a: f32,\nb: vec3f, // not a var; }",
        "struct Inner { x: vec3f } a: f32, b: Inner",
        "enable f16; const N = 2; a: f16, b: array<vec3f, N>",
        "struct Unused { x: i32 };\nstruct Last { a: f32, b: array<vec3f> }",
        "\u{feff}struct Last { a: f32, b: vec3f };\r\n",
        "struct S { a: f32, b: vec3f } @group(0) @binding(0) var<uniform> s: S;",
    ] {
        assert_eq!(offsets(show(declarations, &["--wgsl", "--json"])), [0, 16], "{declarations}");
    }
    assert_mentions(&show("a: f32,\nb: vec5f", &["--wgsl"]).failed(1), &["2 | b: vec5f"]);
    assert_mentions(&show("a: f32, b: vec3f", &[]).failed(1), &["with --wgsl 'a: f32"]);
}

#[test]
fn an_error_in_declarations_quotes_the_users_line() {
    let error = show("float a;\nvec5 b;", &[]).failed(1);
    assert_mentions(&error, &["<declarations>:2", "2 | vec5 b;"]);
}

#[test]
fn rule_sets_go_side_by_side() {
    let output = show("float a[3]; float b; vec3 c;", &["--rules", "all"]).succeeded();
    assert_mentions(
        &output,
        &[
            "std140 std430 scalar cbuffer metal",
            "≠ a float[3] 0, stride 16 0, stride 4 0, stride 4 0, stride 16 0, stride 4",
            "≠ b float 48 12 12 36 12",
        ],
    );
    let output = show("vec4 a; double b;", &["--rules", "std430,std140,metal"]).succeeded();
    assert_mentions(&output, &["std140 a vec4 0 0 b double 16 16", "no metal layout: `b`"]);
    assert_mentions(&show("double b;", &["--rules", "metal"]).failed(1), &["64-bit floats"]);
}

#[test]
fn a_better_order_is_suggested_and_is_true() {
    let output = show("float a; vec3 b; float c; vec4 d; vec3 e;", &[]).succeeded();
    assert_mentions(&output, &["reorder Block { d, b, a, e, c } takes 48 bytes instead of 64"]);
    let output = show("vec4 d; vec3 b; float a; vec3 e; float c;", &[]).succeeded();
    assert_mentions(&output, &["size 48 bytes"]);
    assert!(!output.contains("reorder"));

    let output = show("struct P { float a; vec4 b; float c; }; P all[];", &[]).succeeded();
    assert_mentions(&output, &["P { b, a, c } takes 32 bytes instead of 48"]);
    let pinned = show("float a; layout(offset = 32) vec4 b; float c;", &[]).succeeded();
    assert!(!pinned.contains("reorder"));
}

#[test]
fn spirv_is_told_its_derives() {
    for (members, advice) in [
        (&[("a", 1, 0), ("b", 3, 16)][..], "derive Std430, Std140 or Metal"),
        (&[("a", 3, 0), ("b", 3, 12)], "derive Scalar"),
        (
            &[("a", 1, 0), ("b", 2, 4), ("c", 2, 16)],
            "derive Std430 with #[layout(relaxed)], Std140 with #[layout(relaxed)] or Cbuffer",
        ),
        (&[("a", 1, 64)], "derive Std430, and the explicit offsets"),
    ] {
        let output = Project::with(&[("a.spv", spirv("B", members))]).run("show a.spv").succeeded();
        assert_mentions(&output, &[advice]);
    }
}

#[test]
fn a_block_is_chosen_by_name_variable_or_binding() {
    let project = Project::particles();
    for choice in ["--block Frame", "--block frame", "--binding 1", "--set 0 --binding 1"] {
        let document =
            json(&project.run(&format!("show particles.comp --json {choice}")).succeeded());
        assert_eq!(document["blocks"].as_array().unwrap().len(), 1);
        assert_eq!(document["blocks"][0]["name"], "Frame");
    }
    let error = project.run("show particles.comp --block Nope").failed(1);
    assert_mentions(&error, &["`Nope`", "`Particles`, `Frame`"]);
}

#[test]
fn a_struct_is_shown_in_each_layout_that_it_has() {
    let output = Project::particles().run("show particles.comp --block Particle").succeeded();
    assert_mentions(&output, &["Particle struct · std430 · stride 32", "12 4 4 life float"]);

    let source = "struct S { float a; float b[2]; }; uniform U { S u; }; buffer B { S s[]; };";
    let document = json(&show(source, &["--block", "S", "--json"]).succeeded());
    let facts = document["blocks"].as_array().unwrap().iter().map(|it| {
        serde_json::json!([it["kind"], it["rules"], it["size"], it["stride"], it["binding"]])
    });
    let wanted = r#"[["struct", "std140", 48, null, null], ["struct", "std430", 12, 12, null]]"#;
    assert_eq!(facts.collect::<Value>(), json(wanted));

    let options = ["--block", "S", "--rules", "std140"];
    let output = show("struct S { float a; }; S s[2];", &options).succeeded();
    assert_mentions(&output, &["S struct · std140 · stride 16"]);
}

#[test]
fn a_refused_block_fails_but_does_not_hide_the_others() {
    let source = format!("{PARTICLES}buffer Bad {{ float a[]; float b; }};");
    let project = Project::with(&[("a.comp", source)]);
    let run = project.run("show a.comp");
    assert_mentions(&run.stdout, &["Particles"]);
    assert_mentions(&run.failed(1), &["a.comp:6", "float a[]"]);
    project.run("show a.comp --block Particles").succeeded();
}

#[test]
fn huge_blocks_give_short_output() {
    let wide: String = (0..5000).map(|index| format!("float m{index}; vec4 v{index};")).collect();
    let deep = format!("float a{};", "[2]".repeat(28));
    for declarations in
        ["vec3 a[100000000]; float b;", "float a; layout(offset = 1 << 30) int b;", &wide, &deep]
    {
        for options in [&[][..], &["--svg"], &["--rules", "all"]] {
            let project = Project::particles();
            let command = project.command(&[&["show", "-"], options].concat());
            let output = finish(command, declarations.as_bytes()).succeeded();
            assert!(output.len() < 50_000, "{} bytes with {options:?}", output.len());
        }
    }
}

#[test]
fn names_stay_text() {
    let project = Project::with(&[("a.spv", spirv("</text><b>&", &[("\u{1b}[2J<i>", 4, 0)]))]);
    let picture = project.run("show a.spv --svg").succeeded();
    assert!(picture.contains("&lt;/text&gt;&lt;b&gt;&amp;") && !picture.contains("<i>"));
    assert!(!picture.contains('\u{1b}'));
    let mut coloured = project.command(&["show", "a.spv"]);
    coloured.env("CLICOLOR_FORCE", "1");
    assert!(!finish(coloured, b"").succeeded().contains("\u{1b}[2J"));
}

#[test]
fn the_readmes_picture_is_current() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let project = Project::particles();
    let mut command = project.command(&["show", "particles.comp", "--block", "Particles", "--svg"]);
    command.current_dir(root.join("examples/shaders"));
    let committed = std::fs::read_to_string(root.join("docs/particles.svg")).unwrap();
    assert_eq!(finish(command, b"").succeeded(), committed.replace("\r\n", "\n"));
}

#[test]
fn a_pointer_names_its_target() {
    let source = "#version 460\n#extension GL_EXT_buffer_reference2 : require
        layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint key; };";
    let project = Project::with(&[("a.comp", source)]);
    assert_mentions(
        &project.run("show a.comp").stdout,
        &["points to Node (aligned to 8, step 16)"],
    );
    assert_eq!(
        json(&project.run("show a.comp --json").stdout)["blocks"][0]["members"][0]["target"],
        json(r#"{ "type": "Node", "align": 8, "stride": 16 }"#)
    );
}

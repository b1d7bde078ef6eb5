use stridewise_build::Report;

use crate::{Folder, assert_each};

fn compare(names: [&str; 2], declarations: [&str; 2]) -> Report {
    let [first, second] = declarations.map(|text| format!("#version 450\n{text}"));
    Folder::with(&[(names[0], &first), (names[1], &second)]).shaders().report()
}

fn compare_members(fragment: &str, vertex: &str) -> Report {
    let blocks =
        [fragment, vertex].map(|members| format!("layout(binding = 0) buffer B {{ {members} }};"));
    compare(["x.frag", "x.vert"], [&blocks[0], &blocks[1]])
}

#[test]
fn bytes_that_two_stages_read_differently_are_an_error() {
    for (fragment, vertex, wanted) in [
        (
            "vec3 a; float b;",
            "vec4 a; float b;",
            "`B.a` differently: `vec4 a` at offset 0 here, but `vec3 a` at offset 0 in",
        ),
        (
            "mat4 a; mat4 b;",
            "mat4 b; mat4 a;",
            "`mat4 a` at offset 64 here, but `mat4 a` at offset 0",
        ),
        ("int a;", "float b;", "`float b` at offset 0 here, but `int a`"),
        ("mat4 a;", "layout(row_major) mat4 a;", "`row_major mat4 a`"),
        ("vec4 a[4];", "vec4 a[6];", "`vec4[6] a`"),
        ("float a[];", "layout(offset = 8) int b;", "`int b` at offset 8"),
    ] {
        assert_each(&compare_members(fragment, vertex).errors, &[wanted]);
    }
}

#[test]
fn structs_and_packings_are_compared_too() {
    let names = ["x.frag.glsl", "x.vert.glsl"];
    let nested =
        ["int", "uint"].map(|ty| format!("struct S {{ {ty} x; }}; uniform U {{ S s[2]; }};"));
    assert_each(&compare(names, [&nested[0], &nested[1]]).errors, &["`U.s[].x` differently"]);
    let packed =
        ["std140", "std430"].map(|rules| format!("layout({rules}) buffer B {{ float a[2]; }};"));
    assert_each(&compare(names, [&packed[0], &packed[1]]).errors, &["with stride 4 here"]);
}

#[test]
fn differences_that_move_no_byte_are_notes() {
    for (fragment, vertex, wanted) in [
        ("mat4 a; vec4 b;", "mat4 a;", "number 1 here, but 2"),
        ("mat4 model;", "mat4 world;", "`B.world` is named `model`"),
    ] {
        let report = compare_members(fragment, vertex);
        assert_each(&report.errors, &[]);
        assert_each(&report.notes, &[wanted]);
    }
}

#[test]
fn other_buffers_and_other_programs_may_differ() {
    let (int, float) =
        ("layout(binding = 0) buffer B { int a; };", "layout(binding = 0) buffer B { float a; };");
    let aliased = format!("{int} layout(binding = 0) buffer Alias {{ vec4 b; }};");
    for (names, declarations) in [
        (["x.vert", "y.frag"], [int, float]),
        (["x.vert", "sub/x.frag"], [int, float]),
        (["x.vert", "x.comp"], [int, float]),
        (["x.vert", "x.frag"], [int, "layout(binding = 1) buffer B { float a; };"]),
        (["x.vert", "x.frag"], [int, &aliased]),
        (
            ["x.vert", "x.frag"],
            [
                "layout(push_constant) uniform P { vec4 color; };",
                "layout(push_constant) uniform P { layout(offset = 16) vec3 color; };",
            ],
        ),
    ] {
        let report = compare(names, declarations);
        assert_each(&[report.errors, report.notes].concat(), &[]);
    }
}

#[test]
fn one_stage_may_nest_what_the_other_spells_flat() {
    let nested = "struct Pc { vec4 clear; float t; }; layout(push_constant) uniform P { Pc pc; };";
    let flat = |members| format!("layout(push_constant) uniform P {{ {members} }};");
    for (members, wanted) in [
        ("vec4 clear;", &[][..]),
        ("float r, g, b, a; float t;", &[]),
        ("ivec4 clear;", &["differently"]),
        ("float t; layout(offset = 16) vec4 clear;", &["differently"]),
    ] {
        assert_each(&compare(["x.vert", "x.frag"], [nested, &flat(members)]).errors, wanted);
        assert_each(&compare(["x.frag", "x.vert"], [nested, &flat(members)]).errors, wanted);
    }
}

#[test]
fn pointer_types_of_one_name_are_unrelated() {
    let pointer = |element| {
        format!(
            "#extension GL_EXT_buffer_reference : require\n\
             layout(buffer_reference) buffer Indices {{ {element} i[]; }};"
        )
    };
    let report = compare(["x.vert", "x.frag"], [&pointer("uint"), &pointer("ivec3")]);
    assert_each(&[report.errors, report.notes].concat(), &[]);
}

#[test]
fn each_cause_gets_one_error() {
    let report = compare_members(
        "int a; float b; int c; vec3 d; float e;",
        "uint a; float b; int c; vec4 d; float e;",
    );
    assert_each(&report.errors, &["`B.a`", "`B.d`"]);
}

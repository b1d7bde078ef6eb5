//! WGSL declarations that every backend of wgpu reads alike. `conformance/pipelines` runs random
//! ones through its OpenGL backend.

use stridewise_core::layout::RuleSet;
use stridewise_reflect::{Error, Reader, Target};
use stridewise_tools::declare::{Buffer, Declarations};

const UNIFORM: Buffer = Buffer::Uniform { set: 0, binding: 0 };

/// Declares the struct `S` of `source` again, and gives the structs on one line.
fn again(source: &str, buffer: Buffer) -> Result<String, Error> {
    let source = format!("{source} @group(0) @binding(0) var<storage> v: S;");
    let shader = Reader::new().target(Target::WebGpu).read_bytes("a.wgsl", source.as_bytes())?;
    let layout = shader.block("v")?.layout;
    let text = Declarations::wgsl().block_with(RuleSet::Std430, layout, "v", buffer)?.to_string();
    assert_eq!(
        Reader::new().read_bytes("b.wgsl", text.as_bytes())?.block("v")?.layout.size,
        layout.size
    );
    let structs = text.split("\n\n").filter(|item| item.starts_with("struct"));
    Ok(structs.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_gap_becomes_members() {
    for (source, expected) in [
        ("struct S { a: f32, b: vec4f }", "struct S { a: f32, b: vec4<f32>, }"),
        ("struct S { @size(8) a: f32, pad0: f32 }", "struct S { a: f32, _pad1: u32, pad0: f32, }"),
        (
            "struct S { a: vec3f, @align(32) b: vec4f }",
            "struct S { a: vec3<f32>, _pad0: u32, _pad1: vec4<u32>, b: vec4<f32>, _pad2: vec4<u32>, }",
        ),
        (
            "struct S { @size(1024) a: vec4f }",
            "struct S { a: vec4<f32>, _pad0: array<vec4<u32>, 63>, }",
        ),
        (
            "struct T { a: vec2f } struct S { @size(16) t: T, b: vec2f }",
            "struct T { a: vec2<f32>, _pad0: u32, _pad1: u32, } struct S { t: T, b: vec2<f32>, }",
        ),
    ] {
        assert_eq!(again(source, UNIFORM).unwrap(), expected);
    }
}

#[test]
fn two_row_matrices_are_refused_in_a_uniform_buffer_only() {
    let source = "struct S { turn: mat3x2f }";
    again(source, Buffer::Storage { set: 0, binding: 0 }).unwrap();
    let error = again(source, UNIFORM).unwrap_err().to_string();
    assert!(error.contains("`S.turn`") && error.contains("3 vectors"), "{error}");
}

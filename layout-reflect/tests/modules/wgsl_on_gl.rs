//! What wgpu's OpenGL and WebGL2 backend reads from other bytes. `conformance/pipelines` holds random
//! structs against that backend.

use stridewise_reflect::{Error, Reader, Target};

use crate::{SHADERS, assert_says, fixture};

fn read(declarations: &str) -> Result<(), Error> {
    let source = format!("{declarations} @group(0) @binding(0) var<uniform> v: S;");
    Reader::new().read_bytes("a.wgsl", source.as_bytes())?.block("v").map(drop)
}

#[test]
fn a_uniform_that_it_misreads_is_refused_unless_the_target_is_webgpu() {
    let shader = fixture("gl-backend.wgsl");
    let (spin, spaced) = (shader.block("spin").unwrap_err(), shader.block("spaced").unwrap_err());
    assert_says(spin, &["`turn` has a column stride of 8", "but 16", "2 members of `vec2f`"]);
    assert_says(spaced, &["`b` has offset 16", "but 4", "the 12 bytes before it", "`webgpu`"]);

    let reader = Reader::new().relative_to(SHADERS).target(Target::WebGpu);
    assert_eq!(reader.read("gl-backend.wgsl").unwrap().blocks().len(), 2);
}

#[test]
fn an_elements_padding_counts_past_its_row() {
    let error = read("struct T { @size(32) a: f32 } struct S { all: array<T, 2> }").unwrap_err();
    assert_says(error, &["`all` has a stride of 32", "but 16"]);
}

#[test]
fn what_it_reads_alike_or_never_reads_passes() {
    for declarations in [
        "struct S { a: f32, _pad0: u32, _pad1: u32, _pad2: u32, b: f32 }",
        "struct S { a: f32, @size(64) b: f32 }",
        "struct T { a: f32 } struct S { t: T, @align(16) b: f32 }",
        "struct T { @size(16) a: f32 } struct S { all: array<T, 4> }",
        "struct T { @size(32) a: f32 } struct S { one: array<T, 1> }",
        "enable f16; struct S { turn: mat2x2h }",
        "requires uniform_buffer_standard_layout; struct S { all: array<f32, 4> }",
    ] {
        read(declarations).unwrap();
    }
}

//! Declarations from derived types. Random ones go through compilers in `conformance`.

use stridewise::reflect::declare::{Buffer, Declarations};
use stridewise::reflect::{Error, Reader};
use stridewise::{Cbuffer, F16, Scalar, Std140, Std430};

use crate::assert_each;

const UNIFORM: Buffer = Buffer::Uniform { set: 0, binding: 0 };
const STORAGE: Buffer = Buffer::Storage { set: 1, binding: 2 };

#[derive(Std430, Std140, Scalar, Cbuffer)]
#[layout(no_mirror)]
struct Two<A, B> {
    input: A,
    target: B,
}

#[derive(Std430, Std140, Scalar, Cbuffer)]
struct Gap {
    a: f32,
    #[layout(offset = 20)]
    b: f32,
}

#[derive(Std430)]
#[layout(relaxed)]
struct Relaxed {
    a: f32,
    b: glam::Vec3,
}

#[derive(Std430)]
struct Orders {
    columns: glam::Mat2,
    #[layout(row_major)]
    rows: glam::Mat2,
}

#[derive(Std430)]
#[layout(no_mirror)]
struct Listed {
    count: u32,
    items: Vec<Two<f32, F16>>,
}

#[track_caller]
fn assert_has(declarations: Result<Declarations, Error>, wanted: &[&str]) {
    let source = declarations.unwrap().to_string();
    for wanted in wanted {
        assert!(source.contains(wanted), "no {wanted:?} in:\n{source}");
    }
}

#[test]
fn glsl_and_wgsl_pass_the_shader_check() {
    for (start, file) in [(Declarations::glsl(), "a.glsl"), (Declarations::wgsl(), "a.wgsl")] {
        let declarations = start
            .block::<Std430, Listed>("listed", STORAGE)
            .and_then(|text| text.block::<Std430, Gap>("gap", Buffer::PushConstants))
            .and_then(|text| text.block::<Std430, glam::Mat4>("camera", UNIFORM));
        let source = declarations.unwrap().to_string();
        let shader = Reader::new().read_bytes(file, source.as_bytes()).unwrap();
        shader.check::<Std430, Listed>("listed").unwrap();
        shader.check::<Std430, Gap>("gap").unwrap();
        shader.check::<Std430, glam::Mat4>((0, 0)).unwrap();
    }
}

#[test]
fn a_struct_is_declared_once_and_a_namesake_is_numbered() {
    let declarations = Declarations::glsl()
        .structure::<Std430, Two<f32, F16>>()
        .and_then(|text| text.structure::<Std430, Two<i32, i32>>())
        .and_then(|text| text.block::<Std430, Listed>("listed", STORAGE));
    let source = declarations.unwrap().to_string();
    let heads: Vec<_> = source.lines().filter(|line| line.ends_with('{')).collect();
    assert_eq!(
        heads,
        ["struct Two {", "struct Two2 {", "layout(std430, set = 1, binding = 2) buffer Listed {"]
    );
    assert!(source.contains("float input_;") && source.contains("Two items[];"));
}

/// glslang rejects each of these names but `texture`.
#[test]
fn glsl_macros_opaque_types_and_main_are_avoided() {
    #[derive(Std430)]
    #[layout(no_mirror)]
    #[allow(non_snake_case, non_camel_case_types)]
    struct main {
        VULKAN: f32,
        GL_core_profile: f32,
        isampler2D: f32,
        subpassInput: f32,
        texture: f32,
    }
    assert_has(
        Declarations::glsl().structure::<Std430, main>(),
        &["main2 {", "VULKAN_;", "_GL_core_profile;", "isampler2D_;", "subpassInput_;", "texture;"],
    );
}

#[test]
fn hlsl_pins_what_dxc_would_move() {
    assert_has(
        Declarations::hlsl().block::<Std140, Two<f32, glam::Vec3>>("two", UNIFORM),
        &["[[vk::offset(16)]] float3 target;", "ConstantBuffer<Two> two : register(b0);"],
    );
    assert_has(
        Declarations::hlsl().block::<Std430, Vec<Relaxed>>("all", STORAGE),
        &["[[vk::offset(4)]] float3 b;", "RWStructuredBuffer<Relaxed> all : register(u2, space1);"],
    );
    assert_has(
        Declarations::hlsl().block::<Cbuffer, Gap>("gap", UNIFORM),
        &["cbuffer gap : register(b0) {", "float b : packoffset(c1.y);"],
    );
}

#[test]
fn what_a_language_cannot_express_is_refused() {
    let (glsl, wgsl, hlsl) = (Declarations::glsl, Declarations::wgsl, Declarations::hlsl);
    let gap = |variable| glsl().block::<Std430, Gap>(variable, STORAGE);
    for (result, cause) in [
        (
            glsl().block::<Std430, Two<f32, Gap>>("x", STORAGE),
            "`Two.target.b` cannot be declared in GLSL: it needs offset 20",
        ),
        (glsl().block::<Std430, Two<f32, Orders>>("x", STORAGE), "cannot mix row-major"),
        (glsl().block::<Std430, Relaxed>("x", STORAGE), "offset 4 is not a multiple"),
        (glsl().block::<Cbuffer, Gap>("x", UNIFORM), "no cbuffer rules"),
        (glsl().block::<Std430, Listed>("x", UNIFORM), "only a storage buffer"),
        (glsl().structure::<Std430, Listed>(), "declare it as a block"),
        (gap("input"), "cannot be named `input`"),
        (gap("VULKAN"), "cannot be named `VULKAN`"),
        (gap("main"), "`main` is already declared"),
        (gap("x; }"), "is not a name"),
        (gap("x").and_then(|text| text.block::<Std430, Gap>("x", UNIFORM)), "already declared"),
        (wgsl().structure::<Std430, Two<f32, bool>>(), "`Two.target` cannot be declared in WGSL"),
        (wgsl().structure::<Std430, Orders>(), "no row-major"),
        (
            wgsl().block::<Std140, Two<f32, [f32; 5]>>("x", UNIFORM),
            "the stride of float[] is 16, but 4",
        ),
        (
            wgsl().block::<Std430, [f32; 5]>("x", UNIFORM),
            "is 4, but a uniform buffer needs a multiple of 16",
        ),
        (
            wgsl().block::<Std430, Two<f32, Gap>>("x", UNIFORM),
            "the offset is 4, but a uniform buffer needs an array or struct at a multiple of 16",
        ),
        (
            wgsl().block::<Scalar, Two<glam::Vec2, f32>>("x", STORAGE),
            "16 bytes, but Rust writes 12",
        ),
        (hlsl().block::<Std430, Listed>("x", STORAGE), "nothing before its array"),
        (hlsl().block::<Std430, Gap>("x", UNIFORM), "Cbuffer rules in Direct3D"),
        (hlsl().block::<Scalar, Two<Two<f64, f32>, f32>>("x", STORAGE), "tail padding of `input`"),
        (hlsl().structure::<Std430, Two<u8, u8>>(), "no 8-bit integers"),
        (
            Declarations::slang().block::<Std430, Relaxed>("x", STORAGE),
            "offset 4 is not a multiple",
        ),
    ] {
        assert_each(&[result.map(|text| text.to_string()).unwrap_err()], &[cause]);
    }
}

//! The GLSL reader. `valid.txt` holds the layouts that glslang gives the shaders in `valid/`; the
//! conformance suite records and checks it.

mod dialects;
mod files;
mod limits;
mod outline;
mod refusals;
#[cfg(feature = "naga")]
mod witness;

use std::path::{Path, PathBuf};

use stridewise_reflect::{Error, Reader, Shader};

fn fixtures() -> Vec<PathBuf> {
    outline::shaders_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/glsl/valid"))
}

fn try_read(source: &str) -> Result<Shader, Error> {
    Reader::new().read_bytes("test.comp", source.as_bytes())
}

fn read(source: &str) -> Shader {
    try_read(source).unwrap()
}

fn offsets(shader: &Shader, block: &str) -> Vec<u64> {
    shader.block(block).unwrap().layout.members().iter().map(|member| member.offset).collect()
}

/// The error of the shader, or else of its first refused block.
fn error_of(result: Result<Shader, Error>) -> Error {
    result.map_or_else(
        |error| error,
        |shader| shader.refused().first().expect("a refusal").error.clone(),
    )
}

#[test]
fn fixtures_have_the_layouts_of_glslang() {
    let expected = include_str!("valid.txt").split_inclusive("\n\n").collect::<Vec<_>>();
    assert_eq!(fixtures().len(), expected.len());
    for (path, expected) in fixtures().iter().zip(expected) {
        assert_eq!(outline::of_shader(path, &Reader::new().read(path).unwrap()), expected);
    }
}

#[test]
fn keeps_what_was_written() {
    let shader = read(
        "layout(constant_id = 0) const int N = 3;
         layout(std430, set = 1, binding = 2, align = 8) buffer Named {
             layout(offset = 16) float a[N];
             float b[2];
         } variable[];
         uniform Plain { float c; };",
    );
    let [named, plain] = shader.blocks() else { panic!("two blocks") };
    assert_eq!((named.variable, named.set, named.binding), (Some("variable"), Some(1), Some(2)));
    assert_eq!((plain.variable, plain.set, plain.binding), (None, Some(0), None));
    assert_eq!((named.rules_are_default, plain.rules_are_default), (false, true));
    assert_eq!(named.layout.runtime_array(), None);
    let [a, b] = named.layout.members() else { panic!("two members") };
    assert_eq!((a.placement.offset, a.placement.align), (Some(16), Some(8)));
    assert_eq!((a.is_specialized, b.is_specialized), (true, false));
    assert_eq!([named.origin, b.origin].map(|at| at.to_string()), ["test.comp:2", "test.comp:4"]);
}

#[test]
fn an_expression_of_specialization_constants_may_size_what_moves_nothing() {
    let shader = read(
        "layout(constant_id = 0) const int N = 3;
         layout(local_size_x = 8, local_size_x_id = 1) in;
         struct Tail { float a[N + 1]; };
         buffer Last { int n; float a[N + 1]; } last;
         buffer Nested { int n; Tail tail; } nested;
         buffer Workgroup { int n; float a[gl_WorkGroupSize.x]; } workgroup;
         buffer Placed { float a[N * 2]; layout(offset = 64) int n; } placed;",
    );
    assert_eq!(shader.refused(), []);
    let sizes: Vec<_> = shader.blocks().iter().map(|block| block.layout.size).collect();
    assert_eq!(sizes, [20, 20, 36, 68]);
    assert!(shader.blocks()[0].layout.members()[1].is_specialized);
}

#[test]
fn what_no_block_uses_may_be_unknown() {
    let shader = read(
        "#version 460
         coopmat<float16_t, gl_ScopeSubgroup, (1 > 0 ? 16 : 8), 16, gl_MatrixUseA> tile;
         const coopmat<float, 3, 8, 8, 0> ZERO = coopmat<float, 3, 8, 8, 0>(0.0);
         layout(location = 0) rayPayloadInEXT vec3 color;
         taskPayloadSharedEXT struct Task { bfloat16_t x; } task;
         spirv_instruction(extensions = [\"SPV_KHR_shader_clock\"], id = 5056) uvec2 clock(int scope);
         out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[]; };
         invariant gl_Position;
         const int LIGHTS = gl_MaxDrawBuffers / 0;
         layout(binding = 1) uniform sampler2D buffer[LIGHTS];
         layout(binding = 0) buffer B { float a; vec2 b; };
         void main() [[subgroup_uniform_control_flow]] { debugPrintfEXT(\"} // \\\" /*\"); }",
    );
    assert_eq!(offsets(&shader, "B"), [0, 8]);
}

/// Debian's glslang 12 lacks these types, so this is no fixture. The offsets are from 16.6.
#[test]
fn small_float_formats_are_laid_out_as_their_bits() {
    let shader = read(
        "buffer B {
             floate4m3_t a; bfloat16_t b; bf16vec3 c; floate5m2_t d; fe4m3vec2 e; fe5m2vec4 f;
         };",
    );
    assert_eq!(offsets(&shader, "B"), [0, 2, 8, 14, 16, 20]);
}

/// The offsets are glslang's.
#[test]
fn transform_feedback_blocks_hold_what_is_captured() {
    let source = "#version 440 core
        layout(xfb_buffer = 0) out Some { layout(xfb_offset = 16) flat vec3 late;
            vec2 dropped; layout(xfb_offset = 4) float early[2]; } some;
        layout(xfb_buffer = 1, xfb_offset = 8) out All {
            float a; dvec3 b; mat2x3 c; float d; } all;
        out None { vec4 color; } none;
        void main() {}";
    let shader = Reader::new().read_bytes("test.vert", source.as_bytes()).unwrap();
    assert_eq!(offsets(&shader, "Some"), [16, 4]);
    assert_eq!(offsets(&shader, "All"), [8, 16, 40, 64]);
    assert_eq!(shader.blocks().len(), 2);
}

//! Targets, stages and defines.

use stridewise_reflect::{Reader, Stage, Target};

use crate::{error_of, offsets, read, try_read};

const PLAIN: &str = "uniform B { float a[2]; float b; };";

#[test]
fn assumes_opengl_for_what_vulkan_shaders_do_not_use() {
    for head in [
        "#version 330 core",
        "#version 440",
        "#version 300 es",
        "#version 450\nvoid main() { gl_Position = vec4(gl_VertexID); }",
        "#version 450\nvoid main() { gl_Position = gl_ModelViewMatrix[gl_InstanceID]; }",
        "#version 450\nlayout(binding = 0) uniform atomic_uint count;",
        "#version 450\nattribute vec4 position;",
        "#version 450 compatibility",
        "#version 450\n#extension GL_ARB_bindless_texture : require",
        "#version 460\nuniform mat4 camera;",
        "#version 460\nstruct Light { sampler2D map; float range; }; uniform Light lights[2];",
    ] {
        let source = format!("{head}\n{PLAIN}");
        assert!(error_of(try_read(&source)).message().contains("`shared`"), "{head}");
        let vulkan = Reader::new().target(Target::Vulkan).read_bytes("x.vert", source.as_bytes());
        assert_eq!(offsets(&vulkan.unwrap(), "B"), [0, 32], "{head}");
    }
}

#[test]
fn a_packing_that_only_opengl_has_decides_for_the_other_blocks() {
    let shader =
        read(&format!("#version 450\nlayout(packed) uniform Other {{ float x; }};{PLAIN}"));
    assert!(shader.block("B").unwrap_err().message().contains("`shared`"));
}

#[test]
fn assumes_vulkan_otherwise() {
    for head in [
        "",
        "#version 450",
        "#version 310 es",
        "#version 440\nvoid main() { gl_Position = vec4(gl_VertexIndex); }",
        "#version 460\n#extension GL_EXT_ray_tracing : require\nint f() { return gl_InstanceID; }",
        "#version 450\n#ifndef VULKAN\nint f() { return gl_VertexID; }\n#endif",
        "#version 460\nuniform sampler2D color;",
        "#version 420\nlayout(set = 1, binding = 0) uniform sampler2D color;",
        "#version 400\nlayout(push_constant) uniform P { int i; };",
    ] {
        let source = format!("{head}\n{PLAIN}");
        assert_eq!(offsets(&read(&source), "B"), [0, 32], "{head}");
        let opengl = Reader::new().target(Target::OpenGl).read_bytes("x.vert", source.as_bytes());
        assert!(error_of(opengl).message().contains("`shared`"), "{head}");
    }
}

#[test]
fn a_loose_uniform_at_the_end_undefines_vulkan_from_the_start() {
    let source =
        "#version 460\nlayout(std140) uniform B {\n#ifdef VULKAN\nvec4 a;\n#endif\nint b; };";
    assert_eq!(offsets(&read(source), "B"), [0, 16]);
    assert_eq!(offsets(&read(&format!("{source} uniform float time;")), "B"), [0]);
}

#[test]
fn finds_the_stage() {
    for (name, source, stages) in [
        ("x.vert", "", &[Stage::Vertex][..]),
        ("x.FRAG.glsl", "", &[Stage::Fragment]),
        ("a.b.rchit", "", &[Stage::ClosestHit]),
        ("x.glsl", "#pragma shader_stage(tesseval)", &[Stage::TessellationEvaluation]),
        ("x.glsl", "", &[]),
        ("vert.glsl", "", &[]),
    ] {
        assert_eq!(Reader::new().read_bytes(name, source.as_bytes()).unwrap().stages(), stages);
    }
}

#[test]
fn a_stage_macro_needs_a_stage() {
    let source = b"buffer B {\n#ifdef GL_VERTEX_SHADER\nvec4 a;\n#endif\nint b; };";
    assert!(error_of(Reader::new().read_bytes("x.glsl", source)).message().contains("stage"));
    for (stage, expected) in [("GL_VERTEX_SHADER", &[0, 16][..]), ("GL_COMPUTE_SHADER", &[0])] {
        let shader = Reader::new().define(stage, 1).read_bytes("x.glsl", source).unwrap();
        assert_eq!(offsets(&shader, "B"), expected);
    }
}

#[test]
fn takes_defines_from_outside() {
    let source =
        b"#version 450\n#ifndef N\n#define N 1\n#endif\nbuffer B { EMPTY T a[TWICE(N)]; int b; };";
    let reader = Reader::new().define("N", 3).define("T", "vec2").define("EMPTY", "");
    let shader = reader.define("TWICE(x)", "2 * x").read_bytes("x.comp", source).unwrap();
    assert_eq!(offsets(&shader, "B"), [0, 48]);
    let error = Reader::new().define("", "").read_bytes("x.comp", source).unwrap_err();
    assert!(error.message().contains("must start with a name"), "{error}");
}

#[test]
fn a_uniform_block_can_end_in_a_runtime_array_by_extension() {
    let shader = read(
        "#version 460\n#extension GL_EXT_uniform_buffer_unsized_array : require
         uniform B { int n; float a[]; };",
    );
    let array = shader.blocks()[0].layout.runtime_array().unwrap();
    assert_eq!((array.offset(), array.stride()), (16, 16));
}

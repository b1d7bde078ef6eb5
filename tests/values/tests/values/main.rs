//! Values with no Rust type for the block. Offsets are those of glslang.

mod carry;
mod formats;
mod paths;
mod random;

use stridewise::layout::Language;
use stridewise::reflect::{Reader, Shader};
use stridewise::value::{Error, ErrorKind, Schema};

const MATERIAL: &str = "
    struct Layer { float weight; vec3 tint; uint kind; bool is_on; };
    layout(std140) uniform Material {
        float roughness;
        mat3 frame;
        layout(row_major) mat2x3 skew;
        Layer layers[3];
        float curve[2];
    };";

fn glsl(declarations: &str) -> Shader {
    let source = format!(
        "#version 460\n#extension GL_EXT_shader_explicit_arithmetic_types : require\n{declarations}"
    );
    Reader::new().read_bytes("test.comp", source.as_bytes()).unwrap()
}

fn schema(shader: &Shader) -> Schema<'_> {
    Schema::new(shader.blocks()[0].layout, Language::Glsl)
}

fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.chunks(4).map(|word| f32::from_le_bytes(word.try_into().unwrap())).collect()
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, start: &str) {
    let error = result.unwrap_err();
    assert!(error.to_string().starts_with(start), "{error}");
    assert_eq!(error.kind(), kind, "{error}");
}

//! The SPIR-V and WGSL readers. `shaders/compile.sh` makes the compiled fixtures.

mod assembler;
mod inputs;
mod settings;
mod shared_structs;
mod spirv_damage;
mod spirv_languages;
mod spirv_layouts;
mod steps;
mod wgsl;
mod wgsl_conditions;
mod wgsl_foreign;
mod wgsl_imports;
mod wgsl_limits;
#[cfg(feature = "naga")]
mod wgsl_on_gl;

use stridewise_core::layout::{Kind, Layout};
use stridewise_reflect::{Reader, Shader};

const SHADERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/modules/shaders");

fn fixture(name: &str) -> Shader {
    Reader::new().relative_to(SHADERS).read(name).unwrap()
}

fn fixture_bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{SHADERS}/{name}")).unwrap()
}

/// A block on one line: each member as `name@offset type`, with `/stride` after an array dimension
/// or a matrix.
fn outline<'s>(shader: &Shader, block: impl Into<stridewise_reflect::Selector<'s>>) -> String {
    members(shader, shader.block(block).unwrap().layout)
}

fn members(shader: &Shader, layout: &Layout<'_>) -> String {
    let describe = |member: &stridewise_core::layout::Member<'_>| {
        format!("{}@{} {}", member.name, member.offset, type_outline(shader, member.layout))
    };
    layout.members().iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn type_outline(shader: &Shader, layout: &Layout<'_>) -> String {
    match layout.kind {
        Kind::Array { element, len, stride } => {
            let len = len.map(|len| len.to_string()).unwrap_or_default();
            format!("[{len}/{stride}]{}", type_outline(shader, element))
        }
        Kind::Struct { name, .. } => format!("{name}{{{}}}", members(shader, layout)),
        Kind::Matrix { matrix, stride } => {
            let order = if matrix.row_major { "row_major " } else { "" };
            format!("{order}{}/{stride}", layout.type_name(shader.language()))
        }
        _ => layout.type_name(shader.language()).to_string(),
    }
}

#[track_caller]
fn assert_says(error: impl ToString, parts: &[&str]) {
    let error = error.to_string();
    for part in parts {
        assert!(error.contains(part), "{part:?} is not in: {error}");
    }
}

/// A reader of these files alone.
fn project(files: &[(&str, &str)]) -> Reader {
    files.iter().fold(Reader::new().without_disk(), |reader, (path, text)| reader.file(path, text))
}

//! Each kind of check on a small and a large input, through every way that there is to run it.

#[path = "../wesl/src/modules.rs"]
mod modules;

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::Result;
use stridewise::reflect::Reader;

use crate::measure::{in_process, median_of, seconds_of};
use crate::user::{User, stridewise};

/// Files for the folder `shaders`, of which the last is the shader, and the Rust that is checked
/// against it. There, `SHADER` stands for its path.
struct Input {
    files: Vec<(String, String)>,
    rust: String,
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (0..count).map(text).collect()
}

fn glsl(declarations: &str, rust: String) -> Input {
    let head = "#version 460\n#extension GL_EXT_buffer_reference : require\n";
    Input {
        files: vec![("main.comp".into(), format!("{head}{declarations}void main() {{}}"))],
        rust,
    }
}

fn composed(count: usize) -> Input {
    let modules =
        modules::modules(count, 40).into_iter().map(|(name, text)| (name + ".wesl", text));
    let settings = ("stridewise.toml".into(), "[packages]\nengine = '.'".into());
    let rust = "#[derive(Std430)] #[layout(shader = SHADER, set = 0, binding = 0)]
        struct Block { model: [[f32; 4]; 4], part: Part, inner: [[f32; 4]; 1] }
        #[derive(Std430)] struct Part { tint: Vector<f32, 4>, position: Vector<f32, 3>, range: f32 }";
    Input { files: [settings].into_iter().chain(modules).collect(), rust: rust.into() }
}

fn variants(count: usize) -> Input {
    let rust =
        "#[derive(Std430)] #[layout(shader = SHADER)] struct Fog { color: [f32; 3], density: f32 }";
    let mut input =
        glsl("layout(binding = 0) buffer Fog { vec3 color; float density; };\n", rust.into());
    let list = each(count, |at| format!("v{at} = ['MODE={at}']\n"));
    input.files.insert(0, ("stridewise.toml".into(), format!("[variants]\n{list}")));
    input
}

fn constants(count: usize) -> Input {
    let rust = each(count, |at| format!("const C{at}: u32 = constant!(SHADER, C{at});\n"));
    glsl(&each(count, |at| format!("#define C{at} ({at} * 4)\n")), rust)
}

fn enumeration(count: usize) -> Input {
    let list = each(count, |at| format!("V{at},"));
    let rust = format!(
        "#[derive(Std430)] #[layout(shader = SHADER, prefix = \"KIND_\")] #[repr(u32)] enum Kind {{ {list} }}"
    );
    glsl(&each(count, |at| format!("const uint KIND_V{at} = {at};\n")), rust)
}

fn specialization(count: usize) -> Input {
    let fields = each(count, |at| format!("s{at}: u32,"));
    let rust = format!(
        "#[derive(Specialization)] #[layout(shader = SHADER)] struct Options {{ {fields} }}"
    );
    glsl(&each(count, |at| format!("layout(constant_id = {at}) const uint S{at} = 1;\n")), rust)
}

fn vertices(count: usize) -> Input {
    let entry = |at| {
        format!(
            "@vertex fn v{at}(@location(0) at: vec4f, @location(1) uv: vec2f) -> @builtin(position) vec4f {{ return at; }}\n"
        )
    };
    let item = |at| {
        format!(
            "#[derive(VertexInput)] #[layout(shader = SHADER, entry = \"v{at}\")] #[repr(C)] struct V{at} {{ at: [f32; 4], uv: [f32; 2] }}\n"
        )
    };
    Input { files: vec![("main.wgsl".into(), each(count, entry))], rust: each(count, item) }
}

fn pointers(count: usize) -> Input {
    let blocks = each(count, |at| {
        format!("layout(buffer_reference) buffer T{at} {{ uint a; float b; }};\n")
    });
    let members = each(count, |at| format!("T{at} p{at};"));
    let items = each(count, |at| format!("#[derive(Std430)] struct T{at} {{ a: u32, b: f32 }}\n"));
    let fields = each(count, |at| format!("p{at}: Pointer<T{at}, Std430>,"));
    glsl(
        &format!("{blocks}layout(binding = 0) buffer Table {{ {members} }};\n"),
        format!("{items}#[derive(Std430)] #[layout(shader = SHADER)] struct Table {{ {fields} }}"),
    )
}

/// Cargo does not optimise a build script, so this program is not optimised either.
const BUILD_SCRIPT: &str = "fn main() {
    stridewise::build::Shaders::new(std::env::args().nth(1).unwrap()).validate().unwrap();
}";

pub fn run(program: &Path) -> Result<String> {
    let (user, script) = (
        User::new(&stridewise("features = []")?)?,
        User::new(&stridewise("features = ['build']")?)?,
    );
    script.afresh("build", BUILD_SCRIPT)?;
    let kinds = [
        ("WESL modules", 4, composed as fn(usize) -> Input),
        ("variants", 4, variants),
        ("constants", 30, constants),
        ("enum variants", 100, enumeration),
        ("specialization constants", 30, specialization),
        ("vertex structs", 10, vertices),
        ("pointers", 10, pointers),
    ];
    let mut table =
        "| Input | Library | `stridewise check` | Build script | Macro |\n|---|--:|--:|--:|--:|\n"
            .to_owned();
    for (name, small, input) in kinds {
        let time = |count: usize| -> Result<[f64; 4]> {
            let Input { files, rust } = input(count);
            let mut path = String::new();
            for (file, text) in files {
                path = format!("{name} {count}/{file}");
                user.write(&path, &text)?;
            }
            let (shader, rust) = (user.path(&path), rust.replace("SHADER", &format!("{path:?}")));
            Ok([
                in_process(|| Reader::new().with_inputs().read(&shader)?.variants())?,
                median_of(5, |_| seconds_of(Command::new(program).arg("check").arg(&shader)))?,
                median_of(5, |_| {
                    seconds_of(Command::new(script.path("target/debug/user")).arg(&shader))
                })?,
                user.afresh(
                    "check",
                    &format!("#![allow(dead_code)] use stridewise::*;\n{rust}\nfn main() {{}}"),
                )?,
            ])
        };
        write!(table, "| {small} and {} {name} |", 10 * small)?;
        for (few, many) in time(small)?.into_iter().zip(time(10 * small)?) {
            let decimals = if few < 1e-3 { 2 } else { usize::from(few < 0.01) };
            write!(table, " {:.decimals$}, {:.decimals$} |", few * 1e3, many * 1e3)?;
        }
        table.push('\n');
    }
    Ok(table)
}

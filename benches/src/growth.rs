//! How a build grows with ten times the fields, depth or structs.

use std::fmt::Write;

use anyhow::Result;
use testkit::{Component, Struct, Type};

use crate::builds::{GLAM, flat_structs, shader_of};
use crate::user::{User, stridewise};

const DERIVE: &str = "#[derive(stridewise::Std430)]";

/// Rust items, their shader, and the structs to read and write.
struct Program {
    items: String,
    shader: String,
    blocks: Vec<Struct>,
}

impl Program {
    fn new(blocks: Vec<Struct>, spell: impl Fn(&Struct) -> String) -> Self {
        let mut items = String::new();
        for block in &blocks {
            items.extend(
                block.nested().into_iter().map(|inner| format!("{DERIVE} {}", spell(inner))),
            );
            _ = write!(items, "{DERIVE} #[layout(shader = \"all.comp\")] {}", spell(block));
        }
        Self { items, shader: shader_of(&blocks), blocks }
    }

    fn source(&self) -> String {
        let round_trip = |Struct { name, .. }: &Struct| {
            format!(
                "black_box(Std430::to_vec(&Std430::read::<Vec<{name}>>(black_box(&[])).unwrap()));\n"
            )
        };
        let calls: String = self.blocks.iter().map(round_trip).collect();
        format!(
            "use std::hint::black_box; use stridewise::Std430;\n{}fn main() {{ {calls} }}",
            self.items
        )
    }
}

/// Rust has `m_1` where the shader has `m1`, so no name matches exactly.
fn fields(count: usize) -> Program {
    Program::new(flat_structs(1, count), |item| item.glam().replace("pub m", "pub m_"))
}

fn plain_arrays(count: usize) -> Program {
    let field = |index| (format!("m{index}"), Type::Vector(Component::F32, 4));
    let block = Struct { name: "Plain".to_owned(), fields: (0..count).map(field).collect() };
    Program::new(vec![block], |item| item.rust().replace("#[layout(vector)]", ""))
}

fn depth(levels: usize) -> Program {
    let nest = |inner: Struct, mut outer: Struct| {
        outer.fields[1].1 = Type::Struct(inner);
        outer
    };
    Program::new(
        flat_structs(levels, 4).into_iter().reduce(nest).into_iter().collect(),
        Struct::glam,
    )
}

fn structs(count: usize) -> Program {
    Program::new(flat_structs(count, 8), Struct::glam)
}

pub fn run() -> Result<String> {
    let user = User::new(&(stridewise("features = ['glam-033']")? + GLAM))?;
    let mut table =
        "| Input | `cargo check` | Debug build | Release build |\n|---|--:|--:|--:|\n".to_owned();
    let inputs = [
        ("fields", 100, fields as fn(usize) -> Program),
        ("`[f32; 4]` fields with no attribute", 100, plain_arrays),
        ("levels of nesting", 2, depth),
        ("structs", 20, structs),
    ];
    for (name, size, program) in inputs {
        write!(table, "| {size} and {} {name} |", 10 * size)?;
        for command in ["check", "build", "build --release"] {
            let time = |program: Program| {
                user.write("all.comp", &program.shader)?;
                user.afresh(command, &program.source())
            };
            let (small, large) = (time(program(size))?, time(program(10 * size))?);
            write!(table, " {small:.2} s, {large:.2} s ({:.1}x) |", large / small)?;
        }
        table.push('\n');
    }
    Ok(table)
}

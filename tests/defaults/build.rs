//! Writes seeded random structs, each checked against its own GLSL block, for `tests/random.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

// By path, because `cargo package --workspace` refuses an unpublished build-dependency.
#[allow(dead_code)]
#[path = "../../testkit/src/lib.rs"]
mod testkit;

use testkit::{Generator, Options, Struct};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("cargo sets OUT_DIR")?);
    let shader = folder.join("random.comp");
    let (mut glsl, mut rust, mut calls) =
        (Struct::GLSL_PREAMBLE.to_owned(), String::new(), String::new());

    // Whole words take the vector path, so half of the structs keep to them.
    let words = Options { row_major: true, ..Options::default() };
    let anything = Options { runtime_arrays: false, ..Options::everything() };
    let blocks =
        Generator::new(1, words).take(24).chain(Generator::new(2, anything).skip(48).take(24));
    for (index, block) in blocks.enumerate() {
        let (rules, mirror) =
            [("Std430", ""), ("Std140", ""), ("Scalar", "#[layout(no_mirror)]")][index % 3];
        glsl += &block
            .glsl_block(&format!("layout({}, binding = {index}) buffer", rules.to_lowercase()));
        let derive = format!("#[derive({rules})] {mirror}");
        for inner in block.nested() {
            write!(rust, "{derive}\n{}", inner.rust())?;
        }
        write!(rust, "{derive} #[layout(shader = {shader:?})]\n{}", block.rust())?;
        writeln!(calls, "$check::<{rules}, {}>({index});", block.name)?;
    }
    write!(rust, "macro_rules! for_each_struct {{ ($check:ident) => {{ {calls} }} }}")?;
    fs::write(shader, glsl)?;
    Ok(fs::write(folder.join("random.rs"), rust)?)
}

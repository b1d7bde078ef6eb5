//! Draws the structs to time, so that nothing is tuned to one of them.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use testkit::{Generator, Options};

const DEFAULT_SEED: u64 = 311;
const SHAPES: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=BENCH_SEED");
    let seed = env::var("BENCH_SEED").map_or(Ok(DEFAULT_SEED), |seed| seed.parse())?;
    let mut rust = format!("pub const SEED: u64 = {seed};\n");
    let mut calls = String::new();
    // crevice has no arrays, so neither have these.
    let options = Options { max_fields: 8, max_depth: 1, max_dimensions: 0, ..Options::default() };
    for block in Generator::new(seed, options).filter(|block| block.fields.len() > 1).take(SHAPES) {
        for item in block.nested().into_iter().chain([&block]) {
            let derives =
                "Clone, stridewise::Std430, encase::ShaderType, crevice::std430::AsStd430";
            write!(rust, "#[derive({derives})]\n{}", item.glam())?;
        }
        writeln!(calls, "$time::<shapes::{}>($($argument),*);", block.name)?;
    }
    write!(
        rust,
        "macro_rules! for_each {{ ($time:ident($($argument:expr),*)) => {{ {calls} }} }}"
    )?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("shapes.rs"), rust)?)
}

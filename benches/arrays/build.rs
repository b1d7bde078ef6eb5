//! Draws the structs to time, so that nothing is tuned to one of them.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use testkit::{Generator, Options};

const DEFAULT_SEEDS: &str = "61001,61002,61003,61004,61005";
const SHAPES: usize = 12;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=BENCH_SEED");
    let seeds = env::var("BENCH_SEED").unwrap_or(DEFAULT_SEEDS.to_owned());
    let seeds: Vec<u64> = seeds.split(',').map(str::parse).collect::<Result<_, _>>()?;
    let mut rust = format!("pub const SEEDS: &[u64] = &{seeds:?};\n");
    let mut calls = String::new();
    // crevice has no arrays, so neither have these.
    let options = Options { max_fields: 8, max_depth: 1, max_dimensions: 0, ..Options::default() };
    for seed in seeds {
        writeln!(rust, "pub mod seed{seed} {{")?;
        let blocks = Generator::new(seed, options.clone()).filter(|block| block.fields.len() > 1);
        for block in blocks.take(SHAPES) {
            for item in block.nested().into_iter().chain([&block]) {
                let derives =
                    "Clone, stridewise::Std430, encase::ShaderType, crevice::std430::AsStd430";
                write!(rust, "#[derive({derives})]\n{}", item.glam())?;
            }
            writeln!(
                calls,
                "$time::<shapes::seed{seed}::{}>({seed}, $($argument),*);",
                block.name
            )?;
        }
        writeln!(rust, "}}")?;
    }
    write!(
        rust,
        "macro_rules! for_each {{ ($time:ident($($argument:expr),*)) => {{ {calls} }} }}"
    )?;
    Ok(fs::write(PathBuf::from(env::var("OUT_DIR")?).join("shapes.rs"), rust)?)
}

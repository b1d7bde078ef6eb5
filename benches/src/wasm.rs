//! The arrays on wasm32, under Node.

use std::process::Command;

use anyhow::{Context, Result};
use arrays::Case;

use crate::measure::output_of;
use crate::{cargo, page};

const TARGET: &str = "wasm32-unknown-unknown";

fn cases(simd: &str) -> Result<Vec<Case>> {
    let folder = format!("target/wasm{simd}");
    let mut build = cargo();
    build.args(["build", "--release", "--manifest-path", "benches/arrays/Cargo.toml"]);
    // conda-forge's Rust for wasm32 is older than ours.
    build.args(["--target", TARGET, "--target-dir", &folder, "--ignore-rust-version"]);
    output_of(build.env("RUSTFLAGS", format!("-Ctarget-feature={simd}")))?;
    let program = format!("{folder}/{TARGET}/release/arrays.wasm");
    // A loop that is already running stays in Node's quick first translation, so skip that one.
    let lines = output_of(Command::new("node").args(["--no-liftoff", ".ci/node.mjs", &program]))?;
    lines.lines().map(|line| Case::parse(line).context(line.to_owned())).collect()
}

pub fn run() -> Result<String> {
    let (plain, simd) = (cases("-simd128")?, cases("+simd128")?);
    let rows = [page::cached("Default features", &plain), page::cached("With `simd128`", &simd)];
    let version = output_of(Command::new("node").arg("--version"))?;
    Ok(format!("{}\nNode {}.\n", page::array_table(&rows), version.trim()))
}

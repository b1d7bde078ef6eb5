//! Times stridewise beside its peers, and rewrites the figures of `docs/performance.md`.

mod builds;
mod chart;
mod features;
mod growth;
mod measure;
mod page;
mod shaders;
mod small;
mod user;
mod values;
mod wasm;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use ash::vk;
use clap::{Parser, ValueEnum};
use gpu_examples::{Buffer, Vulkan};

/// For the sections that draw one set of inputs.
const SEED: u64 = arrays::SEEDS[0];

/// Times stridewise beside its peers, and rewrites the figures of docs/performance.md.
/// Run it from the repository's root. BENCH_SEED=1,2,3 at build time draws other structs.
#[derive(Parser)]
struct Arguments {
    /// What to time.
    #[arg(default_values = ["release", "debug", "first-build", "edits", "growth", "shaders", "wesl", "features", "values"])]
    sections: Vec<Section>,
    /// Time the GLSL and SPIR-V files in this folder rather than generated ones.
    #[arg(long)]
    shaders: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Section {
    /// Writing and reading, optimised.
    Release,
    /// The same in a debug build.
    Debug,
    /// The same on wasm32. Needs Node, and Rust's standard library for wasm32-unknown-unknown.
    Wasm,
    /// A first build, beside the peers'.
    FirstBuild,
    /// `cargo check` after an edit.
    Edits,
    /// Builds of ten times the fields, depth or structs.
    Growth,
    /// Each thing that is checked, through the library, the program, a build script and a macro.
    Features,
    /// Reading shaders. Needs glslangValidator and spirv-cross.
    Shaders,
    /// Reading a composed WESL shader, beside wesl and naga.
    Wesl,
    /// Values by path, and `decode --csv`. Needs python3, and 1.1 GiB for a temporary file.
    Values,
    /// Writing to a GPU's mapped device-local memory. Needs a Vulkan device.
    Gpu,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    for section in arguments.sections {
        match (section, cfg!(debug_assertions)) {
            (Section::Debug, true) => {
                page::replace("debug", &page::bytes(&arrays::run(), &small::run()))?
            }
            (_, true) => anyhow::bail!("build the benchmarks with --release"),
            (Section::Debug, false) => {
                ensure!(
                    cargo()
                        .args(["run", "--manifest-path", "benches/Cargo.toml", "debug"])
                        .status()?
                        .success()
                );
            }
            (Section::Release, _) => {
                let cases = arrays::run();
                std::fs::write("docs/performance.svg", chart::draw(&page::summarise(&cases)))?;
                page::replace("release", &page::bytes(&cases, &small::run()))?;
            }
            (Section::Wasm, _) => page::replace("wasm", &wasm::run()?)?,
            (Section::FirstBuild, _) => page::replace("first-build", &builds::first()?)?,
            (Section::Edits, _) => page::replace("edits", &builds::edits()?)?,
            (Section::Growth, _) => page::replace("growth", &growth::run()?)?,
            (Section::Features, _) => page::replace("features", &features::run(build_program()?)?)?,
            (Section::Shaders, _) => {
                page::replace("shaders", &shaders::run(arguments.shaders.as_deref())?)?
            }
            (Section::Wesl, _) => {
                let run = "run --release --manifest-path benches/wesl/Cargo.toml";
                page::replace("wesl", &measure::output_of(cargo().args(run.split(' ')))?)?
            }
            (Section::Values, _) => page::replace("values", &values::run(build_program()?)?)?,
            (Section::Gpu, _) => page::replace("gpu", &mapped_memory()?)?,
        }
    }
    Ok(())
}

fn cargo() -> Command {
    Command::new(std::env::var_os("CARGO").unwrap_or(env!("CARGO").into()))
}

fn build_program() -> Result<&'static Path> {
    let build = ["build", "--release", "--package", "stridewise-cli", "--target-dir", "target"];
    ensure!(cargo().args(build).status()?.success());
    Ok(Path::new("target/release/stridewise"))
}

fn mapped_memory() -> Result<String> {
    const SIZE: usize = 1 << 20;
    let vulkan = Vulkan::new(&[], &vk::PhysicalDeviceFeatures2::default())?;
    let (usage, memory) =
        (vk::BufferUsageFlags::STORAGE_BUFFER, vk::MemoryPropertyFlags::DEVICE_LOCAL);
    let mut buffer = Buffer::in_memory(&vulkan, SIZE as u64, usage, memory)?;
    let mut cases = arrays::writes("`write`", buffer.bytes_mut(), SIZE);
    for case in &mut cases {
        case.work += if case.is_padded { ", padded structs" } else { ", structs without padding" };
    }
    Ok(format!("{}\nDevice: {vulkan}.\n", page::array_table(&page::summarise(&cases))))
}

//! Times stridewise beside its peers, and rewrites the figures of `docs/performance.md`.

mod arrays;
mod builds;
mod chart;
mod page;
mod shaders;
mod shapes;
mod small;
mod timer;
mod values;

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use ash::vk;
use clap::{Parser, ValueEnum};
use gpu_examples::{Buffer, Vulkan};

/// Times stridewise beside its peers, and rewrites the figures of docs/performance.md.
/// Run it from the repository's root. BENCH_SEED, at build time, draws other structs.
#[derive(Parser)]
struct Arguments {
    /// What to time.
    #[arg(default_values = ["release", "debug", "builds", "shaders", "values"])]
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
    /// Compile times.
    Builds,
    /// Reading shaders. Needs glslangValidator and spirv-cross.
    Shaders,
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
            (Section::Builds, _) => {
                page::replace("builds", &builds::run(&Path::new(".").canonicalize()?)?)?
            }
            (Section::Shaders, _) => {
                page::replace("shaders", &shaders::run(arguments.shaders.as_deref())?)?
            }
            (Section::Values, _) => page::replace("values", &values::run(build_program()?)?)?,
            (Section::Gpu, _) => page::replace("gpu", &mapped_memory()?)?,
        }
    }
    Ok(())
}

fn cargo() -> Command {
    Command::new(env!("CARGO"))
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

//! Compares the vertex inputs that we read with those of glslang, naga and Slang. Then draws from
//! derived layouts on Vulkan and wgpu, in every format, and compares the numbers that arrive.
//!
//! `cargo run --manifest-path conformance/vertices/Cargo.toml [FOLDER]` compares the shaders under
//! a folder instead. `SLANGC` names Slang's compiler.

#[allow(dead_code, reason = "the build script uses the rest")]
mod random;
mod reading;
mod source;
mod vulkan;
mod wgpu;

#[allow(clippy::excessive_precision, clippy::approx_constant, reason = "the numbers are random")]
mod cases {
    use super::{Buffer, Case};
    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Error, Result, ensure};
use ash::vk;
use bytemuck::Pod;
use harness::Tally;
use stridewise::VertexInput;

struct Case {
    kind: &'static str,
    path: &'static str,
    /// The same shader as the GLSL at `path`.
    slang: Option<&'static str>,
    expected: &'static [f64],
    /// Of vertices, then of instances.
    buffers: [Buffer; 2],
}

struct Buffer {
    /// An element of zeros, so that the stride matters, and then a triangle's.
    bytes: Vec<u8>,
    binding: vk::VertexInputBindingDescription,
    for_vulkan: Vec<vk::VertexInputAttributeDescription>,
    for_wgpu: &'static [::wgpu::VertexAttribute],
}

impl Buffer {
    fn for_vulkan<V: VertexInput + Pod>(value: V, binding: u32) -> Self {
        let rate = [vk::VertexInputRate::VERTEX, vk::VertexInputRate::INSTANCE][binding as usize];
        Self {
            bytes: bytemuck::cast_slice(&[V::zeroed(), value, value, value]).to_vec(),
            binding: V::vulkan_binding(binding, rate),
            for_vulkan: V::vulkan_attributes(binding),
            for_wgpu: &[],
        }
    }

    fn for_wgpu<V: VertexInput + Pod>(value: V, binding: u32) -> Self {
        Self { for_wgpu: V::wgpu_attributes(), ..Self::for_vulkan(value, binding) }
    }
}

fn main() -> Result<ExitCode> {
    let mut tally = Tally::default();
    if let Some(folder) = env::args_os().nth(1) {
        reading::folder(Path::new(&folder), &mut tally)?;
        return Ok(tally.conclude());
    }
    reading::random(&mut tally)?;

    let (on_vulkan, on_wgpu) = (vulkan::open()?, wgpu::open()?);
    println!("{on_vulkan}");
    for case in cases::all() {
        let mut record = |how: &str, seen: Result<Vec<f32>>| {
            let outcome = seen.and_then(|seen| compare(&seen, case.expected));
            tally.record(&format!("{} drawn {how}", case.kind), || case.path.into(), outcome);
        };
        if case.path.ends_with("wgsl") {
            record("on wgpu", wgpu::draw(&on_wgpu, &case, &fs::read_to_string(case.path)?));
        } else if let Some(format) = vulkan::unsupported(&on_vulkan, &case) {
            tally.leave_out("the device lacks a format", || format!("{format:?}"));
        } else {
            let spirv = harness::glslang(Path::new(case.path), "vulkan1.2")?.map_err(Error::msg)?;
            record("on Vulkan", vulkan::draw(&on_vulkan, &case, &spirv));
            if let Some(source) = case.slang {
                let spirv = bytemuck::pod_collect_to_vec(&reading::slangc(source)?.0);
                record("on Vulkan from Slang", vulkan::draw(&on_vulkan, &case, &spirv));
            }
        }
    }
    on_vulkan.finish()?;
    vulkan::check_names(&mut tally);
    tally.require("formats drawn on Vulkan", 60);
    tally.require("mixed inputs drawn on Vulkan", 12);
    Ok(tally.conclude())
}

fn compare(seen: &[f32], expected: &[f64]) -> Result<()> {
    // Less than one step of a 16-bit normalized number.
    let is_near = |(seen, expected): (&f32, &f64)| (f64::from(*seen) - expected).abs() < 1e-5;
    let is_right = seen.len() == expected.len() && seen.iter().zip(expected).all(is_near);
    ensure!(is_right, "the shader saw {seen:?}, and not {expected:?}");
    Ok(())
}

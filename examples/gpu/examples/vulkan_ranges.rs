//! Binds one buffer at several ranges, and prints the driver's `.length()` beside ours.

use anyhow::{Result, bail, ensure};
use ash::vk;
use glam::{Vec3, Vec4};
use gpu_examples::{Buffer, Kernel, Vulkan};
use stridewise::prelude::*;

#[derive(Std430)]
#[layout(shader = "shaders/ranges.comp")]
struct Path {
    color: Vec4,
    id: u32,
    points: Vec<Vec3>,
}

#[derive(Std430)]
#[layout(shader = "shaders/ranges.comp")]
struct Report {
    len: u32,
    seen_id: u32,
}

const BUFFER_SIZE: u64 = 1000;

/// Offset, range, dynamic offset and a remark.
const BINDINGS: [(u64, u64, u32, &str); 8] = [
    (0, PathStd430::range_for_len(3), 0, "exactly three points"),
    (0, 20, 0, "ends before the array"),
    (0, 44, 0, "a point without its padding does not count"),
    (0, 257, 0, "a part of a point is dropped"),
    (0, vk::WHOLE_SIZE, 0, "the whole buffer"),
    (768, vk::WHOLE_SIZE, 0, "the rest of the buffer"),
    (256, 128, 0, "a window"),
    (256, 128, 256, "the same window, moved"),
];

fn main() -> Result<()> {
    let vulkan = Vulkan::new(&[], &vk::PhysicalDeviceFeatures2::default())?;
    println!("{vulkan}\n");
    compare_lengths(&vulkan)?;
    vulkan.finish()
}

fn compare_lengths(vulkan: &Vulkan) -> Result<()> {
    let bindings = [vk::DescriptorType::STORAGE_BUFFER_DYNAMIC, vk::DescriptorType::STORAGE_BUFFER];
    let spirv = compile(include_str!("../shaders/ranges.comp"))?;
    let kernel = Kernel::new(vulkan, &spirv, &bindings, vk::PipelineCreateFlags::empty())?;

    let usage = vk::BufferUsageFlags::STORAGE_BUFFER;
    let reports = Buffer::new(vulkan, size_of::<ReportStd430>() as u64, usage)?;
    let report_info = reports.range(0, vk::WHOLE_SIZE).buffer_info(reports.handle())?;

    // A path starts at every offset that any device can bind, and has that offset as its id.
    let mut paths = Buffer::new(vulkan, BUFFER_SIZE, usage)?;
    let mut packer = Std430::packer(paths.bytes_mut(), 256)?;
    for id in [0, 256, 512, 768] {
        packer.push(&Path { color: Vec4::ONE, id, points: vec![Vec3::X; 3] })?;
    }

    println!("offset  range  dynamic  ours  driver");
    for (offset, size, dynamic_offset, remark) in BINDINGS {
        let range = paths.range(offset, size).moved_by(dynamic_offset);
        let ours = range.len(Std430::layout::<Path>())?;

        let buffers = [range.buffer_info(paths.handle())?, report_info];
        // SAFETY: both buffers are alive, and nothing borrows their bytes.
        unsafe { kernel.run(&buffers, &[dynamic_offset], 1) }?;
        let Report { len, seen_id } = Std430::read(reports.bytes())?;

        let size = if size == vk::WHOLE_SIZE { "whole".to_owned() } else { size.to_string() };
        println!("{offset:6} {size:>6} {dynamic_offset:8} {ours:5} {len:7}  {remark}");
        ensure!(len as usize == ours, "the driver's length is {len}, but ours is {ours}");
        ensure!(seen_id == offset as u32 + dynamic_offset, "the shader saw the path at {seen_id}");
    }

    println!("\nRefused before they reach the driver:");
    for range in [paths.range(768, 256), paths.range(0, vk::WHOLE_SIZE).moved_by(256)] {
        match range.buffer_info(paths.handle()) {
            Ok(info) => bail!("{info:?} should have been refused"),
            Err(error) => println!("  {error}"),
        }
    }
    Ok(())
}

/// Through naga, so that the example needs no shader compiler.
fn compile(glsl: &str) -> Result<Vec<u32>> {
    use naga::valid::{Capabilities, ValidationFlags, Validator};

    let stage = naga::ShaderStage::Compute;
    let module = naga::front::glsl::Frontend::default().parse(&stage.into(), glsl)?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module)?;
    let options = naga::back::spv::Options { lang_version: (1, 3), ..Default::default() };
    Ok(naga::back::spv::write_vec(&module, &info, &options, None)?)
}

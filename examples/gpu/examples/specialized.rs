//! Runs one kernel under several specializations, through Vulkan and through wgpu, and checks what
//! it wrote. Both shaders are part of the program, so it needs only a driver.

use std::sync::mpsc;

use anyhow::{Context, Result, ensure};
use ash::vk;
use gpu_examples::{Buffer, Kernel, Vulkan};
use stridewise::prelude::*;
use stridewise::{Specialization, constant, workgroup_size};

const COUNT: u32 = constant!("shaders/series.wgsl", COUNT);
const DEFAULT_GAIN: f32 = constant!("shaders/series.comp.spv", GAIN);
const GROUP: [u32; 3] = workgroup_size!("shaders/series.comp.spv", specialize = "local_size_x=8");

#[derive(Std430, Clone, Copy, Debug)]
#[layout(shader = "shaders/series.comp", shader = "shaders/series.wgsl", prefix = "CURVE_")]
#[repr(u32)]
enum Curve {
    Line,
    Square,
}

/// The array has 4 elements in the GLSL, until a pipeline says otherwise.
#[derive(Std430, Debug, PartialEq)]
#[layout(shader = "shaders/series.comp.spv", shader = "shaders/series.wgsl")]
#[layout(specialize = "COUNT=24")]
struct Series {
    group_size: u32,
    len: u32,
    terms: [f32; COUNT as usize],
}

#[derive(Specialization)]
#[layout(shader = "shaders/series.comp.spv")]
struct VulkanOptions {
    count: u32,
    reverse: bool,
    first: i32,
    gain: Option<f32>,
    curve: Curve,
    local_size_x: u32,
}

#[derive(Specialization, Clone, Copy, Debug)]
#[layout(shader = "shaders/series.wgsl")]
struct Options {
    reverse: bool,
    first: i32,
    /// `None` leaves the shader's default.
    gain: Option<f32>,
    curve: Curve,
    group_size: u32,
}

/// Every number is a short binary fraction, so nothing rounds and the results compare exactly.
const RUNS: [Options; 3] = [
    Options { reverse: false, first: 0, gain: None, curve: Curve::Line, group_size: GROUP[0] },
    Options { reverse: true, first: -7, gain: Some(-0.25), curve: Curve::Square, group_size: 5 },
    Options { reverse: true, first: 1000, gain: Some(3.0), curve: Curve::Line, group_size: 64 },
];

fn main() -> Result<()> {
    let vulkan = Vulkan::new(&[], &vk::PhysicalDeviceFeatures2::default())?;
    println!("{vulkan}");
    for options in RUNS {
        check(options, &through_vulkan(&vulkan, options)?)?;
    }
    vulkan.finish()?;

    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()));
    let adapter = adapter.context("this example needs a graphics device")?;
    println!("{}, through wgpu", adapter.get_info().name);
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    for options in RUNS {
        check(options, &through_wgpu(&device, &queue, options)?)?;
    }
    Ok(())
}

fn check(options: Options, found: &Series) -> Result<()> {
    let mut terms = std::array::from_fn(|index| {
        let x = (options.first + index as i32) as f32;
        let y = match options.curve {
            Curve::Line => x,
            Curve::Square => x * x,
        };
        options.gain.unwrap_or(DEFAULT_GAIN) * y
    });
    if options.reverse {
        terms.reverse();
    }
    let expected = Series { group_size: options.group_size, len: COUNT, terms };
    ensure!(*found == expected, "{options:?} gave {found:?}, but should give {expected:?}");
    println!("  all {COUNT} terms are right for {options:?}");
    Ok(())
}

fn through_vulkan(vulkan: &Vulkan, options: Options) -> Result<Series> {
    let Options { reverse, first, gain, curve, group_size } = options;
    let constants =
        VulkanOptions { count: COUNT, reverse, first, gain, curve, local_size_x: group_size }
            .vulkan_constants();
    let spirv = include_bytes!("../shaders/series.comp.spv");
    let spirv = ash::util::read_spv(&mut std::io::Cursor::new(spirv))?;
    let (bindings, flags) = ([vk::DescriptorType::STORAGE_BUFFER], Default::default());
    let kernel = Kernel::specialized(vulkan, &spirv, &bindings, flags, &constants.info())?;

    let size = size_of::<SeriesStd430>() as u64;
    let series = Buffer::new(vulkan, size, vk::BufferUsageFlags::STORAGE_BUFFER)?;
    let buffers = [series.range(0, size).buffer_info(series.handle())?];
    // SAFETY: the buffer must be alive and its bytes not borrowed. It is dropped only at the end of
    // this function, and its bytes are first asked for below.
    unsafe { kernel.run(&buffers, &[], COUNT.div_ceil(group_size)) }?;
    Ok(Std430::read(series.bytes())?)
}

fn through_wgpu(device: &wgpu::Device, queue: &wgpu::Queue, options: Options) -> Result<Series> {
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::include_wgsl!("../shaders/series.wgsl")),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &options.wgpu_constants(),
            ..Default::default()
        },
        cache: None,
    });
    let size = size_of::<SeriesStd430>() as u64;
    let new_buffer = |usage| {
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        device.create_buffer(&descriptor)
    };
    let series = new_buffer(wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC);
    let download = new_buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
    let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: series.as_entire_binding() }],
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bind_group, &[]);
    pass.dispatch_workgroups(COUNT.div_ceil(options.group_size), 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&series, 0, &download, 0, size);
    queue.submit([encoder.finish()]);

    let (sender, receiver) = mpsc::channel();
    download.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    device.poll(wgpu::PollType::wait_indefinitely())?;
    receiver.recv()??;
    Ok(Std430::read(&download.get_mapped_range(..)?)?)
}

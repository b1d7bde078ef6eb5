//! Simulates particles in a compute shader, reads them back and checks them against the host.

mod adapter;

use std::sync::mpsc;

use anyhow::{Result, ensure};
use glam::{Vec3, vec3};
use stridewise::BoundRange;
use stridewise::prelude::*;
use wgpu::BufferUsages;

/// WGSL lays uniforms out with the numbers of std430 too.
#[derive(Std430)]
#[layout(shader = "shaders/particles.wgsl")]
struct Step {
    seconds: f32,
    gravity: Vec3,
}

#[derive(Std430, Debug, PartialEq)]
struct Particle {
    position: Vec3,
    life: f32,
    velocity: Vec3,
    bounces: u32,
}

#[derive(Std430)]
#[layout(shader = "shaders/particles.wgsl")]
struct Swarm {
    /// The shader stores its `arrayLength` here.
    seen: u32,
    particles: Vec<Particle>,
}

const CAPACITY: usize = 1024;
const COUNT: u32 = 1000;
const STEPS: u32 = 128;

/// Every number is a short binary fraction, so no step rounds and the results compare exactly.
const STEP: Step = Step { seconds: 1.0 / 64.0, gravity: vec3(0.5, -9.75, 0.25) };

fn spawn(index: u32) -> Particle {
    let (column, row) = ((index % 32) as f32, (index / 32) as f32);
    Particle {
        position: vec3(column, 1.0 + row / 4.0, row),
        life: 3.0 + column / 8.0,
        velocity: vec3(1.0, column / 2.0 - 8.0, -row / 16.0),
        bounces: 0,
    }
}

/// What the shader does, on the host.
fn advance(particle: &mut Particle) {
    particle.life -= STEP.seconds;
    particle.velocity += STEP.gravity * STEP.seconds;
    particle.position += particle.velocity * STEP.seconds;
    if particle.position.y < 0.0 {
        particle.position.y = -particle.position.y;
        particle.velocity.y = -particle.velocity.y;
        particle.bounces += 1;
    }
}

fn main() -> Result<()> {
    let (device, queue) = pollster::block_on(adapter::open_device())?;
    let new_buffer = |size, usage, mapped_at_creation| {
        let descriptor = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation };
        device.create_buffer(&descriptor)
    };

    let step = new_buffer(Std430::size_of(&STEP)?, BufferUsages::UNIFORM, true);
    Std430::write(&STEP, step.get_mapped_range_mut(..)?.slice(..))?;
    step.unmap();

    // The particles go from the iterator straight into the mapped buffer.
    let size = SwarmStd430::range_for_len(CAPACITY);
    let swarm = new_buffer(size, BufferUsages::STORAGE | BufferUsages::COPY_SRC, true);
    let header = Swarm { seen: 0, particles: Vec::new() };
    let particles = (0..COUNT).map(spawn);
    let written =
        Std430::write_chain(&header, particles, swarm.get_mapped_range_mut(..)?.slice(..))?;
    swarm.unmap();

    // Bind only what was written, or the shader would see the whole capacity.
    let range = BoundRange::new(size, 0, written as u64).within(device.limits().into());
    let binding =
        wgpu::BufferBinding { buffer: &swarm, offset: range.offset(), size: range.wgpu_size()? };
    let len =
        BoundRange::from_wgpu(size, binding.offset, binding.size).len(Std430::layout::<Swarm>())?;

    let download =
        new_buffer(written as u64, BufferUsages::MAP_READ | BufferUsages::COPY_DST, false);
    let mut encoder = device.create_command_encoder(&Default::default());
    simulate(&device, &mut encoder, [step.as_entire_buffer_binding(), binding]);
    encoder.copy_buffer_to_buffer(&swarm, 0, &download, 0, download.size());
    queue.submit([encoder.finish()]);
    let result: Swarm = Std430::read(&map(&device, &download)?)?;

    println!(
        "{written} of {size} bytes bound: we expect {len} particles, the shader saw {}",
        result.seen
    );
    ensure!(result.seen as usize == len && result.particles.len() == len, "the lengths differ");
    for (index, found) in (0..).zip(&result.particles) {
        let mut expected = spawn(index);
        (0..STEPS).for_each(|_| advance(&mut expected));
        ensure!(*found == expected, "particle {index} is {found:?}, but should be {expected:?}");
    }
    let bounces: u32 = result.particles.iter().map(|particle| particle.bounces).sum();
    println!("after {STEPS} steps and {bounces} bounces, every particle matches the host's");
    Ok(())
}

fn simulate(
    device: &wgpu::Device,
    encoder: &mut wgpu::CommandEncoder,
    [step, swarm]: [wgpu::BufferBinding<'_>; 2],
) {
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::include_wgsl!("../shaders/particles.wgsl")),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(step) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Buffer(swarm) },
        ],
    });

    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bind_group, &[]);
    for _ in 0..STEPS {
        pass.dispatch_workgroups(COUNT.div_ceil(64), 1, 1);
    }
}

fn map(device: &wgpu::Device, buffer: &wgpu::Buffer) -> Result<wgpu::BufferView> {
    let (sender, receiver) = mpsc::channel();
    buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
    device.poll(wgpu::PollType::wait_indefinitely())?;
    receiver.recv()??;
    Ok(buffer.get_mapped_range(..)?)
}

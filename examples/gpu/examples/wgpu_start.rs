//! The program of the guide to a new wgpu project: one uniform and one storage buffer.

use glam::{Vec3, vec3};
use stridewise::prelude::*;
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

#[derive(Std430)]
#[layout(shader = "shaders/balls.wgsl")]
struct Step {
    seconds: f32,
    gravity: Vec3,
}

#[derive(Std430)]
#[layout(shader = "shaders/balls.wgsl")]
struct Ball {
    position: Vec3,
    velocity: Vec3,
}

fn main() -> anyhow::Result<()> {
    let instance = wgpu::Instance::default();
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    let step = Step { seconds: 0.5, gravity: vec3(0.0, -10.0, 0.0) };
    let ball = |x| Ball { position: vec3(x as f32, 8.0, 0.0), velocity: Vec3::Z };
    let balls: Vec<Ball> = (0..100).map(ball).collect();

    let upload = |contents: &[u8], usage| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let uniform = upload(&Std430::to_vec(&step), BufferUsages::UNIFORM);
    let storage = upload(&Std430::to_vec(&balls), BufferUsages::STORAGE | BufferUsages::COPY_SRC);

    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::include_wgsl!("../shaders/balls.wgsl")),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let bind_group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: uniform.as_entire_binding() },
            wgpu::BindGroupEntry { binding: 1, resource: storage.as_entire_binding() },
        ],
    });
    let [group_size, _, _]: [u32; 3] = stridewise::workgroup_size!("shaders/balls.wgsl");
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bind_group, &[]);
    pass.dispatch_workgroups((balls.len() as u32).div_ceil(group_size), 1, 1);
    drop(pass);

    let download = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: storage.size(),
        usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    encoder.copy_buffer_to_buffer(&storage, 0, &download, 0, storage.size());
    queue.submit([encoder.finish()]);
    download.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("cannot map the buffer"));
    device.poll(wgpu::PollType::wait_indefinitely())?;

    let balls: Vec<Ball> = Std430::read(&download.get_mapped_range(..)?)?;
    println!("the last of {} balls is at {}", balls.len(), balls[99].position);
    assert_eq!(balls[99].position, vec3(99.0, 5.5, 0.5));
    Ok(())
}

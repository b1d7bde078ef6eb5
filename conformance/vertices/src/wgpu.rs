//! Runs a case's vertex shader on wgpu.

use anyhow::{Result, bail};
use pollster::block_on;
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, VertexStepMode};

use crate::Case;

const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub fn open() -> Result<(wgpu::Device, wgpu::Queue)> {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    (descriptor.backends, descriptor.flags) =
        (wgpu::Backends::VULKAN, wgpu::InstanceFlags::empty());
    let adapter = block_on(wgpu::Instance::new(descriptor).request_adapter(&Default::default()))?;
    let required_features =
        wgpu::Features::VERTEX_WRITABLE_STORAGE | wgpu::Features::MAPPABLE_PRIMARY_BUFFERS;
    let descriptor = wgpu::DeviceDescriptor { required_features, ..Default::default() };
    Ok(block_on(adapter.request_device(&descriptor))?)
}

pub fn draw(
    (device, queue): &(wgpu::Device, wgpu::Queue),
    case: &Case,
    source: &str,
) -> Result<Vec<f32>> {
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let layouts =
        [(0, VertexStepMode::Vertex), (1, VertexStepMode::Instance)].map(|(at, step_mode)| {
            let buffer = &case.buffers[at];
            let array_stride = buffer.binding.stride.into();
            Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes: buffer.for_wgpu })
        });
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &device
                .create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &layouts,
        },
        primitive: Default::default(),
        depth_stencil: Some(wgpu::DepthStencilState {
            format: DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Always),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: Default::default(),
        fragment: None,
        multiview_mask: None,
        cache: None,
    });
    if let Some(error) = block_on(scope.pop()) {
        bail!("{error}");
    }

    let filled = |contents: &[u8], usage| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let seen =
        filled(&vec![0; 4 * case.expected.len()], BufferUsages::STORAGE | BufferUsages::MAP_READ);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry { binding: 0, resource: seen.as_entire_binding() }],
    });
    let depth = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: Default::default(),
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: DEPTH,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth.create_view(&Default::default()),
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &group, &[]);
    for (slot, buffer) in (0..).zip(&case.buffers) {
        pass.set_vertex_buffer(slot, filled(&buffer.bytes, BufferUsages::VERTEX).slice(..));
    }
    pass.draw(1..4, 1..2);
    drop(pass);
    queue.submit([encoder.finish()]);

    seen.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(bytemuck::pod_collect_to_vec(&seen.get_mapped_range(..)?))
}

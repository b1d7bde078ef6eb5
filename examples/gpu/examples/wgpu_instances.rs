//! Draws instanced triangles from derived vertex layouts, and checks every pixel.

mod adapter;

use anyhow::{Result, ensure};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, vec2};
use stridewise::{VertexInput, check_vertex_buffers};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, VertexStepMode};

#[derive(Clone, Copy, Pod, Zeroable, VertexInput)]
#[layout(shader = "shaders/instances.wgsl")]
#[repr(C)]
struct Corner {
    #[layout(format = "unorm10-10-10-2")]
    tint: u32,
    #[layout(format = "snorm16x2")]
    position: [i16; 2],
}

#[derive(Clone, Copy, Pod, Zeroable, VertexInput)]
#[layout(shader = "shaders/instances.wgsl")]
#[repr(C)]
struct Instance {
    is_visible: u8,
    _pad: [u8; 3],
    /// Feeds `transform_0` to `transform_2`.
    transform: [[f32; 2]; 3],
    #[layout(format = "unorm8x4")]
    color: [u8; 4],
}

check_vertex_buffers!(Corner, Instance);

const SIDE: u32 = 64;
/// Full red, no green, full blue and full alpha.
const TINT: u32 = 0x3ff | 0x3ff << 20 | 3 << 30;
const CORNERS: [Corner; 3] = [
    Corner { tint: TINT, position: [0, 0] },
    Corner { tint: TINT, position: [i16::MAX, 0] },
    Corner { tint: TINT, position: [0, i16::MAX] },
];

/// One of a grid of 4 by 4. No edge comes within a tenth of a pixel of a pixel's centre.
fn instance(index: u8) -> Instance {
    let cell = vec2(f32::from(index % 4), f32::from(index / 4)) / 2.0 - 1.0;
    Instance {
        is_visible: (index % 5 != 3).into(),
        _pad: [0xff; 3],
        transform: [[0.375, 0.0], [0.1875, 0.375], (cell + 1.0 / 128.0).into()],
        color: [40 + 13 * index, 200, 255 - 9 * index, 255],
    }
}

/// What the GPU should draw at a point.
fn expected(instances: &[Instance], point: Vec2) -> [u8; 4] {
    let covers = |instance: &&Instance| {
        let [x_axis, y_axis, origin] = instance.transform.map(Vec2::from);
        let local = glam::Mat2::from_cols(x_axis, y_axis).inverse() * (point - origin);
        instance.is_visible == 1 && local.min_element() > 0.0 && local.element_sum() < 1.0
    };
    let tinted = |&Instance { color: [red, _, blue, alpha], .. }| [red, 0, blue, alpha];
    instances.iter().find(covers).map_or([0; 4], tinted)
}

fn main() -> Result<()> {
    let (device, queue) = pollster::block_on(adapter::open_device())?;
    let instances: Vec<_> = (0..16).map(instance).collect();
    let pixels = draw(&device, &queue, &instances)?;

    let mut covered = 0;
    for (index, found) in (0..).zip(pixels.chunks(4)) {
        let (column, row) = (index % SIDE, index / SIDE);
        let centre = (vec2(column as f32, row as f32) + 0.5) / SIDE as f32;
        let expected = expected(&instances, (centre * 2.0 - 1.0) * vec2(1.0, -1.0));
        ensure!(found == expected, "pixel ({column}, {row}) is {found:?}, and not {expected:?}");
        covered += u32::from(expected != [0; 4]);
    }
    ensure!(covered > 0, "nothing was drawn");
    println!("all {} pixels are right, {covered} of them in triangles", SIDE * SIDE);
    Ok(())
}

fn buffer_layout<V: VertexInput>(step_mode: VertexStepMode) -> wgpu::VertexBufferLayout<'static> {
    wgpu::VertexBufferLayout {
        array_stride: V::STRIDE,
        step_mode,
        attributes: V::wgpu_attributes(),
    }
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("../shaders/instances.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[
                Some(buffer_layout::<Corner>(VertexStepMode::Vertex)),
                Some(buffer_layout::<Instance>(VertexStepMode::Instance)),
            ],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

fn draw(device: &wgpu::Device, queue: &wgpu::Queue, instances: &[Instance]) -> Result<Vec<u8>> {
    let filled = |contents: &[u8], usage| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let corner_buffer = filled(bytemuck::cast_slice(&CORNERS), BufferUsages::VERTEX);
    let instance_buffer = filled(bytemuck::cast_slice(instances), BufferUsages::VERTEX);
    let download =
        filled(&[0; (4 * SIDE * SIDE) as usize], BufferUsages::COPY_DST | BufferUsages::MAP_READ);
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba8Unorm,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        })],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline(device, target.format()));
    pass.set_vertex_buffer(0, corner_buffer.slice(..));
    pass.set_vertex_buffer(1, instance_buffer.slice(..));
    pass.draw(0..3, 0..instances.len() as u32);
    drop(pass);
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIDE), ..Default::default() };
    let destination = wgpu::TexelCopyBufferInfo { buffer: &download, layout };
    encoder.copy_texture_to_buffer(target.as_image_copy(), destination, target.size());
    queue.submit([encoder.finish()]);

    // A mapping that failed is an error of `get_mapped_range`.
    download.map_async(wgpu::MapMode::Read, .., |_| ());
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(download.get_mapped_range(..)?.to_vec())
}

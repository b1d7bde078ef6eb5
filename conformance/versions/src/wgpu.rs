use std::pin::pin;
use std::task::{Context, Poll, Waker};

use anyhow::{Result, bail, ensure};
use stridewise::reflect::Reader;
use stridewise::reflect::bindings::webgpu::PipelineLayout;
use stridewise::reflect::bindings::{Bindings, Options};
use stridewise::{BoundRange, BufferLimits, Specialization, Std430};

mod vertices {
    use super::{finish, wgpu};
    include!("vertices.rs");
}

const BLUR: &str = include_str!("blur.wgsl");
/// Whatever has a limit that defaults to 0, and more buffers than any default allows.
const LARGE: &str = "#version 460
    layout(binding = 0) uniform texture2D textures[];
    layout(binding = 1) uniform sampler samplers[2];
    layout(binding = 2) uniform accelerationStructureEXT world;";

/// wgpu refuses the pipeline unless it finds both, one by its id and one by its name.
#[derive(Specialization)]
#[layout(shader = "src/blur.wgsl")]
struct Overrides {
    side: u32,
    gain: f32,
}

pub fn check() -> Result<()> {
    vertices::check()?;
    let layout = layout_of(&[("blur.wgsl", BLUR)])?;
    let (device, queue) = open(&layout);
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let (groups, pipeline_layout) = create(&device, &layout);
    let source = wgpu::ShaderSource::Wgsl(BLUR.into());
    _ = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&pipeline_layout),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &Overrides { side: 8, gain: 0.5 }.wgpu_constants(),
            ..Default::default()
        },
        cache: None,
    });
    write_and_bind(&device, &queue, &groups[0])?;
    finish(scope)?;
    write_indirect_arguments()?;

    let buffer = |at| format!("layout(set = 1, binding = {at}) buffer B{at} {{ int x{at}; }};\n");
    let large = LARGE.to_owned() + &(0..40).map(buffer).collect::<String>();
    let layout = layout_of(&[("a.frag", &large), ("a.mesh", LARGE)])?;
    let (device, _) = open(&layout);
    let scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    create(&device, &layout);

    let limits = device.limits();
    let recommended = limits.clone().using_recommended_minimum_mesh_shader_values();
    ensure!(recommended.check_limits(&limits), "{limits:#?}");
    finish(scope)?;

    // With one version on, the types need not be written.
    #[cfg(not(any(
        all(feature = "wgpu-29", feature = "wgpu-30"),
        all(feature = "wgpu-29", feature = "wgpu-31"),
        all(feature = "wgpu-30", feature = "wgpu-31"),
    )))]
    {
        let features = layout.wgpu_features() | wgpu::Features::SHADER_F16;
        ensure!(features.iter().count() > 1 && layout.wgpu_limits().max_bind_groups == 4);
        ensure!(layout.groups[0].wgpu_entries()[1].binding == 1);
    }
    Ok(())
}

fn layout_of(shaders: &[(&str, &str)]) -> Result<PipelineLayout> {
    let read =
        |(name, text): &(&str, &str)| Reader::new().interface_from_bytes(name, text.as_bytes());
    let interfaces = shaders.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    Ok(Bindings::new(interfaces)?.webgpu(&Options::new().wgpu_native(true))?)
}

/// A device that validates and does nothing else.
fn open(layout: &PipelineLayout) -> (wgpu::Device, wgpu::Queue) {
    wgpu::Device::noop(&wgpu::DeviceDescriptor {
        required_features: layout.wgpu_features(),
        required_limits: layout.wgpu_limits(),
        // SAFETY: this device runs nothing.
        experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
        ..Default::default()
    })
}

fn create(
    device: &wgpu::Device,
    layout: &PipelineLayout,
) -> (Vec<wgpu::BindGroupLayout>, wgpu::PipelineLayout) {
    let mut groups = Vec::new();
    for group in &layout.groups {
        let descriptor =
            wgpu::BindGroupLayoutDescriptor { label: None, entries: &group.wgpu_entries() };
        groups.push(device.create_bind_group_layout(&descriptor));
    }
    let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        label: None,
        bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
        immediate_size: layout.immediate_size,
    });
    (groups, pipeline_layout)
}

fn write_and_bind(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
) -> Result<()> {
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 1024,
        usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let range = BoundRange::new(1024, 256, 12).within(device.limits().into());
    let (offset, size) = (range.offset(), range.wgpu_size()?);
    let resource =
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer: &buffer, offset, size });
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
    _ = device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    ensure!(
        BoundRange::from_wgpu(buffer.size(), offset, size).len(Std430::layout::<[u32]>())? == 3
    );
    ensure!(wgpu::Limits::from(BufferLimits::WEBGPU) == wgpu::Limits::default());

    let Some(mut view) = size.and_then(|size| queue.write_buffer_with(&buffer, offset, size))
    else {
        bail!("wgpu gave no view");
    };
    ensure!(Std430::write(&[7u32, 8, 9][..], view.slice(..))? == 12);
    let mut words = [0u32; 3];
    Std430::write(
        &[7u32, 8, 9][..],
        wgpu::WriteOnly::from_mut(bytemuck::bytes_of_mut(&mut words)),
    )?;
    ensure!(words == [7, 8, 9]);
    Ok(())
}

fn write_indirect_arguments() -> Result<()> {
    use wgpu::util::{DispatchIndirectArgs, DrawIndexedIndirectArgs, DrawIndirectArgs};

    #[derive(Std430)]
    struct Commands {
        draw: DrawIndirectArgs,
        indexed: DrawIndexedIndirectArgs,
        dispatch: DispatchIndirectArgs,
    }

    let bytes: Vec<u8> = (0..48).collect();
    let all @ Commands { draw, indexed, dispatch } = Std430::read(&bytes)?;
    ensure!([draw.as_bytes(), indexed.as_bytes(), dispatch.as_bytes()].concat() == bytes);
    ensure!(Std430::to_vec(&all) == bytes);
    Ok(())
}

fn finish(scope: wgpu::ErrorScopeGuard) -> Result<()> {
    match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(None) => Ok(()),
        Poll::Ready(Some(error)) => bail!("{error}"),
        Poll::Pending => bail!("wgpu did not answer"),
    }
}

//! Creates a device, the layouts and the pipelines on wgpu: on its Vulkan backend where the adapter
//! has what we list, and otherwise on the backend that validates and does nothing else.

pub mod gl;
mod pipelines;

use anyhow::{Context, Result, bail};
use harness::Tally;
use pollster::block_on;
use stridewise::reflect::bindings::webgpu::PipelineLayout;
use wgpu::{Backends, Features, Limits};

use self::pipelines::Shader;
use crate::case::Case;
use crate::necessity::Necessity;

pub struct Suite {
    /// The real one first.
    instances: [wgpu::Instance; 2],
    pub necessity: Necessity,
    /// The cases that only the second could take.
    pub validated_only: usize,
}

impl Suite {
    pub fn new() -> Result<Self> {
        let instances = [Backends::VULKAN, Backends::NOOP].map(instance);
        println!("wgpu on {}", describe(&adapter(&instances[0])?));
        Ok(Self { instances, necessity: Necessity::default(), validated_only: 0 })
    }

    /// naga writes invalid SPIR-V for some shaders, so only one that `is_valid` reaches a driver.
    pub fn check(&mut self, case: &Case, is_valid: bool, tally: &mut Tally) -> Result<()> {
        // Where we say that a browser takes it, that is the layout to try.
        let native = || case.bindings.webgpu(&case.options.clone().wgpu_native(true));
        let layout = match case.bindings.webgpu(&case.options).or_else(|_| native()) {
            Ok(layout) => layout,
            Err(error) => {
                tally.leave_out("we refuse it for wgpu", || format!("{}: {error}", case.name));
                return Ok(());
            }
        };
        let shaders = case.modules.iter().map(Shader::new).collect::<Result<Vec<_>, _>>();
        let shaders =
            if case.lost_read_only { Err("glslang lost a `readonly`".into()) } else { shaders };
        let shaders = shaders.unwrap_or_else(|error| {
            tally.leave_out("naga cannot take the code", || format!("{}: {error}", case.name));
            Vec::new()
        });
        let (mut features, limits): (Features, Limits) =
            (layout.wgpu_features(), layout.wgpu_limits());
        // Arithmetic is no part of a layout, so a fixture may need this for its code alone.
        let mut sources = case.modules.iter().filter_map(|module| module.wgsl.as_deref());
        if case.is_fixture && sources.any(|source| source.contains("enable f16")) {
            features |= Features::SHADER_F16;
        }
        let is_valid = is_valid && !shaders.iter().any(Shader::may_pass_element);
        let mut capable = None;
        for instance in &self.instances[usize::from(!is_valid)..] {
            if capable.is_none() && supports(&adapter(instance)?, &layout) {
                capable = Some(instance);
            }
        }
        let Some(instance) = capable else {
            tally.leave_out("no wgpu adapter has it", || format!("{}: {layout:?}", case.name));
            return Ok(());
        };
        let hand_over = |features, limits: &Limits| {
            create(&open(&adapter(instance)?, features, limits)?.0, &layout, &shaders)
        };

        let made = hand_over(features, &limits);
        let what = if matches!(made, Ok(0)) { "layouts alone" } else { "pipelines" };
        let is_made = made.is_ok();
        tally.record(
            &format!("wgpu {what} from {}", case.language),
            || case.name.clone(),
            made.map(drop),
        );
        if !is_made {
            return Ok(());
        }
        self.validated_only += usize::from(!std::ptr::eq(instance, &self.instances[0]));
        for &name in &layout.features {
            let feature =
                Features::from_name(name).with_context(|| format!("wgpu has no {name}"))?;
            self.necessity.probe(name, || hand_over(features - feature, &limits).is_err());
        }
        if limits != Limits::default() {
            self.necessity.probe("limits", || hand_over(features, &Limits::default()).is_err());
        }
        Ok(())
    }
}

fn instance(backends: Backends) -> wgpu::Instance {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // wgpu's own validation is always on. These flags are for finding faults inside it.
    (descriptor.backends, descriptor.flags) = (backends, wgpu::InstanceFlags::empty());
    descriptor.backend_options.noop.enable = true;
    wgpu::Instance::new(descriptor)
}

fn adapter(instance: &wgpu::Instance) -> Result<wgpu::Adapter> {
    Ok(block_on(instance.request_adapter(&Default::default()))?)
}

fn describe(adapter: &wgpu::Adapter) -> String {
    let info = adapter.get_info();
    format!("{}, driver {}, through {:?}", info.name, info.driver_info, info.backend)
}

fn open(
    adapter: &wgpu::Adapter,
    required_features: Features,
    limits: &Limits,
) -> Result<(wgpu::Device, wgpu::Queue)> {
    let descriptor = wgpu::DeviceDescriptor {
        required_features,
        required_limits: limits.clone(),
        // SAFETY: no experimental feature is ever run; pipelines are only created.
        experimental_features: unsafe { wgpu::ExperimentalFeatures::enabled() },
        ..Default::default()
    };
    Ok(block_on(adapter.request_device(&descriptor))?)
}

fn supports(adapter: &wgpu::Adapter, layout: &PipelineLayout) -> bool {
    use wgpu::{StorageTextureAccess as Access, TextureFormatFeatureFlags as Flags};
    let has_format = |entry: wgpu::BindGroupLayoutEntry| {
        let wgpu::BindingType::StorageTexture { access, format, .. } = entry.ty else {
            return true;
        };
        adapter.get_texture_format_features(format).flags.contains(match access {
            Access::ReadOnly => Flags::STORAGE_READ_ONLY,
            Access::WriteOnly => Flags::STORAGE_WRITE_ONLY,
            Access::ReadWrite => Flags::STORAGE_READ_WRITE,
            Access::Atomic => Flags::STORAGE_ATOMIC,
        })
    };
    let limits: Limits = layout.wgpu_limits();
    let features: Features = layout.wgpu_features();
    let asks_adapter = features.contains(Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
    adapter.features().contains(features)
        && limits.check_limits(&adapter.limits())
        && (!asks_adapter
            || layout.groups.iter().flat_map(|group| group.wgpu_entries()).all(has_format))
}

/// Runs `job`, and fails with the first error that wgpu reports meanwhile.
fn scoped<T>(device: &wgpu::Device, job: impl FnOnce() -> T) -> Result<T> {
    let filters = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation];
    let [outer, inner] = filters.map(|filter| device.push_error_scope(filter));
    let made = job();
    match [block_on(inner.pop()), block_on(outer.pop())] {
        [Some(error), _] | [_, Some(error)] => bail!("{error}"),
        _ => Ok(made),
    }
}

/// Gives the number of pipelines.
fn create(device: &wgpu::Device, layout: &PipelineLayout, shaders: &[Shader<'_>]) -> Result<usize> {
    scoped(device, || {
        let groups = layout.groups.iter().map(|group| {
            let entries = &group.wgpu_entries();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        });
        let groups: Vec<_> = groups.collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: layout.immediate_size,
        });
        shaders.iter().map(|shader| shader.create_pipelines(device, &layout)).sum()
    })
}

//! A pipeline for each entry point, with whatever its inputs ask of the rest of one.

use std::panic;

use naga::front::spv::Frontend;
use naga::{Binding, Interpolation, ScalarKind, ShaderStage, TypeInner};
use wgpu::VertexFormat;

use crate::case::{Module, validate};

pub struct Shader<'a> {
    module: &'a Module,
    parsed: naga::Module,
}

/// An input of an entry point that has a location.
struct Input {
    location: u32,
    kind: ScalarKind,
    len: u8,
    /// The arguments of its `@interpolate`.
    interpolation: String,
}

impl<'a> Shader<'a> {
    /// The error says why no wgpu device could take the code.
    pub fn new(module: &'a Module) -> Result<Self, String> {
        let parsed = match &module.wgsl {
            Some(source) => {
                naga::front::wgsl::parse_str(source).map_err(|error| error.to_string())?
            }
            None => {
                let options = Default::default();
                let parse = || Frontend::new(module.spirv.iter().copied(), &options).parse();
                // It panics on some arrays of descriptors.
                let hook = panic::take_hook();
                panic::set_hook(Box::new(|_| {}));
                let parsed = panic::catch_unwind(parse);
                panic::set_hook(hook);
                let parsed = parsed.map_err(|_| "naga panicked")?;
                let parsed = parsed.map_err(|error| error.to_string())?;
                // In SPIR-V, a buffer's own type is always a struct.
                let is_array = |(_, variable): (_, &naga::GlobalVariable)| {
                    variable.binding.is_some()
                        && matches!(parsed.types[variable.ty].inner, TypeInner::Array { .. })
                };
                if parsed.global_variables.iter().any(is_array) {
                    return Err("naga takes an array of buffers for one buffer".to_owned());
                }
                parsed
            }
        };
        validate(&parsed)?;
        Ok(Self { module, parsed })
    }

    /// naga writes invalid SPIR-V for a call that passes an element of a binding array.
    pub fn may_pass_element(&self) -> bool {
        let types = &self.parsed.types;
        let mut arguments = self.parsed.functions.iter().flat_map(|(_, it)| &it.arguments);
        types.iter().any(|(_, ty)| matches!(ty.inner, TypeInner::BindingArray { .. }))
            && arguments.any(|it| {
                matches!(types[it.ty].inner, TypeInner::Image { .. } | TypeInner::Sampler { .. })
            })
    }

    /// Gives the number of pipelines.
    pub fn create_pipelines(&self, device: &wgpu::Device, layout: &wgpu::PipelineLayout) -> usize {
        let compile = |source| {
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        };
        let module = &compile(match &self.module.wgsl {
            Some(source) => wgpu::ShaderSource::Wgsl(source.into()),
            None => wgpu::ShaderSource::SpirV(self.module.spirv.as_slice().into()),
        });
        let depth_stencil = Some(wgpu::DepthStencilState {
            format: wgpu::TextureFormat::Depth32Float,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Less),
            stencil: Default::default(),
            bias: Default::default(),
        });
        let (label, layout, cache) = (None, Some(layout), None);
        let render = |vertex: wgpu::VertexState<'_>, fragment: Option<wgpu::FragmentState<'_>>| {
            _ = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label,
                layout,
                vertex,
                primitive: Default::default(),
                depth_stencil: depth_stencil.clone(),
                multisample: Default::default(),
                fragment,
                multiview_mask: None,
                cache,
            });
        };

        let unset = self.parsed.overrides.iter().filter(|(_, it)| it.init.is_none());
        let keys = unset.filter_map(|(_, it)| it.id.map(|id| id.to_string()).or(it.name.clone()));
        let keys: Vec<_> = keys.collect();
        let constants = &keys.iter().map(|key| (key.as_str(), 1.0)).collect::<Vec<_>>();

        let mut count = 0;
        for entry in &self.parsed.entry_points {
            let (entry_point, inputs) = (Some(entry.name.as_str()), self.inputs(entry));
            let compilation_options =
                wgpu::PipelineCompilationOptions { constants, ..Default::default() };
            match entry.stage {
                ShaderStage::Compute => {
                    _ = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                        label,
                        layout,
                        module,
                        entry_point,
                        compilation_options,
                        cache,
                    });
                }
                ShaderStage::Vertex => {
                    let attributes = &inputs.iter().map(Input::attribute).collect::<Vec<_>>();
                    let step_mode = wgpu::VertexStepMode::Vertex;
                    let buffer =
                        wgpu::VertexBufferLayout { array_stride: 16, step_mode, attributes };
                    let buffers = &[Some(buffer)];
                    render(
                        wgpu::VertexState { module, entry_point, compilation_options, buffers },
                        None,
                    );
                }
                ShaderStage::Fragment => {
                    let members: String = inputs.iter().map(Input::member).collect();
                    let partner = format!(
                        "struct Out {{ @builtin(position) position: vec4f, {members} }}
                        @vertex fn main() -> Out {{ return Out(); }}"
                    );
                    let partner = &compile(wgpu::ShaderSource::Wgsl(partner.into()));
                    let state = wgpu::FragmentState {
                        module,
                        entry_point,
                        compilation_options,
                        targets: &[],
                    };
                    let vertex = wgpu::VertexState {
                        module: partner,
                        entry_point: None,
                        compilation_options: Default::default(),
                        buffers: &[],
                    };
                    render(vertex, Some(state));
                }
                ShaderStage::Mesh => {
                    let task =
                        self.parsed.entry_points.iter().find(|it| it.stage == ShaderStage::Task);
                    _ = device.create_mesh_pipeline(&wgpu::MeshPipelineDescriptor {
                        label,
                        layout,
                        task: task.map(|task| wgpu::TaskState {
                            module,
                            entry_point: Some(&task.name),
                            compilation_options: Default::default(),
                        }),
                        mesh: wgpu::MeshState { module, entry_point, compilation_options },
                        primitive: Default::default(),
                        depth_stencil: depth_stencil.clone(),
                        multisample: Default::default(),
                        fragment: None,
                        multiview: None,
                        cache,
                    });
                }
                _ => continue,
            }
            count += 1;
        }
        count
    }

    fn inputs(&self, entry: &naga::EntryPoint) -> Vec<Input> {
        let types = &self.parsed.types;
        let mut all = Vec::new();
        for argument in &entry.function.arguments {
            match &types[argument.ty].inner {
                TypeInner::Struct { members, .. } => {
                    all.extend(members.iter().map(|member| (member.ty, &member.binding)));
                }
                _ => all.push((argument.ty, &argument.binding)),
            }
        }
        let input = |(ty, binding): (naga::Handle<naga::Type>, &Option<Binding>)| {
            let Some(Binding::Location { location, interpolation, sampling, .. }) = *binding else {
                return None;
            };
            let how = interpolation.unwrap_or(Interpolation::Perspective);
            let place = sampling.map(|sampling| format!("{sampling:?}")).unwrap_or_default();
            let interpolation = format!("{how:?}, {place}").to_lowercase();
            let (size, scalar) = types[ty].inner.vector_size_and_scalar()?;
            Some(Input {
                location,
                kind: scalar.kind,
                len: size.map_or(1, |it| it as u8),
                interpolation,
            })
        };
        all.into_iter().filter_map(input).collect()
    }
}

impl Input {
    fn attribute(&self) -> wgpu::VertexAttribute {
        let format = match self.kind {
            ScalarKind::Sint => VertexFormat::Sint32x4,
            ScalarKind::Uint => VertexFormat::Uint32x4,
            _ => VertexFormat::Float32x4,
        };
        wgpu::VertexAttribute { format, offset: 0, shader_location: self.location }
    }

    fn member(&self) -> String {
        let number = match self.kind {
            ScalarKind::Sint => "i32",
            ScalarKind::Uint => "u32",
            _ => "f32",
        };
        let ty =
            if self.len == 1 { number.to_owned() } else { format!("vec{}<{number}>", self.len) };
        let Self { location, interpolation, .. } = self;
        format!("@location({location}) @interpolate({interpolation}) m{location}: {ty},")
    }
}

//! wgpu's types for a layout, in each version of wgpu that is on.

use stridewise_core::wgpu_versions::{ToWgpu, for_each_wgpu};

use super::layout::{Entry, GroupLayout, Limits, PipelineLayout};

impl PipelineLayout {
    /// [`Self::features`] as `wgpu::Features`, for a `DeviceDescriptor`.
    pub fn wgpu_features<Features>(&self) -> Features
    where
        Self: ToWgpu<Features>,
    {
        self.to_wgpu()
    }

    /// wgpu's default `Limits`, raised to [`Self::limits`], for a `DeviceDescriptor`.
    pub fn wgpu_limits<WgpuLimits>(&self) -> WgpuLimits
    where
        Limits: ToWgpu<WgpuLimits>,
    {
        self.limits.to_wgpu()
    }
}

impl GroupLayout {
    /// The `entries` of a `BindGroupLayoutDescriptor`.
    pub fn wgpu_entries<BindGroupLayoutEntry>(&self) -> Vec<BindGroupLayoutEntry>
    where
        Entry: ToWgpu<BindGroupLayoutEntry>,
    {
        self.entries.iter().map(Entry::to_wgpu).collect()
    }
}

for_each_wgpu!({
    use std::num::NonZero;

    use stridewise_reflect::__private::Format;
    use stridewise_reflect::{Access, Stage};

    use super::types::{BindingType, Dimension, SampleType, SamplerType};

    impl ToWgpu<wgpu::Features> for PipelineLayout {
        fn to_wgpu(&self) -> wgpu::Features {
            let known = self.features.iter().filter_map(|name| wgpu::Features::from_name(name));
            known.fold(wgpu::Features::empty(), |all, feature| all | feature)
        }
    }

    impl ToWgpu<wgpu::Limits> for Limits {
        fn to_wgpu(&self) -> wgpu::Limits {
            let mut limits = wgpu::Limits::default();
            // `field = name` is for a field that has had another name.
            macro_rules! raise {
                ($($field:ident $(= $name:ident)?)+) => {$(
                    let name = [$(stringify!($name),)? stringify!($field)][0];
                    if let Some((_, value)) = self.iter().find(|limit| limit.0 == name) {
                        limits.$field = limits.$field.max(value as _);
                    }
                )+};
            }
            raise! {
                max_bind_groups max_bindings_per_bind_group max_immediate_size
                max_dynamic_uniform_buffers_per_pipeline_layout
                max_dynamic_storage_buffers_per_pipeline_layout
                max_sampled_textures_per_shader_stage max_samplers_per_shader_stage
                max_storage_buffers_per_shader_stage max_storage_textures_per_shader_stage
                max_uniform_buffers_per_shader_stage max_acceleration_structures_per_shader_stage
                max_binding_array_elements_per_shader_stage
                max_binding_array_sampler_elements_per_shader_stage
                max_binding_array_acceleration_structure_elements_per_shader_stage
                max_uniform_buffer_binding_size max_storage_buffer_binding_size max_buffer_size
                max_blas_primitive_count max_blas_geometry_count max_tlas_instance_count
                max_task_invocations_per_workgroup max_task_invocations_per_dimension
                max_mesh_invocations_per_workgroup max_mesh_invocations_per_dimension
                max_task_payload_size max_mesh_output_vertices max_mesh_output_primitives
                max_mesh_output_layers
            }
            before_30!(raise! {
                max_task_mesh_workgroup_total_count = max_mesh_workgroup_total_count
                max_task_mesh_workgroups_per_dimension = max_mesh_workgroups_per_dimension
            });
            since_30!(raise! {
                max_task_workgroup_total_count max_task_workgroups_per_dimension
                max_mesh_workgroup_total_count max_mesh_workgroups_per_dimension
                max_buffers_and_acceleration_structures_per_shader_stage
                max_ray_dispatch_count max_ray_recursion_depth
            });
            since_31!(raise! {
                max_storage_buffers_in_vertex_stage max_storage_buffers_in_fragment_stage
                max_storage_textures_in_vertex_stage max_storage_textures_in_fragment_stage
            });
            limits
        }
    }

    impl ToWgpu<wgpu::BindGroupLayoutEntry> for Entry {
        fn to_wgpu(&self) -> wgpu::BindGroupLayoutEntry {
            self.into()
        }
    }

    impl From<&Entry> for wgpu::BindGroupLayoutEntry {
        fn from(entry: &Entry) -> Self {
            let stages = entry.visibility.iter().map(|&stage| shader_stage(stage));
            Self {
                binding: entry.binding,
                visibility: stages.fold(wgpu::ShaderStages::NONE, |all, stage| all | stage),
                ty: entry.ty.into(),
                count: entry.count.and_then(NonZero::new),
            }
        }
    }

    fn shader_stage(stage: Stage) -> wgpu::ShaderStages {
        match stage {
            Stage::Vertex => wgpu::ShaderStages::VERTEX,
            Stage::Fragment => wgpu::ShaderStages::FRAGMENT,
            Stage::Compute => wgpu::ShaderStages::COMPUTE,
            Stage::Task => wgpu::ShaderStages::TASK,
            Stage::Mesh => wgpu::ShaderStages::MESH,
            Stage::Raygen => wgpu::ShaderStages::RAY_GENERATION,
            Stage::AnyHit => wgpu::ShaderStages::ANY_HIT,
            Stage::ClosestHit => wgpu::ShaderStages::CLOSEST_HIT,
            Stage::Miss => wgpu::ShaderStages::MISS,
            // A layout with one of the others is refused.
            _ => wgpu::ShaderStages::NONE,
        }
    }

    impl From<BindingType> for wgpu::BindingType {
        fn from(ty: BindingType) -> Self {
            let buffer = |ty, has_dynamic_offset, size: Option<u64>| Self::Buffer {
                ty,
                has_dynamic_offset,
                min_binding_size: size.and_then(NonZero::new),
            };
            match ty {
                BindingType::UniformBuffer { has_dynamic_offset, min_binding_size } => {
                    buffer(wgpu::BufferBindingType::Uniform, has_dynamic_offset, min_binding_size)
                }
                BindingType::StorageBuffer { read_only, has_dynamic_offset, min_binding_size } => {
                    buffer(
                        wgpu::BufferBindingType::Storage { read_only },
                        has_dynamic_offset,
                        min_binding_size,
                    )
                }
                BindingType::Sampler(ty) => Self::Sampler(match ty {
                    SamplerType::Filtering => wgpu::SamplerBindingType::Filtering,
                    SamplerType::NonFiltering => wgpu::SamplerBindingType::NonFiltering,
                    SamplerType::Comparison => wgpu::SamplerBindingType::Comparison,
                }),
                BindingType::Texture { sample_type, dimension, multisampled } => Self::Texture {
                    sample_type: match sample_type {
                        SampleType::Float => wgpu::TextureSampleType::Float { filterable: true },
                        SampleType::UnfilterableFloat => {
                            wgpu::TextureSampleType::Float { filterable: false }
                        }
                        SampleType::Depth => wgpu::TextureSampleType::Depth,
                        SampleType::Sint => wgpu::TextureSampleType::Sint,
                        SampleType::Uint => wgpu::TextureSampleType::Uint,
                    },
                    view_dimension: view_dimension(dimension),
                    multisampled,
                },
                BindingType::StorageTexture { access, is_atomic, format, dimension } => {
                    Self::StorageTexture {
                        access: match access {
                            _ if is_atomic => wgpu::StorageTextureAccess::Atomic,
                            Access::Read => wgpu::StorageTextureAccess::ReadOnly,
                            Access::Write => wgpu::StorageTextureAccess::WriteOnly,
                            Access::ReadWrite => wgpu::StorageTextureAccess::ReadWrite,
                        },
                        format: texture_format(format),
                        view_dimension: view_dimension(dimension),
                    }
                }
                BindingType::AccelerationStructure { vertex_return } => {
                    Self::AccelerationStructure { vertex_return }
                }
                BindingType::ExternalTexture => Self::ExternalTexture,
            }
        }
    }

    fn view_dimension(dimension: Dimension) -> wgpu::TextureViewDimension {
        match dimension {
            Dimension::D1 => wgpu::TextureViewDimension::D1,
            Dimension::D2 => wgpu::TextureViewDimension::D2,
            Dimension::D2Array => wgpu::TextureViewDimension::D2Array,
            Dimension::Cube => wgpu::TextureViewDimension::Cube,
            Dimension::CubeArray => wgpu::TextureViewDimension::CubeArray,
            Dimension::D3 => wgpu::TextureViewDimension::D3,
        }
    }

    fn texture_format(format: Format) -> wgpu::TextureFormat {
        macro_rules! same_name {
        ($($name:ident)+) => {
            match format {
                $(Format::$name => wgpu::TextureFormat::$name,)+
            }
        };
    }
        same_name! {
            Rgba32Float Rgba16Float R32Float Rgba8Unorm Rgba8Snorm Rg32Float Rg16Float Rg11b10Ufloat
            R16Float Rgba16Unorm Rgb10a2Unorm Rg16Unorm Rg8Unorm R16Unorm R8Unorm Rgba16Snorm
            Rg16Snorm Rg8Snorm R16Snorm R8Snorm Rgba32Sint Rgba16Sint Rgba8Sint R32Sint Rg32Sint
            Rg16Sint Rg8Sint R16Sint R8Sint Rgba32Uint Rgba16Uint Rgba8Uint R32Uint Rgb10a2Uint
            Rg32Uint Rg16Uint Rg8Uint R16Uint R8Uint R64Uint Bgra8Unorm
        }
    }
});

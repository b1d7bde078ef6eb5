//! What a bind group entry holds.

use stridewise_reflect::__private::Format;
use stridewise_reflect::Access;

/// What a bind group entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the variants and fields are named as in WebGPU and wgpu")]
pub enum BindingType {
    /// `min_binding_size` is `None` where the block's layout was refused.
    UniformBuffer {
        has_dynamic_offset: bool,
        min_binding_size: Option<u64>,
    },
    /// `min_binding_size` counts one element of a runtime array, and the padding after it.
    StorageBuffer {
        read_only: bool,
        has_dynamic_offset: bool,
        min_binding_size: Option<u64>,
    },
    Sampler(SamplerType),
    Texture {
        sample_type: SampleType,
        dimension: Dimension,
        multisampled: bool,
    },
    StorageTexture {
        access: Access,
        is_atomic: bool,
        format: Format,
        dimension: Dimension,
    },
    AccelerationStructure {
        vertex_return: bool,
    },
    ExternalTexture,
}

/// A `GPUSamplerBindingType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named as in WebGPU")]
pub enum SamplerType {
    Filtering,
    NonFiltering,
    Comparison,
}

/// A `GPUTextureSampleType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named as in WebGPU")]
pub enum SampleType {
    Float,
    UnfilterableFloat,
    Depth,
    Sint,
    Uint,
}

/// A `GPUTextureViewDimension`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "named as in wgpu")]
pub enum Dimension {
    D1,
    D2,
    D2Array,
    Cube,
    CubeArray,
    D3,
}

impl SamplerType {
    /// WebGPU's name: `non-filtering`.
    pub fn name(self) -> &'static str {
        ["filtering", "non-filtering", "comparison"][self as usize]
    }
}

impl SampleType {
    /// WebGPU's name: `unfilterable-float`.
    pub fn name(self) -> &'static str {
        ["float", "unfilterable-float", "depth", "sint", "uint"][self as usize]
    }
}

impl Dimension {
    /// WebGPU's name: `2d-array`.
    pub fn name(self) -> &'static str {
        ["1d", "2d", "2d-array", "cube", "cube-array", "3d"][self as usize]
    }
}

/// In WebGPU's words: `read-only-storage buffer, at least 32 bytes`.
impl std::fmt::Display for BindingType {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (kind, has_dynamic_offset, size) = match *self {
            Self::UniformBuffer { has_dynamic_offset, min_binding_size } => {
                ("uniform", has_dynamic_offset, min_binding_size)
            }
            Self::StorageBuffer { read_only, has_dynamic_offset, min_binding_size } => (
                if read_only { "read-only-storage" } else { "storage" },
                has_dynamic_offset,
                min_binding_size,
            ),
            Self::Sampler(ty) => return write!(formatter, "{} sampler", ty.name()),
            Self::Texture { sample_type, dimension, multisampled } => {
                let samples = if multisampled { ", multisampled" } else { "" };
                return write!(
                    formatter,
                    "{} texture, {}{samples}",
                    dimension.name(),
                    sample_type.name()
                );
            }
            Self::StorageTexture { access, is_atomic, format, dimension } => {
                let access = if is_atomic { "atomic" } else { access.name() };
                return write!(
                    formatter,
                    "{} storage texture, {}, {access}",
                    dimension.name(),
                    format.name()
                );
            }
            Self::AccelerationStructure { .. } => {
                return write!(formatter, "acceleration structure");
            }
            Self::ExternalTexture => return write!(formatter, "external texture"),
        };
        let size = size.map(|size| format!(", at least {size} bytes")).unwrap_or_default();
        let offset = if has_dynamic_offset { ", dynamic offset" } else { "" };
        write!(formatter, "{kind} buffer{size}{offset}")
    }
}

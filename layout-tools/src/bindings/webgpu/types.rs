//! What a bind group entry holds, and how that follows from its declarations.

use super::Format;
use crate::bindings::merge::conflict;
use crate::bindings::{Access, Binding, DescriptorType, Resource};
use stridewise_reflect::__private::{Detail, Image, ImageShape, Texel};
use stridewise_reflect::Error;

/// What a bind group entry holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

    /// `None` for a shape that WebGPU lacks.
    fn of(image: Image) -> Option<Self> {
        match (image.shape, image.is_arrayed) {
            (ImageShape::D1, false) => Some(Self::D1),
            (ImageShape::D2, false) => Some(Self::D2),
            (ImageShape::D2, true) => Some(Self::D2Array),
            (ImageShape::D3, false) => Some(Self::D3),
            (ImageShape::Cube, false) => Some(Self::Cube),
            (ImageShape::Cube, true) => Some(Self::CubeArray),
            _ => None,
        }
    }
}

pub(super) fn of_binding(
    binding: &Binding,
    is_dynamic: bool,
    is_unfiltered: bool,
) -> Result<BindingType, Error> {
    let first = binding.first();
    if let Some(other) = binding.resources.iter().find(|other| other.ty != first.ty) {
        return Err(other.error(
            format!(
                "shares its binding with {}, and a WebGPU binding has one type",
                first.describe()
            ),
            "give each its own binding",
        ));
    }
    let of = |resource| of_resource(resource, binding.min_size, is_dynamic, is_unfiltered);
    binding.resources[1..].iter().try_fold(of(first)?, |ty, other| {
        let other_ty = of(other)?;
        serving_both(ty, other_ty)
            .ok_or_else(|| conflict((first, &ty.to_string()), (other, &other_ty.to_string())))
    })
}

fn serving_both(mut one: BindingType, mut other: BindingType) -> Option<BindingType> {
    use BindingType::{Sampler, Texture};
    use SampleType::{Float, UnfilterableFloat};
    use SamplerType::{Filtering, NonFiltering};
    match (&mut one, &mut other) {
        (
            Texture { sample_type: lax @ UnfilterableFloat, .. },
            Texture { sample_type: Float, .. },
        )
        | (
            Texture { sample_type: Float, .. },
            Texture { sample_type: lax @ UnfilterableFloat, .. },
        ) => *lax = Float,
        (Sampler(lax @ Filtering), Sampler(NonFiltering))
        | (Sampler(NonFiltering), Sampler(lax @ Filtering)) => {
            *lax = NonFiltering;
        }
        _ => {}
    }
    (one == other).then_some(one)
}

fn of_resource(
    resource: &Resource,
    min_size: Option<u64>,
    has_dynamic_offset: bool,
    is_unfiltered: bool,
) -> Result<BindingType, Error> {
    let lacks = |what: &str, help: &str| {
        resource.error(format!("is {what}, which WebGPU does not have"), help)
    };
    Ok(match (resource.ty, resource.detail) {
        (DescriptorType::UniformBuffer, Detail::Buffer) => {
            BindingType::UniformBuffer { has_dynamic_offset, min_binding_size: min_size }
        }
        (_, Detail::Buffer) => {
            let read_only = resource.access == Access::Read;
            BindingType::StorageBuffer { read_only, has_dynamic_offset, min_binding_size: min_size }
        }
        (_, Detail::Sampler { is_comparison: true }) => {
            BindingType::Sampler(SamplerType::Comparison)
        }
        (_, Detail::Sampler { .. }) if is_unfiltered => {
            BindingType::Sampler(SamplerType::NonFiltering)
        }
        (_, Detail::Sampler { .. }) => BindingType::Sampler(SamplerType::Filtering),
        (_, Detail::AccelerationStructure { vertex_return }) => {
            BindingType::AccelerationStructure { vertex_return }
        }
        (_, Detail::ExternalTexture) if resource.count == crate::bindings::Count::One => {
            BindingType::ExternalTexture
        }
        (_, Detail::ExternalTexture) => {
            return Err(lacks("an array of external textures", "bind each on its own"));
        }
        (DescriptorType::CombinedImageSampler, _) => {
            return Err(lacks("a combined image sampler", "declare a texture and a sampler"));
        }
        (DescriptorType::InputAttachment, _) => {
            return Err(lacks("an input attachment", "use a texture"));
        }
        (DescriptorType::UniformTexelBuffer | DescriptorType::StorageTexelBuffer, _) => {
            return Err(lacks("a texel buffer", "use a storage buffer"));
        }
        (ty, Detail::Image(image)) => match of_image(ty, image, resource.access, is_unfiltered) {
            Ok(ty) => ty,
            Err((what, help)) => return Err(lacks(what, help)),
        },
    })
}

/// The error is what WebGPU lacks, and the fix.
fn of_image(
    ty: DescriptorType,
    image: Image,
    access: Access,
    is_unfiltered: bool,
) -> Result<BindingType, (&'static str, &'static str)> {
    let is_storage = ty == DescriptorType::StorageImage;
    let dimension = Dimension::of(image).filter(|&dimension| match dimension {
        _ if image.is_multisampled => dimension == Dimension::D2 && !is_storage,
        Dimension::Cube | Dimension::CubeArray => !is_storage,
        _ => true,
    });
    let dimension = dimension.ok_or(("a shape of texture", "use a 2D texture or a 2D array"))?;
    if is_storage {
        let format = image.format.ok_or(("a storage image with no format", "name its format"))?;
        return Ok(BindingType::StorageTexture {
            access,
            is_atomic: image.is_atomic,
            format,
            dimension,
        });
    }
    let sample_type = match image.texel {
        Texel::Float if image.is_sampled && !image.is_multisampled && !is_unfiltered => {
            SampleType::Float
        }
        Texel::Float => SampleType::UnfilterableFloat,
        Texel::Depth => SampleType::Depth,
        Texel::Sint => SampleType::Sint,
        Texel::Uint => SampleType::Uint,
    };
    Ok(BindingType::Texture { sample_type, dimension, multisampled: image.is_multisampled })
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

//! The type of a bind group entry, from its declarations.

use stridewise_reflect::__private::{Detail, Format, Image, ImageShape, Remark, Texel};
use stridewise_reflect::{Access, Count, DescriptorType, Error, Resource};

use super::types::{BindingType, Dimension, SampleType, SamplerType};
use crate::bindings::binding::{Binding, conflict};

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
    if binding.remarks.contains(&Remark::SometimesCompares) {
        return Err(first.error(
            "is used both with and without comparison, and a WebGPU sampler does only one of these",
            "declare a second sampler",
        ));
    }
    // Only its use makes a GLSL texture a depth texture, so a stage that has none has no say.
    let has_use = binding.is_used.contains(&true);
    let all = binding.resources.iter().zip(&binding.is_used);
    let mut deciding =
        all.filter(|&(_, &is_used)| is_used || !has_use).map(|(resource, _)| resource);
    let first = deciding.next().unwrap_or(first);
    let of = |resource| {
        let mut ty = of_resource(resource, binding.min_size, is_dynamic, is_unfiltered)?;
        // naga takes such a buffer as writable, and wgpu holds the layout to that.
        if let BindingType::StorageBuffer { read_only, .. } = &mut ty {
            *read_only &= !binding.remarks.contains(&Remark::OnlyMembersAreReadOnly);
        }
        Ok(ty)
    };
    deciding.try_fold(of(first)?, |ty, other| {
        let other_ty = of(other)?;
        serving_both(ty, other_ty)
            .ok_or_else(|| conflict((first, &ty.to_string()), (other, &other_ty.to_string())))
    })
}

fn serving_both(mut one: BindingType, mut other: BindingType) -> Option<BindingType> {
    use BindingType::{StorageTexture, Texture};
    use SampleType::{Float, UnfilterableFloat};
    match (&mut one, &mut other) {
        (
            Texture { sample_type: lax @ UnfilterableFloat, .. },
            Texture { sample_type: Float, .. },
        )
        | (
            Texture { sample_type: Float, .. },
            Texture { sample_type: lax @ UnfilterableFloat, .. },
        ) => *lax = Float,
        // A shader that only writes may be given a texture that can also be read.
        (
            StorageTexture { access: lax @ Access::Write, .. },
            StorageTexture { access: Access::ReadWrite, .. },
        )
        | (
            StorageTexture { access: Access::ReadWrite, .. },
            StorageTexture { access: lax @ Access::Write, .. },
        ) => *lax = Access::ReadWrite,
        _ => {}
    }
    (one == other).then_some(one)
}

pub(super) fn of_resource(
    resource: &Resource,
    min_size: Option<u64>,
    has_dynamic_offset: bool,
    is_unfiltered: bool,
) -> Result<BindingType, Error> {
    let lacks = |what: &str, help: &str| {
        resource.error(format!("is {what}, which WebGPU does not have"), help)
    };
    Ok(match (resource.ty, resource.detail) {
        // wgpu lets the layout through, but has its feature on no backend (wgpu#7149).
        (DescriptorType::UniformBuffer, _) if resource.count != Count::One => {
            return Err(lacks("an array of uniform buffers", "use read-only storage buffers"));
        }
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
        (_, Detail::ExternalTexture) if resource.count == Count::One => {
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
    let dimension = dimension(image).filter(|&dimension| match dimension {
        _ if image.is_multisampled => dimension == Dimension::D2 && !is_storage,
        Dimension::Cube | Dimension::CubeArray => !is_storage,
        Dimension::D1 | Dimension::D3 => image.texel != Texel::Depth,
        _ => true,
    });
    let dimension = dimension.ok_or(("a shape of texture", "use a 2D texture or a 2D array"))?;
    if is_storage {
        let format = image.format.ok_or(("a storage image with no format", "name its format"))?;
        if image.is_atomic && !matches!(format, Format::R32Uint | Format::R32Sint | Format::R64Uint)
        {
            return Err(("an atomic texture of this format", "use `r32uint` or `r32sint`"));
        }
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

/// `None` for a shape that WebGPU lacks.
fn dimension(image: Image) -> Option<Dimension> {
    match (image.shape, image.is_arrayed) {
        (ImageShape::D1, false) => Some(Dimension::D1),
        (ImageShape::D2, false) => Some(Dimension::D2),
        (ImageShape::D2, true) => Some(Dimension::D2Array),
        (ImageShape::D3, false) => Some(Dimension::D3),
        (ImageShape::Cube, false) => Some(Dimension::Cube),
        (ImageShape::Cube, true) => Some(Dimension::CubeArray),
        _ => None,
    }
}

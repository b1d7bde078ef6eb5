//! Which features a shader needs, after Vulkan's table "List of SPIR-V Capabilities and
//! corresponding Vulkan features". A module declares its capabilities for all its entry points, so
//! most of this holds for those that a pipeline leaves out too.

use std::collections::BTreeSet;

use stridewise_core::layout::Component;
use stridewise_reflect::__private::{Capability, Detail, Format, Image, ImageShape};
use stridewise_reflect::{
    Access, Block, BlockKind, Count, DescriptorType, Indexing, Interface, Resource, Stage,
};

use super::alignment::{self, Alignment};
use super::features::Feature::{self, *};
use crate::bindings::blocks::components;

pub(super) fn add_shader(interface: &Interface, features: &mut BTreeSet<Feature>) {
    let shader = interface.shader();
    features.extend(interface.parts().capabilities.iter().flat_map(for_capability));
    features.extend(shader.stages().iter().filter_map(|&stage| for_stage(stage)));
    for block in shader.blocks() {
        add_block(block, features);
    }
    for resource in shader.resources() {
        features.extend(for_indexing(resource.ty, resource.indexing));
        features.extend((resource.count == Count::Unbounded).then_some(RuntimeDescriptorArray));
        match resource.detail {
            Detail::Image(image) => features.extend(for_image(resource, image)),
            Detail::AccelerationStructure { .. } => {
                let traces_rays = |&stage: &Stage| for_stage(stage) == Some(RayTracingPipeline);
                features.insert(AccelerationStructure);
                // Only queries can use one in any other stage.
                features.extend((!shader.stages().iter().all(traces_rays)).then_some(RayQuery));
            }
            _ => {}
        }
    }
    let written = interface.resources().iter().filter(|resource| resource.access != Access::Read);
    features.extend(written.flat_map(|resource| &resource.stages).filter_map(for_stores));
}

fn for_capability(capability: &Capability) -> &'static [Feature] {
    match *capability {
        Capability::UnboundedArrays => &[RuntimeDescriptorArray],
        Capability::DeviceAddresses => &[BufferDeviceAddress],
        Capability::DescriptorHeap => &[DescriptorHeap, ShaderUntypedPointers],
        Capability::Int64Images => &[ShaderInt64, ShaderImageInt64Atomics],
        Capability::Indexing(ty, indexing) => for_indexing(ty, indexing),
    }
}

fn for_stage(stage: Stage) -> Option<Feature> {
    match stage {
        Stage::Vertex | Stage::Fragment | Stage::Compute => None,
        Stage::TessellationControl | Stage::TessellationEvaluation => Some(TessellationShader),
        Stage::Geometry => Some(GeometryShader),
        Stage::Task => Some(TaskShader),
        Stage::Mesh => Some(MeshShader),
        _ => Some(RayTracingPipeline),
    }
}

/// What a resource without `NonWritable` needs (VUID-RuntimeSpirv-NonWritable-06340 and 06341).
fn for_stores(stage: &Stage) -> Option<Feature> {
    match stage {
        Stage::Fragment => Some(FragmentStoresAndAtomics),
        Stage::Vertex
        | Stage::TessellationControl
        | Stage::TessellationEvaluation
        | Stage::Geometry => Some(VertexPipelineStoresAndAtomics),
        _ => None,
    }
}

fn for_image(resource: &Resource, image: Image) -> impl Iterator<Item = Feature> {
    let is_storage =
        matches!(resource.ty, DescriptorType::StorageImage | DescriptorType::StorageTexelBuffer);
    // SPIR-V has no name for BGRA.
    let lacks_format = is_storage && matches!(image.format, None | Some(Format::Bgra8Unorm));
    let needed = [
        (ImageCubeArray, image.shape == ImageShape::Cube && image.is_arrayed),
        (ShaderStorageImageMultisample, is_storage && image.is_multisampled),
        (ShaderStorageImageReadWithoutFormat, lacks_format && resource.access != Access::Write),
        (ShaderStorageImageWriteWithoutFormat, lacks_format && resource.access != Access::Read),
        (ShaderInt64, image.format == Some(Format::R64Uint)),
        (ShaderImageInt64Atomics, image.format == Some(Format::R64Uint)),
    ];
    needed.into_iter().filter_map(|(feature, is_needed)| is_needed.then_some(feature))
}

fn add_block(block: &Block<'_>, features: &mut BTreeSet<Feature>) {
    let [bytes, halves] = match block.kind {
        BlockKind::TransformFeedback => return,
        BlockKind::Uniform => {
            [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess]
        }
        BlockKind::PushConstant => [StoragePushConstant8, StoragePushConstant16],
        _ => [StorageBuffer8BitAccess, StorageBuffer16BitAccess],
    };
    features.extend(components(block.layout).into_iter().filter_map(|component| match component {
        Component::I8 | Component::U8 => Some(bytes),
        Component::I16 | Component::U16 | Component::F16 => Some(halves),
        Component::I64 | Component::U64 => Some(ShaderInt64),
        Component::F64 => Some(ShaderFloat64),
        _ => None,
    }));
    if !alignment::allows(Alignment::Base, block) {
        features.insert(ScalarBlockLayout);
    } else if block.kind == BlockKind::Uniform && !alignment::allows(Alignment::Extended, block) {
        features.insert(UniformBufferStandardLayout);
    }
}

/// What indexing an array of `ty` in this way needs. An index that is not uniform is not constant
/// either, so it needs both features.
fn for_indexing(ty: DescriptorType, indexing: Indexing) -> &'static [Feature] {
    let both: &[Feature] = match ty {
        DescriptorType::Sampler
        | DescriptorType::CombinedImageSampler
        | DescriptorType::SampledImage => {
            &[ShaderSampledImageArrayDynamicIndexing, ShaderSampledImageArrayNonUniformIndexing]
        }
        DescriptorType::UniformBuffer => {
            &[ShaderUniformBufferArrayDynamicIndexing, ShaderUniformBufferArrayNonUniformIndexing]
        }
        DescriptorType::StorageBuffer => {
            &[ShaderStorageBufferArrayDynamicIndexing, ShaderStorageBufferArrayNonUniformIndexing]
        }
        DescriptorType::StorageImage => {
            &[ShaderStorageImageArrayDynamicIndexing, ShaderStorageImageArrayNonUniformIndexing]
        }
        DescriptorType::InputAttachment => &[
            ShaderInputAttachmentArrayDynamicIndexing,
            ShaderInputAttachmentArrayNonUniformIndexing,
        ],
        DescriptorType::UniformTexelBuffer => &[
            ShaderUniformTexelBufferArrayDynamicIndexing,
            ShaderUniformTexelBufferArrayNonUniformIndexing,
        ],
        DescriptorType::StorageTexelBuffer => &[
            ShaderStorageTexelBufferArrayDynamicIndexing,
            ShaderStorageTexelBufferArrayNonUniformIndexing,
        ],
        _ => return &[],
    };
    &both[..indexing as usize]
}

/// What updating a `ty` after it is bound needs. An input attachment cannot be.
pub(super) fn for_update_after_bind(ty: DescriptorType) -> Option<Feature> {
    Some(match ty {
        DescriptorType::Sampler
        | DescriptorType::CombinedImageSampler
        | DescriptorType::SampledImage => DescriptorBindingSampledImageUpdateAfterBind,
        DescriptorType::UniformBuffer => DescriptorBindingUniformBufferUpdateAfterBind,
        DescriptorType::StorageBuffer => DescriptorBindingStorageBufferUpdateAfterBind,
        DescriptorType::StorageImage => DescriptorBindingStorageImageUpdateAfterBind,
        DescriptorType::UniformTexelBuffer => DescriptorBindingUniformTexelBufferUpdateAfterBind,
        DescriptorType::StorageTexelBuffer => DescriptorBindingStorageTexelBufferUpdateAfterBind,
        DescriptorType::AccelerationStructure => {
            DescriptorBindingAccelerationStructureUpdateAfterBind
        }
        _ => return None,
    })
}

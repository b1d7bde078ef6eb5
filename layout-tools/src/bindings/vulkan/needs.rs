//! Which features a shader needs, after Vulkan's table "List of SPIR-V Capabilities and
//! corresponding Vulkan features". A module declares its capabilities for all its entry points, so
//! most of this holds for those that a pipeline leaves out too.

use std::collections::BTreeSet;

use stridewise_core::layout::{Component, Language};
use stridewise_reflect::__private::{Capability, Detail, Format, Image, ImageShape};
use stridewise_reflect::{
    Access, Block, BlockKind, Count, DescriptorType, Indexing, Interface, Resource, Stage,
};

use super::alignment::{self, Alignment};
use super::features::Feature::{self, *};
use crate::bindings::blocks::components;

pub(super) fn add_shader(interface: &Interface, features: &mut BTreeSet<Feature>) {
    let shader = interface.shader();
    let capabilities = &interface.parts().capabilities;
    capabilities.iter().for_each(|&capability| add_capability(capability, features));
    features.extend(shader.stages().iter().filter_map(|&stage| for_stage(stage)));
    let has_storage_as_uniform = capabilities.contains(&Capability::StorageAsUniform);
    for block in shader.blocks().iter().filter(|it| it.kind != BlockKind::TransformFeedback) {
        // GLSL source, which is what has rules, may compile to either class. naga asks for both.
        let counts_as: &[BlockKind] = match block.kind {
            kind if shader.language() == Language::Wgsl => {
                &[kind, BlockKind::Uniform, BlockKind::Storage]
            }
            BlockKind::Storage if has_storage_as_uniform || block.rules.is_some() => {
                &[BlockKind::Uniform, BlockKind::Storage]
            }
            kind => &[kind],
        };
        add_block(block, counts_as, features);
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
    // naga leaves `NonWritable` off a binding array of images.
    let is_unmarked = |resource: &Resource| {
        shader.language() == Language::Wgsl
            && resource.ty == DescriptorType::StorageImage
            && resource.count != Count::One
    };
    let resources = interface.resources().iter();
    let written =
        resources.filter(|resource| resource.access != Access::Read || is_unmarked(resource));
    features.extend(written.flat_map(|resource| &resource.stages).filter_map(for_stores));
}

fn add_capability(capability: Capability, features: &mut BTreeSet<Feature>) {
    let needed: &[Feature] = match capability {
        Capability::UnboundedArrays => &[RuntimeDescriptorArray],
        Capability::DeviceAddresses => &[BufferDeviceAddress],
        Capability::DescriptorHeap => &[DescriptorHeap, ShaderUntypedPointers],
        Capability::Int64Images => &[ShaderInt64, ShaderImageInt64Atomics],
        Capability::CubeArrays => &[ImageCubeArray],
        Capability::MultisampledStorage => &[ShaderStorageImageMultisample],
        Capability::ReadsWithoutFormat => &[ShaderStorageImageReadWithoutFormat],
        Capability::WritesWithoutFormat => &[ShaderStorageImageWriteWithoutFormat],
        Capability::RayQueries => &[RayQuery],
        Capability::Bytes(kind) => &[for_narrow(kind)[0]],
        Capability::Halves(kind) => &[for_narrow(kind)[1]],
        Capability::Indexing(ty, indexing) => for_indexing(ty, indexing),
        Capability::Coherent | Capability::Volatile | Capability::StorageAsUniform => &[],
    };
    features.extend(needed);
}

/// What 8-bit and 16-bit numbers need in this kind of block.
fn for_narrow(kind: BlockKind) -> [Feature; 2] {
    match kind {
        BlockKind::Uniform => {
            [UniformAndStorageBuffer8BitAccess, UniformAndStorageBuffer16BitAccess]
        }
        BlockKind::PushConstant => [StoragePushConstant8, StoragePushConstant16],
        _ => [StorageBuffer8BitAccess, StorageBuffer16BitAccess],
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

/// Its narrow numbers need the features of each kind of block that it `counts_as`.
fn add_block(block: &Block<'_>, counts_as: &[BlockKind], features: &mut BTreeSet<Feature>) {
    let narrow = |width: usize| counts_as.iter().map(move |&kind| for_narrow(kind)[width]);
    for component in components(block.layout) {
        match component {
            Component::I8 | Component::U8 => features.extend(narrow(0)),
            Component::I16 | Component::U16 | Component::F16 => features.extend(narrow(1)),
            Component::I64 | Component::U64 => features.extend([ShaderInt64]),
            Component::F64 => features.extend([ShaderFloat64]),
            _ => {}
        }
    }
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

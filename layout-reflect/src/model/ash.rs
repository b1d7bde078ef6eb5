//! The names of stages and descriptors in ash. Only the crate that declares them can convert them.

use ash::vk;

use crate::{DescriptorType, Stage};

impl From<Stage> for vk::ShaderStageFlags {
    fn from(stage: Stage) -> Self {
        match stage {
            Stage::Vertex => Self::VERTEX,
            Stage::TessellationControl => Self::TESSELLATION_CONTROL,
            Stage::TessellationEvaluation => Self::TESSELLATION_EVALUATION,
            Stage::Geometry => Self::GEOMETRY,
            Stage::Fragment => Self::FRAGMENT,
            Stage::Compute => Self::COMPUTE,
            Stage::Task => Self::TASK_EXT,
            Stage::Mesh => Self::MESH_EXT,
            Stage::Raygen => Self::RAYGEN_KHR,
            Stage::AnyHit => Self::ANY_HIT_KHR,
            Stage::ClosestHit => Self::CLOSEST_HIT_KHR,
            Stage::Miss => Self::MISS_KHR,
            Stage::Intersection => Self::INTERSECTION_KHR,
            Stage::Callable => Self::CALLABLE_KHR,
        }
    }
}

impl From<DescriptorType> for vk::DescriptorType {
    fn from(ty: DescriptorType) -> Self {
        match ty {
            DescriptorType::Sampler => Self::SAMPLER,
            DescriptorType::CombinedImageSampler => Self::COMBINED_IMAGE_SAMPLER,
            DescriptorType::SampledImage => Self::SAMPLED_IMAGE,
            DescriptorType::StorageImage => Self::STORAGE_IMAGE,
            DescriptorType::UniformTexelBuffer => Self::UNIFORM_TEXEL_BUFFER,
            DescriptorType::StorageTexelBuffer => Self::STORAGE_TEXEL_BUFFER,
            DescriptorType::UniformBuffer => Self::UNIFORM_BUFFER,
            DescriptorType::StorageBuffer => Self::STORAGE_BUFFER,
            DescriptorType::UniformBufferDynamic => Self::UNIFORM_BUFFER_DYNAMIC,
            DescriptorType::StorageBufferDynamic => Self::STORAGE_BUFFER_DYNAMIC,
            DescriptorType::InputAttachment => Self::INPUT_ATTACHMENT,
            DescriptorType::AccelerationStructure => Self::ACCELERATION_STRUCTURE_KHR,
            DescriptorType::Mutable => Self::MUTABLE_EXT,
        }
    }
}

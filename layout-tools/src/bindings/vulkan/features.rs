//! The device features that descriptors need.

use stridewise_reflect::__private::Capability;

use crate::bindings::{DescriptorType, Indexing};

macro_rules! features {
    ($($holder:ident { $($variant:ident = $name:literal $field:ident,)+ })+) => {
        /// A Vulkan device feature that a pipeline layout can need.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $($(#[doc = concat!("`", $name, "`.")] $variant,)+)+
            /// `descriptorHeap`.
            DescriptorHeap,
        }

        impl Feature {
            /// The member's name in Vulkan's feature structures: `runtimeDescriptorArray`.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)+)+
                    Self::DescriptorHeap => "descriptorHeap",
                }
            }

            /// `None` for a feature that is newer than ash.
            #[cfg(feature = "ash")]
            pub(super) fn field(self, all: &mut super::DeviceFeatures) -> Option<&mut ash::vk::Bool32> {
                match self {
                    $($(Self::$variant => Some(&mut all.$holder.$field),)+)+
                    Self::DescriptorHeap => None,
                }
            }
        }

        #[test]
        fn each_name_is_that_of_its_variant_and_field() {
            $($(
                assert_eq!($name.to_lowercase(), stringify!($variant).to_lowercase());
                assert_eq!($name.to_lowercase(), stringify!($field).replace('_', ""));
            )+)+
        }
    };
}

features! {
    core {
        ShaderUniformBufferArrayDynamicIndexing = "shaderUniformBufferArrayDynamicIndexing"
            shader_uniform_buffer_array_dynamic_indexing,
        ShaderSampledImageArrayDynamicIndexing = "shaderSampledImageArrayDynamicIndexing"
            shader_sampled_image_array_dynamic_indexing,
        ShaderStorageBufferArrayDynamicIndexing = "shaderStorageBufferArrayDynamicIndexing"
            shader_storage_buffer_array_dynamic_indexing,
        ShaderStorageImageArrayDynamicIndexing = "shaderStorageImageArrayDynamicIndexing"
            shader_storage_image_array_dynamic_indexing,
    }
    vulkan_1_2 {
        RuntimeDescriptorArray = "runtimeDescriptorArray"
            runtime_descriptor_array,
        ShaderInputAttachmentArrayDynamicIndexing = "shaderInputAttachmentArrayDynamicIndexing"
            shader_input_attachment_array_dynamic_indexing,
        ShaderUniformTexelBufferArrayDynamicIndexing = "shaderUniformTexelBufferArrayDynamicIndexing"
            shader_uniform_texel_buffer_array_dynamic_indexing,
        ShaderStorageTexelBufferArrayDynamicIndexing = "shaderStorageTexelBufferArrayDynamicIndexing"
            shader_storage_texel_buffer_array_dynamic_indexing,
        ShaderUniformBufferArrayNonUniformIndexing = "shaderUniformBufferArrayNonUniformIndexing"
            shader_uniform_buffer_array_non_uniform_indexing,
        ShaderSampledImageArrayNonUniformIndexing = "shaderSampledImageArrayNonUniformIndexing"
            shader_sampled_image_array_non_uniform_indexing,
        ShaderStorageBufferArrayNonUniformIndexing = "shaderStorageBufferArrayNonUniformIndexing"
            shader_storage_buffer_array_non_uniform_indexing,
        ShaderStorageImageArrayNonUniformIndexing = "shaderStorageImageArrayNonUniformIndexing"
            shader_storage_image_array_non_uniform_indexing,
        ShaderInputAttachmentArrayNonUniformIndexing = "shaderInputAttachmentArrayNonUniformIndexing"
            shader_input_attachment_array_non_uniform_indexing,
        ShaderUniformTexelBufferArrayNonUniformIndexing = "shaderUniformTexelBufferArrayNonUniformIndexing"
            shader_uniform_texel_buffer_array_non_uniform_indexing,
        ShaderStorageTexelBufferArrayNonUniformIndexing = "shaderStorageTexelBufferArrayNonUniformIndexing"
            shader_storage_texel_buffer_array_non_uniform_indexing,
        DescriptorBindingPartiallyBound = "descriptorBindingPartiallyBound"
            descriptor_binding_partially_bound,
        DescriptorBindingVariableDescriptorCount = "descriptorBindingVariableDescriptorCount"
            descriptor_binding_variable_descriptor_count,
        DescriptorBindingUniformBufferUpdateAfterBind = "descriptorBindingUniformBufferUpdateAfterBind"
            descriptor_binding_uniform_buffer_update_after_bind,
        DescriptorBindingSampledImageUpdateAfterBind = "descriptorBindingSampledImageUpdateAfterBind"
            descriptor_binding_sampled_image_update_after_bind,
        DescriptorBindingStorageBufferUpdateAfterBind = "descriptorBindingStorageBufferUpdateAfterBind"
            descriptor_binding_storage_buffer_update_after_bind,
        DescriptorBindingStorageImageUpdateAfterBind = "descriptorBindingStorageImageUpdateAfterBind"
            descriptor_binding_storage_image_update_after_bind,
        DescriptorBindingUniformTexelBufferUpdateAfterBind = "descriptorBindingUniformTexelBufferUpdateAfterBind"
            descriptor_binding_uniform_texel_buffer_update_after_bind,
        DescriptorBindingStorageTexelBufferUpdateAfterBind = "descriptorBindingStorageTexelBufferUpdateAfterBind"
            descriptor_binding_storage_texel_buffer_update_after_bind,
        BufferDeviceAddress = "bufferDeviceAddress"
            buffer_device_address,
    }
    mutable {
        MutableDescriptorType = "mutableDescriptorType"
            mutable_descriptor_type,
    }
    acceleration {
        AccelerationStructure = "accelerationStructure"
            acceleration_structure,
        DescriptorBindingAccelerationStructureUpdateAfterBind = "descriptorBindingAccelerationStructureUpdateAfterBind"
            descriptor_binding_acceleration_structure_update_after_bind,
    }
}

impl Feature {
    /// The device extensions that it needs on top of Vulkan 1.2.
    pub(super) fn extensions(self) -> &'static [&'static std::ffi::CStr] {
        match self {
            Self::MutableDescriptorType => &[c"VK_EXT_mutable_descriptor_type"],
            Self::AccelerationStructure => {
                &[c"VK_KHR_acceleration_structure", c"VK_KHR_deferred_host_operations"]
            }
            Self::DescriptorHeap => &[c"VK_EXT_descriptor_heap"],
            _ => &[],
        }
    }
}

/// Vulkan's table "List of SPIR-V Capabilities and corresponding Vulkan features".
pub(super) fn for_capability(capability: &Capability) -> &'static [Feature] {
    match *capability {
        Capability::UnboundedArrays => &[Feature::RuntimeDescriptorArray],
        Capability::DeviceAddresses => &[Feature::BufferDeviceAddress],
        Capability::DescriptorHeap => &[Feature::DescriptorHeap],
        Capability::Indexing(ty, indexing) => for_indexing(ty, indexing),
    }
}

/// What indexing an array of `ty` in this way needs. An index that is not uniform is not constant
/// either, so it needs both features.
pub(super) fn for_indexing(ty: DescriptorType, indexing: Indexing) -> &'static [Feature] {
    use Feature::*;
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
    use Feature::*;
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

//! The device features that a layout can need, and their extensions.

use std::ffi::CStr;

#[cfg(feature = "ash")]
use super::device_features::DeviceFeatures;

macro_rules! features {
    ($($holder:ident { $($variant:ident = $name:literal $field:ident,)+ })+) => {
        /// A Vulkan device feature that a pipeline layout can need.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Feature {
            $($(#[doc = concat!("`", $name, "`.")] $variant,)+)+
            /// `descriptorHeap`.
            DescriptorHeap,
            /// `shaderUntypedPointers`.
            ShaderUntypedPointers,
        }

        impl Feature {
            /// The member's name in Vulkan's feature structures: `runtimeDescriptorArray`.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)+)+
                    Self::DescriptorHeap => "descriptorHeap",
                    Self::ShaderUntypedPointers => "shaderUntypedPointers",
                }
            }

            /// `None` for a feature that is newer than ash.
            #[cfg(feature = "ash")]
            pub(super) fn field(self, all: &mut DeviceFeatures) -> Option<&mut ash::vk::Bool32> {
                match self {
                    $($(Self::$variant => Some(&mut all.$holder.$field),)+)+
                    Self::DescriptorHeap | Self::ShaderUntypedPointers => None,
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
        GeometryShader = "geometryShader"
            geometry_shader,
        TessellationShader = "tessellationShader"
            tessellation_shader,
        VertexPipelineStoresAndAtomics = "vertexPipelineStoresAndAtomics"
            vertex_pipeline_stores_and_atomics,
        FragmentStoresAndAtomics = "fragmentStoresAndAtomics"
            fragment_stores_and_atomics,
        ImageCubeArray = "imageCubeArray"
            image_cube_array,
        ShaderStorageImageMultisample = "shaderStorageImageMultisample"
            shader_storage_image_multisample,
        ShaderStorageImageReadWithoutFormat = "shaderStorageImageReadWithoutFormat"
            shader_storage_image_read_without_format,
        ShaderStorageImageWriteWithoutFormat = "shaderStorageImageWriteWithoutFormat"
            shader_storage_image_write_without_format,
        ShaderFloat64 = "shaderFloat64"
            shader_float64,
        ShaderInt64 = "shaderInt64"
            shader_int64,
        ShaderUniformBufferArrayDynamicIndexing = "shaderUniformBufferArrayDynamicIndexing"
            shader_uniform_buffer_array_dynamic_indexing,
        ShaderSampledImageArrayDynamicIndexing = "shaderSampledImageArrayDynamicIndexing"
            shader_sampled_image_array_dynamic_indexing,
        ShaderStorageBufferArrayDynamicIndexing = "shaderStorageBufferArrayDynamicIndexing"
            shader_storage_buffer_array_dynamic_indexing,
        ShaderStorageImageArrayDynamicIndexing = "shaderStorageImageArrayDynamicIndexing"
            shader_storage_image_array_dynamic_indexing,
    }
    vulkan_1_1 {
        StorageBuffer16BitAccess = "storageBuffer16BitAccess"
            storage_buffer16_bit_access,
        UniformAndStorageBuffer16BitAccess = "uniformAndStorageBuffer16BitAccess"
            uniform_and_storage_buffer16_bit_access,
        StoragePushConstant16 = "storagePushConstant16"
            storage_push_constant16,
    }
    vulkan_1_2 {
        StorageBuffer8BitAccess = "storageBuffer8BitAccess"
            storage_buffer8_bit_access,
        UniformAndStorageBuffer8BitAccess = "uniformAndStorageBuffer8BitAccess"
            uniform_and_storage_buffer8_bit_access,
        StoragePushConstant8 = "storagePushConstant8"
            storage_push_constant8,
        ScalarBlockLayout = "scalarBlockLayout"
            scalar_block_layout,
        UniformBufferStandardLayout = "uniformBufferStandardLayout"
            uniform_buffer_standard_layout,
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
    ray_query {
        RayQuery = "rayQuery"
            ray_query,
    }
    ray_tracing {
        RayTracingPipeline = "rayTracingPipeline"
            ray_tracing_pipeline,
    }
    mesh {
        TaskShader = "taskShader"
            task_shader,
        MeshShader = "meshShader"
            mesh_shader,
    }
    image_atomics {
        ShaderImageInt64Atomics = "shaderImageInt64Atomics"
            shader_image_int64_atomics,
    }
}

impl Feature {
    /// The device extensions that it needs on top of Vulkan 1.2, then those that they depend on.
    pub(super) fn extensions(self) -> &'static [&'static CStr] {
        const ACCELERATION: &CStr = c"VK_KHR_acceleration_structure";
        const DEFERRED: &CStr = c"VK_KHR_deferred_host_operations";
        match self {
            Self::MutableDescriptorType => &[c"VK_EXT_mutable_descriptor_type"],
            Self::AccelerationStructure => &[ACCELERATION, DEFERRED],
            Self::RayQuery => &[c"VK_KHR_ray_query", ACCELERATION, DEFERRED],
            Self::RayTracingPipeline => &[c"VK_KHR_ray_tracing_pipeline", ACCELERATION, DEFERRED],
            Self::TaskShader | Self::MeshShader => &[c"VK_EXT_mesh_shader"],
            Self::ShaderImageInt64Atomics => &[c"VK_EXT_shader_image_atomic_int64"],
            Self::DescriptorHeap => {
                &[c"VK_EXT_descriptor_heap", c"VK_KHR_maintenance5", c"VK_KHR_dynamic_rendering"]
            }
            Self::ShaderUntypedPointers => &[c"VK_KHR_shader_untyped_pointers"],
            _ => &[],
        }
    }
}

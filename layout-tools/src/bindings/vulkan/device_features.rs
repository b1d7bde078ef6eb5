//! ash's feature structures.

use ash::vk;

/// The feature structures of a Vulkan 1.2 device. Turn on your own features in them too, since a
/// chain may hold each structure only once.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct DeviceFeatures {
    /// Vulkan 1.0's.
    pub core: vk::PhysicalDeviceFeatures,
    /// 16-bit storage.
    pub vulkan_1_1: vk::PhysicalDeviceVulkan11Features<'static>,
    /// Descriptor indexing, device addresses, block layouts and 8-bit storage.
    pub vulkan_1_2: vk::PhysicalDeviceVulkan12Features<'static>,
    /// `VK_EXT_mutable_descriptor_type`.
    pub mutable: vk::PhysicalDeviceMutableDescriptorTypeFeaturesEXT<'static>,
    /// `VK_KHR_acceleration_structure`.
    pub acceleration: vk::PhysicalDeviceAccelerationStructureFeaturesKHR<'static>,
    /// `VK_KHR_ray_query`.
    pub ray_query: vk::PhysicalDeviceRayQueryFeaturesKHR<'static>,
    /// `VK_KHR_ray_tracing_pipeline`.
    pub ray_tracing: vk::PhysicalDeviceRayTracingPipelineFeaturesKHR<'static>,
    /// `VK_EXT_mesh_shader`.
    pub mesh: vk::PhysicalDeviceMeshShaderFeaturesEXT<'static>,
    /// `VK_EXT_shader_image_atomic_int64`.
    pub image_atomics: vk::PhysicalDeviceShaderImageAtomicInt64FeaturesEXT<'static>,
}

impl DeviceFeatures {
    /// What to `push_next` onto a `DeviceCreateInfo`. It has `core`, `vulkan_1_2`, and those other
    /// structures that are in use.
    pub fn chain(&mut self) -> vk::PhysicalDeviceFeatures2<'_> {
        let mut info = vk::PhysicalDeviceFeatures2::default().features(self.core);
        macro_rules! link {
            ($($structure:ident $(if $($feature:ident)|+)?;)+) => {$(
                // An earlier call has linked it, and ash would follow that link.
                self.$structure.p_next = std::ptr::null_mut();
                if true $(&& [$(self.$structure.$feature),+].contains(&vk::TRUE))? {
                    info = info.push_next(&mut self.$structure);
                }
            )+};
        }
        link! {
            vulkan_1_1 if storage_buffer16_bit_access | uniform_and_storage_buffer16_bit_access
                | storage_push_constant16 | storage_input_output16 | multiview
                | variable_pointers_storage_buffer | protected_memory | sampler_ycbcr_conversion
                | shader_draw_parameters;
            vulkan_1_2;
            mutable if mutable_descriptor_type;
            acceleration if acceleration_structure;
            ray_query if ray_query;
            ray_tracing if ray_tracing_pipeline;
            mesh if task_shader | mesh_shader;
            image_atomics if shader_image_int64_atomics;
        }
        info
    }
}

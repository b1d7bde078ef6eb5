//! The two ways that the suite binds buffers.

use std::fmt;

use anyhow::Result;
use ash::ext::descriptor_buffer;
use ash::vk;
use gpu_examples::{Buffer, Kernel, Vulkan};
use stridewise::{BindingPath, BoundRange};

/// The usage of every buffer that a shader sees.
pub const USAGE: vk::BufferUsageFlags = vk::BufferUsageFlags::from_raw(
    vk::BufferUsageFlags::STORAGE_BUFFER.as_raw()
        | vk::BufferUsageFlags::UNIFORM_BUFFER.as_raw()
        | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS.as_raw(),
);

#[derive(Clone, Copy)]
pub enum Route {
    Set,
    DescriptorBuffer,
}

impl Route {
    pub const ALL: [Self; 2] = [Self::Set, Self::DescriptorBuffer];

    pub fn kernel<'a>(
        self,
        vulkan: &'a Vulkan,
        spirv: &[u32],
        bindings: &[vk::DescriptorType],
    ) -> Result<Kernel<'a>> {
        let flags = match self {
            Self::Set => vk::PipelineCreateFlags::empty(),
            Self::DescriptorBuffer => vk::PipelineCreateFlags::DESCRIPTOR_BUFFER_EXT,
        };
        Kernel::new(vulkan, spirv, bindings, flags)
    }

    pub fn path(self, buffer: &Buffer<'_>) -> BindingPath {
        match self {
            Self::Set => BindingPath::DescriptorSet,
            Self::DescriptorBuffer => {
                BindingPath::DescriptorBuffer { buffer_address: buffer.address() }
            }
        }
    }

    /// Runs `groups` workgroups with one range of `buffer` for each binding, and waits.
    pub fn run(
        self,
        vulkan: &Vulkan,
        kernel: &Kernel<'_>,
        buffer: &mut Buffer<'_>,
        ranges: &[BoundRange],
        groups: u32,
    ) -> Result<()> {
        match self {
            Self::Set => {
                let infos = ranges.iter().map(|range| range.buffer_info(buffer.handle()));
                let infos = infos.collect::<Result<Vec<_>, _>>()?;
                // SAFETY: the one buffer is borrowed exclusively.
                unsafe { kernel.run(&infos, &[], groups) }
            }
            Self::DescriptorBuffer => {
                let infos = ranges.iter().map(|range| range.address_info(buffer.address()));
                let infos = infos.collect::<Result<Vec<_>, _>>()?;
                DescriptorBuffers::new(vulkan).run(kernel, &infos, groups)
            }
        }
    }
}

impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Set => "a descriptor set",
            Self::DescriptorBuffer => "a descriptor buffer",
        })
    }
}

/// `VK_EXT_descriptor_buffer`.
pub struct DescriptorBuffers<'a> {
    vulkan: &'a Vulkan,
    functions: descriptor_buffer::Device,
    properties: vk::PhysicalDeviceDescriptorBufferPropertiesEXT<'static>,
}

impl<'a> DescriptorBuffers<'a> {
    pub fn new(vulkan: &'a Vulkan) -> Self {
        let mut properties = vk::PhysicalDeviceDescriptorBufferPropertiesEXT::default();
        let mut chain = vk::PhysicalDeviceProperties2::default().push_next(&mut properties);
        // SAFETY: the device has the extension.
        unsafe { vulkan.instance().get_physical_device_properties2(vulkan.physical, &mut chain) };
        let functions = descriptor_buffer::Device::new(vulkan.instance(), &vulkan.device);
        Self { vulkan, functions, properties }
    }

    /// The bytes of a uniform or a storage buffer's descriptor.
    pub fn descriptor(
        &self,
        ty: vk::DescriptorType,
        info: &vk::DescriptorAddressInfoEXT<'_>,
    ) -> Vec<u8> {
        let (data, size) = if ty == vk::DescriptorType::UNIFORM_BUFFER {
            let data = vk::DescriptorDataEXT { p_uniform_buffer: info };
            (data, self.properties.uniform_buffer_descriptor_size)
        } else {
            let data = vk::DescriptorDataEXT { p_storage_buffer: info };
            (data, self.properties.storage_buffer_descriptor_size)
        };
        let mut bytes = vec![0; size];
        let request = vk::DescriptorGetInfoEXT::default().ty(ty).data(data);
        // SAFETY: `data` is the member that `ty` selects, and `bytes` has the device's size for it.
        unsafe { self.functions.get_descriptor(&request, &mut bytes) };
        bytes
    }

    fn run(
        &self,
        kernel: &Kernel<'_>,
        infos: &[vk::DescriptorAddressInfoEXT<'_>],
        groups: u32,
    ) -> Result<()> {
        let Self { vulkan, functions, .. } = self;
        let usage = vk::BufferUsageFlags::RESOURCE_DESCRIPTOR_BUFFER_EXT
            | vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS;
        let (set_layout, point) = (*kernel.set_layout, vk::PipelineBindPoint::COMPUTE);
        // SAFETY: the kernel was made for descriptor buffers, and all that it uses outlives the work.
        unsafe {
            let size = functions.get_descriptor_set_layout_size(set_layout);
            let mut table = Buffer::new(vulkan, size, usage)?;
            for (binding, (&ty, info)) in (0..).zip(kernel.bindings.iter().zip(infos)) {
                let at = functions.get_descriptor_set_layout_binding_offset(set_layout, binding);
                let bytes = self.descriptor(ty, info);
                table.bytes_mut()[at as usize..][..bytes.len()].copy_from_slice(&bytes);
            }
            let info =
                vk::DescriptorBufferBindingInfoEXT::default().address(table.address()).usage(usage);
            vulkan.submit(|commands| {
                vulkan.device.cmd_bind_pipeline(commands, point, *kernel.pipeline);
                functions.cmd_bind_descriptor_buffers(commands, &[info]);
                let layout = *kernel.layout;
                functions.cmd_set_descriptor_buffer_offsets(commands, point, layout, 0, &[0], &[0]);
                vulkan.device.cmd_dispatch(commands, groups, 1, 1);
            })
        }
    }
}

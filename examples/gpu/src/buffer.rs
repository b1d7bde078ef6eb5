use std::slice;

use anyhow::{Context, Result};
use ash::vk;
use stridewise::BoundRange;

use crate::{Owned, Vulkan};

/// A buffer in coherent memory that stays mapped. It starts as zeros.
pub struct Buffer<'a> {
    vulkan: &'a Vulkan,
    handle: Owned<'a, vk::Buffer>,
    _memory: Owned<'a, vk::DeviceMemory>,
    mapped: *mut u8,
    size: usize,
}

impl<'a> Buffer<'a> {
    /// A buffer of exactly `size` bytes.
    pub fn new(vulkan: &'a Vulkan, size: u64, usage: vk::BufferUsageFlags) -> Result<Self> {
        Self::in_memory(vulkan, size, usage, vk::MemoryPropertyFlags::empty())
    }

    /// As [`new`](Self::new), in memory that also has the `extra` properties.
    pub fn in_memory(
        vulkan: &'a Vulkan,
        size: u64,
        usage: vk::BufferUsageFlags,
        extra: vk::MemoryPropertyFlags,
    ) -> Result<Self> {
        let device = &vulkan.device;
        let wanted =
            vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT | extra;
        let mut flags = vk::MemoryAllocateFlagsInfo::default();
        if usage.contains(vk::BufferUsageFlags::SHADER_DEVICE_ADDRESS) {
            flags.flags = vk::MemoryAllocateFlags::DEVICE_ADDRESS;
        }
        // SAFETY: the memory is host-visible, and has the size and a type that the buffer asks for.
        unsafe {
            let info = vk::BufferCreateInfo::default().size(size).usage(usage);
            let handle =
                vulkan.own(device.create_buffer(&info, None)?, ash::Device::destroy_buffer);
            let needs = device.get_buffer_memory_requirements(*handle);
            let types = vulkan.instance().get_physical_device_memory_properties(vulkan.physical);
            let index = (0..types.memory_type_count)
                .filter(|index| needs.memory_type_bits & (1 << index) != 0)
                .find(|&index| types.memory_types[index as usize].property_flags.contains(wanted))
                .with_context(|| format!("this buffer fits no memory that is {wanted:?}"))?;
            let info = vk::MemoryAllocateInfo::default()
                .allocation_size(needs.size)
                .memory_type_index(index)
                .push_next(&mut flags);
            let memory = vulkan.own(device.allocate_memory(&info, None)?, ash::Device::free_memory);
            device.bind_buffer_memory(*handle, *memory, 0)?;

            let mapped = device.map_memory(*memory, 0, size, vk::MemoryMapFlags::empty())?;
            let (mapped, size) = (mapped.cast::<u8>(), size as usize);
            mapped.write_bytes(0, size);
            Ok(Self { vulkan, handle, _memory: memory, mapped, size })
        }
    }

    /// The Vulkan handle.
    pub fn handle(&self) -> vk::Buffer {
        *self.handle
    }

    /// The device address of a buffer with the `SHADER_DEVICE_ADDRESS` usage.
    pub fn address(&self) -> vk::DeviceAddress {
        let info = vk::BufferDeviceAddressInfo::default().buffer(self.handle());
        // SAFETY: the buffer is bound to memory.
        unsafe { self.vulkan.device.get_buffer_device_address(&info) }
    }

    /// `range` bytes or `vk::WHOLE_SIZE` from `offset`, under the device's limits.
    pub fn range(&self, offset: u64, range: u64) -> BoundRange {
        BoundRange::new(self.size as u64, offset, range).within(self.vulkan.limits.into())
    }

    /// The contents.
    pub fn bytes(&self) -> &[u8] {
        // SAFETY: the bytes are mapped and initialised, and callers of `Kernel::run` hold no view.
        unsafe { slice::from_raw_parts(self.mapped, self.size) }
    }

    /// The contents, to write to.
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        // SAFETY: as in `bytes`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(self.mapped, self.size) }
    }
}

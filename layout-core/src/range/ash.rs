use core::ops::Range;

use ash::vk;

use super::{BindingPath, BoundRange, BufferLimits, MappedMemory, RangeError, RangeFault};

impl BoundRange {
    /// The range that `info` binds in a buffer of `buffer_size`.
    pub const fn from_buffer_info(buffer_size: u64, info: &vk::DescriptorBufferInfo) -> Self {
        Self::new(buffer_size, info.offset, info.range)
    }

    /// The descriptor for this range of `buffer`, if it keeps the rules of descriptor sets.
    pub fn buffer_info(&self, buffer: vk::Buffer) -> Result<vk::DescriptorBufferInfo, RangeError> {
        self.through(BindingPath::DescriptorSet).size()?;
        let range = self.range.unwrap_or(vk::WHOLE_SIZE);
        Ok(vk::DescriptorBufferInfo { buffer, offset: self.offset(), range })
    }

    /// The range that `info` binds in a buffer of `buffer_size` that starts at `buffer_address`.
    pub const fn from_address_info(
        buffer_size: u64,
        buffer_address: vk::DeviceAddress,
        info: &vk::DescriptorAddressInfoEXT<'_>,
    ) -> Result<Self, RangeError> {
        let Some(offset) = info.address.checked_sub(buffer_address) else {
            let fault = RangeFault::AddressBeforeBuffer { address: info.address, buffer_address };
            return Err(RangeError { fault, vuid: None });
        };
        let path = BindingPath::DescriptorBuffer { buffer_address };
        Ok(Self::new(buffer_size, offset, info.range).through(path))
    }

    /// The descriptor for this range of the buffer at `buffer_address`, if it keeps the rules of
    /// descriptor buffers. They take no `VK_WHOLE_SIZE`, so a whole range becomes its size.
    pub fn address_info(
        &self,
        buffer_address: vk::DeviceAddress,
    ) -> Result<vk::DescriptorAddressInfoEXT<'static>, RangeError> {
        let range =
            self.in_numbers().through(BindingPath::DescriptorBuffer { buffer_address }).size()?;
        let address = buffer_address + self.offset();
        Ok(vk::DescriptorAddressInfoEXT::default().address(address).range(range))
    }

    fn in_numbers(mut self) -> Self {
        self.range = self.range.or(Some(self.buffer_size.saturating_sub(self.offset())));
        self
    }
}

impl MappedMemory {
    /// [`flush_range`](Self::flush_range) as the argument of `flush_mapped_memory_ranges` and
    /// `invalidate_mapped_memory_ranges`.
    pub fn mapped_memory_range(
        &self,
        memory: vk::DeviceMemory,
        base: u64,
        bytes: Range<u64>,
    ) -> Result<vk::MappedMemoryRange<'static>, RangeError> {
        let Range { start, end } = self.flush_range(base, bytes)?;
        Ok(vk::MappedMemoryRange::default().memory(memory).offset(start).size(end - start))
    }
}

impl From<&vk::PhysicalDeviceLimits> for BufferLimits {
    fn from(limits: &vk::PhysicalDeviceLimits) -> Self {
        Self {
            uniform_alignment: limits.min_uniform_buffer_offset_alignment,
            storage_alignment: limits.min_storage_buffer_offset_alignment,
            max_uniform_range: limits.max_uniform_buffer_range.into(),
            max_storage_range: limits.max_storage_buffer_range.into(),
        }
    }
}

impl From<vk::PhysicalDeviceLimits> for BufferLimits {
    fn from(limits: vk::PhysicalDeviceLimits) -> Self {
        Self::from(&limits)
    }
}

/// Every other limit is zero, and a range past 32 bits becomes `u32::MAX`.
impl From<BufferLimits> for vk::PhysicalDeviceLimits {
    fn from(limits: BufferLimits) -> Self {
        Self {
            min_uniform_buffer_offset_alignment: limits.uniform_alignment,
            min_storage_buffer_offset_alignment: limits.storage_alignment,
            max_uniform_buffer_range: limits.max_uniform_range.try_into().unwrap_or(u32::MAX),
            max_storage_buffer_range: limits.max_storage_range.try_into().unwrap_or(u32::MAX),
            ..Self::default()
        }
    }
}

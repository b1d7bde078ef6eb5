use ash::vk::{self, Handle};
use stridewise_core::{BindingPath, BoundRange, BufferLimits, MappedMemory, RangeFault};

use crate::LIMITS;

#[test]
fn buffer_infos_go_both_ways() {
    let buffer = vk::Buffer::from_raw(7);
    for range in [100, vk::WHOLE_SIZE] {
        let bound = BoundRange::new(1024, 256, range);
        let info = bound.buffer_info(buffer).unwrap();
        assert_eq!((info.buffer, info.offset, info.range), (buffer, 256, range));
        assert_eq!(BoundRange::from_buffer_info(1024, &info), bound);
    }
    let for_opengl = BoundRange::new(1024, 256, 1024).through(BindingPath::OpenGl);
    assert_eq!(
        for_opengl.buffer_info(buffer).err().unwrap().vuid,
        Some("VUID-VkDescriptorBufferInfo-range-00342")
    );
}

#[test]
fn address_infos_go_both_ways() {
    let info = BoundRange::whole(1024, 256).address_info(4096).unwrap();
    assert_eq!((info.address, info.range), (4352, 768));

    let path = BindingPath::DescriptorBuffer { buffer_address: 4096 };
    let back = BoundRange::from_address_info(1024, 4096, &info);
    assert_eq!(back, Ok(BoundRange::new(1024, 256, 768).through(path)));
    assert_eq!(
        BoundRange::from_address_info(1024, 8192, &info).unwrap_err().fault,
        RangeFault::AddressBeforeBuffer { address: 4352, buffer_address: 8192 }
    );
    assert_eq!(
        BoundRange::whole(1024, 256).within(LIMITS).address_info(4100).err().unwrap().vuid,
        Some("VUID-VkDescriptorGetInfoEXT-type-12266")
    );
}

#[test]
fn limits_go_both_ways() {
    let limits = vk::PhysicalDeviceLimits::from(LIMITS);
    assert_eq!(limits.min_uniform_buffer_offset_alignment, 64);
    assert_eq!(limits.min_storage_buffer_offset_alignment, 16);
    assert_eq!((limits.max_uniform_buffer_range, limits.max_storage_buffer_range), (512, 2048));
    assert_eq!(BufferLimits::from(limits), LIMITS);
}

#[test]
fn a_flush_range_has_an_offset_and_a_size() {
    let memory = vk::DeviceMemory::from_raw(7);
    let range = MappedMemory::new(1000, 64).mapped_memory_range(memory, 900, 0..80).unwrap();
    assert_eq!((range.memory, range.offset, range.size), (memory, 896, 104));
}

#[test]
fn an_address_never_wraps() {
    let error = BoundRange::whole(4096, 256).address_info(u64::MAX - 8).unwrap_err();
    assert_eq!(
        error.to_string(),
        "a buffer of 4096 bytes at address 18446744073709551607 overflows 64 bits"
    );
}

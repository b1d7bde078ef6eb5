use stridewise_core::layout::WHOLE_SIZE;
use stridewise_core::{BindingPath, BoundRange, BufferLimits, RangeFault};

use crate::LIMITS;

const BUFFER: BindingPath = BindingPath::DescriptorBuffer { buffer_address: 0x1000 };
const HEAP: BindingPath = BindingPath::DescriptorHeap { buffer_address: 0x1000 };
const MAPPING: BindingPath = BindingPath::HeapAddressMapping { buffer_address: 0x1000 };

fn bound(offset: u64, range: u64) -> BoundRange {
    BoundRange::new(4096, offset, range).within(LIMITS)
}

#[test]
fn ranges_at_the_edge_of_each_rule_pass() {
    for (range, size) in [
        (bound(4080, 16), 16),
        (bound(4080, WHOLE_SIZE), 16),
        (bound(0, 1), 1),
        (bound(16, 2048), 2048),
        (bound(2048, WHOLE_SIZE).moved_by(0), 2048),
        (bound(64, 512).uniform(), 512),
        (bound(16, 80).moved_by(4000), 80),
        (bound(16, 2048).through(BUFFER), 2048),
        (bound(4080, 16).through(HEAP), 16),
        (bound(0, WHOLE_SIZE).through(MAPPING), 4096),
        (bound(0, 18).uniform().through(BindingPath::WebGpu), 18),
        (bound(0, 4096).uniform().through(BindingPath::OpenGl), 4096),
        (BoundRange::new(4096, 3, 4000), 4000),
    ] {
        assert_eq!(range.size(), Ok(size), "{range:?}");
    }
}

#[test]
fn each_broken_rule_has_its_vuid() {
    for (range, vuid) in [
        (bound(4096, WHOLE_SIZE), "VkDescriptorBufferInfo-offset-00340"),
        (bound(u64::MAX, 16), "VkDescriptorBufferInfo-offset-00340"),
        (bound(0, 0), "VkDescriptorBufferInfo-range-00341"),
        (bound(4080, 17), "VkDescriptorBufferInfo-range-00342"),
        (bound(16, u64::MAX - 1), "VkDescriptorBufferInfo-range-00342"),
        (bound(16, 16).uniform(), "VkWriteDescriptorSet-descriptorType-00327"),
        (bound(8, 16), "VkWriteDescriptorSet-descriptorType-00328"),
        (bound(0, 513).uniform(), "VkWriteDescriptorSet-descriptorType-00332"),
        (bound(2032, WHOLE_SIZE), "VkWriteDescriptorSet-descriptorType-00333"),
        (bound(0, 16).uniform().moved_by(16), "vkCmdBindDescriptorSets-pDynamicOffsets-01971"),
        (bound(0, 16).moved_by(8), "vkCmdBindDescriptorSets-pDynamicOffsets-01972"),
        (bound(16, 81).moved_by(4000), "vkCmdBindDescriptorSets-pDescriptorSets-01979"),
        (bound(2048, WHOLE_SIZE).moved_by(16), "vkCmdBindDescriptorSets-pDescriptorSets-06715"),
        (
            bound(2048, WHOLE_SIZE).through(BUFFER),
            "VkDescriptorAddressInfoEXT-nullDescriptor-08939",
        ),
        (bound(0, 0).through(BUFFER), "VkDescriptorAddressInfoEXT-range-08940"),
        (bound(4080, 17).through(BUFFER), "VkDescriptorAddressInfoEXT-range-08045"),
        (bound(16, 16).uniform().through(BUFFER), "VkDescriptorGetInfoEXT-type-12265"),
        (bound(8, 16).through(BUFFER), "VkDescriptorGetInfoEXT-type-12266"),
        (bound(0, 0).through(HEAP), "VkResourceDescriptorInfoEXT-type-11433"),
        (bound(2048, WHOLE_SIZE).through(HEAP), "VkDeviceAddressRangeEXT-address-11365"),
        (bound(4080, 17).through(HEAP), "VkDeviceAddressRangeEXT-address-11365"),
        (bound(16, 16).uniform().through(HEAP), "VkResourceDescriptorInfoEXT-type-12350"),
        (bound(8, 16).through(HEAP), "VkResourceDescriptorInfoEXT-type-12351"),
        (bound(16, 16).uniform().through(MAPPING), "vkCmdDispatch-None-11441"),
        (bound(8, 16).through(MAPPING), "vkCmdDispatch-None-11442"),
    ] {
        assert_eq!(range.size().unwrap_err().vuid, Some(&*format!("VUID-{vuid}")), "{range:?}");
    }
}

#[test]
fn rules_without_a_vuid_are_kept_too() {
    use BindingPath::{OpenGl, WebGpu};
    use RangeFault as F;

    for (range, fault) in [
        (bound(0, 2049).through(BUFFER), F::AboveLimit { range: 2049, limit: 2048 }),
        (bound(0, 16).moved_by(16).through(HEAP), F::NoDynamicOffsets { dynamic_offset: 16 }),
        (bound(0, 16).moved_by(16).through(OpenGl), F::NoDynamicOffsets { dynamic_offset: 16 }),
        (bound(0, 0).through(OpenGl), F::Empty),
        (bound(8, 16).through(OpenGl), F::MisalignedOffset { offset: 8, alignment: 16 }),
        (bound(0, 18).through(WebGpu), F::NotWholeWords { range: 18 }),
        (
            bound(0, 96).moved_by(4016).through(WebGpu),
            F::DynamicOffsetPastEnd { dynamic_offset: 4016, room: 4000 },
        ),
        (BoundRange::whole(WHOLE_SIZE, 16), F::UnknownBufferSize),
    ] {
        let error = range.size().unwrap_err();
        assert_eq!((error.fault, error.vuid), (fault, None));
    }
}

#[test]
fn it_is_the_address_that_must_be_aligned() {
    let path = BindingPath::DescriptorBuffer { buffer_address: 0x1008 };
    assert_eq!(bound(8, 16).through(path).size(), Ok(16));
    assert_eq!(
        bound(0, 16).through(path).size().unwrap_err().fault,
        RangeFault::MisalignedAddress { address: 0x1008, alignment: 16 }
    );
}

#[test]
fn opengl_cuts_a_range_off_at_the_end_of_the_buffer() {
    assert_eq!(bound(4000, 1000).through(BindingPath::OpenGl).size(), Ok(96));
}

#[test]
fn a_message_has_both_values_the_fix_and_the_rule() {
    assert_eq!(
        bound(100, 16).size().unwrap_err().to_string(),
        "offset 100 is not a multiple of the device's alignment, 16; the next one is 112 \
         (VUID-VkWriteDescriptorSet-descriptorType-00328)"
    );
}

#[test]
fn an_alignment_of_zero_is_an_error() {
    let limits = BufferLimits { storage_alignment: 0, ..LIMITS };
    assert_eq!(
        bound(16, 16).within(limits).size().unwrap_err().to_string(),
        "offset 16 is not a multiple of the device's alignment, 0 \
         (VUID-VkWriteDescriptorSet-descriptorType-00328)"
    );
}

#[test]
fn a_uniform_range_that_lavapipe_reads_as_zeros_is_refused() {
    let fault = bound(0, 2).uniform().size().unwrap_err().fault;
    assert_eq!(fault, RangeFault::UniformBelowWord { range: 2 });
    assert_eq!((bound(0, 4).uniform().size(), bound(0, 2).size()), (Ok(4), Ok(2)));
}

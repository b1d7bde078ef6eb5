//! The ways to bind a buffer, and the number that the Vulkan specification gives each one's rules.

use super::RangeFault;

/// How a range reaches the shader, which decides the rules that it must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BindingPath {
    /// Vulkan's `VkDescriptorBufferInfo`, with or without a dynamic offset.
    DescriptorSet,
    /// `VkDescriptorAddressInfoEXT`, of `VK_EXT_descriptor_buffer`.
    DescriptorBuffer {
        /// The device address of the buffer's first byte.
        buffer_address: u64,
    },
    /// `VkResourceDescriptorInfoEXT`, of `VK_EXT_descriptor_heap`.
    DescriptorHeap {
        /// The device address of the buffer's first byte.
        buffer_address: u64,
    },
    /// A descriptor heap's `PUSH_ADDRESS`, `SHADER_RECORD_ADDRESS` or `INDIRECT_ADDRESS` mapping.
    /// The shader gets an address and no range, so it has no length.
    HeapAddressMapping {
        /// The device address of the buffer's first byte.
        buffer_address: u64,
    },
    /// `glBindBufferRange`, or `glBindBufferBase` for the whole buffer.
    OpenGl,
    /// A WebGPU or wgpu bind group, with or without a dynamic offset.
    WebGpu,
}

impl BindingPath {
    pub(super) const fn buffer_address(self) -> Option<u64> {
        match self {
            Self::DescriptorBuffer { buffer_address }
            | Self::DescriptorHeap { buffer_address }
            | Self::HeapAddressMapping { buffer_address } => Some(buffer_address),
            Self::DescriptorSet | Self::OpenGl | Self::WebGpu => None,
        }
    }

    /// The rule that `fault` breaks on this path, where Vulkan numbers one.
    pub(super) const fn vuid(self, fault: RangeFault, is_uniform: bool) -> Option<&'static str> {
        use RangeFault as F;

        let [storage, uniform] = match (self, fault) {
            (Self::OpenGl | Self::WebGpu, _) => return None,
            (_, F::UniformHasNoLength) => ["VUID-StandaloneSpirv-OpArrayLength-11805"; 2],
            (_, F::LengthTooLarge { .. }) => ["VUID-RuntimeSpirv-OpArrayLength-11807"; 2],

            (Self::DescriptorSet, _) => match fault {
                F::OffsetPastEnd { .. } => ["VUID-VkDescriptorBufferInfo-offset-00340"; 2],
                F::Empty => ["VUID-VkDescriptorBufferInfo-range-00341"; 2],
                F::RangePastEnd { .. } => ["VUID-VkDescriptorBufferInfo-range-00342"; 2],
                F::MisalignedOffset { .. } => [
                    "VUID-VkWriteDescriptorSet-descriptorType-00328",
                    "VUID-VkWriteDescriptorSet-descriptorType-00327",
                ],
                F::AboveLimit { .. } => [
                    "VUID-VkWriteDescriptorSet-descriptorType-00333",
                    "VUID-VkWriteDescriptorSet-descriptorType-00332",
                ],
                F::MisalignedDynamicOffset { .. } => [
                    "VUID-vkCmdBindDescriptorSets-pDynamicOffsets-01972",
                    "VUID-vkCmdBindDescriptorSets-pDynamicOffsets-01971",
                ],
                F::DynamicOffsetPastEnd { .. } => {
                    ["VUID-vkCmdBindDescriptorSets-pDescriptorSets-01979"; 2]
                }
                F::DynamicOffsetOnWhole { .. } => {
                    ["VUID-vkCmdBindDescriptorSets-pDescriptorSets-06715"; 2]
                }
                _ => return None,
            },

            (Self::DescriptorBuffer { .. }, _) => match fault {
                F::WholeSize { .. } => ["VUID-VkDescriptorAddressInfoEXT-nullDescriptor-08939"; 2],
                F::Empty => ["VUID-VkDescriptorAddressInfoEXT-range-08940"; 2],
                F::OffsetPastEnd { .. } | F::RangePastEnd { .. } => {
                    ["VUID-VkDescriptorAddressInfoEXT-range-08045"; 2]
                }
                F::MisalignedAddress { .. } => [
                    "VUID-VkDescriptorGetInfoEXT-type-12266",
                    "VUID-VkDescriptorGetInfoEXT-type-12265",
                ],
                _ => return None,
            },

            (Self::DescriptorHeap { .. }, _) => match fault {
                F::Empty => ["VUID-VkResourceDescriptorInfoEXT-type-11433"; 2],
                F::WholeSize { .. } | F::OffsetPastEnd { .. } | F::RangePastEnd { .. } => {
                    ["VUID-VkDeviceAddressRangeEXT-address-11365"; 2]
                }
                F::MisalignedAddress { .. } => [
                    "VUID-VkResourceDescriptorInfoEXT-type-12351",
                    "VUID-VkResourceDescriptorInfoEXT-type-12350",
                ],
                _ => return None,
            },

            (Self::HeapAddressMapping { .. }, _) => match fault {
                F::MappingHasNoLength => ["VUID-VkPipelineShaderStageCreateInfo-pNext-11378"; 2],
                F::MisalignedAddress { .. } => {
                    ["VUID-vkCmdDispatch-None-11442", "VUID-vkCmdDispatch-None-11441"]
                }
                _ => return None,
            },
        };
        Some(if is_uniform { uniform } else { storage })
    }
}

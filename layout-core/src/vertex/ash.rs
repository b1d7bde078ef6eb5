use ash::vk::{self, Format};

use super::format::{Encoding, PACKED};
use super::{VertexAttribute, VertexFormat};

impl From<VertexFormat> for Format {
    /// Vulkan numbers its formats by width, then by length, then by encoding.
    fn from(VertexFormat { encoding, bits, len, is_bgra }: VertexFormat) -> Self {
        let (first, encodings, least) = match (bits, len) {
            _ if is_bgra => return Self::B8G8R8A8_UNORM,
            (PACKED, _) => (Self::A2B10G10R10_UNORM_PACK32, 0, Encoding::Unorm),
            // B8G8R8 comes between three and four components.
            (8, 4) => (Self::R8G8B8A8_UNORM, 0, Encoding::Unorm),
            (8, _) => (Self::R8_UNORM, 7, Encoding::Unorm),
            (16, _) => (Self::R16_UNORM, 7, Encoding::Unorm),
            (32, _) => (Self::R32_UINT, 3, Encoding::Uint),
            _ => (Self::R64_UINT, 3, Encoding::Uint),
        };
        let of_this_len = first.as_raw() + (i32::from(len) - 1) * encodings;
        Self::from_raw(of_this_len + encoding as i32 - least as i32)
    }
}

impl VertexAttribute {
    pub(super) fn to_vk(self, binding: u32) -> vk::VertexInputAttributeDescription {
        let Self { location, format, offset, .. } = self;
        vk::VertexInputAttributeDescription {
            location,
            binding,
            format: format.into(),
            offset: offset as u32,
        }
    }
}

//! The formats of vertex attributes.

use core::fmt;

use crate::Message;
use crate::layout::Component;

/// How the bytes of an attribute become numbers. It prints as WebGPU's name for it, such as
/// `unorm8x4`, and converts to wgpu's and ash's formats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct VertexFormat {
    pub(super) encoding: Encoding,
    /// Of each component. [`PACKED`] stands for 10, 10, 10 and 2.
    pub(super) bits: u8,
    pub(super) len: u8,
    pub(super) is_bgra: bool,
}

pub(super) const PACKED: u8 = 10;

/// In the order of Vulkan's formats.
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are named as in Vulkan")]
pub enum Encoding {
    Unorm,
    Snorm,
    Uscaled,
    Sscaled,
    Uint,
    Sint,
    Float,
}

impl Encoding {
    const ALL: [Self; 7] = [
        Self::Unorm,
        Self::Snorm,
        Self::Uscaled,
        Self::Sscaled,
        Self::Uint,
        Self::Sint,
        Self::Float,
    ];

    /// The one that hands a number on as it is.
    #[inline]
    pub(super) const fn of(number: Component) -> Self {
        match number {
            Component::F16 | Component::F32 | Component::F64 => Self::Float,
            Component::I8 | Component::I16 | Component::I32 | Component::I64 => Self::Sint,
            _ => Self::Uint,
        }
    }

    /// What the buffer holds, and what the shader gets.
    #[inline]
    pub(super) const fn ends(self) -> (Self, Self) {
        match self {
            Self::Unorm | Self::Uscaled => (Self::Uint, Self::Float),
            Self::Snorm | Self::Sscaled => (Self::Sint, Self::Float),
            _ => (self, self),
        }
    }

    #[inline]
    pub(super) const fn name(self) -> &'static str {
        ["unorm", "snorm", "uscaled", "sscaled", "uint", "sint", "float"][self as usize]
    }
}

impl VertexFormat {
    /// The bytes that it reads.
    #[inline]
    pub const fn size(self) -> u64 {
        if self.bits == PACKED { 4 } else { self.bits as u64 / 8 * self.len as u64 }
    }

    /// How many numbers it gives, from 1 to 4.
    #[inline]
    pub const fn components(self) -> u32 {
        self.len as u32
    }

    /// The format with this code, if there is one. Codes are how the derive names formats.
    #[doc(hidden)]
    #[inline]
    pub const fn from_code(code: u8) -> Option<Self> {
        let (encoding, code) = (Encoding::ALL[code as usize % 7], code / 7);
        let format = match code {
            0..16 => Self { encoding, bits: 8 << (code / 4), len: code % 4 + 1, is_bgra: false },
            16 => Self { encoding, bits: PACKED, len: 4, is_bgra: false },
            17 => Self { encoding, bits: 8, len: 4, is_bgra: true },
            _ => return None,
        };
        let exists = match encoding {
            _ if format.is_bgra => matches!(encoding, Encoding::Unorm),
            Encoding::Uint | Encoding::Sint => true,
            Encoding::Float => format.bits >= 16,
            _ => format.bits <= 16,
        };
        if exists { Some(format) } else { None }
    }

    #[inline]
    pub(super) const fn of(number: Component, len: u64) -> Self {
        let bits = number.size() as u8 * 8;
        Self { encoding: Encoding::of(number), bits, len: len as u8, is_bgra: false }
    }

    /// What Vulkan needs its address to be a multiple of.
    #[inline]
    pub(super) const fn align(self) -> u64 {
        if self.bits == PACKED { 4 } else { self.bits as u64 / 8 }
    }

    /// Whether the latest wgpu has it.
    #[inline]
    pub(super) const fn is_in_wgpu(self) -> bool {
        match (self.encoding, self.bits) {
            (Encoding::Uscaled | Encoding::Sscaled, _) => false,
            (Encoding::Uint | Encoding::Sint, PACKED | 64) => false,
            (_, bits) => self.len != 3 || bits >= 32,
        }
    }

    #[inline]
    pub(super) const fn name(self) -> Message {
        let end = match self.len {
            _ if self.is_bgra => "x4-bgra",
            _ if self.bits == PACKED => "-10-10-2",
            len => ["", "x2", "x3", "x4"][len as usize - 1],
        };
        message!(self.encoding.name(), self.bits as u64, end)
    }
}

impl fmt::Display for VertexFormat {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.name(), formatter)
    }
}

impl fmt::Debug for VertexFormat {
    #[inline]
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

use core::fmt;

use crate::Message;
use crate::layout::LayoutError;

/// Why a range cannot be bound or flushed, or gives the shader no length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RangeError {
    /// What is wrong.
    pub fault: RangeFault,
    /// The rule's name in the Vulkan specification, where it has one.
    pub vuid: Option<&'static str>,
}

/// The cause of a [`RangeError`]. Offsets and sizes are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum RangeFault {
    /// `VK_WHOLE_SIZE` was given as the size of the buffer or the memory.
    UnknownBufferSize,
    /// `offset` is not below `buffer_size`.
    OffsetPastEnd { offset: u64, buffer_size: u64 },
    /// `address` is below `buffer_address`.
    AddressBeforeBuffer { address: u64, buffer_address: u64 },
    /// A buffer of `buffer_size` bytes cannot start at `buffer_address`.
    AddressOverflow { buffer_address: u64, buffer_size: u64 },
    /// The range is zero.
    Empty,
    /// `offset + range` is above `buffer_size`.
    RangePastEnd { offset: u64, range: u64, buffer_size: u64 },
    /// `VK_WHOLE_SIZE` on a path that takes only numbers. The `rest` of the buffer is that number.
    WholeSize { rest: u64 },
    /// `offset` is not a multiple of the device's `alignment`.
    MisalignedOffset { offset: u64, alignment: u64 },
    /// The range's device `address` is not a multiple of the device's `alignment`.
    MisalignedAddress { address: u64, alignment: u64 },
    /// `range` is above the device's `limit`.
    AboveLimit { range: u64, limit: u64 },
    /// A WebGPU storage `range` that is not a multiple of 4.
    NotWholeWords { range: u64 },
    /// A uniform `range` below 4 bytes, from which lavapipe reads zeros.
    UniformBelowWord { range: u64 },
    /// `dynamic_offset` is not a multiple of the device's `alignment`.
    MisalignedDynamicOffset { dynamic_offset: u64, alignment: u64 },
    /// `dynamic_offset` is above the `room` that the buffer has after the range.
    DynamicOffsetPastEnd { dynamic_offset: u64, room: u64 },
    /// A `dynamic_offset` on a range that runs to the end of the buffer.
    DynamicOffsetOnWhole { dynamic_offset: u64 },
    /// A `dynamic_offset` on a path that has none.
    NoDynamicOffsets { dynamic_offset: u64 },
    /// A length was asked of a block with no runtime array.
    NoRuntimeArray,
    /// A length was asked of a uniform buffer.
    UniformHasNoLength,
    /// A length was asked of a descriptor heap's address mapping.
    MappingHasNoLength,
    /// `range` is below the `minimum` that WebGPU or OpenGL needs for the block.
    BelowMinimum { range: u64, minimum: u64 },
    /// `range` ends `missing` bytes early, in an element's padding, where wgpu's backends differ.
    BackendsDisagree { range: u64, missing: u64 },
    /// A WebGPU `range` with a dynamic offset, for which Direct3D 12 measures the buffer's `rest`.
    DynamicLength { range: u64, rest: u64 },
    /// `range` ends on an element, and the `added` bytes up to a multiple of 4 hold another. RADV
    /// counts it.
    RoundedUp { range: u64, added: u64 },
    /// `len` does not fit in 32 bits.
    LengthTooLarge { len: u64 },
    /// The atom size is zero.
    ZeroAtom,
    /// The bytes `start..end` of the memory are not inside `map_start..map_end`.
    NotMapped { start: u64, end: u64, map_start: u64, map_end: u64 },
    /// The bytes are mapped, but their atoms, `start..end`, are not inside `map_start..map_end`.
    AtomsNotMapped { start: u64, end: u64, map_start: u64, map_end: u64 },
    /// A size overflows.
    Layout(LayoutError),
}

impl RangeError {
    /// The text that `Display` prints. A constant can panic with its `as_str`.
    pub const fn message(&self) -> Message {
        match self.vuid {
            Some(vuid) => message!(self.fault.message(), " (", vuid, ")"),
            None => self.fault.message(),
        }
    }
}

impl RangeFault {
    #[rustfmt::skip]
    const fn message(self) -> Message {
        match self {
            Self::UnknownBufferSize => message!(
                "u64::MAX is VK_WHOLE_SIZE; give the size that the buffer or memory was made with"
            ),
            Self::OffsetPastEnd { offset, buffer_size } => message!(
                "offset ", offset, " is not inside a buffer of ", buffer_size, " bytes"
            ),
            Self::AddressBeforeBuffer { address, buffer_address } => message!(
                "address ", address, " is not inside a buffer that starts at ", buffer_address
            ),
            Self::AddressOverflow { buffer_address, buffer_size } => message!(
                "a buffer of ", buffer_size, " bytes at address ", buffer_address, " overflows 64 bits"
            ),
            Self::Empty => message!(
                "a range of 0 bytes cannot be bound; for an empty array, put a header before it"
            ),
            Self::RangePastEnd { offset, range, buffer_size } => message!(
                "a range of ", range, " bytes at offset ", offset, " ends past a buffer of ",
                buffer_size, " bytes, which has ", buffer_size.saturating_sub(offset), " left there"
            ),
            Self::WholeSize { rest } => message!(
                "a descriptor buffer or heap does not take VK_WHOLE_SIZE; give the ", rest,
                " bytes that are left in the buffer"
            ),
            Self::MisalignedOffset { offset, alignment } => misaligned("offset ", offset, alignment),
            Self::MisalignedAddress { address, alignment } => {
                misaligned("address ", address, alignment)
            }
            Self::MisalignedDynamicOffset { dynamic_offset, alignment } => {
                misaligned("dynamic offset ", dynamic_offset, alignment)
            }
            Self::AboveLimit { range, limit } => message!(
                "a range of ", range, " bytes is above the device's limit of ", limit,
                "; bind the buffer in parts"
            ),
            Self::NotWholeWords { range } => message!(
                "a range of ", range, " bytes is not a multiple of 4, as WebGPU needs for storage"
            ),
            Self::DynamicOffsetPastEnd { dynamic_offset, room } => message!(
                "dynamic offset ", dynamic_offset,
                " moves the range past the end of the buffer; the most that fits is ", room
            ),
            Self::DynamicOffsetOnWhole { dynamic_offset } => message!(
                "dynamic offset ", dynamic_offset, " moves a range that already runs to the end \
                 of the buffer; bind the size of one value instead of the whole buffer"
            ),
            Self::NoDynamicOffsets { dynamic_offset } => message!(
                "only descriptor sets and bind groups take a dynamic offset; add the ",
                dynamic_offset, " bytes to the range's own offset"
            ),
            Self::UniformBelowWord { range } => message!(
                "Mesa's software driver reads zeros from a uniform range of ", range, " bytes; bind \
                 at least 4"
            ),
            Self::NoRuntimeArray => message!("the block has no runtime array, and so no length"),
            Self::UniformHasNoLength => message!(
                "a shader cannot ask for the length of an array in a uniform buffer; pass the \
                 length in a field, or use a storage buffer"
            ),
            Self::MappingHasNoLength => message!(
                "an address mapping carries no range, so a shader cannot ask for a length; pass \
                 the length in a field, or use a descriptor"
            ),
            Self::BelowMinimum { range, minimum } => message!(
                "a range of ", range, " bytes is below the block's minimum binding size of ",
                minimum, ", which has room for one element; bind that much and pass a count"
            ),
            Self::BackendsDisagree { range, missing } => message!(
                "a range of ", range, " bytes ends in an element's padding, and wgpu counts that \
                 element on Metal only; bind ", missing, " more bytes"
            ),
            Self::DynamicLength { range, rest } => message!(
                "with a dynamic offset, wgpu takes the length from the ", range, " bytes that are \
                 bound, but on Direct3D 12 from the ", rest, " up to the buffer's end; pass the \
                 length in a field, or bind without a dynamic offset"
            ),
            Self::RoundedUp { range, added } => message!(
                "AMD's RADV driver rounds a range of ", range, " bytes up to a multiple of 4, and \
                 counts more elements than other drivers; add ", added, " to the range, or pass \
                 the length in a field"
            ),
            Self::LengthTooLarge { len } => message!(
                "the range holds ", len, " elements, but a shader's length has 32 bits; bind the \
                 buffer in parts, or with 64-bit indexing use `len_for_range`"
            ),
            Self::ZeroAtom => message!("the atom size is 0; give the device's nonCoherentAtomSize"),
            Self::NotMapped { start, end, map_start, map_end } => message!(
                "bytes ", start, "..", end, " of the memory are not inside its mapping, ",
                map_start, "..", map_end
            ),
            Self::AtomsNotMapped { start, end, map_start, map_end } => message!(
                "in whole atoms the range is ", start, "..", end, ", but only ", map_start, "..",
                map_end, " is mapped; map from and to multiples of nonCoherentAtomSize"
            ),
            Self::Layout(error) => error.message(),
        }
    }
}

const fn misaligned(what: &str, value: u64, alignment: u64) -> Message {
    let mut message =
        message!(what, value, " is not a multiple of the device's alignment, ", alignment);
    if let Some(next) = value.checked_next_multiple_of(alignment) {
        say!(message, "; the next one is ", next);
    }
    message
}

impl fmt::Display for RangeError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(formatter)
    }
}

impl core::error::Error for RangeError {}

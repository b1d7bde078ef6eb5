use core::ops::Range;

use super::{RangeError, RangeFault};
use crate::layout::WHOLE_SIZE;

/// A mapped Vulkan memory object that is not host-coherent, and so is flushed and invalidated in
/// whole atoms.
///
/// ```
/// use stridewise_core::MappedMemory;
///
/// // Bytes 100 to 112 of a buffer that starts 4096 bytes into the memory.
/// assert_eq!(MappedMemory::new(65536, 64).flush_range(4096, 100..112), Ok(4160..4224));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct MappedMemory {
    memory_size: u64,
    atom_size: u64,
    map_start: u64,
    map_end: u64,
}

impl MappedMemory {
    /// A memory object of `memory_size` bytes, all mapped, on a device whose `nonCoherentAtomSize`
    /// is `atom_size`.
    #[inline]
    pub const fn new(memory_size: u64, atom_size: u64) -> Self {
        Self { memory_size, atom_size, map_start: 0, map_end: memory_size }
    }

    /// Mapped only in part, with the `offset` and the `size` or `VK_WHOLE_SIZE` of `vkMapMemory`.
    #[inline]
    pub const fn mapped(self, offset: u64, size: u64) -> Self {
        let map_end = at_most(offset.saturating_add(size), self.memory_size);
        Self { map_start: offset, map_end, ..self }
    }

    /// The range of the memory object to flush after writing `bytes`, or to invalidate before
    /// reading them. `bytes` count from `base`, which is where the value starts in the memory.
    #[inline]
    pub const fn flush_range(
        &self,
        base: u64,
        bytes: Range<u64>,
    ) -> Result<Range<u64>, RangeError> {
        let Self { memory_size, atom_size, map_start, map_end } = *self;
        let (start, end) = (base.saturating_add(bytes.start), base.saturating_add(bytes.end));
        if memory_size == WHOLE_SIZE {
            return Err(RangeError { fault: RangeFault::UnknownBufferSize, vuid: None });
        }
        if atom_size == 0 {
            return Err(RangeError { fault: RangeFault::ZeroAtom, vuid: None });
        }
        let fault = if start < map_start || end < start || map_end < end {
            RangeFault::NotMapped { start, end, map_start, map_end }
        } else {
            let start = start - start % atom_size;
            let end = match end.checked_next_multiple_of(atom_size) {
                Some(end) => at_most(end, memory_size),
                None => memory_size,
            };
            if map_start <= start && end <= map_end {
                return Ok(start..end);
            }
            RangeFault::AtomsNotMapped { start, end, map_start, map_end }
        };
        Err(RangeError { fault, vuid: Some("VUID-VkMappedMemoryRange-size-00685") })
    }
}

const fn at_most(value: u64, limit: u64) -> u64 {
    if value < limit { value } else { limit }
}

use core::num::NonZeroU64;

use super::LayoutError;
use super::align::span;

/// Vulkan's `VK_WHOLE_SIZE`: "to the end of the buffer", and never a number of bytes.
pub const WHOLE_SIZE: u64 = u64::MAX;

/// Where a block's runtime array starts and how far apart its elements are, which is all that its
/// length depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuntimeArray {
    offset: u64,
    stride: NonZeroU64,
}

impl RuntimeArray {
    /// `None` if `stride` is zero.
    #[inline]
    pub const fn new(offset: u64, stride: u64) -> Option<Self> {
        match NonZeroU64::new(stride) {
            Some(stride) => Some(Self { offset, stride }),
            None => None,
        }
    }

    /// The offset of the first element.
    #[inline]
    pub const fn offset(self) -> u64 {
        self.offset
    }

    /// The bytes from one element to the next.
    #[inline]
    pub const fn stride(self) -> u64 {
        self.stride.get()
    }

    /// The shader's `.length()` when `range` bytes are bound. A partial element is dropped, and a
    /// range that ends before the array has none.
    #[inline]
    pub const fn len_for_range(self, range: u64) -> Result<u64, LayoutError> {
        match range.saturating_sub(self.offset).checked_div(self.stride()) {
            Some(len) if range != WHOLE_SIZE => Ok(len),
            _ => Err(LayoutError::WholeSize),
        }
    }

    /// The bytes to bind for the shader to see `len` elements. It is never rounded up, because
    /// padding would read as more elements.
    #[inline]
    pub const fn range_for_len(self, len: u64) -> Result<u64, LayoutError> {
        span(self.offset, len, self.stride())
    }
}

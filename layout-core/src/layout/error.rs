use core::fmt;

use super::RuleSet;
use crate::Message;

/// Why a type has no layout, or a range no length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's text names its fields")]
pub enum LayoutError {
    /// `offset + count × stride` does not fit in a 64-bit size.
    Overflow { offset: u64, count: u64, stride: u64 },
    /// A vector, or a side of a matrix, has `len` components rather than 2, 3 or 4.
    BadDimension { len: u64 },
    /// A matrix of something other than floating-point numbers.
    NonFloatMatrix,
    /// `rules` have no such type as `what`.
    Unsupported { rules: RuleSet, what: &'static str },
    /// An array of length zero.
    EmptyArray,
    /// A struct with no member.
    EmptyStruct,
    /// A member follows a runtime array.
    RuntimeArrayNotLast,
    /// A runtime array inside an array's element.
    RuntimeArrayInElement,
    /// A runtime array inside a nested struct.
    RuntimeArrayInMember,
    /// `align` is not a power of two.
    AlignNotPowerOfTwo { align: u64 },
    /// An explicit `offset` that is not a multiple of the member's `align`.
    MisalignedOffset { offset: u64, align: u64 },
    /// An explicit `offset` before the `end` of the member before it.
    Overlap { offset: u64, end: u64 },
    /// An explicit `size` below the `needed` size of the member's type.
    SizeTooSmall { size: u64, needed: u64 },
    /// An explicit size on a runtime array.
    SizeOnRuntimeArray,
    /// `VK_WHOLE_SIZE` where a number of bytes is needed.
    WholeSize,
}

impl LayoutError {
    #[cold]
    #[track_caller]
    pub(crate) const fn raise(self) -> ! {
        self.message().raise()
    }

    /// The text that `Display` prints.
    pub const fn message(&self) -> Message {
        match *self {
            Self::Overflow { offset, count, stride } => {
                message!(
                    "a size of ",
                    offset,
                    " + ",
                    count,
                    " × ",
                    stride,
                    " bytes overflows 64 bits"
                )
            }
            Self::BadDimension { len } => {
                message!("a vector, or a side of a matrix, has 2, 3 or 4 components, not ", len)
            }
            Self::NonFloatMatrix => {
                message!("a matrix holds floating-point numbers; use an array of vectors")
            }
            Self::Unsupported { rules, what } => message!(rules.name(), " rules have no ", what),
            Self::EmptyArray => message!("an array needs at least one element"),
            Self::EmptyStruct => message!("a struct needs at least one member"),
            Self::RuntimeArrayNotLast => message!(
                "a runtime array must be the last member; move it to the end or give it a fixed length"
            ),
            Self::RuntimeArrayInElement => message!(
                "an array's element cannot hold a runtime array, because every element needs the \
                 same size; give the inner array a fixed length or its own buffer"
            ),
            Self::RuntimeArrayInMember => message!(
                "a nested struct cannot hold a runtime array; move the array to the end of the \
                 outermost struct"
            ),
            Self::AlignNotPowerOfTwo { align } => {
                message!("an alignment must be a power of two, not ", align)
            }
            Self::MisalignedOffset { offset, align } => {
                message!("offset ", offset, " is not a multiple of the member's alignment, ", align)
            }
            Self::Overlap { offset, end } => {
                message!("offset ", offset, " overlaps the member before it, which ends at ", end)
            }
            Self::SizeTooSmall { size, needed } => {
                message!("size ", size, " is less than the ", needed, " bytes of the member's type")
            }
            Self::SizeOnRuntimeArray => message!("a runtime array cannot be given a size"),
            Self::WholeSize => message!(
                "u64::MAX is VK_WHOLE_SIZE, not a size; use `BoundRange::whole`, which takes the \
                 buffer's size"
            ),
        }
    }
}

impl fmt::Display for LayoutError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(formatter)
    }
}

impl core::error::Error for LayoutError {}

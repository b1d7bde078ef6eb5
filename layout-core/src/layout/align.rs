use super::LayoutError;

/// An alignment in bytes: always a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Align(u64);

impl Align {
    /// No constraint.
    pub const ONE: Self = Self(1);
    /// One 32-bit word.
    pub const WORD: Self = Self(4);
    /// One 16-byte row, the size of a `vec4`.
    pub const ROW: Self = Self(16);

    /// Refuses a value that is not a power of two.
    pub const fn new(bytes: u64) -> Result<Self, LayoutError> {
        if bytes.is_power_of_two() {
            Ok(Self(bytes))
        } else {
            Err(LayoutError::AlignNotPowerOfTwo { align: bytes })
        }
    }

    /// The alignment in bytes.
    #[inline]
    pub const fn get(self) -> u64 {
        self.0
    }

    /// The stricter of two alignments.
    pub const fn stricter(self, other: Self) -> Self {
        if self.0 > other.0 { self } else { other }
    }

    /// Whether `offset` is a multiple of the alignment.
    #[inline]
    pub const fn divides(self, offset: u64) -> bool {
        self.round_down(offset) == offset
    }

    /// The last multiple of the alignment that is at most `offset`.
    #[inline]
    pub const fn round_down(self, offset: u64) -> u64 {
        offset & self.0.wrapping_neg()
    }

    /// The first multiple of the alignment that is at least `offset`.
    #[inline]
    pub const fn round_up(self, offset: u64) -> Result<u64, LayoutError> {
        let missing = offset.wrapping_neg() & self.0.wrapping_sub(1);
        sum(offset, missing)
    }
}

#[inline]
pub(crate) const fn sum(left: u64, right: u64) -> Result<u64, LayoutError> {
    span(left, 1, right)
}

/// `offset + count × stride`.
#[inline]
pub(crate) const fn span(offset: u64, count: u64, stride: u64) -> Result<u64, LayoutError> {
    if let Some(bytes) = count.checked_mul(stride)
        && let Some(end) = offset.checked_add(bytes)
        && end != super::WHOLE_SIZE
    {
        return Ok(end);
    }
    Err(LayoutError::Overflow { offset, count, stride })
}

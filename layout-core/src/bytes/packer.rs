use core::marker::PhantomData;

use super::destination::KEY;
use super::{Destination, write};
use crate::layout::Align;
use crate::packing::Packing;
use crate::{Error, Gpu};

/// Packs values one after another, each at a dynamic offset. Get one from `Std140::packer`.
///
/// ```
/// use stridewise::{Refill, Std140};
///
/// let mut bytes = Vec::new();
/// let mut packer = Std140::packer(Refill(&mut bytes), 256)?;
/// assert_eq!([packer.push(&1.0_f32)?, packer.push(&2_u32)?], [0, 256]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Packer<R, D> {
    destination: D,
    alignment: Align,
    end: u64,
    rules: PhantomData<R>,
}

impl<R: Packing, D: Destination> Packer<R, D> {
    #[inline]
    pub(crate) fn new(mut destination: D, alignment: u64) -> Result<Self, Error> {
        let alignment = Align::new(alignment)?;
        destination.reset();
        Ok(Self { destination, alignment, end: 0, rules: PhantomData })
    }

    /// Writes `value`, with zeros in the gap before it, and returns its dynamic offset.
    #[inline]
    pub fn push<T: Gpu<R> + ?Sized>(&mut self, value: &T) -> Result<u32, Error> {
        let offset = self.alignment.round_up(self.end)?;
        let Ok(dynamic_offset) = u32::try_from(offset) else {
            return Err(Error::OffsetTooLarge { offset });
        };
        let (gap, size) = (offset - self.end, write::size_of::<R, T>(value)?);
        self.destination.fill(
            KEY,
            self.end,
            gap.saturating_add(size),
            #[inline(always)]
            |out| {
                out.zeros(gap as usize);
                write::encode::<R, T>(value, out);
            },
        )?;
        self.end = offset + size;
        Ok(dynamic_offset)
    }

    /// The bytes written so far.
    #[inline]
    pub fn size(&self) -> u64 {
        self.end
    }
}

//! `Debug` for every mirror, from its layout: cheaper to compile than a derive, and without padding.

use core::fmt::{self, Debug, Formatter};

use crate::Gpu;
use crate::packing::Packing;
use crate::place::{Place, Shown};

/// Prints the `bytes` of a mirror of `T`. A row-major matrix goes by rows, as the mirror's field does.
pub fn debug_mirror<R: Packing, T: Gpu<R> + ?Sized>(
    bytes: &[u8],
    formatter: &mut Formatter<'_>,
) -> fmt::Result {
    Shown { place: Place::new(T::SHAPE.layout), bytes, contents: Place::stored_contents }
        .fmt(formatter)
}

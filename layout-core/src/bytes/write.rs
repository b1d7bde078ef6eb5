//! Writes whole values.

use alloc::vec::Vec;

use super::destination::KEY;
use super::part::{check_type, unverified_layout};
use super::{Destination, Refill};
use crate::gpu::runtime_array_of;
use crate::layout::{Kind, Layout};
use crate::out::Out;
use crate::packing::Packing;
use crate::{Error, Gpu, layout_of};

#[inline(always)]
pub(crate) fn size_of<R: Packing, T: Gpu<R> + ?Sized>(value: &T) -> Result<u64, Error> {
    match const { layout_of::<R, T>().runtime_array() } {
        Some(array) => Ok(array.range_for_len(value.runtime_len() as u64)?),
        None => Ok(const { layout_of::<R, T>().padded_size() }),
    }
}

/// Appends as many bytes as [`size_of`] gives.
#[inline(always)]
pub(super) fn encode<R: Packing, T: Gpu<R> + ?Sized>(value: &T, out: &mut Out<'_>) {
    value.encode(out);
    out.zeros(const { (least_size(layout_of::<R, T>()) - layout_of::<R, T>().size) as usize });
}

/// The bytes of a value whose runtime array, if it has one, is empty.
const fn least_size(layout: &Layout<'_>) -> u64 {
    if layout.runtime_array().is_some() { layout.size } else { layout.padded_size() }
}

#[inline]
pub(crate) fn write<R: Packing, T: Gpu<R> + ?Sized>(
    value: &T,
    mut destination: impl Destination,
) -> Result<usize, Error> {
    let size = size_of::<R, T>(value)?;
    let written = destination.fill(
        KEY,
        0,
        size,
        #[inline(always)]
        |out| encode::<R, T>(value, out),
    );
    // A buffer that is a bare `vec3` need not have room for a fourth number.
    if const { matches!(layout_of::<R, T>().kind, Kind::Vector { len: 3, .. }) } && written.is_err()
    {
        return destination
            .fill(KEY, 0, const { layout_of::<R, T>().size }, |out| value.encode(out));
    }
    written
}

#[inline]
pub(crate) fn to_vec<R: Packing, T: Gpu<R> + ?Sized>(value: &T) -> Vec<u8> {
    let size = size_of::<R, T>(value).ok().and_then(|size| isize::try_from(size).ok());
    let mut bytes = Vec::with_capacity(size.unwrap_or(0) as usize);
    if let Err(error) = write::<R, T>(value, Refill(&mut bytes)) {
        panic!("{error}");
    }
    bytes
}

#[inline]
pub(crate) fn write_chain<R: Packing, T: Gpu<R> + ?Sized, Item: Gpu<R>>(
    value: &T,
    items: impl IntoIterator<Item = Item>,
    mut destination: impl Destination,
) -> Result<usize, Error> {
    let array = runtime_array_of::<R, T>();
    let element = const {
        let Kind::Array { element, .. } = layout_of::<R, T>().tail().1.kind else { unreachable!() };
        element
    };
    check_type(element, unverified_layout::<R, Item>())?;

    let mut items = items.into_iter();
    let Some(promised) = items.size_hint().1 else { return Err(Error::UnboundedIterator) };
    let most = array.range_for_len((value.runtime_len() as u64).saturating_add(promised as u64))?;
    let written = destination.fill(KEY, 0, most, |out| {
        encode::<R, T>(value, out);
        for _ in 0..promised {
            let Some(item) = items.next() else { break };
            out.padded(const { runtime_array_of::<R, T>().stride() as usize }, |out| {
                item.encode(out)
            });
        }
    })?;
    if written as u64 == most && items.next().is_some() {
        return Err(Error::IteratorOverran { promised });
    }
    Ok(written)
}

//! References to mirrors that end in a slice.
#![allow(unsafe_code)]

use alloc::alloc::{Layout as Allocation, alloc_zeroed};
use alloc::boxed::Box;
use core::{ptr, slice};

use super::check_view;
use crate::Error;
use crate::layout::RuntimeArray;
use crate::shape::Shape;

/// A `repr(C)` struct of `Pod` fields that ends in a slice.
///
/// # Safety
///
/// `SHAPE` must have passed `verify` for this mirror: then the slice starts at the runtime array's
/// offset, its elements have the array's stride, and there is no implicit padding before it.
pub unsafe trait UnsizedMirror {
    /// The shape of the struct that this mirrors.
    const SHAPE: &'static Shape;

    /// Casts the pointer, keeping its length as that of the trailing slice.
    fn cast(slice: *mut [u8]) -> *mut Self;

    /// The length of the trailing slice.
    fn tail_len(&self) -> usize;
}

/// The runtime array of `M`, and the alignment of `M` in Rust.
const fn extent<M: UnsizedMirror + ?Sized>() -> (RuntimeArray, usize) {
    const {
        match (M::SHAPE.layout.runtime_array(), M::SHAPE.mirror) {
            (Some(array), Some(mirror)) => (array, mirror.align as usize),
            _ => panic!("an unsized mirror ends in a runtime array"),
        }
    }
}

/// The number of elements in a view of `bytes`, once that view is known to lie within them.
#[inline]
fn viewed_len<M: UnsizedMirror + ?Sized>(bytes: &[u8]) -> Result<usize, Error> {
    let (array, align) = extent::<M>();
    let available = bytes.len();
    check_view(bytes, array.offset() as usize, align)?;
    let len = array.len_for_range(available as u64)?;
    let size = array.range_for_len(len)? as usize;
    // A reference covers the size that Rust rounds up to, though the GPU does not round.
    let rounded = size.next_multiple_of(align);
    if rounded > available {
        return Err(Error::MirrorRounding { size, rounded, available });
    }
    Ok(len as usize)
}

/// An empty `Vec<u8>` is aligned to 1, but is a fine value of a mirror that has no header.
#[inline]
fn start_of<M: UnsizedMirror + ?Sized>(start: *mut u8, len: usize) -> *mut u8 {
    if len == 0 { ptr::without_provenance_mut(extent::<M>().1) } else { start }
}

/// `from_bytes`.
#[inline]
pub fn view<M: UnsizedMirror + ?Sized>(bytes: &[u8]) -> Result<&M, Error> {
    let start = start_of::<M>(bytes.as_ptr().cast_mut(), bytes.len());
    // SAFETY: the slice needs a non-null pointer to that many initialised bytes. `start` is that of
    // `bytes`, unless the length is 0.
    let len = viewed_len::<M>(unsafe { slice::from_raw_parts(start, bytes.len()) })?;
    // SAFETY: a reference must be aligned, lie within `bytes` and point to a valid value.
    // `viewed_len` checked the alignment and Rust's rounded size, and any bytes are valid `Pod`
    // fields.
    Ok(unsafe { &*M::cast(ptr::slice_from_raw_parts_mut(start, len)) })
}

/// `from_bytes_mut`.
#[inline]
pub fn view_mut<M: UnsizedMirror + ?Sized>(bytes: &mut [u8]) -> Result<&mut M, Error> {
    let available = bytes.len();
    let start = start_of::<M>(bytes.as_mut_ptr(), available);
    // SAFETY: the slice needs a non-null pointer to that many initialised bytes. `start` is that of
    // `bytes`, unless the length is 0.
    let len = viewed_len::<M>(unsafe { slice::from_raw_parts(start, available) })?;
    // SAFETY: as in `view`. Also, no write through the reference may leave `bytes` uninitialised.
    // An unsized value can only be written field by field, and its fields are `Pod`.
    Ok(unsafe { &mut *M::cast(ptr::slice_from_raw_parts_mut(start, len)) })
}

/// `as_bytes`: the GPU's bytes, without Rust's rounding.
#[inline]
pub fn mirror_bytes<M: UnsizedMirror + ?Sized>(mirror: &M) -> &[u8] {
    let array = extent::<M>().0;
    let size = array.offset() as usize + mirror.tail_len() * array.stride() as usize;
    // SAFETY: all `size` bytes must be initialised. They end with the slice, and `UnsizedMirror`
    // promises only `Pod` fields up to there, with no gap between them.
    unsafe { slice::from_raw_parts(ptr::from_ref(mirror).cast(), size) }
}

/// `new_boxed`: a zeroed mirror with `len` elements.
pub fn new_boxed<M: UnsizedMirror + ?Sized>(len: usize) -> Result<Box<M>, Error> {
    let (array, align) = extent::<M>();
    let needed = array.range_for_len(len as u64)?;
    let allocation =
        usize::try_from(needed).ok().and_then(|size| Allocation::from_size_align(size, align).ok());
    let start = match allocation.map(|allocation| allocation.pad_to_align()) {
        Some(allocation) if allocation.size() == 0 => ptr::without_provenance_mut(align),
        // SAFETY: `alloc_zeroed` needs a size other than zero, and the arm above took zero.
        Some(allocation) => unsafe { alloc_zeroed(allocation) },
        None => ptr::null_mut(),
    };
    if start.is_null() {
        return Err(Error::OutOfMemory { needed });
    }
    // SAFETY: `from_raw` needs a valid value, allocated with the layout that the box will free.
    // `pad_to_align` gave Rust's layout for `len` elements, and zeros are valid `Pod` fields.
    Ok(unsafe { Box::from_raw(M::cast(ptr::slice_from_raw_parts_mut(start, len))) })
}

//! Mirrors: `repr(C)` structs whose bytes are the GPU's, and views of bytes as them.

mod debug;
mod templates;
mod unsized_view;

use bytemuck::Pod;
pub use debug::debug_mirror;
pub use unsized_view::{UnsizedMirror, mirror_bytes, new_boxed, view, view_mut};

use crate::gpu::Natural;
use crate::packing::Packing;
use crate::{Error, FromGpu, Gpu, bytes};

/// The views of a sized mirror, such as `ParticleStd430`. A mirror that ends in a runtime array
/// has these functions as its own.
///
/// ```
/// use stridewise::prelude::*;
///
/// #[derive(Std430)]
/// struct Clock { seconds: f32, frame: u32 }
///
/// let mirror = ClockStd430::from(Clock { seconds: 0.5, frame: 30 });
/// assert_eq!(ClockStd430::from_bytes(mirror.as_bytes())?.frame, 30);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Mirror: Pod {
    /// Views the start of `bytes`, which must be aligned as the mirror's widest number is.
    #[inline]
    fn from_bytes(bytes: &[u8]) -> Result<&Self, Error> {
        check_view(bytes, size_of::<Self>(), align_of::<Self>())?;
        Ok(bytemuck::from_bytes(&bytes[..size_of::<Self>()]))
    }

    /// As [`from_bytes`](Self::from_bytes), to change the bytes in place.
    #[inline]
    fn from_bytes_mut(bytes: &mut [u8]) -> Result<&mut Self, Error> {
        check_view(bytes, size_of::<Self>(), align_of::<Self>())?;
        Ok(bytemuck::from_bytes_mut(&mut bytes[..size_of::<Self>()]))
    }

    /// The bytes to upload.
    #[inline]
    fn as_bytes(&self) -> &[u8] {
        bytemuck::bytes_of(self)
    }
}

/// Stands in for the mirror of a type that has none. `verify` refuses a mirror that holds it.
pub type NoMirror = ();

/// Whether a mirror's fields have their types.
pub struct Fit<const HAS_FIELDS: bool>;

/// The type of a mirror's field.
pub trait MirrorOf<T: ?Sized, R, Form = Natural> {
    /// `T`'s mirror, or nothing in a mirror that is only bytes.
    type Type: Pod;
}

impl<T: Gpu<R, Form> + ?Sized, R: Packing, Form> MirrorOf<T, R, Form> for Fit<true> {
    type Type = T::Mirror;
}

impl<T: ?Sized, R, Form> MirrorOf<T, R, Form> for Fit<false> {
    type Type = NoMirror;
}

#[inline]
fn check_view(bytes: &[u8], size: usize, align: usize) -> Result<(), Error> {
    Error::require(size as u64, bytes.len())?;
    match bytes.as_ptr().addr() % align {
        0 => Ok(()),
        excess => Err(Error::Misaligned { align, excess }),
    }
}

/// The whole elements of `bytes` from `offset` on.
#[inline]
fn tail_range<Element>(bytes: &[u8], offset: usize) -> Result<core::ops::Range<usize>, Error> {
    Error::require(offset as u64, bytes.len())?;
    let end = bytes.len() - (bytes.len() - offset) % size_of::<Element>();
    if end > offset {
        check_view(&bytes[offset..], 0, align_of::<Element>())?;
    }
    Ok(offset..end)
}

/// The runtime array alone, which Rust's rounding never affects.
#[inline]
pub fn tail_view<M: UnsizedMirror + ?Sized, Element: Pod>(
    bytes: &[u8],
) -> Result<&[Element], Error> {
    let range = tail_range::<Element>(bytes, const { M::SHAPE.layout.size as usize })?;
    Ok(if range.is_empty() { &[] } else { bytemuck::cast_slice(&bytes[range]) })
}

/// As [`tail_view`].
#[inline]
pub fn tail_view_mut<M: UnsizedMirror + ?Sized, Element: Pod>(
    bytes: &mut [u8],
) -> Result<&mut [Element], Error> {
    let range = tail_range::<Element>(bytes, const { M::SHAPE.layout.size as usize })?;
    Ok(if range.is_empty() { &mut [] } else { bytemuck::cast_slice_mut(&mut bytes[range]) })
}

/// `From<T>` for the mirror of `T`.
#[inline]
pub fn to_mirror<R: Packing, T: Gpu<R>>(value: &T) -> T::Mirror {
    let mut mirror: T::Mirror = bytemuck::Zeroable::zeroed();
    bytes::write::<R, T>(value, bytemuck::bytes_of_mut(&mut mirror))
        .expect("a mirror has the value's padded size");
    mirror
}

/// `TryFrom` the mirror of `T`.
#[inline]
pub fn from_mirror<R: Packing, T: FromGpu<R>>(mirror: &impl Pod) -> Result<T, Error> {
    bytes::checked::<R, T>(bytemuck::bytes_of(mirror)).map(T::decode)
}

//! Moves the fields of a derived struct. Each field's place is a constant of its own, so that the
//! code refers to no table.

use core::marker::PhantomData;
use core::mem::{ManuallyDrop, MaybeUninit};

use bytemuck::Zeroable;

use super::index::{Index, Nth};
use super::{FromGpu, Gpu, Natural};
use crate::out::Out;
use crate::packing::Packing;
use crate::shape::{Field, Shape, position};

/// The shape of a derived struct with `Count` members. Each reference here is a constant of its own,
/// which keeps the layout apart from the shape.
pub struct Fold<T: ?Sized, R, Count>(PhantomData<(R, Count, T)>);

impl<T: Gpu<R> + ?Sized, R: Packing, const N: usize> Fold<T, R, Nth<N>> {
    /// The shape.
    pub const SHAPE: &'static Shape = &T::FIELDS.shape(
        &T::FIELDS.layout(&T::FIELDS.members::<N>()),
        &T::FIELDS.memory(&T::FIELDS.members_in_memory::<N>()),
    );
}

/// Where a struct's fields go: in the struct itself, or in one that flattens it.
pub trait Places {
    /// The fields in the struct itself.
    const OWN: &'static [Field];
    /// The same fields where they go, and maybe others after them.
    const PLACED: &'static [Field];
}

/// The places of `T` on its own.
pub struct Own<T: ?Sized, R, Form = Natural>(PhantomData<(R, Form, T)>);

impl<T: Gpu<R, Form> + ?Sized, R: Packing, Form> Places for Own<T, R, Form> {
    const OWN: &'static [Field] = &T::FIELDS.list;
    const PLACED: &'static [Field] = Self::OWN;
}

/// The places of `Inner`, as field `Source` of the struct that has the places `Outer`.
pub struct Flattened<Inner, Outer, Source>(PhantomData<(Inner, Outer, Source)>);

impl<Inner: Places, Outer: Places, Source: Index> Places for Flattened<Inner, Outer, Source> {
    const OWN: &'static [Field] = Inner::OWN;
    const PLACED: &'static [Field] = Outer::PLACED.split_at(position(Outer::OWN, Source::VALUE)).1;
}

const fn placed<P: Places, Source: Index>() -> &'static Field {
    &P::PLACED[position(P::OWN, Source::VALUE)]
}

/// How many bytes of a `shape` are moved as they lie in memory, if the field is.
const fn verbatim_len(field: &Field, shape: &'static Shape) -> Option<usize> {
    match shape.memory() {
        Some(memory) if field.is_verbatim && shape.host.is_pod => {
            assert!(memory.size <= shape.host.size as u64);
            Some(memory.size as usize)
        }
        _ => None,
    }
}

#[inline(always)]
pub(super) fn encode_struct<R: Packing, Form, T: Gpu<R, Form> + ?Sized>(
    value: &T,
    out: &mut Out<'_>,
) {
    let mut len = const { T::SHAPE.layout.size as usize };
    if let Some(array) = const { T::SHAPE.layout.runtime_array() } {
        len = value.runtime_len().saturating_mul(array.stride() as usize).saturating_add(len);
    }
    // One bounds check covers all the fields.
    out.padded(
        len,
        #[inline(always)]
        |out| T::encode_fields::<Own<T, R, Form>>(value, out),
    );
}

/// Appends a value that is field `Source` of a struct, after the padding before it.
#[inline(always)]
pub(super) fn encode_field<R, Form, T, P, Source>(value: &T, out: &mut Out<'_>)
where
    R: Packing,
    T: Gpu<R, Form> + ?Sized,
    P: Places,
    Source: Index,
{
    if const { placed::<P, Source>().gap != 0 } {
        out.zeros(const { placed::<P, Source>().gap });
    }
    if const { verbatim_len(placed::<P, Source>(), T::SHAPE).is_some() } {
        let len = const { verbatim_len(placed::<P, Source>(), T::SHAPE) }.unwrap_or(0);
        // SAFETY: the slice needs `len` initialised bytes at `value`. `verbatim_len` gives a length
        // only for a type with no uninitialised byte, and asserts that it is within the type's
        // size.
        out.bytes(unsafe { core::slice::from_raw_parts(core::ptr::from_ref(value).cast(), len) });
    } else if const { T::SHAPE.is_heavy() } {
        encode_apart::<R, Form, T>(value, out);
    } else {
        value.encode(out);
    }
}

/// Without this, a struct that holds two of another would double its code with each level.
fn encode_apart<R: Packing, Form, T: Gpu<R, Form> + ?Sized>(value: &T, out: &mut Out<'_>) {
    value.encode(out);
}

/// Reads a value that is field `Source` of the struct in `bytes`.
///
/// # Safety
///
/// As for [`FromGpu::decode_fields`].
#[inline(always)]
pub(super) unsafe fn decode_field<R, Form, T, P, Source, const IS_UPDATE: bool>(
    target: *mut T,
    bytes: &[u8],
) where
    R: Packing,
    T: FromGpu<R, Form>,
    P: Places,
    Source: Index,
{
    let bytes = &bytes[const { placed::<P, Source>().offset as usize }..];
    if const { verbatim_len(placed::<P, Source>(), T::SHAPE).is_some() } {
        let len = const { verbatim_len(placed::<P, Source>(), T::SHAPE) }.unwrap_or(0);
        let target = target.cast::<u8>();
        // SAFETY: the writes must stay within `target` and leave a valid value. `verbatim_len`
        // gives a length only within the size of a type for which any bytes are valid, and the two
        // writes cover that size.
        unsafe {
            target.copy_from_nonoverlapping(bytes[..len].as_ptr(), len);
            target.add(len).write_bytes(0, size_of::<T>() - len);
        }
    } else if const { !IS_UPDATE } {
        // SAFETY: `decode_to` needs `target` to be valid for writes, which the caller promises.
        unsafe { T::decode_to(target, bytes) };
    } else if const { placed::<P, Source>().is_packed } && !target.is_aligned() {
        // SAFETY: `update_unaligned` needs a writable value at `target`, which the caller promises
        // for an update.
        unsafe { update_unaligned::<R, Form, T>(target, bytes) };
    } else {
        // SAFETY: a reference needs an aligned value. The caller promises a value, aligned unless
        // the struct is packed, and the branch above took a packed one that is not aligned.
        unsafe { &mut *target }.decode_into(bytes);
    }
}

/// # Safety
///
/// `target` must hold a value, and be valid for writes.
#[inline(never)]
unsafe fn update_unaligned<R: Packing, Form, T: FromGpu<R, Form>>(target: *mut T, bytes: &[u8]) {
    // SAFETY: reading the value out must not let it be dropped twice. `members::unaligned` takes
    // only `Copy` fields, so `T` owns nothing.
    unsafe {
        let mut aligned = ManuallyDrop::new(target.read_unaligned());
        T::decode_into(&mut aligned, bytes);
        target.write_unaligned(ManuallyDrop::into_inner(aligned));
    }
}

/// As `ptr::write_unaligned`, which is a slow call in debug builds.
///
/// # Safety
///
/// `target` must be valid for writes.
#[inline(always)]
pub(crate) unsafe fn write_unaligned<T>(target: *mut T, value: T) {
    #[repr(C, packed)]
    struct Unaligned<T>(MaybeUninit<T>);
    // SAFETY: the write needs room and alignment for the wrapper. It has the size of a `T`, for
    // which the caller gives room, and is packed. `MaybeUninit` drops no old value.
    unsafe { (*(target as *mut Unaligned<T>)).0 = MaybeUninit::new(value) };
}

/// Fills in a `skip` field.
///
/// # Safety
///
/// `target` must be valid for writes.
#[inline]
pub unsafe fn write_default<T: Default>(target: *mut T) {
    // SAFETY: the write needs `target` to be valid for writes, which the caller promises.
    unsafe { write_unaligned(target, T::default()) };
}

/// Fills in a `padding` field.
///
/// # Safety
///
/// `target` must be valid for writes.
#[inline]
pub unsafe fn write_zeros<T: Zeroable>(target: *mut T) {
    // SAFETY: the write needs room for a `T`, which the caller gives. It must leave a valid value,
    // and zeros are one for a `Zeroable` type.
    unsafe { target.cast::<u8>().write_bytes(0, size_of::<T>()) };
}

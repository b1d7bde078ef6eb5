//! The rule sets as types, and the functions that users call on them.

use alloc::vec::Vec;
use core::ops::Range;

use crate::bytes::{self, Destination, Packer, Part};
use crate::gpu::runtime_array_of;
use crate::layout::{Layout, LayoutError, Member, RuleSet, RuntimeArray};
use crate::packing::{Lanes, Packing, Sealed};
use crate::{Error, FromGpu, Gpu, layout_of};

/// Both on the trait, for generic code, and on each type, so that no import is needed.
macro_rules! byte_functions {
    ($($visibility:ident)?) => {
        /// The bytes that `value` takes, and so the range to bind for it.
        #[inline]
        $($visibility)? fn size_of<T: Gpu<Self> + ?Sized>(value: &T) -> Result<u64, Error> {
            bytes::size_of::<Self, T>(value)
        }

        /// `value` as bytes, in one allocation.
        ///
        /// # Panics
        ///
        /// If that much cannot be allocated. Write to a [`Refill`](crate::Refill) for an error.
        #[inline]
        $($visibility)? fn to_vec<T: Gpu<Self> + ?Sized>(value: &T) -> Vec<u8> {
            bytes::to_vec::<Self, T>(value)
        }

        /// Writes `value`, with zeroed padding, at the start of `destination`, and returns the
        /// number of bytes to bind. On an error the destination is untouched.
        #[inline]
        $($visibility)? fn write<T: Gpu<Self> + ?Sized>(
            value: &T,
            destination: impl Destination,
        ) -> Result<usize, Error> {
            bytes::write::<Self, T>(value, destination)
        }

        /// Writes `items` as a runtime array, and returns the number of bytes to bind.
        ///
        /// The upper bound of the iterator's `size_hint` must fit, so that nothing is written
        /// unless everything can be.
        #[inline]
        $($visibility)? fn write_iter<T: Gpu<Self>>(
            items: impl IntoIterator<Item = T>,
            destination: impl Destination,
        ) -> Result<usize, Error> {
            bytes::write_chain::<Self, [T], T>(&[], items, destination)
        }

        /// Writes `value`, and then `items` as further elements of its runtime array, which is
        /// usually empty. The iterator is bounded as for `write_iter`.
        #[inline]
        $($visibility)? fn write_chain<T: Gpu<Self> + ?Sized, Item: Gpu<Self>>(
            value: &T,
            items: impl IntoIterator<Item = Item>,
            destination: impl Destination,
        ) -> Result<usize, Error> {
            bytes::write_chain::<Self, T, Item>(value, items, destination)
        }

        /// Packs values into `destination` at dynamic offsets that are multiples of `alignment`.
        #[inline]
        $($visibility)? fn packer<D: Destination>(
            destination: D,
            alignment: u64,
        ) -> Result<Packer<Self, D>, Error> {
            Packer::new(destination, alignment)
        }

        /// Reads a value from bytes of any alignment. Its runtime array gets the length that a
        /// shader would see.
        #[inline]
        $($visibility)? fn read<T: FromGpu<Self>>(bytes: &[u8]) -> Result<T, Error> {
            bytes::checked::<Self, T>(bytes).map(T::decode)
        }

        /// Reads into `value`, keeping its allocations and its `skip` fields. On an error `value`
        /// is untouched.
        #[inline]
        $($visibility)? fn read_into<T: FromGpu<Self>>(value: &mut T, bytes: &[u8]) -> Result<(), Error> {
            bytes::checked::<Self, T>(bytes).map(|bytes| value.decode_into(bytes))
        }

        /// The start of `bytes` that holds as many elements as a GPU-written counter says, to pass
        /// to `read`, `read_into` or a view. `counter` gets the value with an empty runtime array.
        /// A counter above the capacity is [`Error::CounterOverflow`].
        #[inline]
        $($visibility)? fn counted<T: FromGpu<Self>, Count: Into<u64>>(
            bytes: &[u8],
            counter: impl FnOnce(&T) -> Count,
        ) -> Result<&[u8], Error> {
            bytes::counted::<Self, T>(bytes, |header| counter(header).into())
        }

        /// The field `name` of `T`, to update or read alone.
        #[inline]
        $($visibility)? fn field<T: Gpu<Self> + ?Sized>(name: &str) -> Result<Part<Self>, Error> {
            Part::whole::<T>().field(name)
        }

        /// Element `index` of the array that `T` is or ends in, to update or read alone.
        #[inline]
        $($visibility)? fn element<T: Gpu<Self> + ?Sized>(index: usize) -> Result<Part<Self>, Error> {
            Part::whole::<T>().trailing_array().element(index)
        }
    };
}

/// A rule set as a type: [`Std430`], [`Std140`], [`Scalar`], [`Cbuffer`] or [`Metal`].
///
/// Asking for the length of a type with no runtime array does not build:
///
/// ```compile_fail,E0080
/// stridewise_core::Std430::len_for_range::<u32>(64);
/// ```
pub trait Rules: Packing {
    /// The same rule set as a value.
    const RULE_SET: RuleSet = Self::RULES;

    byte_functions!();
}

macro_rules! rule_set {
    ($(#[$doc:meta])* $name:ident, bool: $bool:ty, element: $element:ty) => {
        $(#[$doc])*
        ///
        /// ```
        #[doc = concat!("use stridewise::", stringify!($name), ";")]
        ///
        #[doc = concat!("#[derive(", stringify!($name), ", Debug, PartialEq)]")]
        /// struct Clock { seconds: f32, frame: u32 }
        ///
        /// let clock = Clock { seconds: 0.5, frame: 30 };
        #[doc = concat!("let bytes = ", stringify!($name), "::to_vec(&clock);")]
        #[doc = concat!("assert_eq!(", stringify!($name), "::read::<Clock>(&bytes)?, clock);")]
        /// # Ok::<(), stridewise::Error>(())
        /// ```
        #[derive(Clone, Copy, Debug)]
        pub struct $name;

        impl Sealed for $name {}

        impl Packing for $name {
            const RULES: RuleSet = RuleSet::$name;
            type Bool = $bool;
            type Element<V: Lanes> = $element;
        }

        impl Rules for $name {}

        impl $name {
            /// The offsets, sizes and strides of `T`.
            pub const fn layout<T: Gpu<Self> + ?Sized>() -> &'static Layout<'static> {
                layout_of::<Self, T>()
            }

            /// The offset of the field `name`.
            ///
            /// # Panics
            ///
            /// If `T` has no such field; in a constant, that is a compile error.
            #[track_caller]
            pub const fn offset_of<T: Gpu<Self> + ?Sized>(name: &str) -> u64 {
                offset_of(layout_of::<Self, T>(), name)
            }

            /// The runtime array of `T`, whose methods return errors where those here panic.
            #[inline]
            pub const fn runtime_array<T: Gpu<Self> + ?Sized>() -> RuntimeArray {
                runtime_array_of::<Self, T>()
            }

            /// The shader's `.length()` when `range` bytes are bound.
            ///
            /// # Panics
            ///
            /// On `u64::MAX`, which is `VK_WHOLE_SIZE`: use `BoundRange::whole` for that. Also if
            /// the length does not fit in a `usize`.
            #[inline]
            #[track_caller]
            pub const fn len_for_range<T: Gpu<Self> + ?Sized>(range: u64) -> usize {
                len_for_range(runtime_array_of::<Self, T>(), range)
            }

            /// The bytes to bind for the shader to see `len` elements.
            ///
            /// # Panics
            ///
            /// If that overflows 64 bits.
            #[inline]
            #[track_caller]
            pub const fn range_for_len<T: Gpu<Self> + ?Sized>(len: usize) -> u64 {
                or_raise(runtime_array_of::<Self, T>().range_for_len(len as u64))
            }

            /// The bytes of `T` to push, without the padding that a bound buffer needs.
            pub const fn push_constant_range<T: Gpu<Self>>() -> Range<u32> {
                const {
                    match layout_of::<Self, T>().push_constant_range() {
                        Some(range) => range,
                        None => panic!("push constants have a fixed size below 4 GiB"),
                    }
                }
            }

            /// WebGPU's minimum binding size. It has room for one element of a runtime array and
            /// is rounded up, so pass it to `len_for_range` for the least length a shader can see.
            pub const fn min_binding_size<T: Gpu<Self> + ?Sized>() -> u64 {
                const { or_raise(layout_of::<Self, T>().min_binding_size()) }
            }

            byte_functions!(pub);
        }
    };
}

rule_set! {
    /// GLSL's default for storage blocks and push constants, and the layout of all WGSL buffers.
    Std430, bool: u32, element: V::Aligned
}
rule_set! {
    /// GLSL's default for uniform blocks: arrays, matrices and structs align to 16 bytes.
    Std140, bool: u32, element: V::Row
}
rule_set! {
    /// `GL_EXT_scalar_block_layout`: everything aligns as its components do.
    Scalar, bool: u32, element: V
}
rule_set! {
    /// Direct3D constant buffers: a vector may not cross a 16-byte row.
    Cbuffer, bool: u32, element: V::Row
}
rule_set! {
    /// The Metal Shading Language: a `float3` takes 16 bytes and a `bool` one.
    Metal, bool: u8, element: V::Aligned
}

#[inline]
#[track_caller]
const fn len_for_range(array: RuntimeArray, range: u64) -> usize {
    let len = or_raise(array.len_for_range(range));
    if len > usize::MAX as u64 {
        message!(
            "a range of ",
            range,
            " bytes holds ",
            len,
            " elements, more than a usize can count"
        )
        .raise();
    }
    len as usize
}

#[track_caller]
const fn offset_of(layout: &Layout<'_>, name: &str) -> u64 {
    match Member::position(layout.members(), name) {
        Some(index) => layout.members()[index].offset,
        None => message!("`", layout.glsl_name(), "` has no field `", name, "`").raise(),
    }
}

#[inline]
#[track_caller]
const fn or_raise(result: Result<u64, LayoutError>) -> u64 {
    match result {
        Ok(value) => value,
        Err(error) => error.raise(),
    }
}

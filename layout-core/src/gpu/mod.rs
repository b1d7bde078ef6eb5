//! The two traits that the derives implement.
#![allow(unsafe_code)]

mod fields;
mod forms;
pub mod index;
pub mod members;
mod probe;

use alloc::string::String;
use alloc::vec::Vec;
use core::mem::MaybeUninit;

use bytemuck::Pod;

use self::fields::Own;
pub(crate) use self::fields::write_unaligned;
pub use self::fields::{Fold, Places, write_default, write_zeros};
pub use self::forms::{
    AsMatrix, AsVector, Choice, Chosen, Flat, Inferred, Inherited, Natural, PaddedColumns,
};
pub use self::probe::{Fallback, Probe};
use crate::compare::{Declared, Pointee};
use crate::layout::Layout;
use crate::out::Out;
use crate::packing::Packing;
use crate::shape::{self, Fields, Shape, Targets};

/// A type that has a layout under the rule set `R`, and can be written to a buffer.
///
/// Derive it with `#[derive(Std430)]` and its siblings, or use [`impl_vector!`](crate::impl_vector)
/// and [`impl_matrix!`](crate::impl_matrix). `Form` carries a field's attributes; leave it out.
///
/// # Safety
///
/// It is not to be implemented by hand. The hidden `SHAPE` must describe the memory of `Self`, and
/// the size and alignment of `Mirror`, truly: bulk copies and mirrors rely on it. And `encode`
/// must let a panic pass.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no GPU layout under `{R}`",
    label = "no GPU layout",
    note = "fields can be fixed-width numbers, `bool`, vectors, matrices, arrays, and types that \
            derive `{R}`; leave others out with `#[layout(skip)]`",
    note = "a math library needs its feature, such as `glam` for glam 0.34 and `glam-033` for \
            0.33, or else `adapter!`; and `vector`, `matrix` and `row_major` must fit the field's type"
)]
pub unsafe trait Gpu<R: Packing, Form = Natural> {
    /// The value as plain bytes in a mirror's field. For a runtime array, one element.
    type Mirror: Pod;
    /// The value as plain bytes in a mirror's array, padded to the stride.
    type Element: Pod;

    #[doc(hidden)]
    const SHAPE: &'static Shape;

    /// What a derived struct's shape is made from.
    #[doc(hidden)]
    const FIELDS: &'static Fields = Fields::NONE;

    /// Whether its own shader check fails the build.
    #[doc(hidden)]
    const IS_REFUTED: bool = false;

    /// What the `Pointer`s in it point to.
    #[doc(hidden)]
    const TARGETS: Targets = Targets::None;

    /// The number of elements in the runtime array.
    #[doc(hidden)]
    #[inline]
    fn runtime_len(&self) -> usize {
        0
    }

    /// Appends the value: its layout's size, and then the elements of its runtime array. Only a
    /// derived struct keeps this, and gives `encode_fields` instead.
    #[doc(hidden)]
    #[inline(always)]
    fn encode(&self, out: &mut Out<'_>) {
        fields::encode_struct::<R, Form, Self>(self, out);
    }

    /// Appends each field, after the padding before it.
    #[doc(hidden)]
    fn encode_fields<P: Places>(_this: &Self, _out: &mut Out<'_>) {}
}

/// A [`Gpu`] type that can also be read back. The derives implement it wherever they can.
///
/// # Safety
///
/// It is not to be implemented by hand. The hidden functions must initialise their targets.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from `{R}` bytes",
    label = "can be written, but not read",
    note = "a type that is read owns its fields, and each `skip` field implements `Default`"
)]
pub unsafe trait FromGpu<R: Packing, Form = Natural>: Gpu<R, Form> + Sized {
    /// Reads from the start of `bytes`, whose length and enum values have been checked. A small
    /// type gives this, and any other `decode_to` or `decode_fields`.
    #[doc(hidden)]
    #[inline(always)]
    fn decode(bytes: &[u8]) -> Self {
        let mut value = MaybeUninit::uninit();
        // SAFETY: `decode_to` needs room for a `Self`, which `value` is. `assume_init` needs it
        // initialised, which this trait's contract says `decode_to` does.
        unsafe {
            Self::decode_to(value.as_mut_ptr(), bytes);
            value.assume_init()
        }
    }

    /// As `decode`, straight into its place, so that a large value never is on the stack.
    ///
    /// # Safety
    ///
    /// `target` must be valid for writes of a `Self`. It need not be aligned.
    #[doc(hidden)]
    #[inline(always)]
    unsafe fn decode_to(target: *mut Self, bytes: &[u8]) {
        // SAFETY: both calls need `target` to be valid for writes of a `Self`, which the caller
        // promises.
        unsafe {
            if const { Self::FIELDS.is_of_a_struct() } {
                Self::decode_fields::<Own<Self, R, Form>, false>(target, bytes);
            } else {
                write_unaligned(target, Self::decode(bytes));
            }
        }
    }

    /// As `decode`, keeping allocations and skipped fields.
    #[doc(hidden)]
    #[inline(always)]
    fn decode_into(&mut self, bytes: &[u8]) {
        if const { Self::FIELDS.is_of_a_struct() } {
            // SAFETY: an update needs an aligned target that holds a value, and `&mut self` is one.
            unsafe { Self::decode_fields::<Own<Self, R, Form>, true>(self, bytes) };
        } else {
            *self = Self::decode(bytes);
        }
    }

    /// Reads each field, and unless it `IS_UPDATE`, fills in the skipped ones.
    ///
    /// # Safety
    ///
    /// As for `decode_to`. If it `IS_UPDATE`, `target` must hold a value, and be aligned unless the
    /// places say that it is packed.
    #[doc(hidden)]
    unsafe fn decode_fields<P: Places, const IS_UPDATE: bool>(_target: *mut Self, _bytes: &[u8]) {
        unreachable!("only a derived struct has fields")
    }
}

/// The layout of `T` under `R`, for code that is generic over the rule set.
///
/// A plain array whose bytes depend on whether it means a vector does not build:
///
/// ```compile_fail,E0080
/// stridewise_core::layout_of::<stridewise_core::Std430, [[f32; 3]]>();
/// ```
pub const fn layout_of<R: Packing, T: Gpu<R> + ?Sized>() -> &'static Layout<'static> {
    const { T::SHAPE.standalone(R::RULES).layout }
}

/// The runtime array of `T`. A type that has none does not build.
#[inline]
pub(crate) const fn runtime_array_of<R: Packing, T: Gpu<R> + ?Sized>() -> crate::layout::RuntimeArray
{
    const {
        let layout = layout_of::<R, T>();
        match layout.runtime_array() {
            Some(array) => array,
            None => message!("`", layout.glsl_name(), "` has no runtime array").raise(),
        }
    }
}

/// The text of each difference between `T` and a shader's declarations, as the derive finds them.
pub fn differences<R: Packing, T: Gpu<R> + ?Sized>(
    declared: &[Declared<'_>],
    pointees: &[Pointee<'_>],
) -> Vec<String> {
    let shape = const { shape::checkable(R::RULES, T::SHAPE) };
    shape::differences((R::RULES, shape, T::TARGETS), declared, pointees)
}

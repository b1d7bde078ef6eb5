//! The two traits that the derives implement.

use alloc::boxed::Box;

use bytemuck::Pod;

use crate::Rules;
use crate::bytes::Out;
use crate::layout::Layout;
use crate::shape::Shape;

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
    note = "a math library needs its feature (`glam` is glam 0.34; other versions need `adapter!`), \
            and `vector`, `matrix` and `row_major` must fit the field's type"
)]
#[allow(unsafe_code)]
pub unsafe trait Gpu<R: Rules, Form = Natural> {
    /// The value as plain bytes in a mirror's field. For a runtime array, one element.
    type Mirror: Pod;
    /// The value as plain bytes in a mirror's array, padded to the stride.
    type Element: Pod;

    #[doc(hidden)]
    const SHAPE: &'static Shape;

    /// The number of elements in the runtime array.
    #[doc(hidden)]
    #[inline]
    fn runtime_len(&self) -> usize {
        0
    }

    /// Appends the value: its layout's size, and then the elements of its runtime array.
    #[doc(hidden)]
    fn encode(&self, out: &mut Out<'_>);
}

/// A [`Gpu`] type that can also be read back. The derives implement it wherever they can.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read from `{R}` bytes",
    label = "can be written, but not read",
    note = "a type that is read owns its fields, and each `skip` field implements `Default`"
)]
pub trait FromGpu<R: Rules, Form = Natural>: Gpu<R, Form> + Sized {
    /// Reads from the start of `bytes`, whose length and enum values have been checked.
    #[doc(hidden)]
    fn decode(bytes: &[u8]) -> Self;

    /// As `decode`, keeping allocations and skipped fields.
    #[doc(hidden)]
    #[inline]
    fn decode_into(&mut self, bytes: &[u8]) {
        *self = Self::decode(bytes);
    }

    /// As `decode`. Arrays override it to stay off the stack.
    #[doc(hidden)]
    #[inline]
    fn decode_boxed(bytes: &[u8]) -> Box<Self> {
        Box::new(Self::decode(bytes))
    }
}

/// The layout of `T` under `R`, for code that is generic over the rule set.
///
/// A plain array whose bytes depend on whether it means a vector does not build:
///
/// ```compile_fail,E0080
/// stridewise_core::layout_of::<stridewise_core::Std430, [[f32; 3]]>();
/// ```
pub const fn layout_of<R: Rules, T: Gpu<R> + ?Sized>() -> &'static Layout<'static> {
    const { &T::SHAPE.standalone().layout }
}

/// A field that is what its type says.
pub struct Natural<const ROW_MAJOR: bool = false>;

/// A field whose innermost arrays are vectors.
pub struct AsVector;

/// A field whose two innermost array dimensions are the columns of a matrix.
pub struct AsMatrix<const ROW_MAJOR: bool>;

/// A matrix of three rows, whose columns are arrays of four.
pub struct PaddedColumns<const ROW_MAJOR: bool>;

/// A form that every array passes on to its elements.
pub trait Inherited {}

impl<const ROW_MAJOR: bool> Inherited for Natural<ROW_MAJOR> {}

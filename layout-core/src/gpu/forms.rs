//! A field's attributes as types, which choose among the impls of `Gpu` for the field's type.

use crate::shape::forms;

/// A field that is what its type says.
pub struct Natural<const ROW_MAJOR: bool = false>;

/// A field whose innermost arrays are vectors.
pub struct AsVector;

/// A field whose two innermost array dimensions are the columns of a matrix.
pub struct AsMatrix<const ROW_MAJOR: bool>;

/// A matrix of three rows, whose columns are arrays of four.
pub struct PaddedColumns<const ROW_MAJOR: bool>;

/// A field whose innermost arrays are square matrices, column after column.
pub struct Flat<const ROW_MAJOR: bool>;

/// A form that every array passes on to its elements.
pub trait Inherited {}

impl<const ROW_MAJOR: bool> Inherited for Natural<ROW_MAJOR> {}

/// What `shape::form` chose for a field.
pub struct Choice<const CHOSEN: u8>;

/// Turns a [`Choice`] into a form, given the field's own and the struct's adapter.
pub trait Chosen<Own, Adapter> {
    /// The form.
    type Form;
}

/// The form that [`Shape::form`](crate::shape::Shape::form) chose.
pub type Inferred<const CHOSEN: u8> = <Choice<CHOSEN> as Chosen<Natural, ()>>::Form;

macro_rules! choices {
    ($($chosen:ident => $form:ty,)+) => {$(
        impl<Own, Adapter> Chosen<Own, Adapter> for Choice<{ forms::$chosen }> {
            type Form = $form;
        }
    )+};
}

choices! {
    OWN => Own,
    ADAPTER => Adapter,
    VECTOR => AsVector,
    MATRIX => AsMatrix<false>,
    ROW_MAJOR => AsMatrix<true>,
    FLAT => Flat<false>,
    FLAT_ROW_MAJOR => Flat<true>,
    PADDED => PaddedColumns<false>,
    PADDED_ROW_MAJOR => PaddedColumns<true>,
}

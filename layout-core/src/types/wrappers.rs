//! What the field attributes say, as types, for values that are written alone.

use super::Lane;
use crate::gpu::Natural;
use crate::out::Out;
use crate::packing::Packing;
use crate::shape::Shape;
use crate::{FromGpu, Gpu};

/// A plain array that is a vector: `Vector([1.0_f32, 2.0, 3.0])` is a `vec3`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Vector<S, const N: usize>(pub [S; N]);

/// Plain arrays that are the columns of a matrix.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Matrix<S, const COLUMNS: usize, const ROWS: usize>(pub [[S; ROWS]; COLUMNS]);

/// A matrix, or an array of them, that is stored row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct RowMajor<M>(pub M);

// Both are transparent, so their memory is the array's.
library_vector!([S: Lane, const N: usize] Vector<S, N> as [S; N], in_columns(size_of::<Self>(), 0), |vector| vector.0, Vector);
library_matrix!(
    [S: Lane, const COLUMNS: usize, const ROWS: usize] Matrix<S, COLUMNS, ROWS> as [[S; ROWS]; COLUMNS],
    in_columns(size_of::<Self>(), size_of::<[S; ROWS]>()),
    |matrix| matrix.0,
    Matrix
);

// SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. The wrapper is
// transparent and has the mirror of `M`, so the shape of `M` is.
#[diagnostic::do_not_recommend]
unsafe impl<R: Packing, M: Gpu<R, Natural<true>>> Gpu<R> for RowMajor<M> {
    type Mirror = M::Mirror;
    type Element = M::Element;
    const SHAPE: &'static Shape = M::SHAPE;

    #[inline]
    fn runtime_len(&self) -> usize {
        self.0.runtime_len()
    }

    #[inline]
    fn encode(&self, out: &mut Out<'_>) {
        self.0.encode(out);
    }
}

// SAFETY: `FromGpu` needs `decode_to` to initialise its target. It initialises the `M`, which is
// all of it.
#[diagnostic::do_not_recommend]
unsafe impl<R: Packing, M: FromGpu<R, Natural<true>>> FromGpu<R> for RowMajor<M> {
    #[inline]
    unsafe fn decode_to(target: *mut Self, bytes: &[u8]) {
        // SAFETY: the call needs room for an `M`. The caller gives room for the wrapper, which is
        // transparent.
        unsafe { M::decode_to(target.cast(), bytes) }
    }

    #[inline]
    fn decode_into(&mut self, bytes: &[u8]) {
        self.0.decode_into(bytes);
    }
}

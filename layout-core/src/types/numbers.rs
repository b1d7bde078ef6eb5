//! Scalars, and plain arrays as vectors and matrices. Every math library converts to these.

use super::Lane;
use crate::gpu::{AsMatrix, AsVector};
use crate::layout::{Kind, Layout, LayoutError, Matrix};
use crate::out::Out;
use crate::packing::Lanes;
use crate::packing::Packing;
use crate::shape::{Access, Shape};
use crate::{FromGpu, Gpu};

pub(super) const fn shape<R: Packing, S: Lane, Mirror>(
    layout: &'static Result<Layout<'static>, LayoutError>,
) -> Shape {
    let is_stored_so = size_of::<S::Stored<R>>() as u64 == R::RULES.component_size(S::COMPONENT);
    let narrow_bool = const {
        &Err(LayoutError::Unsupported { rules: R::RULES, what: "four-byte bool; use `bool`" })
    };
    let access = if S::ACCEPTS_ANY_BITS { Access::ReadWrite } else { Access::Write };
    Shape::numbers::<S, Mirror>(if is_stored_so { layout } else { narrow_bool }, access)
}

/// The `N` lanes at `offset`.
#[inline(always)]
pub(super) fn load<R: Packing, S: Lane, const N: usize>(bytes: &[u8], offset: usize) -> [S; N] {
    let bytes = &bytes[offset..offset + N * size_of::<S::Stored<R>>()];
    S::load::<R, N>(bytemuck::pod_read_unaligned(bytes))
}

macro_rules! scalar {
    ($lane:ty) => {
        // SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. The
        // shape describes one lane, which the value is, and measures the mirror.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing> $crate::Gpu<R> for $lane {
            type Mirror = <Self as Lane>::Stored<R>;
            type Element = R::Element<Self::Mirror>;
            const SHAPE: &'static $crate::shape::Shape =
                &super::numbers::shape::<R, Self, Self::Mirror>(&R::RULES.scalar(Self::COMPONENT));

            #[inline(always)]
            fn encode(&self, out: &mut $crate::out::Out<'_>) {
                out.put(Self::store::<R, 1>([*self]));
            }
        }

        // SAFETY: `FromGpu` needs `decode_to` to initialise its target. The default one writes the
        // whole value that this `decode` returns.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing> $crate::FromGpu<R> for $lane {
            #[inline(always)]
            fn decode(bytes: &[u8]) -> Self {
                super::numbers::load::<R, Self, 1>(bytes, 0)[0]
            }
        }
    };
}
pub(super) use scalar;

// SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. The shape
// describes `N` lanes in a row, which an array is, and measures the mirror.
#[diagnostic::do_not_recommend]
unsafe impl<R: Packing, S: Lane, const N: usize> Gpu<R, AsVector> for [S; N]
where
    [S::Stored<R>; N]: Lanes,
{
    type Mirror = [S::Stored<R>; N];
    type Element = R::Element<Self::Mirror>;
    const SHAPE: &'static Shape =
        &shape::<R, S, Self::Mirror>(&R::RULES.vector(S::COMPONENT, N as u64));

    #[inline(always)]
    fn encode(&self, out: &mut Out<'_>) {
        out.put(S::store::<R, N>(*self));
        out.zeros(
            const {
                (<Self as Gpu<R, AsVector>>::SHAPE.layout.size as usize)
                    .saturating_sub(size_of::<Self::Mirror>())
            },
        );
    }
}

// SAFETY: `FromGpu` needs `decode_to` to initialise its target. The default one writes the whole
// value that this `decode` returns.
#[diagnostic::do_not_recommend]
unsafe impl<R: Packing, S: Lane, const N: usize> FromGpu<R, AsVector> for [S; N]
where
    [S::Stored<R>; N]: Lanes,
{
    #[inline(always)]
    fn decode(bytes: &[u8]) -> Self {
        load::<R, S, N>(bytes, 0)
    }
}

const fn matrix_stride(shape: &Shape) -> usize {
    if let Kind::Matrix { stride, .. } = shape.layout.kind { stride as usize } else { 0 }
}

#[inline(always)]
fn transposed<S: Copy, const A: usize, const B: usize>(matrix: [[S; A]; B]) -> [[S; B]; A] {
    let mut result = [[matrix[0][0]; B]; A];
    let mut index = 0;
    while index < A * B {
        result[index / B][index % B] = matrix[index % B][index / B];
        index += 1;
    }
    result
}

/// `[[S; ROWS]; COLUMNS]`, stored as `$count` vectors of `$len`. `$turn` converts either way.
macro_rules! matrix {
    ($row_major:literal, $count:ident vectors of $len:ident, $turn:path) => {
        // SAFETY: `Gpu` needs a shape that is true of the type's memory and of its mirror. The
        // shape describes columns in a row, which an array of them is, and the mirror is the stored
        // vectors, padded.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing, S: Lane, const ROWS: usize, const COLUMNS: usize>
            Gpu<R, AsMatrix<$row_major>> for [[S; ROWS]; COLUMNS]
        where
            [S::Stored<R>; $len]: Lanes,
        {
            type Mirror = [R::Element<[S::Stored<R>; $len]>; $count];
            type Element = Self::Mirror;
            const SHAPE: &'static Shape = &shape::<R, S, Self::Mirror>(&R::RULES.matrix(Matrix {
                component: S::COMPONENT,
                columns: COLUMNS as u64,
                rows: ROWS as u64,
                row_major: $row_major,
            }));

            #[inline(always)]
            fn encode(&self, out: &mut Out<'_>) {
                let stride = const { matrix_stride(<Self as Gpu<R, AsMatrix<$row_major>>>::SHAPE) };
                let size =
                    const { <Self as Gpu<R, AsMatrix<$row_major>>>::SHAPE.layout.size as usize };
                let (vectors, mut vector) = ($turn(*self), 0);
                while vector < $count {
                    out.put(S::store::<R, $len>(vectors[vector]));
                    let room = if vector + 1 < $count { stride } else { size - vector * stride };
                    out.zeros(room - $len * size_of::<S::Stored<R>>());
                    vector += 1;
                }
            }
        }

        // SAFETY: `FromGpu` needs `decode_to` to initialise its target. The default one writes the
        // whole value that this `decode` returns.
        #[diagnostic::do_not_recommend]
        unsafe impl<R: Packing, S: Lane, const ROWS: usize, const COLUMNS: usize>
            FromGpu<R, AsMatrix<$row_major>> for [[S; ROWS]; COLUMNS]
        where
            [S::Stored<R>; $len]: Lanes,
        {
            #[inline(always)]
            fn decode(bytes: &[u8]) -> Self {
                let stride = const { matrix_stride(<Self as Gpu<R, AsMatrix<$row_major>>>::SHAPE) };
                let (mut vectors, mut vector) = ([load::<R, S, $len>(bytes, 0); $count], 1);
                while vector < $count {
                    vectors[vector] = load::<R, S, $len>(bytes, vector * stride);
                    vector += 1;
                }
                $turn(vectors)
            }
        }
    };
}

matrix!(false, COLUMNS vectors of ROWS, core::convert::identity);
matrix!(true, ROWS vectors of COLUMNS, transposed);

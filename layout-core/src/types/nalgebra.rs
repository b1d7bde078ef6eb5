//! nalgebra's fixed-size vectors, points, quaternions and matrices. All are `repr(C)` around an
//! `ArrayStorage`, which is the array of columns.

use nalgebra::{ArrayStorage, Point, Quaternion, SMatrix, SVector, Scalar, UnitQuaternion};

use super::Lane;

library_vector!(
    [S: Lane + Scalar, const N: usize] SVector<S, N> as [S; N],
    in_columns(size_of::<Self>(), 0),
    |vector| vector.data.0[0],
    Into::into
);
library_vector!(
    [S: Lane + Scalar, const N: usize] Point<S, N> as [S; N],
    in_columns(size_of::<Self>(), 0),
    |point| point.coords.data.0[0],
    Into::into
);
library_vector!(
    [S: Lane + Scalar] Quaternion<S> as [S; 4],
    in_columns(size_of::<Self>(), 0),
    |quaternion| quaternion.coords.data.0[0],
    Into::into
);
library_vector!(
    [S: Lane + Scalar] UnitQuaternion<S> as [S; 4],
    indirect(),
    |rotation| rotation.as_ref().coords.data.0[0],
    |lanes| UnitQuaternion::new_unchecked(lanes.into())
);

macro_rules! matrices {
    ($($columns:literal)+) => {$(
        library_matrix!(
            [S: Lane + Scalar, const ROWS: usize] SMatrix<S, ROWS, $columns> as [[S; ROWS]; $columns],
            in_columns(size_of::<Self>(), size_of::<[S; ROWS]>()),
            |matrix| matrix.data.0,
            |columns| SMatrix::from_array_storage(ArrayStorage(columns))
        );
    )+};
}

matrices!(2 3 4);

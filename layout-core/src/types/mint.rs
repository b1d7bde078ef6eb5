//! mint's vectors, points, quaternions and matrices. All are `repr(C)` structs of their components.

use super::Lane;

macro_rules! vectors {
    ($($name:ident $len:literal),+) => {$(
        library_vector!(
            [S: Lane] mint::$name<S> as [S; $len],
            in_columns(size_of::<Self>(), 0),
            |vector| (*vector).into(),
            Into::into
        );
    )+};
}

vectors!(Vector2 2, Vector3 3, Vector4 4, Point2 2, Point3 3, Quaternion 4);

/// mint names a matrix by its rows, then its columns. A `RowMatrix` is the same matrix held row
/// by row in Rust; only `row_major` changes how the GPU holds it.
macro_rules! matrices {
    ($($by_column:ident $by_row:ident $rows:literal x $columns:literal),+) => {$(
        library_matrix!(
            [S: Lane] mint::$by_column<S> as [[S; $rows]; $columns],
            in_columns(size_of::<Self>(), size_of::<[S; $rows]>()),
            |matrix| (*matrix).into(),
            Into::into
        );
        library_matrix!(
            [S: Lane] mint::$by_row<S> as [[S; $rows]; $columns],
            indirect(),
            |matrix| mint::$by_column::from(*matrix).into(),
            |columns| mint::$by_column::from(columns).into()
        );
    )+};
}

matrices!(
    ColumnMatrix2 RowMatrix2 2 x 2, ColumnMatrix2x3 RowMatrix2x3 2 x 3, ColumnMatrix2x4 RowMatrix2x4 2 x 4,
    ColumnMatrix3x2 RowMatrix3x2 3 x 2, ColumnMatrix3 RowMatrix3 3 x 3, ColumnMatrix3x4 RowMatrix3x4 3 x 4,
    ColumnMatrix4x2 RowMatrix4x2 4 x 2, ColumnMatrix4x3 RowMatrix4x3 4 x 3, ColumnMatrix4 RowMatrix4 4 x 4
);

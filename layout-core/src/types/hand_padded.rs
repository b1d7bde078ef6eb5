//! The other ways that hand-padded structs spell a matrix. All hold their columns in order.

use core::array::from_fn;

use super::Lane;

/// A vector type, an array of which may be a matrix.
pub trait Column: Sized {
    /// Its components, as a plain array.
    type Lanes;

    /// To its components.
    fn to_lanes(&self) -> Self::Lanes;
    /// From its components.
    fn from_lanes(lanes: Self::Lanes) -> Self;
}

macro_rules! flat {
    ($($form:ident $lane:ty: $columns:literal of $rows:literal in $room:literal;)+) => {$(
        library_matrix!(
            $form [] [$lane; $columns * $room] as [[$lane; $rows]; $columns],
            in_arrays(size_of::<Self>(), size_of::<[$lane; $room]>()),
            |flat| from_fn(|column| from_fn(|row| flat[column * $room + row])),
            |columns| from_fn(|index| columns[index / $room].get(index % $room).copied().unwrap_or_default())
        );
    )+};
}

macro_rules! flat_floats {
    ($($lane:ty),+) => {$(
        flat! {
            AsMatrix $lane: 2 of 2 in 2;
            AsMatrix $lane: 3 of 3 in 3;
            AsMatrix $lane: 4 of 4 in 4;
            PaddedColumns $lane: 3 of 3 in 4;
            Flat $lane: 2 of 2 in 2;
            Flat $lane: 3 of 3 in 3;
            Flat $lane: 4 of 4 in 4;
            Flat $lane: 3 of 3 in 4;
        }
    )+};
}

flat_floats!(f32, f64, super::F16);
#[cfg(feature = "half")]
flat_floats!(half::f16);

library_matrix!(
    PaddedColumns [S: Lane + Default, const COLUMNS: usize] [[S; 4]; COLUMNS] as [[S; 3]; COLUMNS],
    in_arrays(size_of::<Self>(), size_of::<[S; 4]>()),
    |columns| columns.map(|[x, y, z, _]| [x, y, z]),
    |columns| columns.map(|[x, y, z]| [x, y, z, S::default()])
);

library_matrix!(
    AsMatrix [V: Column + crate::Gpu<R>, const COLUMNS: usize] [V; COLUMNS] as [V::Lanes; COLUMNS],
    of_columns(V::SHAPE),
    |columns| columns.each_ref().map(V::to_lanes),
    |columns| columns.map(V::from_lanes)
);

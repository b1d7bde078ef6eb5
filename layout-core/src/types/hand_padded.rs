//! The other ways that hand-padded structs spell a matrix. Both hold their columns in order.

use core::array::from_fn;

use super::Lane;

macro_rules! flat {
    ($($side:literal)+) => {$(
        library_matrix!(
            AsMatrix [S: Lane] [S; $side * $side] as [[S; $side]; $side],
            in_columns(size_of::<Self>(), size_of::<[S; $side]>()),
            |flat| from_fn(|column| from_fn(|row| flat[column * $side + row])),
            |columns| from_fn(|index| columns[index / $side][index % $side])
        );
    )+};
}

flat!(2 3 4);

library_matrix!(
    PaddedColumns [S: Lane + Default, const COLUMNS: usize] [[S; 4]; COLUMNS] as [[S; 3]; COLUMNS],
    in_columns(size_of::<Self>(), size_of::<[S; 4]>()),
    |columns| columns.map(|[x, y, z, _]| [x, y, z]),
    |columns| columns.map(|[x, y, z]| [x, y, z, S::default()])
);

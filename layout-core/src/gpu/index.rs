//! Numbers as types. rustc checks each const argument as a body of its own, even a literal, and
//! generated code has several for each field. A type alias costs it far less.

/// The number `N`.
pub struct Nth<const N: usize>;

/// An [`Nth`].
pub trait Index {
    /// Its number.
    const VALUE: usize;
}

impl<const N: usize> Index for Nth<N> {
    const VALUE: usize = N;
}

macro_rules! aliases {
    ($($name:ident $value:literal)+) => {
        $(#[allow(missing_docs)] pub type $name = Nth<$value>;)+
        /// How many numbers have an alias.
        pub const ALIASES: usize = [$($value),+].len();
    };
}

aliases!(
    N0 0 N1 1 N2 2 N3 3 N4 4 N5 5 N6 6 N7 7 N8 8 N9 9 N10 10 N11 11 N12 12 N13 13 N14 14 N15 15
    N16 16 N17 17 N18 18 N19 19 N20 20 N21 21 N22 22 N23 23
);

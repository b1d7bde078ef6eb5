//! Numbers and vectors as a buffer holds them, with the padding of their array strides.
#![allow(unsafe_code)]

use core::fmt;
use core::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};

/// A number as it lies in a buffer, with the forms that pad 1 to 4 of it to whole 16-byte rows.
pub trait Stored: Pod {
    #[doc(hidden)]
    type Row1: Pod;
    #[doc(hidden)]
    type Row2: Pod;
    #[doc(hidden)]
    type Row3: Pod;
    #[doc(hidden)]
    type Row4: Pod;
}

/// A stored scalar or vector, and its two padded forms. Types cannot be computed from the rules'
/// const functions, so `Shape::array` checks each form's size against the stride.
pub trait Lanes: Pod {
    /// The type of each component.
    type Lane: Pod;
    /// Padded to a power of two.
    type Aligned: Pod;
    /// Padded to whole 16-byte rows.
    type Row: Pod;
}

impl<S: Stored> Lanes for S {
    type Lane = S;
    type Aligned = S;
    type Row = S::Row1;
}

impl<S: Stored> Lanes for [S; 2] {
    type Lane = S;
    type Aligned = Self;
    type Row = S::Row2;
}

impl<S: Stored> Lanes for [S; 3] {
    type Lane = S;
    type Aligned = Padded<Self, 1>;
    type Row = S::Row3;
}

impl<S: Stored> Lanes for [S; 4] {
    type Lane = S;
    type Aligned = Self;
    type Row = S::Row4;
}

/// A scalar or vector in a mirror's array, followed by the `PAD` components that fill its stride.
/// It dereferences to the value.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Padded<V: Lanes, const PAD: usize> {
    /// The scalar or vector.
    pub value: V,
    padding: [V::Lane; PAD],
}

// SAFETY: `Zeroable` and `Pod` need a type with no gap and no invalid value. `Lanes` is only
// implemented for a number and arrays of it, with `Lane` that number, so the struct is one run of
// `Pod` numbers.
unsafe impl<V: Lanes, const PAD: usize> Zeroable for Padded<V, PAD> {}
// SAFETY: as above.
unsafe impl<V: Lanes, const PAD: usize> Pod for Padded<V, PAD> {}

impl<V: Lanes, const PAD: usize> From<V> for Padded<V, PAD> {
    fn from(value: V) -> Self {
        Self { value, padding: Zeroable::zeroed() }
    }
}

impl<V: Lanes, const PAD: usize> Deref for Padded<V, PAD> {
    type Target = V;

    fn deref(&self) -> &V {
        &self.value
    }
}

impl<V: Lanes, const PAD: usize> DerefMut for Padded<V, PAD> {
    fn deref_mut(&mut self) -> &mut V {
        &mut self.value
    }
}

impl<V: Lanes + PartialEq, const PAD: usize> PartialEq for Padded<V, PAD> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<V: Lanes + PartialEq, const PAD: usize> PartialEq<V> for Padded<V, PAD> {
    fn eq(&self, other: &V) -> bool {
        self.value == *other
    }
}

impl<V: Lanes + fmt::Debug, const PAD: usize> fmt::Debug for Padded<V, PAD> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(formatter)
    }
}

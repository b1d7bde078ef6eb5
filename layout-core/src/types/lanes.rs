//! The numbers that scalars, vectors and matrices are made of.

use bytemuck::{Pod, Zeroable};

use crate::layout::Component;
use crate::{Padded, Rules};

macro_rules! transparent {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $inner);

        // SAFETY: a transparent integer.
        unsafe impl Zeroable for $name {}
        // SAFETY: a transparent integer.
        unsafe impl Pod for $name {}
    };
}

transparent! {
    /// The bits of a 16-bit float, for code that only passes them on. The `half` feature adds
    /// `half::f16`, which also has arithmetic.
    F16(u16)
}
transparent! {
    /// A buffer's device address: a `buffer_reference` in GLSL, a pointer in Slang.
    DeviceAddress(u64)
}
transparent! {
    /// A shader's `bool` in its own four bytes, for `#[layout(exact)]` structs.
    Bool32(u32)
}

impl From<bool> for Bool32 {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl From<Bool32> for bool {
    fn from(value: Bool32) -> Self {
        value.0 != 0
    }
}

/// A Rust type for one component.
pub trait Lane: Copy {
    /// What the shader calls it.
    const COMPONENT: Component;
    /// Whether all bit patterns are values.
    const ACCEPTS_ANY_BITS: bool;
    /// Its bytes on the GPU.
    type Stored<R: Rules>: Stored;

    /// To the GPU's form. It takes a whole vector, which debug builds then move at once.
    fn store<R: Rules, const N: usize>(lanes: [Self; N]) -> [Self::Stored<R>; N];
    /// From the GPU's form.
    fn load<R: Rules, const N: usize>(stored: [Self::Stored<R>; N]) -> [Self; N];
}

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

macro_rules! padded {
    ($value:ty, 0) => { $value };
    ($value:ty, $pad:tt) => { Padded<$value, $pad> };
}

macro_rules! numbers {
    (row padding [$one:tt, $two:tt, $three:tt, $four:tt] for $($number:ty => $component:ident),+) => {$(
        impl Stored for $number {
            type Row1 = padded!(Self, $one);
            type Row2 = padded!([Self; 2], $two);
            type Row3 = padded!([Self; 3], $three);
            type Row4 = padded!([Self; 4], $four);
        }

        impl Lane for $number {
            const COMPONENT: Component = Component::$component;
            const ACCEPTS_ANY_BITS: bool = true;
            type Stored<R: Rules> = Self;

            #[inline(always)]
            fn store<R: Rules, const N: usize>(lanes: [Self; N]) -> [Self; N] {
                lanes
            }

            #[inline(always)]
            fn load<R: Rules, const N: usize>(stored: [Self; N]) -> [Self; N] {
                stored
            }
        }

        super::numbers::scalar!($number);
    )+};
}

numbers!(row padding [15, 14, 13, 12] for i8 => I8, u8 => U8);
numbers!(row padding [7, 6, 5, 4] for i16 => I16, u16 => U16, F16 => F16);
#[cfg(feature = "half")]
numbers!(row padding [7, 6, 5, 4] for half::f16 => F16);
numbers!(row padding [3, 2, 1, 0] for i32 => I32, u32 => U32, f32 => F32, Bool32 => Bool);
numbers!(row padding [1, 0, 1, 0] for i64 => I64, u64 => U64, f64 => F64, DeviceAddress => Address);

impl Lane for bool {
    const COMPONENT: Component = Component::Bool;
    const ACCEPTS_ANY_BITS: bool = false;
    type Stored<R: Rules> = R::Bool;

    #[inline(always)]
    fn store<R: Rules, const N: usize>(lanes: [Self; N]) -> [R::Bool; N] {
        lanes.map(Into::into)
    }

    #[inline(always)]
    fn load<R: Rules, const N: usize>(stored: [R::Bool; N]) -> [Self; N] {
        stored.map(|word| word.into() != 0)
    }
}

super::numbers::scalar!(bool);

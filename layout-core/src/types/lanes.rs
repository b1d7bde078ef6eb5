//! The numbers that scalars, vectors and matrices are made of.

use bytemuck::{Pod, Zeroable};

use crate::layout::Component;
use crate::packing::{Packing, Padded, Stored};

macro_rules! transparent {
    ($(#[$doc:meta])* $name:ident($inner:ty)) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(transparent)]
        pub struct $name(pub $inner);

        // SAFETY: zeros must be a valid value, and the type is a transparent integer.
        unsafe impl Zeroable for $name {}
        // SAFETY: any bits must be valid, with no padding, which holds for a transparent integer.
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
    type Stored<R: Packing>: Stored;

    /// To the GPU's form. It takes a whole vector, which debug builds then move at once.
    fn store<R: Packing, const N: usize>(lanes: [Self; N]) -> [Self::Stored<R>; N];
    /// From the GPU's form.
    fn load<R: Packing, const N: usize>(stored: [Self::Stored<R>; N]) -> [Self; N];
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
            type Stored<R: Packing> = Self;

            #[inline(always)]
            fn store<R: Packing, const N: usize>(lanes: [Self; N]) -> [Self; N] {
                lanes
            }

            #[inline(always)]
            fn load<R: Packing, const N: usize>(stored: [Self; N]) -> [Self; N] {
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
    type Stored<R: Packing> = R::Bool;

    #[inline(always)]
    fn store<R: Packing, const N: usize>(lanes: [Self; N]) -> [R::Bool; N] {
        lanes.map(Into::into)
    }

    #[inline(always)]
    fn load<R: Packing, const N: usize>(stored: [R::Bool; N]) -> [Self; N] {
        stored.map(|word| word.into() != 0)
    }
}

super::numbers::scalar!(bool);

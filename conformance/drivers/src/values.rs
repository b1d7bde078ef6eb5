//! Rust values as flat lists of numbers, in the order of their declaration. The lists know no
//! offsets, so the shader's agree with them only if both sides put each number in the same place.

use std::array;

use fastrand::Rng;
use half::f16;
use stridewise::layout::Layout;
use stridewise::prelude::*;
use stridewise::{DeviceAddress, Error, layout_of};

/// A type whose scalars can be drawn at random and listed.
pub trait Numbers {
    /// A value whose runtime array has `len` elements.
    fn draw(rng: &mut Rng, len: usize) -> Self;

    /// Appends the bits of each scalar: sign-extended for integers, 0 or 1 for `bool`.
    fn list(&self, bits: &mut Vec<u64>);
}

macro_rules! scalars {
    ($($type:ty: |$rng:ident| $draw:expr, |$value:ident| $bits:expr;)*) => {$(
        impl Numbers for $type {
            fn draw($rng: &mut Rng, _: usize) -> Self {
                $draw
            }

            fn list(&self, bits: &mut Vec<u64>) {
                let $value = *self;
                bits.push($bits);
            }
        }
    )*};
}

// A float's exponent starts with 01, since a driver may change the bits of a NaN or a subnormal.
scalars! {
    bool: |rng| rng.bool(), |value| value.into();
    u8: |rng| rng.u8(..), |value| value.into();
    u16: |rng| rng.u16(..), |value| value.into();
    u32: |rng| rng.u32(..), |value| value.into();
    u64: |rng| rng.u64(..), |value| value;
    i8: |rng| rng.i8(..), |value| value as u64;
    i16: |rng| rng.i16(..), |value| value as u64;
    i32: |rng| rng.i32(..), |value| value as u64;
    i64: |rng| rng.i64(..), |value| value as u64;
    f16: |rng| f16::from_bits(rng.u16(..) & !(1 << 14) | 1 << 13), |value| value.to_bits().into();
    f32: |rng| f32::from_bits(rng.u32(..) & !(1 << 30) | 1 << 29), |value| value.to_bits().into();
    f64: |rng| f64::from_bits(rng.u64(..) & !(1 << 62) | 1 << 61), |value| value.to_bits();
    DeviceAddress: |rng| DeviceAddress(rng.u64(..)), |value| value.0;
}

impl<T: Numbers, const N: usize> Numbers for [T; N] {
    fn draw(rng: &mut Rng, len: usize) -> Self {
        array::from_fn(|_| T::draw(rng, len))
    }

    fn list(&self, bits: &mut Vec<u64>) {
        list_all(self, bits);
    }
}

impl<T: Numbers> Numbers for Vec<T> {
    fn draw(rng: &mut Rng, len: usize) -> Self {
        (0..len).map(|_| T::draw(rng, len)).collect()
    }

    fn list(&self, bits: &mut Vec<u64>) {
        list_all(self, bits);
    }
}

fn list_all<T: Numbers>(items: &[T], bits: &mut Vec<u64>) {
    for item in items {
        item.list(bits);
    }
}

fn listed(value: &impl Numbers) -> Vec<u64> {
    let mut bits = Vec::new();
    value.list(&mut bits);
    bits
}

/// A random value, as its numbers and as the bytes that we write for it.
pub struct Sample {
    pub numbers: Vec<u64>,
    pub bytes: Vec<u8>,
}

/// One struct under one rule set, without its type.
#[derive(Clone, Copy)]
pub struct Codec {
    pub layout: &'static Layout<'static>,
    pub write: fn(&mut Rng, usize) -> Sample,
    pub read: fn(&[u8]) -> Result<Vec<u64>, Error>,
}

impl Codec {
    /// GLSL's names for the rule sets of [`Codec::all`].
    pub const PACKINGS: [&str; 3] = ["std140", "std430", "scalar"];

    const fn all<T: Numbers + FromGpu<Std140> + FromGpu<Std430> + FromGpu<Scalar>>() -> [Self; 3] {
        [Self::of::<Std140, T>(), Self::of::<Std430, T>(), Self::of::<Scalar, T>()]
    }

    const fn of<R: Rules, T: Numbers + FromGpu<R>>() -> Self {
        Self {
            layout: layout_of::<R, T>(),
            write: |rng, len| {
                let value = T::draw(rng, len);
                Sample { numbers: listed(&value), bytes: R::to_vec(&value) }
            },
            read: |bytes| Ok(listed(&R::read::<T>(bytes)?)),
        }
    }
}

macro_rules! numbers_of {
    ($name:ident { $($field:ident),* }) => {
        impl Numbers for $name {
            fn draw(rng: &mut Rng, len: usize) -> Self {
                Self { $($field: Numbers::draw(rng, len)),* }
            }

            fn list(&self, bits: &mut Vec<u64>) {
                $(self.$field.list(bits);)*
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/structs.rs"));

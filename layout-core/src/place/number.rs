//! One number of any type.

use core::fmt::{self, Debug, Formatter};

use crate::layout::Component;

/// How a number lies in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub component: Component,
    pub size: u64,
}

/// A number from a buffer. `Debug` prints it bare, with as many digits as it takes to be exact.
#[derive(Clone, Copy, PartialEq)]
pub enum Number {
    /// The word of a `bool`. A shader takes any but 0 for true.
    Bool(u32),
    /// A signed integer of any width.
    Int(i64),
    /// An unsigned integer of any width.
    Uint(u64),
    /// A float of 32 bits, or one of 16 bits made wider.
    Float(f32),
    /// A float of 64 bits.
    Double(f64),
    /// A device address.
    Address(u64),
}

impl Format {
    /// The bits at the start of `bytes`.
    #[inline]
    pub fn bits(self, bytes: &[u8]) -> u64 {
        match self.size {
            1 => bytes[0].into(),
            2 => bytemuck::pod_read_unaligned::<u16>(&bytes[..2]).into(),
            4 => bytemuck::pod_read_unaligned::<u32>(&bytes[..4]).into(),
            _ => bytemuck::pod_read_unaligned(&bytes[..8]),
        }
    }

    /// The number that `bits` stand for.
    #[inline]
    pub fn number(self, bits: u64) -> Number {
        match self.component {
            Component::Bool => Number::Bool(bits as u32),
            Component::I8 | Component::I16 | Component::I32 | Component::I64 => {
                Number::Int(self.signed(bits))
            }
            Component::U8 | Component::U16 | Component::U32 | Component::U64 => Number::Uint(bits),
            Component::F16 => Number::Float(widen(bits as u16)),
            Component::F32 => Number::Float(f32::from_bits(bits as u32)),
            Component::F64 => Number::Double(f64::from_bits(bits)),
            Component::Address => Number::Address(bits),
        }
    }

    /// `bits` as a signed integer of this width.
    #[inline]
    pub fn signed(self, bits: u64) -> i64 {
        let unused = 64 - 8 * self.size;
        (bits << unused).cast_signed() >> unused
    }

    /// The number at the start of `bytes`.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> Number {
        self.number(self.bits(bytes))
    }
}

/// The value of a 16-bit float. `half` would add zerocopy and its derive to every build.
#[inline]
fn widen(half: u16) -> f32 {
    const TWO_TO_THE_112: f32 = f32::from_bits((127 + 112) << 23);
    // Moved to an f32's positions, the exponent is too low by the difference of the two biases.
    let moved = u32::from(half & 0x7fff) << 13;
    let magnitude = if half & 0x7c00 == 0x7c00 {
        moved | f32::INFINITY.to_bits()
    } else {
        (f32::from_bits(moved) * TWO_TO_THE_112).to_bits()
    };
    f32::from_bits(magnitude | u32::from(half & 0x8000) << 16)
}

impl Debug for Number {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bool(word @ (0 | 1)) => (word == 1).fmt(formatter),
            Self::Bool(word) => word.fmt(formatter),
            Self::Int(number) => number.fmt(formatter),
            Self::Uint(number) => number.fmt(formatter),
            Self::Float(number) => number.fmt(formatter),
            Self::Double(number) => number.fmt(formatter),
            Self::Address(address) => write!(formatter, "{address:#x}"),
        }
    }
}

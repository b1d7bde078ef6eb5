//! What makes one number look wrong.

use stridewise_core::__private::Format;
use stridewise_core::layout::Component;
use stridewise_core::value::Number;

/// A sign that bytes are not what the shader takes them for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Suspicion {
    /// A float that is not a number.
    Nan,
    /// An infinite float.
    Infinite,
    /// A denormal float, whose bits are those of a small integer.
    IntegerBits,
    /// An integer whose bits are those of an everyday float.
    FloatBits,
    /// A bool other than 0 and 1.
    OddBool,
    /// Padding that is not zero.
    Padding,
}

impl Suspicion {
    pub(super) const ALL: [Self; 6] = [
        Self::Nan,
        Self::Infinite,
        Self::IntegerBits,
        Self::FloatBits,
        Self::OddBool,
        Self::Padding,
    ];

    #[inline]
    pub(super) fn of(format: Format, bits: u64) -> Option<Self> {
        const EVERYDAY: std::ops::Range<f32> = 1e-4..1e7;
        let float = |float: f64, least_normal: u64| match float {
            _ if float.is_nan() => Some(Self::Nan),
            _ if float.is_infinite() => Some(Self::Infinite),
            _ => (1..least_normal).contains(&bits).then_some(Self::IntegerBits),
        };
        match (format.number(bits), format.size) {
            (Number::Float(half), 2) => float(half.into(), 1 << 10),
            (Number::Float(single), _) => float(single.into(), f32::MIN_POSITIVE.to_bits().into()),
            (Number::Double(double), _) => float(double, f64::MIN_POSITIVE.to_bits()),
            (Number::Bool(word), _) => (word > 1).then_some(Self::OddBool),
            (Number::Int(_) | Number::Uint(_), 4) => {
                EVERYDAY.contains(&f32::from_bits(bits as u32).abs()).then_some(Self::FloatBits)
            }
            _ => None,
        }
    }

    /// Sound data has some of these: a seventh of all hashes look like floats, and small halves
    /// are denormal. They count only where nearly all values of a member show them.
    pub(super) fn is_weak(self, format: Format) -> bool {
        self == Self::FloatBits || (self, format.component) == (Self::IntegerBits, Component::F16)
    }
}

/// A float far beyond those that programs compute, as half of all random bits are.
pub fn is_wild(number: Number) -> bool {
    let magnitude = match number {
        Number::Float(float) => f64::from(float).abs(),
        Number::Double(double) => double.abs(),
        _ => return false,
    };
    magnitude != 0.0 && !(1e-20..1e20).contains(&magnitude)
}

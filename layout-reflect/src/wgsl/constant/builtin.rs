//! The built-in functions that a length, a size or a binding may be computed with.

use stridewise_core::layout::Component;

use super::number::{Computed, Number, WRONG_TYPES};

const UNKNOWN: &str = "is not a built-in function that is evaluated with these arguments";

/// A function of scalars, which applies to each component of vectors.
pub(super) fn of_scalars(name: &str, numbers: &[Number]) -> Computed<Number> {
    let choose = |takes_second: bool, first: Number, second: Number| {
        if takes_second { second.beside(first) } else { first.beside(second) }
    };
    match (name, numbers) {
        ("min", &[x, y]) => choose(y.binary("<", x)?.as_bool()?, x, y),
        ("max", &[x, y]) => choose(x.binary("<", y)?.as_bool()?, x, y),
        ("select", &[x, y, pick]) => choose(pick.as_bool()?, x, y),
        ("clamp", &[_, low, high]) if low.binary(">", high)?.as_bool()? => {
            Err("has a lower bound above its upper one")
        }
        ("clamp", &[x, low, high]) => of_scalars("min", &[of_scalars("max", &[x, low])?, high]),
        ("abs", &[Number::Integer(value, ty)]) => Number::integer(value.abs(), ty),
        ("sign", &[Number::Integer(value, ty)]) => Number::integer(value.signum(), ty),
        (_, &[Number::Integer(value, ty)]) if is_of_bits(name) => of_bits(name, value, ty),
        _ => of_floats(name, numbers),
    }
}

fn is_of_bits(name: &str) -> bool {
    name.starts_with("count") || name.starts_with("first") || name == "reverseBits"
}

fn of_bits(name: &str, value: i128, ty: Option<Component>) -> Computed<Number> {
    let ty = ty.unwrap_or(Component::I32);
    if !matches!(ty, Component::I32 | Component::U32) {
        return Err(WRONG_TYPES);
    }
    let bits = value as u32;
    let result = match name {
        "countOneBits" => bits.count_ones(),
        "countLeadingZeros" => bits.leading_zeros(),
        "countTrailingZeros" => bits.trailing_zeros(),
        "reverseBits" => bits.reverse_bits(),
        "firstLeadingBit" => {
            if value < 0 { !bits } else { bits }.checked_ilog2().unwrap_or(u32::MAX)
        }
        "firstTrailingBit" if bits == 0 => u32::MAX,
        "firstTrailingBit" => bits.trailing_zeros(),
        _ => return Err(UNKNOWN),
    };
    Number::integer(result.into(), Some(ty))
}

fn of_floats(name: &str, numbers: &[Number]) -> Computed<Number> {
    let widest = numbers.iter().try_fold(Number::Float(0.0, None), |all, one| all.beside(*one))?;
    let (Number::Float(_, ty), mut x) = (widest, [0.0; 3]) else { return Err(WRONG_TYPES) };
    for (slot, number) in x.iter_mut().zip(numbers) {
        let Number::Float(value, _) = number.beside(widest)? else { return Err(WRONG_TYPES) };
        *slot = value;
    }
    let result = match (name, numbers.len()) {
        ("abs", 1) => x[0].abs(),
        ("floor", 1) => x[0].floor(),
        ("ceil", 1) => x[0].ceil(),
        ("trunc", 1) => x[0].trunc(),
        ("round", 1) => x[0].round_ties_even(),
        ("fract", 1) => x[0] - x[0].floor(),
        ("saturate", 1) => x[0].clamp(0.0, 1.0),
        ("sqrt", 1) => x[0].sqrt(),
        ("radians", 1) => x[0].to_radians(),
        ("degrees", 1) => x[0].to_degrees(),
        ("exp2", 1) => x[0].exp2(),
        ("log2", 1) => x[0].log2(),
        ("pow", 2) => x[0].powf(x[1]),
        _ => return Err(UNKNOWN),
    };
    Number::float(result, ty)
}

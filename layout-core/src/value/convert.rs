//! The bits for a number that a serde format gives. A fraction becomes the nearest float, and
//! nothing else may change.

use alloc::format;
use alloc::string::String;
use core::ops::RangeInclusive;

use crate::layout::Component;
use crate::place::{Format, Number};

/// From here on, a float no longer tells one integer from the next.
const EXACT_INTEGERS: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// The error is what follows "cannot hold 300".
pub(super) fn integer(format: Format, int: i128) -> Result<u64, String> {
    if !format.component.is_float() {
        let range = integer_range(format);
        if !range.contains(&int) {
            return Err(format!("its range is {} to {}", range.start(), range.end()));
        }
        return Ok(int as u64);
    }
    let bits = float(format, int as f64)?;
    // JavaScript and jq write a large float's shortest digits as an integer, with zeros after them.
    let (exact, shortest) = match format.number(bits) {
        Number::Float(float) => (float as i128, (float.abs() > 1e7).then(|| format!("{float}"))),
        Number::Double(float) => (float as i128, (float.abs() > 1e15).then(|| format!("{float}"))),
        _ => (int, None),
    };
    if exact != int && shortest.is_none_or(|digits| digits.parse() != Ok(int)) {
        return Err(format!("the nearest is {exact}; write {int}.0 to round"));
    }
    Ok(bits)
}

fn integer_range(format: Format) -> RangeInclusive<i128> {
    let count = 1_i128 << (8 * format.size);
    match format.number(0) {
        Number::Bool(_) => 0..=1,
        Number::Int(_) => -count / 2..=count / 2 - 1,
        _ => 0..=count - 1,
    }
}

pub(super) fn float(format: Format, float: f64) -> Result<u64, String> {
    let bits = match format.component {
        Component::F64 => return Ok(float.to_bits()),
        Component::F32 => to_single(float).to_bits().into(),
        Component::F16 => to_half(float).into(),
        _ if float % 1.0 != 0.0 => return Err("it is no integer".into()),
        _ => {
            let bits = integer(format, float as i128)?;
            if float.abs() >= EXACT_INTEGERS {
                return Err("as a float it may have been rounded; write it as an integer".into());
            }
            return Ok(bits);
        }
    };
    match format.number(bits) {
        Number::Float(0.0) if float != 0.0 => Err("it would become 0".into()),
        Number::Float(new) if new.is_infinite() && float.is_finite() => {
            Err("it would become infinite".into())
        }
        _ => Ok(bits),
    }
}

/// Text arrives rounded to 64 bits. If that put it halfway between two 32-bit floats, as it does
/// 7.038531e-26, only its digits say which one is nearer.
fn to_single(float: f64) -> f32 {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    let is_halfway = float.to_bits().trailing_zeros() == DROPPED_BITS - 1;
    let from_digits = is_halfway.then(|| format!("{float:e}").parse().ok());
    from_digits.flatten().unwrap_or(float as f32)
}

/// The nearest 16-bit float; of two, the even one.
fn to_half(float: f64) -> u16 {
    const INFINITY: u16 = 0x7c00;
    let sign = u16::from(float.is_sign_negative()) << 15;
    if float.is_nan() {
        return sign | INFINITY | 0x200 | (float.to_bits() >> 42) as u16 & 0x3ff;
    }
    let exponent = ((float.abs().to_bits() >> 52) as i64 - 1023).max(-14);
    if exponent > 15 {
        return sign | INFINITY;
    }
    // The last bit of this power of two is worth a half's last bit, so adding it does the rounding.
    let large = f64::from_bits(((exponent + 42 + 1023) as u64) << 52);
    let steps = ((float.abs() + large).to_bits() - large.to_bits()) as u16;
    // The steps include the leading one, which adds 1 to the exponent.
    sign | ((((exponent + 14) as u16) << 10) + steps)
}

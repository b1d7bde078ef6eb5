//! Scalars and their arithmetic. What GLSL leaves undefined is an error.

use std::cmp::Ordering;

use stridewise_core::layout::{Component, RuleSet};

use crate::source::Outcome;
use crate::source::Token;

/// Why an operation has no certain result.
pub(super) type Computed<T> = Result<T, &'static str>;

pub(super) const WRONG_TYPES: &str = "cannot take operands of these types";
const ROUNDING: &str =
    "gives one result in 32-bit floats and another in the 64-bit floats that glslang uses";

#[derive(Clone, Copy)]
pub(in crate::glsl) struct Number {
    pub(super) component: Component,
    /// An integer's or a bool's bits.
    bits: i64,
    /// A float as glslang computes it, in 64 bits, and as a driver may, in its own type.
    floats: [f64; 2],
}

impl Number {
    pub(super) const FALSE: Self = Self { component: Component::Bool, bits: 0, floats: [0.0; 2] };

    /// Wraps `value` to the component's width.
    pub(super) fn integer(component: Component, value: i128) -> Self {
        let spare = 128 - width(component);
        let wrapped = if is_signed(component) {
            value << spare >> spare
        } else {
            ((value as u128) << spare >> spare) as i128
        };
        Self { component, bits: wrapped as i64, floats: [0.0; 2] }
    }

    pub(super) fn bool(value: bool) -> Self {
        Self::integer(Component::Bool, value.into())
    }

    pub(super) fn float(component: Component, [wide, narrow]: [f64; 2]) -> Self {
        let narrow = if component == Component::F64 { narrow } else { f64::from(narrow as f32) };
        Self { component, bits: 0, floats: [wide, narrow] }
    }

    pub(super) fn literal(token: &Token<'_>) -> Outcome<Self> {
        let text = token.text;
        let is_hex = matches!(text.as_bytes(), [b'0', b'x' | b'X', ..]);
        if !is_hex && text.contains(['.', 'e', 'E', 'f', 'F']) {
            let digits = text.trim_end_matches(char::is_alphabetic);
            let component = match &text[digits.len()..] {
                "" | "f" | "F" => Component::F32,
                "lf" | "LF" => Component::F64,
                _ => refuse!(token, "{token} is not a 32- or 64-bit number"),
            };
            return match digits.parse() {
                Ok(value) => Ok(Self::float(component, [value; 2])),
                Err(_) => refuse!(token, "{token} is not a number"),
            };
        }
        let digits = text.trim_end_matches(['u', 'U', 'l', 'L', 's', 'S']);
        let component = match text.as_bytes()[digits.len()..] {
            [] => Component::I32,
            [b'u' | b'U'] => Component::U32,
            [b'l' | b'L'] => Component::I64,
            [b'u' | b'U', b'l' | b'L'] => Component::U64,
            [b's' | b'S'] => Component::I16,
            [b'u' | b'U', b's' | b'S'] => Component::U16,
            _ => refuse!(token, "{token} is not a number"),
        };
        let value = if is_hex {
            u128::from_str_radix(&digits[2..], 16)
        } else {
            u128::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 })
        };
        match value {
            Ok(value) if value >> width(component) == 0 => {
                Ok(Self::integer(component, value as i128))
            }
            _ => refuse!(
                token, "{token} is not a number that fits in {} bits", width(component);
                "check its digits; a leading 0 makes it octal"
            ),
        }
    }

    pub(super) fn as_integer(self) -> Computed<i128> {
        match self.component {
            Component::U64 => Ok((self.bits as u64).into()),
            Component::Bool => Err(WRONG_TYPES),
            component if component.is_float() => Err(WRONG_TYPES),
            _ => Ok(self.bits.into()),
        }
    }

    pub(super) fn as_bool(self) -> Computed<bool> {
        if self.component == Component::Bool { Ok(self.bits != 0) } else { Err(WRONG_TYPES) }
    }

    pub(super) fn as_floats(self) -> [f64; 2] {
        if self.component.is_float() {
            self.floats
        } else {
            [self.as_integer().unwrap_or(self.bits.into()) as f64; 2]
        }
    }

    /// As a constructor converts.
    pub(super) fn cast(self, to: Component) -> Computed<Self> {
        match to {
            _ if to == self.component => Ok(self),
            Component::F16 | Component::Address => Err("is not evaluated for this type"),
            Component::F32 | Component::F64 => Ok(Self::float(to, self.as_floats())),
            Component::Bool => agreed(self.as_floats().map(|value| value != 0.0)).map(Self::bool),
            _ if self.component.is_float() => {
                let whole = agreed(self.floats.map(|value| value as i128))?;
                let number = Self::integer(to, whole);
                let is_in_range = number.as_integer() == Ok(whole) && !self.floats[0].is_nan();
                if is_in_range { Ok(number) } else { Err("is undefined for a float out of range") }
            }
            _ => Ok(Self::integer(to, self.as_integer().unwrap_or(self.bits.into()))),
        }
    }

    /// As an assignment or a call converts.
    pub(super) fn convert(self, to: Component) -> Computed<Self> {
        if common(self.component, to)? == to { self.cast(to) } else { Err(WRONG_TYPES) }
    }

    pub(super) fn unary(self, operator: &str) -> Computed<Self> {
        Ok(match operator {
            "!" => Self::bool(!self.as_bool()?),
            "~" => Self::integer(self.component, !self.as_integer()?),
            "+" => self,
            _ if self.component.is_float() => {
                Self { floats: self.floats.map(|value| -value), ..self }
            }
            _ => Self::integer(self.component, -self.as_integer()?),
        })
    }

    pub(super) fn binary(self, operator: &str, other: Self) -> Computed<Self> {
        if let "<<" | ">>" = operator {
            let (value, count) = (self.as_integer()?, other.as_integer()?);
            if !(0..width(self.component).into()).contains(&count) {
                return Err(
                    "is undefined for a count that is negative or past the operand's width",
                );
            }
            let shifted = if operator == "<<" { value << count } else { value >> count };
            return Ok(Self::integer(self.component, shifted));
        }
        let component = common(self.component, other.component)?;
        let (left, right) = (self.cast(component)?, other.cast(component)?);
        let holds = |test: fn(Ordering) -> bool| {
            let orders = if component.is_float() {
                [0, 1].map(|lane| left.floats[lane].partial_cmp(&right.floats[lane]))
            } else if component == Component::U64 {
                [Some((left.bits as u64).cmp(&(right.bits as u64))); 2]
            } else {
                [Some(left.bits.cmp(&right.bits)); 2]
            };
            agreed(orders.map(|order| order.map(test)))?.ok_or("is undefined for NaN")
        };
        Ok(Self::bool(match operator {
            "&&" => left.as_bool()? & right.as_bool()?,
            "||" => left.as_bool()? | right.as_bool()?,
            "^^" => left.as_bool()? ^ right.as_bool()?,
            "==" => holds(Ordering::is_eq)?,
            "!=" => holds(Ordering::is_ne)?,
            "<" => holds(Ordering::is_lt)?,
            ">" => holds(Ordering::is_gt)?,
            "<=" => holds(Ordering::is_le)?,
            ">=" => holds(Ordering::is_ge)?,
            _ if component.is_float() => return left.float_arithmetic(operator, right),
            _ => return left.integer_arithmetic(operator, right),
        }))
    }

    fn float_arithmetic(self, operator: &str, other: Self) -> Computed<Self> {
        let apply: fn(f64, f64) -> f64 = match operator {
            "+" => |left, right| left + right,
            "-" => |left, right| left - right,
            "*" => |left, right| left * right,
            "/" => |left, right| left / right,
            _ => return Err(WRONG_TYPES),
        };
        let result = [0, 1].map(|lane| apply(self.floats[lane], other.floats[lane]));
        Ok(Self::float(self.component, result))
    }

    fn integer_arithmetic(self, operator: &str, other: Self) -> Computed<Self> {
        let (left, right) = (self.as_integer()?, other.as_integer()?);
        let result = match operator {
            "/" | "%" if right == 0 => return Err("divides by zero"),
            "%" if left < 0 || right < 0 => return Err("is undefined for a negative operand"),
            "+" => left + right,
            "-" => left - right,
            "*" => left.wrapping_mul(right),
            "/" => left / right,
            "%" => left % right,
            "&" => left & right,
            "|" => left | right,
            _ => left ^ right,
        };
        Ok(Self::integer(self.component, result))
    }
}

pub(in crate::glsl) fn integer_literal(token: &Token<'_>) -> Outcome<i128> {
    Number::literal(token)?
        .as_integer()
        .map_err(|_| fault!(token, "expected an integer, found {token}"))
}

/// The type that two operands are converted to: the later of them in this order.
pub(super) fn common(left: Component, right: Component) -> Computed<Component> {
    let rank =
        |component: Component| (component.is_float(), width(component), !is_signed(component));
    if (left == Component::Bool) == (right == Component::Bool) {
        Ok(if rank(left) < rank(right) { right } else { left })
    } else {
        Err(WRONG_TYPES)
    }
}

fn agreed<T: PartialEq>([wide, narrow]: [T; 2]) -> Computed<T> {
    if wide == narrow { Ok(wide) } else { Err(ROUNDING) }
}

pub(super) fn width(component: Component) -> u32 {
    8 * RuleSet::Std430.component_size(component) as u32
}

fn is_signed(component: Component) -> bool {
    matches!(component, Component::I8 | Component::I16 | Component::I32 | Component::I64)
}

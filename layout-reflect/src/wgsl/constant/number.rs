//! Scalars and their arithmetic, as WGSL's constant expressions define it.

use stridewise_core::layout::{Component, RuleSet};

/// Why an operation has no result.
pub(super) type Computed<T> = Result<T, &'static str>;

pub(super) const WRONG_TYPES: &str = "cannot take operands of these types";
const OVERFLOW: &str = "overflows its type";

/// An abstract number has no component yet.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::wgsl) enum Number {
    Bool(bool),
    Integer(i128, Option<Component>),
    Float(f64, Option<Component>),
}

impl Number {
    pub(super) fn literal(text: &str) -> Computed<Self> {
        use Component::{F16, F32, F64, I32, I64, U32, U64};
        const NO_NUMBER: &str = "is not a number that is evaluated";
        let hexadecimal = text.strip_prefix("0x").or(text.strip_prefix("0X"));
        let suffixes =
            [("li", I64), ("lu", U64), ("lf", F64), ("i", I32), ("u", U32), ("f", F32), ("h", F16)];
        let mut suffixes =
            suffixes.into_iter().filter(|(_, ty)| hexadecimal.is_none() || !ty.is_float());
        let digits = hexadecimal.unwrap_or(text);
        let suffixed =
            suffixes.find_map(|(suffix, ty)| Some((digits.strip_suffix(suffix)?, Some(ty))));
        let (digits, ty) = suffixed.unwrap_or((digits, None));
        if hexadecimal.is_none()
            && (ty.is_some_and(Component::is_float) || digits.contains(['.', 'e', 'E']))
        {
            return Self::float(digits.parse().map_err(|_| NO_NUMBER)?, ty);
        }
        let value = u64::from_str_radix(digits, if hexadecimal.is_some() { 16 } else { 10 });
        Self::exact(value.map_err(|_| NO_NUMBER)?.into(), ty)
    }

    /// An integer that must fit its type.
    fn exact(value: i128, ty: Option<Component>) -> Computed<Self> {
        if wrap(value, ty.unwrap_or(Component::I64)) == value {
            Ok(Self::Integer(value, ty))
        } else {
            Err(OVERFLOW)
        }
    }

    /// Concrete integers wrap, and abstract ones must fit.
    pub(super) fn integer(value: i128, ty: Option<Component>) -> Computed<Self> {
        Self::exact(ty.map_or(value, |ty| wrap(value, ty)), ty)
    }

    pub(super) fn float(value: f64, ty: Option<Component>) -> Computed<Self> {
        let value = match ty {
            Some(Component::F32) => f64::from(value as f32),
            Some(Component::F16) => return Err("is not evaluated for 16-bit floats"),
            _ => value,
        };
        if value.is_finite() { Ok(Self::Float(value, ty)) } else { Err(OVERFLOW) }
    }

    pub(in crate::wgsl) fn as_integer(self) -> Computed<i128> {
        if let Self::Integer(value, _) = self { Ok(value) } else { Err(WRONG_TYPES) }
    }

    pub(super) fn as_bool(self) -> Computed<bool> {
        if let Self::Bool(value) = self { Ok(value) } else { Err(WRONG_TYPES) }
    }

    /// As `u32(…)` and its like convert.
    pub(super) fn cast(self, to: Component) -> Computed<Self> {
        match self {
            Self::Bool(value) if to == Component::Bool => Ok(Self::Bool(value)),
            Self::Bool(value) => Self::Integer(value.into(), None).cast(to),
            Self::Integer(value, _) if to == Component::Bool => Ok(Self::Bool(value != 0)),
            Self::Float(value, _) if to == Component::Bool => Ok(Self::Bool(value != 0.0)),
            Self::Integer(value, _) if to.is_float() => Self::float(value as f64, Some(to)),
            Self::Float(value, _) if to.is_float() => Self::float(value, Some(to)),
            Self::Integer(value, None) => Self::exact(value, Some(to)),
            Self::Integer(value, _) => Self::integer(value, Some(to)),
            // Compilers differ on where a float that is out of range stops.
            Self::Float(value, _) => Self::exact(value as i128, Some(to)),
        }
    }

    /// As an initializer or an argument is converted, which only changes an abstract number.
    pub(super) fn convert(self, to: Component) -> Computed<Self> {
        match self {
            Self::Bool(_) if to == Component::Bool => Ok(self),
            Self::Integer(_, Some(ty)) | Self::Float(_, Some(ty)) if ty == to => Ok(self),
            Self::Integer(_, None) if to != Component::Bool => self.cast(to),
            Self::Float(_, None) if to.is_float() => self.cast(to),
            _ => Err("does not have the type that is needed"),
        }
    }

    /// This number in the type that it and `other` are both converted to.
    pub(super) fn beside(self, other: Self) -> Computed<Self> {
        match (self, other) {
            (_, Self::Integer(_, Some(ty)) | Self::Float(_, Some(ty))) => self.convert(ty),
            (Self::Integer(value, None), Self::Float(_, None)) => Self::float(value as f64, None),
            _ => Ok(self),
        }
    }

    pub(super) fn unary(self, operator: &str) -> Computed<Self> {
        match (operator, self) {
            ("!", Self::Bool(value)) => Ok(Self::Bool(!value)),
            ("~", Self::Integer(value, ty)) => Self::integer(!value, ty),
            ("-", Self::Integer(value, ty)) if ty.is_none_or(is_signed) => {
                Self::integer(-value, ty)
            }
            ("-", Self::Float(value, ty)) => Self::float(-value, ty),
            _ => Err(WRONG_TYPES),
        }
    }

    pub(super) fn binary(self, operator: &str, other: Self) -> Computed<Self> {
        if let ("<<" | ">>", Self::Integer(value, ty)) = (operator, self) {
            let count = other.convert(Component::U32)?.as_integer()?;
            if count >= ty.map_or(64, width).into() {
                return Err("shifts past the operand's width");
            }
            return Self::exact(if operator == "<<" { value << count } else { value >> count }, ty);
        }
        let (left, right) = (self.beside(other)?, other.beside(self)?);
        let order = match (left, right) {
            (Self::Bool(left), Self::Bool(right)) => left.cmp(&right),
            (Self::Integer(left, _), Self::Integer(right, _)) => left.cmp(&right),
            (Self::Float(left, _), Self::Float(right, _)) => {
                left.partial_cmp(&right).ok_or(WRONG_TYPES)?
            }
            _ => return Err(WRONG_TYPES),
        };
        match (operator, left, right) {
            ("==", ..) => Ok(Self::Bool(order.is_eq())),
            ("!=", ..) => Ok(Self::Bool(order.is_ne())),
            ("<", ..) => Ok(Self::Bool(order.is_lt())),
            ("<=", ..) => Ok(Self::Bool(order.is_le())),
            (">", ..) => Ok(Self::Bool(order.is_gt())),
            (">=", ..) => Ok(Self::Bool(order.is_ge())),
            ("&&" | "&", Self::Bool(left), Self::Bool(right)) => Ok(Self::Bool(left && right)),
            ("||" | "|", Self::Bool(left), Self::Bool(right)) => Ok(Self::Bool(left || right)),
            (_, Self::Integer(left, ty), Self::Integer(right, _)) => {
                Self::integer(integer_arithmetic(left, operator, right)?, ty)
            }
            (_, Self::Float(left, ty), Self::Float(right, _)) => {
                Self::float(float_arithmetic(left, operator, right)?, ty)
            }
            _ => Err(WRONG_TYPES),
        }
    }
}

fn integer_arithmetic(left: i128, operator: &str, right: i128) -> Computed<i128> {
    Ok(match operator {
        "/" | "%" if right == 0 => return Err("divides by zero"),
        "+" => left + right,
        "-" => left - right,
        "*" => left.wrapping_mul(right),
        "/" => left / right,
        "%" => left % right,
        "&" => left & right,
        "|" => left | right,
        "^" => left ^ right,
        _ => return Err(WRONG_TYPES),
    })
}

fn float_arithmetic(left: f64, operator: &str, right: f64) -> Computed<f64> {
    Ok(match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => left / right,
        "%" => left % right,
        _ => return Err(WRONG_TYPES),
    })
}

pub(super) fn width(ty: Component) -> u32 {
    8 * RuleSet::Std430.component_size(ty) as u32
}

fn is_signed(ty: Component) -> bool {
    matches!(ty, Component::I16 | Component::I32 | Component::I64)
}

fn wrap(value: i128, ty: Component) -> i128 {
    let spare = 128 - width(ty);
    if is_signed(ty) {
        value << spare >> spare
    } else {
        ((value as u128) << spare >> spare) as i128
    }
}

//! Array lengths: constants, and expressions of specialization constants at their defaults, or
//! as `specialize` sets them.

use super::binary::Instruction;
use super::index::{Index, Target};
use super::spec::{decoration, op};
use crate::{Error, Number};

/// The most operations in one length. It bounds both the recursion and the time.
const MOST_STEPS: u32 = 256;

#[derive(Clone, Copy)]
pub(super) struct Length {
    pub value: u64,
    pub is_specialized: bool,
    /// How many constants were visited.
    pub cost: u32,
}

/// The length of an `OpTypeArray`.
pub(super) fn array_length(index: &Index<'_>, array: Instruction<'_>) -> Result<Length, Error> {
    let constant = index.operand_of(array, 2)?;
    let mut evaluator = Evaluator { index, steps: 0, open: None };
    let length = evaluator.integer(constant)?;
    let is_signed = index.operand_of(constant, 0)?.operands.get(2) == Some(&1);
    if length.bits == 0 || (is_signed && length.signed() < 0) {
        let length = length.signed();
        return Err(Error::new(format!("an array needs at least one element, not {length}")));
    }
    let is_specialized = constant.opcode != op::Constant;
    Ok(Length { value: length.bits, is_specialized, cost: evaluator.steps })
}

/// The value of an integer or a bool, and a `SpecId` that it depends on and that is not set.
pub(super) fn integer_value(
    index: &Index<'_>,
    constant: Instruction<'_>,
) -> Option<(i128, Option<u32>)> {
    let mut evaluator = Evaluator { index, steps: 0, open: None };
    let value = evaluator.integer(constant).ok()?;
    let is_signed = index.operand_of(constant, 0).ok()?.operands.get(2) == Some(&1);
    Some((if is_signed { value.signed().into() } else { value.bits.into() }, evaluator.open))
}

/// An integer of `width` bits. A bool has one.
#[derive(Clone, Copy)]
struct Integer {
    bits: u64,
    width: u32,
}

impl Integer {
    fn signed(self) -> i64 {
        (self.bits << (64 - self.width)).cast_signed() >> (64 - self.width)
    }
}

struct Evaluator<'i, 'b> {
    index: &'i Index<'b>,
    steps: u32,
    open: Option<u32>,
}

impl Evaluator<'_, '_> {
    fn integer(&mut self, constant: Instruction<'_>) -> Result<Integer, Error> {
        self.steps += 1;
        if self.steps > MOST_STEPS {
            return Err(Error::new(format!(
                "an array's length takes more operations than the limit of {MOST_STEPS}"
            )));
        }
        let width = match self.index.operand_of(constant, 0)? {
            Instruction { opcode: op::TypeBool, .. } => 1,
            Instruction { opcode: op::TypeInt, operands: &[_, width @ 1..=64, _], .. } => width,
            _ => return Err(unknown()),
        };
        let id = constant.operand(1)?;
        let set = match self.index.specialized(id) {
            Some(Number::Bool(value)) => Some(value.into()),
            Some(Number::Integer(value)) => Some(value as u64),
            _ => None,
        };
        if set.is_none() {
            self.open = self.open.or(self.index.decoration(Target::id(id), decoration::SpecId));
        }
        let bits = match constant.opcode {
            op::ConstantTrue | op::SpecConstantTrue => 1,
            op::ConstantFalse | op::SpecConstantFalse => 0,
            op::Constant | op::SpecConstant => {
                let high = if width > 32 { constant.operand(3)? } else { 0 };
                u64::from(high) << 32 | u64::from(constant.operand(2)?)
            }
            op::SpecConstantOp => self.operation(constant)?,
            _ => return Err(unknown()),
        };
        Ok(Integer { bits: set.unwrap_or(bits) & (u64::MAX >> (64 - width)), width })
    }

    fn operand(&mut self, user: Instruction<'_>, at: usize) -> Result<Integer, Error> {
        self.integer(self.index.operand_of(user, at)?)
    }

    fn operation(&mut self, constant: Instruction<'_>) -> Result<u64, Error> {
        let opcode = constant.operand(2)?;
        if opcode == op::CompositeExtract {
            // A component of `gl_WorkGroupSize`.
            let vector = self.index.operand_of(constant, 3)?;
            return match (vector.opcode, constant.operands_from(4)) {
                (op::ConstantComposite | op::SpecConstantComposite, &[component @ 0..4]) => {
                    Ok(self.operand(vector, 2 + component as usize)?.bits)
                }
                _ => Err(unknown()),
            };
        }
        let first = self.operand(constant, 3)?;
        match opcode {
            op::UConvert => Ok(first.bits),
            op::SConvert => Ok(first.signed().cast_unsigned()),
            op::SNegate => Ok(first.bits.wrapping_neg()),
            op::Not | op::LogicalNot => Ok(!first.bits),
            op::Select => Ok(self.operand(constant, if first.bits == 0 { 5 } else { 4 })?.bits),
            _ if constant.operands.len() != 5 => Err(unknown()),
            _ => binary(opcode, first, self.operand(constant, 4)?).ok_or_else(unknown),
        }
    }
}

/// `None` for an unknown operation, or one whose result is undefined.
fn binary(opcode: u32, left: Integer, right: Integer) -> Option<u64> {
    let (a, b) = (left.bits, right.bits);
    let (signed_a, signed_b) = (left.signed(), right.signed());
    let shift = (b < u64::from(left.width)).then_some(b);
    Some(match opcode {
        op::IAdd => a.wrapping_add(b),
        op::ISub => a.wrapping_sub(b),
        op::IMul => a.wrapping_mul(b),
        op::UDiv => a.checked_div(b)?,
        op::UMod => a.checked_rem(b)?,
        op::SDiv => signed_a.checked_div(signed_b)?.cast_unsigned(),
        // Vulkan leaves both undefined for a negative operand.
        op::SRem | op::SMod if signed_a >= 0 && signed_b > 0 => a % b,
        op::ShiftLeftLogical => a << shift?,
        op::ShiftRightLogical => a >> shift?,
        op::ShiftRightArithmetic => (signed_a >> shift?).cast_unsigned(),
        op::BitwiseOr | op::LogicalOr => a | b,
        op::BitwiseAnd | op::LogicalAnd => a & b,
        op::BitwiseXor => a ^ b,
        op::IEqual => (a == b).into(),
        op::INotEqual => (a != b).into(),
        op::UGreaterThan => (a > b).into(),
        op::UGreaterThanEqual => (a >= b).into(),
        op::ULessThan => (a < b).into(),
        op::ULessThanEqual => (a <= b).into(),
        op::SGreaterThan => (signed_a > signed_b).into(),
        op::SGreaterThanEqual => (signed_a >= signed_b).into(),
        op::SLessThan => (signed_a < signed_b).into(),
        op::SLessThanEqual => (signed_a <= signed_b).into(),
        _ => return None,
    })
}

fn unknown() -> Error {
    Error::new("an array's length is an expression whose default value cannot be worked out")
        .with_help("size the array with a constant, or with one specialization constant")
}

//! How many bytes a type takes, and how many of them hold no value.

use std::fmt;

use stridewise_core::layout::{Kind, Layout, RuleSet};

/// A number of bytes that may grow with a runtime array. It displays as `48` or `16 + 32 × n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The bytes before the runtime array, or all of them.
    pub fixed: u64,
    /// The bytes for each element of the runtime array, if there is one.
    pub each: Option<u64>,
}

impl Size {
    pub(super) fn of(layout: &Layout<'_>) -> Self {
        match layout.runtime_array() {
            Some(array) => Self { fixed: array.offset(), each: Some(array.stride()) },
            None => Self { fixed: layout.size, each: None },
        }
    }

    /// The bytes of a block that hold no value, at any depth.
    pub(super) fn padding_of(block: &Layout<'_>) -> Self {
        let each = match block.members().last().map(|last| last.layout.kind) {
            Some(Kind::Array { element, len: None, stride }) => {
                Some(stride.saturating_sub(value_bytes(element)))
            }
            _ => None,
        };
        Self { fixed: Self::of(block).fixed.saturating_sub(value_bytes(block)), each }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.fixed, self.each) {
            (fixed, None | Some(0)) => write!(formatter, "{fixed}"),
            (0, Some(each)) => write!(formatter, "{each} × n"),
            (fixed, Some(each)) => write!(formatter, "{fixed} + {each} × n"),
        }
    }
}

pub fn value_bytes(layout: &Layout<'_>) -> u64 {
    match layout.kind {
        Kind::Scalar(_) => layout.size,
        // Metal's vectors of three are padded to four, and only its bools take one byte.
        Kind::Vector { component, len } => {
            len * RuleSet::Std430.component_size(component).min(layout.size / len)
        }
        Kind::Matrix { matrix, .. } => {
            matrix.columns * matrix.rows * RuleSet::Std430.component_size(matrix.component)
        }
        Kind::Array { element, len, .. } => value_bytes(element).saturating_mul(len.unwrap_or(0)),
        Kind::Struct { members, .. } => {
            members.iter().map(|member| value_bytes(member.layout)).fold(0, u64::saturating_add)
        }
    }
}

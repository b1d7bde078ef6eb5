//! The one type model. It borrows its children, so a tree can live in a constant or in an arena.

use alloc::vec::Vec;

use super::{Align, Placement, RuntimeArray};
use crate::message::is_same_text;

/// The type of a scalar, or of each component of a vector or matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "the numbers are named as in Rust")]
pub enum Component {
    Bool,
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F16,
    F32,
    F64,
    /// A 64-bit device address: a `buffer_reference` or a physical pointer.
    Address,
}

impl Component {
    /// Whether this is one of the three floating-point types.
    pub const fn is_float(self) -> bool {
        matches!(self, Self::F16 | Self::F32 | Self::F64)
    }

    /// Its bytes in a shader. Only Metal differs, for a bool.
    pub(crate) const fn size(self) -> u64 {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 | Self::Address => 8,
        }
    }
}

/// The shape of a matrix, and the order it is stored in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Matrix {
    /// The type of each entry.
    pub component: Component,
    /// The number of columns: C in GLSL's `matCxR` and HLSL's `floatRxC`.
    pub columns: u64,
    /// The number of rows.
    pub rows: u64,
    /// Whether rows, rather than columns, are contiguous in memory.
    pub row_major: bool,
}

impl Matrix {
    /// How many vectors are stored, and how many components each has.
    pub const fn stored_vectors(self) -> (u64, u64) {
        if self.row_major { (self.rows, self.columns) } else { (self.columns, self.rows) }
    }
}

/// A type as it lies in a buffer.
///
/// ```
/// use stridewise::Std430;
///
/// #[derive(Std430)]
/// struct Light { range: f32, #[layout(vector)] position: [f32; 3] }
///
/// let layout = Std430::layout::<Light>();
/// assert_eq!((layout.members()[1].offset, layout.size), (16, 32));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Layout<'a> {
    /// The bytes that no following member may use. A runtime array counts as empty.
    pub size: u64,
    /// What the type's offset must be a multiple of.
    pub align: Align,
    /// What the type is made of.
    pub kind: Kind<'a>,
}

/// What a [`Layout`] is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind<'a> {
    /// One number.
    Scalar(Component),
    /// Two to four numbers with no gap between them.
    Vector {
        /// The type of each.
        component: Component,
        /// How many there are.
        len: u64,
    },
    /// A matrix.
    Matrix {
        /// Its shape and order.
        matrix: Matrix,
        /// SPIR-V's `MatrixStride`: the bytes from one stored vector to the next.
        stride: u64,
    },
    /// An array. In `a[2][3]` the array of 2 holds the array of 3.
    Array {
        /// The type of each element.
        element: &'a Layout<'a>,
        /// `None` for a runtime array.
        len: Option<u64>,
        /// SPIR-V's `ArrayStride`: the bytes from one element to the next.
        stride: u64,
    },
    /// A struct or a block.
    Struct {
        /// Empty where the shader's names were stripped.
        name: &'a str,
        /// In declaration order. A shader's offsets need not ascend.
        members: &'a [Member<'a>],
    },
}

/// A member of a struct or block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Member<'a> {
    /// Empty where the shader gives none; it then matches any name.
    pub name: &'a str,
    /// Bytes from the start of the enclosing struct.
    pub offset: u64,
    /// The member's type.
    pub layout: &'a Layout<'a>,
    /// The qualifiers written on the member.
    pub placement: Placement,
    /// Whether an array length is the default value of a specialization constant.
    pub is_specialized: bool,
    /// For a shader's pointer, or array of them, the key under which the shader has its target.
    /// Otherwise empty.
    pub pointee: &'a str,
    /// Where the member is declared.
    pub origin: Origin<'a>,
}

impl<'a> Member<'a> {
    /// A member with no qualifiers, whose offset is still to be assigned.
    pub const fn new(name: &'a str, layout: &'a Layout<'a>) -> Self {
        Self {
            name,
            offset: 0,
            layout,
            placement: Placement::NATURAL,
            is_specialized: false,
            pointee: "",
            origin: Origin::UNKNOWN,
        }
    }

    /// The index of the member called `name`.
    #[inline]
    pub(crate) const fn position(mut members: &[Self], name: &str) -> Option<usize> {
        while let [earlier @ .., last] = members {
            if is_same_text(last.name, name) {
                return Some(earlier.len());
            }
            members = earlier;
        }
        None
    }

    /// The indices of `members`, sorted by offset.
    #[doc(hidden)]
    pub fn memory_order(members: &[Self]) -> Vec<usize> {
        let mut order: Vec<usize> = (0..members.len()).collect();
        order.sort_unstable_by_key(|&index| (members[index].offset, index));
        order
    }

    pub(crate) const fn last_in_memory(members: &[Self]) -> Option<&Self> {
        let [first, rest @ ..] = members else { return None };
        let (mut last, mut members) = (first, rest);
        while let [member, rest @ ..] = members {
            if member.offset >= last.offset {
                last = member;
            }
            members = rest;
        }
        Some(last)
    }

    /// The offset of the first byte after the member.
    pub const fn end(&self) -> u64 {
        self.offset.saturating_add(self.layout.size)
    }
}

/// A place in a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Origin<'a> {
    /// The file's path as messages show it.
    pub file: &'a str,
    /// Counted from 1; 0 where there are no lines, as in SPIR-V.
    pub line: u32,
}

impl Origin<'_> {
    /// For a member that no shader declares.
    pub const UNKNOWN: Self = Self { file: "", line: 0 };
}

impl<'a> Layout<'a> {
    /// The size rounded up to the alignment: what a sized value takes when it is written alone.
    #[inline]
    pub const fn padded_size(&self) -> u64 {
        match self.align.round_up(self.size) {
            Ok(size) => size,
            // The rules refuse such a type, so only a hand-built layout gets here.
            Err(_) => u64::MAX,
        }
    }

    /// The offset of the first byte after a struct's members, each with its own tail padding.
    pub const fn unpadded_size(&self) -> u64 {
        match Member::last_in_memory(self.members()) {
            Some(last) => last.end(),
            None => self.size,
        }
    }

    /// The offset of the first byte after the last number, at any depth: where a push constant
    /// range ends. A runtime array counts as empty.
    pub const fn end_of_numbers(&self) -> u64 {
        let (count, stride, last) = match self.kind {
            Kind::Scalar(_) | Kind::Vector { .. } => return self.size,
            Kind::Array { len: None, .. } => return 0,
            Kind::Array { element, len: Some(len), stride } => {
                (len, stride, element.end_of_numbers())
            }
            Kind::Matrix { matrix, stride } => {
                let (count, len) = matrix.stored_vectors();
                (count, stride, len.saturating_mul(matrix.component.size()))
            }
            Kind::Struct { members, .. } => {
                let Some(last) = Member::last_in_memory(members) else { return 0 };
                return last.offset.saturating_add(last.layout.end_of_numbers());
            }
        };
        count.saturating_sub(1).saturating_mul(stride).saturating_add(last)
    }

    /// The members of a struct. Other types have none.
    #[inline]
    pub const fn members(&self) -> &'a [Member<'a>] {
        match self.kind {
            Kind::Struct { members, .. } => members,
            _ => &[],
        }
    }

    /// The type inside all array dimensions.
    pub const fn innermost(&self) -> &Self {
        match self.kind {
            Kind::Array { element, .. } => element.innermost(),
            _ => self,
        }
    }

    /// The offset and type of a struct's last member, or else of the type itself: the one place
    /// where a runtime array can be.
    #[inline]
    pub(crate) const fn tail(&self) -> (u64, &Self) {
        match self.members().last() {
            Some(last) => (last.offset, last.layout),
            None => (0, self),
        }
    }

    /// The runtime array that this type is, or ends in.
    #[inline]
    pub const fn runtime_array(&self) -> Option<RuntimeArray> {
        match self.tail() {
            (offset, &Self { kind: Kind::Array { len: None, stride, .. }, .. }) => {
                RuntimeArray::new(offset, stride)
            }
            _ => None,
        }
    }
}

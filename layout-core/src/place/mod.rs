//! Where each value of a layout lies. `Part`, the mirrors' `Debug` and `value` all walk with this.
#![allow(missing_docs, reason = "only our own crates see it")]

mod debug;
mod number;

pub(crate) use debug::Shown;
pub use number::Format;
#[cfg(any(feature = "constants", feature = "values"))]
pub use number::Number;

use crate::layout::{Component, Kind, Layout, LayoutError, Member, RuleSet, RuntimeArray};

/// A value at an offset in a buffer.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    /// Of its first byte.
    pub offset: u64,
    /// Its type, or that of the vector or matrix that it is a piece of.
    pub layout: &'a Layout<'a>,
    /// How much of `layout` it is.
    pub piece: Piece,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Whole,
    Column,
    Row,
    Number,
}

/// What a place holds. Vectors and matrices are lists, as arrays are.
#[derive(Clone, Copy, Debug)]
pub enum Contents<'a> {
    Number(Format),
    List(List<'a>),
    Struct(&'a [Member<'a>]),
}

#[derive(Clone, Copy, Debug)]
pub struct List<'a> {
    pub first: Place<'a>,
    /// `None` for a runtime array.
    pub len: Option<u64>,
    pub stride: u64,
}

impl<'a> Place<'a> {
    #[inline]
    pub const fn new(layout: &'a Layout<'a>) -> Self {
        Self { offset: 0, layout, piece: Piece::Whole }
    }

    /// One of the members of the struct that is here.
    #[inline]
    pub const fn member(self, member: &Member<'a>) -> Self {
        Self { offset: self.offset + member.offset, ..Self::new(member.layout) }
    }

    /// A matrix is a list of columns, whatever its order in memory.
    #[inline]
    pub const fn contents(self) -> Contents<'a> {
        match (self.layout.kind, self.piece) {
            (Kind::Struct { members, .. }, _) => Contents::Struct(members),
            (Kind::Array { element, len, stride }, _) => {
                Contents::List(List { first: Self { layout: element, ..self }, len, stride })
            }
            (Kind::Scalar(component), _) => Contents::Number(self.format(component, 1)),
            (Kind::Vector { component, len }, Piece::Number) => {
                Contents::Number(self.format(component, len))
            }
            (Kind::Vector { component, len }, _) => {
                self.pieces(Piece::Number, len, self.format(component, len).size)
            }
            (Kind::Matrix { matrix, stride }, piece) => {
                let format = self.format(matrix.component, 1);
                let (across, down) =
                    if matrix.row_major { (format.size, stride) } else { (stride, format.size) };
                match piece {
                    Piece::Whole => self.pieces(Piece::Column, matrix.columns, across),
                    Piece::Column => self.pieces(Piece::Number, matrix.rows, down),
                    Piece::Row => self.pieces(Piece::Number, matrix.columns, across),
                    Piece::Number => Contents::Number(format),
                }
            }
        }
    }

    /// As [`contents`](Self::contents), but a row-major matrix is a list of rows.
    pub const fn stored_contents(self) -> Contents<'a> {
        match (self.layout.kind, self.piece) {
            (Kind::Matrix { matrix, stride }, Piece::Whole) if matrix.row_major => {
                self.pieces(Piece::Row, matrix.rows, stride)
            }
            _ => self.contents(),
        }
    }

    #[inline]
    const fn pieces(self, piece: Piece, len: u64, stride: u64) -> Contents<'a> {
        Contents::List(List { first: Self { piece, ..self }, len: Some(len), stride })
    }

    /// A layout does not name its rules, but only Metal's bools leave less than four bytes each.
    #[inline]
    const fn format(self, component: Component, count: u64) -> Format {
        let usual = RuleSet::Std430.component_size(component);
        let is_narrow = matches!(component, Component::Bool) && self.layout.size < usual * count;
        Format { component, size: if is_narrow { 1 } else { usual } }
    }
}

impl<'a> List<'a> {
    /// Element `index`, which the caller knows to be there.
    #[inline]
    pub const fn at(self, index: u64) -> Place<'a> {
        Place { offset: self.first.offset + index * self.stride, ..self.first }
    }

    /// `None` if the list has no such element. The element's end must fit in 64 bits as well, so
    /// that no offset within it can overflow.
    #[inline]
    pub fn get(self, index: u64) -> Result<Option<Place<'a>>, LayoutError> {
        match RuntimeArray::new(self.first.offset, self.stride) {
            Some(array) if self.len.is_none_or(|len| index < len) => {
                array.range_for_len(index.saturating_add(1)).map(|_| Some(self.at(index)))
            }
            _ => Ok(None),
        }
    }

    /// The length that the shader sees in a buffer of `size` bytes.
    pub fn len_in(self, size: u64) -> u64 {
        self.len.unwrap_or_else(|| size.saturating_sub(self.first.offset) / self.stride.max(1))
    }

    /// The elements in a buffer of `size` bytes.
    pub fn elements(self, size: u64) -> impl Iterator<Item = Place<'a>> {
        (0..self.len_in(size)).map(move |index| self.at(index))
    }
}

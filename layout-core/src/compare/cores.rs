//! Peels the arrays and wrappers off two types.

use super::names::is_padding_name;
use crate::layout::{Kind, Layout, Member};

/// The stride of each side, and the array or matrix of ours that has the first.
#[derive(Clone, Copy)]
pub(super) struct Strides<'a> {
    pub of: &'a Layout<'a>,
    pub ours: u64,
    pub theirs: u64,
}

/// What is left of two types inside their arrays of one length, and inside any struct that only
/// wraps one member.
#[derive(Clone, Copy)]
pub(super) struct Cores<'a> {
    pub ours: &'a Layout<'a>,
    pub theirs: &'a Layout<'a>,
    pub dimensions: usize,
    /// The arrays whose elements the cores are.
    pub array: Option<Strides<'a>>,
    /// The innermost arrays whose strides differ, which causes those of outer ones to.
    pub uneven: Option<Strides<'a>>,
}

impl<'a> Cores<'a> {
    /// Whether theirs is row-major, if they are matrices of one size that differ in that.
    pub const fn other_order(&self) -> Option<bool> {
        match (self.ours.kind, self.theirs.kind) {
            (Kind::Matrix { matrix: a, .. }, Kind::Matrix { matrix: b, .. })
                if a.columns == b.columns && a.rows == b.rows && a.row_major != b.row_major =>
            {
                Some(b.row_major)
            }
            _ => None,
        }
    }

    pub const fn of(ours: &'a Layout<'a>, theirs: &'a Layout<'a>) -> Self {
        let mut this = Self { ours, theirs, dimensions: 0, array: None, uneven: None };
        loop {
            match (this.ours.kind, this.theirs.kind) {
                (
                    Kind::Array { element: a, len: m, stride: ours },
                    Kind::Array { element: b, len: n, stride: theirs },
                ) if is_same_len(m, n) => {
                    this.array = Some(Strides { of: this.ours, ours, theirs });
                    if ours != theirs {
                        this.uneven = this.array;
                    }
                    (this.ours, this.theirs, this.dimensions) = (a, b, this.dimensions + 1);
                }
                (Kind::Struct { .. }, Kind::Struct { .. }) => return this,
                _ => match (only_member(this.ours), only_member(this.theirs)) {
                    (Some(only), _) => (this.ours, this.array) = (only.layout, None),
                    (_, Some(only)) => (this.theirs, this.array) = (only.layout, None),
                    (None, None) => return this,
                },
            }
        }
    }

    /// The elements of two arrays whose lengths differ.
    pub const fn innermost(&self) -> Self {
        let (ours, theirs) = (self.ours.innermost(), self.theirs.innermost());
        Self { ours, theirs, dimensions: self.dimensions + 1, array: None, uneven: None }
    }
}

const fn is_same_len(ours: Option<u64>, theirs: Option<u64>) -> bool {
    match (ours, theirs) {
        (Some(ours), Some(theirs)) => ours == theirs,
        _ => ours.is_none() && theirs.is_none(),
    }
}

/// The member of a struct that has only padding after it.
pub(super) const fn only_member<'a>(layout: &Layout<'a>) -> Option<&'a Member<'a>> {
    let [first @ Member { offset: 0, .. }, rest @ ..] = layout.members() else { return None };
    let mut rest = rest;
    while let [member, later @ ..] = rest {
        if !is_padding_name(member.name) {
            return None;
        }
        rest = later;
    }
    Some(first)
}

//! Compares the numbers of two layouts, however they are grouped. An array is looked at only until
//! both sides repeat, so the time does not grow with its length.

use super::names::is_padding_name;
use crate::layout::{Component, Kind, Layout, Matrix, Member};

/// How closely a number of theirs must be met.
#[derive(Clone, Copy)]
pub(super) enum Demand {
    /// By one of its type.
    Type,
    /// By one of its width and kind, float or integer.
    Width,
    /// By one of its type, if there is any.
    TypeIfPresent,
}

/// One number, at an offset from the start of the layout that was searched.
#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// Its first byte.
    pub offset: u64,
    /// Its type.
    pub component: Component,
    matrix: Option<Matrix>,
}

/// Whether both have the same numbers in the same places, and no others.
pub(super) const fn are_same(ours: &Layout<'_>, theirs: &Layout<'_>) -> bool {
    !is_transposed(ours, theirs)
        && !is_transposed(theirs, ours)
        && ours.runtime_array().is_none()
        && theirs.runtime_array().is_none()
        && bytes_of_numbers(ours) == bytes_of_numbers(theirs)
        && first_unmet(ours, theirs, 0, Demand::Type).is_none()
}

/// Whether `vectors` have the shape of a matrix's columns while it stores its rows, or the reverse.
/// Their numbers may then lie in the same places, but would be read scrambled.
const fn is_transposed(vectors: &Layout<'_>, matrix: &Layout<'_>) -> bool {
    let (Kind::Array { element, len: Some(len), .. }, Kind::Matrix { matrix, .. }) =
        (vectors.kind, matrix.kind)
    else {
        return false;
    };
    let (count, lanes) = matrix.stored_vectors();
    count != lanes && len == lanes && bytes_of_numbers(element) == count * matrix.component.size()
}

/// Whether two matrices store the same vectors. The rows of one may be the columns of the other,
/// since each side's type then says what it gets. A square one would be transposed unnoticed.
pub(super) const fn is_same_order(ours: Matrix, theirs: Matrix) -> bool {
    let ((count, len), (their_count, their_len)) = (ours.stored_vectors(), theirs.stored_vectors());
    count == their_count && len == their_len && (count != len || ours.row_major == theirs.row_major)
}

const fn is_same_component(ours: Component, theirs: Component) -> bool {
    use Component::{Address, Bool, I32, U32, U64};
    // Vulkan's own `VkDeviceAddress` is a plain 64-bit integer.
    ours as u8 == theirs as u8
        || matches!((ours, theirs), (U64, Address) | (Address, U64) | (Bool, U32 | I32))
}

const fn bytes_of_numbers(layout: &Layout<'_>) -> u64 {
    match layout.kind {
        Kind::Scalar(component) => component.size(),
        Kind::Vector { component, len } => len * component.size(),
        Kind::Matrix { matrix, .. } => matrix.columns * matrix.rows * matrix.component.size(),
        Kind::Array { element, len: Some(len), .. } => len * bytes_of_numbers(element),
        Kind::Array { len: None, .. } => 0,
        Kind::Struct { mut members, .. } => {
            let mut total = 0;
            while let [member, rest @ ..] = members {
                if !is_padding_name(member.name) {
                    total += bytes_of_numbers(member.layout);
                }
                members = rest;
            }
            total
        }
    }
}

/// The first number of `theirs`, which starts at `start` in `ours`, that `ours` does not meet.
pub(super) const fn first_unmet(
    ours: &Layout<'_>,
    theirs: &Layout<'_>,
    start: u64,
    demand: Demand,
) -> Option<Number> {
    let (component, matrix, (vectors, lanes), stride) = match theirs.kind {
        Kind::Scalar(component) => (component, None, (1, 1), 0),
        Kind::Vector { component, len } => (component, None, (1, len), 0),
        Kind::Matrix { matrix, stride } => {
            (matrix.component, Some(matrix), matrix.stored_vectors(), stride)
        }
        Kind::Array { element, len, stride } => {
            let mut elements = Samples::new(start, len, stride);
            while let Some(start) = elements.next(ours) {
                if let Some(number) = first_unmet(ours, element, start, demand) {
                    return Some(number);
                }
            }
            return None;
        }
        Kind::Struct { mut members, .. } => {
            while let [member, rest @ ..] = members {
                if !is_padding_name(member.name)
                    && let Some(number) =
                        first_unmet(ours, member.layout, start + member.offset, demand)
                {
                    return Some(number);
                }
                members = rest;
            }
            return None;
        }
    };
    let mut index = 0;
    while index < vectors * lanes {
        let offset = start + index / lanes * stride + index % lanes * component.size();
        let number = Number { offset, component, matrix };
        if !is_met(ours, number, demand) {
            return Some(number);
        }
        index += 1;
    }
    None
}

/// Past every fixed size, and far from overflow.
const ENDLESS: u64 = 1 << 62;

/// Enough of an array's elements to stand for them all, beside another layout that repeats too.
pub(crate) struct Samples {
    next: u64,
    /// How many are left before `resume`.
    left: u64,
    /// Where the other layout stops repeating.
    resume: u64,
    end: u64,
    stride: u64,
}

impl Samples {
    /// For an array that starts at `start` in the other layout.
    pub const fn new(start: u64, len: Option<u64>, stride: u64) -> Self {
        let end = if let Some(len) = len { start + len * stride } else { ENDLESS };
        Self { next: start, left: 0, resume: start, end, stride }
    }

    /// The offset of the next element that lies otherwise in `other` than those before it.
    pub const fn next(&mut self, other: &Layout<'_>) -> Option<u64> {
        let Self { resume: start, end, stride, .. } = *self;
        if self.left == 0 {
            if start >= end {
                return None;
            }
            let (step, stretch_end) = stretch_at(other, start);
            let stretch_end = if stretch_end < end { stretch_end } else { end };
            let whole_elements = stretch_end.saturating_sub(start) / stride;
            let count = if whole_elements == 0 { 1 } else { whole_elements };
            let period = step / greatest_common_divisor(step, stride);
            (self.next, self.resume) = (start, start + count * stride);
            self.left = if period < count { period } else { count };
        }
        (self.next, self.left) = (self.next + stride, self.left - 1);
        Some(self.next - stride)
    }
}

const fn greatest_common_divisor(left: u64, right: u64) -> u64 {
    if right == 0 { left } else { greatest_common_divisor(right, left % right) }
}

/// The bytes after which `layout` repeats itself from `offset` on, and where it stops doing so.
const fn stretch_at(layout: &Layout<'_>, offset: u64) -> (u64, u64) {
    match layout.kind {
        _ if offset >= layout.size && layout.runtime_array().is_none() => (1, ENDLESS),
        Kind::Array { mut element, len, mut stride } => {
            let end = if let Some(len) = len { len * stride } else { ENDLESS };
            while let Kind::Array { element: inner, len: Some(len), stride: step } = element.kind
                && len * step == stride
            {
                (element, stride) = (inner, step);
            }
            (stride, end)
        }
        Kind::Struct { members, .. } => match member_at(members, offset) {
            Some(index) => {
                let member = &members[index];
                let (step, end) = stretch_at(member.layout, offset - member.offset);
                let is_within = end < member.layout.size || member.layout.runtime_array().is_some();
                (step, if is_within { member.offset + end } else { member.end() })
            }
            None => (1, next_offset(members, offset)),
        },
        _ => (1, 0),
    }
}

const fn next_offset(mut members: &[Member<'_>], after: u64) -> u64 {
    let mut next = ENDLESS;
    while let [member, rest @ ..] = members {
        if after < member.offset && member.offset < next {
            next = member.offset;
        }
        members = rest;
    }
    next
}

const fn is_met(ours: &Layout<'_>, theirs: Number, demand: Demand) -> bool {
    use Component::{Address, U32, U64};
    let Some(found) = number_at(ours, theirs.offset) else {
        return matches!(demand, Demand::TypeIfPresent);
    };
    let is_by_width = matches!(demand, Demand::Width);
    if !is_by_width
        && let (Some(a), Some(b)) = (found.matrix, theirs.matrix)
        && !is_same_order(a, b)
    {
        return false;
    }
    match (found.component, theirs.component) {
        // A shader without 64-bit integers holds one as a `uvec2`.
        (U64 | Address, U32) => true,
        (U32, U64 | Address) => {
            matches!(number_at(ours, theirs.offset + 4), Some(Number { component: U32, .. }))
        }
        _ if found.offset != theirs.offset => false,
        (a, b) if is_by_width => a.size() == b.size() && a.is_float() == b.is_float(),
        (a, b) => {
            is_same_component(a, b)
                || (matches!(demand, Demand::TypeIfPresent) && is_same_component(b, a))
        }
    }
}

/// The number that byte `offset` is part of. Members named as padding hold none.
pub(super) const fn number_at(layout: &Layout<'_>, offset: u64) -> Option<Number> {
    let (component, matrix, (vectors, lanes), stride) = match layout.kind {
        Kind::Scalar(component) => (component, None, (1, 1), ENDLESS),
        Kind::Vector { component, len } => (component, None, (1, len), ENDLESS),
        Kind::Matrix { matrix, stride } => {
            (matrix.component, Some(matrix), matrix.stored_vectors(), stride)
        }
        Kind::Array { len: Some(len), stride, .. } if offset / stride >= len => return None,
        Kind::Array { element, stride, .. } => {
            return number_in(element, offset - offset % stride, offset);
        }
        Kind::Struct { members, .. } => {
            return match member_at(members, offset) {
                Some(index) if !is_padding_name(members[index].name) => {
                    number_in(members[index].layout, members[index].offset, offset)
                }
                _ => None,
            };
        }
    };
    if offset / stride >= vectors || offset % stride >= lanes * component.size() {
        return None;
    }
    Some(Number { offset: offset - offset % stride % component.size(), component, matrix })
}

const fn number_in(part: &Layout<'_>, start: u64, offset: u64) -> Option<Number> {
    match number_at(part, offset - start) {
        Some(number) => Some(Number { offset: start + number.offset, ..number }),
        None => None,
    }
}

const fn holds(member: &Member<'_>, offset: u64) -> bool {
    member.offset <= offset && (offset < member.end() || member.layout.runtime_array().is_some())
}

/// The member that byte `offset` is part of. They nearly always ascend, so a binary search comes
/// first.
pub(super) const fn member_at(mut members: &[Member<'_>], offset: u64) -> Option<usize> {
    let (mut low, mut high) = (0, members.len());
    while high - low > 1 {
        let middle = (low + high) / 2;
        if members[middle].offset <= offset { low = middle } else { high = middle }
    }
    if low < high && holds(&members[low], offset) {
        return Some(low);
    }
    while let [earlier @ .., last] = members {
        if holds(last, offset) {
            return Some(earlier.len());
        }
        members = earlier;
    }
    None
}

/// The bytes up to a type's last number, or to the end of its last array or matrix. Padding after
/// them may lie in the struct that holds the type just as well.
pub(super) const fn extent(layout: &Layout<'_>) -> u64 {
    match layout.kind {
        Kind::Vector { component, len } => len * component.size(),
        Kind::Matrix { matrix, stride } => matrix.stored_vectors().0 * stride,
        Kind::Array { len: Some(len), stride, .. } => len * stride,
        Kind::Struct { mut members, .. } => {
            let mut last: Option<&Member<'_>> = None;
            while let [earlier @ .., member] = members {
                if !matches!(last, Some(last) if last.offset > member.offset)
                    && !is_padding_name(member.name)
                {
                    last = Some(member);
                }
                members = earlier;
            }
            if let Some(last) = last { last.offset + extent(last.layout) } else { 0 }
        }
        _ => layout.size,
    }
}

//! Where each member of a struct goes.

use super::align::sum;
use super::{Align, Kind, Layout, LayoutError, Member, RuleSet};

/// The qualifiers that move a member from where the rules would put it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Placement {
    /// Start here. It must be a multiple of the type's alignment.
    pub offset: Option<u64>,
    /// Raise the alignment of the member, and so of the struct, to this power of two.
    pub align: Option<u64>,
    /// Reserve this many bytes, at least the type's size.
    pub size: Option<u64>,
    /// Vulkan's relaxed block layout, which DXC uses: a vector of components up to 4 bytes is
    /// aligned as one component, unless it would then cross a 16-byte row.
    pub relaxed: bool,
}

impl Placement {
    /// No qualifiers.
    pub const NATURAL: Self = Self { offset: None, align: None, size: None, relaxed: false };
}

/// Assigns the offsets of a struct's members, one at a time.
#[derive(Clone, Copy, Debug)]
pub struct StructBuilder {
    rules: RuleSet,
    next: u64,
    end: u64,
    align: Align,
    is_closed: bool,
}

impl StructBuilder {
    /// A struct with no member yet.
    pub const fn new(rules: RuleSet) -> Self {
        Self { rules, next: 0, end: 0, align: rules.aggregate_align(), is_closed: false }
    }

    /// A struct whose members so far end at `next`.
    pub(crate) const fn resume(rules: RuleSet, next: u64) -> Self {
        Self { next, end: next, ..Self::new(rules) }
    }

    /// Lets the next member's explicit offset lie before the members placed so far, as SPIR-V
    /// allows. The caller must then check for overlap.
    pub const fn rewind(&mut self) {
        self.next = 0;
    }

    /// Places the next member and returns its offset.
    pub const fn place(
        &mut self,
        layout: &Layout<'_>,
        placement: Placement,
    ) -> Result<u64, LayoutError> {
        if self.is_closed {
            return Err(LayoutError::RuntimeArrayNotLast);
        }
        let is_runtime_array = layout.runtime_array().is_some();
        if is_runtime_array && matches!(layout.kind, Kind::Struct { .. }) {
            return Err(LayoutError::RuntimeArrayInMember);
        }
        let size = match placement.size {
            None => layout.size,
            Some(_) if is_runtime_array => return Err(LayoutError::SizeOnRuntimeArray),
            Some(size) if size >= layout.size => size,
            Some(size) => {
                return Err(LayoutError::SizeTooSmall { size, needed: layout.size });
            }
        };
        let raised = match placement.align {
            Some(align) => attempt!(Align::new(align)),
            None => Align::ONE,
        };
        let offset = attempt!(raised.round_up(attempt!(self.start(layout, placement))));
        self.next = attempt!(sum(offset, size));
        if self.next > self.end {
            self.end = self.next;
        }
        self.align = self.align.stricter(layout.align).stricter(raised);
        self.is_closed = is_runtime_array;
        Ok(offset)
    }

    /// The first offset that the type's own alignment and an explicit offset allow.
    const fn start(&self, layout: &Layout<'_>, placement: Placement) -> Result<u64, LayoutError> {
        let (align, stays_in_row) = match layout.kind {
            Kind::Vector { .. } if self.rules.is(RuleSet::Cbuffer) => (layout.align, true),
            Kind::Vector { component, .. }
                if placement.relaxed && self.rules.component_size(component) <= 4 =>
            {
                (attempt!(self.rules.scalar(component)).align, true)
            }
            _ => (layout.align, false),
        };
        let wanted = match placement.offset {
            Some(offset) if offset < self.next => {
                return Err(LayoutError::Overlap { offset, end: self.next });
            }
            Some(offset) => offset,
            None => attempt!(align.round_up(self.next)),
        };
        let last_byte = attempt!(sum(wanted, layout.size)).saturating_sub(1);
        let crosses_row = Align::ROW.round_down(wanted) != Align::ROW.round_down(last_byte);
        let align = if stays_in_row && crosses_row { Align::ROW } else { align };
        if placement.offset.is_some() && !align.divides(wanted) {
            return Err(LayoutError::MisalignedOffset { offset: wanted, align: align.get() });
        }
        align.round_up(wanted)
    }

    /// The struct, given the members that were placed.
    pub const fn finish<'a>(
        &self,
        name: &'a str,
        members: &'a [Member<'a>],
    ) -> Result<Layout<'a>, LayoutError> {
        if members.is_empty() {
            return Err(LayoutError::EmptyStruct);
        }
        let (size, align) = attempt!(self.extent());
        Ok(Layout { size, align, kind: Kind::Struct { name, members } })
    }

    /// The size and alignment that the struct has so far.
    pub(crate) const fn extent(&self) -> Result<(u64, Align), LayoutError> {
        let padded = attempt!(self.align.round_up(self.end));
        let is_unpadded = self.is_closed || self.rules.reuses_tail_padding();
        Ok((if is_unpadded { self.end } else { padded }, self.align))
    }

    /// Where its members end, and its alignment.
    pub(crate) const fn unpadded(&self) -> (u64, Align) {
        (self.end, self.align)
    }

    /// Leaves the bytes before `offset` unused.
    pub(crate) const fn skip_to(&mut self, offset: u64) {
        if offset > self.next {
            (self.next, self.end) = (offset, offset);
        }
    }

    /// The same struct with this alignment, whatever the rules would give it.
    pub(crate) const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }
}

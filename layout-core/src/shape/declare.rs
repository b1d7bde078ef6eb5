//! Short constructors for the block that the derive embeds, since every token costs compile time.

pub use crate::compare::Declared;
use crate::layout::{Align, Placement};
pub use crate::layout::{Component, Kind, Language, Layout, Matrix, Member, Origin, RuleSet};

/// A type of `size` bytes. The comparison does not look at alignments.
pub const fn layout(size: u64, kind: Kind<'static>) -> Layout<'static> {
    Layout { size, align: Align::ONE, kind }
}

/// A member without qualifiers.
pub const fn member(
    name: &'static str,
    offset: u64,
    layout: &'static Layout<'static>,
    file: &'static str,
    line: u32,
) -> Member<'static> {
    let origin = Origin { file, line };
    Member { name, offset, layout, placement: Placement::NATURAL, is_specialized: false, origin }
}

/// `member` with the qualifiers that hints mention.
pub const fn qualified(
    mut member: Member<'static>,
    offset: Option<u64>,
    align: Option<u64>,
) -> Member<'static> {
    (member.placement.offset, member.placement.align) = (offset, align);
    member
}

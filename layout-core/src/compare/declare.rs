//! Short constructors for the block that the derive embeds, since every token costs compile time.

pub use super::sides::{Declared, Usage};
use crate::layout::{Align, Placement};
pub use crate::layout::{Component, Kind, Language, Layout, Matrix, Member, Origin, RuleSet};

/// A type of `size` bytes.
pub const fn layout(size: u64, align: u64, kind: Kind<'static>) -> Layout<'static> {
    Layout { size, align: if let Ok(align) = Align::new(align) { align } else { Align::ONE }, kind }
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
    is_specialized: bool,
) -> Member<'static> {
    (member.placement.offset, member.placement.align) = (offset, align);
    member.is_specialized = is_specialized;
    member
}

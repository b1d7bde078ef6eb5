//! Short constructors for the block that the derive embeds, since every token costs compile time.

pub use super::pointees::Pointee;
pub use super::sides::{Declared, Usage};
use crate::layout::{Align, LayoutError};
pub use crate::layout::{Component, Kind, Language, Layout, Matrix, Member, Origin, RuleSet};
pub use crate::shape::{Check, Reading};
pub use crate::{Cbuffer, Metal, Scalar, Std140, Std430};

/// What a [`Check`] finds.
pub type Errors = &'static [Option<crate::shape::Verdict>];

/// A type of `size` bytes.
pub const fn layout(size: u64, align: u64, kind: Kind<'static>) -> Layout<'static> {
    Layout { size, align: if let Ok(align) = Align::new(align) { align } else { Align::ONE }, kind }
}

/// The 32-bit scalars, vectors and matrices, which so need no constant in each derive.
pub static COMMON: [Layout<'static>; 3 * 3 * 4 + 3 * 3 * 3] = {
    const fn unwrap(layout: Result<Layout<'static>, LayoutError>) -> Layout<'static> {
        let Ok(layout) = layout else { panic!("each of these rule sets has these types") };
        layout
    }
    let (mut table, mut index) = ([crate::shape::NOTHING; _], 0);
    while index < table.len() {
        let rules = [RuleSet::Std430, RuleSet::Std140, RuleSet::Scalar][index % 3];
        let component = [Component::F32, Component::I32, Component::U32][index / 3 % 3];
        table[index] = unwrap(match index as u64 / 9 {
            0 => rules.scalar(component),
            step @ 1..4 => rules.vector(component, step + 1),
            step => rules.matrix(Matrix {
                component: Component::F32,
                columns: step - 2,
                rows: index as u64 / 3 % 3 + 2,
                row_major: false,
            }),
        });
        index += 1;
    }
    table
};

/// A member without qualifiers.
pub const fn member(
    name: &'static str,
    offset: u64,
    layout: &'static Layout<'static>,
    file: &'static str,
    line: u32,
) -> Member<'static> {
    Member { offset, origin: Origin { file, line }, ..Member::new(name, layout) }
}

/// A [`member`] whose type is at this index of [`COMMON`].
pub const fn common(
    name: &'static str,
    offset: u64,
    index: usize,
    file: &'static str,
    line: u32,
) -> Member<'static> {
    member(name, offset, &COMMON[index], file, line)
}

/// `member` as a pointer to the target that has this key.
pub const fn pointing(member: Member<'static>, pointee: &'static str) -> Member<'static> {
    Member { pointee, ..member }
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

//! An `out` block whose members transform feedback captures into a buffer.

use stridewise_core::layout::RuleSet;

use super::constant::Scope;
use super::syntax::{BlockLayout, Member, MemberLayout, Qualifiers, Setting, Type};
use crate::source::Outcome;

/// Captured numbers are aligned as their components and packed tightly, as under scalar rules.
pub(super) const LAYOUT: BlockLayout<'static> = BlockLayout {
    rules: RuleSet::Scalar,
    rules_are_default: true,
    row_major: false,
    align: None,
    honors_align: true,
    reference_align: None,
    may_be_indexed: false,
    may_end_in_runtime_array: false,
    may_go_backwards: true,
};

fn offset<'s>(qualifiers: &Qualifiers<'s>, scope: &Scope<'s>) -> Outcome<Setting<'s>> {
    qualifiers.find("xfb_offset").map(|id| Ok((scope.qualifier_value(id)?, id.token))).transpose()
}

/// No other qualifier of an output's member affects the buffer.
pub(super) fn member_layout<'s>(
    qualifiers: &Qualifiers<'s>,
    scope: &Scope<'s>,
) -> Outcome<MemberLayout<'s>> {
    Ok(MemberLayout { offset: offset(qualifiers, scope)?, ..MemberLayout::default() })
}

/// The members that are captured: all if the block has an offset, and else those that have one.
/// `None` if there is none, or if one is a struct, which scalar rules would pad differently.
pub(super) fn captured<'s>(
    block: &Qualifiers<'s>,
    members: &[Member<'s>],
    scope: &Scope<'s>,
) -> Option<Vec<Member<'s>>> {
    let start = offset(block, scope).ok()?;
    let mut captured: Vec<Member<'s>> =
        members.iter().filter(|member| start.or(member.layout.offset).is_some()).copied().collect();
    let first = &mut captured.first_mut()?.layout;
    first.offset = first.offset.or(start);
    captured.iter().all(|member| is_numbers(member.ty)).then_some(captured)
}

fn is_numbers(ty: Type<'_>) -> bool {
    match ty {
        Type::Array(array) => array.len.is_some() && is_numbers(array.element),
        _ => matches!(ty, Type::Numeric { .. }),
    }
}

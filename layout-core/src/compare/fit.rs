//! Which rule set has a shader's offsets, where the shader names none.

use super::sides::Declared;
use crate::layout::{Kind, Layout, Placement, RuleSet, StructBuilder};

/// Whether `rules` give every offset and stride of the declaration.
pub(super) const fn follows(declared: &Declared<'_>, rules: RuleSet, relaxed: bool) -> bool {
    match (laid_out(declared.layout, rules, relaxed), declared.stride) {
        (Some(layout), Some(stride)) => has_stride(rules, &layout, stride),
        (layout, _) => layout.is_some(),
    }
}

/// Whether `rules` are the ones to lay the declaration out by: those that it names, or that give its
/// offsets, or any if none does.
pub const fn has_rules(declared: &Declared<'_>, rules: RuleSet) -> bool {
    match declared.rules {
        Some(named) => named.is(rules),
        None if follows(declared, rules, false) || follows(declared, rules, true) => true,
        None => rules_of(declared, false).is_none() && rules_of(declared, true).is_none(),
    }
}

/// The first rule set that a SPIR-V compiler has and the declaration follows.
pub(super) const fn rules_of(declared: &Declared<'_>, relaxed: bool) -> Option<RuleSet> {
    let mut candidates: &[RuleSet] =
        &[RuleSet::Std430, RuleSet::Std140, RuleSet::Scalar, RuleSet::Cbuffer];
    while let [rules, rest @ ..] = candidates {
        if follows(declared, *rules, relaxed) {
            return Some(*rules);
        }
        candidates = rest;
    }
    None
}

/// `layout` with the size and alignment that `rules` give it, if they give it its offsets.
const fn laid_out<'a>(layout: &Layout<'a>, rules: RuleSet, relaxed: bool) -> Option<Layout<'a>> {
    let result = match layout.kind {
        Kind::Scalar(component) => rules.scalar(component),
        Kind::Vector { component, len } => rules.vector(component, len),
        Kind::Matrix { matrix, stride } => match rules.matrix(matrix) {
            Ok(Layout { kind: Kind::Matrix { stride: own, .. }, .. }) if own != stride => {
                return None;
            }
            result => result,
        },
        Kind::Array { element, len, stride } => {
            let Some(element) = laid_out(element, rules, relaxed) else { return None };
            return match rules.any_array(&element, len) {
                Ok(Layout { size, align, .. }) if has_stride(rules, &element, stride) => {
                    Some(Layout { size, align, kind: layout.kind })
                }
                _ => None,
            };
        }
        Kind::Struct { name, members } => {
            let (mut builder, mut unplaced) = (StructBuilder::new(rules), members);
            while let [member, rest @ ..] = unplaced {
                let Some(inner) = laid_out(member.layout, rules, relaxed) else { return None };
                let placed = builder.place(&inner, Placement { relaxed, ..Placement::NATURAL });
                if !matches!(placed, Ok(offset) if offset == member.offset) {
                    return None;
                }
                unplaced = rest;
            }
            builder.finish(name, members)
        }
    };
    if let Ok(layout) = result { Some(layout) } else { None }
}

const fn has_stride(rules: RuleSet, element: &Layout<'_>, stride: u64) -> bool {
    matches!(rules.stride(element), Ok(own) if own == stride)
}

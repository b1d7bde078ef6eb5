//! Looks for an order of members that wastes less.

use std::cmp::Reverse;
use std::collections::HashSet;

use stridewise_core::layout::{Kind, Layout, Member, Placement, RuleSet, StructBuilder};

use super::tree;
use super::view::{View, fixed_size};
use crate::text::printable;

/// The search is quadratic, and nobody reorders more by hand.
const MOST_MEMBERS: usize = 128;
const MOST_SUGGESTIONS: usize = 8;

/// A labelled sentence for the block, and for each struct in it, that another order would shrink.
pub fn advice(view: &View<'_>) -> Vec<(&'static str, String)> {
    let Some(fit) = view.derives.first() else { return Vec::new() };
    let mut structs = vec![(view.title(), fit.layout)];
    collect_structs(fit.layout, &mut HashSet::new(), &mut structs);
    let suggestions = structs.iter().filter_map(|(name, layout)| {
        let (order, size) = better_order(layout, fit.rules)?;
        let names = order.iter().map(|&index| tree::name(&layout.members()[index], index));
        let names = names.collect::<Vec<_>>().join(", ");
        let (now, place) = match layout.runtime_array() {
            Some(array) => (array.offset(), " before the array"),
            None => (layout.padded_size(), ""),
        };
        Some((
            "reorder",
            format!("{name} {{ {names} }} takes {size} bytes{place} instead of {now}"),
        ))
    });
    suggestions.take(MOST_SUGGESTIONS).collect()
}

fn collect_structs<'a>(
    within: &Layout<'a>,
    seen: &mut HashSet<&'a Layout<'a>>,
    found: &mut Vec<(String, &'a Layout<'a>)>,
) {
    for inner in within.members().iter().map(|member| member.layout.innermost()) {
        if let Kind::Struct { name, .. } = inner.kind
            && seen.insert(inner)
        {
            found.push((printable(name), inner));
            collect_structs(inner, seen, found);
        }
    }
}

/// The members' indices and the size that they give, if that is less than now.
fn better_order(layout: &Layout<'_>, rules: RuleSet) -> Option<(Vec<usize>, u64)> {
    let members = layout.members();
    // An explicit offset is there for a reason that we cannot know.
    let is_pinned = |member: &Member<'_>| member.placement.offset.is_some();
    if members.len() > MOST_MEMBERS || members.iter().any(is_pinned) {
        return None;
    }
    let has_tail = layout.runtime_array().is_some();
    let mut left: Vec<usize> = (0..members.len() - usize::from(has_tail)).collect();
    let (mut builder, mut order, mut end) = (StructBuilder::new(rules), Vec::new(), 0);
    let place = |builder: &mut StructBuilder, index: usize| {
        let placement: Placement = members[index].placement;
        builder.place(members[index].layout, placement).ok()
    };
    while !left.is_empty() {
        // Fill the gap if anything does. Else take the strictest member, and among those one that
        // ends on its alignment, so that the ragged ones come next to the small members.
        let rank = |&position: &usize| {
            let Layout { size, align, .. } = *members[left[position]].layout;
            let offset = place(&mut { builder }, left[position]).unwrap_or(u64::MAX);
            (offset, Reverse(align), !align.divides(size))
        };
        let index = left.remove((0..left.len()).min_by_key(rank)?);
        end = place(&mut builder, index)?;
        order.push(index);
    }
    if has_tail {
        order.push(members.len() - 1);
        end = place(&mut builder, members.len() - 1)?;
    }
    let (size, now) = match has_tail {
        true => (end, fixed_size(layout)),
        false => (builder.finish("", members).ok()?.padded_size(), layout.padded_size()),
    };
    (size < now).then_some((order, size))
}

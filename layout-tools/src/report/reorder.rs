//! Looks for an order of members that wastes less.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use stridewise_core::layout::{Kind, Layout, Member, Placement, RuleSet, StructBuilder};

use super::members;
use super::size::Size;
use super::view::View;
use super::words::printable;

/// The search is quadratic, and nobody reorders more by hand.
const MOST_MEMBERS: usize = 128;

/// An order of members that makes a block or struct smaller. It is a good order, and not always
/// the best. It displays as `Light { position, range } takes 16 bytes instead of 32`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reordering<'a> {
    /// The name of the block or struct.
    pub name: String,
    /// The block or struct as it is. Each of its members has its origin.
    pub layout: &'a Layout<'a>,
    /// Indices into the members of `layout`, in the better order.
    pub order: Vec<usize>,
    /// The bytes that it takes now, before any runtime array.
    pub size: u64,
    /// The bytes that it takes in the better order.
    pub better_size: u64,
}

impl View<'_> {
    /// A better order for the block, and for each struct in it, where there is one. A struct with
    /// explicit offsets, or with more than 128 members, gets none.
    pub fn reorderings(&self) -> Vec<Reordering<'_>> {
        let (rules, block) = match (self.block().rules, self.derives().first()) {
            (Some(rules), _) => (rules, self.block().layout),
            (None, Some(fit)) => (fit.rules, fit.layout),
            (None, None) => return Vec::new(),
        };
        let mut structs = vec![(self.title(), block)];
        collect_structs(block, &mut HashSet::new(), &mut structs);
        let reorderings = structs.into_iter().filter_map(|(name, layout)| {
            let size = Size::of(layout);
            let size = if size.each.is_some() { size.fixed } else { layout.padded_size() };
            let (order, better_size) = better_order(layout, rules)?;
            (better_size < size).then_some(Reordering { name, layout, order, size, better_size })
        });
        reorderings.collect()
    }
}

impl Reordering<'_> {
    /// The members' names, in the better order.
    pub fn names(&self) -> Vec<String> {
        self.order
            .iter()
            .map(|&index| members::name(&self.layout.members()[index], index))
            .collect()
    }
}

impl fmt::Display for Reordering<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, layout, size, better_size, .. } = self;
        let names = self.names().join(", ");
        let place = if layout.runtime_array().is_some() { " before the array" } else { "" };
        write!(formatter, "{name} {{ {names} }} takes {better_size} bytes{place} instead of {size}")
    }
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

/// The members' indices and the size that they give.
fn better_order(layout: &Layout<'_>, rules: RuleSet) -> Option<(Vec<usize>, u64)> {
    let members = layout.members();
    // An explicit offset is there for a reason that we cannot know.
    let is_pinned = |member: &Member<'_>| member.placement.offset.is_some();
    if members.len() > MOST_MEMBERS || members.iter().any(is_pinned) {
        return None;
    }
    let has_tail = layout.runtime_array().is_some();
    let mut left: Vec<usize> = (0..members.len() - usize::from(has_tail)).collect();
    let (mut builder, mut order) = (StructBuilder::new(rules), Vec::new());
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
        place(&mut builder, index)?;
        order.push(index);
    }
    if has_tail {
        order.push(members.len() - 1);
        return Some((order, place(&mut builder, members.len() - 1)?));
    }
    Some((order, builder.finish("", members).ok()?.padded_size()))
}

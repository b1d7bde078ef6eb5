//! Fills the gaps of a type with members, so that WGSL gives it its offsets with no attribute.

use std::collections::HashSet;

use bumpalo::Bump;
use stridewise_core::layout::{Align, Component, Kind, Layout, Member, RuleSet};

use crate::relayout::{self, Means, Misfit};

const RULES: RuleSet = RuleSet::Std430;
/// More `vec4`s than this become an array. Immediates can hold none, and are never that large.
const MOST_ROWS: u64 = 16;
/// The same for scalars, of which a uniform buffer can hold no array. WGSL allows 1,023 members.
const MOST_SCALARS: u64 = 512;

/// The type under WGSL's rules, with all its offsets and strides.
pub(super) fn fill<'a>(arena: &'a Bump, layout: &Layout<'a>) -> Result<&'a Layout<'a>, Misfit> {
    fill_to(arena, layout, layout.size)
}

/// A struct grows to `size` bytes, unless it ends in a runtime array.
fn fill_to<'a>(arena: &'a Bump, old: &Layout<'a>, size: u64) -> Result<&'a Layout<'a>, Misfit> {
    let kind = match old.kind {
        Kind::Array { element, len, stride } => {
            Kind::Array { element: fill_to(arena, element, stride)?, len, stride }
        }
        Kind::Struct { name, .. } => {
            let size = if old.runtime_array().is_some() { 0 } else { size };
            Kind::Struct { name, members: members(arena, old, size)? }
        }
        kind => kind,
    };
    // This finds what no padding can give, such as a stride that is too short.
    Ok(relayout::fit(arena, &Layout { kind, ..*old }, RULES, Means::default())?.layout)
}

fn members<'a>(arena: &'a Bump, old: &Layout<'a>, size: u64) -> Result<&'a [Member<'a>], Misfit> {
    let order = Member::memory_order(old.members());
    let mut sorted: Vec<_> = order.into_iter().map(|at| old.members()[at]).collect();
    for at in 0..sorted.len() {
        let member = sorted[at];
        let next = sorted.get(at + 1).map(|next| (next.offset, next.layout.align));
        let filled =
            fill_to(arena, member.layout, room(&member, next.unwrap_or((size, Align::ONE)))?);
        sorted[at].layout = filled.map_err(|misfit| misfit.inside(&member))?;
    }
    // Padding may align the struct no more strictly than its members or its Rust type do.
    let of_rust = if old.align.divides(size) { old.align } else { Align::ONE };
    let align = sorted.iter().fold(of_rust, |align, member| align.stricter(member.layout.align));
    let taken = sorted.iter().map(|member| member.name).collect();
    let mut padder = Padder { arena, align, taken, members: Vec::new(), count: 0 };

    let (mut end, mut widest) = (0, Align::ONE);
    for member in sorted {
        if member.layout.align.round_up(end)? < member.offset {
            padder.pad(end, member.offset)?;
        }
        (end, widest) = (member.end(), widest.stricter(member.layout.align));
        padder.members.push(member);
    }
    if widest.round_up(end)? < size {
        padder.pad(end, size)?;
    }
    Ok(arena.alloc_slice_copy(&padder.members))
}

/// The size for a member if it is a struct, given the offset and alignment of what follows. In a
/// uniform buffer nothing may follow a struct within its last row, so that part of a gap goes inside.
fn room(member: &Member<'_>, (next, align): (u64, Align)) -> Result<u64, Misfit> {
    let (size, rows) = (member.layout.size, Align::ROW.round_up(member.layout.size)?);
    let needs_padding = align.round_up(member.end())? < next;
    Ok(if needs_padding && rows <= next - member.offset { rows } else { size })
}

struct Padder<'a> {
    arena: &'a Bump,
    align: Align,
    /// The names of the struct's own members.
    taken: HashSet<&'a str>,
    members: Vec<Member<'a>>,
    count: usize,
}

impl<'a> Padder<'a> {
    fn pad(&mut self, mut offset: u64, end: u64) -> Result<(), Misfit> {
        let units = [
            RULES.vector(Component::U32, 4)?,
            RULES.scalar(Component::U32)?,
            RULES.scalar(Component::F16)?,
        ];
        let units: Vec<_> =
            units.into_iter().filter(|unit| unit.size <= self.align.get()).collect();
        while let Some(&unit) =
            units.iter().find(|unit| unit.align.divides(offset) && unit.size <= end - offset)
        {
            let mut layout = &*self.arena.alloc(unit);
            let count = (end - offset) / unit.size;
            let most = if unit.align == Align::ROW { MOST_ROWS } else { MOST_SCALARS };
            if count > most && unit == units[0] {
                layout = self.arena.alloc(RULES.array(layout, count)?);
            }
            let name = self.name();
            self.members.push(Member { offset, ..Member::new(name, layout) });
            offset += layout.size;
        }
        Ok(())
    }

    /// One that the shader check takes for padding.
    fn name(&mut self) -> &'a str {
        loop {
            let name = format!("_pad{}", self.count);
            self.count += 1;
            // The check ignores underscores.
            if !self.taken.contains(name.as_str()) && !self.taken.contains(&name[1..]) {
                return self.arena.alloc_str(&name);
            }
        }
    }
}

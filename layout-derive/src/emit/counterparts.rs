//! The shader's member for each field. It settles what the field's own type leaves open: what a
//! plain array means, and whether `padding` takes room. The comparison then judges the result.

use std::collections::HashMap;

use stridewise_core::compare::{Declared, folded, has_rules, is_padding_name};
use stridewise_core::layout::{Layout, Member, RuleSet};

use crate::ast::Input;

#[derive(Default)]
pub struct Counterparts<'a> {
    /// For each field that the GPU sees.
    pub members: Vec<Option<Counterpart<'a>>>,
    /// The struct's alignment, if the shader lays it out by the derive's rules.
    pub align: Option<u64>,
}

#[derive(Clone, Copy)]
pub struct Counterpart<'a> {
    pub layout: &'a Layout<'a>,
    /// The bytes after it that the shader does not read.
    pub room: u64,
}

impl<'a> Counterparts<'a> {
    pub fn find(input: &Input<'_>, declared: &[Declared<'a>], rules: RuleSet) -> Self {
        let names: Vec<String> = input.members().map(|field| field.name()).collect();
        let candidates = declared.iter().rev().map(|declared| {
            let members = pair(&names, declared, input.is_newtype());
            let align = has_rules(declared, rules).then(|| declared.layout.align.get());
            let is_as_long = declared.layout.members().len() == names.len();
            (
                (align.is_some(), members.iter().flatten().count(), is_as_long),
                Self { members, align },
            )
        });
        let best = candidates.max_by_key(|(rank, _)| *rank);
        best.map_or_else(
            || Self { members: vec![None; names.len()], align: None },
            |(_, best)| best,
        )
    }
}

fn pair<'a>(
    names: &[String],
    declared: &Declared<'a>,
    is_newtype: bool,
) -> Vec<Option<Counterpart<'a>>> {
    let mut layout = declared.layout;
    // A block may only wrap the struct.
    while let [only] = layout.members()
        && !only.layout.members().is_empty()
        && names.iter().all(|name| folded(name) != folded(only.name))
        && (names.len() > 1 || !only.name.is_empty())
    {
        layout = only.layout;
    }
    let members = layout.members();
    let in_memory: Vec<&Member<'a>> =
        Member::memory_order(members).into_iter().map(|index| &members[index]).collect();
    let mut next = declared.step().unwrap_or(declared.layout.size);
    let mut counterparts = Vec::new();
    for member in in_memory.iter().rev() {
        counterparts
            .push(Counterpart { layout: member.layout, room: next.saturating_sub(member.end()) });
        if !is_padding_name(member.name) || names.iter().any(|name| name == member.name) {
            next = member.offset;
        }
    }
    counterparts.reverse();

    let by_name: HashMap<String, usize> = (in_memory.iter().enumerate())
        .map(|(index, member)| (folded(member.name), index))
        .chain(
            in_memory
                .iter()
                .enumerate()
                .map(|(index, member)| (format!("={}", member.name), index)),
        )
        .collect();
    let is_as_long = names.len() == members.len();
    let mut position = 0;
    let find = |name: &String| {
        let named = by_name.get(&format!("={name}")).or_else(|| by_name.get(&folded(name)));
        let index = match named {
            Some(&index) if !is_newtype && !folded(name).is_empty() => index,
            // Without a namesake, it is most likely the member after the last one.
            _ if is_padding_name(name) && !is_as_long => return None,
            _ => position,
        };
        position = index + 1;
        counterparts.get(index).copied()
    };
    names.iter().map(find).collect()
}

//! Gives a block the sizes and alignments of the rule set that has its offsets and strides, so that
//! a layout means the same whether it was read from source or from SPIR-V.

use std::collections::HashMap;
use std::ptr;

use bumpalo::Bump;
use stridewise_core::layout::{Kind, Layout, Member, Placement, RuleSet, StructBuilder};

use crate::BlockKind;

/// A rule set, and whether members may have been given offsets of their own.
type Attempt = (RuleSet, bool);

pub(super) struct Fitter<'a> {
    arena: &'a Bump,
    structs: HashMap<(*const Layout<'a>, Attempt), Option<&'a Layout<'a>>>,
}

impl<'a> Fitter<'a> {
    pub fn new(arena: &'a Bump) -> Self {
        Self { arena, structs: HashMap::new() }
    }

    /// The block as it is, if no rule set has its strides.
    pub fn fit(
        &mut self,
        block: &'a Layout<'a>,
        kind: BlockKind,
        is_slang_pointer: bool,
    ) -> &'a Layout<'a> {
        use RuleSet::{Cbuffer, Scalar, Std140, Std430};
        let likeliest_first = match kind {
            BlockKind::Uniform => [Std140, Std430, Scalar, Cbuffer],
            _ if is_slang_pointer => [Scalar, Std430, Std140, Cbuffer],
            _ => [Std430, Std140, Scalar, Cbuffer],
        };
        let attempts = [false, true].map(|explicit| likeliest_first.map(|rules| (rules, explicit)));
        attempts
            .as_flattened()
            .iter()
            .find_map(|&attempt| self.under(attempt, block))
            .unwrap_or(block)
    }

    fn under(&mut self, attempt: Attempt, read: &'a Layout<'a>) -> Option<&'a Layout<'a>> {
        let rules = attempt.0;
        let layout = match read.kind {
            Kind::Scalar(component) => rules.scalar(component).ok()?,
            Kind::Vector { component, len } => rules.vector(component, len).ok()?,
            Kind::Matrix { matrix, .. } => {
                rules.matrix(matrix).ok().filter(|new| new.kind == read.kind)?
            }
            Kind::Array { element, len, stride } => {
                let element = self.under(attempt, element)?;
                let array =
                    len.map_or(rules.runtime_array(element), |len| rules.array(element, len));
                array.ok().filter(|_| rules.stride(element) == Ok(stride))?
            }
            Kind::Struct { name, members } => {
                let key = (ptr::from_ref(read), attempt);
                if let Some(&known) = self.structs.get(&key) {
                    return known;
                }
                let layout = self.structure(attempt, name, members);
                self.structs.insert(key, layout);
                return layout;
            }
        };
        Some(self.arena.alloc(layout))
    }

    fn structure(
        &mut self,
        attempt: Attempt,
        name: &'a str,
        read: &[Member<'a>],
    ) -> Option<&'a Layout<'a>> {
        let (rules, may_be_explicit) = attempt;
        let (mut builder, mut members) = (StructBuilder::new(rules), read.to_vec());
        for index in Member::memory_order(read) {
            let member = &mut members[index];
            member.layout = self.under(attempt, member.layout)?;
            let relaxed = Placement { relaxed: true, ..Placement::NATURAL };
            let explicit =
                Placement { offset: may_be_explicit.then_some(member.offset), ..relaxed };
            builder = [Placement::NATURAL, explicit].into_iter().find_map(|placement| {
                let mut next = builder;
                (next.place(member.layout, placement) == Ok(member.offset)).then_some(next)
            })?;
        }
        Some(self.arena.alloc(builder.finish(name, self.arena.alloc_slice_copy(&members)).ok()?))
    }
}

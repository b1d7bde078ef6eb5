//! Gives arrays their specialized lengths. Offsets and strides were fixed when the shader was
//! compiled, for the defaults, and specializing moves none of them.

use bumpalo::Bump;
use stridewise_core::layout::{Kind, Layout, Member, RuleSet};

use super::syntax::{Type, Unit};
use crate::source::{Fault, Outcome, Token};
use crate::{Block, limits};

pub(super) struct Resizer<'r, 'a, 's> {
    pub arena: &'a Bump,
    /// The declarations, read with the values that are set.
    pub unit: &'r Unit<'s>,
}

impl<'a> Resizer<'_, 'a, '_> {
    /// `block` has the default lengths, and the members of the struct at `index`.
    pub fn block(&self, block: Block<'a>, index: usize, name: &Token<'_>) -> Outcome<Block<'a>> {
        let rules = block.rules.unwrap_or(RuleSet::Std430);
        let layout = self.any(block.layout, Type::Struct(index), name, rules)?;
        limits::check_block_size(layout).map_err(|error| Fault::new(name.span, error))?;
        check_room(name, layout.unpadded_size(), block.stride, "the next one")?;
        Ok(Block { layout, ..block })
    }

    fn any(
        &self,
        old: &'a Layout<'a>,
        ty: Type<'_>,
        name: &Token<'_>,
        rules: RuleSet,
    ) -> Outcome<&'a Layout<'a>> {
        let (size, kind) = match (old.kind, ty) {
            (Kind::Array { element, stride, .. }, Type::Array(array)) => {
                let element = self.any(element, array.element, name, rules)?;
                check_room(name, element.size, Some(stride), "its next element")?;
                let last = if rules == RuleSet::Scalar { element.size } else { stride };
                let size = array.len.map_or(0, |len| (len - 1) * stride + last);
                (size, Kind::Array { element, len: array.len, stride })
            }
            (Kind::Struct { name, members }, Type::Struct(index)) => {
                let declared = self.unit.structs[index].members.as_ref().map_err(Fault::clone)?;
                let (members, mut end) = (self.arena.alloc_slice_copy(members), 0);
                let order = Member::memory_order(members);
                for (rank, &at) in order.iter().enumerate() {
                    let (member, token) = (&mut members[at], declared[at].name);
                    member.layout = self.any(member.layout, declared[at].ty, token, rules)?;
                    let offset = member.offset;
                    end = member.end();
                    if let Some(next) = order.get(rank + 1).map(|&next| members[next]) {
                        let neighbour = format!("`{}`", next.name);
                        check_room(token, end - offset, Some(next.offset - offset), &neighbour)?;
                    }
                }
                let is_padded = rules != RuleSet::Scalar && old.runtime_array().is_none();
                let size = if is_padded { end.next_multiple_of(old.align.get()) } else { end };
                (size, Kind::Struct { name, members })
            }
            _ => return Ok(old),
        };
        Ok(self.arena.alloc(Layout { size, kind, ..*old }))
    }
}

fn check_room(name: &Token<'_>, size: u64, room: Option<u64>, neighbour: &str) -> Outcome<()> {
    match room {
        Some(room) if size > room => refuse!(
            name,
            "with `specialize`, {name} needs {size} bytes and runs into {neighbour}, which stays \
             {room} bytes on, where the default length put it";
            "raise the constant's default in the shader, or make the array the block's last member"
        ),
        _ => Ok(()),
    }
}

//! The step of an indexed `buffer_reference`. glslang states it nowhere: it adds to the address as an
//! integer, by the block's size rounded up to its `buffer_reference_align`.

use std::collections::{BTreeSet, HashMap};

use stridewise_core::layout::Layout;

use super::alignments::aligned_access;
use super::binary::Instruction;
use super::index::{Index, Target};
use super::spec::{decoration, op};
use crate::Error;

const WIDEST_COMPONENT: u64 = 8;

/// By the id of the struct that is pointed to.
pub(super) struct Steps(HashMap<u32, Evidence>);

#[derive(Default)]
struct Evidence {
    /// What variable indices are multiplied by.
    factors: BTreeSet<u64>,
    /// What constant indices add.
    distances: BTreeSet<u64>,
    /// The pointer's alignment, where an access shows it.
    align: Option<u64>,
}

impl Steps {
    pub fn new(index: &Index<'_>) -> Result<Self, Error> {
        let mut steps = Self(HashMap::new());
        if !index.cast_types.is_empty() {
            index.binary.walk(&mut |instruction| {
                match (instruction.opcode, instruction.operands) {
                    (op::ConvertUToPtr, &[ty, _, address]) => steps.note_sum(index, ty, address),
                    _ => aligned_access(instruction)
                        .and_then(|(pointer, align)| steps.note_access(index, pointer, align)),
                };
                Ok(())
            })?;
        }
        Ok(steps)
    }

    /// `None` if the module never indexes a pointer to the block.
    pub fn of(&self, id: u32, name: &str, block: &Layout<'_>) -> Result<Option<u64>, Error> {
        let (Some(evidence), Some(last)) = (self.0.get(&id), block.members().last()) else {
            return Ok(None);
        };
        let aligns = (0..31).map(|power| 1 << power);
        let aligns = aligns.filter(|&align| evidence.align.is_none_or(|known| known == align));
        let mut steps: BTreeSet<u64> =
            aligns.map(|align| last.end().next_multiple_of(align)).collect();
        if steps.is_disjoint(&evidence.factors) {
            let distances = &evidence.distances;
            steps.retain(|&step| {
                !distances.is_empty() && distances.iter().all(|bytes| bytes.is_multiple_of(step))
            });
        } else {
            steps.retain(|step| evidence.factors.contains(step));
        }
        match (steps.first(), steps.last()) {
            (Some(least), Some(most)) if least != most => Err(Error::new(format!(
                "the module indexes a reference to `{name}`, but does not show whether its step is \
                 {least} or {most} bytes"
            ))
            .with_help("check against the GLSL source, which gives `buffer_reference_align`")),
            (step, _) => Ok(step.copied()),
        }
    }

    fn note_sum(&mut self, index: &Index<'_>, pointer_type: u32, address: u32) -> Option<()> {
        let sum =
            index.definition(address).filter(|sum| matches!(sum.opcode, op::IAdd | op::ISub))?;
        let &[_, _, left, right] = sum.operands else { return None };
        let added = [(left, right), (right, left)];
        let (_, added) = added.into_iter().find(|&(base, _)| index.is(base, op::ConvertPtrToU))?;
        let evidence = self.0.entry(index.physical_pointee(pointer_type)?).or_default();
        match index.definition(added)? {
            Instruction { opcode: op::IMul, operands: &[_, _, left, right], .. } => {
                evidence
                    .factors
                    .extend([left, right].iter().filter_map(|&id| magnitude(index, id)));
            }
            _ => evidence.distances.extend(magnitude(index, added).filter(|&bytes| bytes > 0)),
        }
        Some(())
    }

    /// An access is as aligned as both the pointer and the member's offset are. A swizzle lowers
    /// that to the size of a component, so such an alignment proves nothing of a vector.
    fn note_access(&mut self, index: &Index<'_>, pointer: u32, align: u64) -> Option<()> {
        let Instruction { opcode: op::AccessChain, operands: &[ty, _, base, member], .. } =
            index.definition(pointer)?
        else {
            return None;
        };
        let block = index.physical_pointee(*index.definition(base)?.operands.first()?)?;
        let member = Target::member(block, magnitude(index, member)?.try_into().ok()?);
        let offset = u64::from(index.decoration(member, decoration::Offset)?);
        let accessed = index.physical_pointee(ty)?;
        let is_scalar = index.is(accessed, op::TypeInt) || index.is(accessed, op::TypeFloat);
        if (is_scalar || align > WIDEST_COMPONENT)
            && align.is_power_of_two()
            && offset.is_multiple_of(2 * align)
        {
            self.0.entry(block).or_default().align = Some(align);
        }
        Some(())
    }
}

/// An integer constant, without the sign of a 64-bit one.
fn magnitude(index: &Index<'_>, id: u32) -> Option<u64> {
    match *index.definition(id).filter(|found| found.opcode == op::Constant)?.operands {
        [_, _, value] => Some(value.into()),
        [_, _, low, high] => {
            Some((u64::from(high) << 32 | u64::from(low)).cast_signed().unsigned_abs())
        }
        _ => None,
    }
}

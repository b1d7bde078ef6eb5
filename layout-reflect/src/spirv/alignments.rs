//! The alignment of each pointer type. SPIR-V has no `buffer_reference_align`: each load and store
//! states what its own address is a multiple of, and the driver sees only that.

use std::collections::HashMap;

use super::binary::Instruction;
use super::index::Index;
use super::spec::op;
use crate::Error;

/// The `Aligned` bit of a memory operand. Its value is the first word after the mask.
const ALIGNED: u32 = 2;

/// The pointer that a load or store is given, and its alignment if it states one.
pub(super) fn aligned_access(instruction: Instruction<'_>) -> Option<(u32, u64)> {
    match (instruction.opcode, instruction.operands) {
        (op::Load, &[_, _, pointer, mask, align, ..])
        | (op::Store, &[pointer, _, mask, align, ..])
            if mask & ALIGNED != 0 =>
        {
            Some((pointer, align.into()))
        }
        _ => None,
    }
}

/// The strictest alignment of an access that starts from a pointer, by the pointer's type.
pub(super) fn by_pointer_type(index: &Index<'_>) -> Result<HashMap<u32, u64>, Error> {
    let mut strictest = HashMap::new();
    // For each pointer so far, the type of the one that its access chains started from.
    let mut bases: HashMap<u32, u32> = HashMap::new();
    let mut is_in_functions = false;
    index.binary.walk(&mut |instruction| {
        if let Some((pointer, align)) = aligned_access(instruction)
            && let Some(&ty) = bases.get(&pointer)
        {
            let known = strictest.entry(ty).or_insert(align);
            *known = align.max(*known);
        }
        match (instruction.opcode, instruction.operands) {
            (op::Function, _) => is_in_functions = true,
            // Before them, an instruction may name a type first and have no result of that type.
            _ if !is_in_functions => {}
            (op::AccessChain..=op::PtrAccessChain | op::CopyObject, &[_, id, base, ..]) => {
                bases.extend(bases.get(&base).map(|&ty| (id, ty)));
            }
            (_, &[ty, id, ..]) if index.physical_pointee(ty).is_some() => _ = bases.insert(id, ty),
            _ => {}
        }
        Ok(())
    })?;
    Ok(strictest)
}

//! The structs that no block holds, as those of a shared header.

use super::offsets::Placer;
use super::syntax::{Type, Unit};
use crate::limits;
use crate::model::{Module, Placed};

/// `placed` has an entry for each of the unit's blocks.
pub(super) fn collect<'a, 's>(
    unit: &Unit<'s>,
    placer: &mut Placer<'_, 'a, 's>,
    placed: &[Placed],
    module: &mut Module<'a>,
) {
    // For each struct, whether a block that was read holds it, or else a refused one that may.
    let mut holders: Vec<Option<&Placed>> = vec![None; unit.structs.len()];
    let mut unreadable = None;
    for (block, outcome) in unit.blocks.iter().zip(placed) {
        holders[block.members] = Some(outcome);
        if unit.structs[block.members].members.is_err() {
            unreadable = outcome.as_ref().err();
        }
    }
    // A struct is declared before those that hold it.
    for index in (0..unit.structs.len()).rev() {
        let Some(holder) = holders[index] else { continue };
        for member in unit.structs[index].members.iter().flatten() {
            if let Some(inner) = struct_in(member.ty)
                && holders[inner].is_none_or(Result::is_err)
            {
                holders[inner] = Some(holder);
            }
        }
    }
    let mut members = 0;
    for &(index, name) in &unit.named_structs {
        let summary = unit.structs[index].summary;
        let layouts = match (holders[index], unreadable) {
            (Some(Ok(_)), _) => continue,
            (Some(Err(error)), _) | (None, Some(error)) => Err(error.clone()),
            (None, None) => {
                members += summary.members + summary.dimensions;
                limits::check_shader_members(members).and_then(|()| placer.structure(index, name))
            }
        };
        module.add_struct(placer.text(name), layouts);
    }
}

fn struct_in(ty: Type<'_>) -> Option<usize> {
    match ty {
        Type::Struct(index) => Some(index),
        Type::Array(array) => struct_in(array.element),
        _ => None,
    }
}

//! Places a struct's fields where they lie in memory. A shader check then compares those places. A
//! struct that names no shader is held to its rule set instead.

use super::model::{Extent, Fault, Field, Problem, Struct};
use super::plain::{AsVectors, as_vectors};
use crate::compare::is_padding_name;
use crate::layout::{Align, Layout, Placement, StructBuilder};

pub(super) const fn place(owner: &Struct, list: &mut [Field]) -> Result<Extent, Fault> {
    let Some(host_size) = owner.host_size else {
        return Err(Fault::at(list.len() - 1, Problem::NotInPlace));
    };
    let host_size = host_size as u64;
    let (align, wider_align) = match owner.shader_align {
        Some(align) => (if let Ok(align) = Align::new(align) { align } else { Align::ONE }, None),
        None => attempt!(hold_to_rules(owner, list, host_size)),
    };
    let (mut index, mut end) = (0, 0);
    while index < list.len() {
        let next =
            if index + 1 < list.len() { list[index + 1].host_offset as u64 } else { u64::MAX };
        let field = &mut list[index];
        let (shape, offset) = (field.shape, field.host_offset as u64);
        let fits =
            shape.fault.is_none() && shape.host.coincides && offset + shape.layout.size <= next;
        if next < offset || (owner.is_newtype && offset > 0) {
            return Err(Fault::at(index, Problem::Reordered));
        }
        if !fits && !shape.can_be_verbatim() {
            return Err(misfit(field, index));
        }
        (field.offset, field.gap, field.is_verbatim) = (offset, (offset - end) as usize, !fits);
        if owner.shader_align.is_some() {
            field.placement = Placement::NATURAL;
        }
        end = offset + field.layout().size;
        index += 1;
    }
    let align = align.stricter(least_align(owner));
    let mut builder = StructBuilder::resume(owner.rules, end).aligned(align);
    if matches!(align.round_up(end), Ok(padded) if padded < host_size) {
        builder.skip_to(host_size);
    }
    match builder.extent() {
        Ok((size, align)) => Ok(Extent { size, align, wider_align }),
        Err(error) => Err(Fault::of(Problem::Layout(error))),
    }
}

const fn least_align(owner: &Struct) -> Align {
    if owner.is_newtype { Align::ONE } else { owner.rules.aggregate_align() }
}

const fn misfit(field: &Field, index: usize) -> Fault {
    match field.shape.fault {
        Some(fault) => fault.inside(index),
        None => Fault::at(index, Problem::NotInPlace),
    }
}

/// Checks that the rules put each field where it is, with its plain arrays as vectors wherever they
/// can be. Returns the least alignment that the struct may then have, and any larger one.
const fn hold_to_rules(
    owner: &Struct,
    list: &[Field],
    host_size: u64,
) -> Result<(Align, Option<Align>), Fault> {
    let mut least = least_align(owner);
    let mut builder = StructBuilder::new(owner.rules).aligned(least);
    let (mut index, mut doubt) = (0, 0);
    while index < list.len() {
        let field = &list[index];
        let is_padding = is_padding_name(field.name);
        let (own, vectors) = readings(owner, field, is_padding);
        let does_own_land = matches!(own, Some(own) if lands(builder, own, field));
        let layout = match (&vectors, own) {
            (Some(vectors), _) if lands(builder, vectors, field) => vectors,
            (Some(_), _) if does_own_land => return Err(Fault::at(index, Problem::Ambiguous)),
            _ if is_padding && !does_own_land => {
                index += 1;
                continue;
            }
            (Some(layout), _) | (None, Some(layout)) => layout,
            (None, None) => return Err(misfit(field, index)),
        };
        let host = field.host_offset as u64;
        match builder.place(layout, field.placement) {
            Ok(gpu) if gpu == host => {}
            Ok(gpu) => return Err(Fault::at(index, Problem::HostOffset { host, gpu })),
            Err(error) => return Err(Fault::at(index, Problem::Layout(error))),
        }
        let own_align =
            if let (Some(own), true) = (own, does_own_land) { own.align } else { layout.align };
        if own_align.get() < layout.align.get() {
            doubt = index;
        }
        least = least.stricter(own_align);
        if let Some(raised) = field.placement.align
            && let Ok(raised) = Align::new(raised)
        {
            least = least.stricter(raised);
        }
        index += 1;
    }
    let (end, widest) = builder.unpadded();
    match (least.round_up(end), widest.round_up(end)) {
        (Ok(small), Ok(gpu)) if gpu == host_size => {
            let is_doubtful = small == gpu && least.get() < widest.get();
            Ok(if is_doubtful { (least, Some(widest)) } else { (widest, None) })
        }
        (Ok(small), _) if small == host_size => Err(Fault::at(doubt, Problem::Ambiguous)),
        (_, Ok(gpu)) => Err(Fault::of(Problem::HostSize { host: host_size, gpu })),
        (_, Err(error)) => Err(Fault::of(Problem::Layout(error))),
    }
}

/// The field's own layout, and that of its plain arrays as vectors, each if its memory has it.
const fn readings(
    owner: &Struct,
    field: &Field,
    is_padding: bool,
) -> (Option<&'static Layout<'static>>, Option<Layout<'static>>) {
    let shape = field.shape;
    let own = if shape.fault.is_none() && shape.host.coincides { Some(shape.layout) } else { None };
    let vectors = match shape.memory() {
        _ if field.means_array || is_padding => AsVectors::Impossible,
        Some(memory) if shape.is_plain => as_vectors(owner.rules, memory, own.is_none()),
        _ if own.is_some() => shape.as_vectors(owner.rules),
        _ => AsVectors::Impossible,
    };
    (own, if let AsVectors::SameBytes(layout) = vectors { Some(layout) } else { None })
}

const fn lands(mut builder: StructBuilder, layout: &Layout<'_>, field: &Field) -> bool {
    matches!(builder.place(layout, field.placement), Ok(offset) if offset == field.host_offset as u64)
}

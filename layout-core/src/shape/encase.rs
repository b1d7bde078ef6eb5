//! Where encase writes a struct's fields: by WGSL's rules and its own attributes, with each plain
//! array as an array.

use super::model::{Field, Footprint, Parts, Shape, Struct};
use crate::layout::{Kind, Layout, Matrix, RuleSet};

/// Sets each field's `encase_offset`, and returns the struct's size and alignment.
pub(super) const fn place(
    owner: &Struct,
    mut given: &[Field],
    list: &mut [Field],
) -> Option<Footprint> {
    if owner.is_newtype {
        return None;
    }
    let (mut whole, mut index) = (Footprint { size: 0, align: 1 }, 0);
    while let [outer, rest @ ..] = given {
        let (own, wish) = (footprint(outer.shape), outer.encase_wish);
        let align = if wish.align > own.align { wish.align } else { own.align };
        let offset = round_up(whole.size, align);
        whole.size = offset.saturating_add(if wish.size > own.size { wish.size } else { own.size });
        whole.align = if align > whole.align { align } else { whole.align };
        let source = list[index].source;
        while index < list.len() && list[index].source == source {
            let inner = match outer.shape.own_fields() {
                Some(fields) if outer.is_flattened && fields.encase.is_some() => {
                    list[index].encase_offset
                }
                Some(_) if outer.is_flattened => list[index].offset,
                _ => 0,
            };
            list[index].encase_offset = offset.saturating_add(inner);
            index += 1;
        }
        given = rest;
    }
    Some(Footprint { size: round_up(whole.size, whole.align), ..whole })
}

const fn round_up(size: u64, align: u64) -> u64 {
    if let Some(rounded) = size.checked_next_multiple_of(align) { rounded } else { u64::MAX }
}

/// A runtime array counts as empty.
pub(super) const fn footprint(shape: &Shape) -> Footprint {
    let layout = match (shape.parts, shape.layout.kind) {
        (Parts::Elements(element), Kind::Array { len, .. }) => {
            let len = if let Some(len) = len { len } else { 0 };
            return Footprint { size: len.saturating_mul(stride(shape)), ..footprint(element) };
        }
        (Parts::Fields(fields), _) => match fields.encase {
            Some(footprint) => return footprint,
            None => *shape.layout,
        },
        _ => numbers(shape),
    };
    Footprint { size: layout.size, align: layout.align.get() }
}

/// The bytes between the elements of an array, or the columns of a matrix.
pub(super) const fn stride(shape: &Shape) -> u64 {
    match (shape.parts, numbers(shape).kind) {
        (Parts::Elements(element), _) => {
            let element = footprint(element);
            round_up(element.size, element.align)
        }
        (_, Kind::Matrix { stride, .. }) => stride,
        _ => 0,
    }
}

const fn numbers(shape: &Shape) -> Layout<'static> {
    let layout = match (shape.parts, shape.layout.kind) {
        (Parts::Lanes { is_array: true, memory, .. }, _) => Ok(memory),
        (_, Kind::Vector { component, len }) => RuleSet::Std430.vector(component, len),
        (_, Kind::Matrix { matrix, .. }) => {
            RuleSet::Std430.matrix(Matrix { row_major: false, ..matrix })
        }
        _ => Ok(*shape.layout),
    };
    if let Ok(layout) = layout { layout } else { *shape.layout }
}

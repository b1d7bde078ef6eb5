//! WGSL has std430's numbers, and moves a member by giving the one before it a `@size`.
//! `@align` is never written, because naga and the specification disagree on it in nested structs.

use bumpalo::Bump;
use stridewise_core::layout::{Component, Kind, Language, Layout, RuleSet};

use super::{Block, Buffer, Declarations, as_element, component};
use crate::relayout::{self, Means, Misfit};
use stridewise_reflect::__private as wgsl_uniform;

pub(super) fn structure<'a>(
    out: &mut Declarations,
    arena: &'a Bump,
    rules: RuleSet,
    layout: &'a Layout<'a>,
) -> Result<(), Misfit> {
    let has_tail = layout.runtime_array().is_some();
    let layout = if has_tail { layout } else { as_element(arena, rules, layout)? };
    type_name(out, fit(arena, layout)?.innermost()).map(drop)
}

pub(super) fn block<'a>(
    out: &mut Declarations,
    arena: &'a Bump,
    block: Block<'a>,
) -> Result<String, Misfit> {
    let layout = fit(arena, block.layout)?;
    let ty = type_name(out, layout)?;
    let (needed, written) = (layout.size, block.layout.padded_size());
    if layout.runtime_array().is_none() && needed > written {
        let reason = format!("it would take {needed} bytes, but Rust writes {written}; use Std430");
        return Err(Misfit::new(reason));
    }
    let bound = |set, binding, space| format!("@group({set}) @binding({binding})\nvar<{space}>");
    let head = match block.buffer {
        Buffer::Uniform { set, binding } => {
            check_uniform(layout)?;
            bound(set, binding, "uniform")
        }
        Buffer::Storage { set, binding } => bound(set, binding, "storage, read_write"),
        Buffer::ReadOnlyStorage { set, binding } => bound(set, binding, "storage, read"),
        Buffer::PushConstants => "var<immediate>".to_owned(),
    };
    Ok(format!("{head} {}: {ty};", block.variable))
}

fn fit<'a>(arena: &'a Bump, layout: &Layout<'a>) -> Result<&'a Layout<'a>, Misfit> {
    Ok(relayout::fit(arena, layout, RuleSet::Std430, Means::default())?.layout)
}

fn type_name(out: &mut Declarations, layout: &Layout<'_>) -> Result<String, Misfit> {
    match layout.kind {
        Kind::Array { element, len, .. } => {
            let len = len.map(|len| format!(", {len}")).unwrap_or_default();
            return Ok(format!("array<{}{len}>", type_name(out, element)?));
        }
        Kind::Struct { name, .. } => {
            let members = members(out, layout)?;
            return out.add_struct(name, members);
        }
        Kind::Matrix { matrix, .. } if matrix.row_major => {
            return Err(Misfit::new("it has no row-major matrices"));
        }
        _ => {}
    }
    let name = layout.type_name(Language::Wgsl).to_string();
    match component(layout) {
        Some(Component::F32 | Component::I32 | Component::U32) => {}
        Some(Component::F16) => out.directives.extend(["enable f16;"]),
        _ => {
            return Err(Misfit::new(format!("its buffers hold i32, u32, f32 and f16, not {name}")));
        }
    }
    Ok(name)
}

fn members(out: &mut Declarations, layout: &Layout<'_>) -> Result<String, Misfit> {
    out.members(layout, |out, index, member, name| {
        if index == 0 && member.offset > 0 {
            return Err(Misfit::new(format!(
                "a struct starts at its first member, not {} bytes before; fill the gap with a field",
                member.offset
            )));
        }
        let next = layout.members().get(index + 1).and_then(|next| next.placement.offset);
        let size = next.map(|next| next - member.offset).or(member.placement.size);
        let size = size.map(|size| format!("@size({size}) ")).unwrap_or_default();
        Ok(format!("{size}{name}: {},", type_name(out, member.layout)?))
    })
}

fn check_uniform(layout: &Layout<'_>) -> Result<(), Misfit> {
    if let Kind::Array { element, stride, .. } = layout.kind {
        wgsl_uniform::check_stride(stride)
            .map_err(|cause| Misfit::new(cause + "; use a storage buffer or larger elements"))?;
        return check_uniform(element);
    }
    let mut before = None;
    for member in layout.members() {
        wgsl_uniform::check_offset(before.replace(member), member)
            .map_err(|cause| Misfit::new(cause + "; add `#[layout(align = 16)]`"))
            .and_then(|()| check_uniform(member.layout))
            .map_err(|misfit| misfit.inside(member))?;
    }
    Ok(())
}

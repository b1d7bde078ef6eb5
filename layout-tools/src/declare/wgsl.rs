//! WGSL has std430's numbers. Gaps become members, because wgpu's OpenGL and WebGL2 backend ignores
//! `@size` and `@align`.

use bumpalo::Bump;
use stridewise_core::layout::{Component, Kind, Language, Layout, Matrix, RuleSet};
use stridewise_reflect::__private as wgsl_uniform;

use super::padding::fill;
use super::source::{Block, Buffer, Source, as_element, component, require_natural};
use crate::relayout::Misfit;

pub(super) fn structure<'a>(
    out: &mut Source,
    arena: &'a Bump,
    rules: RuleSet,
    layout: &'a Layout<'a>,
) -> Result<(), Misfit> {
    let has_tail = layout.runtime_array().is_some();
    let layout = if has_tail { layout } else { as_element(arena, rules, layout)? };
    type_name(out, fill(arena, layout)?.innermost()).map(drop)
}

pub(super) fn block<'a>(
    out: &mut Source,
    arena: &'a Bump,
    block: Block<'a>,
) -> Result<String, Misfit> {
    let layout = fill(arena, block.layout)?;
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

fn type_name(out: &mut Source, layout: &Layout<'_>) -> Result<String, Misfit> {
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

fn members(out: &mut Source, layout: &Layout<'_>) -> Result<String, Misfit> {
    out.members(layout, |out, _, member, name| {
        let ty = type_name(out, member.layout)?;
        require_natural(member, "in WGSL")?;
        Ok(format!("{name}: {ty},"))
    })
}

fn check_uniform(layout: &Layout<'_>) -> Result<(), Misfit> {
    if let Kind::Array { element, stride, .. } = layout.kind {
        wgsl_uniform::check_stride(stride)
            .map_err(|cause| Misfit::new(cause + "; use a storage buffer or larger elements"))?;
        return check_uniform(element);
    }
    // With no attribute in the text, this is all that the backend could still read elsewhere.
    if let Kind::Matrix {
        matrix: Matrix { component: Component::F32, columns, rows: 2, .. }, ..
    } = layout.kind
    {
        return Err(Misfit::new(format!(
            "wgpu's OpenGL and WebGL2 backend reads the columns of a mat{columns}x2 in a uniform \
             buffer 16 bytes apart, not 8; make them {columns} vectors, or declare only the struct \
             and write the variable yourself"
        )));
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

//! GLSL has qualifiers on the members of a block, and none inside a struct.

use bumpalo::Bump;
use stridewise_core::layout::{Component, Kind, Language, Layout, RuleSet};

use super::names;
use super::source::{
    Block, Buffer, Source, as_element, builtin_name, component, dimensions, require_natural,
};
use crate::relayout::{self, Means, Misfit};

const SCALAR_LAYOUT: &str = "#extension GL_EXT_scalar_block_layout : require";

pub(super) fn structure<'a>(
    out: &mut Source,
    arena: &'a Bump,
    rules: RuleSet,
    layout: &'a Layout<'a>,
) -> Result<(), Misfit> {
    let layout = fit(arena, rules, as_element(arena, rules, layout)?)?.innermost();
    if is_row_major(layout)? == Some(true) {
        return Err(Misfit::new(
            "only a block can say `row_major`; declare the block that holds it",
        ));
    }
    type_name(out, layout).map(drop)
}

pub(super) fn block<'a>(
    out: &mut Source,
    arena: &'a Bump,
    block: Block<'a>,
) -> Result<String, Misfit> {
    let Block { rules, variable, buffer, .. } = block;
    let layout = fit(arena, rules, block.as_struct(arena)?)?;
    let members = out.members(layout, |out, _, member, name| {
        let offset = member.placement.offset.map(|offset| format!("offset = {offset}"));
        let order = (is_row_major(member.layout)? == Some(true)).then(|| "row_major".to_owned());
        let qualifiers = match offset.into_iter().chain(order).collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => none,
            list => format!("layout({list}) "),
        };
        let ty = type_name(out, member.layout.innermost())?;
        Ok(format!("{qualifiers}{ty} {name}{};", dimensions(member.layout)))
    })?;

    // OpenGL has no sets, and Vulkan's default is 0.
    let bound = |set, binding| match set {
        0 => format!("binding = {binding}"),
        _ => format!("set = {set}, binding = {binding}"),
    };
    let (place, storage) = match buffer {
        Buffer::Uniform { set, binding } => (bound(set, binding), "uniform"),
        Buffer::Storage { set, binding } => (bound(set, binding), "buffer"),
        Buffer::ReadOnlyStorage { set, binding } => (bound(set, binding), "readonly buffer"),
        Buffer::PushConstants => ("push_constant".to_owned(), "uniform"),
    };
    if let (RuleSet::Scalar, _) | (RuleSet::Std430, Buffer::Uniform { .. }) = (rules, buffer) {
        out.directives.insert(SCALAR_LAYOUT);
    }
    let name = names::identifier(layout.type_name(Language::Glsl).as_str(), Language::Glsl)?;
    let name = out.claim_like(&name);
    let instance = if block.is_struct() { format!(" {variable}") } else { String::new() };
    Ok(format!("layout({}, {place}) {storage} {name} {{\n{members}}}{instance};", rules.name()))
}

fn fit<'a>(arena: &'a Bump, rules: RuleSet, layout: &Layout<'a>) -> Result<&'a Layout<'a>, Misfit> {
    if matches!(rules, RuleSet::Cbuffer | RuleSet::Metal) {
        let rules = rules.name();
        return Err(Misfit::new(format!("it has no {rules} rules; use Std140, Std430 or Scalar")));
    }
    Ok(relayout::fit(arena, layout, rules, Means::default())?.layout)
}

/// The one order of all matrices at any depth, which a qualifier on a block's member reaches.
fn is_row_major(layout: &Layout<'_>) -> Result<Option<bool>, Misfit> {
    if let Kind::Matrix { matrix, .. } = layout.innermost().kind {
        return Ok(Some(matrix.row_major));
    }
    let mut order = None;
    for member in layout.innermost().members() {
        let inner = is_row_major(member.layout).map_err(|misfit| misfit.inside(member))?;
        if inner.is_some() && order.is_some() && inner != order {
            let reason = "a struct cannot mix row-major and column-major matrices";
            return Err(Misfit::new(reason).inside(member));
        }
        order = order.or(inner);
    }
    Ok(order)
}

fn type_name(out: &mut Source, layout: &Layout<'_>) -> Result<String, Misfit> {
    let Kind::Struct { name, .. } = layout.kind else {
        out.directives.extend(component(layout).and_then(extension));
        return Ok(builtin_name(layout, Language::Glsl));
    };
    let members = out.members(layout, |out, _, member, name| {
        require_natural(member, "inside a struct")?;
        let ty = type_name(out, member.layout.innermost())?;
        Ok(format!("{ty} {name}{};", dimensions(member.layout)))
    })?;
    out.add_struct(name, members)
}

fn extension(component: Component) -> Option<&'static str> {
    use Component::{Address, F16, I8, I16, I64, U8, U16, U64};
    Some(match component {
        I8 | U8 => "#extension GL_EXT_shader_explicit_arithmetic_types_int8 : require",
        I16 | U16 => "#extension GL_EXT_shader_explicit_arithmetic_types_int16 : require",
        F16 => "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require",
        I64 | U64 | Address => "#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require",
        _ => return None,
    })
}

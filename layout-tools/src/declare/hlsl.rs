//! HLSL and Slang. Their source does not name its layout: the kind of buffer and the compiler's
//! target choose it. So each rule set goes with the buffers that have it by default.

use bumpalo::Bump;
use stridewise_core::layout::{
    Component, Kind, Language, Layout, Member, Placement, RuleSet, StructBuilder,
};

use super::source::{
    Block, Buffer, Source, as_element, builtin_name, component, dimensions, require_natural,
};
use crate::relayout::{self, Means, Misfit};

pub(super) fn structure<'a>(
    out: &mut Source,
    arena: &'a Bump,
    rules: RuleSet,
    layout: &'a Layout<'a>,
) -> Result<(), Misfit> {
    if rules == RuleSet::Metal {
        return Err(Misfit::new("it has no metal rules"));
    }
    let layout = fit(out, arena, rules, as_element(arena, rules, layout)?)?;
    type_name(out, rules, layout.innermost()).map(drop)
}

pub(super) fn block<'a>(
    out: &mut Source,
    arena: &'a Bump,
    block: Block<'a>,
) -> Result<String, Misfit> {
    use RuleSet::{Cbuffer, Scalar, Std140, Std430};
    let Block { rules, variable, buffer, .. } = block;
    let (set, binding, class) = match (buffer, rules) {
        (Buffer::Uniform { set, binding }, Cbuffer | Std140) => (set, binding, 'b'),
        (Buffer::Storage { set, binding }, Scalar | Std430) => (set, binding, 'u'),
        (Buffer::ReadOnlyStorage { set, binding }, Scalar | Std430) => (set, binding, 't'),
        (Buffer::PushConstants, Std430) => {
            let layout = fit(out, arena, rules, block.as_struct(arena)?)?;
            let ty = type_name(out, rules, layout)?;
            return Ok(format!("[[vk::push_constant]]\nConstantBuffer<{ty}> {variable};"));
        }
        (Buffer::PushConstants, _) => return Err(Misfit::new("push constants have Std430 rules")),
        (Buffer::Uniform { .. }, _) => {
            let reason = "a constant buffer has Cbuffer rules in Direct3D and Std140 in Vulkan";
            return Err(Misfit::new(reason));
        }
        _ => {
            let reason = "a structured buffer has Scalar rules in Direct3D and Std430 in Vulkan";
            return Err(Misfit::new(reason));
        }
    };
    let register = match set {
        0 => format!("register({class}{binding})"),
        _ => format!("register({class}{binding}, space{set})"),
    };
    let layout = block.as_struct(arena)?;
    let declaration = if buffer.is_storage() {
        let ty = element_name(out, arena, rules, layout)?;
        let access = if class == 'u' { "RW" } else { "" };
        format!("{access}StructuredBuffer<{ty}> {variable} : {register};")
    } else if rules == Cbuffer {
        let layout = fit(out, arena, rules, layout)?;
        let members = cbuffer_members(out, layout, variable)?;
        let name = if block.is_struct() {
            variable.to_owned()
        } else {
            layout.type_name(Language::Hlsl).to_string()
        };
        format!("cbuffer {name} : {register} {{\n{members}}};")
    } else {
        let layout = fit(out, arena, rules, layout)?;
        let ty = type_name(out, rules, layout)?;
        format!("ConstantBuffer<{ty}> {variable} : {register};")
    };
    let target = match (rules, out.language) {
        (Std140 | Std430, Language::Hlsl) => "for SPIR-V from DXC",
        (Std140 | Std430, _) => "for SPIR-V",
        _ => "for Direct3D, or for SPIR-V with -fvk-use-dx-layout",
    };
    Ok(format!(
        "// {} rules: {target}.\n[[vk::binding({binding}, {set})]]\n{declaration}",
        rules.name()
    ))
}

fn fit<'a>(
    out: &Source,
    arena: &'a Bump,
    rules: RuleSet,
    layout: &Layout<'a>,
) -> Result<&'a Layout<'a>, Misfit> {
    // Slang rounds a relaxed offset up without a word, even an explicit one.
    let means = Means { relaxed: out.language == Language::Hlsl, ..Means::default() };
    Ok(relayout::fit(arena, layout, rules, means)?.layout)
}

/// A structured buffer is one runtime array and nothing else. A sized type is its one element.
fn element_name<'a>(
    out: &mut Source,
    arena: &'a Bump,
    rules: RuleSet,
    block: &'a Layout<'a>,
) -> Result<String, Misfit> {
    let array = match (block.runtime_array(), block.members()) {
        (None, _) => as_element(arena, rules, block)?,
        (_, [only @ Member { offset: 0, .. }]) => only.layout,
        _ => {
            return Err(Misfit::new(
                "a structured buffer has nothing before its array; give the header its own buffer",
            ));
        }
    };
    match fit(out, arena, rules, array)?.kind {
        Kind::Array { element, .. }
            if !matches!(element.kind, Kind::Array { .. } | Kind::Matrix { .. })
                && component(element) != Some(Component::Bool) =>
        {
            type_name(out, rules, element)
        }
        _ => Err(Misfit::new(
            "a structured buffer of arrays, matrices or bools needs a struct around each",
        )),
    }
}

/// The members of a `cbuffer` are global names. If one has a `packoffset`, all need it.
fn cbuffer_members(
    out: &mut Source,
    layout: &Layout<'_>,
    variable: &str,
) -> Result<String, Misfit> {
    let is_packed = layout.members().iter().any(|member| member.placement.offset.is_some());
    out.members(layout, |out, _, member, name| {
        if name != variable {
            out.claim(name)?;
        }
        let declaration = declaration(out, RuleSet::Cbuffer, member, name)?;
        let row = member.offset / 16;
        Ok(match member.offset % 16 {
            _ if !is_packed => format!("{declaration};"),
            0 => format!("{declaration} : packoffset(c{row});"),
            byte @ (4 | 8 | 12) => {
                format!(
                    "{declaration} : packoffset(c{row}.{});",
                    ["x", "y", "z", "w"][byte as usize / 4]
                )
            }
            _ => return Err(Misfit::new("`packoffset` counts in steps of 4 bytes")),
        })
    })
}

fn declaration(
    out: &mut Source,
    rules: RuleSet,
    member: &Member<'_>,
    name: &str,
) -> Result<String, Misfit> {
    let inner = member.layout.innermost();
    // The default order is a compiler flag.
    let order = match inner.kind {
        Kind::Matrix { matrix, .. } if matrix.row_major => "row_major ",
        Kind::Matrix { .. } => "column_major ",
        _ => "",
    };
    let (mut ty, dimensions) =
        (format!("{order}{}", type_name(out, rules, inner)?), dimensions(member.layout));
    // Slang ignores the order on an array of matrices, unless it is part of a named type.
    if !order.is_empty() && !dimensions.is_empty() {
        let alias = ty.replace(' ', "_");
        if out.globals.insert(alias.clone()) {
            out.items.push(format!("typedef {ty} {alias};"));
        }
        ty = alias;
    }
    Ok(format!("{ty} {name}{dimensions}"))
}

fn type_name(out: &mut Source, rules: RuleSet, layout: &Layout<'_>) -> Result<String, Misfit> {
    let Kind::Struct { name, .. } = layout.kind else {
        return match (component(layout), out.language) {
            (Some(Component::I8 | Component::U8), Language::Hlsl) => {
                Err(Misfit::new("it has no 8-bit integers"))
            }
            _ => Ok(builtin_name(layout, out.language)),
        };
    };
    let is_for_spirv = matches!(rules, RuleSet::Std140 | RuleSet::Std430);
    // DXC relaxes the rules unless a flag says otherwise, so where that matters we pin every offset.
    let is_pinned = is_for_spirv
        && (!falls_into_place(rules, layout, false)
            || (out.language == Language::Hlsl && !falls_into_place(rules, layout, true)));
    let members = out.members(layout, |out, index, member, name| {
        let offset = if is_pinned { None } else { member.placement.offset };
        let unexpressed = Member { placement: Placement { offset, ..member.placement }, ..*member };
        require_natural(&unexpressed, "inside a struct")?;
        if rules == RuleSet::Scalar && index > 0 {
            require_after_padding(&layout.members()[index - 1], member)?;
        }
        let pin =
            if is_pinned { format!("[[vk::offset({})]] ", member.offset) } else { String::new() };
        Ok(format!("{pin}{};", declaration(out, rules, member, name)?))
    })?;
    out.add_struct(name, members)
}

fn falls_into_place(rules: RuleSet, layout: &Layout<'_>, relaxed: bool) -> bool {
    let (mut builder, placement) =
        (StructBuilder::new(rules), Placement { relaxed, ..Placement::NATURAL });
    layout
        .members()
        .iter()
        .all(|member| builder.place(member.layout, placement) == Ok(member.offset))
}

fn require_after_padding(before: &Member<'_>, member: &Member<'_>) -> Result<(), Misfit> {
    if member.offset >= before.offset + before.layout.padded_size() {
        return Ok(());
    }
    Err(Misfit::new(format!(
        "it starts in the tail padding of `{}`, on which compilers disagree; fill that padding with a field",
        before.name
    )))
}

//! What keeps a WGSL buffer from having the offsets that its types give it.
//!
//! By WGSL's "Address Space Layout Constraints", a uniform buffer has the offsets of a storage
//! buffer, and is refused where they do not keep arrays and structs to whole 16-byte rows. Those
//! checks give only the cause, since the fix depends on whether WGSL is read or written.
#![allow(missing_docs, reason = "only our own crates see what has none")]

use stridewise_core::layout::{
    Align, Component, Kind, Layout, Member, Placement, RuleSet, StructBuilder,
};

use crate::Error;
use crate::refusal::refuse;

pub fn check_stride(stride: u64) -> Result<(), String> {
    if Align::ROW.divides(stride) {
        return Ok(());
    }
    Err(format!("the array's stride is {stride}, but a uniform buffer needs a multiple of 16"))
}

pub fn check_offset(before: Option<&Member<'_>>, member: &Member<'_>) -> Result<(), String> {
    let offset = member.offset;
    let is_aggregate = matches!(member.layout.kind, Kind::Array { .. } | Kind::Struct { .. });
    let needs = match before {
        _ if Align::ROW.divides(offset) => return Ok(()),
        _ if is_aggregate => "an array or struct at a multiple of 16".to_owned(),
        Some(before @ Member { name, layout, .. })
            if matches!(layout.kind, Kind::Struct { .. }) =>
        {
            let first_free = before.end().next_multiple_of(Align::ROW.get());
            if offset >= first_free {
                return Ok(());
            }
            format!("the member after the struct `{name}` at {first_free} or later")
        }
        _ => return Ok(()),
    };
    Err(format!("the offset is {offset}, but a uniform buffer needs {needs}"))
}

/// wgpu's OpenGL and WebGL2 backend declares a uniform buffer as std140, without `@size` or
/// `@align`. The error is at the first member that it would read from other bytes.
pub fn check_on_gl(block: &Layout<'_>) -> Result<(), Error> {
    check_as(RuleSet::Std140, block)
}

/// The same for a storage buffer or immediates, which that backend lays out as std430.
pub fn check_storage_on_gl(block: &Layout<'_>) -> Result<(), Error> {
    check_as(RuleSet::Std430, block)
}

/// The backend has no feature for any other width, so it never reads a block that holds one.
fn has_only_32_bits(layout: &Layout<'_>) -> bool {
    match layout.innermost().kind {
        Kind::Scalar(component) | Kind::Vector { component, .. } => {
            matches!(component, Component::F32 | Component::I32 | Component::U32)
        }
        Kind::Matrix { matrix, .. } => matrix.component == Component::F32,
        _ => layout.innermost().members().iter().all(|member| has_only_32_bits(member.layout)),
    }
}

pub(crate) fn check_as(rules: RuleSet, block: &Layout<'_>) -> Result<(), Error> {
    if has_only_32_bits(block) {
        on_gl(rules, block, &Member::new("", block))?;
    }
    Ok(())
}

/// The size and alignment that the backend gives a type, which `holder` is or is an array of.
fn on_gl<'a>(
    rules: RuleSet,
    layout: &Layout<'a>,
    holder: &Member<'_>,
) -> Result<Layout<'a>, Error> {
    let padding = |specified: u64, on_gl: u64, place: &str| {
        let bytes = specified.abs_diff(on_gl);
        format!(
            "it ignores `@size` and `@align`, so write the {bytes} bytes {place} as members such as \
             `_pad0: u32`"
        )
    };
    match layout.kind {
        Kind::Matrix { matrix, stride } => {
            let placed = rules.matrix(matrix).map_err(refuse)?;
            let theirs = placed.size / matrix.columns;
            if stride != theirs {
                let fix = format!("declare it as {} members of `vec2f`", matrix.columns);
                return Err(disagreement(holder, "a column stride of", [stride, theirs], &fix));
            }
            Ok(placed)
        }
        Kind::Array { element, len, stride } => {
            let element = on_gl(rules, element, holder)?;
            let theirs = rules.stride(&element).map_err(refuse)?;
            if stride != theirs && len != Some(1) {
                let fix = padding(stride, theirs, "at the end of its element");
                return Err(disagreement(holder, "a stride of", [stride, theirs], &fix));
            }
            let array = rules.array(&element, len.unwrap_or(1)).map_err(refuse)?;
            Ok(Layout { size: array.size, align: array.align, kind: layout.kind })
        }
        Kind::Struct { name, members } => {
            let mut builder = StructBuilder::new(rules);
            for member in members {
                let placed = on_gl(rules, member.layout, member)?;
                let theirs = builder.place(&placed, Placement::NATURAL).map_err(refuse)?;
                if member.offset != theirs {
                    let fix = padding(member.offset, theirs, "before it");
                    return Err(disagreement(member, "offset", [member.offset, theirs], &fix));
                }
            }
            builder.finish(name, members).map_err(refuse)
        }
        Kind::Scalar(_) | Kind::Vector { .. } => Ok(*layout),
    }
}

fn disagreement(member: &Member<'_>, what: &str, [specified, on_gl]: [u64; 2], fix: &str) -> Error {
    let name =
        if member.name.is_empty() { "the buffer".into() } else { format!("`{}`", member.name) };
    let message = format!(
        "{name} has {what} {specified} by the WGSL specification, but {on_gl} on wgpu's OpenGL and \
         WebGL2 backend"
    );
    let help = format!("{fix}; or set the target to `webgpu` if you never use that backend");
    Error::new(message).at_origin(member.origin).with_help(help)
}

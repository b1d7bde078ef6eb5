//! WGSL's "Address Space Layout Constraints": a uniform buffer has the offsets of a storage buffer,
//! and is refused where they do not keep arrays and structs to whole 16-byte rows. Each check gives
//! the cause; the fix depends on whether WGSL is read or written.
#![allow(missing_docs, reason = "only our own crates see what has none")]

use stridewise_core::layout::{Align, Kind, Layout, Member, Placement, RuleSet, StructBuilder};

use crate::Error;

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
    on_gl(block, None).map(drop)
}

/// The size and alignment that the backend gives a type, which `holder` is or holds.
fn on_gl<'a>(layout: &Layout<'a>, holder: Option<&Member<'_>>) -> Result<Layout<'a>, Error> {
    let rules = RuleSet::Std140;
    let agree = |member: Option<&Member<'_>>, what: &str, specified: u64, on_gl: u64, fix: &str| {
        let Some(member) = member.filter(|_| specified != on_gl) else { return Ok(()) };
        let message = format!(
            "`{}` has {what} {specified} by the WGSL specification, but {on_gl} on wgpu's OpenGL \
             and WebGL2 backend",
            if member.name.is_empty() { "the buffer" } else { member.name }
        );
        let help = format!("{fix}; or set the target to `webgpu` if you never use that backend");
        Err(Error::new(message).at_origin(member.origin).with_help(help))
    };
    let refusal = crate::refusal::refuse;
    let padding = "write the padding as members instead of `@size` or `@align`";
    match layout.kind {
        Kind::Matrix { matrix, stride } => {
            let placed = rules.matrix(matrix).map_err(refusal)?;
            let fix = "declare its columns as separate vectors";
            agree(holder, "a column stride of", stride, placed.size / matrix.columns, fix)?;
            Ok(placed)
        }
        Kind::Array { element, len, stride } => {
            let element = on_gl(element, holder)?;
            agree(
                holder,
                "a stride of",
                stride,
                rules.stride(&element).map_err(refusal)?,
                padding,
            )?;
            let array = rules.array(&element, len.unwrap_or(1)).map_err(refusal)?;
            Ok(Layout { size: array.size, align: array.align, kind: layout.kind })
        }
        Kind::Struct { name, members } => {
            let mut builder = StructBuilder::new(rules);
            for member in members {
                let placed = on_gl(member.layout, Some(member))?;
                let offset = builder.place(&placed, Placement::NATURAL).map_err(refusal)?;
                agree(Some(member), "offset", member.offset, offset, padding)?;
            }
            builder.finish(name, members).map_err(refusal)
        }
        Kind::Scalar(_) | Kind::Vector { .. } => Ok(*layout),
    }
}

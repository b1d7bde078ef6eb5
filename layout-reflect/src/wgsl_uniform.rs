//! WGSL's "Address Space Layout Constraints": a uniform buffer has the offsets of a storage buffer,
//! and is refused where they do not keep arrays and structs to whole 16-byte rows. Each check gives
//! the cause; the fix depends on whether WGSL is read or written.
#![allow(missing_docs, reason = "only our own crates see what has none")]

use stridewise_core::layout::{Align, Kind, Member};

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

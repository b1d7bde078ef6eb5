//! Whether a field's numbers may be read as the `format` that it states.

use super::VertexFormat;
use super::format::{Encoding, PACKED};
use crate::Message;
use crate::layout::{Kind, Layout};

/// Whether numbers that are `own` by their type may be read as `format`.
#[inline]
pub(super) const fn can_hold(own: VertexFormat, format: VertexFormat) -> bool {
    if own.bits != format.bits {
        // Narrow numbers are packed into integers, as a colour is into a `u32`.
        let is_wider = own.bits > format.bits && (format.bits != PACKED || own.bits == 32);
        return is_wider && !matches!(own.encoding, Encoding::Float) && own.size() == format.size();
    }
    let is_raw_half = own.bits == 16
        && matches!((own.encoding, format.encoding), (Encoding::Uint, Encoding::Float));
    format.len <= own.len && (is_raw_half || own.encoding as u8 == format.encoding.ends().0 as u8)
}

/// Why a struct or a long array cannot be read as one `format` after another.
#[inline]
pub(super) const fn misread(memory: &Layout<'_>, format: VertexFormat) -> Option<Message> {
    let number = match memory.kind {
        Kind::Scalar(component) | Kind::Vector { component, .. } => component,
        Kind::Matrix { matrix, .. } => matrix.component,
        Kind::Array { element, .. } => return misread(element, format),
        Kind::Struct { mut members, .. } => {
            while let [member, rest @ ..] = members {
                if matches!(rest, [next, ..] if next.offset < member.offset) {
                    return Some(message!(
                        "is a struct whose fields Rust has reordered; make it `#[repr(C)]`"
                    ));
                } else if let error @ Some(_) = misread(member.layout, format) {
                    return error;
                }
                members = rest;
            }
            return None;
        }
    };
    let count = format.size().div_ceil(number.size());
    if can_hold(VertexFormat::of(number, count), format) {
        return None;
    }
    Some(cannot_hold(VertexFormat::of(number, 1), format))
}

#[inline]
pub(super) const fn cannot_hold(own: VertexFormat, format: VertexFormat) -> Message {
    let fix = "; change the field's type or the format";
    message!("holds a ", own.name(), ", but its `format` is ", format.name(), fix)
}

//! A shader check compares the layout that we write. This finds where bytemuck or encase, if they
//! may write the struct too, would give other bytes.

use super::encase;
use super::fault::{first_displaced, not_in_place, uneven_elements};
use super::model::{Fields, Parts, Shape};
use crate::Message;
use crate::compare::Step;
use crate::layout::{Kind, Layout};

/// The member to blame, and what to say.
pub(super) type Finding = (Option<usize>, Message);

/// Where casting the type, or the elements of an array in it, gives other bytes than its layout.
pub(super) const fn cast_differs(shape: &Shape) -> Option<Finding> {
    match (shape.owner, shape.parts) {
        _ if shape.fault.is_some() => None,
        (Some(owner), parts) if owner.is_cast() && !shape.host.coincides => {
            let member = if let Parts::Fields(fields) = parts {
                first_displaced(&fields.list)
            } else {
                None
            };
            Some((member, with_way_out(not_in_place(shape, shape.name()), owner.name)))
        }
        _ if shape.has_loose_elements => Some(loose_elements(shape, shape.name())),
        _ => None,
    }
}

const fn with_way_out(text: Message, name: &str) -> Message {
    message!(
        text,
        "; or, if only stridewise writes `",
        name,
        "`, give it `#[layout(exact = false)]`"
    )
}

const fn loose_elements(shape: &Shape, path: Message) -> Finding {
    match (shape.parts, shape.layout.kind) {
        (Parts::Elements(element), _) if element.has_loose_elements => {
            (None, loose_elements(element, message!(path, "[]")).1)
        }
        (
            Parts::Elements(element @ Shape { owner: Some(owner), .. }),
            Kind::Array { stride, .. },
        ) => {
            let text = if element.host.coincides {
                uneven_elements(element, stride, path)
            } else {
                not_in_place(element, message!(path, "[]"))
            };
            (None, with_way_out(text, owner.name))
        }
        (Parts::Fields(fields), _) => {
            let mut index = 0;
            while fields.list[index].is_verbatim || !fields.list[index].shape.has_loose_elements {
                index += 1;
            }
            let field = &fields.list[index];
            (Some(index), loose_elements(field.shape, message!(path, ".", field.name)).1)
        }
        _ => unreachable!(),
    }
}

/// Where encase writes other bytes than `layout`, which is that of `shape`.
pub(super) const fn encase_differs(shape: &Shape, layout: &Layout<'_>) -> Option<Finding> {
    let Parts::Fields(Fields { encase: Some(_), owner, .. }) = shape.parts else {
        return match (shape.parts, layout.kind) {
            (Parts::Elements(element), Kind::Array { element: layout, .. }) => {
                encase_differs(element, layout)
            }
            _ => None,
        };
    };
    match in_encase(shape, layout, &Step { parent: None, name: owner.name, dimensions: 0 }) {
        Some((member, text)) => {
            let way_out = "`, give it `#[layout(encase = false)]`";
            Some((member, message!(text, "; or, if encase never writes `", owner.name, way_out)))
        }
        None => None,
    }
}

const fn in_encase(shape: &Shape, layout: &Layout<'_>, step: &Step<'_, '_>) -> Option<Finding> {
    let stride = match (shape.parts, layout.kind) {
        (Parts::Fields(fields @ Fields { encase: Some(_), .. }), _) => {
            return fields_in_encase(fields, layout, step);
        }
        (Parts::Elements(element), Kind::Array { element: inner, stride, .. }) => {
            let step = Step { dimensions: step.dimensions + 1, ..*step };
            if let Some((_, text)) = in_encase(element, inner, &step) {
                return Some((None, text));
            }
            stride
        }
        (_, Kind::Matrix { matrix, .. }) if matrix.row_major => {
            let fix =
                "` is row-major, but encase writes columns; hold its rows in an array of vectors";
            return Some((None, message!("`", step.text(), fix)));
        }
        (_, Kind::Matrix { stride, .. }) => stride,
        _ => return None,
    };
    let written = encase::stride(shape);
    if written == stride || shape.fault.is_some() {
        return None;
    }
    let text = message!(
        message!(
            "`",
            step.text(),
            "` has a stride of ",
            stride,
            " in the shader, but encase writes "
        ),
        message!(
            written,
            "; use a type that encase pads to ",
            stride,
            " bytes, since it ignores `#[layout]`"
        ),
    );
    Some((None, text))
}

const fn fields_in_encase(
    fields: &Fields,
    layout: &Layout<'_>,
    step: &Step<'_, '_>,
) -> Option<Finding> {
    if fields.owner.hides_from_encase {
        let fix = "` skips a field that encase writes; remove it, or mark it `padding`";
        return Some((None, message!("`", step.text(), fix)));
    }
    let (members, mut index) = (layout.members(), 0);
    while index < members.len() {
        let (field, member) = (&fields.list[index], &members[index]);
        let (step, written) = (step.to(member), field.encase_offset);
        if written != member.offset {
            let align = if let Some(align) = member.placement.align {
                align
            } else {
                member.layout.align.get()
            };
            let fix = if written > member.offset {
                message!("give it a type that encase aligns less strictly, such as a plain array")
            } else if written.next_multiple_of(align) == member.offset {
                message!("add `#[shader(align(", align, "))]` to the field")
            } else if index > 0 {
                let previous = &members[index - 1];
                message!(
                    "add `#[shader(size(",
                    member.offset - previous.offset,
                    "))]` to `",
                    previous.name,
                    "`"
                )
            } else {
                message!("add ", member.offset, " bytes of padding before it")
            };
            let text =
                message!("`", step.text(), "` is at offset ", member.offset, " in the shader");
            return Some((
                Some(index),
                message!(text, ", but encase writes it at ", written, "; ", fix),
            ));
        }
        if let Some((_, text)) = in_encase(field.shape, member.layout, &step) {
            return Some((Some(index), text));
        }
        index += 1;
    }
    None
}

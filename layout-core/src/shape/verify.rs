//! The checks that every derive runs during const evaluation.

use super::model::{Fault, Fields, Raiser, Shape, Struct};
use crate::Message;

/// An error that is yet to be raised at the right field.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// Counted among the derive's fields that the GPU sees.
    pub(super) field: Option<usize>,
    pub(super) message: Message<2048>,
}

impl Verdict {
    /// `member` counts each member of a flattened struct.
    pub(super) const fn new(shape: &Shape, member: Option<usize>, text: Message) -> Self {
        let field = match (member, shape.own_fields(), shape.fault) {
            (Some(index), Some(fields), _) => Some(fields.list[index].source),
            (_, None, Some(_)) => member,
            _ => None,
        };
        let mut message = Message::new();
        say!(message, text);
        Self { field, message }
    }
}

/// Raises the errors about one field as one, or with no `field` those about the whole struct. The
/// derive spans each call at its field.
#[track_caller]
pub const fn raise_at(mut verdicts: &[Option<Verdict>], field: usize) {
    if !matches!(verdicts, [Some(_), ..]) {
        return;
    }
    let mut text = Message::<16384>::new();
    while let [Some(verdict), rest @ ..] = verdicts {
        if field == if let Some(blamed) = verdict.field { blamed } else { usize::MAX } {
            let separator = if text.is_empty() { "" } else { "\n" };
            say!(text, separator, verdict.message.as_str());
        }
        verdicts = rest;
    }
    if !text.is_empty() {
        text.raise();
    }
}

/// The mirror that the derive chose from the spelling of the last field.
#[derive(Clone, Copy)]
pub enum MirrorKind {
    /// It made none.
    None,
    /// A `Pod` struct of this size.
    Sized(usize),
    /// A struct that ends in a slice.
    Unsized,
}

/// Checks that the type has a layout, and that its mirror has exactly that one.
pub const fn verify(shape: &Shape, mirror: MirrorKind) -> Option<Verdict> {
    if let Some(Struct { name, holds_pointer: true, lists_targets: false, .. }) = shape.owner {
        let text = message!(
            "`",
            name,
            "` holds a `Pointer` in a type that is named as a number, vector or matrix, \
             so its target would not be checked; rename that type"
        );
        return Some(Verdict::new(shape, None, text));
    }
    match (shape.fault, shape.own_fields(), mirror) {
        (Some(Fault { raiser: Raiser::Inside, .. }), ..) => None,
        (
            Some(Fault { raiser: Raiser::UseUnlessCast, .. }),
            _,
            MirrorKind::None | MirrorKind::Sized(_),
        ) => None,
        (Some(fault), ..) => Some(Verdict::new(shape, fault.field, fault.describe(shape))),
        (None, None, _) | (None, _, MirrorKind::None) => None,
        (None, Some(fields), _) => match mirror_fault(shape, fields, mirror) {
            Some((index, reason)) => {
                let (name, field) = (fields.owner.name, fields.list[index].name);
                let fix = message!(" `#[layout(no_mirror)]` to `", name, "`");
                Some(Verdict::new(
                    shape,
                    Some(index),
                    message!("`", name, ".", field, "` ", reason, fix),
                ))
            }
            None => None,
        },
    }
}

/// A mirror that passes has each field at its GPU offset and no implicit padding between fields:
/// `repr(C)` adds none before a field whose offset is already aligned. The shape has measured the
/// very types that the mirror's fields have, since the derive spells each once, in an alias.
const fn mirror_fault(
    shape: &Shape,
    fields: &Fields,
    kind: MirrorKind,
) -> Option<(usize, &'static str)> {
    let last = fields.list.len() - 1;
    match (kind, shape.layout.runtime_array()) {
        (MirrorKind::Sized(_), Some(_)) => {
            let reason = "is a runtime array behind an alias, which the derive cannot see; spell it \
                          `Vec<T>`, `Box<[T]>`, `&[T]` or `[T]`, or add";
            return Some((last, reason));
        }
        (MirrorKind::Unsized, None) => {
            return Some((
                last,
                "is spelled as a runtime array, but is none; use an alias, or add",
            ));
        }
        (MirrorKind::Sized(size), None) => assert!(size == shape.padded_size()),
        _ => {}
    }
    let Some(index) = fields.first_unmirrored() else { return None };
    let (field, is_sized) = (&fields.list[index], matches!(kind, MirrorKind::Sized(_)));
    let reason = if is_sized && (fields.owner.is_in_place() || field.is_verbatim) {
        // Its mirror is only bytes.
        return None;
    } else if field.is_verbatim {
        "is grouped otherwise than in the shader, which a mirror cannot express; add"
    } else if field.shape.mirror.is_none() {
        "holds a struct with type or const parameters, which has no mirror; add"
    } else {
        "starts in the tail padding of the field before it, which a `repr(C)` mirror cannot express; add"
    };
    Some((index, reason))
}

//! The checks that a derive runs during const evaluation. They give at most one error a struct.

use super::{Field, Parts, Shape};
use crate::Message;
use crate::compare::{Declared, compare};
use crate::layout::{Layout, RuleSet};

/// An error that is yet to be raised at the right field.
pub struct Verdict {
    field: Option<usize>,
    message: Message,
}

impl Verdict {
    /// The first of two errors.
    pub const fn first(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        if first.is_some() { first } else { second }
    }
}

/// Raises the error if it is about this field. The derive spans each call at its field.
#[track_caller]
pub const fn raise_at(verdict: &Verdict, field: usize) {
    if matches!(verdict.field, Some(blamed) if blamed == field) {
        raise(verdict);
    }
}

/// Raises the error.
#[track_caller]
pub const fn raise(verdict: &Verdict) {
    verdict.message.raise();
}

/// The mirror that the derive chose from the spelling of the last field.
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
    match (shape.fault, shape.parts) {
        (Some(fault), _) if fault.is_raised_inside => None,
        (Some(fault), _) => Some(Verdict { field: fault.field, message: fault.describe(shape) }),
        (None, Parts::Fields(fields)) if !matches!(mirror, MirrorKind::None) => {
            verify_mirror(&shape.layout, fields, mirror)
        }
        (None, _) => None,
    }
}

/// A mirror that passes has each field at its GPU offset and no implicit padding between fields:
/// `repr(C)` adds none before a field whose offset is already aligned.
const fn verify_mirror(layout: &Layout<'_>, fields: &[Field], kind: MirrorKind) -> Option<Verdict> {
    let members = layout.members();
    let (mut index, mut end) = (0, 0);
    while index < fields.len() {
        let offset = members[index].offset;
        let Some(mirror) = fields[index].shape.mirror else {
            return no_mirror(
                layout,
                index,
                "holds a struct with type or const parameters, which has no mirror; add",
            );
        };
        if offset < end || !offset.is_multiple_of(mirror.align) {
            return no_mirror(
                layout,
                index,
                "starts in the tail padding of the field before it, which a `repr(C)` mirror cannot express; add",
            );
        }
        end = offset + mirror.size;
        index += 1;
    }
    let last = fields.len() - 1;
    match (kind, layout.runtime_array()) {
        (MirrorKind::Sized(size), None) => {
            assert!(size as u64 == layout.padded_size() && end <= size as u64);
            None
        }
        (MirrorKind::Sized(_), Some(_)) => no_mirror(
            layout,
            last,
            "is a runtime array behind an alias, which the derive cannot see; spell it `Vec<T>`, \
             `Box<[T]>`, `&[T]` or `[T]`, or add",
        ),
        (_, None) => no_mirror(
            layout,
            last,
            "is spelled as a runtime array, but is none; use an alias, or add",
        ),
        (_, Some(_)) => None,
    }
}

const fn no_mirror(layout: &Layout<'_>, index: usize, reason: &str) -> Option<Verdict> {
    let name = layout.glsl_name();
    let message = message!(
        "`",
        name,
        ".",
        layout.members()[index].name,
        "` ",
        reason,
        " `#[layout(no_mirror)]` to `",
        name,
        "`"
    );
    Some(Verdict { field: Some(index), message })
}

/// Holds a struct against its shader. Of several derives, only the first in `derived` reports.
pub const fn verify_shader(
    reporter: RuleSet,
    mut derived: &[Option<(RuleSet, &'static Shape)>],
    declared: &[Declared<'_>],
) -> Option<Verdict> {
    let mut layouts = [(reporter, declared[0].layout); RuleSet::ALL.len()];
    let mut count = 0;
    while let [entry, rest @ ..] = derived {
        if let Some((rules, shape)) = *entry {
            if shape.fault.is_some() || (count == 0 && !rules.is(reporter)) {
                return None;
            }
            layouts[count] = (rules, &shape.layout);
            count += 1;
        }
        derived = rest;
    }
    match compare(layouts.split_at(count).0, declared) {
        Ok(()) => None,
        Err(mismatch) => Some(Verdict { field: mismatch.member, message: mismatch.message }),
    }
}

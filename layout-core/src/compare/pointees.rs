//! Compares what one `Pointer` points to with what the shader's pointer does.

use super::cores::Cores;
use super::difference::{Difference, Differences, Problem};
use super::names::is_same_name;
use super::numbers::{member_at, number_at};
use super::sides::{Declared, Subject};
use super::verdict::{agrees, compare};
use crate::Message;
use crate::layout::{Component, Kind, Layout, Member};
use crate::message::is_same_text;

/// What a pointer type of a shader points to.
#[derive(Clone, Copy, Debug)]
pub struct Pointee<'a> {
    /// As in [`Member::pointee`].
    pub key: &'a str,
    /// A struct, of which a bare value is the one member, or else why it has no layout.
    pub declared: Result<Declared<'a>, &'a str>,
    /// What the shader takes the address to be a multiple of.
    pub align: u64,
}

/// A Rust field that is a `Pointer`, or holds some in arrays.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub owner: &'a str,
    pub name: &'a str,
}

impl Field<'_> {
    pub const fn text(self) -> Message {
        message!("`", self.owner, if self.owner.is_empty() { "" } else { "." }, self.name, "`")
    }
}

impl<'a> Pointee<'a> {
    /// The declaration and alignment that `member` points to, or else the error for our `field`.
    #[allow(clippy::result_large_err, reason = "a constant cannot box")]
    pub(crate) const fn of(
        member: &Member<'_>,
        mut all: &'a [Self],
        field: Field<'_>,
    ) -> Result<(&'a Declared<'a>, u64), Message> {
        while let [other, rest @ ..] = all
            && !is_same_text(other.key, member.pointee)
        {
            all = rest;
        }
        let reason = match (all.first(), member.layout.innermost().kind) {
            (Some(Self { declared: Ok(declared), align, .. }), _) => return Ok((declared, *align)),
            (Some(Self { declared: Err(error), .. }), _) => {
                return Err(message!(
                    "the target of ",
                    field.text(),
                    " cannot be checked: ",
                    *error
                ));
            }
            (None, Kind::Scalar(Component::Address)) => " does not say what it points to; make it",
            (None, _) => " is only a number; declare it as a pointer in the shader, or make it",
        };
        Err(message!(
            message!(field.text(), " is a `Pointer` in Rust, but the member at offset "),
            message!(member.offset, " in ", member.origin.message(), reason),
            " a `DeviceAddress`"
        ))
    }
}

/// The innermost member that has a number in the 8 bytes at `offset`.
pub(crate) const fn member_around<'a>(
    mut layout: &Layout<'a>,
    offset: u64,
) -> Option<&'a Member<'a>> {
    let mut offset = match (number_at(layout, offset), number_at(layout, offset + 4)) {
        (Some(number), _) | (_, Some(number)) => number.offset,
        (None, None) => return None,
    };
    let mut around = None;
    loop {
        if let Kind::Array { element, stride, .. } = layout.kind {
            (layout, offset) = (element, offset % stride);
            continue;
        }
        let Some(index) = member_at(layout.members(), offset) else { return around };
        let member = &layout.members()[index];
        (around, layout, offset) = (Some(member), member.layout, offset - member.offset);
    }
}

/// Our target and the shader's.
pub(crate) struct Use<'u, 'a> {
    pub field: Field<'u>,
    /// For a slice, its element.
    pub subject: &'u Subject<'a>,
    pub is_slice: bool,
    pub declared: &'u Declared<'a>,
}

/// A difference in words, and whether it lies inside the target rather than in the `Pointer`.
type Cause = (bool, Message);

impl<'a> Use<'_, 'a> {
    pub const fn misalignment(&self, ours: u64, theirs: u64) -> Option<Message> {
        if ours >= theirs {
            return None;
        }
        Some(message!(
            message!(self.field.text(), " holds a multiple of ", ours, " in Rust, but "),
            message!(self.declared.origin.message(), " takes the address to be a multiple of "),
            message!(theirs, "; give the `Pointer` ", theirs, " as its third parameter"),
        ))
    }

    /// Returns the layout of theirs that ours agrees with, or else fills `causes` from the start.
    pub const fn compare(&self, causes: &mut [Option<Cause>]) -> Option<&'a Layout<'a>> {
        let name = message!("*", self.field.name);
        let (subject, whole) = (&Subject { name: name.as_str(), ..*self.subject }, self.declared);
        if agrees(subject, whole) {
            return Some(whole.layout);
        }
        let [only @ Member { offset: 0, .. }] = whole.layout.members() else {
            return self.explain(subject, whole, causes);
        };
        // The block may only wrap the value, or an array whose first element is pointed to.
        let (inner, stride) = match only.layout.kind {
            Kind::Array { element, len, stride } if len.is_none() || self.is_slice => {
                (element, Some(stride))
            }
            _ => (only.layout, whole.stride),
        };
        let kind =
            Kind::Struct { name: "", members: &[Member { name: "", layout: inner, ..*only }] };
        let layout = if inner.members().is_empty() { &Layout { kind, ..*inner } } else { inner };
        let inner = &Declared { layout, stride, ..*whole };
        if agrees(subject, inner) {
            return Some(whole.layout);
        }
        let is_meant_whole = subject.layout.runtime_array().is_some()
            || matches!(subject.layout.members(), [first, ..] if is_same_name(first.name, only.name));
        self.explain(subject, if is_meant_whole { whole } else { inner }, causes)
    }

    const fn explain<'b>(
        &self,
        subject: &Subject<'b>,
        declared: &Declared<'b>,
        mut causes: &mut [Option<Cause>],
    ) -> Option<&'a Layout<'a>> {
        let mut slots = [None; 32];
        compare(&[*subject], &[*declared], "", &mut Differences::new(&mut slots));
        let mut differences: &[_] = &slots;
        while let ([Some(cause), rest @ ..], [slot, later @ ..]) = (differences, causes) {
            let own = self.about_pointer(cause);
            let mut text = if let Some(own) = own { own } else { cause.message() };
            differences = rest;
            while let [Some(sequel @ Difference { is_sequel: true, .. }), rest @ ..] = differences {
                say!(text, sequel.message());
                differences = rest;
            }
            say!(text, cause.ending());
            (*slot, causes) = (Some((own.is_none(), text)), later);
        }
        None
    }

    /// The sentence for a difference that the `Pointer`'s own parameters must mend.
    const fn about_pointer(&self, difference: &Difference<'_>) -> Option<Message> {
        let Subject { rules, layout, .. } = *self.subject;
        let (name, origin) = (layout.type_name(self.declared.language), self.declared.origin);
        let start = message!(self.field.text(), " points to `", name, "`");
        let is_struct = !layout.innermost().members().is_empty();
        match difference.problem {
            Problem::Rules { fitting, is_relaxed, .. } => Some(message!(
                message!(start, " as ", rules.name(), " in Rust, but as ", fitting.name(), " in "),
                message!(origin.message(), "; name `", fitting.derive_name(), "` in the `Pointer`"),
                if is_struct { ", and derive it for the target" } else { "" },
                if is_relaxed { " with `#[layout(relaxed)]`" } else { "" },
            )),
            Problem::Stride { ours, theirs, .. } if !is_struct && difference.path.is_root() => {
                Some(message!(
                    message!(start, " and steps by ", ours, " bytes in Rust, but by ", theirs),
                    message!(" in ", origin.message(), "; point to a struct of that one field, "),
                    message!("with `#[layout(size = ", theirs, ")]` on it"),
                ))
            }
            Problem::Type if !is_struct => {
                match Cores::of(layout, difference.theirs.layout).other_order() {
                    Some(is_row_major) => Some(message!(
                        message!(start, ", which is ", if is_row_major { "row" } else { "column" }),
                        message!("-major in ", origin.message(), "; "),
                        if is_row_major {
                            "put the target in `RowMajor<…>`"
                        } else {
                            "take the target out of `RowMajor<…>`"
                        },
                    )),
                    None => None,
                }
            }
            _ => None,
        }
    }
}

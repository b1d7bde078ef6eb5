//! One sentence for each difference: the place, both values, then the fix.

use super::difference::{Difference, Problem};
use super::hints;
use super::names::is_padding_name;
use super::numbers::Number;
use super::sides::Writer;
use crate::Message;
use crate::layout::{Kind, Language, Layout};

impl Difference<'_> {
    /// The sentence, or for a sequel the clause that ends the sentence before it.
    pub const fn message(&self) -> Message {
        if self.is_example {
            return message!(" (", self.statement(), ")");
        }
        if self.is_sequel {
            return message!(", and ", hints::for_sequel(self));
        }
        message!(self.statement(), "; ", hints::for_cause(self))
    }

    /// What follows the sentence of a cause and the clauses of its sequels.
    pub const fn ending(&self) -> Message {
        let mut text = <Message>::new();
        if self.setting.is_exact_implied
            && matches!(self.setting.writer, Writer::Memory)
            && self.problem.is_about_placement()
        {
            say!(
                text,
                " (the struct can be cast to bytes, so its memory counts; if only ",
                if self.setting.is_for_encase { "encase or stridewise" } else { "stridewise" },
                " writes it, say `#[layout(exact = false)]`)"
            );
        }
        if matches!(self.problem, Problem::Type) && is_padding_name(self.ours.name) {
            say!(
                text,
                " (both sides have this name, so it may be data; if it is not, mark the field \
                 `#[layout(padding)]`)"
            );
        }
        if !self.setting.remark.is_empty() {
            say!(text, ". ", self.setting.remark.trim_ascii_start());
        }
        text
    }

    const fn statement(&self) -> Message {
        let Self { ours, theirs, setting, .. } = self;
        let (path, origin) = (message!("`", self.path.text(), "`"), theirs.origin.message());
        let their_type = a_type(theirs.layout, setting.language);
        let their_member = message!(their_type, " at offset ", theirs.offset, " in ", origin);
        let here = match setting.writer {
            Writer::Encase if !matches!(self.problem, Problem::Type) => " as encase writes it",
            _ => " in Rust",
        };
        let at = message!("at offset ", ours.offset, here, ", but ");
        let both =
            message!(path, " is ", a_type(ours.layout, setting.language), " ", at, their_member);
        match self.problem {
            Problem::Rules { fitting, is_second_use, .. } => message!(
                path,
                " is laid out as ",
                setting.rules.name(),
                if is_second_use { " in Rust, but also as " } else { " in Rust, but as " },
                fitting.name(),
                " in ",
                origin
            ),
            Problem::Missing { .. } if theirs.name.is_empty() => {
                message!(path, " lacks ", their_member)
            }
            Problem::Missing { .. } => {
                message!(path, " has no field `", theirs.name, "`, which is ", their_member)
            }
            Problem::Extra { .. } => {
                let holder = theirs.layout.type_name(setting.language);
                message!(path, " is ", at, "`", holder, "` has no such member in ", origin)
            }
            Problem::Misnamed => message!(path, " is named `", theirs.name, "` in ", origin),
            Problem::Replaced | Problem::Regrouped | Problem::Repacked => {
                message!(both, ", named `", theirs.name, "`")
            }
            Problem::Nested | Problem::NestedAndMisnamed => {
                message!(path, " is a struct in Rust, but its members are written out in ", origin)
            }
            Problem::OutOfOrder => message!(
                message!(path, " is ", at, "`", theirs.name, "` comes first, at offset "),
                theirs.offset,
                ", in ",
                origin
            ),
            Problem::Type | Problem::Offset(_) => both,
            Problem::Stride { of, ours, theirs, .. } => {
                let kind =
                    if matches!(of.kind, Kind::Matrix { .. }) { "a matrix" } else { "an array" };
                message!(
                    path,
                    " has ",
                    kind,
                    " stride of ",
                    ours,
                    here,
                    ", but ",
                    theirs,
                    " in ",
                    origin
                )
            }
            Problem::Size { ours, .. } => {
                message!(
                    path,
                    " takes ",
                    ours,
                    " bytes",
                    here,
                    ", but ",
                    theirs.layout.size,
                    " in ",
                    origin
                )
            }
            Problem::Number { wanted, found } => message!(
                message!(path, " has ", a_number(found, setting.language)),
                message!(" at offset ", wanted.offset, here, ", but "),
                if theirs.name.is_empty() {
                    message!("the shader has ")
                } else {
                    message!("`", theirs.name, "` has ")
                },
                a_number(Some(wanted), setting.language),
                " there in ",
                origin
            ),
        }
    }
}

const fn a_number(number: Option<Number>, language: Language) -> Message {
    match number {
        Some(number) => with_article(number.component.name(language)),
        None => message!("nothing"),
    }
}

/// "a vec3", "an int[4]", "a row-major mat4".
const fn a_type(layout: &Layout<'_>, language: Language) -> Message {
    let name = layout.type_name(language);
    if matches!(layout.innermost().kind, Kind::Matrix { matrix, .. } if matrix.row_major) {
        return message!("a row-major ", name);
    }
    with_article(name.as_str())
}

const fn with_article(name: &str) -> Message {
    let starts_with_vowel = matches!(
        name.as_bytes(),
        [b'a' | b'e' | b'i' | b'o' | b'A' | b'E' | b'I' | b'O', ..] | [b'f', b'0'..=b'9', ..]
    );
    message!(if starts_with_vowel { "an " } else { "a " }, name)
}

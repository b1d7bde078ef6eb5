//! The edit that mends a difference. `conformance` follows each kind, and expects a pass.

use super::cores::Cores;
use super::difference::{Difference, Place, Problem};
use super::numbers::{are_same, extent};
use super::sides::Writer;
use crate::Message;
use crate::layout::{Component, Kind, Language, Layout, Matrix, Member, Placement, RuleSet};

pub(super) const fn for_cause(difference: &Difference<'_>) -> Message {
    let Difference { ours, theirs, setting, .. } = difference;
    match difference.problem {
        Problem::Rules { is_second_use: true, .. } if matches!(setting.writer, Writer::Memory) => {
            message!(
                "one struct's memory cannot be both: write one for each, and check their blocks"
            )
        }
        Problem::Rules { fitting, is_relaxed, is_second_use } => message!(
            if is_second_use { "add" } else { "use" },
            " `#[derive(",
            fitting.derive_name(),
            if is_relaxed { ")]` with `#[layout(relaxed)]`" } else { ")]`" },
            if holds_struct(ours.layout.members()) {
                " on it and on the structs inside it"
            } else {
                ""
            },
        ),
        Problem::Missing { is_left_out: true, .. } => {
            message!("remove `skip` or `padding` from the field of that name")
        }
        Problem::Missing { place: Place { is_in_padding: true, .. }, .. } => {
            message!("add it at that offset, in place of ", padding(theirs.layout.size))
        }
        Problem::Missing { before, place, .. } => for_missing(difference, before, &place),
        Problem::Extra { is_in_gap: true } => {
            message!("mark it `#[layout(padding)]` if the shader is not meant to read it")
        }
        Problem::Extra { .. } if matches!(setting.writer, Writer::Rules) => {
            message!("remove the field, or mark it `#[layout(skip)]` or `#[layout(padding)]`")
        }
        Problem::Extra { .. } => message!("remove the field"),
        Problem::Misnamed => {
            message!("rename the field, or add `#[layout(rename = \"", theirs.name, "\")]`")
        }
        Problem::Replaced => message!(
            "name it `",
            theirs.name,
            "` and make it ",
            rust_type(theirs.layout, setting.writer)
        ),
        Problem::Regrouped => message!(
            "give the struct the shader's members there, or add `#[layout(compare = \"bytes\")]` to \
             the struct that names the shader"
        ),
        Problem::Repacked => message!(
            "from here both sides fill the same bytes with other numbers, so give the struct the \
             shader's members there, and convert with `from_le_bytes` or `from_bits`"
        ),
        Problem::Nested => message!("add `#[layout(flatten)]` to the field"),
        Problem::NestedAndMisnamed => message!(
            "add `#[layout(flatten)]` to the field and `rename` to each of its own fields that the \
             shader names otherwise, or add `#[layout(compare = \"bytes\")]` to the struct that \
             names the shader"
        ),
        Problem::OutOfOrder if matches!(setting.writer, Writer::Memory) => {
            message!("put the fields in the shader's order, and pad them to its offsets")
        }
        Problem::OutOfOrder => message!("put the fields in the shader's order"),
        Problem::Type => for_type(ours, theirs, setting.writer),
        Problem::Offset(place) if setting.is_by_bytes => {
            message!(resize(place.offset, theirs.offset), " of fields or padding before it")
        }
        Problem::Offset(place) if matches!(setting.writer, Writer::Memory) => {
            message!(resize(place.offset, theirs.offset), " of padding before it")
        }
        Problem::Offset(place) => for_offset(difference, &place, message!("the field")),
        Problem::Stride { ours, theirs, tail: Some(tail), .. }
            if setting.is_use_unknown && ours > theirs && difference.path.is_root() =>
        {
            message!(
                "no buffer in this file holds the struct, so if it is a whole block, which may be \
                 longer, name the shader that binds it; if it is an array's element, ",
                for_tail(difference, &tail, theirs)
            )
        }
        Problem::Stride { tail: Some(tail), theirs, .. } => for_tail(difference, &tail, theirs),
        Problem::Stride { .. } => message!("make it ", rust_type(theirs.layout, setting.writer)),
        Problem::Size { tail, .. } => for_tail(difference, &tail, theirs.layout.size),
        Problem::Number { wanted, .. } => {
            message!("put a field there that holds `", rust_name(wanted.component), "`")
        }
    }
}

/// What else an edit needs, so that the members around it end up in the right place.
pub(super) const fn for_sequel(difference: &Difference<'_>) -> Message {
    let Difference { theirs, setting, .. } = difference;
    let path = message!("`", difference.path.text(), "`");
    match difference.problem {
        Problem::Offset(place) if matches!(setting.writer, Writer::Memory) => {
            message!("leave ", padding(theirs.offset - place.their_end), " before ", path)
        }
        Problem::Offset(place) => for_offset(difference, &place, path),
        _ => for_cause(difference),
    }
}

const fn holds_struct(mut members: &[Member<'_>]) -> bool {
    while let [member, rest @ ..] = members
        && member.layout.innermost().members().is_empty()
    {
        members = rest;
    }
    !members.is_empty()
}

const fn resize(from: u64, to: u64) -> Message {
    message!(if from < to { "add " } else { "remove " }, bytes(from.abs_diff(to)))
}

const fn bytes(count: u64) -> Message {
    message!(count, if count == 1 { " byte" } else { " bytes" })
}

const fn padding(count: u64) -> Message {
    if count == 0 { message!("no padding") } else { message!(bytes(count), " of padding") }
}

/// `align` or `size`, as the struct's writer spells it.
const fn attribute(writer: Writer, name: &str, value: u64) -> Message {
    match writer {
        Writer::Encase => message!("`#[shader(", name, "(", value, "))]`"),
        _ => message!("`#[layout(", name, " = ", value, ")]`"),
    }
}

/// Makes `member` reach to `end`.
const fn reserve(difference: &Difference<'_>, member: &Member<'_>, end: u64) -> Message {
    let attribute = attribute(difference.setting.writer, "size", end - member.offset);
    message!("add ", attribute, " to ", neighbour(difference, member.name))
}

/// How to call another field of the same struct. A sequel may be about another struct than its
/// cause, so it gives the whole path.
const fn neighbour(difference: &Difference<'_>, name: &str) -> Message {
    match difference.problem {
        _ if !difference.is_sequel => message!("`", name, "`"),
        Problem::Offset(_) => message!("`", difference.path.parent().text(), ".", name, "`"),
        _ => message!("`", difference.path.text(), ".", name, "`"),
    }
}

const fn for_missing(
    difference: &Difference<'_>,
    before: Option<&str>,
    place: &Place<'_>,
) -> Message {
    let Difference { theirs, setting, .. } = difference;
    let mut text = match (before, place.padding) {
        (_, Some(padding)) if place.offset > theirs.offset => {
            return message!("add it in place of `", padding, "`");
        }
        (Some(next), _) => message!("add it before `", next, "`"),
        (None, _) => message!("add it at the end"),
    };
    match (setting.writer, place.previous) {
        (Writer::Memory, _) if place.offset < theirs.offset => {
            say!(text, ", after ", bytes(theirs.offset - place.offset), " of new padding");
        }
        (Writer::Memory, Some(previous)) => say!(text, ", directly after `", previous.name, "`"),
        (Writer::Memory, None) => {}
        _ if place.offset == theirs.offset => {}
        (Writer::Rules, _) if place.offset < theirs.offset => {
            say!(text, ", with ", attribute(Writer::Rules, "offset", theirs.offset));
        }
        (_, Some(previous)) if previous.offset + previous.layout.size <= theirs.offset => {
            say!(text, ", and ", reserve(difference, &previous, theirs.offset));
        }
        _ => {}
    }
    text
}

/// For a struct whose fields the rules or encase place. `field` is how to call ours.
const fn for_offset(difference: &Difference<'_>, place: &Place<'_>, field: Message) -> Message {
    let Difference { ours, theirs, setting, .. } = difference;
    let (wanted, writer) = (theirs.offset, setting.writer);
    if place.is_relaxed && ours.placement.offset.is_none() {
        return message!(match setting.language {
            Language::Hlsl => {
                "that is DXC's default, relaxed layout: add `#[layout(relaxed)]` to the struct, or \
                 compile with -fvk-use-gl-layout"
            }
            _ => "add `#[layout(relaxed)]` to the struct",
        });
    }
    if place.offset > wanted
        && let Some(fix) = move_back(difference, place, field)
    {
        return fix;
    }
    if !ours.layout.align.divides(wanted)
        && theirs.layout.align.divides(wanted)
        && !difference.is_sequel
    {
        return message!("make ", field, " ", rust_type(theirs.layout, writer));
    }
    if ours.placement.offset.is_some() {
        return message!(
            "change the attribute of ",
            field,
            " to ",
            attribute(Writer::Rules, "offset", wanted)
        );
    }
    if let (RuleSet::Scalar, Language::Hlsl | Language::Slang, Some(previous)) =
        (setting.rules, setting.language, place.previous)
        && previous.offset + previous.layout.padded_size() == wanted
    {
        let flag = match setting.language {
            Language::Hlsl => "DXC's -fvk-use-scalar-layout",
            _ => "Slang's -fvk-use-c-layout",
        };
        let fix = reserve(difference, &previous, wanted);
        return message!("that is the C-like layout of ", flag, ", which pads structs: ", fix);
    }
    let align = match (theirs.placement, writer) {
        (Placement { offset: None, align: Some(align), .. }, _) => align,
        (_, Writer::Encase) => theirs.layout.align.get(),
        _ => 1,
    };
    match (writer, place.previous) {
        _ if place.offset.next_multiple_of(align) == wanted => {
            message!("add ", attribute(writer, "align", align), " to ", field)
        }
        (Writer::Encase, Some(previous)) => reserve(difference, &previous, wanted),
        (Writer::Encase, None) => {
            message!(resize(place.offset, wanted), " of padding before ", field)
        }
        _ => message!("add ", attribute(writer, "offset", wanted), " to ", field),
    }
}

/// Removes what puts a field too late, if that is not its own type or `offset`.
const fn move_back(
    difference: &Difference<'_>,
    place: &Place<'_>,
    field: Message,
) -> Option<Message> {
    let Difference { ours, theirs: Member { offset: wanted, .. }, setting, .. } = difference;
    let is_before_end = matches!(place.previous, Some(previous) if previous.end() > *wanted);
    let fix = match (ours.placement, place.lengthened, place.padding) {
        (Placement { offset: Some(_), .. }, ..) if !is_before_end => return None,
        (Placement { align: Some(align), .. }, ..) if !wanted.is_multiple_of(align) => {
            message!("remove the `align` attribute of ", field)
        }
        (_, Some(name), _) => {
            message!("remove the `size` attribute of ", neighbour(difference, name))
        }
        (_, _, Some(name)) => message!("remove ", neighbour(difference, name)),
        _ => match (place.previous, place.their_previous) {
            (Some(previous), Some(theirs)) if is_before_end => {
                let name = neighbour(difference, previous.name);
                message!("make ", name, " ", rust_type(theirs.layout, setting.writer))
            }
            _ => return None,
        },
    };
    Some(fix)
}

/// Makes a struct take `wanted` bytes.
const fn for_tail(difference: &Difference<'_>, tail: &Place<'_>, wanted: u64) -> Message {
    let writer = difference.setting.writer;
    let name = match difference.problem {
        Problem::Stride { of, .. } => of.innermost().glsl_name(),
        _ => difference.ours.layout.glsl_name(),
    };
    let is_struct = matches!(difference.theirs.layout.kind, Kind::Struct { .. });
    match (writer, tail.previous, tail.lengthened, tail.padding) {
        (Writer::Memory, ..) if difference.is_sequel => {
            message!("leave ", padding(wanted - tail.their_end), " at the end of `", name, "`")
        }
        (Writer::Memory, ..) => {
            message!(resize(tail.offset, wanted), " of padding at the end of `", name, "`")
        }
        (_, Some(last), ..) if tail.offset < wanted => reserve(difference, &last, wanted),
        (_, _, Some(last), _) => {
            message!("remove the `size` attribute of ", neighbour(difference, last))
        }
        (_, _, _, Some(padding)) => message!("remove ", neighbour(difference, padding)),
        (_, Some(_), ..) if is_struct => {
            message!("remove the `align` attribute that pads `", name, "`")
        }
        _ => message!("make it ", rust_type(difference.theirs.layout, writer)),
    }
}

const fn for_type(ours: &Member<'_>, theirs: &Member<'_>, writer: Writer) -> Message {
    let cores = Cores::of(ours.layout, theirs.layout);
    message!(match (cores.ours.kind, cores.theirs.kind) {
        (Kind::Array { element: a, len: m, .. }, Kind::Array { element: b, len: n, .. })
            if is_alike(a, b) =>
        {
            match (m, n) {
                (Some(_), None) => "make the field a `Vec`",
                (None, _) => "make the field an array of that length",
                _ if theirs.is_specialized => {
                    "give both arrays one length; the shader's is the default of a specialization \
                     constant, by which the block is laid out"
                }
                _ => "give both arrays one length",
            }
        }
        _ => match (cores.other_order(), writer) {
            (Some(true), Writer::Rules) => "add `#[layout(row_major)]` to the field",
            (Some(false), _) => "remove `#[layout(row_major)]` from the field",
            (Some(true), _) => {
                return message!(
                    "its bytes are not transposed, so make it ",
                    rust_type(theirs.layout, writer)
                );
            }
            (None, _) => return message!("make it ", rust_type(theirs.layout, writer)),
        },
    })
}

const fn is_alike(ours: &Layout<'_>, theirs: &Layout<'_>) -> bool {
    let cores = Cores::of(ours, theirs);
    match (cores.ours.kind, cores.theirs.kind) {
        (Kind::Struct { .. }, Kind::Struct { .. }) => true,
        _ => are_same(cores.ours, cores.theirs),
    }
}

/// What to write in Rust for a type of the shader. Memory must have the strides by itself.
const fn rust_type(layout: &Layout<'_>, writer: Writer) -> Message {
    let (mut text, element_size, stride) = match layout.kind {
        Kind::Scalar(Component::Bool) if matches!(writer, Writer::Rules) => {
            return message!("a `bool`, or a `Bool32`");
        }
        Kind::Scalar(component) => return message!("`", rust_name(component), "`"),
        Kind::Vector { component, len } => {
            return message!("a vector of ", len, " `", rust_name(component), "`");
        }
        Kind::Struct { name, .. } if name.is_empty() => return message!("a derived struct"),
        Kind::Struct { name, .. } => return message!("a derived struct like `", name, "`"),
        Kind::Matrix { matrix, stride } => (
            rust_matrix(matrix, writer),
            matrix.stored_vectors().1 * matrix.component.size(),
            stride,
        ),
        Kind::Array { element, len, stride } => {
            let array = match len {
                Some(len) => message!("an array of ", len),
                None => message!("a `Vec`"),
            };
            (
                message!(array, ", each element ", rust_type(element, writer)),
                extent(element),
                stride,
            )
        }
    };
    if matches!(writer, Writer::Memory) && element_size != stride {
        let part = match layout.kind {
            Kind::Matrix { matrix, .. } if matrix.row_major => "row",
            Kind::Matrix { .. } => "column",
            _ => "element",
        };
        say!(text, ", each ", part, " padded to ", stride, " bytes");
    }
    text
}

const fn rust_matrix(matrix: Matrix, writer: Writer) -> Message {
    let Matrix { component, columns, rows, row_major } = matrix;
    let number = message!(" `", rust_name(component), "`");
    match (row_major, writer) {
        (false, _) => message!("a matrix with ", columns, " columns of ", rows, number),
        (true, Writer::Rules) => {
            message!("a `row_major` matrix with ", columns, " columns of ", rows, number)
        }
        (true, _) => message!("an `#[layout(array)]` of its ", rows, " rows of ", columns, number),
    }
}

/// WGSL spells numbers as Rust does.
const fn rust_name(component: Component) -> &'static str {
    match component {
        Component::Address => "DeviceAddress",
        Component::Bool => "Bool32",
        _ => component.name(Language::Wgsl),
    }
}

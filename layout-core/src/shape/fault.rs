//! Says why a Rust type has no layout, or why its memory is not that layout.

use super::model::{Fault, Field, Parts, Problem, Raiser, Shape};
use super::plain::AsVectors;
use crate::Message;
use crate::layout::{Kind, Layout, RuleSet};

impl Shape {
    /// Raises a fault that no derive has.
    pub(crate) const fn faultless(&self) -> &Self {
        match self.fault {
            Some(fault @ Fault { raiser: Raiser::Use | Raiser::UseUnlessCast, .. }) => {
                fault.describe(self).raise()
            }
            _ => self,
        }
    }

    /// The shape of a value that is written or read alone, with no attribute to explain it.
    pub(crate) const fn standalone(&self, rules: RuleSet) -> &Self {
        if let AsVectors::Differs = self.faultless().as_vectors(rules) {
            message!(
                "`",
                self.layout.glsl_name(),
                "` could hold vectors or plain numbers, and their bytes \
                 differ; use `Vector` or `Matrix`, a slice, or a struct field with an attribute"
            )
            .raise();
        }
        self
    }

    /// How a path to one of its parts starts.
    pub(super) const fn name(&self) -> Message {
        match (self.owner, self.layout.kind) {
            (Some(owner), _) => message!(owner.name),
            (_, Kind::Struct { name, .. }) => message!(name),
            _ => message!("value"),
        }
    }
}

impl Fault {
    pub(super) const fn describe(self, shape: &Shape) -> Message {
        self.describe_from(shape, shape.name())
    }

    const fn describe_from(self, mut shape: &Shape, mut path: Message) -> Message {
        let rules =
            if let Parts::Fields(fields) = shape.parts { fields.owner.rules.name() } else { "" };
        match (shape.parts, self.field) {
            (Parts::Fields(fields), Some(index)) => {
                say!(path, ".", fields.list[index].name);
                shape = fields.list[index].shape;
            }
            (Parts::Elements(element), Some(_)) => {
                say!(path, "[]");
                shape = element;
            }
            _ => {}
        }
        match (self.problem, shape.fault) {
            (Problem::Inside, Some(inner)) => inner.describe_from(shape, path),
            (Problem::Inside, None) => unreachable!(),
            (Problem::Layout(error), _) => message!("`", path, "`: ", error.message()),
            (Problem::TooLarge(size), _) => {
                message!("`", path, "` takes ", size, " bytes, more than this host can address")
            }
            (Problem::Ambiguous, _) => ambiguous(path, shape.layout),
            (Problem::NotAStruct, _) => {
                message!(
                    "`",
                    path,
                    "` is no derived struct with named fields, so `flatten` does not fit"
                )
            }
            (Problem::HostOffset { host, gpu }, _) => message!(
                message!("`", path, "` is at offset ", host, " in Rust, but at offset ", gpu),
                message!(
                    " under ",
                    rules,
                    "; ",
                    padding_fix(host, gpu),
                    " before it, and keep the "
                ),
                "struct `#[repr(C)]`; or name the `shader`, if that moves the member",
            ),
            (Problem::HostSize { host, gpu }, _) if host > gpu => message!(
                message!(
                    "`",
                    path,
                    "` takes ",
                    host,
                    " bytes in Rust, but ",
                    gpu,
                    " under ",
                    rules
                ),
                "; a whole block may be longer, so name its `shader`; for an array's element, ",
                message!(padding_fix(host, gpu), " at the end"),
            ),
            (Problem::HostSize { host, gpu }, _) => message!(
                message!(
                    "`",
                    path,
                    "` takes ",
                    host,
                    " bytes in Rust, but ",
                    gpu,
                    " under ",
                    rules
                ),
                message!("; ", padding_fix(host, gpu), " at the end"),
            ),
            (Problem::NotInPlace, _) => not_in_place(shape, path),
            (Problem::Reordered, _) => message!(
                "`",
                path,
                "` is not in memory where it is declared; make the struct `#[repr(C)]`, with any \
                 padding of a newtype last"
            ),
        }
    }
}

const fn padding_fix(host: u64, gpu: u64) -> Message {
    let verb = if host < gpu { "add " } else { "remove " };
    message!(verb, host.abs_diff(gpu), " bytes of `#[layout(padding)]`")
}

/// The first part of a type that is not in memory where its layout has it, if there is one.
pub(super) const fn first_displaced(list: &[Field]) -> Option<usize> {
    let mut index = 0;
    while index < list.len() {
        let field = &list[index];
        if field.host_offset as u64 != field.offset
            || !(field.is_verbatim || field.shape.host.coincides)
        {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// Why the memory of the type at `path` is not its layout.
pub(super) const fn not_in_place(shape: &Shape, path: Message) -> Message {
    let name = shape.layout.glsl_name();
    let fix = match (shape.parts, shape.layout.kind) {
        (_, Kind::Array { len: None, .. }) => message!("use an array of a fixed length"),
        (Parts::Lanes { is_array: false, .. }, _) if shape.host.size == 0 => message!(
            "if its memory is those numbers in order, end its `impl_vector!` or `impl_matrix!` \
             with `exact`"
        ),
        _ if shape.host.size == 0 => message!("hold the value itself, without a pointer"),
        (Parts::Elements(element), _) if !element.host.coincides => {
            return not_in_place(element, message!(path, "[]"));
        }
        (Parts::Elements(element), Kind::Array { stride, .. }) => {
            return uneven_elements(element, stride, path);
        }
        (Parts::Fields(fields), _) => match first_displaced(&fields.list) {
            Some(index) => return displaced(&fields.list[index], path),
            None => message!("put any padding of a newtype last"),
        },
        (_, Kind::Matrix { matrix, .. }) if matrix.row_major => {
            message!("hold its rows in an array, in place of `row_major`")
        }
        (_, Kind::Matrix { stride, .. }) => message!(
            "pad each column to ",
            stride,
            " bytes, as `Mat3A` and `#[layout(matrix, padded_columns)]` do for a mat3"
        ),
        _ => message!("use `Bool32` for a bool"),
    };
    message!("`", path, "` is not stored in Rust as the GPU stores a ", name, "; ", fix)
}

const fn displaced(field: &Field, owner: Message) -> Message {
    let (path, host) = (message!(owner, ".", field.name), field.host_offset as u64);
    if host == field.offset {
        return not_in_place(field.shape, path);
    }
    message!(
        message!("`", path, "` is at offset ", host, " in memory, but the GPU reads it at "),
        message!(field.offset, "; ", padding_fix(host, field.offset), " before it"),
    )
}

pub(super) const fn uneven_elements(element: &Shape, stride: u64, path: Message) -> Message {
    let size = element.host.size as u64;
    let fix = match element.owner {
        Some(owner) => message!(padding_fix(size, stride), " at the end of `", owner.name, "`"),
        None => message!("use elements of ", stride, " bytes, such as a newtype with `padding`"),
    };
    message!(
        "`",
        path,
        "` has an array stride of ",
        size,
        " in memory, but ",
        stride,
        " on the GPU; ",
        fix
    )
}

/// It names no rule set, so that rustc merges the errors of several derives on one struct.
const fn ambiguous(path: Message, layout: &Layout<'_>) -> Message {
    let (mut array, mut could_be_matrix) = (layout, false);
    while let Kind::Array { element, len, .. } = array.kind
        && matches!(element.kind, Kind::Array { .. })
    {
        could_be_matrix = matches!(len, Some(2..=4));
        array = element;
    }
    let Kind::Array {
        element: &Layout { kind: Kind::Scalar(component), .. },
        len: Some(len @ 2..=4),
        ..
    } = array.kind
    else {
        return message!(
            "`",
            path,
            "` is ambiguous: its type has plain arrays, and is aligned differently if they are \
             vectors; mark those `#[layout(vector)]` or `#[layout(array)]`"
        );
    };
    let vector = Layout { kind: Kind::Vector { component, len }, ..*array };
    let matrix = if could_be_matrix && component.is_float() { ", `#[layout(matrix)]`" } else { "" };
    message!(
        "`",
        path,
        "` is ambiguous: the array could mean ",
        vector.glsl_name(),
        " or ",
        array.glsl_name(),
        ", which are laid out differently here; add `#[layout(vector)]`",
        matrix,
        " or `#[layout(array)]`",
    )
}

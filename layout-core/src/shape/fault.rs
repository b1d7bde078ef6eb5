//! Why a Rust type has no layout, and how to say so.

use super::{Parts, Shape};
use crate::Message;
use crate::layout::{Kind, Layout, LayoutError, RuleSet};

#[derive(Clone, Copy)]
pub(super) struct Fault {
    /// The field to blame.
    pub field: Option<usize>,
    problem: Problem,
    /// The type's own derive raises it.
    is_verified: bool,
    /// The derive of a type inside this one raises it, so this one stays quiet.
    pub is_raised_inside: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Problem {
    Layout(LayoutError),
    TooLarge(u64),
    Ambiguous,
    /// The fault of the field's or element's own type.
    Inside,
    HostOffset {
        host: u64,
        gpu: u64,
        rules: RuleSet,
    },
    HostSize {
        host: u64,
        gpu: u64,
        rules: RuleSet,
    },
    NotInPlace,
}

impl Fault {
    pub(super) const fn of(problem: Problem) -> Self {
        Self { field: None, problem, is_verified: false, is_raised_inside: false }
    }

    pub(super) const fn at(field: usize, problem: Problem) -> Self {
        Self { field: Some(field), ..Self::of(problem) }
    }

    /// The fault of a type that holds the faulty one.
    pub(super) const fn inside(self, field: usize) -> Self {
        Self { is_raised_inside: self.is_raised_by_a_derive(), ..Self::at(field, Problem::Inside) }
    }

    pub(super) const fn is_raised_by_a_derive(self) -> bool {
        self.is_verified || self.is_raised_inside
    }

    pub(super) const fn verified_if(self, is_verified: bool) -> Self {
        Self { is_verified, ..self }
    }

    pub(super) const fn describe(self, shape: &Shape) -> Message {
        match shape.layout.kind {
            Kind::Struct { name, .. } => self.describe_from(shape, message!(name)),
            _ => self.describe_from(shape, message!("value")),
        }
    }

    const fn describe_from(self, mut shape: &Shape, mut path: Message) -> Message {
        match (shape.parts, self.field) {
            (Parts::Fields(fields), Some(index)) => {
                say!(path, ".", fields[index].name);
                shape = fields[index].shape;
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
            (Problem::Ambiguous, _) => ambiguous(path, &shape.layout),
            (Problem::HostOffset { host, gpu, rules }, _) => message!(
                "`",
                path,
                "` is at offset ",
                host,
                " in Rust, but at offset ",
                gpu,
                " under ",
                rules.name(),
                "; ",
                padding_fix(host, gpu),
                " before it, and keep the struct `#[repr(C)]`",
            ),
            (Problem::HostSize { host, gpu, rules }, _) => message!(
                "`",
                path,
                "` takes ",
                host,
                " bytes in Rust, but ",
                gpu,
                " under ",
                rules.name(),
                "; ",
                padding_fix(host, gpu),
                " at the end",
            ),
            (Problem::NotInPlace, _) => message!(
                "`",
                path,
                "` is not stored in Rust as the GPU stores a ",
                shape.layout.glsl_name(),
                "; give it a type with the GPU's strides (`Bool32` for a bool, `padded_columns` for a mat3), \
                 or remove `exact`",
            ),
        }
    }
}

const fn padding_fix(host: u64, gpu: u64) -> Message {
    let verb = if host < gpu { "add " } else { "remove " };
    message!(verb, host.abs_diff(gpu), " bytes of `#[layout(padding)]`")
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
        element: &Layout { kind: Kind::Scalar(component), .. }, len: Some(len), ..
    } = array.kind
    else {
        unreachable!()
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

//! The most likely fix for a difference.

use super::walk::{Strides, same_len};
use super::wording::Sides;
use crate::Message;
use crate::layout::{
    Component, Kind, Language, Layout, Matrix, Member, Placement, RuleSet, StructBuilder,
};

pub(super) const fn for_type(ours: &Layout<'_>, theirs: &Layout<'_>) -> Message {
    if let Kind::Matrix { matrix, .. } = theirs.kind
        && let Some(spelling) = matrix_attributes(ours, matrix)
    {
        let order = if matrix.row_major { ", row_major" } else { "" };
        return message!("add `#[layout(", spelling, order, ")]` to the field");
    }
    message!(match (ours.kind, theirs.kind) {
        (Kind::Array { element: a, len: m, .. }, Kind::Array { element: b, len: n, .. }) =>
            match (m, n) {
                _ if same_len(m, n) => return for_type(a, b),
                (Some(_), None) => "make the field a `Vec`",
                (None, Some(_)) => "make the field an array of that length",
                _ => "give both arrays one length",
            },
        (Kind::Array { element, len: Some(m), .. }, Kind::Vector { len: n, .. })
            if m == n && matches!(element.kind, Kind::Scalar(_)) =>
        {
            "add `#[layout(vector)]` to the field"
        }
        (Kind::Matrix { matrix: a, .. }, Kind::Matrix { matrix: b, .. })
            if a.columns == b.columns && a.rows == b.rows && a.row_major != b.row_major =>
        {
            match b.row_major {
                true => "add `#[layout(row_major)]` to the field",
                false => "remove `#[layout(row_major)]` from the field",
            }
        }
        (_, Kind::Scalar(Component::Bool)) => "make it a `bool`, or a `Bool32`",
        (_, Kind::Scalar(component)) => return message!("make it `", rust_name(component), "`"),
        (_, Kind::Vector { component, len }) => {
            return message!("make it a vector of ", len, " `", rust_name(component), "`");
        }
        (_, Kind::Matrix { matrix: Matrix { component, columns, rows, .. }, .. }) => {
            return message!(
                "make it a matrix with ",
                columns,
                " columns of ",
                rows,
                " `",
                rust_name(component),
                "`"
            );
        }
        (_, Kind::Array { len: Some(_), .. }) => "make it an array",
        (_, Kind::Array { len: None, .. }) => "make it a `Vec`",
        (_, Kind::Struct { .. }) => "make it a derived struct",
    })
}

/// The attributes under which plain arrays are this matrix.
const fn matrix_attributes(ours: &Layout<'_>, theirs: Matrix) -> Option<&'static str> {
    let Kind::Array { element, len: Some(outer), .. } = ours.kind else { return None };
    match element.kind {
        Kind::Scalar(_)
            if theirs.columns == theirs.rows && outer == theirs.columns * theirs.rows =>
        {
            Some("matrix")
        }
        Kind::Array { len: Some(inner), .. } if outer == theirs.columns => {
            match (inner, theirs.rows) {
                (4, 3) => Some("matrix, padded_columns"),
                _ if inner == theirs.rows => Some("matrix"),
                _ => None,
            }
        }
        _ => None,
    }
}

/// WGSL spells numbers as Rust does.
const fn rust_name(component: Component) -> &'static str {
    match component {
        Component::Address => "DeviceAddress",
        _ => component.name(Language::Wgsl),
    }
}

pub(super) const fn for_offset(
    sides: &Sides<'_>,
    before: &[Member<'_>],
    ours: &Member<'_>,
    theirs: &Member<'_>,
) -> Message {
    if ours.placement.offset.is_some() {
        return message!(
            "change the field's attribute to `#[layout(offset = ",
            theirs.offset,
            ")]`"
        );
    }
    if sides.declared.rules.is_none() {
        if matches!(relaxed_offset(sides.rules, before, ours), Some(offset) if offset == theirs.offset)
        {
            return message!(
                "that is DXC's default, relaxed layout: add `#[layout(relaxed)]` to the struct, or \
                 compile with -fvk-use-gl-layout"
            );
        }
        if let (RuleSet::Scalar, [.., previous]) = (sides.rules, before)
            && let padded = previous.layout.padded_size()
            && padded > previous.layout.size
            && matches!(ours.layout.align.round_up(previous.offset + padded), Ok(offset) if offset == theirs.offset)
        {
            return message!(
                "that is the C-like layout of DXC's -fvk-use-scalar-layout and Slang's \
                 -fvk-use-c-layout, which pads structs: add `#[layout(size = ",
                padded,
                ")]` to `",
                previous.name,
                "`",
            );
        }
        if theirs.offset < ours.offset {
            return other_rules(sides);
        }
        return message!(other_rules(sides), ", or add `#[layout(offset = ", theirs.offset, ")]`");
    }
    match theirs.placement {
        Placement { offset: None, align: Some(align), .. } if theirs.offset > ours.offset => {
            message!("add `#[layout(align = ", align, ")]` to the field")
        }
        _ if theirs.offset > ours.offset => {
            message!("add `#[layout(offset = ", theirs.offset, ")]` to the field")
        }
        _ => message!("remove the `align` or `size` attribute that moves the field"),
    }
}

/// Where DXC's default layout would put `member`.
const fn relaxed_offset(
    rules: RuleSet,
    mut before: &[Member<'_>],
    member: &Member<'_>,
) -> Option<u64> {
    let mut builder = StructBuilder::new(rules);
    while let [earlier, rest @ ..] = before {
        if builder.place(earlier.layout, earlier.placement).is_err() {
            return None;
        }
        before = rest;
    }
    match builder.place(member.layout, Placement { relaxed: true, ..member.placement }) {
        Ok(offset) => Some(offset),
        Err(_) => None,
    }
}

pub(super) const fn for_stride(sides: &Sides<'_>, strides: &Strides<'_>) -> Message {
    if sides.declared.rules.is_none() {
        return other_rules(sides);
    }
    match strides.of.innermost().members() {
        [.., last] if strides.theirs > strides.ours => message!(
            "add `#[layout(size = ",
            strides.theirs - last.offset,
            ")]` to `",
            last.name,
            "`"
        ),
        _ => message!("remove the `align` or `size` attribute that pads the element"),
    }
}

const fn other_rules(sides: &Sides<'_>) -> Message {
    let flags = match sides.declared.language {
        Language::Hlsl | Language::Slang => {
            " (-fvk-use-dx-layout makes a constant buffer `Cbuffer` and the rest `Scalar`; \
             pointers and -fvk-use-scalar-layout are `Scalar`)"
        }
        _ => "",
    };
    message!(
        "the shader does not follow ",
        sides.rules.name(),
        " rules here",
        flags,
        ": use the derive that `stridewise show` names"
    )
}

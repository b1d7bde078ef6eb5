//! Refuses options that contradict each other, or do not fit the type.

use crate::ast::{Body, Field, Input};
use crate::attr::{Errors, present};

pub fn validate(input: &Input<'_>, errors: &mut Errors) {
    check_member_count(input, errors);
    check_shader_options(input, errors);
    check_struct_only_options(input, errors);
    for field in input.fields() {
        check_field(field, matches!(input.body, Body::Newtype(_)), errors);
    }
}

fn check_member_count(input: &Input<'_>, errors: &mut Errors) {
    match (&input.body, input.members().nth(1)) {
        (Body::Struct(_) | Body::Newtype(_), _) if input.members().next().is_none() => {
            errors.at(
                input.syntax.ident.span(),
                "a struct needs at least one field that the GPU sees",
            );
        }
        (Body::Newtype(_), Some(second)) => {
            errors.at(
                second.span(),
                "a tuple struct wraps one field; give the fields names, as a shader does",
            );
        }
        _ => {}
    }
}

fn check_shader_options(input: &Input<'_>, errors: &mut Errors) {
    input.options.shader.validate(errors);
    if let Some(shader) = input.options.shader.named_at()
        && input.is_generic()
    {
        errors.at(
            shader,
            "a struct with type or const parameters cannot be checked at compile time; check each \
             use with `.check::<Rules, Type>(\"Block\")` in a build script or a test",
        );
    }
}

fn check_struct_only_options(input: &Input<'_>, errors: &mut Errors) {
    let options = &input.options;
    if matches!(input.body, Body::Enum { .. } | Body::Flags(_)) {
        let shader = options.shader.named_at();
        for (name, span) in present([("shader", shader), ("relaxed", options.relaxed)]) {
            errors.at(span, format!("`{name}` is for structs"));
        }
    }
}

fn check_field(field: &Field<'_>, is_newtype: bool, errors: &mut Errors) {
    let options = &field.options;
    let mut meanings = options.meanings();
    match (meanings.next(), meanings.next(), options.row_major) {
        (Some((first, _)), Some((second, span)), _) => {
            errors.at(span, format!("a field cannot be both `{first}` and `{second}`"));
        }
        (Some((meaning, _)), None, Some(span)) if !matches!(meaning, "matrix" | "with") => {
            errors.at(span, format!("`row_major` is for matrices, and this field is `{meaning}`"));
        }
        _ => {}
    }
    if let (Some(span), None) = (options.padded_columns, options.matrix) {
        errors.at(span, "`padded_columns` needs `matrix`");
    }
    for (name, span) in options.member_options() {
        if !field.is_member() {
            errors.at(span, format!("`{name}` has no effect on a field that the GPU does not see"));
        } else if is_newtype {
            errors.at(
                span,
                format!("`{name}` has no effect in a newtype; put it where the newtype is used"),
            );
        }
    }
}

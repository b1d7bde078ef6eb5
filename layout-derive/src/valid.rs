//! Refuses options that contradict each other, or do not fit the type.

use syn::spanned::Spanned;

use crate::ast::{Body, Field, Input};
use crate::attr::{Errors, present};
use crate::{neighbours, spelling};

pub fn validate(input: &Input<'_>, errors: &mut Errors) {
    check_member_count(input, errors);
    check_shader_options(input, errors);
    check_struct_only_options(input, errors);
    check_prefix_options(input, errors);
    check_vertex_options(input, errors);
    for field in input.fields() {
        check_field(field, input.is_newtype(), errors);
        check_field_in_struct(field, input, errors);
    }
}

fn check_vertex_options(input: &Input<'_>, errors: &mut Errors) {
    let on_fields = input.fields().iter().filter_map(|field| field.options.for_vertices);
    for span in input.options.for_vertices.into_iter().chain(on_fields) {
        if !neighbours::derives_any(input.syntax, &["VertexInput"]) {
            errors.at(span, "this option is for `#[derive(VertexInput)]`");
        }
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
        let (compare, with) =
            (options.by_bytes.map(|(_, span)| span), options.with.as_ref().map(Spanned::span));
        let given = [("relaxed", options.relaxed), ("compare", compare), ("with", with)];
        for (name, span) in present(given) {
            errors.at(span, format!("`{name}` is for structs"));
        }
    }
    if let (Some(adapter), true) = (&options.with, input.is_generic()) {
        errors.at(
            adapter.span(),
            "in a struct with type or const parameters, `with` goes on each field",
        );
    }
}

fn check_field_in_struct(field: &Field<'_>, input: &Input<'_>, errors: &mut Errors) {
    if field.is_member() && spelling::holds(field.ty, &input.syntax.ident) {
        let message = format!(
            "`{}` holds itself, so it has no size on the GPU; keep the values in one array and \
             refer to them by index, or leave the field out with `#[layout(skip)]`",
            input.name()
        );
        errors.at(field.span(), message);
    }
    if field.is_member() && input.is_generic() && spelling::points_to(field.ty, &input.syntax.ident)
    {
        let message = format!(
            "`{}` points to itself, which a struct with type or const parameters cannot; write a \
             struct for each use, or make the field a `DeviceAddress`",
            input.name()
        );
        errors.at(field.span(), message);
    }
    if let (Some(span), true) = (field.options.flatten, input.is_generic() || input.is_newtype()) {
        errors.at(
            span,
            "`flatten` needs a struct with named fields, and no type or const parameters",
        );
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
        if options.skip.or(options.padding).is_some() {
            errors.at(span, format!("`{name}` has no effect on a field that the GPU does not see"));
        } else if options.flatten.is_some() {
            errors.at(
                span,
                format!("`{name}` has no effect with `flatten`; put it on the inner field"),
            );
        } else if is_newtype {
            errors.at(
                span,
                format!("`{name}` has no effect in a newtype; put it where the newtype is used"),
            );
        }
    }
}

fn check_prefix_options(input: &Input<'_>, errors: &mut Errors) {
    let options = &input.options;
    let shader = options.shader.named_at();
    let is_named_values = matches!(input.body, Body::Enum { .. } | Body::Flags(_));
    let Some(prefix) = &options.prefix else {
        if let (Some(span), true) = (shader, is_named_values) {
            errors.at(
                span,
                "add what the names of its constants start with, as `prefix = \"KIND_\"`",
            );
        } else if let Some(option) = options.ignored.iter().chain(input.renames()).next() {
            errors
                .at(option.span(), "this needs `shader = \"…\"` and `prefix = \"…\"` on the type");
        }
        return;
    };
    if matches!(input.body, Body::Struct(_)) {
        errors.at(prefix.span(), "`prefix` is for enums and `bitflags!` types");
    } else if shader.is_none() {
        errors.at(prefix.span(), "`prefix` needs `shader = \"…\"`");
    } else if let Some((name, span)) = options.shader.selectors().next() {
        errors.at(span, format!("`{name}` is for structs"));
    } else if cfg!(not(feature = "constants")) {
        errors.at(prefix.span(), "`prefix` needs the `constants` feature of stridewise");
    }
}

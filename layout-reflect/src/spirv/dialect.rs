//! What DXC, Slang and glslang's HLSL front end add to the names and types that an author wrote.

use stridewise_core::layout::{Kind, Language, Layout, Matrix, Member};

use super::index::Index;
use super::spec::{generator, source};
use crate::Error;

/// Stripping removes `OpSource` but keeps the header.
pub(super) fn language(index: &Index<'_>) -> Language {
    match (index.binary.generator(), index.source_language) {
        (generator::Slang, _) | (_, Some(source::Slang)) => Language::Slang,
        (generator::Dxc, _) | (_, Some(source::HLSL)) => Language::Hlsl,
        _ => Language::Glsl,
    }
}

/// The linker replaces the header, so that nothing tells a stripped module's matrix convention.
pub(super) fn check_language_is_known(index: &Index<'_>) -> Result<(), Error> {
    if index.binary.generator() == generator::Linker && index.source_language.is_none() {
        let message =
            "the module is linked and stripped, so its matrices may be HLSL's, transposed";
        return Err(Error::new(message).with_help("check it before stripping, or before linking"));
    }
    Ok(())
}

/// SPIR-V's columns are the rows of HLSL and Slang, so `column_major` is decorated `RowMajor`.
pub(super) fn matrix(language: Language, stored: Matrix) -> Matrix {
    match language {
        Language::Hlsl | Language::Slang => Matrix {
            columns: stored.rows,
            rows: stored.columns,
            row_major: !stored.row_major,
            ..stored
        },
        _ => stored,
    }
}

pub(super) fn struct_name(language: Language, name: &str) -> &str {
    match language {
        // `type.Frame` for a cbuffer, `type.ConstantBuffer.Frame`, `type.PushConstant.Frame`.
        Language::Hlsl => name
            .strip_prefix("type.")
            .map_or(name, |name| name.split_once('.').map_or(name, |(_, inner)| inner)),
        Language::Slang => {
            let name = name.strip_prefix("SLANG_ParameterGroup_").unwrap_or(name);
            match name.rsplit_once('_') {
                Some((stem, "std140" | "std430" | "natural" | "scalar" | "c" | "default")) => stem,
                _ => name,
            }
        }
        _ => name,
    }
}

/// The array of a structured buffer has no name of its author's.
pub(super) fn member_name(language: Language, name: &str) -> &str {
    match (language, name) {
        (Language::Slang, "__member0") | (Language::Hlsl, "@data" | "@count") => "",
        _ => name,
    }
}

/// The array or matrix that a struct of Slang's stands for, if it is one of its wrappers.
pub(super) fn unwrap<'a>(
    language: Language,
    name: &str,
    members: &[Member<'a>],
) -> Option<Layout<'a>> {
    let (Language::Slang, [Member { offset: 0, layout: data, .. }]) = (language, members) else {
        return None;
    };
    let Kind::Array { element, len: Some(count), stride } = data.kind else {
        return None;
    };
    let is_matrix = name.starts_with("_MatrixStorage_");
    match element.kind {
        Kind::Vector { component, len }
            if is_matrix && component.is_float() && count <= 4 && count > 1 =>
        {
            let row_major = !name.contains("_ColMajor");
            let (columns, rows) = if row_major { (len, count) } else { (count, len) };
            let matrix = Matrix { component, columns, rows, row_major };
            Some(Layout { kind: Kind::Matrix { matrix, stride }, ..**data })
        }
        // Without names, a struct of one array is far more often a wrapper than the author's.
        _ => (is_matrix || name.starts_with("_Array_") || name.is_empty()).then_some(**data),
    }
}

/// The name and layout of a block as its author sees them.
pub(super) fn block<'a>(
    language: Language,
    mut layout: &'a Layout<'a>,
    variable: &'a str,
) -> (&'a str, &'a Layout<'a>) {
    // Slang puts the `T` of a `ConstantBuffer<T>` in a nameless struct if it is used elsewhere too.
    if let (Language::Slang, Kind::Struct { name: "", members: [only] }) = (language, layout.kind)
        && only.offset == 0
        && matches!(only.layout.kind, Kind::Struct { name, .. } if !name.is_empty())
    {
        layout = only.layout;
    }
    match layout.kind {
        // `StructuredBuffer<Particle>` is no name, and `Particle` is that of the element.
        Kind::Struct { members: [Member { name: "", .. }], .. } if language != Language::Glsl => {
            (variable, layout)
        }
        Kind::Struct { name, .. } => (name, layout),
        _ => (variable, layout),
    }
}

//! What DXC, Slang and glslang's HLSL front end add to the names and types that an author wrote.

use stridewise_core::layout::{Kind, Language, Layout, Matrix, Member};

use super::index::{Index, Target, Variable};
use super::spec::{class, decoration, generator, op, source};

const PARAMETER_GROUP: &str = "SLANG_ParameterGroup_";

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// What the author wrote, which decides how matrices are read.
    pub language: Language,
    /// Whether `language` is only a guess.
    pub is_assumed: bool,
    /// Whose wrappers and affixes the module has.
    pub compiler: Language,
}

impl Dialect {
    pub fn of(index: &Index<'_>, given: Option<Language>) -> Self {
        use Language::{Glsl, Hlsl, Slang};
        // Stripping removes `OpSource` but keeps the header.
        let (compiler, found) = match (index.binary.generator(), index.source_language) {
            (generator::Slang, _) if is_glsl_given_to_slang(index) => (Some(Slang), Some(Glsl)),
            (generator::Slang, _) | (_, Some(source::Slang)) => (Some(Slang), Some(Slang)),
            (generator::Dxc, _) | (_, Some(source::HLSL)) => (Some(Hlsl), Some(Hlsl)),
            _ if is_glsl_made_by_slang(index) => (Some(Slang), None),
            (generator::Naga | generator::Tint | generator::RustGpu, _) | (_, Some(_)) => {
                (Some(Glsl), Some(Glsl))
            }
            _ => (None, None),
        };
        let language = given.or(found).unwrap_or(Glsl);
        let compiler = compiler.unwrap_or(language);
        Self { language, is_assumed: given.or(found).is_none(), compiler }
    }
}

/// Each buffer variable with the type of its block, and that type's name.
fn buffers<'i>(index: &'i Index<'_>) -> impl Iterator<Item = (Variable, String)> + 'i {
    let is_buffer =
        |class| matches!(class, class::Uniform | class::StorageBuffer | class::PushConstant);
    let variables = index.variables.iter().filter(move |variable| is_buffer(variable.class));
    variables.filter_map(|variable| {
        let mut ty = index.definition(variable.ty)?;
        if matches!(ty.opcode, op::TypeArray | op::TypeRuntimeArray) {
            ty = index.operand_of(ty, 1).ok()?;
        }
        let ty = ty.operand(0).ok()?;
        Some((Variable { ty, ..*variable }, index.name(ty)))
    })
}

/// `-emit-spirv-via-glsl`: Slang numbers every name, and glslang then calls the module GLSL.
fn is_glsl_made_by_slang(index: &Index<'_>) -> bool {
    let is_numbered =
        |name: &str| name.rsplit_once('_').is_some_and(|(_, number)| number.parse::<u32>().is_ok());
    buffers(index).any(|(variable, name)| {
        is_numbered(&index.name(variable.id))
            && (name.starts_with("block_") || name.starts_with("StructuredBuffer_"))
    })
}

/// Slang treats a GLSL block as a `cbuffer`, but a `cbuffer` is no storage buffer and has no
/// variable of another name.
fn is_glsl_given_to_slang(index: &Index<'_>) -> bool {
    index.mentions_glsl
        || buffers(index).any(|(variable, name)| {
            name.starts_with(PARAMETER_GROUP)
                && (variable.class == class::StorageBuffer
                    || index.has(Target::id(variable.ty), decoration::BufferBlock)
                    || !index.name(variable.id).ends_with(struct_name(Language::Slang, &name)))
        })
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
            let name = name.strip_prefix(PARAMETER_GROUP).unwrap_or(name);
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
    dialect: Dialect,
    name: &str,
    members: &[Member<'a>],
) -> Option<Layout<'a>> {
    let (Language::Slang, [Member { offset: 0, layout: data, .. }]) = (dialect.compiler, members)
    else {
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
            let in_spirv = matrix(Language::Slang, Matrix { component, columns, rows, row_major });
            let matrix = matrix(dialect.language, in_spirv);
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

//! How each shading language spells a type.

use core::fmt;

use super::{Component, Kind, Layout, Matrix, Origin};
use crate::Message;

/// The language that a shader was written in, whether it is read as source or as SPIR-V.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    /// GLSL, and SPIR-V of unknown origin.
    Glsl,
    /// HLSL.
    Hlsl,
    /// Slang, which spells types as HLSL does.
    Slang,
    /// WGSL.
    Wgsl,
}

struct Spelling {
    glsl: &'static str,
    glsl_prefix: &'static str,
    hlsl: &'static str,
    wgsl: &'static str,
}

const fn spelling(component: Component) -> Spelling {
    let (glsl, glsl_prefix, hlsl, wgsl) = match component {
        Component::Bool => ("bool", "b", "bool", "bool"),
        Component::I8 => ("int8_t", "i8", "int8_t", "i8"),
        Component::U8 => ("uint8_t", "u8", "uint8_t", "u8"),
        Component::I16 => ("int16_t", "i16", "int16_t", "i16"),
        Component::U16 => ("uint16_t", "u16", "uint16_t", "u16"),
        Component::I32 => ("int", "i", "int", "i32"),
        Component::U32 => ("uint", "u", "uint", "u32"),
        Component::I64 => ("int64_t", "i64", "int64_t", "i64"),
        Component::U64 => ("uint64_t", "u64", "uint64_t", "u64"),
        Component::F16 => ("float16_t", "f16", "float16_t", "f16"),
        Component::F32 => ("float", "", "float", "f32"),
        Component::F64 => ("double", "d", "double", "f64"),
        Component::Address => ("buffer_reference", "u64", "pointer", "u64"),
    };
    Spelling { glsl, glsl_prefix, hlsl, wgsl }
}

impl Layout<'_> {
    /// For messages that concern no shader.
    pub(crate) const fn glsl_name(&self) -> Message {
        self.type_name(Language::Glsl)
    }

    /// The type as `language` spells it: `vec3[4]`, `float3[4]` or `array<vec3<f32>, 4>`.
    pub const fn type_name(&self, language: Language) -> Message {
        match self.kind {
            Kind::Scalar(component) => message!(component.name(language)),
            Kind::Vector { component, len } => match language {
                Language::Glsl => message!(spelling(component).glsl_prefix, "vec", len),
                Language::Hlsl | Language::Slang => message!(spelling(component).hlsl, len),
                Language::Wgsl => message!("vec", len, "<", spelling(component).wgsl, ">"),
            },
            Kind::Matrix { matrix, .. } => matrix_name(matrix, language),
            Kind::Struct { name, .. } => message!(if name.is_empty() { "struct" } else { name }),
            Kind::Array { element, len, .. } if matches!(language, Language::Wgsl) => match len {
                Some(len) => message!("array<", element.type_name(language), ", ", len, ">"),
                None => message!("array<", element.type_name(language), ">"),
            },
            Kind::Array { .. } => {
                let mut name = self.innermost().type_name(language);
                let mut level = self;
                while let Kind::Array { element, len, .. } = level.kind {
                    match len {
                        Some(len) => say!(name, "[", len, "]"),
                        None => say!(name, "[]"),
                    }
                    level = element;
                }
                name
            }
        }
    }
}

impl Component {
    pub(crate) const fn name(self, language: Language) -> &'static str {
        let spelling = spelling(self);
        match language {
            Language::Glsl => spelling.glsl,
            Language::Hlsl | Language::Slang => spelling.hlsl,
            Language::Wgsl => spelling.wgsl,
        }
    }
}

const fn matrix_name(matrix: Matrix, language: Language) -> Message {
    let Matrix { component, columns, rows, .. } = matrix;
    let spelling = spelling(component);
    match language {
        Language::Glsl if columns == rows => message!(spelling.glsl_prefix, "mat", columns),
        Language::Glsl => message!(spelling.glsl_prefix, "mat", columns, "x", rows),
        Language::Hlsl | Language::Slang => message!(spelling.hlsl, rows, "x", columns),
        Language::Wgsl => message!("mat", columns, "x", rows, "<", spelling.wgsl, ">"),
    }
}

impl Origin<'_> {
    /// `file:line`, or the file alone where it has no lines.
    pub(crate) const fn message(&self) -> Message {
        match self.line {
            0 => message!(self.file),
            line => message!(self.file, ":", line as u64),
        }
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(formatter)
    }
}

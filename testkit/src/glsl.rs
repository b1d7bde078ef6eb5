use stridewise_core::layout::{Language, RuleSet};

use super::{Struct, Type};

impl Type {
    /// The name of the type inside all array dimensions.
    pub fn innermost_name(&self, language: Language) -> String {
        let rules = RuleSet::Std430;
        let layout = match self {
            Self::Scalar(component) => rules.scalar(*component),
            Self::Vector(component, len) => rules.vector(*component, *len),
            Self::Matrix(matrix) => rules.matrix(*matrix),
            Self::Array(element, _) => return element.innermost_name(language),
            Self::Struct(inner) => return inner.name.clone(),
        };
        layout.expect("the generator draws valid types").type_name(language).to_string()
    }

    /// Whether a matrix at any depth is row-major.
    pub fn has_row_major(&self) -> bool {
        match self.innermost() {
            Self::Matrix(matrix) => matrix.row_major,
            Self::Struct(inner) => inner.fields.iter().any(|(_, ty)| ty.has_row_major()),
            _ => false,
        }
    }

    /// `vec3 name[2];`.
    pub fn glsl_member(&self, name: &str) -> String {
        format!("{} {name}{};", self.innermost_name(Language::Glsl), self.dimensions())
    }
}

impl Struct {
    /// The version and the extensions that any generated struct needs.
    pub const GLSL_PREAMBLE: &str = "#version 460\n\
        #extension GL_EXT_scalar_block_layout : require\n\
        #extension GL_EXT_shader_explicit_arithmetic_types : require\n\
        #extension GL_EXT_shader_8bit_storage : require\n\
        #extension GL_EXT_shader_16bit_storage : require\n";

    /// The declarations of the nested structs.
    pub fn glsl_structs(&self) -> String {
        let declare = |inner: &Self| {
            let members: String =
                inner.fields.iter().map(|(name, ty)| ty.glsl_member(name) + " ").collect();
            format!("struct {} {{ {members}}};\n", inner.name)
        };
        self.nested().into_iter().map(declare).collect()
    }

    /// The nested structs, then this one as a block, after a `head` such as
    /// `layout(std430, binding = 0) buffer`. Its variable is its name in lower case.
    pub fn glsl_block(&self, head: &str) -> String {
        let member = |(name, ty): &(String, Type)| {
            let order = if ty.has_row_major() { "layout(row_major) " } else { "" };
            format!("    {order}{}\n", ty.glsl_member(name))
        };
        let members: String = self.fields.iter().map(member).collect();
        let variable = self.name.to_lowercase();
        format!("{}{head} {} {{\n{members}}} {variable};\n", self.glsl_structs(), self.name)
    }
}

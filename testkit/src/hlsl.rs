use stridewise_core::layout::Language;

use super::{Struct, Type};

impl Struct {
    /// The nested structs and then this one, as HLSL and Slang declare them.
    pub fn hlsl_structs(&self) -> String {
        let member = |(name, ty): &(String, Type)| {
            let order = match ty.innermost() {
                Type::Matrix(matrix) if matrix.row_major => "row_major ",
                Type::Matrix(_) => "column_major ",
                _ => "",
            };
            format!("{order}{} {name}{}; ", ty.innermost_name(Language::Hlsl), ty.dimensions())
        };
        let declare = |item: &Self| {
            format!(
                "struct {} {{ {}}};\n",
                item.name,
                item.fields.iter().map(member).collect::<String>()
            )
        };
        self.nested().into_iter().chain([self]).map(declare).collect()
    }
}

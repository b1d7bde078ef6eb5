use super::{Component, Struct, Type};

impl Type {
    /// The type in plain arrays, with `half::f16` for halves.
    pub fn rust(&self) -> String {
        match self {
            Self::Scalar(Component::F16) => "half::f16".to_owned(),
            Self::Scalar(Component::Address) => "u64".to_owned(),
            Self::Scalar(component) => format!("{component:?}").to_lowercase(),
            Self::Vector(component, len) => format!("[{}; {len}]", Self::Scalar(*component).rust()),
            Self::Matrix(matrix) => {
                format!(
                    "[{}; {}]",
                    Self::Vector(matrix.component, matrix.rows).rust(),
                    matrix.columns
                )
            }
            Self::Array(element, Some(len)) => format!("[{}; {len}]", element.rust()),
            Self::Array(element, None) => format!("Vec<{}>", element.rust()),
            Self::Struct(inner) => inner.name.clone(),
        }
    }

    /// The nearest of glam's types, which has only square matrices.
    fn glam(&self) -> String {
        match self {
            Self::Vector(Component::I32, len) => format!("glam::IVec{len}"),
            Self::Vector(Component::U32, len) => format!("glam::UVec{len}"),
            Self::Vector(_, len) => format!("glam::Vec{len}"),
            Self::Matrix(matrix) => format!("glam::Mat{}", matrix.columns),
            _ => self.rust(),
        }
    }

    fn rust_attribute(&self) -> &'static str {
        match (self, self.innermost()) {
            (_, Self::Vector(..)) => "#[layout(vector)] ",
            (_, Self::Matrix(matrix)) if matrix.row_major => "#[layout(matrix, row_major)] ",
            (_, Self::Matrix(_)) => "#[layout(matrix)] ",
            (Self::Array(..), Self::Scalar(_)) => "#[layout(array)] ",
            _ => "",
        }
    }
}

impl Struct {
    /// This struct alone, without attributes of its own, as Rust declares it.
    pub fn rust(&self) -> String {
        self.declare(|name, ty| format!("{}pub {name}: {}", ty.rust_attribute(), ty.rust()))
    }

    /// As [`rust`](Self::rust), in glam's 32-bit types, for a struct without arrays.
    pub fn glam(&self) -> String {
        self.declare(|name, ty| format!("pub {name}: {}", ty.glam()))
    }

    fn declare(&self, field: impl Fn(&str, &Type) -> String) -> String {
        let fields: String =
            self.fields.iter().map(|(name, ty)| format!("    {},\n", field(name, ty))).collect();
        format!("pub struct {} {{\n{fields}}}\n", self.name)
    }

    /// The nested structs and then this one, each after `attributes`.
    pub fn rust_structs(&self, attributes: &str) -> String {
        self.nested()
            .into_iter()
            .chain([self])
            .map(|item| format!("{attributes}\n{}", item.rust()))
            .collect()
    }
}

//! Seeded random structs, spelled in each language, for the tests and the benchmarks.
//!
//! A [`Struct`] says only what is declared. It knows no offsets, so that expected values always
//! come from a compiler or a driver.

mod generate;
mod glsl;
mod hlsl;
mod rust;

pub use generate::{Generator, Options};
pub use stridewise_core::layout::{Component, Matrix};

/// The type of a field.
#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// One number.
    Scalar(Component),
    /// Two to four numbers.
    Vector(Component, u64),
    /// A matrix.
    Matrix(Matrix),
    /// An array; a runtime array has no length.
    Array(Box<Type>, Option<u64>),
    /// A nested struct.
    Struct(Struct),
}

/// A struct or block. Names are unique among all that one [`Generator`] makes.
#[derive(Clone, Debug, PartialEq)]
pub struct Struct {
    /// `S7`.
    pub name: String,
    /// Named `m0`, `m1` and so on.
    pub fields: Vec<(String, Type)>,
}

impl Type {
    /// The type inside all array dimensions.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Array(element, _) => element.innermost(),
            _ => self,
        }
    }

    /// `[2][3]`, as GLSL and HLSL write it after a name.
    pub fn dimensions(&self) -> String {
        match self {
            Self::Array(element, Some(len)) => format!("[{len}]{}", element.dimensions()),
            Self::Array(element, None) => format!("[]{}", element.dimensions()),
            _ => String::new(),
        }
    }
}

impl Struct {
    /// The structs inside this one, each after those that it holds.
    pub fn nested(&self) -> Vec<&Self> {
        let mut found = Vec::new();
        for (_, ty) in &self.fields {
            if let Type::Struct(inner) = ty.innermost() {
                found.extend(inner.nested());
                found.push(inner);
            }
        }
        found
    }

    /// The same struct with only the matrices that glam has, at the outermost level.
    pub fn with_square_matrices(mut self) -> Self {
        for (_, ty) in &mut self.fields {
            if let Type::Matrix(matrix) = ty {
                matrix.rows = matrix.columns;
            }
        }
        self
    }

    /// Whether the last field is a runtime array.
    pub fn has_runtime_array(&self) -> bool {
        matches!(self.fields.last(), Some((_, Type::Array(_, None))))
    }
}

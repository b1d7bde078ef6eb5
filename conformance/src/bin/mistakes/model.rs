//! A Rust struct and a GLSL block, each as it is declared. Neither knows an offset.

pub use testkit::{Component, Matrix};

#[derive(Clone)]
pub struct Pair {
    pub seed: u64,
    pub style: Style,
    /// The derive's name, and the block's qualifier.
    pub derive: String,
    pub packing: &'static str,
    /// The shader has an array of the struct, rather than a block of its members.
    pub is_element: bool,
    /// It was first laid out by other than scalar rules.
    pub is_padded: bool,
    pub is_spirv: bool,
    pub is_by_bytes: bool,
    pub rust: Record,
    pub shader: Record,
}

/// What may write the Rust struct besides stridewise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Rules,
    Pod,
    Encase,
}

#[derive(Clone, Default)]
pub struct Record {
    pub name: String,
    pub fields: Vec<Field>,
    /// The bytes of padding at the end of a `Pod` struct.
    pub tail: u64,
    pub is_relaxed: bool,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub ty: Type,
    pub spelling: Spelling,
    pub offset: Option<u64>,
    pub align: Option<u64>,
    pub size: Option<u64>,
    /// The bytes of padding before it in a `Pod` struct.
    pub gap: u64,
    pub is_padding: bool,
    pub is_flattened: bool,
}

#[derive(Clone)]
pub enum Type {
    Scalar(Component),
    Vector(Component, u64),
    Matrix(Matrix),
    /// The last number is the bytes of padding after each element, in a `Pod` struct.
    Array(Box<Type>, u64, u64),
    Struct(Record),
}

/// How Rust spells a field's vectors and matrices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Glam,
    /// Arrays without an attribute.
    Plain,
    /// Arrays with `vector` or `matrix`.
    Marked,
    /// Arrays with `array`.
    Numbers,
    /// A struct of each vector's components.
    Components,
}

impl Field {
    pub fn new(name: &str, ty: Type, spelling: Spelling) -> Self {
        let (offset, align, size) = (None, None, None);
        Self {
            name: name.to_owned(),
            ty,
            spelling,
            offset,
            align,
            size,
            gap: 0,
            is_padding: false,
            is_flattened: false,
        }
    }

    pub fn is_real(&self) -> bool {
        !self.is_padding && !self.name.starts_with("_pad")
    }
}

impl Type {
    pub fn innermost(&self) -> &Self {
        if let Self::Array(element, ..) = self { element.innermost() } else { self }
    }

    pub fn innermost_mut(&mut self) -> &mut Self {
        if let Self::Array(element, ..) = self { element.innermost_mut() } else { self }
    }

    /// Its bytes in a `Pod` struct, where columns of three are padded to four if `pads_columns`.
    pub fn size(&self, pads_columns: bool) -> u64 {
        match self {
            Self::Scalar(_) => 4,
            Self::Vector(_, len) => 4 * len,
            Self::Matrix(matrix) => {
                4 * matrix.columns
                    * matrix.rows.next_multiple_of(if pads_columns && matrix.rows == 3 {
                        4
                    } else {
                        1
                    })
            }
            Self::Array(element, len, padding) => len * (element.size(pads_columns) + padding),
            Self::Struct(record) => {
                record.tail
                    + record
                        .fields
                        .iter()
                        .map(|field| field.gap + field.ty.size(pads_columns))
                        .sum::<u64>()
            }
        }
    }
}

impl Record {
    /// The struct of this name, which is this one or inside it.
    pub fn named(&mut self, name: &str) -> Option<&mut Self> {
        if self.name == name {
            return Some(self);
        }
        self.fields.iter_mut().find_map(|field| match field.ty.innermost_mut() {
            Type::Struct(inner) => inner.named(name),
            _ => None,
        })
    }

    /// This struct and those inside it, each after those that it holds.
    pub fn all(&self) -> Vec<&Self> {
        let inner = self.fields.iter().flat_map(|field| match field.ty.innermost() {
            Type::Struct(inner) => inner.all(),
            _ => Vec::new(),
        });
        inner.chain([self]).collect()
    }
}

impl Pair {
    /// A `Pod` matrix of three rows has padded columns, except under scalar rules.
    pub fn pads_columns(&self) -> bool {
        self.style == Style::Pod && self.is_padded
    }
}

/// What is left of a name without case and underscores.
pub fn folded(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

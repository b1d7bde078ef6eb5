//! What the derive knows of a vertex struct, and the attributes that follow from it.
#![allow(missing_docs, reason = "only generated code sees it")]

use super::stated::{can_hold, cannot_hold, misread};
use super::{VertexAttribute, VertexFormat};
use crate::Message;
use crate::layout::{Component, Kind, Layout};
use crate::shape::{Derived, Shape};

pub struct Buffer {
    pub name: &'static str,
    pub stride: u64,
    pub fields: &'static [Field],
    /// Those of every shader that it names.
    pub inputs: &'static [Input],
    pub is_for_wgpu: bool,
    /// Its shape under each rule set that it also derives.
    pub derived: &'static [Option<Derived>],
    /// The derive has already reported an error.
    pub is_rejected: bool,
}

pub struct Field {
    pub name: &'static str,
    pub offset: usize,
    pub size: usize,
    /// Under two rule sets, since an enum or newtype has only those that it derives.
    pub shapes: [Option<&'static Shape>; 2],
    pub format: Option<VertexFormat>,
    pub locations: Locations,
}

pub enum Locations {
    /// Those of the inputs with the field's name, and how a message describes these.
    Named(&'static [u32], &'static str),
    From(u32),
    /// Those after the field before it.
    Next,
}

/// One location that a shader reads.
pub struct Input {
    /// Tells files, entry points and variants apart.
    pub shader: u64,
    pub location: u32,
    pub number: Component,
    /// It reads the components `start..end`.
    pub start: u8,
    pub end: u8,
    /// It is a row of a matrix, as in HLSL and Slang.
    pub is_row: bool,
    /// As in "`uv`, a vec2 at location 1 in mesh.vert:3".
    pub description: &'static str,
}

/// The attributes of one field.
pub(super) struct Columns {
    pub format: VertexFormat,
    pub count: u64,
    pub stride: u64,
    /// The field's type says that they are the columns of a matrix.
    pub is_matrix: bool,
    /// Each has more numbers than the stated `format` reads.
    pub is_cut: bool,
}

impl Buffer {
    #[inline]
    pub const fn count(&self) -> usize {
        self.fill(&mut [])
    }

    #[inline]
    pub const fn attributes<const N: usize>(&self) -> [VertexAttribute; N] {
        let format = VertexFormat::of(Component::F32, 1);
        let mut all = [VertexAttribute { field: "", location: 0, offset: 0, format }; N];
        self.fill(&mut all);
        all
    }

    /// Writes as many attributes as fit, and counts all. A field with an error has none.
    #[inline]
    const fn fill(&self, all: &mut [VertexAttribute]) -> usize {
        let (mut fields, mut len, mut next) = (self.fields, 0, 0_u32);
        while let [field, rest @ ..] = fields {
            fields = rest;
            let Ok(Columns { format, count, stride, .. }) = self.columns(field) else { continue };
            let mut column = 0;
            while column < count {
                let location = match field.locations {
                    Locations::Named(locations, _) => locations[column as usize],
                    Locations::From(first) if column == 0 => first,
                    _ => next,
                };
                if len < all.len() {
                    let offset = field.offset as u64 + column * stride;
                    all[len] = VertexAttribute { field: field.name, location, offset, format };
                }
                // A `dvec3` or `dvec4` takes two locations.
                next = location.saturating_add(format.size().div_ceil(16) as u32);
                (column, len) = (column + 1, len + 1);
            }
        }
        len
    }

    /// The error continues a sentence that starts with the field's name.
    #[inline]
    #[allow(clippy::result_large_err, reason = "a const function cannot box it")]
    pub(super) const fn columns(&self, field: &Field) -> Result<Columns, Message> {
        let memory = match field.shapes {
            [Some(shape), _] | [_, Some(shape)] => match shape.memory() {
                None if matches!(shape.layout.innermost().kind, Kind::Matrix { .. }) => {
                    return Err(message!(
                        "is a matrix that may not lie in memory column by column; use a type that \
                         does, or an array of its columns. If it does, add `exact` to its `impl_matrix!`"
                    ));
                }
                memory => memory,
            },
            _ => None,
        };
        let known = if let Some(memory) = memory { self.columns_in(memory, field) } else { None };
        let size = field.size as u64;
        let columns = match (known, field.format) {
            (Some(columns), None) => columns,
            (Some(columns), Some(format)) if can_hold(columns.format, format) => {
                Columns { format, is_cut: format.size() < columns.format.size(), ..columns }
            }
            (Some(Columns { format: own, .. }), Some(format)) => {
                return Err(cannot_hold(own, format));
            }
            (None, Some(format)) if size > 0 && size.is_multiple_of(format.size()) => {
                if let Some(memory) = memory
                    && let Some(error) = misread(memory, format)
                {
                    return Err(error);
                }
                let stride = format.size();
                Columns { format, count: size / stride, stride, is_matrix: false, is_cut: false }
            }
            (None, Some(format)) => {
                return Err(message!(
                    "takes ",
                    size,
                    " bytes, but a ",
                    format.name(),
                    " takes ",
                    format.size(),
                    "; change the field's type or the format"
                ));
            }
            (None, None) => {
                return Err(message!(
                    "has a type whose vertex format is not known; name it, as in \
                     `#[layout(format = \"float32x3\")]`, turn on the feature for its math library, \
                     or leave it out with `#[layout(skip)]`"
                ));
            }
        };
        match field.locations {
            Locations::Named(locations, inputs) if locations.len() as u64 != columns.count => {
                Err(message!(
                    "fills ",
                    columns.count,
                    if columns.count == 1 { " location" } else { " locations" },
                    " in Rust, but ",
                    locations.len() as u64,
                    " as ",
                    inputs,
                    "; give both the same number of vectors, or `rename` it if another input is meant"
                ))
            }
            _ if columns.count > MOST_ATTRIBUTES as u64 => Err(message!(
                "fills ",
                columns.count,
                " locations, but the limit is ",
                MOST_ATTRIBUTES as u64,
                "; put it in a storage buffer"
            )),
            _ => Ok(columns),
        }
    }

    #[inline]
    const fn columns_in(&self, memory: &Layout<'_>, field: &Field) -> Option<Columns> {
        let (number, len, count, stride) = match memory.kind {
            Kind::Scalar(number) => (number, 1, 1, 0),
            Kind::Vector { component, len } => (component, len, 1, 0),
            Kind::Matrix { matrix, stride } => {
                (matrix.component, matrix.rows, matrix.columns, stride)
            }
            Kind::Array { element, len: Some(all @ 1..), stride } => match element.kind {
                Kind::Scalar(number) if stride == number.size() => {
                    let len = self.column_len(field, number, all);
                    if len == 0 || len > 4 || !all.is_multiple_of(len) {
                        return None;
                    }
                    (number, len, all / len, len * stride)
                }
                _ => {
                    let inner = Field { locations: Locations::Next, ..*field };
                    return match self.columns_in(element, &inner) {
                        Some(one @ Columns { count: 1, .. }) => {
                            Some(Columns { count: all, stride, ..one })
                        }
                        Some(one) if one.count * one.stride == stride => {
                            Some(Columns { count: all * one.count, ..one })
                        }
                        _ => None,
                    };
                }
            },
            _ => return None,
        };
        let is_matrix = matches!(memory.kind, Kind::Matrix { .. });
        let format = VertexFormat::of(number, len);
        Some(Columns { format, count, stride, is_matrix, is_cut: false })
    }

    /// How many of the numbers in a flat array go to each location, as 4 of an `[f32; 16]` do.
    #[inline]
    const fn column_len(&self, field: &Field, number: Component, all: u64) -> u64 {
        match (&field.locations, field.format) {
            (Locations::Named(locations, _), _) if all.is_multiple_of(locations.len() as u64) => {
                all / locations.len() as u64
            }
            _ if all <= 4 => all,
            (_, Some(format)) => format.size() / number.size(),
            (&Locations::From(location), _) => {
                let mut inputs = self.inputs;
                while let [input, rest @ ..] = inputs {
                    if input.location == location {
                        return input.end as u64;
                    }
                    inputs = rest;
                }
                0
            }
            _ => 0,
        }
    }
}

/// More than any device offers.
pub(super) const MOST_ATTRIBUTES: usize = 128;

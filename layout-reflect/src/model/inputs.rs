//! What crosses to a shader outside its buffers: constants, overrides and vertex inputs.

use std::fmt;

use bumpalo::Bump;
use stridewise_core::layout::{Component, Layout, Matrix, Origin, RuleSet};

use super::Stage;
use crate::refusal::refuse;
use crate::{Error, limits};

/// A shader's constants and entry points. See [`Shader::inputs`](crate::Shader::inputs).
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inputs<'a> {
    /// Each `const`, each macro without parameters, and each override.
    pub constants: Vec<Constant<'a>>,
    /// The constants that a pipeline can set.
    pub overrides: Vec<Override<'a>>,
    /// GLSL always has one, `main`.
    pub entry_points: Vec<EntryPoint<'a>>,
    /// The arrays whose length is written as the name of a constant.
    #[doc(hidden)]
    pub lengths: Vec<NamedLength<'a>>,
}

/// A named value.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Constant<'a> {
    /// As the shader spells it.
    pub name: &'a str,
    /// Overrides count with their defaults, unless `specialize` sets them.
    pub value: Result<ConstantValue, Error>,
    /// Where it is declared.
    pub origin: Origin<'a>,
}

/// A scalar, vector, matrix or array. It prints as a Rust expression.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ConstantValue {
    /// `None` for WGSL's abstract numbers.
    pub component: Option<Component>,
    /// Outermost first. A matrix is a list of columns, and a scalar has none.
    pub dimensions: Vec<usize>,
    /// The last dimension runs fastest.
    pub numbers: Vec<Number>,
}

/// One number of a constant.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Number {
    Bool(bool),
    Integer(i128),
    Float(f64),
}

/// A specialization constant, or a WGSL `override`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Override<'a> {
    /// Empty if it was stripped. That of a `local_size_x_id` is `local_size_x`.
    pub name: &'a str,
    /// Its `constant_id` or `@id`. Only WGSL can do without.
    pub id: Option<u32>,
    /// Its type.
    pub component: Result<Component, Error>,
    /// Whether the shader gives it a value, as all but WGSL must.
    pub has_default: bool,
    /// Whether another WGSL module declares it, so that a linker may change its name.
    pub is_imported: bool,
    /// Where it is declared.
    pub origin: Origin<'a>,
}

/// A function that a pipeline can start in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct EntryPoint<'a> {
    /// The function's name.
    pub name: &'a str,
    /// `None` for GLSL that does not show its stage.
    pub stage: Option<Stage>,
    /// An error where it depends on an override that `specialize` does not set.
    pub workgroup_size: Option<Result<[u32; 3], Error>>,
    /// What vertex buffers must feed. Other stages have none.
    pub vertex_inputs: Result<Vec<StageInput<'a>>, Error>,
    /// The indices of the overrides that it uses and that have no default.
    #[doc(hidden)]
    pub required: Vec<usize>,
}

/// An input of a vertex shader.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageInput<'a> {
    /// Empty if it was stripped. DXC keeps only the semantic, such as `TEXCOORD0`.
    pub name: &'a str,
    /// The parameter whose struct holds it, or nothing.
    pub parameter: &'a str,
    /// Its first location. OpenGL may leave that to the linker.
    pub location: Option<u32>,
    /// GLSL's `component` qualifier, or 0.
    pub component: u32,
    /// Its type. Each vector that a matrix stores has a location of its own.
    pub layout: &'a Layout<'a>,
    /// Whether each of its vectors takes two locations, as a `dvec3` does in Vulkan.
    pub is_wide: bool,
    /// Where it is declared.
    pub origin: Origin<'a>,
}

#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs, reason = "only our own crates see it")]
pub struct NamedLength<'a> {
    pub structure: &'a str,
    pub member: &'a str,
    /// Counted from the outermost.
    pub dimension: usize,
    pub constant: Constant<'a>,
}

impl<'a> EntryPoint<'a> {
    pub(crate) fn new(name: &'a str, stage: Option<Stage>) -> Self {
        let (vertex_inputs, required) = (Ok(Vec::new()), Vec::new());
        Self { name, stage, workgroup_size: None, vertex_inputs, required }
    }
}

impl<'a> StageInput<'a> {
    /// One of `shape`, in arrays of `lengths`, outermost first. A scalar or vector has one column.
    pub(crate) fn new(
        arena: &'a Bump,
        name: &str,
        shape: Matrix,
        lengths: &[u64],
        origin: Origin<'a>,
    ) -> Result<Self, Error> {
        let (count, len) = shape.stored_vectors();
        if lengths.iter().fold(count, |all, len| all.saturating_mul(*len)) > limits::LOCATIONS {
            let limit = limits::LOCATIONS;
            return Err(Error::new(format!("it takes more locations than the limit of {limit}")));
        }
        let rules = RuleSet::Scalar;
        let mut layout = match (shape.columns, shape.rows) {
            (1, 1) => rules.scalar(shape.component),
            (1, rows) => rules.vector(shape.component, rows),
            _ => rules.matrix(shape),
        };
        for &len in lengths.iter().rev() {
            layout = rules.array(arena.alloc(layout.map_err(refuse)?), len);
        }
        Ok(Self {
            name: arena.alloc_str(name),
            parameter: "",
            location: None,
            component: 0,
            layout: arena.alloc(layout.map_err(refuse)?),
            is_wide: len * rules.component_size(shape.component) > 16,
            origin,
        })
    }
}

/// Takes lists of lists apart. Constants can share their parts, so the work is counted.
#[derive(Default)]
pub(crate) struct Flattener {
    parts: u64,
}

impl Flattener {
    /// The length of each level, and what the innermost lists hold.
    pub fn flatten<'s, T: Copy>(
        &mut self,
        root: T,
        parts_of: fn(T) -> Option<&'s [T]>,
    ) -> Result<(Vec<usize>, Vec<T>), Error> {
        let (mut dimensions, mut level) = (Vec::new(), vec![root]);
        while let Some(first @ [_, ..]) = parts_of(level[0]) {
            let count = (level.len() as u64).saturating_mul(first.len() as u64);
            if dimensions.len() == limits::TYPE_DEPTH {
                return Err(limits::too_deep());
            } else if self.parts + count > limits::CONSTANT_ELEMENTS {
                let limit = limits::CONSTANT_ELEMENTS;
                let message = format!("the constants have more elements than the limit of {limit}");
                return Err(Error::new(message));
            }
            self.parts += count;
            let mut next = Vec::new();
            for list in level {
                let parts = parts_of(list).filter(|parts| parts.len() == first.len());
                next.extend_from_slice(parts.ok_or_else(not_numbers)?);
            }
            dimensions.push(first.len());
            level = next;
        }
        Ok((dimensions, level))
    }
}

pub(crate) fn not_numbers() -> Error {
    Error::new("it is not a number, a vector, a matrix or an array of those")
}

impl ConstantValue {
    /// `dimensions` lead to scalars or vectors, whose components are `numbers`.
    pub(crate) fn new(
        component: Option<Component>,
        mut dimensions: Vec<usize>,
        numbers: Vec<Number>,
    ) -> Result<Self, Error> {
        let vectors: usize = dimensions.iter().product();
        if numbers.is_empty() || !numbers.len().is_multiple_of(vectors) {
            return Err(not_numbers());
        } else if numbers.len() > vectors {
            dimensions.push(numbers.len() / vectors);
        }
        if numbers.iter().any(|number| matches!(number, Number::Float(it) if !it.is_finite())) {
            return Err(Error::new("its value is infinite or not a number"));
        }
        Ok(Self { component, dimensions, numbers })
    }

    /// The value, if it is one integer.
    pub fn as_integer(&self) -> Option<i128> {
        match (&self.dimensions[..], &self.numbers[..]) {
            ([], &[Number::Integer(value)]) => Some(value),
            _ => None,
        }
    }
}

impl fmt::Display for ConstantValue {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists_at = |index: usize| {
            let mut size = 1;
            let starts_here = |len: &&usize| {
                size *= **len;
                index.is_multiple_of(size)
            };
            self.dimensions.iter().rev().take_while(starts_here).count()
        };
        for (index, number) in self.numbers.iter().enumerate() {
            let comma = if index > 0 { ", " } else { "" };
            write!(formatter, "{comma}{}", "[".repeat(lists_at(index)))?;
            match *number {
                Number::Bool(value) => write!(formatter, "{value}"),
                Number::Integer(value) => write!(formatter, "{value}"),
                Number::Float(value) if self.component == Some(Component::F32) => {
                    write!(formatter, "{:?}", value as f32)
                }
                Number::Float(value) => write!(formatter, "{value:?}"),
            }?;
            formatter.write_str(&"]".repeat(lists_at(index + 1)))?;
        }
        Ok(())
    }
}

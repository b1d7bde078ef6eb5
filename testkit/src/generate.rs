use fastrand::Rng;

use super::{Component, Matrix, Struct, Type};

/// What a [`Generator`] may draw.
#[derive(Clone, Debug)]
pub struct Options {
    /// The scalar types. Repeat one to draw it more often.
    pub components: Vec<Component>,
    /// The most fields in a struct.
    pub max_fields: usize,
    /// The most levels of structs inside the outermost one.
    pub max_depth: usize,
    /// The most dimensions of an array.
    pub max_dimensions: usize,
    /// Whether a field's matrices may be row-major. As in GLSL, all those under one field of the
    /// outermost struct then are.
    pub row_major: bool,
    /// Whether the outermost struct may end in a runtime array.
    pub runtime_arrays: bool,
}

impl Default for Options {
    /// The 32-bit types that every language and rule set has.
    fn default() -> Self {
        Self {
            components: vec![Component::F32, Component::F32, Component::I32, Component::U32],
            max_fields: 6,
            max_depth: 2,
            max_dimensions: 2,
            row_major: false,
            runtime_arrays: false,
        }
    }
}

impl Options {
    /// Everything that a GLSL storage block can hold.
    pub fn everything() -> Self {
        use Component::{Bool, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
        Self {
            components: vec![
                F32, F32, F32, F32, I32, U32, U32, F64, F16, Bool, I8, U8, I16, U16, I64, U64,
            ],
            row_major: true,
            runtime_arrays: true,
            ..Self::default()
        }
    }
}

/// An endless, repeatable stream of structs.
pub struct Generator {
    rng: Rng,
    options: Options,
    structs_made: usize,
}

impl Generator {
    /// The same seed and options always give the same structs.
    pub fn new(seed: u64, options: Options) -> Self {
        Self { rng: Rng::with_seed(seed), options, structs_made: 0 }
    }

    /// A number below `bound`, for choices that a test makes on top of the struct.
    pub fn below(&mut self, bound: u64) -> u64 {
        self.rng.u64(..bound)
    }

    /// The next outermost struct.
    pub fn block(&mut self) -> Struct {
        let mut block = self.structure(0, None);
        if self.options.runtime_arrays && self.below(2) == 0 {
            let (name, element) = block.fields.pop().expect("a struct has a field");
            block.fields.push((name, Type::Array(Box::new(element), None)));
        }
        block
    }

    fn structure(&mut self, depth: usize, inherited_row_major: Option<bool>) -> Struct {
        let name = format!("S{}", self.structs_made);
        self.structs_made += 1;
        let most = (self.options.max_fields >> depth).max(2) as u64;
        let fields = (0..=self.below(most)).map(|index| {
            let row_major =
                inherited_row_major.unwrap_or_else(|| self.options.row_major && self.below(3) == 0);
            (format!("m{index}"), self.field(depth, row_major))
        });
        Struct { name, fields: fields.collect() }
    }

    fn field(&mut self, depth: usize, row_major: bool) -> Type {
        let index = self.below(self.options.components.len() as u64);
        let component = self.options.components[index as usize];
        let mut ty = match self.below(10) {
            0..3 => Type::Scalar(component),
            3..5 if component.is_float() => Type::Matrix(Matrix {
                component,
                columns: self.side(),
                rows: self.side(),
                row_major,
            }),
            5 if depth < self.options.max_depth => {
                Type::Struct(self.structure(depth + 1, Some(row_major)))
            }
            _ => Type::Vector(component, self.side()),
        };
        for _ in 0..self.options.max_dimensions {
            if self.below(4) != 0 {
                break;
            }
            ty = Type::Array(Box::new(ty), Some(1 + self.below(5)));
        }
        ty
    }

    fn side(&mut self) -> u64 {
        2 + self.below(3)
    }
}

impl Iterator for Generator {
    type Item = Struct;

    fn next(&mut self) -> Option<Struct> {
        Some(self.block())
    }
}

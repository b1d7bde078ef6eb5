//! The random blocks, which the build script spells in Rust and the suite in GLSL.

use testkit::{Generator, Options, Struct, Type};

const SEED: u64 = 0x5712_1DE5;
const COUNT: usize = 240;

/// The most numbers in one value. lavapipe ends a shader's loops after 65,535 turns in all.
pub const MAX_NUMBERS: usize = 4096;

pub struct Block {
    pub declaration: Struct,
    /// Whether each `uint64_t` outside a vector is a device address instead.
    pub has_addresses: bool,
}

pub fn blocks() -> Vec<Block> {
    let options = Options { max_fields: 8, ..Options::everything() };
    let structs = Generator::new(SEED, options).filter(|it| count_numbers(it, 2) <= MAX_NUMBERS);
    let block = |(index, declaration)| Block { declaration, has_addresses: index % 2 == 0 };
    structs.take(COUNT).enumerate().map(block).collect()
}

/// The scalars in a value whose runtime array has `len` elements.
pub fn count_numbers(declaration: &Struct, len: usize) -> usize {
    fn count(ty: &Type, len: usize) -> usize {
        match ty {
            Type::Scalar(_) => 1,
            Type::Vector(_, lanes) => *lanes as usize,
            Type::Matrix(matrix) => (matrix.columns * matrix.rows) as usize,
            Type::Array(element, fixed) => fixed.map_or(len, |n| n as usize) * count(element, len),
            Type::Struct(inner) => count_numbers(inner, len),
        }
    }
    declaration.fields.iter().map(|(_, ty)| count(ty, len)).sum()
}

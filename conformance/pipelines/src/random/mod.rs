//! Seeded pipelines that declare and use every kind of resource.

mod glsl;
pub mod wgsl;
pub mod wgsl_types;

use fastrand::Rng;
use testkit::{Struct, Type};

pub struct Pipeline {
    /// Each file's extension and text.
    pub sources: Vec<(&'static str, String)>,
    /// glslang's `--target-env`.
    pub environment: &'static str,
}

pub fn pipeline(seed: u64) -> Pipeline {
    let rng = &mut Rng::with_seed(seed);
    match seed % 3 {
        0 => wgsl::pipeline(rng),
        kind => glsl::pipeline(rng, kind == 1),
    }
}

/// Some global declarations, and an expression of type `float` that uses them.
struct Piece {
    declarations: String,
    value: String,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

fn pick_word(rng: &mut Rng, words: &'static str) -> &'static str {
    pick(rng, &words.split_whitespace().collect::<Vec<_>>())
}

/// Hands out bindings, with gaps. wgpu keeps arrays apart from uniform buffers, so most of them go
/// in a set of their own.
#[derive(Default)]
struct Slots([u32; 6]);

impl Slots {
    fn next(&mut self, rng: &mut Rng, is_array: bool) -> (usize, u32) {
        let set =
            if is_array && rng.u8(..16) > 0 { 2 } else { pick(rng, &[0, 0, 0, 0, 1, 1, 1, 3, 5]) };
        self.0[set] += rng.u32(1..3);
        (set, self.0[set] - 1)
    }
}

/// How many resources a pipeline has, and one kind that it has many of, to pass some limit.
fn draw_kinds(rng: &mut Rng, kinds: u8) -> Vec<u8> {
    let mut drawn: Vec<u8> = (0..rng.usize(1..9)).map(|_| rng.u8(..kinds)).collect();
    if rng.u8(..5) == 0 {
        drawn.extend([rng.u8(..kinds)].repeat(rng.usize(6..20)));
    }
    drawn
}

/// The way to a block's first number, such as `.m0[0].m0`.
fn first_number(block: &Struct) -> String {
    fn inside(ty: &Type) -> String {
        match ty {
            Type::Scalar(_) => String::new(),
            Type::Vector(..) => ".x".to_owned(),
            Type::Matrix(_) => "[0].x".to_owned(),
            Type::Array(element, _) => format!("[0]{}", inside(element)),
            Type::Struct(inner) => first_number(inner),
        }
    }
    format!(".{}{}", block.fields[0].0, inside(&block.fields[0].1))
}

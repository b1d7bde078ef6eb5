//! Draws the shader's side of a pair.

use fastrand::Rng;
use testkit::{Generator, Options, Struct};

use crate::model::{Component, Field, Pair, Record, Spelling, Style, Type};

pub fn shader(seed: u64) -> Pair {
    let mut rng = Rng::with_seed(!seed);
    let style = [Style::Rules, Style::Rules, Style::Pod, Style::Pod, Style::Encase][rng.usize(..5)];
    let rules = if style == Style::Encase { 0 } else { rng.usize(..3) };
    let is_element = rng.u8(..3) == 0;
    let row_major = !is_element && style != Style::Encase;
    let options = Options { max_depth: 2, max_dimensions: 1, row_major, ..Options::default() };
    let shader = record(&Generator::new(seed, options).block(), seed, true, &mut rng);
    Pair {
        seed,
        style,
        derive: ["Std430", "Std140", "Scalar"][rules].to_owned(),
        packing: ["std430", "std140", "scalar"][rules],
        is_element,
        is_padded: rules != 2,
        is_spirv: rng.u8(..4) == 0,
        is_by_bytes: rng.u8(..10) == 0,
        rust: Record::default(),
        shader,
    }
}

fn record(drawn: &Struct, seed: u64, is_outermost: bool, rng: &mut Rng) -> Record {
    let name = format!("P{seed}{}", drawn.name);
    let mut fields = Vec::new();
    for (index, (_, ty)) in drawn.fields.iter().enumerate() {
        if index > 0 && rng.u8(..8) == 0 {
            fields.push(Field::new(
                &format!("_pad{index}"),
                Type::Scalar(Component::U32),
                Spelling::Plain,
            ));
        }
        let mut ty = convert(ty, seed, rng);
        // Only a block's own members take qualifiers.
        if let (Type::Matrix(matrix), false) = (ty.innermost_mut(), is_outermost) {
            matrix.row_major = false;
        }
        fields.push(Field::new(
            &format!("{}Field{index}", drawn.name.to_lowercase()),
            ty,
            Spelling::Plain,
        ));
    }
    Record { name, fields, ..Record::default() }
}

fn convert(ty: &testkit::Type, seed: u64, rng: &mut Rng) -> Type {
    match ty {
        testkit::Type::Scalar(component) => Type::Scalar(*component),
        testkit::Type::Vector(component, len) => Type::Vector(*component, *len),
        testkit::Type::Matrix(matrix) => Type::Matrix(*matrix),
        testkit::Type::Array(element, len) => {
            Type::Array(Box::new(convert(element, seed, rng)), len.unwrap_or(1), 0)
        }
        testkit::Type::Struct(inner) => Type::Struct(record(inner, seed, false, rng)),
    }
}

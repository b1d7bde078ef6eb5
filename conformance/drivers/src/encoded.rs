//! Holds `encode` and `decode`, which have only the shader's text, to the bytes that it wrote.

use anyhow::{Result, ensure};
use half::f16;
use serde_json::{Deserializer, Value, json};
use stridewise::reflect::Reader;
use stridewise::tools::report::View;
use stridewise::tools::report::dump::Dump;
use testkit::{Component, Struct, Type};

use crate::blocks::count_numbers;

/// The shader was given `numbers`, in the order of their declaration, and wrote `bytes`.
pub fn check(packing: &str, declaration: &Struct, numbers: &[u64], bytes: &[u8]) -> Result<()> {
    let block = declaration.glsl_block(&format!("layout({packing}) buffer"));
    let source = Struct::GLSL_PREAMBLE.to_owned() + &block;
    let shader = Reader::new().read_bytes("block.comp", source.as_bytes())?;
    let view = View::new(&shader, shader.block(declaration.name.as_str())?);

    let [none, one] = [0, 1].map(|len| count_numbers(declaration, len));
    let len = (numbers.len() - none).checked_div(one - none).unwrap_or(0);
    let values = value(&Type::Struct(declaration.clone()), len as u64, &mut numbers.iter());
    ensure!(view.schema().encode(&values)? == bytes, "`encode` gives other bytes");

    let mut text = Vec::new();
    let summary = Dump::new(&view).write_json(bytes, &mut text)?;
    ensure!(summary.left_over == 0, "`decode` leaves bytes over");
    let again = view.schema().encode(&mut Deserializer::from_slice(&text))?;
    ensure!(again == bytes, "`decode` and then `encode` give other bytes");
    Ok(())
}

fn value(ty: &Type, len: u64, numbers: &mut std::slice::Iter<'_, u64>) -> Value {
    let mut list = |ty: &Type, count: u64| (0..count).map(|_| value(ty, len, numbers)).collect();
    match *ty {
        Type::Scalar(component) => number(component, *numbers.next().expect("they were counted")),
        Type::Vector(component, count) => list(&Type::Scalar(component), count),
        Type::Matrix(matrix) => list(&Type::Vector(matrix.component, matrix.rows), matrix.columns),
        Type::Array(ref element, count) => list(element, count.unwrap_or(len)),
        Type::Struct(ref inner) => {
            inner.fields.iter().map(|(name, ty)| (name, value(ty, len, numbers))).collect()
        }
    }
}

fn number(component: Component, bits: u64) -> Value {
    match component {
        Component::Bool => json!(bits == 1),
        Component::I8 | Component::I16 | Component::I32 | Component::I64 => json!(bits as i64),
        Component::F16 => json!(f16::from_bits(bits as u16).to_f64()),
        Component::F32 => json!(f32::from_bits(bits as u32)),
        Component::F64 => json!(f64::from_bits(bits)),
        _ => json!(bits),
    }
}

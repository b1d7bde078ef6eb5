//! Writes the Rust side for what glslang made of the shader, in one of many right spellings.

use fastrand::Rng;
use stridewise_core::layout::{Kind, Layout, Member};
use stridewise_reflect::Shader;

use crate::model::{Field, Pair, Record, Spelling, Style, Type};

/// The struct as glslang laid it out, and its stride if it is an element.
pub fn compiled<'a>(pair: &Pair, shader: &'a Shader) -> (&'a Layout<'a>, Option<u64>) {
    let block =
        shader.block(format!("block{}", pair.seed).as_str()).expect("it was compiled").layout;
    match block.members()[0].layout.kind {
        Kind::Array { element, stride, .. } if pair.is_element => (element, Some(stride)),
        _ => (block, None),
    }
}

pub fn whole(pair: &Pair, shader: &Shader, rng: &mut Rng) -> Record {
    let (layout, stride) = compiled(pair, shader);
    let mut record = record(pair, layout, true, rng);
    record.name.clone_from(&pair.shader.name);
    if pair.style == Style::Pod {
        let size = Type::Struct(record.clone()).size(pair.pads_columns());
        record.tail = stride.map_or([0, 4, 256][rng.usize(..3)], |stride| stride - size);
    }
    if rng.u8(..4) == 0 && pair.style != Style::Encase {
        nest_some(pair, &mut record, rng);
    }
    record
}

/// Moves a run of fields into a struct of their own, and flattens that.
fn nest_some(pair: &Pair, record: &mut Record, rng: &mut Rng) {
    let start = rng.usize(..record.fields.len());
    let run = start..rng.usize(start + 1..=record.fields.len());
    let is_after_padding = start > 0 && record.fields[start - 1].is_padding;
    if is_after_padding || record.fields[run.clone()].iter().any(|field| !field.is_real()) {
        return;
    }
    let mut fields: Vec<Field> = record.fields.drain(run).collect();
    for field in fields.iter_mut().filter(|field| field.spelling == Spelling::Plain) {
        field.spelling = Spelling::Marked;
    }
    let inner = Record { name: format!("P{}Group", pair.seed), fields, ..Record::default() };
    let group = Field::new("group", Type::Struct(inner), Spelling::Plain);
    record.fields.insert(start, Field { is_flattened: true, ..group });
}

pub fn record(pair: &Pair, layout: &Layout<'_>, is_outermost: bool, rng: &mut Rng) -> Record {
    let Kind::Struct { name, members } = layout.kind else { unreachable!() };
    let (mut fields, mut end) = (Vec::new(), 0);
    for member in members {
        let mut field = field(pair, member, is_outermost, rng);
        match pair.style {
            Style::Pod if !field.is_real() => continue,
            Style::Pod => {
                field.gap = member.offset - end;
                end = member.offset + field.ty.size(pair.pads_columns());
            }
            _ if !field.is_real()
                && (is_outermost || pair.style == Style::Encase)
                && rng.bool() =>
            {
                (field.name, field.is_padding) = (field.name.replace("_pad", "spare"), true);
            }
            _ => {}
        }
        fields.push(field);
    }
    Record { name: name.to_owned(), fields, ..Record::default() }
}

pub fn field(pair: &Pair, member: &Member<'_>, is_outermost: bool, rng: &mut Rng) -> Field {
    let name = member.name.replace("Field", "_field");
    let ty = convert(pair, member.layout, rng);
    let is_row_major =
        matches!(member.layout.innermost().kind, Kind::Matrix { matrix, .. } if matrix.row_major);
    let spelling = match (pair.style, rng.u8(..3)) {
        (Style::Pod, _) if is_row_major => Spelling::Numbers,
        (Style::Pod, 0) => Spelling::Components,
        (Style::Pod, 1) => Spelling::Marked,
        (Style::Pod, _) => Spelling::Plain,
        (Style::Encase, _) | (_, 0) => Spelling::Glam,
        (_, 1) if is_outermost => Spelling::Plain,
        _ => Spelling::Marked,
    };
    Field::new(&name, ty, spelling)
}

fn convert(pair: &Pair, layout: &Layout<'_>, rng: &mut Rng) -> Type {
    let is_pod = pair.style == Style::Pod;
    match layout.kind {
        Kind::Scalar(component) => Type::Scalar(component),
        Kind::Vector { component, len } => Type::Vector(component, len),
        Kind::Matrix { matrix, stride } => {
            let ((count, len), ty) = (matrix.stored_vectors(), Type::Matrix(matrix));
            if is_pod && (matrix.row_major || ty.size(pair.pads_columns()) != count * stride) {
                return Type::Array(
                    Box::new(Type::Vector(matrix.component, len)),
                    count,
                    stride - 4 * len,
                );
            }
            ty
        }
        Kind::Array { element, len, stride } => {
            let element = convert(pair, element, rng);
            let padding = if is_pod { stride - element.size(pair.pads_columns()) } else { 0 };
            array(element, len.expect("only a block ends in a runtime array"), padding)
        }
        Kind::Struct { .. } => Type::Struct(record(pair, layout, false, rng)),
    }
}

/// A struct holds its own padding.
pub fn array(mut element: Type, len: u64, mut padding: u64) -> Type {
    if let Type::Struct(record) = &mut element {
        record.tail += std::mem::take(&mut padding);
    }
    Type::Array(Box::new(element), len, padding)
}

//! Changes one thing on one side of a pair.

use fastrand::Rng;

use crate::model::{Component, Field, Pair, Record, Spelling, Style, Type};

/// Returns what kind of thing it was.
pub fn once(pair: &mut Pair) -> &'static str {
    let mut rng = Rng::with_seed(pair.seed ^ 0x5eed);
    loop {
        let (style, is_in_rust) = (pair.style, rng.bool());
        if rng.u8(..16) == 0 && style != Style::Encase {
            let other = ["std430", "std140", "scalar"][rng.usize(..3)];
            if other != std::mem::replace(&mut pair.packing, other) {
                return "the shader's packing";
            }
        }
        let takes_qualifiers = !pair.is_element;
        let root = if is_in_rust { &mut pair.rust } else { &mut pair.shader };
        let names: Vec<String> = root.all().iter().map(|record| record.name.clone()).collect();
        let name =
            if rng.bool() { root.name.clone() } else { names[rng.usize(..names.len())].clone() };
        let is_outermost = name == root.name;
        let record = root.named(&name).expect("it was listed");
        let index = rng.usize(..record.fields.len());
        if !record.fields[index].is_real() || record.fields[index].is_flattened {
            continue;
        }
        let may_qualify =
            if is_in_rust { style == Style::Rules } else { is_outermost && takes_qualifiers };
        let done = match rng.u8(..4) {
            0 => members(record, index, &mut rng),
            1 if is_in_rust => placement(record, index, style, &mut rng),
            1 if may_qualify => {
                record.fields[index].align = Some(32 << rng.u8(..2));
                Some("the shader's alignment")
            }
            _ => ty(&mut record.fields[index].ty, may_qualify, &mut rng),
        };
        if let Some(kind) = done {
            return kind;
        }
    }
}

fn members(record: &mut Record, index: usize, rng: &mut Rng) -> Option<&'static str> {
    let other = rng.usize(..record.fields.len());
    let is_plain = |field: &Field| field.is_real() && !field.is_flattened;
    match rng.u8(..4) {
        0 if other != index && is_plain(&record.fields[other]) => {
            let gaps = (record.fields[index].gap, record.fields[other].gap);
            record.fields.swap(index, other);
            (record.fields[index].gap, record.fields[other].gap) = gaps;
            Some("a swap")
        }
        1 if record.fields.iter().filter(|field| field.is_real()).count() > 1 => {
            record.fields.remove(index);
            Some("a member less")
        }
        2 => {
            let ty = [Type::Scalar(Component::F32), Type::Vector(Component::U32, rng.u64(2..=4))];
            let field = Field::new("added", ty[rng.usize(..2)].clone(), Spelling::Marked);
            record.fields.insert(index + rng.usize(..2), field);
            Some("a member more")
        }
        3 => {
            record.fields[index].name = "renamed".to_owned();
            Some("a name")
        }
        _ => None,
    }
}

fn placement(
    record: &mut Record,
    index: usize,
    style: Style,
    rng: &mut Rng,
) -> Option<&'static str> {
    let (field, step) = (&mut record.fields[index], 4 * rng.u64(1..4));
    match (style, rng.u8(..4)) {
        (Style::Pod, 0) => field.gap = field.gap.checked_sub(step)?,
        (Style::Pod, 1) => field.gap += step,
        (Style::Pod, 2) => record.tail = record.tail.checked_sub(step)?,
        (Style::Pod, _) => record.tail += step,
        (_, 0) if matches!(field.ty, Type::Scalar(_) | Type::Vector(..)) => {
            field.size = Some(16 + step)
        }
        (Style::Encase, 1) if matches!(field.ty.innermost(), Type::Vector(..)) => {
            field.spelling = Spelling::Plain
        }
        _ => field.align = Some(32 << rng.u8(..2)),
    }
    Some("Rust's placement")
}

fn ty(ty: &mut Type, may_be_row_major: bool, rng: &mut Rng) -> Option<&'static str> {
    let other_side = |side: u64, rng: &mut Rng| 2 + (side - 2 + rng.u64(1..3)) % 3;
    let other_component = |component: Component, rng: &mut Rng| {
        let all = [Component::F32, Component::I32, Component::U32];
        rng.choice(all.into_iter().filter(|other| *other != component).collect::<Vec<_>>())
    };
    if let (Type::Array(_, len, _), 0) = (&mut *ty, rng.u8(..3)) {
        *len = if *len > 1 && rng.bool() { *len - 1 } else { *len + 1 };
        return Some("a length");
    }
    match (ty.innermost_mut(), rng.u8(..3)) {
        (Type::Scalar(component) | Type::Vector(component, _), 0) => {
            *component = other_component(*component, rng)?
        }
        (Type::Vector(_, len), _) => *len = other_side(*len, rng),
        (Type::Matrix(matrix), 0) if may_be_row_major => matrix.row_major ^= true,
        (Type::Matrix(matrix), 1) => matrix.columns = other_side(matrix.columns, rng),
        (Type::Matrix(matrix), _) => matrix.rows = other_side(matrix.rows, rng),
        (scalar @ &mut Type::Scalar(component), _) => {
            *scalar = Type::Vector(component, rng.u64(2..=4))
        }
        _ => return None,
    }
    Some("a type")
}

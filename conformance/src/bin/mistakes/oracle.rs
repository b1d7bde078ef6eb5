//! Whether the shader reads what Rust meant. It takes the written bytes, and reads each number where
//! glslang has it. It shares no code with the comparison.

use std::collections::BTreeMap;

use stridewise_core::layout::{Kind, Layout};
use stridewise_reflect::Shader;

use crate::model::{Component, Matrix, Pair, Record, Spelling, Type, folded};
use crate::translate;

/// The numbers of one field or member that is no struct. Each is its type, and a value or an offset.
#[derive(Default)]
struct Leaf {
    by_column: Vec<(Component, u64)>,
    as_stored: Vec<(Component, u64)>,
    matrix: Option<Matrix>,
    /// Plain arrays do not say that they are a matrix.
    is_plain: bool,
}

type Leaves = BTreeMap<String, Leaf>;

pub fn judge(pair: &Pair, shader: &Shader, bytes: &[u8]) -> Result<(), String> {
    let (mut meant, mut read, mut count) = (Leaves::new(), Leaves::new(), 0);
    let (layout, stride) = translate::compiled(pair, shader);
    for index in 0..if pair.is_element { 2 } else { 1 } {
        in_rust(&pair.rust, &index.to_string(), &mut count, &mut meant);
        in_shader(layout, &index.to_string(), index * stride.unwrap_or(0), &mut read);
    }
    let value_at = |&(component, offset): &(Component, u64)| {
        let word = bytes.get(offset as usize..).and_then(|rest| rest.first_chunk());
        let word = u32::from_ne_bytes(*word.ok_or(format!("offset {offset} is past the end"))?);
        // Each value is a small count, which as the other kind of number is tiny or huge.
        let value =
            if component == Component::F32 { f32::from_bits(word) as u64 } else { word.into() };
        Ok::<_, String>((component, value))
    };
    for (path, theirs) in &read {
        let values = |numbers: &[_]| numbers.iter().map(value_at).collect::<Result<Vec<_>, _>>();
        let (by_column, as_stored) = (values(&theirs.by_column)?, values(&theirs.as_stored)?);
        let is_right = match meant.get(path) {
            ours if pair.is_by_bytes => {
                as_stored.iter().all(|(_, value)| (1..=count).contains(value))
                    && ours.is_none_or(|ours| ours.by_column[0].1 == as_stored[0].1)
            }
            None => false,
            Some(ours) => match (ours.matrix, theirs.matrix) {
                (Some(a), Some(b)) if (a.columns, a.rows) == (b.columns, b.rows) => {
                    ours.by_column == by_column
                }
                (Some(a), Some(b))
                    if !ours.is_plain && a.stored_vectors() != b.stored_vectors() =>
                {
                    false
                }
                _ => ours.as_stored == as_stored,
            },
        };
        if !is_right {
            return Err(format!("the shader reads {path} as {by_column:?}"));
        }
    }
    Ok(())
}

fn in_rust(record: &Record, path: &str, count: &mut u64, leaves: &mut Leaves) {
    for field in record.fields.iter().filter(|field| field.is_real()) {
        let path = if field.is_flattened {
            path.to_owned()
        } else {
            format!("{path}.{}", folded(&field.name))
        };
        numbers_in_rust(&field.ty, &path, field.spelling, count, leaves);
    }
}

fn numbers_in_rust(
    ty: &Type,
    path: &str,
    spelling: Spelling,
    count: &mut u64,
    leaves: &mut Leaves,
) {
    let (component, columns, rows, matrix) = match *ty {
        Type::Struct(ref record) => return in_rust(record, path, count, leaves),
        Type::Array(ref element, len, _) => {
            let has_index = matches!(element.innermost(), Type::Struct(_));
            for index in 0..len {
                let path = if has_index { format!("{path}[{index}]") } else { path.to_owned() };
                numbers_in_rust(element, &path, spelling, count, leaves);
            }
            return;
        }
        Type::Scalar(component) => (component, 1, 1, None),
        Type::Vector(component, len) => (component, 1, len, None),
        Type::Matrix(matrix) => (matrix.component, matrix.columns, matrix.rows, Some(matrix)),
    };
    let is_plain = matches!(spelling, Spelling::Plain | Spelling::Components);
    let is_row_major = !is_plain && matrix.is_some_and(|matrix| matrix.row_major);
    let (first, leaf) = (*count + 1, leaves.entry(path.to_owned()).or_default());
    leaf.add(component, (columns, rows, is_row_major), |column, row| first + column * rows + row);
    (leaf.matrix, leaf.is_plain, *count) = (matrix, is_plain, *count + columns * rows);
}

fn in_shader(layout: &Layout<'_>, path: &str, start: u64, leaves: &mut Leaves) {
    let (component, columns, rows, matrix, stride) = match layout.kind {
        Kind::Struct { members, .. } => {
            for member in members.iter().filter(|member| !member.name.starts_with("_pad")) {
                let path = format!("{path}.{}", folded(member.name));
                in_shader(member.layout, &path, start + member.offset, leaves);
            }
            return;
        }
        Kind::Array { element, len, stride } => {
            let has_index = !element.members().is_empty();
            for index in 0..len.unwrap_or(0) {
                let path = if has_index { format!("{path}[{index}]") } else { path.to_owned() };
                in_shader(element, &path, start + index * stride, leaves);
            }
            return;
        }
        Kind::Scalar(component) => (component, 1, 1, None, 0),
        Kind::Vector { component, len } => (component, 1, len, None, 0),
        Kind::Matrix { matrix, stride } => {
            (matrix.component, matrix.columns, matrix.rows, Some(matrix), stride)
        }
    };
    let is_row_major = matrix.is_some_and(|matrix| matrix.row_major);
    let (column_step, row_step) = if is_row_major { (4, stride) } else { (stride, 4) };
    let leaf = leaves.entry(path.to_owned()).or_default();
    leaf.add(component, (columns, rows, is_row_major), |column, row| {
        start + column * column_step + row * row_step
    });
    leaf.matrix = matrix;
}

impl Leaf {
    fn add(
        &mut self,
        component: Component,
        (columns, rows, is_row_major): (u64, u64, bool),
        at: impl Fn(u64, u64) -> u64,
    ) {
        for index in 0..columns * rows {
            let by_column = at(index / rows, index % rows);
            self.by_column.push((component, by_column));
            self.as_stored.push((
                component,
                if is_row_major { at(index % columns, index / columns) } else { by_column },
            ));
        }
    }
}

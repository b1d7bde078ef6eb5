//! The map of a block's bytes in 16-byte rows, for the terminal and the picture alike. It shows
//! the start of each array and skips the rest, so its size does not follow the block's.

use std::collections::BTreeSet;
use std::ops::Range;

use stridewise_core::layout::{Kind, Language, Layout, RuleSet};

use super::tree;
use super::view::{View, value_bytes};
use crate::text::counted;

pub const ROW: u64 = 16;
const MOST_ROWS: usize = 48;

pub enum Row {
    Bytes {
        offset: u64,
        cells: Vec<Cell>,
        /// The structs whose members start to appear in this row.
        remark: String,
    },
    /// Says what is left out.
    Skipped(String),
}

pub struct Cell {
    /// Counted from the start of the row.
    pub bytes: Range<u64>,
    /// `None` for padding.
    pub value: Option<Value>,
}

/// A scalar, a vector, or one stored vector of a matrix.
pub struct Value {
    pub name: String,
    pub type_name: String,
    /// The path of the struct that holds it.
    owner: String,
    /// An index into a palette: the same for a member in every element of an array.
    pub colour: usize,
}

pub fn rows(view: &View<'_>) -> Vec<Row> {
    let block = view.block.layout;
    let end = if block.runtime_array().is_some() { u64::MAX } else { block.size };
    let mut wanted = BTreeSet::from([0]);
    choose_rows(block, 0, &mut wanted);
    if block.runtime_array().is_none() {
        wanted.insert(end.saturating_sub(1) / ROW);
    }
    // A line that stands for one row might as well be that row.
    let lone = wanted.iter().filter(|&&row| wanted.contains(&(row + 2))).map(|row| row + 1);
    wanted.extend(lone.collect::<Vec<_>>());

    let (mut rows, mut next, mut owner) = (Vec::new(), 0, String::new());
    for offset in wanted.iter().take(MOST_ROWS).map(|row| row * ROW) {
        if offset > next {
            rows.push(Row::Skipped(counted(offset - next, "more byte")));
        }
        next = offset + ROW;
        let cells = cells(view, offset..next.min(end));
        let mut owners = Vec::new();
        for value in cells.iter().filter_map(|cell| cell.value.as_ref()) {
            if value.owner != owner {
                owner.clone_from(&value.owner);
                owners.extend((!owner.is_empty()).then_some(value.owner.as_str()));
            }
        }
        let remark = match owners[..] {
            [first, _, .., last] => format!("{first} … {last}"),
            _ => owners.join(", "),
        };
        rows.push(Row::Bytes { offset, cells, remark });
    }
    match block.runtime_array() {
        Some(_) => rows.push(Row::Skipped("and so on, to the end of the bound range".to_owned())),
        None if next < end => rows.push(Row::Skipped(counted(end - next, "more byte"))),
        None => {}
    }
    rows
}

fn choose_rows(layout: &Layout<'_>, offset: u64, wanted: &mut BTreeSet<u64>) {
    if wanted.len() > MOST_ROWS {
        return;
    }
    match layout.kind {
        Kind::Struct { .. } => {
            for (_, member) in tree::in_memory(layout) {
                choose_rows(member.layout, offset + member.offset, wanted);
            }
        }
        Kind::Array { element, len, stride } => {
            // Two elements show the stride. One is enough where it fills many rows.
            let shown = match len {
                Some(len) if layout.size <= 4 * ROW => len,
                _ if stride > 4 * ROW => 1,
                _ => (2 * ROW / stride.max(1)).max(2).min(len.unwrap_or(u64::MAX)),
            };
            (0..shown).for_each(|index| choose_rows(element, offset + index * stride, wanted));
        }
        _ => wanted.extend(offset / ROW..(offset + layout.size).div_ceil(ROW)),
    }
}

fn cells(view: &View<'_>, row: Range<u64>) -> Vec<Cell> {
    let mut search = Search { row: row.clone(), language: view.language, cells: Vec::new() };
    search.visit(view.block.layout, 0, Path { owner: "", name: "", colour: 0 });
    search.pad_to(row.end - row.start);
    search.cells
}

/// Finds the values that lie in one row.
struct Search {
    row: Range<u64>,
    language: Language,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
struct Path<'a> {
    owner: &'a str,
    name: &'a str,
    colour: usize,
}

impl Search {
    fn visit(&mut self, layout: &Layout<'_>, offset: u64, path: Path<'_>) {
        let is_before = layout.runtime_array().is_none() && offset + layout.size <= self.row.start;
        if is_before || offset >= self.row.end {
            return;
        }
        match layout.kind {
            Kind::Struct { .. } => {
                let dot = if path.owner.is_empty() { "" } else { "." };
                let (owner, mut colour) =
                    (format!("{}{dot}{}", path.owner, path.name), path.colour);
                for (index, member) in tree::in_memory(layout) {
                    if offset + member.offset >= self.row.end {
                        break;
                    }
                    let path = Path { owner: &owner, name: &tree::name(member, index), colour };
                    self.visit(member.layout, offset + member.offset, path);
                    colour += leaves(member.layout);
                }
            }
            Kind::Array { element, len, stride } => {
                let first = self.row.start.saturating_sub(offset) / stride.max(1);
                let last = (self.row.end - offset).div_ceil(stride.max(1));
                for index in first..last.min(len.unwrap_or(u64::MAX)) {
                    let name = &format!("{}[{index}]", path.name);
                    self.visit(element, offset + index * stride, Path { name, ..path });
                }
            }
            Kind::Matrix { matrix, stride } => {
                let (count, len) = matrix.stored_vectors();
                let size = len * RuleSet::Std430.component_size(matrix.component);
                let vector = if matrix.row_major { "row" } else { "column" };
                for index in 0..count {
                    let name = &format!("{} {vector} {index}", path.name);
                    self.add(layout, offset + index * stride, size, Path { name, ..path });
                }
            }
            _ => self.add(layout, offset, value_bytes(layout), path),
        }
    }

    fn add(&mut self, layout: &Layout<'_>, offset: u64, size: u64, path: Path<'_>) {
        let in_row = |byte: u64| byte.clamp(self.row.start, self.row.end) - self.row.start;
        let bytes = in_row(offset).max(self.filled())..in_row(offset + size);
        if bytes.is_empty() {
            return;
        }
        self.pad_to(bytes.start);
        let continued = if offset < self.row.start { "…" } else { "" };
        let value = Value {
            name: format!("{continued}{}", path.name),
            type_name: tree::type_name(layout, self.language),
            owner: path.owner.to_owned(),
            colour: path.colour,
        };
        self.cells.push(Cell { bytes, value: Some(value) });
    }

    fn filled(&self) -> u64 {
        self.cells.last().map_or(0, |cell| cell.bytes.end)
    }

    fn pad_to(&mut self, end: u64) {
        if self.filled() < end {
            self.cells.push(Cell { bytes: self.filled()..end, value: None });
        }
    }
}

fn leaves(layout: &Layout<'_>) -> usize {
    layout.innermost().members().iter().map(|member| leaves(member.layout)).sum::<usize>().max(1)
}

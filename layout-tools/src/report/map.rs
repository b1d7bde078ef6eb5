//! The map of a block's bytes in 16-byte rows, for the terminal and the picture alike. It shows
//! the start of each array and skips the rest, so its size does not follow the block's.

use std::collections::BTreeSet;
use std::ops::Range;

use stridewise_core::layout::{Kind, Language, Layout, Origin, RuleSet};

use super::members::{self, in_memory};
use super::size::value_bytes;
use super::view::View;
use super::words::counted;

pub const ROW: u64 = 16;
const MOST_ROWS: usize = 48;

/// A line of the map of a block's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MapRow<'a> {
    /// Sixteen bytes, or fewer at the block's end.
    Bytes {
        /// From the start of the block.
        offset: u64,
        /// In order, and with no gap between them.
        cells: Vec<MapCell<'a>>,
        /// The structs whose members start to appear in this row: `lights[1]`.
        remark: String,
    },
    /// Says what is left out: `96 more bytes`.
    Skipped(String),
}

/// A value or padding, or the part of it that lies in one row.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapCell<'a> {
    /// Counted from the start of the row.
    pub bytes: Range<u64>,
    /// `None` for padding.
    pub value: Option<MapValue<'a>>,
}

/// A scalar, a vector, or one stored vector of a matrix.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MapValue<'a> {
    /// `color`, `weights[2]` or `pose column 0`, after `…` if it began in the row before.
    pub label: String,
    /// The type as the shader's language spells it.
    pub type_name: String,
    /// The path of the struct that holds it, such as `lights[1]`. Empty for the block.
    pub owner: String,
    /// The [`path`](super::TableMember::path) of its line in the table.
    pub member: String,
    /// Where that member is declared.
    pub origin: Origin<'a>,
    /// An index into a palette: the same for a member in every element of an array.
    pub colour: usize,
}

impl View<'_> {
    /// The map of the bytes. It shows the start of each array, and at most 48 rows of bytes.
    pub fn map(&self) -> Vec<MapRow<'_>> {
        rows(self.block().layout, self.language())
    }
}

fn rows<'a>(block: &Layout<'a>, language: Language) -> Vec<MapRow<'a>> {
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
            rows.push(MapRow::Skipped(counted(offset - next, "more byte")));
        }
        next = offset + ROW;
        let cells = cells(block, language, offset..next.min(end));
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
        rows.push(MapRow::Bytes { offset, cells, remark });
    }
    match block.runtime_array() {
        Some(_) => {
            rows.push(MapRow::Skipped("and so on, to the end of the bound range".to_owned()))
        }
        None if next < end => rows.push(MapRow::Skipped(counted(end - next, "more byte"))),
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
            for (_, member) in in_memory(layout) {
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

fn cells<'a>(block: &Layout<'a>, language: Language, row: Range<u64>) -> Vec<MapCell<'a>> {
    let mut search = Search { row: row.clone(), language, cells: Vec::new() };
    let path = Path { owner: "", name: "", member: "", origin: Origin::UNKNOWN, colour: 0 };
    search.visit(block, 0, path);
    search.pad_to(row.end - row.start);
    search.cells
}

/// Finds the values that lie in one row.
struct Search<'a> {
    row: Range<u64>,
    language: Language,
    cells: Vec<MapCell<'a>>,
}

#[derive(Clone, Copy)]
struct Path<'p, 'a> {
    owner: &'p str,
    name: &'p str,
    member: &'p str,
    origin: Origin<'a>,
    colour: usize,
}

impl<'a> Search<'a> {
    fn touches(&self, layout: &Layout<'_>, offset: u64) -> bool {
        let is_before = layout.runtime_array().is_none() && offset + layout.size <= self.row.start;
        !is_before && offset < self.row.end
    }

    fn visit(&mut self, layout: &Layout<'a>, offset: u64, path: Path<'_, 'a>) {
        if !self.touches(layout, offset) {
            return;
        }
        match layout.kind {
            Kind::Struct { .. } => {
                let (owner, mut colour) = (&members::join(path.owner, path.name), path.colour);
                for (index, member) in in_memory(layout) {
                    let (layout, start) = (member.layout, offset + member.offset);
                    if start >= self.row.end {
                        break;
                    }
                    if self.touches(layout, start) {
                        let (name, origin) = (&members::name(member, index), member.origin);
                        let member = &members::join(path.member, name);
                        self.visit(layout, start, Path { owner, name, member, origin, colour });
                    }
                    colour += leaves(layout);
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

    fn add(&mut self, layout: &Layout<'_>, offset: u64, size: u64, path: Path<'_, 'a>) {
        let in_row = |byte: u64| byte.clamp(self.row.start, self.row.end) - self.row.start;
        let bytes = in_row(offset).max(self.filled())..in_row(offset + size);
        if bytes.is_empty() {
            return;
        }
        self.pad_to(bytes.start);
        let continued = if offset < self.row.start { "…" } else { "" };
        let value = MapValue {
            label: format!("{continued}{}", path.name),
            type_name: members::type_name(layout, self.language),
            owner: path.owner.to_owned(),
            member: path.member.to_owned(),
            origin: path.origin,
            colour: path.colour,
        };
        self.cells.push(MapCell { bytes, value: Some(value) });
    }

    fn filled(&self) -> u64 {
        self.cells.last().map_or(0, |cell| cell.bytes.end)
    }

    fn pad_to(&mut self, end: u64) {
        if self.filled() < end {
            self.cells.push(MapCell { bytes: self.filled()..end, value: None });
        }
    }
}

fn leaves(layout: &Layout<'_>) -> usize {
    layout.innermost().members().iter().map(|member| leaves(member.layout)).sum::<usize>().max(1)
}

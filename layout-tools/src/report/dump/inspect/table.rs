//! Elements as rows.

use std::collections::BTreeMap;

use stridewise_core::__private::{Contents, Place};
use stridewise_core::value::{Key, Path};

use super::cell::{Cell, cells};
use crate::report::dump::plan::{Plan, is_zero};
use crate::report::dump::selection::Rows;
use crate::report::words::printable;

/// A row of more numbers would not fit in a terminal.
const MOST_NUMBERS: u64 = 14;

/// Some elements of an array.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ElementTable {
    /// The array.
    pub path: String,
    /// How many elements it has in all.
    pub len: u64,
    /// The scalars, vectors and columns of matrices in an element.
    pub columns: Vec<Column>,
    /// In order of their indices.
    pub rows: Vec<ElementRow>,
}

/// A scalar, or a list of numbers, in each element.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// Its path within the element. Empty if it is the element.
    pub name: String,
    /// How many cells of each row it takes.
    pub width: usize,
}

/// One element.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ElementRow {
    /// In the array.
    pub index: u64,
    /// From the start of the block.
    pub offset: u64,
    /// Those of each column in turn.
    pub cells: Vec<Cell>,
    /// Whether padding in the element is not zero.
    pub has_dirty_padding: bool,
}

/// `None` if an element is too wide for a row.
pub fn columns<'a>(rows: &Rows<'a>) -> Option<Vec<(Column, Place<'a>)>> {
    let mut columns = Vec::new();
    add(rows.element(), &Path::default(), &mut columns, &mut { MOST_NUMBERS })?;
    Some(columns)
}

fn add<'a>(
    place: Place<'a>,
    path: &Path<'a>,
    columns: &mut Vec<(Column, Place<'a>)>,
    room: &mut u64,
) -> Option<()> {
    let width = match place.contents() {
        Contents::Number(_) => 1,
        Contents::List(list) if matches!(list.first.contents(), Contents::Number(_)) => list.len?,
        Contents::List(list) => {
            return (0..list.len?).try_for_each(|index| {
                add(list.at(index), &path.with(Key::Index(index)), columns, room)
            });
        }
        Contents::Struct(members) => {
            return members.iter().enumerate().try_for_each(|(index, member)| {
                add(
                    place.member(member),
                    &path.with(Key::Member(member.name, index)),
                    columns,
                    room,
                )
            });
        }
    };
    *room = room.checked_sub(width)?;
    columns.push((Column { name: printable(&path.to_string()), width: width as usize }, place));
    Some(())
}

pub fn new(
    rows: &Rows<'_>,
    columns: Vec<(Column, Place<'_>)>,
    len: u64,
    kept: &BTreeMap<u64, Vec<u8>>,
) -> ElementTable {
    let row = |(&index, bytes): (&u64, &Vec<u8>)| {
        // Another member may follow the last element's last number at once.
        let end = if rows.list.len == Some(index + 1) { 0 } else { rows.list.stride };
        let mut has_dirty_padding = false;
        Plan::new(rows.element(), 0, end).visit(bytes, |run, bytes| {
            has_dirty_padding |= run.format.is_none() && !is_zero(bytes);
        });
        let cells = columns.iter().flat_map(|(column, place)| cells(*place, bytes, column.width));
        let offset = rows.list.at(index).offset;
        ElementRow { index, offset, cells: cells.collect(), has_dirty_padding }
    };
    ElementTable {
        path: printable(&rows.path.to_string()),
        len,
        rows: kept.iter().map(row).collect(),
        columns: columns.into_iter().map(|(column, _)| column).collect(),
    }
}

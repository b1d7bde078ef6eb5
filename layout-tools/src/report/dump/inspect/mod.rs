//! The part of a dump that fits on a screen: a tree for the header and a table for the array.

mod cell;
mod table;
mod tree;

use std::collections::BTreeMap;
use std::io::Read;

pub use cell::Cell;
pub(crate) use cell::exact;
pub use table::{Column, ElementRow, ElementTable};
pub use tree::ValueLine;

use self::tree::Tree;
use super::error::DumpError;
use super::reading::{Held, Reading};
use super::selection::{Dump, Rows};
use super::stream::Summary;

/// The most rows that are kept of those that were chosen.
const MOST_CHOSEN: usize = 10_000;

/// A dump, cut to what a person can read.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// As in [`View::title`](crate::report::View::title).
    pub title: String,
    /// As in [`View::details`](crate::report::View::details).
    pub details: Vec<String>,
    /// All but the rows of the table. Long arrays are cut.
    pub tree: Vec<ValueLine>,
    /// `None` if there is no array, or if its elements are too wide and are in the tree instead.
    pub table: Option<ElementTable>,
    /// What there is to say about the whole dump.
    pub summary: Summary,
}

impl Dump<'_> {
    /// Reads the whole dump. Unless [elements](Self::elements) were chosen, it keeps the first and
    /// last few of the array, and those in which something suspicious first appears.
    pub fn inspect(&self, dump: impl Read) -> Result<Inspection, DumpError> {
        let (mut reading, held) = Reading::open(self, dump)?;
        let rows = self.rows();
        let columns = rows.as_ref().and_then(table::columns);
        let kept = match &rows {
            Some(rows) => self.keep(rows, columns.is_some(), &mut reading, &held)?,
            None => BTreeMap::new(),
        };
        let summary = reading.finish()?;
        let len = rows.as_ref().and_then(|rows| rows.list.len).or(summary.len).unwrap_or(0);

        let elements = columns.is_none().then_some(&kept);
        let tree = Tree::new(self, rows.as_ref(), len, elements).lines(&held);
        let table = rows.zip(columns).map(|(rows, columns)| table::new(&rows, columns, len, &kept));
        Ok(Inspection {
            title: self.view.title(),
            details: self.view.details(),
            tree,
            table,
            summary,
        })
    }

    fn keep(
        &self,
        rows: &Rows<'_>,
        is_narrow: bool,
        reading: &mut Reading<'_, impl Read>,
        held: &Held,
    ) -> Result<BTreeMap<u64, Vec<u8>>, DumpError> {
        let (first, suspicious, last) = match self.elements {
            Some(_) => (MOST_CHOSEN, 0, 0),
            None if is_narrow => (10, 6, 2),
            None => (2, 2, 1),
        };
        let (mut kept, mut tail) = (BTreeMap::new(), BTreeMap::new());
        while let Some(batch) = reading.next(held)? {
            let copy = |index| (index, batch.row(index).to_vec());
            kept.extend(batch.indices.clone().take(first.saturating_sub(kept.len())).map(copy));
            tail.extend(batch.indices.clone().rev().take(last).map(copy));
            while tail.len() > last {
                tail.pop_first();
            }
            let within =
                batch.firsts.iter().filter_map(|offset| offset.checked_sub(rows.place.offset));
            for index in within.map(|offset| offset / rows.list.stride) {
                if batch.indices.contains(&index) && kept.len() < first + suspicious {
                    kept.extend([copy(index)]);
                }
            }
        }
        kept.append(&mut tail);
        Ok(kept)
    }
}

//! Values as the lines of a tree.

use std::collections::BTreeMap;

use stridewise_core::__private::{Contents, Place};
use stridewise_core::value::Key;

use super::cell::{Cell, cells};
use crate::report::dump::reading::Held;
use crate::report::dump::selection::{Dump, Rows};
use crate::report::words::{counted, printable};

/// Of an array of numbers, on one line.
const MOST_NUMBERS: u64 = 8;
/// Of any other array.
const MOST_ELEMENTS: u64 = 4;
/// Of the header, and of each row that is too wide for a table.
const MOST_LINES: usize = 200;

/// A member or an element, or a line that says how many are left out.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ValueLine {
    /// From the start of the block. `None` for what is left out.
    pub offset: Option<u64>,
    /// The branches that lead to it, two characters for each level: `│ └ `.
    pub branches: String,
    /// `color`, `[2]`, or `…` for what is left out.
    pub name: String,
    /// The type as the shader's language spells it.
    pub type_name: String,
    /// The numbers of a scalar, a vector or an array of numbers. Other types have lines below them.
    pub cells: Vec<Cell>,
    /// `31 elements`, or `12 more`.
    pub remark: String,
}

pub struct Tree<'a> {
    dump: &'a Dump<'a>,
    rows: Option<&'a Rows<'a>>,
    len: u64,
    /// The rows, if no table has them.
    elements: Option<&'a BTreeMap<u64, Vec<u8>>>,
    lines: Vec<ValueLine>,
    /// How many more lines may be added before members are left out.
    room: usize,
}

/// Bytes, and where they lie in the dump.
type Window<'a> = (&'a [u8], u64);

impl<'a> Tree<'a> {
    pub fn new(
        dump: &'a Dump<'a>,
        rows: Option<&'a Rows<'a>>,
        len: u64,
        elements: Option<&'a BTreeMap<u64, Vec<u8>>>,
    ) -> Self {
        Self { dump, rows, len, elements, lines: Vec::new(), room: MOST_LINES }
    }

    pub fn lines(mut self, held: &Held) -> Vec<ValueLine> {
        let (place, window) = (self.dump.place, (&held.bytes[..], held.base));
        match place.contents() {
            Contents::Struct(_) if self.dump.path.0.is_empty() => {
                self.children(place, window, None)
            }
            _ => self.value(place, window, self.dump.path.to_string(), None),
        }
        self.lines
    }

    /// `stem` has the branches of the level above, and whether this is its last line.
    fn value(&mut self, place: Place<'_>, window: Window<'_>, name: String, stem: Stem<'_>) {
        let mut line = ValueLine {
            offset: Some(place.offset),
            branches: branches(stem, ["├ ", "└ "]),
            name: printable(&name),
            type_name: printable(&place.type_name(self.dump.view.language())),
            ..ValueLine::default()
        };
        let below = branches(stem, ["│ ", "  "]);
        if let Some(rows) = self.rows.filter(|rows| rows.is(place)) {
            self.lines.push(ValueLine { remark: counted(self.len, "element"), ..line });
            return self.wide_rows(rows, &below);
        }
        let (bytes, base) = window;
        line.cells =
            cells(Place { offset: place.offset - base, ..place }, bytes, MOST_NUMBERS as usize);
        let is_leaf = !line.cells.is_empty();
        if let Contents::List(list) = place.contents()
            && is_leaf
            && list.len_in(0) > MOST_NUMBERS
        {
            line.remark = format!("and {} more", list.len_in(0) - MOST_NUMBERS);
        }
        self.lines.push(line);
        self.room = self.room.saturating_sub(1);
        if !is_leaf {
            self.children(place, window, Some(&below));
        }
    }

    fn children(&mut self, place: Place<'_>, window: Window<'_>, above: Option<&str>) {
        let (count, children): (u64, Vec<_>) = match place.contents() {
            Contents::Struct(members) => {
                let keys = members.iter().enumerate();
                let keys = keys.map(|(at, it)| (Key::Member(it.name, at), place.member(it)));
                (members.len() as u64, keys.collect())
            }
            Contents::List(list) => {
                let shown = 0..list.len_in(0).min(MOST_ELEMENTS);
                (list.len_in(0), shown.map(|index| (Key::Index(index), list.at(index))).collect())
            }
            Contents::Number(_) => return,
        };
        let mut left = count;
        for (key, child) in children {
            if self.room > 0 || self.rows.is_some_and(|rows| rows.is(child)) {
                left -= 1;
                self.value(child, window, key.to_string(), above.map(|above| (above, left == 0)));
            }
        }
        self.omit(left, above.map(|above| (above, true)));
    }

    fn wide_rows(&mut self, rows: &Rows<'_>, above: &str) {
        let Some(elements) = self.elements else { return };
        let (room, mut next) = (self.room, 0);
        for (&index, bytes) in elements {
            self.omit(index - next, Some((above, false)));
            (self.room, next) = (MOST_LINES, index + 1);
            let (place, stem) = (rows.list.at(index), Some((above, next == self.len)));
            self.value(place, (bytes, place.offset), Key::Index(index).to_string(), stem);
        }
        self.omit(self.len - next, Some((above, true)));
        self.room = room;
    }

    fn omit(&mut self, count: u64, stem: Stem<'_>) {
        if count > 0 {
            let (branches, remark) = (branches(stem, ["├ ", "└ "]), format!("{count} more"));
            self.lines.push(ValueLine {
                branches,
                name: "…".into(),
                remark,
                ..ValueLine::default()
            });
        }
    }
}

/// `None` at the top, which has no branches.
type Stem<'a> = Option<(&'a str, bool)>;

fn branches(stem: Stem<'_>, [inner, last]: [&str; 2]) -> String {
    stem.map(|(above, is_last)| above.to_owned() + if is_last { last } else { inner })
        .unwrap_or_default()
}

//! `decode --csv`.

use std::io::{Read, Write};

use stridewise_core::__private::{Contents, Format, Place, Visible};
use stridewise_core::value::{Key, Number, Path};
use stridewise_reflect::Error;

use super::error::DumpError;
use super::reading::Reading;
use super::selection::Dump;
use super::stream::Summary;

/// As many as Excel and LibreOffice open.
const MOST_COLUMNS: usize = 16_384;

#[derive(Default)]
struct Columns {
    names: Vec<String>,
    numbers: Vec<(usize, Format)>,
}

impl Dump<'_> {
    /// Writes a column for each number, and a row for each element of the [array](Self::array).
    /// Without an array, there is one row.
    pub fn write_csv(&self, dump: impl Read, mut out: impl Write) -> Result<Summary, DumpError> {
        let (mut reading, held) = Reading::open(self, dump)?;
        let rows = self.rows();
        let (row, mut path) = match &rows {
            Some(rows) => (rows.element(), rows.path.clone()),
            None => (held.local(self.place), self.path.clone()),
        };
        // A struct's members name the columns on their own.
        if let Contents::Struct(_) = row.contents() {
            path.0.clear();
        }
        let mut columns = Columns::default();
        columns.add(row, &mut path)?;

        let mut text = columns.head().into_bytes();
        if rows.is_none() {
            columns.row(&held.bytes, &mut text);
        }
        while let Some(batch) = reading.next(&held)? {
            for (_, bytes) in batch.rows() {
                columns.row(bytes, &mut text);
                if text.len() >= 1 << 16 {
                    out.write_all(&text).map_err(DumpError::Write)?;
                    text.clear();
                }
            }
        }
        out.write_all(&text).map_err(DumpError::Write)?;
        reading.finish()
    }
}

impl Columns {
    fn add<'a>(&mut self, place: Place<'a>, path: &mut Path<'a>) -> Result<(), Error> {
        let mut enter = |columns: &mut Self, key, inner| {
            path.0.push(key);
            columns.add(inner, path)?;
            path.0.pop();
            Ok(())
        };
        match place.contents() {
            Contents::Struct(members) => {
                members.iter().enumerate().try_for_each(|(index, member)| {
                    enter(self, Key::Member(member.name, index), place.member(member))
                })
            }
            Contents::List(list) => (0..list.len_in(0))
                .try_for_each(|index| enter(self, Key::element(place, index), list.at(index))),
            Contents::Number(_) if self.names.len() == MOST_COLUMNS => {
                let message = format!("a row would have more than {MOST_COLUMNS} columns");
                Err(Error::new(message).with_help("name an array with --member, or use --json"))
            }
            Contents::Number(format) => {
                self.names.push(if path.0.is_empty() { "value".into() } else { path.to_string() });
                self.numbers.push((place.offset as usize, format));
                Ok(())
            }
        }
    }

    fn head(&self) -> String {
        let cells = self.names.iter().map(|name| {
            // A spreadsheet takes a cell for a formula or a number by how it starts.
            let is_text = name.starts_with(|c: char| c.is_alphabetic() || "_#[".contains(c));
            let name = Visible(name).to_string().replace('"', "\"\"");
            format!("\"{}{name}\"", if is_text { "" } else { "'" })
        });
        let head = cells.collect::<Vec<_>>().join(",");
        // Excel reads UTF-8 only after a byte order mark.
        format!("{}{head}\n", if head.is_ascii() { "" } else { "\u{feff}" })
    }

    #[inline]
    fn row(&self, bytes: &[u8], text: &mut Vec<u8>) {
        let (mut floats, mut ints) = (zmij::Buffer::new(), itoa::Buffer::new());
        for &(offset, format) in &self.numbers {
            let cell = match format.read(&bytes[offset..]) {
                Number::Float(float) => floats.format(float),
                Number::Double(double) => floats.format(double),
                Number::Int(int) => ints.format(int),
                Number::Uint(int) | Number::Address(int) => ints.format(int),
                Number::Bool(0) => "false",
                Number::Bool(_) => "true",
            };
            text.extend_from_slice(cell.as_bytes());
            text.push(b',');
        }
        text.pop();
        text.push(b'\n');
    }
}

//! `decode --json`.

use std::io::{self, Read, Write};

use stridewise_core::__private::{Contents, Place};
use stridewise_core::layout::Kind;
use stridewise_core::value::{Key, Value};

use super::error::DumpError;
use super::reading::{Held, Reading};
use super::selection::Dump;
use super::stream::Summary;
use crate::report::escape::Escaping;

impl Dump<'_> {
    /// Writes the values as JSON that `Schema::encode` takes, with a line for each member and for
    /// each row. Give it a buffered writer.
    pub fn write_json(&self, dump: impl Read, mut out: impl Write) -> Result<Summary, DumpError> {
        let (mut reading, held) = Reading::open(self, dump)?;
        let out = &mut out;
        if let Contents::Struct(members) = self.place.contents() {
            for (index, member) in members.iter().enumerate() {
                let before = if index == 0 { "{" } else { "," };
                let key = serde_json::Value::from(Key::Member(member.name, index).to_string());
                write!(Escaping(&mut *out), "{before}\n  {key}: ").map_err(DumpError::Write)?;
                self.value(self.place.member(member), "  ", &mut reading, &held, out)?;
            }
            out.write_all(b"\n}").map_err(DumpError::Write)?;
        } else {
            self.value(self.place, "", &mut reading, &held, out)?;
        }
        out.write_all(b"\n").map_err(DumpError::Write)?;
        reading.finish()
    }

    fn value(
        &self,
        place: Place<'_>,
        indent: &str,
        reading: &mut Reading<'_, impl Read>,
        held: &Held,
        out: &mut impl Write,
    ) -> Result<(), DumpError> {
        let is_array = matches!(place.layout.kind, Kind::Array { .. });
        let Some(rows) = is_array.then(|| self.rows()).flatten().filter(|rows| rows.is(place))
        else {
            let value = Value::at(held.local(place), &held.bytes);
            return line("", value, &mut Vec::new(), out).map_err(DumpError::Write);
        };
        let (first, later) = (format!("[\n{indent}  "), format!(",\n{indent}  "));
        let (mut is_empty, mut scratch) = (true, Vec::new());
        while let Some(batch) = reading.next(held)? {
            for (_, bytes) in batch.rows() {
                let before = if is_empty { &first } else { &later };
                let value = Value::at(rows.element(), bytes);
                line(before, value, &mut scratch, &mut *out).map_err(DumpError::Write)?;
                is_empty = false;
            }
        }
        if is_empty { write!(out, "[]") } else { write!(out, "\n{indent}]") }
            .map_err(DumpError::Write)
    }
}

/// Escaping a whole line at once is much faster than each token of it.
fn line(before: &str, value: Value<'_>, scratch: &mut Vec<u8>, out: impl Write) -> io::Result<()> {
    scratch.clear();
    scratch.extend(before.as_bytes());
    serde_json::to_writer(&mut *scratch, &value)?;
    Escaping(out).write_all(scratch)
}

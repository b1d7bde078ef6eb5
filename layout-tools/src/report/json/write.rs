//! How every JSON document is written.

use std::io::{self, Write};

use serde::Serialize;

use crate::report::escape::Escaping;

/// Indented, and with a line feed at the end.
pub fn document(mut out: impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer_pretty(Escaping(&mut out), value)?;
    out.write_all(b"\n")
}

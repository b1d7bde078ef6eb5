//! Writes JSON in which no character is invisible.

use std::io::{self, Write};

use stridewise_core::__private::is_invisible;

/// serde_json escapes the characters below a space, so those that are left are its own line feeds.
/// It writes whole characters at a time.
pub struct Escaping<W>(pub W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const DELETE: u8 = 0x7f;
        if bytes.iter().max().is_none_or(|&highest| highest < DELETE) {
            return self.0.write_all(bytes).map(|()| bytes.len());
        }
        for c in String::from_utf8_lossy(bytes).chars() {
            if c >= char::from(DELETE) && is_invisible(c) {
                for unit in c.encode_utf16(&mut [0; 2]) {
                    write!(self.0, "\\u{unit:04x}")?;
                }
            } else {
                write!(self.0, "{c}")?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

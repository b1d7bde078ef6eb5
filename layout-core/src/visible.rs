//! Keeps a name from hiding or reordering the text around it.

use core::fmt::{self, Write};

/// Whether `c` is a control character, breaks a line, or is one that Unicode lets a font draw as
/// nothing (`Default_Ignorable_Code_Point`), as those that change the direction of text are.
pub fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(u32::from(c),
            0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
            | 0x200b..=0x200f | 0x2028..=0x202e | 0x2060..=0x206f | 0x3164 | 0xfe00..=0xfe0f
            | 0xfeff | 0xffa0 | 0xfff0..=0xfffb | 0xfffe..=0xffff | 0x1bca0..=0x1bca3
            | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

/// Displays text with each invisible character spelled as in Rust: `\u{202e}`. The alternate form,
/// `{:#}`, is for whole messages, and keeps tabs and line feeds.
#[derive(Clone, Copy, Debug)]
pub struct Visible<'a>(pub &'a str);

impl fmt::Display for Visible<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for c in self.0.chars() {
            if is_invisible(c) && !(formatter.alternate() && matches!(c, '\t' | '\n')) {
                write!(formatter, "{}", c.escape_unicode())?;
            } else {
                formatter.write_char(c)?;
            }
        }
        Ok(())
    }
}

//! Names and numbers, as every report words them.

use stridewise_core::__private::Visible;
use unicode_width::UnicodeWidthStr;

/// A name from a shader, which in SPIR-V may hold anything, and be of any length.
pub fn printable(name: &str) -> String {
    const LONGEST: usize = 60;
    shorten(&Visible(name).to_string(), LONGEST)
}

pub fn shorten(text: &str, room: usize) -> String {
    if text.width() <= room {
        return text.to_owned();
    }
    let starts = text.char_indices().map(|(at, _)| &text[..at]);
    format!("{}…", starts.take_while(|start| start.width() < room).last().unwrap_or(""))
}

/// "1 byte", "2 bytes".
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    match count.try_into().unwrap_or(u64::MAX) {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    }
}

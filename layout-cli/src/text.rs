//! Styled text in columns.

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const MARKED: Style = AnsiColor::Yellow.on_default().bold();

pub fn paint(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// A name from a shader, which in SPIR-V may hold anything, and be of any length.
pub fn printable(name: &str) -> String {
    const LONGEST: usize = 60;
    let is_unsafe = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    shorten(&name.replace(is_unsafe, "\u{fffd}"), LONGEST)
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

/// Indents and aligns `rows`. Columns whose index `is_number` go to the right.
pub fn columns(rows: &[Vec<String>], is_number: impl Fn(usize) -> bool) -> Vec<String> {
    let width = |cell: &String| strip_str(cell).map(UnicodeWidthStr::width).sum::<usize>();
    let count = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widths: Vec<usize> = (0..count)
        .map(|column| rows.iter().filter_map(|row| row.get(column)).map(width).max().unwrap_or(0))
        .collect();
    let cell = |(column, text): (usize, &String)| {
        let space = " ".repeat(widths[column] - width(text));
        if is_number(column) { format!("  {space}{text}") } else { format!("  {text}{space}") }
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect()
}

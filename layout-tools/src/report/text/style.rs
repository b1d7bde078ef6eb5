//! Styled text in columns.

use std::fmt;

use anstream::adapter::strip_str;
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const MARKED: Style = AnsiColor::Yellow.on_default().bold();

/// Lines for a terminal. `Display` prints them plain, and [`ansi`](Self::ansi) has them in colour.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text(String);

impl Text {
    /// The lines with ANSI escape codes.
    pub fn ansi(&self) -> &str {
        &self.0
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn line(&mut self, line: impl AsRef<str>) {
        self.0 += line.as_ref().trim_end();
        self.0.push('\n');
    }

    /// Adds `lines`, after an empty one if they are not the first.
    pub(super) fn paragraph(&mut self, lines: impl IntoIterator<Item = String>) {
        let mut lines = lines.into_iter().peekable();
        if !self.is_empty() && lines.peek().is_some() {
            self.line("");
        }
        lines.for_each(|line| self.line(line));
    }
}

impl fmt::Display for Text {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        strip_str(&self.0).fmt(formatter)
    }
}

pub fn paint(style: Style, text: impl fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn heading(title: &str, details: &[String]) -> String {
    format!("{}  {}", paint(BOLD, title), details.join(&paint(DIM, " · ")))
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

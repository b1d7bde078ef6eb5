//! The map of the bytes, in the terminal.

use anstyle::{Ansi256Color, Style};
use unicode_width::UnicodeWidthStr;

use super::style::{DIM, columns, paint};
use crate::report::map::{MapCell, MapRow, ROW};
use crate::report::words::shorten;

const COLUMNS_PER_BYTE: usize = 4;

/// Light backgrounds under black text, which read on dark and light terminals alike.
const PALETTE: [u8; 6] = [153, 222, 151, 217, 183, 116];

pub fn lines(rows: &[MapRow<'_>]) -> Vec<String> {
    let ticks =
        (0..ROW).step_by(4).map(|byte| format!("{:1$}", format!("+{byte}"), 4 * COLUMNS_PER_BYTE));
    let mut grid =
        vec![vec![" ".repeat("offset".len()), paint(DIM, ticks.collect::<String>().trim_end())]];
    grid.extend(rows.iter().map(|row| match row {
        MapRow::Bytes { offset, cells, remark } => {
            let mut line = vec![offset.to_string(), cells.iter().map(cell).collect()];
            line.extend((!remark.is_empty()).then(|| remark.clone()));
            line
        }
        MapRow::Skipped(what) => vec![paint(DIM, "⋮"), paint(DIM, what)],
    }));
    columns(&grid, |column| column == 0)
}

/// The brackets keep the cells apart where there is no colour.
fn cell(cell: &MapCell<'_>) -> String {
    let width = (cell.bytes.end - cell.bytes.start) as usize * COLUMNS_PER_BYTE;
    let Some(value) = &cell.value else {
        return paint(DIM, "·".repeat(width));
    };
    let style = Style::new()
        .bg_color(Some(Ansi256Color(PALETTE[value.colour % PALETTE.len()]).into()))
        .fg_color(Some(Ansi256Color(16).into()));
    let label = shorten(&value.label, width - 2);
    let space = " ".repeat((width - 2).saturating_sub(label.width()));
    paint(style, format!("[{label}{space}]"))
}

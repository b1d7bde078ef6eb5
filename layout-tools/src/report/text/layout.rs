//! The text of `stridewise show`.

use std::fmt::Display;

use super::map;
use super::style::{BOLD, DIM, MARKED, Text, columns, heading, paint};
use crate::report::comparison::Comparison;
use crate::report::table::TableLine;
use crate::report::view::View;

/// Where `stridewise show` stops a table, since `--json` has the rest.
pub const MOST_LINES: usize = 200;
const MOST_REORDERINGS: usize = 8;

/// What `stridewise show` prints for one block: the table, the map and the facts.
pub fn layout(view: &View<'_>) -> Text {
    let table = view.table(MOST_LINES);
    let head = ["offset", "size", "align", "member", "type"].map(|title| paint(DIM, title));
    let rows: Vec<_> = [head.to_vec()].into_iter().chain(table.lines.iter().map(row)).collect();

    let reorderings = view.reorderings().into_iter().take(MOST_REORDERINGS);
    let facts = view.facts().into_iter().chain(reorderings.map(|it| ("reorder", it.to_string())));
    let facts: Vec<_> = facts.map(|(label, fact)| vec![paint(DIM, label), fact]).collect();

    let mut text = Text::default();
    text.line(heading(&view.title(), &view.details()));
    text.paragraph(columns(&rows, |column| column < 3).into_iter().chain(more(table.omitted)));
    text.paragraph(map::lines(&view.map()));
    text.paragraph(columns(&facts, |_| false));
    text
}

fn row(line: &TableLine<'_>) -> Vec<String> {
    let branches = paint(DIM, &line.branches);
    let Some(member) = &line.member else {
        let label = branches + &paint(DIM, "(padding)");
        return vec![paint(DIM, line.offset), paint(DIM, line.size), String::new(), label];
    };
    vec![
        line.offset.to_string(),
        line.size.to_string(),
        member.layout.align.get().to_string(),
        branches + &paint(BOLD, &member.name),
        member.type_name.clone(),
        member.remarks.join(", "),
    ]
}

fn more(omitted: usize) -> Option<String> {
    (omitted > 0).then(|| paint(DIM, format!("  … and {omitted} more; --json lists every member")))
}

/// What `stridewise show` prints for several `--rules`, with the differences marked.
pub fn comparison(comparison: &Comparison<'_>) -> Text {
    let titles = ["", "member", "type"].map(|title| paint(DIM, title));
    let names = comparison.rules.iter().map(|rules| paint(BOLD, rules.name()));
    let mut grid = vec![titles.into_iter().chain(names).collect()];
    grid.extend(comparison.members.iter().map(|member| {
        let label = paint(DIM, &member.branches) + &paint(BOLD, &member.name);
        compared(label, &member.type_name, &member.positions)
    }));
    grid.push(Vec::new());
    grid.push(compared(paint(DIM, "size"), "", &comparison.sizes));
    grid.push(compared(paint(DIM, "padding"), "", &comparison.paddings));

    let legend =
        ["offsets in bytes".to_owned(), format!("{} marks a difference", paint(MARKED, "≠"))];
    let mut text = Text::default();
    text.line(heading(&comparison.title, &legend));
    if !comparison.rules.is_empty() {
        text.paragraph(columns(&grid, |_| false).into_iter().chain(more(comparison.omitted)));
    }
    let refused = comparison.refused.iter();
    text.paragraph(refused.map(|(rules, why)| format!("  no {} layout: {why}", rules.name())));
    text
}

/// Marks the cells that differ from the first.
fn compared<T: Display + PartialEq>(label: String, ty: &str, cells: &[T]) -> Vec<String> {
    let differs = |cell: &T| *cell != cells[0];
    let mark = if cells.iter().any(differs) { paint(MARKED, "≠") } else { String::new() };
    let cells =
        cells.iter().map(|cell| if differs(cell) { paint(MARKED, cell) } else { cell.to_string() });
    [mark, label, ty.to_owned()].into_iter().chain(cells).collect()
}

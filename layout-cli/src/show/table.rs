//! The table of members.

use stridewise_core::layout::{Kind, Member};

use super::tree::{self, Item, Line, MOST_LINES};
use super::view::{View, value_bytes};
use crate::text::{BOLD, DIM, columns, counted, paint};

pub fn lines(view: &View<'_>) -> Vec<String> {
    let lines = tree::lines(view.block.layout);
    let head = ["offset", "size", "align", "member", "type"].map(|title| paint(DIM, title));
    let rows = lines.iter().take(MOST_LINES).map(|line| row(view, line));
    let rows: Vec<_> = [head.to_vec()].into_iter().chain(rows).collect();
    let mut text = columns(&rows, |column| column < 3);
    text.extend(tree::overflow(lines.len()));
    text
}

fn row(view: &View<'_>, line: &Line<'_>) -> Vec<String> {
    let indent = paint(DIM, &line.indent);
    match &line.item {
        Item::Padding(size) => {
            let label = indent + &paint(DIM, "(padding)");
            vec![paint(DIM, line.offset), paint(DIM, size), String::new(), label]
        }
        Item::Member(member, name) => {
            let layout = member.layout;
            let size = match layout.runtime_array() {
                Some(array) => format!("{} × n", array.stride()),
                None => layout.size.to_string(),
            };
            vec![
                line.offset.to_string(),
                size,
                layout.align.get().to_string(),
                indent + &paint(BOLD, name),
                tree::type_name(layout, view.language),
                remarks(member).join(", "),
            ]
        }
    }
}

fn remarks(member: &Member<'_>) -> Vec<String> {
    let mut remarks = Vec::new();
    let dimensions = tree::dimensions(member.layout);
    if !dimensions.is_empty() {
        let strides: Vec<_> = dimensions.iter().map(|(_, stride)| stride.to_string()).collect();
        remarks.push(format!("stride {}", strides.join(" and ")));
    }
    if let Some((stride, is_row_major)) = tree::matrix(member.layout) {
        remarks.push(format!("matrix stride {stride}"));
        remarks.extend(is_row_major.then(|| "row-major".to_owned()));
    }
    // A struct's padding has lines of its own.
    let inner = member.layout.innermost();
    let slot = dimensions.last().map_or(inner.size, |&(_, stride)| stride);
    let wasted = slot.saturating_sub(value_bytes(inner));
    if wasted > 0 && !matches!(inner.kind, Kind::Struct { .. }) {
        let place = if dimensions.is_empty() { "inside" } else { "each" };
        remarks.push(format!("{} of padding {place}", counted(wasted, "byte")));
    }
    remarks.extend(member.is_specialized.then(|| "length set by specialization".to_owned()));
    remarks
}

//! One block under several rule sets, with the differences marked.

use bumpalo::Bump;
use stridewise_core::layout::{Layout, RuleSet};
use stridewise_reflect::Shader;

use super::subject::Subject;
use super::tree::{self, Item, Line, MOST_LINES};
use super::view::{View, element_padding, padding, size_formula};
use crate::text::{BOLD, DIM, MARKED, columns, paint, printable};

pub fn lines<'a>(
    arena: &'a Bump,
    shader: &Shader,
    subject: Subject<'a>,
    rule_sets: &[RuleSet],
) -> Vec<String> {
    let (mut head, mut layouts, mut remarks) = (Vec::new(), Vec::new(), Vec::new());
    for &rules in rule_sets {
        match View::under(arena, shader, subject, rules) {
            Ok(view) => {
                head.push(paint(BOLD, rules.name()));
                layouts.push(view.block.layout);
            }
            Err(misfit) => {
                let misfit = misfit.to_string().replace(char::is_control, "\u{fffd}");
                remarks.push(format!("  no {} layout: {misfit}", rules.name()));
            }
        }
    }
    let members: Vec<_> = layouts.iter().map(|layout| members(layout)).collect();
    let count = members.first().map_or(0, Vec::len);

    let titles = ["", "member", "type"].map(|title| paint(DIM, title));
    let mut grid = vec![[&titles[..], &head].concat()];
    for index in 0..count.min(MOST_LINES) {
        let Line { indent, item: Item::Member(member, name), .. } = &members[0][index] else {
            continue;
        };
        let label = paint(DIM, indent) + &paint(BOLD, name);
        let places = members.iter().map(|lines| place(&lines[index]));
        grid.push(row(label, tree::type_name(member.layout, shader.language()), places));
    }
    grid.push(Vec::new());
    let sizes = layouts.iter().map(|layout| size_formula(layout));
    grid.push(row(paint(DIM, "size"), String::new(), sizes));
    let wasted = layouts.iter().map(|layout| match element_padding(layout) {
        Some(each @ 1..) => format!("{} + {each} × n", padding(layout)),
        _ => padding(layout).to_string(),
    });
    grid.push(row(paint(DIM, "padding"), String::new(), wasted));

    let legend =
        ["offsets in bytes".to_owned(), format!("{} marks a difference", paint(MARKED, "≠"))];
    let mut text = vec![super::heading(&printable(subject.block.name), &legend), String::new()];
    if !layouts.is_empty() {
        text.extend(columns(&grid, |_| false));
        text.extend(tree::overflow(count));
        text.extend((!remarks.is_empty()).then(String::new));
    }
    [text, remarks].concat()
}

fn members<'a>(layout: &Layout<'a>) -> Vec<Line<'a>> {
    let mut lines = tree::lines(layout);
    lines.retain(|line| matches!(line.item, Item::Member(..)));
    lines
}

/// "16", or "16, stride 32".
fn place(line: &Line<'_>) -> String {
    let Item::Member(member, _) = line.item else { return String::new() };
    let arrays = tree::dimensions(member.layout).into_iter().map(|(_, stride)| stride);
    let strides = arrays.chain(tree::matrix(member.layout).map(|(stride, _)| stride));
    match strides.map(|stride| stride.to_string()).collect::<Vec<_>>().join("/") {
        strides if strides.is_empty() => line.offset.to_string(),
        strides => format!("{}, stride {strides}", line.offset),
    }
}

/// Marks the cells that differ from the first.
fn row(label: String, ty: String, cells: impl Iterator<Item = String>) -> Vec<String> {
    let cells: Vec<String> = cells.collect();
    let differs = |cell: &String| *cell != cells[0];
    let mark = if cells.iter().any(differs) { paint(MARKED, "≠") } else { String::new() };
    let cells =
        cells.iter().map(|cell| if differs(cell) { paint(MARKED, cell) } else { cell.clone() });
    [mark, label, ty].into_iter().chain(cells).collect()
}

//! A block's members at every depth, as the lines of a table.

use stridewise_core::layout::{Kind, Language, Layout, Member};

use crate::text::{DIM, paint, printable};

/// A table stops here, since `--json` has the rest.
pub const MOST_LINES: usize = 200;

pub struct Line<'a> {
    /// The branches that lead to it.
    pub indent: String,
    /// From the start of the block, in the first element of each array.
    pub offset: u64,
    pub item: Item<'a>,
}

pub enum Item<'a> {
    Member(&'a Member<'a>, String),
    Padding(u64),
}

/// In memory order, with the gaps between them.
pub fn lines<'a>(block: &Layout<'a>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    add(&mut lines, block, 0, block.size, None);
    lines
}

fn add<'a>(lines: &mut Vec<Line<'a>>, of: &Layout<'a>, base: u64, size: u64, stem: Option<&str>) {
    let members = in_memory(of);
    let gap = |lines: &mut Vec<Line<'a>>, indent: String, start: u64, end: u64| {
        if start < end {
            lines.push(Line { indent, offset: base + start, item: Item::Padding(end - start) });
        }
    };
    let branch = |twig: &str| stem.map(|stem| format!("{stem}{twig}")).unwrap_or_default();
    let mut end = 0;
    for (rank, &(index, member)) in members.iter().enumerate() {
        gap(lines, branch("│ "), end, member.offset);
        let (twig, below) =
            if rank + 1 == members.len() { ("└ ", "  ") } else { ("├ ", "│ ") };
        let (offset, item) = (base + member.offset, Item::Member(member, name(member, index)));
        lines.push(Line { indent: branch(twig), offset, item });
        let inner = member.layout.innermost();
        if !inner.members().is_empty() {
            let size = dimensions(member.layout).last().map_or(inner.size, |&(_, stride)| stride);
            add(lines, inner, offset, size, Some(&branch(below)));
        }
        end = end.max(member.end());
    }
    if of.runtime_array().is_none() {
        gap(lines, branch("  "), end, size);
    }
}

/// The line that stands for those past [`MOST_LINES`].
pub fn overflow(count: usize) -> Option<String> {
    let more = count.checked_sub(MOST_LINES).filter(|&more| more > 0)?;
    Some(paint(DIM, format!("  … and {more} more; --json lists every member")))
}

/// Each member with its place in the declaration.
pub fn in_memory<'a>(of: &Layout<'a>) -> Vec<(usize, &'a Member<'a>)> {
    let mut members: Vec<_> = of.members().iter().enumerate().collect();
    members.sort_by_key(|(_, member)| member.offset);
    members
}

pub fn name(member: &Member<'_>, index: usize) -> String {
    if member.name.is_empty() { format!("#{index}") } else { printable(member.name) }
}

pub fn type_name(layout: &Layout<'_>, language: Language) -> String {
    printable(layout.type_name(language).as_str())
}

/// The length and stride of each dimension, outermost first.
pub fn dimensions(mut layout: &Layout<'_>) -> Vec<(Option<u64>, u64)> {
    let mut found = Vec::new();
    while let Kind::Array { element, len, stride } = layout.kind {
        found.push((len, stride));
        layout = element;
    }
    found
}

/// The stride of the matrix inside all dimensions, and whether it is row-major.
pub fn matrix(layout: &Layout<'_>) -> Option<(u64, bool)> {
    match layout.innermost().kind {
        Kind::Matrix { matrix, stride } => Some((stride, matrix.row_major)),
        _ => None,
    }
}
